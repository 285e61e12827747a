use super::*;

/// The fighter, with these fields, and a point that its blade's axis crosses at clip time 0.5.
fn duel(fields: Value) -> Value {
    let mut fighter = json!({"name": "hero", "file": "out.baked", "clip": "Rig|Slash"});
    fighter.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    let point = json!({"type": "sphere", "center": [0.0, 1.6, 0.6], "radius": 0});
    let colliders = json!([{"name": "fly", "role": "hurtbox", "team": "bugs", "shape": point}]);
    json!({"version": 1, "colliders": colliders, "characters": [fighter]})
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.bake(&["fighter.gltf", "--also", "Idle"]);
    desk
}

fn root_at(position: [f64; 3], scale: f64) -> Value {
    json!({"type": "keys", "keys": [{"time": 0, "position": position, "scale": scale}]})
}

#[test]
fn a_character_swings_in_its_windows() {
    let desk = desk();
    // The blade's surface, 0.04 from its axis, arrives this much earlier.
    let lead = (0.04 / 0.72_f64.sqrt()).asin() * 0.2 / 90_f64.to_radians();
    for (fields, expected) in [
        (json!({}), vec![0.5 - lead]),
        (json!({"start": 3, "speed": 2}), vec![3.0 + (0.5 - lead) / 2.0]),
        (json!({"clip_start": 1, "speed": -1}), vec![0.5 - lead]),
        (json!({"clip_start": 0.45}), vec![0.05 - lead]),
        (json!({"clip_start": 0.55}), vec![]),
        (json!({"clip": "Idle"}), vec![]),
        (json!({"team": "bugs"}), vec![]),
        (json!({"windows": false}), vec![]),
        (json!({"root": root_at([1.0, 0.0, 0.0], 1.0)}), vec![]),
    ] {
        let times: Vec<_> = desk.hits(&duel(fields), "7").iter().map(|hit| hit.1).collect();
        assert_near(&times, &expected, 2e-4);
    }
}

#[test]
fn characters_hit_each_other_and_swings_can_name_their_weapons() {
    let mut scene = duel(json!({"windows": false, "looped": true}));
    let foe = json!({"name": "foe", "file": "out.baked", "clip": "Idle", "root": root_at([0.0, 0.0, 1.1], 1.0)});
    scene["characters"].as_array_mut().unwrap().push(foe);
    scene["swings"] = json!([{"weapon": "hero/Sword", "start": 1.4, "end": 1.6}]);
    let targets: Vec<_> = desk().hits(&scene, "30").into_iter().map(|hit| hit.0).collect();
    assert_eq!(targets, ["fly", "foe/Body"]);
}

#[test]
fn a_file_of_version_1_gives_a_body_the_hits_of_a_character() {
    let desk = Desk::new();
    desk.write("out.baked", include_bytes!("../compatibility/version-1/fighter.baked"));
    let mut scene = duel(json!({"clip": "Slash"}));
    let hits = desk.hits(&scene, "30");
    scene["characters"] = json!([]);
    scene["bodies"] = json!([{"name": "hero", "file": "out.baked", "layers": [{"clip": "Slash"}]}]);
    assert_eq!((hits.len(), desk.hits(&scene, "30")), (1, hits));
}

#[test]
fn faults_are_named_with_their_place() {
    let desk = desk();
    desk.write("cut.baked", &std::fs::read(desk.path("out.baked")).unwrap()[..99]);
    let refuses = |scene: Value, words| {
        desk.write("scene.json", scene.to_string());
        desk.refuses(&["run", "scene.json"], 1, "scene.json: characters[");
        desk.refuses(&["run", "scene.json"], 1, words);
    };
    refuses(
        duel(json!({"file": "cut.baked"})),
        "cut.baked: the baked file is damaged: it is cut short",
    );
    refuses(duel(json!({"file": "fighter.gltf"})), "another kind of file");
    refuses(duel(json!({"clip": "Slash"})), r#"nearest: "Rig|Slash""#);
    refuses(duel(json!({"clip": null})), r#"choose one of "Idle", "Rig|Slash""#);
    refuses(duel(json!({"looped": true})), "never ends");
    refuses(duel(json!({"speed": 1e9})), "the speed");
    let mut twins = duel(json!({}));
    twins["characters"] = json!([twins["characters"][0], twins["characters"][0]]);
    refuses(twins, r#"also named "hero/Sword""#);
}
