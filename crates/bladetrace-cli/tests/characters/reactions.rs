//! Guards, reactions and rules, through scene files and on the real knight.

use bladetrace::*;

use super::shared::data;
use super::*;

/// A dart that flies along X at 1 m/s, and a ball that it meets at a time.
fn dart_and(role: &str, changes: Value) -> Value {
    let ball = |x: f64| json!({"type": "sphere", "center": [x, 0, 0], "radius": 0.05});
    let flight = json!({"type": "keys", "keys": [{"time": 0}, {"time": 1, "position": [1, 0, 0]}]});
    json!([
        {"name": "dart", "role": "weapon", "shape": ball(0.0), "motion": flight, "changes": changes},
        {"name": "ball", "role": role, "shape": ball(0.6), "priority": -2.0},
    ])
}

#[test]
fn a_scene_says_which_swing_needs_which_removed_collider() {
    let desk = Desk::new();
    let removal = json!({"time": 0.1, "remove": true});
    for (changes, swing, words) in [
        (
            json!([removal]),
            json!({"start": 0.2}),
            r#"swings[0]: it starts at 0.2, but "dart" is removed at 0.1"#,
        ),
        (
            json!([removal, {"time": 0.3, "enabled": true}]),
            json!({}),
            r#"("dart"): changes[1]: the collider is removed at 0.1"#,
        ),
        (json!([]), json!({"hit_stop": -1}), "swings[0]: `hit_stop` must be from 0"),
        (json!([]), json!({"settle": -1}), "swings[0]: `settle` is -1"),
        (json!([]), json!({"view_frame": "lift"}), r#"swings[0]: no collider is named "lift""#),
    ] {
        let mut scene = json!({"version": 1, "colliders": dart_and("hurtbox", changes), "swings": [{"weapon": "dart", "start": 0, "end": 1}]});
        scene["swings"][0].as_object_mut().unwrap().extend(swing.as_object().unwrap().clone());
        desk.write("scene.json", scene.to_string());
        desk.refuses(&["run", "scene.json"], 1, words);
    }
}

#[test]
fn a_baked_body_in_a_scene_parries_and_dodges_in_its_windows() {
    let skeleton = Skeleton::new([Bone::new("hips", None, Pose::IDENTITY)]).unwrap();
    let on_hips = |name, role, x| {
        BakedCollider::new(name, "hips", role, Sphere::new([x, 0.0, 0.0], 0.05).unwrap())
    };
    let mut colliders =
        [on_hips("shield", Role::Blocker, 0.3), on_hips("chest", Role::Hurtbox, 0.5)];
    colliders[0].dormant = true;
    let mut baked = Baked::with_skeleton(0.001, &skeleton, colliders).unwrap();
    for name in ["shield", "chest"] {
        let clip = Clip::new(&skeleton, 1.0, []).unwrap().window(name, 0.0..0.25).unwrap();
        baked.add_animation(name, &clip).unwrap();
    }
    let desk = Desk::new();
    desk.write("guard.baked", baked.to_bytes().unwrap());
    let layer = |clip, start| json!({"clip": clip, "start": start});
    for (layers, expected) in [
        (json!([]), ["hero/chest", "ball"].as_slice()),
        (json!([layer("shield", 0.1)]), &["hero/shield"]),
        (json!([layer("shield", -0.1), layer("shield", -0.02)]), &["hero/shield"]),
        (json!([layer("shield", -0.1), layer("chest", 0.38)]), &["ball"]),
    ] {
        let scene = json!({
            "version": 1,
            "bodies": [{"name": "hero", "file": "guard.baked", "layers": layers}],
            "colliders": dart_and("blocker", json!([])),
            "swings": [{"weapon": "dart", "start": 0, "end": 1}],
        });
        let targets: Vec<_> = desk.hits(&scene, "3").into_iter().map(|hit| hit.0).collect();
        assert_eq!(targets, expected, "{layers}");
    }
}

#[test]
fn a_block_is_a_parry_only_for_the_shield_in_its_window_also_when_saved() {
    let skeleton = Skeleton::new([Bone::new("hand", None, Pose::IDENTITY)]).unwrap();
    let shields = [("near", 0.3), ("far", 0.4)].map(|(name, x)| {
        let mut shield = BakedCollider::new(
            name,
            "hand",
            Role::Blocker,
            Sphere::new([x, 0.0, 0.0], 0.05).unwrap(),
        );
        shield.arc = std::f64::consts::TAU;
        shield
    });
    let mut baked = Baked::with_skeleton(0.001, &skeleton, shields).unwrap();
    let clip = Clip::new(&skeleton, 1.0, []).unwrap().window("far", 0.0..0.25).unwrap();
    baked.add_animation("Parry", &clip).unwrap();
    let desk = Desk::new();
    desk.write("guard.baked", baked.to_bytes().unwrap());
    // The dart meets the shields at 0.2 and 0.3 s, and the ball later.
    for (start, expected) in [(0.1, [false, true, false]), (0.0, [false; 3])] {
        let scene = json!({
            "version": 1,
            "bodies": [{"name": "hero", "file": "guard.baked", "layers": [{"start": start}]}],
            "colliders": dart_and("blocker", json!([])),
            "swings": [{"weapon": "dart", "start": 0, "end": 1, "through_blockers": true}],
        });
        let events = desk.play(&scene, &["--fps", "3"])["events"].take();
        assert_eq!(each(&events, "kind"), ["blocked"; 3]);
        assert_eq!(
            Vec::from_iter(list(&events).iter().map(|own| own["is_parry"] == true)),
            expected
        );
        assert_eq!(desk.run(&["run", "scene.json"]).contains("parried"), expected[1]);
        assert_eq!(desk.play(&saved(&desk), &["--fps", "3"])["events"], events);
    }
}

/// `scene.json`, once it is loaded and saved.
pub fn saved(desk: &Desk) -> Value {
    let loaded = bladetrace_assets::scene::load(desk.path("scene.json")).unwrap();
    bladetrace_assets::scene::save(&loaded.scene, desk.path("saved.json")).unwrap();
    serde_json::from_slice(&std::fs::read(desk.path("saved.json")).unwrap()).unwrap()
}

#[test]
fn margins_groups_speeds_and_entries_count_in_a_scene_also_when_saved() {
    let desk = Desk::new();
    let there_and_back = json!({"type": "keys", "keys": [{"time": 0}, {"time": 1, "position": [1, 0, 0]}, {"time": 2}]});
    let scene = |dart: Value, far: Value, swing: Value| {
        let part = |name: &str, x| json!({"name": name, "role": "hurtbox", "owner": "boss", "shape": ball([x, 0.0, 0.0], 0.1)});
        let dart = merged(
            json!({"name": "dart", "role": "weapon", "shape": ball([0.0; 3], 0.0), "motion": there_and_back}),
            dart,
        );
        let swing = merged(json!({"weapon": "dart", "start": 0, "end": 2}), swing);
        json!({"version": 1, "colliders": [dart, part("near", 0.3), merged(part("far", 0.7), far)], "swings": [swing]})
    };
    let none = || json!({});
    for (scene, expected, slack) in [
        (scene(none(), none(), none()), vec![0.2], 2e-3),
        (scene(json!({"margin": 0.05}), none(), json!({"margin": 0.1})), vec![0.05], 2e-3),
        (scene(none(), json!({"group": 1}), none()), vec![0.2, 0.6], 2e-3),
        (scene(none(), none(), json!({"per_entry": true})), vec![0.2, 0.6, 1.2, 1.6], 5e-3),
        (scene(none(), none(), json!({"min_speed": 1.5})), vec![], 0.0),
    ] {
        let hits = desk.hits(&scene, "7");
        assert_near(&Vec::from_iter(hits.iter().map(|hit| hit.1)), &expected, slack);
        assert_eq!(desk.hits(&saved(&desk), "7"), hits);
    }
    let slow = desk.play(&scene(none(), none(), json!({"min_speed": 1.5})), &["--explain"]);
    assert_eq!(each(&slow["explanations"], "rule"), ["too_slow"; 2]);
    desk.refuses_scene(
        &scene(json!({"margin": -1}), none(), none()),
        r#"("dart"): margin: it must be from 0"#,
    );
    desk.refuses_scene(
        &scene(none(), none(), json!({"min_speed": -1})),
        "swings[0]: `min_speed` is -1",
    );
}

#[test]
fn a_saved_recording_keeps_what_the_game_did() {
    let ball = |x: f64| Sphere::new([x, 0.0, 0.0], 0.05).unwrap();
    let mut world = World::builder().history(0.3).record(9.0).build().unwrap();
    let dart = world.add(Collider::weapon(ball(0.0)).stopped_by(StoppedBy::OwnedBlockers));
    let flight =
        Motion::between(Pose::IDENTITY, Pose::at([5.0, 0.0, 0.0]), bladetrace::Path::Linear);
    world.set_motion(dart, &flight.unwrap()).unwrap();
    world.add(Collider::blocker(ball(0.2)));
    let [_, ghost, _, last] = [0.6, 1.6, 2.6, 9.0].map(|x| {
        world
            .add(Collider::hurtbox(ball(x)).name(format!("at {x}")).priority(2).present_state(true))
    });
    world.step(0.15).unwrap();
    let swing = world.swing(dart, Swing::during(0.0..1.0)).unwrap();
    let mut hits = Vec::new();
    for tick in 4..30 {
        while let Some(event) = world.next_event(0.05 * f64::from(tick)).unwrap() {
            match event.strike() {
                Some(strike) if strike.target.id == ghost => world.reject().unwrap(),
                Some(strike) => {
                    hits.push(strike.contact.time);
                    if hits.len() == 2 {
                        world.hit_stop(dart, 0.1).unwrap();
                        world.set_swing_delay(swing, 0.02).unwrap();
                        world.change(last, Collider::hurtbox(ball(3.6))).unwrap();
                    }
                }
                None => {}
            }
        }
    }
    assert_near(&hits, &[0.1, 0.5, 0.8], 1e-3);
    let desk = Desk::new();
    bladetrace_assets::scene::save(&world.recording().unwrap(), desk.path("saved.json")).unwrap();
    let saved = serde_json::from_slice(&std::fs::read(desk.path("saved.json")).unwrap()).unwrap();
    for fps in ["3", "144"] {
        let times: Vec<_> = desk.hits(&saved, fps).iter().map(|hit| hit.1).collect();
        assert_near(&times, &hits, 1e-3);
    }
    desk.run(&["run", "saved.json", "--svg", "saved.svg"]);
    let still = std::fs::read_to_string(desk.path("saved.svg")).unwrap();
    assert_eq!(still.matches("A hit-stop holds").count(), 1);
    assert!(still.contains("holds the attacker for 100 ms"), "{still}");
}

/// The names of what an attack strikes, with a second knight so far ahead and a floor under both.
fn struck(knight: &Baked, attack: Layer, distance: f64, degrees: f64) -> Vec<String> {
    let mut world = World::new();
    world.add(
        Collider::blocker(Cuboid::new([0.0, -1.0, 0.0], [9.0, 1.0, 9.0]).unwrap()).name("floor"),
    );
    let red = world.spawn(knight.body(1).unwrap()).unwrap();
    let place =
        Pose::new([0.0, 0.0, distance], Quat::from_axis_angle(Vec3::Y, degrees.to_radians()));
    let blue = world.spawn(knight.body(2).unwrap().equip(["1H_Sword"]).at(place)).unwrap();
    world.play_on(blue, 0, knight.layer("Idle").unwrap().looped(true)).unwrap();
    let forecast = world.forecast(red, 0, attack.clone(), 2.0).unwrap();
    world.play_on(red, 0, attack).unwrap();
    let events: Vec<_> = (0..60).flat_map(|_| world.step(1.0 / 30.0).unwrap().to_vec()).collect();
    let [names, foreseen] = [events, forecast].map(|events| {
        let targets = events.iter().filter_map(Event::strike).map(|strike| strike.target.id);
        targets
            .map(|id| world.collider(id).unwrap().get_name().unwrap().to_owned())
            .collect::<Vec<_>>()
    });
    assert_eq!(names, foreseen);
    names
}

#[test]
#[ignore = "needs ../shared"]
fn the_knight_kicks_from_a_floor_and_settles_on_the_body() {
    let knight = Desk::new().bake(&[&data("kaykit/Knight.glb"), "--also", "Idle"]);
    let kick = struck(&knight, knight.layer("Unarmed_Melee_Attack_Kick").unwrap(), 0.8, 180.0);
    assert!(kick.len() == 1 && kick != ["floor"], "{kick:?}");

    let limbs_hit = |settle| {
        let slice = knight.layer("2H_Melee_Attack_Slice").unwrap();
        let slice = slice.rules(Swing::lasting(0.0).settle(settle));
        let places = (0..36).map(|turn| (0.8 + 0.1 * f64::from(turn % 5), 10.0 * f64::from(turn)));
        let names = places.flat_map(|(far, turn)| struck(&knight, slice.clone(), far, turn));
        names.filter(|name| name.contains("arm") || name.contains("hand")).count()
    };
    let (at_once, settled) = (limbs_hit(0.0), limbs_hit(0.1));
    assert!(at_once >= 5 && settled * 4 <= at_once, "{at_once} and {settled}");
}
