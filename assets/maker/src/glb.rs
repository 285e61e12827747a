//! Writes binary glTF 2.

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::clips::{Clip, RATE};
use crate::meshes::{Material, Mesh, Primitive};
use crate::rig::{self, BONES};

// Component types.
const BYTE: u32 = 5121;
const SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

// What an accessor's buffer view is for.
const VERTICES: Option<u32> = Some(34962);
const INDICES: Option<u32> = Some(34963);

/// A buffer view's target and stride.
type Layout = (Option<u32>, usize);

#[derive(Default)]
pub struct Glb {
    /// The document's arrays, such as `nodes`.
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// The bytes of each buffer view.
    views: Vec<(Layout, Vec<u8>)>,
    roots: Vec<usize>,
}

impl Glb {
    /// Adds the bones and their skin. Call it first, so that a bone's index is its node's.
    pub fn skeleton(&mut self) {
        let mut inverses = vec![];
        for (bone, (name, parent, _)) in BONES.into_iter().enumerate() {
            let (translation, rotation) = rig::rest(bone);
            let mut node = json!({"name": name, "translation": short(&translation.to_array())});
            if !rotation.is_near_identity() {
                node["rotation"] = short(&rotation.to_array());
            }
            self.node(node, parent);
            let bind = Mat4::from_rotation_translation(rotation, rig::place(bone));
            inverses.extend(bind.inverse().to_cols_array());
        }
        let inverses = self.floats(&inverses, 16, None, false);
        let joints: Vec<_> = (0..BONES.len()).collect();
        self.add(
            "skins",
            json!({"joints": joints, "skeleton": 0, "inverseBindMatrices": inverses}),
        );
    }

    pub fn mesh(&mut self, name: &str, mesh: &Mesh, parent: Option<usize>) {
        let primitives: Vec<_> =
            mesh.primitives.iter().map(|part| self.primitive(part, mesh.skinned)).collect();
        let index = self.add("meshes", json!({"name": name, "primitives": primitives}));
        let mut node = json!({"name": name, "mesh": index});
        if mesh.skinned {
            node["skin"] = json!(0);
        }
        self.node(node, parent);
    }

    /// Adds a clip. Channels that stay at rest are left out.
    pub fn animation(&mut self, clip: &Clip) {
        let poses: Vec<_> = (0..=clip.frames).map(|frame| rig::solve(&clip.pose(frame))).collect();
        let times: Vec<_> = (0..=clip.frames).map(|frame| f32::from(frame) / RATE).collect();
        let input = self.floats(&times, 1, None, true);
        let (mut channels, mut samplers) = (vec![], vec![]);
        for bone in 0..BONES.len() {
            let rest = rig::rest(bone);
            let (mut translations, mut rotations, mut last) = (vec![], vec![], rest.1);
            for (translation, rotation) in poses.iter().map(|pose| pose[bone]) {
                last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
                translations.extend(translation.to_array());
                rotations.extend(last.to_array());
            }
            for (path, values, rest) in [
                ("translation", translations, &rest.0.to_array()[..]),
                ("rotation", rotations, &rest.1.to_array()[..]),
            ] {
                if values.iter().zip(rest.iter().cycle()).all(|(a, b)| (a - b).abs() < 1e-5) {
                    continue;
                }
                let output = self.floats(&values, rest.len(), None, false);
                let target = json!({"node": bone, "path": path});
                channels.push(json!({"sampler": samplers.len(), "target": target}));
                samplers.push(json!({"input": input, "output": output}));
            }
        }
        let mut animation = json!({"name": clip.name, "channels": channels, "samplers": samplers});
        if !clip.markers.is_empty() {
            let marker = |(name, time): &(&str, f64)| json!({"name": name, "time": time});
            animation["extras"]["markers"] = clip.markers.iter().map(marker).collect();
        }
        self.add("animations", animation);
    }

    pub fn finish(self) -> Vec<u8> {
        let (mut binary, mut views) = (vec![], vec![]);
        for ((target, stride), bytes) in self.views {
            let mut view =
                json!({"buffer": 0, "byteOffset": binary.len(), "byteLength": bytes.len()});
            if target.is_some() {
                view["target"] = json!(target);
            }
            if target == VERTICES {
                view["byteStride"] = json!(stride);
            }
            views.push(view);
            binary.extend(bytes);
            binary.resize(binary.len().next_multiple_of(4), 0);
        }
        let mut document = json!(self.lists);
        document["asset"] = json!({"version": "2.0", "generator": "Bladetrace's maker"});
        document["scene"] = json!(0);
        document["scenes"] = json!([{"nodes": self.roots}]);
        document["bufferViews"] = json!(views);
        document["buffers"] = json!([{"byteLength": binary.len()}]);
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [version, total, text_size, binary_size] =
            [2, 28 + text.len() + binary.len(), text.len(), binary.len()]
                .map(|number| (number as u32).to_le_bytes());
        let header = [*b"glTF", version, total].concat();
        [&header[..], &text_size, b"JSON", &text, &binary_size, b"BIN\0", &binary].concat()
    }

