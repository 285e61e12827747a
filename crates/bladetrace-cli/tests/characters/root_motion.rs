//! Root motion, against the poses of the files that it was taken from.

use bladetrace::{Baked, Vec3, World};
use bladetrace_assets::Model;

use super::shared::data;
use super::squire::{assert_refused, baked, sheet};
use super::*;

/// Plays a clip, in which every bone must be where the file has it. Gives where it leaves the root.
#[track_caller]
fn travel(baked: &Baked, model: &Model, clip: &str) -> Vec3 {
    let (mut world, source) = (World::new(), model.find_clip(clip).unwrap());
    let body = world.spawn(baked.body(1).unwrap()).unwrap();
    world.play_on(body, 0, baked.layer(clip).unwrap()).unwrap();
    while world.time() < source.duration() + 0.2 {
        world.step(0.07).unwrap();
        let pose = model.pose(source, world.time());
        for own in baked.colliders() {
            let found = world
                .bone_at(body, baked.skeleton().find(&own.bone).unwrap(), world.time())
                .unwrap();
            let gap =
                (found.position - pose[model.find_node(&own.bone).unwrap()].position).length();
            assert!(gap < 1e-3, "{} is {gap} off at {} s of {clip}", own.bone, world.time());
        }
    }
    world.root(body).unwrap().position
}

fn travellers(baked: &Baked) -> Vec<&str> {
    let clips = baked.clips().iter().filter(|own| own.animation().root_motion(0.0).is_some());
    clips.map(|own| own.name()).collect()
}

#[test]
fn a_lunge_and_a_dodge_move_the_body() {
    let (squire, model) = (baked("squire.baked"), Model::load(asset("squire.glb")).unwrap());
    assert_eq!(travellers(&squire), ["Lunge", "Dodge"]);
    for (clip, end) in [("Lunge", [0.0, 0.0, 1.0]), ("Dodge", [-0.8, 0.0, 0.0])] {
        assert_near(&travel(&squire, &model, clip).to_array(), &end, 1e-6);
    }
    let (desk, file) = (Desk::new(), asset("squire.baked"));
    let report = desk.inspect(&[&file]);
    assert_eq!(
        (&report["clips"][0]["root_motion"], &report["clips"][4]["root_motion"]["position"]),
        (&Value::Null, &json!([0.0, 0.0, 1.0]))
    );
    assert!(desk.run(&["inspect", &file]).contains("Dodge  -0.800  0.000  0.000"));
}

#[test]
fn the_character_file_overrules_it_and_other_clips_stay_as_they_are() {
    let desk = Desk::new();
    let bake = |lines| {
        sheet(&desk, lines);
        desk.bake(&["squire.toml", "--no-weapons"])
    };
    let (usual, off) = (bake(""), bake("root_motion = false"));
    assert_eq!((travellers(&usual), travellers(&off)), (vec!["Lunge", "Dodge"], vec![]));
    for clip in ["Idle", "Run", "Slash", "Chop", "Block"] {
        assert_eq!(usual.animation(clip), off.animation(clip));
    }
    let mixed = bake(
        "root_motion = false\nclips.Dodge.root_motion = true\nclips.Slash.root_motion = 'hips'",
    );
    assert_eq!(travellers(&mixed), ["Slash", "Dodge"]);
    let faults = [
        ("root_motion = 'hipz'", "line 3: root_motion: no bone is named \"hipz\""),
        (
            "clips.Dodge.root_motion = 'head'",
            "line 3: clips.Dodge.root_motion: \"head\" does not carry every collider",
        ),
        ("root_motion = 1", "line 3: root_motion: expected `true`, `false`, or a bone's name"),
    ];
    assert_refused(&desk, &faults, &["--no-weapons"]);
}

/// A second in which the top joint goes 2 along X, rises by 0.5, and turns by 90° about an axis.
fn mocap(height: f64, axis: char) -> String {
    let limb = |name: &str, x: f64, y: f64| {
        format!("JOINT {name} {{ OFFSET {x} {y} 0 CHANNELS 0 End Site {{ OFFSET 0 0 0.2 }} }}")
    };
    let limbs =
        [limb("Head", 0.0, 0.7), limb("LeftFoot", 0.1, -1.0), limb("RightFoot", -0.1, -1.0)]
            .join("\n");
    format!(
        "HIERARCHY\nROOT Top {{ OFFSET 0 {height} 0 CHANNELS 4 Xposition Yposition Zposition {axis}rotation
         JOINT Hips {{ OFFSET 0 {} 0 CHANNELS 0 {limbs} }} }}
         MOTION\nFrames: 2\nFrame Time: 1\n0 {height} 0 0\n2 {} 0 90\n",
        1.0 - height,
        height + 0.5
    )
}

