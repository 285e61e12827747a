//! Notifies in markers, character files and scenes, and a scene's timers.

use super::reactions::saved;
use super::squire::{assert_refused, sheet};
use super::*;

fn notifies(baked: &bladetrace::Baked, clip: &str) -> Vec<String> {
    baked
        .animation(clip)
        .unwrap()
        .notifies()
        .map(|(name, times)| format!("{name} {times:.3?}"))
        .collect()
}

#[test]
fn the_character_file_overrules_markers_name_by_name() {
    let desk = Desk::new();
    sheet(
        &desk,
        r#"
        fps = 20
        [clips.Chop]
        notify.release = ["4f", 0.3, "0.5..0.6", 0]
        notify.combo = "10f..14f"
        [clips."R*"]
        notify.footstep = []
    "#,
    );
    let squire = desk.bake(&["squire.toml", "--no-weapons"]);
    let chop = [
        "release 0.000..0.000",
        "release 0.200..0.200",
        "release 0.300..0.300",
        "combo 0.500..0.700",
        "release 0.500..0.600",
        "impact 0.567..0.567",
    ];
    assert_eq!(notifies(&squire, "Chop"), chop);
    assert_eq!(notifies(&squire, "Slash"), ["cancel 0.470..0.720"]);
    assert_eq!(notifies(&squire, "Run"), [""; 0]);
    let clips = desk.inspect(&["out.baked"])["clips"].take();
    assert_eq!(clips[2]["notifies"], json!([{"name": "cancel", "start": 0.47, "end": 0.72}]));
    assert!(desk.run(&["inspect", "out.baked"]).contains("cancel   0.470..0.720"));

    let long = format!("clips.Chop.notify.{} = 0.1", "x".repeat(40));
    let faults = [
        ("clips.Chop.notify.go = -0.1", "line 3: clips.Chop.notify.go: \"-0.1\" is no time"),
        ("clips.Chop.notify.go = nan", "line 3: clips.Chop.notify.go: \"NaN\" is no time"),
        (
            "clips.Chop.notify.go = '0.5..0.2'",
            "line 3: clips.Chop.notify.go: \"0.5..0.2\" must end after",
        ),
        ("clips.Chop.notify.go = '3f'", "line 3: clips.Chop.notify.go: frames need an `fps`"),
        ("clips.Chop.notify.go = true", "line 3: clips.Chop.notify.go: invalid type"),
        (&long, "xxx: a notify's name has 1 to 39 bytes"),
    ];
    assert_refused(&desk, &faults, &["--no-weapons"]);
}

#[test]
fn markers_do_not_choose_a_clip_and_faulty_ones_give_warnings() {
    let (desk, mut gltf) = (Desk::new(), fighter().0);
    gltf["animations"][0]["extras"] =
        json!({"Notify:step": 0.25, "notify:step.001": 0.75, "notify:late": 2});
    gltf["animations"][1]["extras"] =
        json!({"notify_start:cancel": 0.7, "hit_start": 0.45, "hit_end": 0.55});
    desk.write("marked.gltf", gltf.to_string());
    let plain = desk.bake(&["marked.gltf"]);
    assert!(plain.clip("Idle").is_none());
    assert_eq!(plain.animation("Rig|Slash").unwrap().windows().next(), Some(("Sword", 0.45..0.55)));
    assert_eq!(
        notifies(&desk.bake(&["marked.gltf", "--also", "Idle"]), "Idle"),
        ["step 0.250..0.250", "step 0.750..0.750"]
    );
    let warnings = desk.inspect(&["marked.gltf"])["warnings"].to_string();
    assert!(
        warnings.contains("at 2 s passes the clip's end")
            && warnings.contains("at 0.7 s has no end"),
        "{warnings}"
    );
}

fn scene(layer: Value, timer: Value) -> Value {
    let layer = merged(
        json!({"clip": "Slash", "start": 1, "speed": 2, "notifies": [{"name": "shout", "time": 0.2}]}),
        layer,
    );
    let timers = [
        json!({"time": 0.5, "seconds": 2, "key": 7}),
        merged(json!({"time": 0, "seconds": 0.25, "key": 8, "body": "red"}), timer),
    ];
    json!({"version": 1, "bodies": [{"name": "red", "file": asset("squire.baked"), "layers": [layer]}], "timers": timers})
}

#[test]
fn a_scene_reports_notifies_and_timeouts_apart_from_its_contacts() {
    let (desk, scene) = (Desk::new(), scene(json!({}), json!({})));
    desk.play(&scene, &[]);
    for (scene, fps) in [(saved(&desk), "144"), (scene, "3")] {
        let report = desk.play(&scene, &["--fps", fps]);
        let (notifies, timeouts) = (&report["notifies"], &report["timeouts"]);
        assert_eq!(report["events"], json!([]));
        assert_eq!(
            (each(notifies, "kind"), each(notifies, "name")),
            (vec!["instant", "began", "ended"], vec!["shout", "cancel", "cancel"])
        );
        assert_eq!(each(notifies, "body"), ["red"; 3]);
        assert_near(&numbers(notifies, "time"), &[1.1, 1.235, 1.36], 1e-6);
        assert_near(&numbers(timeouts, "time"), &[0.25, 2.5], 1e-6);
        assert_eq!(
            (numbers(timeouts, "key"), &timeouts[0]["body"], &timeouts[1]["body"]),
            (vec![8.0, 7.0], &json!("red"), &Value::Null)
        );
    }
    let table = desk.run(&["run", "scene.json"]);
    assert!(
        table.contains("1.23500  notify began  cancel") && table.contains("2.50000  timeout"),
        "{table}"
    );
}

#[test]
fn faults_in_a_scene_are_named_with_their_place() {
    for (layer, timer, words) in [
        (
            json!({"notifies": [{"name": "late", "time": 9}]}),
            json!({}),
            "layers[0]: notifies[0]: the notify's start is 9",
        ),
        (
            json!({"clip": null, "blend": [{"clip": "Idle", "share": 1}]}),
            json!({}),
            "layers[0]: `notifies` are for",
        ),
        (json!({}), json!({"body": "rex"}), r#"timers[1]: body: no body is named "rex""#),
        (json!({}), json!({"seconds": -1}), "timers[1]: the seconds of a timer"),
    ] {
        Desk::new().refuses_scene(&scene(layer, timer), words);
    }
}
