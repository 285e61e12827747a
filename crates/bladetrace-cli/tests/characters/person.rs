//! A skinned person of boxes, 1.8 tall, who faces +Z with both arms down.

use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::Desk;
use super::geometry::BOX_FACES;

/// A name, the parent, the joint in model space, and the far end and the half width of the flesh.
pub type Bone = (&'static str, Option<usize>, [f64; 3], [f64; 3], f64);

pub const BONES: [Bone; 16] = [
    ("Root", None, [0.0; 3], [0.0; 3], 0.0),
    ("Hips", Some(0), [0.0, 0.9, 0.0], [0.0, 1.2, 0.0], 0.15),
    ("Chest", Some(1), [0.0, 1.2, 0.0], [0.0, 1.55, 0.0], 0.16),
    ("Head", Some(2), [0.0, 1.55, 0.0], [0.0, 1.8, 0.03], 0.1),
    ("Arm.L", Some(2), [0.22, 1.5, 0.0], [0.26, 1.2, 0.0], 0.05),
    ("Forearm.L", Some(4), [0.26, 1.2, 0.0], [0.3, 0.92, 0.0], 0.04),
    ("Hand.L", Some(5), [0.3, 0.92, 0.0], [0.31, 0.78, 0.0], 0.04),
    ("Arm.R", Some(2), [-0.22, 1.5, 0.0], [-0.26, 1.2, 0.0], 0.05),
    ("Forearm.R", Some(7), [-0.26, 1.2, 0.0], [-0.3, 0.92, 0.0], 0.04),
    ("Hand.R", Some(8), [-0.3, 0.92, 0.0], [-0.31, 0.78, 0.0], 0.04),
    ("Thigh.L", Some(1), [0.1, 0.9, 0.0], [0.1, 0.5, 0.0], 0.07),
    ("Shin.L", Some(10), [0.1, 0.5, 0.0], [0.1, 0.08, 0.0], 0.05),
    ("Foot.L", Some(11), [0.1, 0.08, 0.0], [0.1, 0.04, 0.22], 0.04),
    ("Thigh.R", Some(1), [-0.1, 0.9, 0.0], [-0.1, 0.5, 0.0], 0.07),
    ("Shin.R", Some(13), [-0.1, 0.5, 0.0], [-0.1, 0.08, 0.0], 0.05),
    ("Foot.R", Some(14), [-0.1, 0.08, 0.0], [-0.1, 0.04, 0.22], 0.04),
];

/// A box on a bone, from one point to another, with its half width.
pub type Bar = (usize, [f64; 3], [f64; 3], f64);

/// From the right fist straight ahead, with a guard.
pub const SWORD: [Bar; 2] = [
    (9, [-0.305, 0.85, -0.1], [-0.305, 0.85, 0.9], 0.015),
    (9, [-0.305, 0.72, 0.1], [-0.305, 0.98, 0.1], 0.015),
];

/// Times, each with a bone's turn about X in degrees. A negative one takes a hanging limb forwards.
pub type Keys = &'static [(f64, f64)];

pub struct Person {
    bones: &'static [Bone],
    pub json: Value,
    buffer: Vec<u8>,
    /// The file's units in a metre.
    unit: f64,
}

impl Person {
    /// The bones alone.
    pub fn bare(unit: f64, name: impl Fn(&str) -> String) -> Self {
        Self::rigged(&BONES, unit, name)
    }

    /// Another creature.
    pub fn of(bones: &'static [Bone]) -> Self {
        Self::rigged(bones, 1.0, same).fleshed(&[])
    }

    fn rigged(bones: &'static [Bone], unit: f64, name: impl Fn(&str) -> String) -> Self {
        let node = |(index, &(own, parent, joint, ..)): (usize, &Bone)| {
            let offset = DVec3::from(joint) - parent.map_or(DVec3::ZERO, |up| bones[up].2.into());
            let children =
                Vec::from_iter((0..bones.len()).filter(|&at| bones[at].1 == Some(index)));
            json!({"name": name(own), "translation": (offset * unit).to_array(), "children": children})
        };
        let nodes = Vec::from_iter(bones.iter().enumerate().map(node));
        let json = json!({"asset": {"version": "2.0"}, "nodes": nodes, "skins": [{"joints": Vec::from_iter(0..bones.len())}],
            "meshes": [], "animations": [], "accessors": [], "bufferViews": []});
        Self { bones, json, buffer: Vec::new(), unit }
    }

    /// With a skin, which also holds these bars.
    pub fn new(name: impl Fn(&str) -> String, held: &[Bar]) -> Self {
        Self::bare(1.0, name).fleshed(held)
    }

    /// With a skin of its own for these bars, in which one corner of each bends with the bone above.
    pub fn welded(mut self, bars: &[Bar]) -> Self {
        self = self.skin("Lump", bars);
        let views = self.json["bufferViews"].as_array().unwrap();
        let [joints, weights] =
            [3, 2].map(|back| views[views.len() - back]["byteOffset"].as_u64().unwrap() as usize);
        for (index, bar) in bars.iter().enumerate() {
            let above = self.bones[bar.0].1.unwrap() as f32;
            for (at, value) in [(joints + 4, above), (weights, 0.7), (weights + 4, 0.3)] {
                self.buffer[at + 128 * index..][..4].copy_from_slice(&value.to_le_bytes());
            }
        }
        self
    }

    fn fleshed(self, held: &[Bar]) -> Self {
        let flesh =
            self.bones.iter().enumerate().skip(1).map(|(bone, own)| (bone, own.2, own.3, own.4));
        self.skin("Skin", &Vec::from_iter(flesh.chain(held.iter().copied())))
    }

    pub fn skin(mut self, name: &str, bars: &[Bar]) -> Self {
        let (mut points, mut joints, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        for &(bone, from, to, half) in bars {
            let [from, to] =
                [from, to].map(|end| DVec3::from(end) - DVec3::from(self.bones[bone].2));
            let (u, v) = (to - from).normalize().any_orthonormal_pair();
            indices.extend(
                BOX_FACES
                    .as_flattened()
                    .iter()
                    .map(|&at| f64::from(at) + points.len() as f64 / 3.0),
            );
            for corner in 0..8 {
                let side = |bit: u32| if corner & bit == 0 { -half } else { half };
                points.extend(
                    (if corner < 4 { from } else { to } + u * side(1) + v * side(2)).to_array(),
                );
                joints.extend([bone as f64, 0.0, 0.0, 0.0]);
            }
        }
        let weights = [1.0, 0.0, 0.0, 0.0].repeat(8 * bars.len());
        let attributes = json!({"POSITION": self.numbers(&points, 3), "JOINTS_0": self.numbers(&joints, 4),
            "WEIGHTS_0": self.numbers(&weights, 4)});
        let primitive = json!({"attributes": attributes, "indices": self.numbers(&indices, 1)});
        let mesh = self.push("meshes", json!({"primitives": [primitive]}));
        self.push("nodes", json!({"name": name, "mesh": mesh, "skin": 0}));
        self
    }

    /// In a clip of 1.2 s, a bone is drawn back quickly, swung forwards from `strike` for 0.15 s, and
    /// slowly lowered. The hips bob.
    pub fn clip(mut self, name: &str, bone: usize, strike: f64) -> Self {
        let keys = [
            (0.0, 0.0),
            (0.12, 0.0),
            (0.2, 45.0),
            (strike, 45.0),
            (strike + 0.15, -85.0),
            (1.2, 0.0_f64),
        ];
        let turns =
            keys.map(|(_, degrees)| DQuat::from_rotation_x(degrees.to_radians()).to_array());
        let places = [0.9, 0.9, 0.88, 0.88, 0.85, 0.9].map(|height| [0.0, height * self.unit, 0.0]);
        let input = self.numbers(&keys.map(|key| key.0), 1);
        let outputs =
            [self.numbers(turns.as_flattened(), 4), self.numbers(places.as_flattened(), 3)];
        let channels = json!([{"sampler": 0, "target": {"node": bone, "path": "rotation"}},
            {"sampler": 1, "target": {"node": 1, "path": "translation"}}]);
        let samplers = outputs.map(|output| json!({"input": input, "output": output}));
        self.push("animations", json!({"name": name, "channels": channels, "samplers": samplers}));
        self
    }

    /// A clip in which these bones turn.
    pub fn moves(mut self, name: &str, turns: &[(usize, Keys)]) -> Self {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for (at, (bone, keys)) in turns.iter().enumerate() {
            let turns =
                keys.iter().flat_map(|key| DQuat::from_rotation_x(key.1.to_radians()).to_array());
            let input = self.numbers(&Vec::from_iter(keys.iter().map(|key| key.0)), 1);
            samplers
                .push(json!({"input": input, "output": self.numbers(&Vec::from_iter(turns), 4)}));
            channels.push(json!({"sampler": at, "target": {"node": bone, "path": "rotation"}}));
        }
        self.push("animations", json!({"name": name, "channels": channels, "samplers": samplers}));
        self
    }

    pub fn save(mut self, desk: &Desk, name: &str) {
        let uri = format!("{}.bin", name.rsplit('/').next().unwrap());
        self.json["buffers"] = json!([{"uri": uri, "byteLength": self.buffer.len()}]);
        std::fs::create_dir_all(desk.path(name).parent().unwrap()).unwrap();
        desk.write(name, self.json.to_string());
        desk.write(&format!("{name}.bin"), self.buffer);
    }

    /// The reader takes floats for indices too.
    fn numbers(&mut self, numbers: &[f64], width: usize) -> usize {
        let view =
            json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": 4 * numbers.len()});
        self.buffer.extend(numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()));
        let kind = if width == 1 { "SCALAR".to_owned() } else { format!("VEC{width}") };
        let view = self.push("bufferViews", view);
        self.push("accessors", json!({"bufferView": view, "componentType": 5126, "type": kind, "count": numbers.len() / width}))
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }
}

pub fn same(name: &str) -> String {
    name.to_owned()
}

/// A name that says nothing to a reader of English.
pub fn japanese(name: &str) -> String {
    format!("骨{}", BONES.iter().position(|bone| bone.0 == name).unwrap())
}
