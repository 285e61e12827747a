//! `run`, `demo` and `completions`, as a user calls them.

mod streams;

use std::process::{Command, Output};

use bladetrace::{Capsule, Collider, Playback, Pose, Quat, Sphere, Swing, Track, Vec3, World};
use serde_json::{Value, json};

const DUEL: &str = include_str!("duel.json");

fn bladetrace(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_bladetrace")).args(args).output().unwrap()
}

fn run(scene: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.json");
    std::fs::write(&path, scene).unwrap();
    bladetrace(&[&["run", path.to_str().unwrap()], flags].concat())
}

fn report(scene: &str, flags: &[&str]) -> Value {
    let output = run(scene, &[flags, &["--json"]].concat());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The kind, the target and the millisecond of each event.
fn story(report: &Value) -> Value {
    let brief = |event: &Value| {
        json!([event["kind"], event["target"], (event["time"].as_f64().unwrap() * 1e3) as u32])
    };
    report["events"].as_array().unwrap().iter().map(brief).collect()
}

#[test]
fn a_scene_has_the_same_events_at_any_rate_and_however_it_was_saved() {
    let expected = json!([["hit", "arm", 44], ["blocked", "wall", 83]]);
    for fps in ["1", "59.94", "1000"] {
        assert_eq!(story(&report(DUEL, &["--fps", fps])), expected);
    }
    let from_windows =
        format!("\u{feff}{}\r\n\r\n", DUEL.replace('\n', "\r\n\t").replace("hurtbox", "Hurtbox"));
    assert_eq!(story(&report(&from_windows, &[])), expected);
}

#[test]
fn sampling_shows_the_world_only_the_frames() {
    // At 5 fps the turn of 0.1 s is spread over the frame of 0.2 s.
    assert_eq!(
        story(&report(DUEL, &["--fps", "5", "--sampled", "screw"])),
        json!([["hit", "arm", 88]])
    );
}

#[test]
fn up_is_that_of_the_scene_unless_it_is_given() {
    let events = |scene: &str, up: &[&str]| {
        report(scene, &[&["--fps", "10", "--sampled", "bezier"], up].concat())["events"].take()
    };
    let slide = DUEL.replace(r#""time": 0.1,"#, r#""time": 0.1, "position": [0.1, 0.1, 0],"#);
    let [y, z] = ["y", "z"].map(|axis| events(&slide, &["--up", axis]));
    assert_ne!(y, z);
    assert_eq!(events(&slide, &[]), y);
    // A Bézier path that names no axis has Z.
    let stated = slide.replace(r#""type": "keys","#, r#""type": "keys", "path": "bezier","#);
    assert_eq!(events(&stated, &[]), events(&stated, &["--up", "z"]));
    assert_ne!(events(&stated, &[]), events(&stated, &["--up", "y"]));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = String::from_utf8(bladetrace(&["completions", shell]).stdout).unwrap();
        assert!(script.contains("bladetrace") && script.contains("max-tip-error"), "{shell}");
    }
}

#[test]
fn explain_gives_the_rule_or_the_distance() {
    let accounts = &report(DUEL, &["--explain"])["explanations"];
    assert_eq!(
        json!([accounts[1]["target"], accounts[1]["rule"], accounts[1]["by"]]),
        json!(["head", "already_hit", "arm"])
    );
    assert!((accounts[2]["distance"].as_f64().unwrap() - 0.38).abs() < 0.001);
    let table = String::from_utf8(run(DUEL, &["--explain"]).stdout).unwrap();
    assert!(
        table.contains("its owner had been hit already, on arm")
            && table.contains("missed by 0.38"),
        "{table}"
    );
}

#[test]
fn an_error_names_the_file_the_place_and_the_cause() {
    let faults = [
        (r#""radius": 0.02"#, r#""radus": 0.02"#, "colliders[0].shape: unknown field `radus`"),
        (
            r#""radius": 0.02"#,
            r#""radius": -1"#,
            r#"colliders[0] ("sword"): shape: the radius is -1"#,
        ),
        (r#""time": 0.1"#, r#""time": 0"#, "motion: key 1 is not later"),
        ("[0, 0, 0.5, 0.8660254]", "[0, 0, 0, 0]", "motion: keys[1]: the rotation has no length"),
        (
            r#""weapon": "sword""#,
            r#""weapon": "swrod""#,
            r#"swings[0]: no collider is named "swrod"; nearest: "sword""#,
        ),
        (r#""weapon": "sword""#, r#""weapon": "arm""#, "swings[0]: only a weapon can swing"),
        (r#""end": 0.1"#, r#""end": 1e9"#, "the number of frames"),
        (r#""name": "head""#, r#""name": "arm""#, "colliders[1] has the same name"),
        ("[[0, 1, 2]]", "[[0, 1, 3]]", "triangle 0 names vertex 3"),
        (r#""version": 1"#, r#""version": 2, "new": 0"#, "a scene of version 2"),
    ];
    for (right, wrong, message) in faults {
        let output = run(&DUEL.replace(right, wrong), &[]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(1)
                && error.contains("scene.json")
                && error.contains(message),
            "{error}"
        );
    }
    assert_eq!(run(DUEL, &["--fps", "0"]).status.code(), Some(2));
}

#[test]
fn a_saved_recording_replays_to_the_events_of_the_live_world() {
    let mut world = World::builder().history(0.1).record(1.0).build().unwrap();
    let sword = world.add(Collider::weapon(Capsule::new(Vec3::ZERO, Vec3::X, 0.02).unwrap()));
    let dummies = [(); 2].map(|()| {
        world.add(Collider::hurtbox(Sphere::new(Vec3::ZERO, 0.1).unwrap()).name("dummy"))
    });
    let spin = |time: f64| {
        Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, std::f64::consts::TAU * time))
    };
    let playback =
        Playback::new(&Track::baker(1.1).bake(1.0, spin).unwrap()).speed(3.0).looped(true);
    world.play(sword, &playback).unwrap();
    world.set_windows(sword, &[Swing::during(0.1..0.9).view_delay(0.1)]).unwrap();
    let mut live = Vec::new();
    for frame in 0..60 {
        for (dummy, y) in dummies.into_iter().zip([0.6, -0.6]) {
            world.set_pose(dummy, Pose::at([0.01 * f64::from(frame) - 0.4, y, 0.0])).unwrap();
        }
        live.extend(world.step(0.03).unwrap().iter().filter_map(|event| event.strike().copied()));
    }
    live.retain(|hit| hit.contact.time > 0.8);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("recording.json");
    bladetrace_assets::scene::save(&world.recording().unwrap(), &path).unwrap();
    let replayed = &report(&std::fs::read_to_string(path).unwrap(), &["--fps", "7"])["events"];
    assert!(live.len() > 4 && replayed.as_array().unwrap().len() == live.len(), "{replayed}");
    for (index, hit) in live.iter().enumerate() {
        assert_eq!(
            replayed[index]["target"],
            if hit.target.id == dummies[0] { "dummy" } else { "dummy 2" }
        );
        assert!((replayed[index]["time"].as_f64().unwrap() - hit.contact.time).abs() < 1e-4);
    }
}

#[test]
fn the_demo_finds_every_hit_at_every_rate_and_the_others_do_not() {
    let text = String::from_utf8(bladetrace(&["demo"]).stdout).unwrap();
    let perfect_scores = |method: &str| {
        let row = text.lines().find(|line| line.trim_start().starts_with(method)).unwrap();
        row.matches("7 of 7").count() - row.matches("7 of 7, ").count()
    };
    assert_eq!(perfect_scores("Bladetrace  "), 4, "{text}");
    assert_eq!(["Overlap", "Stepped", "The cut alone"].map(perfect_scores), [0; 3], "{text}");
}