#[test]
fn an_upright_root_is_taken_whole_and_anything_else_only_over_the_ground() {
    let (desk, half) = (Desk::new(), 0.5_f64.sqrt());
    let level = [2.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0];
    for (height, axis, expected) in
        [(0.0, 'Y', [2.0, 0.5, 0.0, 0.0, half, 0.0, half]), (1.0, 'Y', level), (0.0, 'X', level)]
    {
        desk.write("walk.bvh", mocap(height, axis));
        let walker = desk.bake(&["walk.bvh", "--no-weapons", "--scale", "1"]);
        travel(&walker, &Model::load(desk.path("walk.bvh")).unwrap(), "walk");
        let end = walker.animation("walk").unwrap().root_motion(1.0).unwrap();
        assert_near(
            &[&end.position.to_array()[..], &end.rotation.to_array()].concat(),
            &expected,
            1e-6,
        );
    }
}

/// A scene that asks where a point on the squire's bone is, after these layers.
fn probed(layers: Value, bone: &str, center: [f64; 3]) -> Value {
    let on_bone = json!({"type": "bone", "body": "red", "bone": bone});
    json!({
        "version": 1,
        "bodies": [{"name": "red", "file": asset("squire.glb"), "layers": layers}],
        "colliders": [{"name": "mark", "role": "hurtbox", "shape": ball(center, 0.0), "motion": on_bone}],
        "probes": [{"type": "overlap", "time": 2.7, "shape": ball([0.0; 3], 9.0), "at": [0, 0, 0]}],
    })
}

fn mark(desk: &Desk, scene: &Value) -> Vec<f64> {
    list(&desk.play(scene, &["--fps", "7"])["probes"][0]["touches"][0]["point"])
        .iter()
        .map(number)
        .collect()
}

#[test]
fn a_layer_of_a_scene_carries_its_body_on_through_the_laps() {
    let desk = Desk::new();
    let lunges = |fields| {
        probed(
            json!([merged(json!({"clip": "Lunge", "looped": true, "clip_start": 0.05}), fields)]),
            "root",
            [0.0; 3],
        )
    };
    assert_near(&mark(&desk, &lunges(json!({}))), &[0.0; 3], 1e-3);
    assert_near(&mark(&desk, &lunges(json!({"root_motion": "root"}))), &[0.0, 0.0, 3.0], 1e-3);
    desk.refuses_scene(&lunges(json!({"root_motion": "rot"})), "layers[0]: root_motion: ");
    desk.refuses_scene(
        &lunges(json!({"root_motion": "root", "in_place": "root"})),
        "layers[0]: a layer has `in_place` or",
    );
    desk.refuses_scene(
        &lunges(json!({"in_body_space": true})),
        "`in_body_space` are for a layer whose `mode` is `turn`",
    );
}

#[test]
fn a_turn_of_a_scene_can_be_about_the_bodys_axes() {
    let (desk, half) = (Desk::new(), 0.5_f64.sqrt());
    let turn = |bone: &str, rotation: [f64; 4], in_body_space: bool| json!({"mode": "turn", "bone": bone, "keys": [{"time": 0, "rotation": rotation}], "in_body_space": in_body_space});
    // The root faces +X. A pitch about the body's X takes up to +Z, and one about the parent's takes it to +X.
    for (in_body_space, expected) in [(true, [0.0, 0.0, 1.0]), (false, [1.0, 0.0, 0.0])] {
        let layers = json!([
            turn("root", [0.0, half, 0.0, half], false),
            turn("hips", [half, 0.0, 0.0, half], in_body_space)
        ]);
        let [joint, above] =
            [0.0, 1.0].map(|y| mark(&desk, &probed(layers.clone(), "hips", [0.0, y, 0.0])));
        assert_near(&[0, 1, 2].map(|axis| above[axis] - joint[axis]), &expected, 1e-3);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_knights_dodges_move_it_and_its_stances_do_not() {
    let file = data("kaykit/Knight.glb");
    let (knight, model) = (Desk::new().bake(&[&file, "--no-weapons"]), Model::load(&file).unwrap());
    let moving = travellers(&knight);
    assert!(
        moving
            .iter()
            .all(|clip| ["Dodge", "Death", "Sit"].iter().any(|kind| clip.starts_with(kind))),
        "{moving:?}"
    );
    for clip in ["Dodge_Forward", "Dodge_Backward", "Dodge_Left", "Dodge_Right"] {
        let end = model.pose(model.find_clip(clip).unwrap(), 9.0)[model.find_node("root").unwrap()]
            .position;
        assert!(end.length() > 0.2);
        assert_near(&travel(&knight, &model, clip).to_array(), &end.to_array(), 1e-6);
    }
}
