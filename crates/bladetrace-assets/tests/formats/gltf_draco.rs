//! Draco's integers, against the equations of `KHR_mesh_quantization`.
//!
//! Google's encoder (npm's `draco3d` 1.5.9) wrote `triangle.drc`. Each of its attributes 0 to 4 has the corners
//! (x, 0, 0), (0, y, 0) and (0, 0, z), and each of 5 to 7 is alike at all three.
//!
//! | Id | Type | Holds |
//! |---|---|---|
//! | 0 | i16 | 32767, -32768, -4681 |
//! | 1 | u16 | 65535, 0, 13107 |
//! | 2 | i8 | 127, -128, 64 |
//! | 3 | u8 | 255, 0, 51 |
//! | 4 | f32 | 3, -2, 0.5 |
//! | 5 | u8 | The joints 0, 1, 0, 0 |
//! | 6 | u8 | The weights 51, 0, 0, 0 |
//! | 7 | u16 | The weights 0, 52428, 0, 0 |

use serde_json::json;

use super::fixture::{FLOAT, Gltf};
use super::*;

const EXTENSION: &str = "KHR_draco_mesh_compression";
const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;

/// Each attribute has a name, an id in Draco, a component type, and whether it is normalised.
fn compressed(attributes: &[(&str, u32, u32, bool)]) -> Gltf {
    let nodes = json!([{"mesh": 0}, {"translation": [10, 0, 0]}, {"translation": [0, 10, 0]}]);
    let mut file = Gltf::new(nodes);
    let view = file.view(include_bytes!("triangle.drc"));
    let mut primitive = json!({"extensions": {EXTENSION: {"bufferView": view}}});
    for (index, &(name, id, component, normalized)) in attributes.iter().enumerate() {
        let shape = if name == "POSITION" { "VEC3" } else { "VEC4" };
        let accessor = json!({"componentType": component, "normalized": normalized, "type": shape, "count": 3});
        file.json["accessors"].as_array_mut().unwrap().push(accessor);
        primitive["attributes"][name] = json!(index);
        primitive["extensions"][EXTENSION]["attributes"][name] = json!(id);
    }
    file.json["meshes"] = json!([{"primitives": [primitive]}]);
    file
}

fn with_plain<const N: usize>(mut file: Gltf, name: &str, elements: &[[f32; N]]) -> Gltf {
    let index = file.floats(elements);
    file.json["meshes"][0]["primitives"][0]["attributes"][name] = json!(index);
    file
}

fn skinned(mut file: Gltf) -> Model {
    (file.json["skins"], file.json["nodes"][0]["skin"]) = (json!([{"joints": [1, 2]}]), json!(0));
    file.read().unwrap()
}

#[test]
fn positions_are_normalised_if_their_accessor_is() {
    for (id, component, normalized, [x, y, z]) in [
        (0, SHORT, true, [1.0, -1.0, -1.0 / 7.0]),
        (1, UNSIGNED_SHORT, true, [1.0, 0.0, 0.2]),
        (2, BYTE, true, [1.0, -1.0, 64.0 / 127.0]),
        (3, UNSIGNED_BYTE, true, [1.0, 0.0, 0.2]),
        (0, SHORT, false, [32767.0, -32768.0, -4681.0]),
        (3, UNSIGNED_BYTE, false, [255.0, 0.0, 51.0]),
        (4, FLOAT, false, [3.0, -2.0, 0.5]),
    ] {
        let model = compressed(&[("POSITION", id, component, normalized)]).read().unwrap();
        let corners = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, z]].map(Vec3::from);
        assert_eq!(model.rigid_meshes()[0].vertices(), corners, "attribute {id}");
    }
    let model = compressed(&[("POSITION", 4, SHORT, true)]).read().unwrap();
    assert!(model.rigid_meshes().is_empty());
    assert!(model.warnings()[0].contains("normalised, but it holds no integers"));
}

#[test]
fn weights_are_shares_whatever_their_types_and_wherever_they_are_stored() {
    let [position, joints] = [("POSITION", 4, FLOAT, false), ("JOINTS_0", 5, UNSIGNED_BYTE, false)];
    let first = ("WEIGHTS_0", 6, UNSIGNED_BYTE, true);
    let (more, second) =
        (("JOINTS_1", 5, UNSIGNED_BYTE, false), ("WEIGHTS_1", 7, UNSIGNED_SHORT, true));
    let corners = [[3.0, 0.0, 0.0], [0.0, -2.0, 0.0], [0.0, 0.0, 0.5]];
    let shares = [[0.0, 0.8, 0.0, 0.0]; 3];
    for file in [
        compressed(&[position, joints, first, more, second]),
        with_plain(compressed(&[position, joints, first, more]), "WEIGHTS_1", &shares),
        with_plain(compressed(&[joints, first, more, second]), "POSITION", &corners),
    ] {
        // A fifth of the way to one joint, and four fifths to the other.
        let model = skinned(file);
        assert_near(model.skinned_meshes()[0].posed(&model.rest_pose())[0], [5.0, 8.0, 0.0]);
    }
    let short = with_plain(compressed(&[position, joints]), "WEIGHTS_0", &shares[..2]);
    assert!(skinned(short).warnings()[0].contains("WEIGHTS_0 must have 3 elements"));
}
