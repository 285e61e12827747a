use bladetrace_assets::ErrorKind::{Invalid, Io, TooLarge, Unsupported};
use bladetrace_assets::{Error, Model};
use serde_json::{Value, json};

use crate::assert_refused;
use crate::fixture::Gltf;
use crate::gltf_data::compressed;

fn with(mut file: Gltf, pointer: &str, value: Value) -> Result<Model, Error> {
    *file.json.pointer_mut(pointer).unwrap() = value;
    file.read()
}

#[test]
fn a_fault_is_named_with_its_place() {
    let refused = |pointer, value, kind, message| {
        assert_refused(with(Gltf::sliding(), pointer, value), kind, message);
    };
    let node = "a.gltf: animations[0].channels[0]: nodes[7] does not exist; there are 1";
    refused("/animations/0/channels/0/target/node", json!(7), Invalid, node);
    refused("/animations/0/samplers/0/interpolation", json!("EASE"), Invalid, "is not STEP");
    refused("/animations/0/channels/0/target/path", json!("Scale"), Invalid, "path is \"Scale\"");
    refused("/accessors/1/count", json!(1.5), Invalid, "accessors[1].count: ");
    refused(
        "/accessors/1/count",
        json!(1),
        Invalid,
        "values for the key times is 1, but must be 2",
    );
    refused("/accessors/1/type", json!("VEC2"), Invalid, "accessors[1]: its elements have 2");
    refused("/bufferViews/1/byteLength", json!(999), Invalid, "bufferViews[1]: it ends at byte");
    refused("/nodes/0", json!({"scale": [1, 1]}), Invalid, "a.gltf: nodes[0].scale: ");
    refused("/nodes/0", json!({"rotation": [0, 0, 0, 0]}), Invalid, "rotation has no length");
    refused("/asset/version", json!("1.0"), Unsupported, "this is glTF 1.0");
}

#[test]
fn keys_must_be_finite_and_in_order() {
    let read = |times: [f32; 2], x: f32| {
        let mut file = Gltf::new(json!([{}]));
        file.animate(0, "translation", "LINEAR", &times, &[[0.0; 3], [x; 3]]);
        file.read()
    };
    assert_refused(
        read([1.0, 0.0], 1.0),
        Invalid,
        "key 1 of a translation is earlier than the key before it",
    );
    assert_refused(read([0.0, 1.0], f32::NAN), Invalid, "accessors[1]: element 1 is not finite");
    assert_refused(read([0.0, 1e9], 1.0), TooLarge, "more than 86400 seconds in a clip");
}

#[test]
fn nodes_must_form_trees_of_bounded_depth() {
    let read = |nodes| Gltf::new(nodes).read();
    assert_refused(read(json!([{"children": [0]}])), Invalid, "cycle");
    assert_refused(read(json!([{"children": [1]}, {"children": [0]}])), Invalid, "cycle");
    let entered = json!([{"children": [1]}, {"children": [2]}, {"children": [1]}]);
    assert_refused(read(entered), Invalid, "nodes[2].children: nodes[1] is already a child");
    let chain = |depth| (1..depth).map(|next| json!({"children": [next]})).chain([json!({})]);
    assert!(read(chain(1000).collect()).is_ok());
    assert_refused(read(chain(1001).collect()), TooLarge, "more than 1000 levels of nodes");
}

#[test]
fn a_count_that_the_file_cannot_hold_is_refused() {
    for count in [1_u64 << 32, u64::MAX] {
        let dense = with(Gltf::sliding(), "/accessors/1/count", json!(count));
        assert_refused(dense, Invalid, "but bufferViews[1] has only 24");
        let zeros = json!({"componentType": 5126, "type": "VEC3", "count": count});
        assert_refused(with(Gltf::sliding(), "/accessors/1", zeros), TooLarge, "claims more data");
    }
    let count = "/bufferViews/1/extensions/EXT_meshopt_compression/count";
    assert_refused(with(compressed(), count, json!(u32::MAX)), TooLarge, "claims more data");
    assert_refused(with(compressed(), count, json!(5000)), Invalid, "meshopt data is damaged");
}

#[test]
fn a_file_cut_at_any_byte_is_refused() {
    let file = Gltf::sliding();
    for bytes in [file.glb(), file.text().into_bytes()] {
        for length in 4..bytes.len() {
            assert_refused(Model::from_bytes("a.glb", &bytes[..length]), Invalid, "cut short");
        }
    }
}

#[test]
fn no_changed_byte_of_a_glb_causes_a_panic() {
    let whole = compressed().glb();
    let mut refusals = 0;
    for index in 0..whole.len() {
        for byte in [0, b'9', 0xff] {
            let mut bytes = whole.clone();
            bytes[index] = byte;
            refusals += usize::from(Model::from_bytes("a.glb", &bytes).is_err());
        }
    }
    assert!(refusals > whole.len());
}

#[test]
fn a_buffer_must_be_whole_and_beside_the_file() {
    let (file, folder) = (Gltf::sliding(), tempfile::tempdir().unwrap());
    let read = |uri: &str| {
        Model::from_bytes(folder.path().join("a.gltf"), file.text_with(Some(uri)).as_bytes())
    };
    std::fs::write(folder.path().join("cut.bin"), &file.buffer[..10]).unwrap();
    assert_refused(read("cut.bin"), Invalid, "buffers[0]: it is cut short: it has 10 of its 32");
    assert_refused(read("gone.bin"), Io, "gone.bin: ");
    assert_refused(read("data:;base64,@@"), Invalid, "its data URI is broken");

    let path = folder.path().join("whole.bin");
    std::fs::write(&path, &file.buffer).unwrap();
    let server = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let url = format!("http://{}/whole.bin", server.local_addr().unwrap());
    for uri in [url, path.display().to_string(), format!("file://{}", path.display())] {
        assert_refused(read(&uri), Unsupported, "is not fetched");
    }
    assert!(server.accept().is_err());
}
