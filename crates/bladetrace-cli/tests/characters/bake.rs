use bladetrace::{Baked, Role};

use super::*;

fn roles(baked: &Baked) -> Vec<(&str, Role)> {
    baked.colliders().iter().map(|collider| (collider.name.as_str(), collider.role)).collect()
}

fn clips(baked: &Baked) -> Vec<&str> {
    baked.clips().iter().map(|clip| clip.name()).collect()
}

/// The end of the first collider's unit Y, in the first clip.
fn tip(baked: &Baked, time: f64) -> bladetrace::Vec3 {
    let bone = baked.skeleton().find(&baked.colliders()[0].bone).unwrap();
    baked.clips()[0].animation().sample(bone, time).unwrap().transform_point([0.0, 1.0, 0.0])
}

#[test]
fn the_file_holds_what_inspect_shows() {
    let desk = Desk::new();
    let (baked, report) = (desk.bake(&["fighter.gltf"]), desk.inspect(&["fighter.gltf"]));
    assert_eq!(
        roles(&baked),
        [("Sword", Role::Weapon), ("Body", Role::Hurtbox), ("Shield", Role::Blocker)]
    );
    assert_eq!((clips(&baked), baked.colliders()[0].bone.as_str()), (vec!["Rig|Slash"], "Hand.R"));
    let windows = Vec::from_iter(baked.clips()[0].animation().windows().map(|(_, times)| times));
    assert_eq!(json!(windows), report["attacks"][0]["windows"]);
    let tip = tip(&baked, 0.5);
    assert_near(&tip.to_array(), &[0.0, 1.0 + 0.5_f64.sqrt(), 0.5_f64.sqrt()], 0.001 / 8.0);
}

#[test]
fn scale_and_tolerance_give_centimetres() {
    let baked = Desk::new().bake(&["fighter.gltf", "--scale", "100", "--tolerance", "0.1"]);
    let tip = tip(&baked, 0.7);
    assert_eq!(baked.tolerance(), 0.1);
    assert_near(&tip.to_array(), &[0.0, 100.0, 100.0], 0.1 / 8.0);
}

#[test]
fn flags_choose_the_clips_and_the_colliders() {
    let desk = Desk::new();
    let more = desk.bake(&["fighter.gltf", "--also", "idle", "--no-hurtboxes"]);
    assert_eq!(
        (roles(&more), clips(&more)),
        (vec![("Sword", Role::Weapon)], vec!["Idle", "Rig|Slash"])
    );
    assert_eq!(
        more.clips().iter().map(|c| c.animation().windows().count()).collect::<Vec<_>>(),
        [0, 1]
    );
    let body = desk.bake(&["fighter.gltf", "--no-weapons"]);
    assert_eq!((roles(&body), body.clips().len()), (vec![("Body", Role::Hurtbox)], 3));
}

#[test]
fn clips_that_share_a_name_are_told_apart() {
    let desk = Desk::new();
    desk.write("twice.gltf", fighter().0.to_string().replace("Idle", "Rig|Slash"));
    assert_eq!(clips(&desk.bake(&["twice.gltf"])), ["#0", "#1"]);
}

#[test]
fn a_failure_leaves_files_as_they_were() {
    let desk = Desk::new();
    let before = std::fs::read(desk.path("mocap.bvh")).unwrap();
    desk.refuses(&["audit", "mocap.bvh", "--svg", "./mocap.bvh"], 2, "would replace an input");
    desk.refuses(&["run", "mocap.bvh", "--html", "./mocap.bvh"], 2, "would replace an input");
    desk.refuses(&["bake", "mocap.bvh", "-o", "."], 1, "not a regular file");
    desk.refuses(&["bake", "mocap.bvh", "-o", "./mocap.bvh"], 2, "would replace an input");
    desk.refuses(&["bake", "fighter.gltf", "--also", "Run", "-o", "mocap.bvh"], 1, "no clip");
    desk.refuses(&["bake", "fighter.gltf", "--tolerance", "0", "-o", "mocap.bvh"], 2, "tolerance");
    desk.refuses(&["bake", "fighter.gltf", "-o", "missing/out.baked"], 1, "missing");
    assert_eq!(std::fs::read(desk.path("mocap.bvh")).unwrap(), before);
}
