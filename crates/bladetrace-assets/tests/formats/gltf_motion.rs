use bladetrace_assets::{Model, scene};
use serde_json::json;

use crate::fixture::{Gltf, turn};
use crate::{assert_near, origin, point};

const X: [f64; 3] = [1.0, 0.0, 0.0];

fn animated<const N: usize>(path: &str, how: &str, times: &[f32], values: &[[f32; N]]) -> Gltf {
    let mut file = Gltf::new(json!([{"name": "hand"}]));
    file.animate(0, path, how, times, values);
    file
}

fn turned(degrees: f64) -> [f64; 3] {
    [degrees.to_radians().cos(), degrees.to_radians().sin(), 0.0]
}

#[test]
fn linear_keys_blend_and_hold_at_both_ends() {
    let keys = [[2.0, 0.0, 0.0], [6.0, 4.0, 0.0]];
    let model = animated("translation", "LINEAR", &[1.0, 3.0], &keys).read().unwrap();
    assert_eq!(model.clips()[0].duration(), 3.0);
    assert_near(origin(&model, "hand", 0.5), [2.0, 0.0, 0.0]);
    assert_near(origin(&model, "hand", 1.5), [3.0, 1.0, 0.0]);
    assert_near(origin(&model, "hand", 9.0), [6.0, 4.0, 0.0]);
}

#[test]
fn a_rotation_takes_the_short_arc_at_a_steady_rate() {
    for end in [turn(160.0), turn(160.0).map(|x| -x)] {
        let model = animated("rotation", "LINEAR", &[0.0, 1.0], &[turn(0.0), end]).read().unwrap();
        assert_near(point(&model, "hand", 0.25, X), turned(40.0));
    }
}

#[test]
fn a_step_holds_until_its_key() {
    let keys = [[0.0; 3], [0.0; 3], [5.0, 0.0, 0.0]];
    let model = animated("translation", "STEP", &[0.0, 0.5, 1.0], &keys).read().unwrap();
    assert_near(origin(&model, "hand", 0.999), [0.0; 3]);
    assert_near(origin(&model, "hand", 1.0), [5.0, 0.0, 0.0]);
    assert_eq!(crate::motion(&model, "hand").jump_times(), [1.0]);
}

#[test]
fn a_step_is_not_swept() {
    let hits = |how: &str, fps: f64| -> Vec<f64> {
        let keys = [[0.0; 3], [4.0, 0.0, 0.0], [4.0, 0.0, 0.0]];
        let ball = |x: f64| json!({"type": "sphere", "center": [x, 0, 0], "radius": 0.25});
        let motion = json!({"type": "clip", "file": "a.glb", "bone": "hand"});
        let scene = json!({"version": 1, "colliders": [
            {"name": "fist", "role": "weapon", "shape": ball(0.0), "motion": motion},
            {"name": "on the way", "role": "hurtbox", "shape": ball(2.0)},
            {"name": "at the end", "role": "hurtbox", "shape": ball(4.0)},
        ], "swings": [{"weapon": "fist", "start": 0, "end": 1}]});
        let folder = tempfile::tempdir().unwrap();
        let file = animated("translation", how, &[0.0, 0.5, 1.0], &keys);
        std::fs::write(folder.path().join("a.glb"), file.glb()).unwrap();
        std::fs::write(folder.path().join("a.json"), scene.to_string()).unwrap();
        let events = scene::load(folder.path().join("a.json")).unwrap().scene.run(fps).unwrap();
        events
            .iter()
            .filter(|event| event.strike().is_some())
            .map(|event| (event.time() * 100.0).round())
            .collect()
    };
    for fps in [7.0, 60.0] {
        assert_eq!(hits("STEP", fps), [50.0]);
        assert_eq!(hits("LINEAR", fps), [19.0, 44.0]);
    }
}

#[test]
fn cubic_tangents_are_per_second() {
    // x = t³ and y = t², from t = 1 to 3. The outer tangents must not count.
    let unused = [99.0; 3];
    let keys = [unused, [1., 1., 0.], [3., 2., 0.], [27., 6., 0.], [27., 9., 0.], unused];
    let model = animated("translation", "CUBICSPLINE", &[1.0, 3.0], &keys).read().unwrap();
    assert_near(origin(&model, "hand", 1.5), [3.375, 2.25, 0.0]);
    assert_near(origin(&model, "hand", 3.0), [27.0, 9.0, 0.0]);
}

#[test]
fn a_cubic_rotation_is_normalised() {
    let keys = [[0.0; 4], turn(0.0), [0.0; 4], [0.0; 4], turn(120.0), [0.0; 4]];
    let model = animated("rotation", "CUBICSPLINE", &[0.0, 1.0], &keys).read().unwrap();
    assert_near(point(&model, "hand", 0.5, X), turned(60.0));
}

fn under(ancestor: serde_json::Value) -> Model {
    // The child comes first, and its rest translation must outlast its rotation channel.
    let mut file = Gltf::new(json!([{"name": "hand", "translation": [0, 1, 0]}, ancestor]));
    file.json["nodes"][1]["children"] = json!([0]);
    file.animate(0, "rotation", "LINEAR", &[0.0, 1.0], &[turn(0.0), turn(90.0)]);
    file.read().unwrap()
}

#[test]
fn a_stretched_or_mirrored_ancestor_shears_the_bone() {
    let model = under(json!({"scale": [-2, 3, 1], "translation": [0, 0, 7]}));
    let half = 0.5_f64.sqrt();
    assert_near(point(&model, "hand", 0.5, X), [-2.0 * half, 3.0 + 3.0 * half, 7.0]);
}

#[test]
fn a_matrix_is_read_by_columns() {
    // A quarter turn about Z, doubled, then moved.
    let model = under(json!({"matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1]}));
    assert_near(point(&model, "hand", 0.0, X), [8.0, 22.0, 30.0]);
    assert_near(point(&model, "hand", 1.0, X), [6.0, 20.0, 30.0]);
}

#[test]
fn an_ancestor_lends_its_scale_and_its_keys() {
    let nodes = json!([{"children": [1]}, {"name": "hand", "translation": [1, 0, 0]}]);
    let mut file = Gltf::new(nodes);
    file.animate(0, "scale", "LINEAR", &[0.0, 2.0], &[[1.0; 3], [5.0; 3]]);
    file.animate(1, "rotation", "LINEAR", &[0.0, 0.5], &[turn(0.0), turn(90.0)]);
    let model = file.read().unwrap();
    assert_near(point(&model, "hand", 1.0, X), [3.0, 3.0, 0.0]);
    assert_eq!(crate::motion(&model, "hand").key_times(), [0.0, 0.5, 2.0]);
}

#[test]
fn an_animation_pointer_moves_its_node() {
    let mut file = Gltf::sliding();
    let pointer = json!({"KHR_animation_pointer": {"pointer": "/nodes/0/translation"}});
    file.json["animations"][0]["channels"][0]["target"] =
        json!({"path": "pointer", "extensions": pointer});
    assert_near(origin(&file.read().unwrap(), "hand", 0.5), X);
}
