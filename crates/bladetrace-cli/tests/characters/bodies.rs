use super::*;

/// A body with these fields, and a point that the fighter's blade crosses at clip time 0.5.
fn scene(fields: Value) -> Value {
    let mut body = json!({"name": "hero", "file": "out.baked", "layers": [{"clip": "Rig|Slash"}]});
    body.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let point = json!({"type": "sphere", "center": [0.0, 1.6, 0.6], "radius": 0});
    json!({"version": 1, "bodies": [body], "colliders": [{"name": "fly", "role": "hurtbox", "team": "bugs", "shape": point}]})
}

fn with_layer(fields: Value) -> Value {
    let mut layer = json!({"clip": "Rig|Slash"});
    layer.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    scene(json!({"layers": [{"clip": "Idle", "looped": true}, layer]}))
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bake(&["fighter.gltf", "--also", "Idle"]);
    desk
}

#[test]
fn a_body_from_a_baked_file_brings_its_colliders_and_swings_in_its_windows() {
    let desk = desk();
    // The blade's surface, 0.04 from its axis, arrives this much earlier.
    let lead = (0.04 / 0.72_f64.sqrt()).asin() * 0.2 / 90_f64.to_radians();
    let halves = json!([{"clip": "Rig|Slash", "share": 1}, {"clip": "Rig|Slash", "share": 3}]);
    for (scene, expected) in [
        (scene(json!({})), vec![0.5 - lead]),
        (with_layer(json!({"start": 3, "speed": 2})), vec![3.0 + (0.5 - lead) / 2.0]),
        (with_layer(json!({"clip_start": 1, "speed": -1})), vec![0.5 - lead]),
        (with_layer(json!({"clip": null, "blend": halves, "mode": "BLEND"})), vec![0.5 - lead]),
        (with_layer(json!({"weight": [[0.45, 1], [0.46, 0]]})), vec![]),
        (with_layer(json!({"mask": {}})), vec![]),
        (scene(json!({"equip": ["Sword"], "mix": "nlerp"})), vec![0.5 - lead]),
        (scene(json!({"scale": 0.1})), vec![]),
        (scene(json!({"team": "bugs"})), vec![]),
        (scene(json!({"windows": false})), vec![]),
    ] {
        let times: Vec<_> = desk.hits(&scene, "7").iter().map(|hit| hit.1).collect();
        assert_near(&times, &expected, 2e-4);
    }
}

#[test]
fn a_scene_with_bodies_is_saved_as_one_file_and_is_sampled_explained_and_drawn() {
    let desk = desk();
    desk.write("scene.json", with_layer(json!({"weight": [[0, 0], [0.3, 1]]})).to_string());
    let loaded = bladetrace_assets::scene::load(desk.path("scene.json")).unwrap();
    bladetrace_assets::scene::save(&loaded.scene, desk.path("again.json")).unwrap();
    let events = |args: &[&str]| {
        serde_json::from_str::<Value>(&desk.run(&[&["run", "--json"], args].concat())).unwrap()["events"].take()
    };
    let first = events(&["scene.json", "--explain", "--html", "page.html"]);
    assert_eq!((each(&first, "weapon"), each(&first, "target")), (vec!["hero/Sword"], vec!["fly"]));
    std::fs::remove_file(desk.path("out.baked")).unwrap();
    assert_eq!(events(&["again.json"]), first);
    let sampled = events(&["again.json", "--sampled", "curve", "--fps", "200"]);
    assert_near(&[number(&sampled[0]["time"])], &[number(&first[0]["time"])], 1e-3);
}

#[test]
fn faults_in_a_body_are_named_with_their_place() {
    let desk = desk();
    let on_bone = |fields: Value| {
        let mut scene = scene(json!({"file": "fighter.gltf"}));
        scene["colliders"][0].as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        scene
    };
    let bone = |body: &str, bone: &str| json!({"type": "bone", "body": body, "bone": bone});
    for (scene, words) in [
        (
            with_layer(json!({"mask": {"body": 1}})),
            r#"layers[1]: mask: no bone is named "body"; nearest: "Body""#,
        ),
        (
            with_layer(json!({"clip": "Slash"})),
            r#"bodies[0] ("hero"): layers[1]: no clip is named "Slash""#,
        ),
        (with_layer(json!({"weight": 2})), "layers[1]: a weight is 2, but must be from 0 to 1"),
        (with_layer(json!({"weight": []})), "`weight` needs a number"),
        (with_layer(json!({"looped": true})), "never ends"),
        (with_layer(json!({"mode": "turn"})), "a `turn` plays no clip"),
        (with_layer(json!({"file": "mocap.bvh", "clip": null})), "shares no bone"),
        (scene(json!({"equip": ["Axe"]})), r#"is named "Axe""#),
        (scene(json!({"equip": []})), r#"window for "Sword""#),
        (scene(json!({"file": null})), "needs a `file`"),
        (scene(json!({"layers": vec![json!({"clip": "Idle"}); 65]})), "more than 64 layers"),
        (on_bone(json!({"motion": bone("heroine", "Body")})), r#"nearest: "hero""#),
        (
            on_bone(json!({"motion": bone("hero", "Tail"), "team": null})),
            r#"no bone is named "Tail""#,
        ),
        (on_bone(json!({"motion": bone("hero", "Body")})), "takes its body's `owner` and `team`"),
    ] {
        desk.write("scene.json", scene.to_string());
        desk.refuses(&["run", "scene.json"], 1, words);
    }
}
