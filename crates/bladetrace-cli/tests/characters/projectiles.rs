//! Projectiles in scenes.

use bladetrace_assets::{ErrorKind, scene};

use super::*;

/// A point leaves the origin at time 1, and passes through the centres of two balls 0.5 and 1 s later.
fn lob(fields: Value) -> Value {
    let target =
        |name: &str, center| json!({"name": name, "role": "hurtbox", "shape": ball(center, 0.01)});
    let stone = json!({"name": "stone", "role": "weapon", "shape": ball([0.0; 3], 0.0)});
    let projectile = json!({"time": 1, "collider": stone, "from": [0, 0, 0], "velocity": [10, 5, 0], "gravity": [0, -10, 0], "lifetime": 2});
    let colliders = [target("top", [5.0, 1.25, 0.0]), target("end", [10.0, 0.0, 0.0])];
    json!({"version": 1, "colliders": colliders, "projectiles": [merged(projectile, fields)]})
}

#[test]
fn a_projectile_flies_on_its_parabola_until_it_is_spent() {
    let (desk, [top, end]) = (Desk::new(), [1.5 - 0.01 / 10.0, 2.0 - 0.01 / 125_f64.sqrt()]);
    for (fields, expected) in [
        (json!({}), vec![top]),
        (json!({"max_hits": null}), vec![top, end]),
        (json!({"max_hits": 2, "lifetime": 0.75}), vec![top]),
        (json!({"ignored": [{"target": "top"}]}), vec![end]),
        (json!({"gravity": [0, 0, 0]}), vec![]),
        (json!({"margin": 0.1}), vec![top - 0.01]),
    ] {
        for flags in [&["--fps", "3"][..], &["--sampled", "curve"]] {
            assert_near(
                &numbers(&desk.play(&lob(fields.clone()), flags)["events"], "time"),
                &expected,
                2e-4,
            );
        }
    }
    let report =
        desk.play(&lob(json!({})), &["--explain", "--html", "page.html", "--svg", "page.svg"]);
    let accounts = &report["projectile_explanations"];
    assert_eq!(
        (&accounts[0]["weapon"], &accounts[0]["verdict"], &accounts[1]["target"]),
        (&json!("stone"), &json!("struck"), &json!("end"))
    );
    let loaded = scene::load(desk.path("scene.json")).unwrap();
    assert_eq!(
        scene::save(&loaded.scene, desk.path("saved.json")).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

/// The squire throws its axe at a wall in the middle of a chop, and then slashes with an empty hand.
fn throw() -> Value {
    let layers =
        json!([{"clip": "Chop"}, {"clip": "Slash", "start": 1, "weight": [[1, 0], [1.1, 1]]}]);
    let wall = json!({"type": "box", "center": [0, 0, 6], "half_extents": [9, 9, 1]});
    let axe = json!({"time": 0.4, "thrown": "red/axe", "velocity": [0, 0, 10], "spin": [9, 0, 0], "lifetime": 1});
    let stone = merged(
        lob(json!({}))["projectiles"][0].clone(),
        json!({"velocity": [0, 0, 10], "from": [3, 0, 0]}),
    );
    json!({
        "version": 1,
        "bodies": [{"name": "red", "file": asset("squire.baked"), "hold": {"socket.r": asset("axe.baked")}, "layers": layers}],
        "colliders": [{"name": "wall", "role": "blocker", "shape": wall}],
        "projectiles": [stone, axe],
    })
}

#[test]
fn a_held_weapon_is_thrown_and_swings_no_more() {
    let desk = Desk::new();
    let slow =
        desk.play(&throw(), &["--fps", "3", "--explain", "--html", "page.html"])["events"].take();
    assert_eq!(
        (each(&slow, "weapon"), each(&slow, "kind")),
        (vec!["red/axe thrown", "stone"], vec!["blocked"; 2])
    );
    // The wall is 5 m off. The hand is less than 0.8 m ahead, and the axe is 0.7 m long.
    assert_near(&numbers(&slow, "time")[..1], &[0.825], 0.075);
    assert_near(
        &numbers(&desk.play(&throw(), &["--fps", "144"])["events"], "time"),
        &numbers(&slow, "time"),
        2e-4,
    );
}

#[test]
fn faults_are_named_with_their_place() {
    let desk = Desk::new();
    let named = |name: &str, role: &str| json!({"collider": {"name": name, "role": role, "shape": ball([0.0; 3], 0.0)}});
    for (fields, words) in [
        (json!({"from": null}), "projectiles[0]: a projectile has a `collider`, `from`"),
        (json!({"lifetime": 0}), "projectiles[0]: a projectile's lifetime is 0"),
        (json!({"speed": 1}), "projectiles[0].speed: unknown field"),
        (named("top", "weapon"), r#"projectiles[0]: an earlier collider is also named "top""#),
        (named("stone", "hurtbox"), "projectiles[0]: "),
        (
            json!({"collider": null, "from": null, "thrown": "axe"}),
            r#"projectiles[0]: thrown: no collider is named "axe""#,
        ),
    ] {
        desk.refuses_scene(&lob(fields), words);
    }
    let late = merged(throw(), json!({"swings": [{"weapon": "red/axe", "start": 2, "end": 3}]}));
    desk.refuses_scene(&late, r#"swings[0]: it starts at 2, but "red/axe" is thrown at 0.4"#);
}