    fn primitive(&mut self, part: &Primitive, skinned: bool) -> Value {
        let (positions, normals): (Vec<Vec3>, Vec<Vec3>) =
            part.vertices.iter().map(|vertex| (vertex.position, vertex.normal)).unzip();
        let flat = |list: Vec<Vec3>| list.iter().flat_map(Vec3::to_array).collect::<Vec<_>>();
        let mut attributes = json!({
            "POSITION": self.floats(&flat(positions), 3, VERTICES, true),
            "NORMAL": self.floats(&flat(normals), 3, VERTICES, false),
        });
        if skinned {
            let (mut joints, mut weights) = (vec![], vec![]);
            for [a, b] in part.vertices.iter().map(|vertex| vertex.bones.map(|bone| bone as u8)) {
                joints.extend([a, if a == b { 0 } else { b }, 0, 0]);
                weights.extend(if a == b { [255, 0, 0, 0] } else { [128, 127, 0, 0] });
            }
            let joints = self.accessor(&joints, BYTE, 4, VERTICES);
            let mut weights = self.accessor(&weights, BYTE, 4, VERTICES);
            weights["normalized"] = json!(true);
            attributes["JOINTS_0"] = json!(self.add("accessors", joints));
            attributes["WEIGHTS_0"] = json!(self.add("accessors", weights));
        }
        let indices: Vec<_> = part.indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let indices = self.accessor(&indices, SHORT, 1, INDICES);
        let (indices, material) = (self.add("accessors", indices), self.material(part.material));
        json!({"attributes": attributes, "indices": indices, "material": material})
    }

    fn material(&mut self, (name, [r, g, b], metallic): Material) -> usize {
        let surface = json!({
            "baseColorFactor": [r, g, b, 1], "metallicFactor": metallic, "roughnessFactor": 0.9 - metallic,
        });
        let material = json!({"name": name, "pbrMetallicRoughness": surface});
        let mut known = self.lists.get("materials").into_iter().flatten();
        known
            .position(|other| *other == material)
            .unwrap_or_else(|| self.add("materials", material))
    }

    fn node(&mut self, node: Value, parent: Option<usize>) {
        let index = self.add("nodes", node);
        let Some(parent) = parent else { return self.roots.push(index) };
        match &mut self.lists.entry("nodes").or_default()[parent]["children"] {
            Value::Array(children) => children.push(json!(index)),
            none => *none = json!([index]),
        }
    }

    /// Adds an accessor of floats in groups of `width`, with their bounds if it is `bounded`.
    fn floats(
        &mut self,
        values: &[f32],
        width: usize,
        target: Option<u32>,
        bounded: bool,
    ) -> usize {
        let bytes: Vec<_> = values.iter().flat_map(|value| (value + 0.0).to_le_bytes()).collect();
        let mut accessor = self.accessor(&bytes, FLOAT, width, target);
        if bounded {
            let column = |n| values.iter().skip(n).step_by(width).map(|value| value + 0.0);
            accessor["min"] = (0..width).map(|n| column(n).reduce(f32::min)).collect();
            accessor["max"] = (0..width).map(|n| column(n).reduce(f32::max)).collect();
        }
        self.add("accessors", accessor)
    }

    /// Stores the bytes, and describes them.
    fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        width: usize,
        target: Option<u32>,
    ) -> Value {
        let stride = width
            * match component {
                BYTE => 1,
                SHORT => 2,
                _ => 4,
            };
        let kind = match width {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        let view =
            self.views.iter().position(|view| view.0 == (target, stride)).unwrap_or_else(|| {
                self.views.push(((target, stride), vec![]));
                self.views.len() - 1
            });
        let offset = self.views[view].1.len();
        self.views[view].1.extend(bytes);
        json!({
            "bufferView": view, "byteOffset": offset, "componentType": component,
            "count": bytes.len() / stride, "type": kind,
        })
    }

    fn add(&mut self, list: &'static str, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }
}

/// Numbers to seven places.
fn short(values: &[f32]) -> Value {
    values.iter().map(|&value| (f64::from(value) * 1e7).round() / 1e7).collect()
}
