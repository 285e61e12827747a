//! Builds small glTF files.

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace_assets::{Error, Model};
use serde_json::{Value, json};

pub const FLOAT: u32 = 5126;

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn new(nodes: Value) -> Self {
        let asset = json!({"version": "2.0"});
        let json = json!({"asset": asset, "nodes": nodes, "accessors": [], "bufferViews": []});
        Self { json, buffer: Vec::new() }
    }

    /// One node, `hand`, that slides from the origin to x = 2 in a second.
    ///
    /// Accessor and view 0 hold the times, and 1 the positions.
    pub fn sliding() -> Self {
        let mut file = Self::new(json!([{"name": "hand"}]));
        file.animate(0, "translation", "LINEAR", &[0.0, 1.0], &[[0.0; 3], [2.0, 0.0, 0.0]]);
        file
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        push(&mut self.json["bufferViews"], view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count});
        push(&mut self.json["accessors"], accessor)
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.accessor(&bytes(elements.as_flattened()), FLOAT, &shape, elements.len())
    }

    /// Adds a channel to the only animation, `Attack`.
    pub fn animate<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        interpolation: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats::<1>(times.as_chunks().0), self.floats(values));
        if self.json["animations"].is_null() {
            self.json["animations"] = json!([{"name": "Attack", "channels": [], "samplers": []}]);
        }
        let animation = &mut self.json["animations"][0];
        let sampler = json!({"input": input, "output": output, "interpolation": interpolation});
        let sampler = push(&mut animation["samplers"], sampler);
        let channel = json!({"sampler": sampler, "target": {"node": node, "path": path}});
        push(&mut animation["channels"], channel);
    }

    /// The JSON, with its buffer at `uri`.
    pub fn text_with(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        json.to_string()
    }

    pub fn text(&self) -> String {
        let data = BASE64_STANDARD.encode(&self.buffer);
        self.text_with(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.text_with(None).into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = |bytes: usize| (bytes as u32).to_le_bytes();
        let total = length(28 + json.len() + self.buffer.len());
        let (text, binary) = (length(json.len()), length(self.buffer.len()));
        [&b"glTF\x02\0\0\0"[..], &total, &text, b"JSON", &json, &binary, b"BIN\0", &self.buffer]
            .concat()
    }

    pub fn read(&self) -> Result<Model, Error> {
        Model::from_bytes("a.gltf", self.text().as_bytes())
    }
}

pub fn bytes(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|x| x.to_le_bytes()).collect()
}

/// A turn about Z.
pub fn turn(degrees: f32) -> [f32; 4] {
    let (sine, cosine) = (degrees.to_radians() / 2.0).sin_cos();
    [0.0, 0.0, sine, cosine]
}

fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}
