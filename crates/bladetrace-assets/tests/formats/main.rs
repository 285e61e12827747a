//! The readers on small files of our own, with values worked out from each format's rules.

mod bvh;
mod bvh_refusals;
mod fbx;
mod fixture;
mod gltf_data;
mod gltf_draco;
mod gltf_meshes;
mod gltf_motion;
mod gltf_refusals;
mod names;
mod scene_json;

use bladetrace::Vec3;
use bladetrace_assets::{Error, ErrorKind, Model};

#[track_caller]
fn assert_near(found: Vec3, expected: [f64; 3]) {
    assert!((found - expected.into()).length() < 1e-5, "{found:?} is not {expected:?}");
}

/// Where a point of a bone is at a time in the only clip.
#[track_caller]
fn point(model: &Model, bone: &str, time: f64, local: [f64; 3]) -> Vec3 {
    motion(model, bone).sample(time).transform_point(local)
}

#[track_caller]
fn origin(model: &Model, bone: &str, time: f64) -> Vec3 {
    point(model, bone, time, [0.0; 3])
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Error>, kind: ErrorKind, message: &str) {
    let Err(error) = result else { panic!("accepted, in place of: {message}") };
    assert!(error.to_string().contains(message), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

#[test]
fn what_is_no_animation_file_is_named_for_what_it_is() {
    let read = |name, text: &str| Model::from_bytes(name, text.as_bytes());
    assert_refused(read("a.obj", "v 0 0 0"), ErrorKind::Unsupported, ".gltf, .glb, .fbx or .bvh");
    assert_refused(read("a.GLB", ""), ErrorKind::Invalid, "a.GLB: the file is empty");
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    assert_refused(read("a.fbx", pointer), ErrorKind::Invalid, "git lfs pull");
    let folder = tempfile::tempdir().unwrap();
    assert_refused(Model::load(folder.path()), ErrorKind::Io, "not a regular file");
    assert_refused(Model::load(folder.path().join("gone.glb")), ErrorKind::Io, "gone.glb: ");
}

/// A bone in the model's only clip.
fn motion(model: &Model, bone: &str) -> bladetrace_assets::NodeMotion {
    model.node_motion(model.find_clip(None).unwrap(), model.find_node(bone).unwrap()).unwrap()
}
