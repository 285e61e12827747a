//! Rays, casts and areas in scenes and recordings.

use bladetrace::{Collider, Probe, Sphere, World};
use bladetrace_assets::{ErrorKind, scene};

use super::*;

/// Along X there are balls of radius 0.5: hurtboxes at 3 and 8, and a wall at 5. The first leaves at time 1.
fn range(probe: Value) -> Value {
    let leaves =
        json!({"type": "keys", "keys": [{"time": 1}, {"time": 1.1, "position": [0, 9, 0]}]});
    let colliders = json!([
        {"name": "far", "role": "hurtbox", "team": "blue", "shape": ball([8.0, 0.0, 0.0], 0.5)},
        {"name": "wall", "role": "blocker", "layers": 2, "shape": ball([5.0, 0.0, 0.0], 0.5)},
        {"name": "near", "role": "hurtbox", "owner": "red", "shape": ball([3.0, 0.0, 0.0], 0.5), "motion": leaves},
    ]);
    let probe =
        merged(json!({"type": "ray", "time": 0.5, "from": [0, 0, 0], "to": [10, 0, 0]}), probe);
    json!({"version": 1, "bodies": [{"name": "red", "file": "mocap.bvh"}], "colliders": colliders, "probes": [probe]})
}

#[test]
fn each_kind_and_option_gives_its_answer() {
    let (desk, (near, wall, far)) = (Desk::new(), (("near", 2.5), ("wall", 4.5), ("far", 7.5)));
    let area = json!({"type": "overlap", "shape": ball([0.0; 3], 9.0), "at": [0, 0, 0], "from": null, "to": null});
    let rod = json!({"type": "capsule", "a": [0, 0, 0], "b": [0, -1, 0], "radius": 0.25});
    let half = 0.5_f64.sqrt();
    for (probe, expected) in [
        (json!({}), vec![near, wall]),
        (json!({"through_blockers": true}), vec![near, wall, far]),
        (json!({"max_hits": 1}), vec![near]),
        (json!({"stopped_by": "nothing", "team": "blue"}), vec![near]),
        (json!({"meets": 1}), vec![near, far]),
        (json!({"layers": 0}), vec![]),
        (json!({"ignored": ["wall"], "owner": "red"}), vec![far]),
        (json!({"by": "red"}), vec![wall]),
        (json!({"time": 1.2}), vec![wall]),
        (json!({"time": 1.2, "view_delay": 0.3}), vec![near, wall]),
        (
            json!({"type": "cast", "shape": rod, "rotation": [0, 0, half, half]}),
            vec![("near", 1.25), ("wall", 3.25)],
        ),
        (area.clone(), vec![near, far]),
        (merged(area, json!({"line_from": [0, 0, 0]})), vec![near]),
    ] {
        let touches =
            desk.play(&range(probe.clone()), &["--fps", "3"])["probes"][0]["touches"].take();
        let (targets, distances): (Vec<_>, Vec<_>) = expected.into_iter().unzip();
        assert_eq!(each(&touches, "target"), targets, "{probe}");
        assert_near(&numbers(&touches, "distance"), &distances, 1e-3);
    }
}

#[test]
fn a_probe_is_explained_and_drawn_but_not_saved() {
    let desk = Desk::new();
    let report = desk.play(&range(json!({"time": 1.2})), &["--explain", "--svg", "scene.svg"]);
    let accounts = &report["probe_explanations"];
    assert_eq!(
        (each(accounts, "verdict"), &accounts[0]["rule"]),
        (vec!["dropped", "struck", "missed"], &json!("line_blocked"))
    );
    assert_eq!(accounts[0]["by"], "wall");
    assert_near(&[number(&accounts[2]["distance"])], &[8.5], 1e-3);
    let table = desk.run(&["run", "scene.json", "--explain"]);
    assert!(
        table.contains("blocked  wall      4.5000") && table.contains("missed by 8.5000"),
        "{table}"
    );
    let loaded = scene::load(desk.path("scene.json")).unwrap();
    assert_eq!(
        scene::save(&loaded.scene, desk.path("saved.json")).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn a_recording_gives_its_probes_projectiles_notifies_and_timeouts() {
    let (squire, mut world) =
        (super::squire::baked("squire.baked"), World::builder().record(9.0).build().unwrap());
    let ball = |x, radius| Sphere::new([x, 9.0, 0.0], radius).unwrap();
    world.add(Collider::hurtbox(ball(3.0, 0.5)).name("bird"));
    let body = world.spawn(squire.body(1).unwrap()).unwrap();
    world.play_on(body, 0, squire.layer("Chop").unwrap()).unwrap();
    world.set_timer(body, 5, 0.75).unwrap();
    world.step(0.25).unwrap();
    world.probe(&Probe::ray([0.0, 9.0, 0.0], [9.0, 9.0, 0.0]).by(body)).unwrap();
    let stone = Collider::weapon(ball(0.0, 0.5)).name("stone");
    world
        .launch(bladetrace::Projectile::new(stone, bladetrace::Pose::IDENTITY, [4.0, 0.0, 0.0]))
        .unwrap();
    world.step(1.0).unwrap();
    let desk = Desk::new();
    scene::save(&world.recording().unwrap(), desk.path("saved.json")).unwrap();
    let report = desk.run(&["run", "saved.json", "--json", "--explain", "--html", "page.html"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(
        (each(&report["events"], "weapon"), each(&report["notifies"], "name")),
        (vec!["stone"], vec!["release", "impact"])
    );
    let times = ["events", "probes", "timeouts"].map(|list| numbers(&report[list], "time"));
    assert_near(&times.concat(), &[0.75, 0.25, 0.75], 1e-3);
    assert_near(&numbers(&report["probes"][0]["touches"], "distance"), &[2.5], 1e-3);
    assert_eq!(report["probe_explanations"][0]["verdict"], "struck");
}

#[test]
fn faults_are_named_with_their_place() {
    for (probe, words) in [
        (json!({"to": null}), "probes[0]: a `ray` has `from` and `to`"),
        (json!({"type": "cast"}), "probes[0]: a `cast` has a `shape`"),
        (json!({"type": "overlap", "shape": ball([0.0; 3], -1.0)}), "probes[0]: shape: "),
        (json!({"type": "beam"}), "probes[0].type: unknown variant `beam`"),
        (json!({"by": "rex"}), r#"probes[0]: by: no body is named "rex""#),
        (json!({"ignored": ["wal"]}), r#"probes[0]: no collider is named "wal""#),
        (json!({"max_hits": 0}), "probes[0]: `max_hits` is 0"),
        (json!({"view_delay": -1}), "probes[0]: "),
    ] {
        Desk::new().refuses_scene(&range(probe), words);
    }
}
