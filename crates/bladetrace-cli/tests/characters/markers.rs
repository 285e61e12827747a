//! Markers in frames, on nodes, and in FBX.

use super::*;

/// Each notify and hit window of a baked clip, in frames at 30 fps.
fn frames(baked: &bladetrace::Baked, clip: &str) -> Vec<String> {
    let clip = baked.animation(clip).unwrap();
    let all = clip.windows().map(|(_, times)| ("hit", times)).chain(clip.notifies());
    all.map(|(name, at)| format!("{name} {:.2}..{:.2}", 30.0 * at.start, 30.0 * at.end)).collect()
}

/// Blender 5.0.1 wrote these from two bones of the squire, by the manual's recipe, at 30 fps. `Slash` begins on
/// frame 10, with the pose markers below. `Chop` has the properties `hit_start = "11f"`, `hit_end = "15f"` and `fps`.
#[test]
fn blenders_markers_stay_on_their_poses_in_both_formats() {
    let desk = Desk::new();
    let bake = |name: &str| {
        let file = format!("{}/tests/characters/blender/{name}", env!("CARGO_MANIFEST_DIR"));
        desk.bake(&[&file, "--bone", "hand.r", "--blade", "0,0,0,0,0.8,0,0.03"])
    };
    let marked = [("hit", 19, 23), ("step", 10, 10), ("step", 16, 16), ("cancel", 25, 31)];
    let less = |first: i32| {
        marked.map(|(name, start, end)| format!("{name} {}.00..{}.00", start - first, end - first))
    };
    // Its glTF keeps the times of the keys, and its FBX moves the first to 0.
    let (glb, fbx) = (bake("arm.glb"), bake("arm.fbx"));
    assert_eq!(frames(&glb, "Slash"), less(0));
    assert_eq!(frames(&fbx, "Armature|Slash"), less(10));
    assert_eq!(frames(&glb, "Chop"), ["hit 11.00..15.00"]);
    assert_eq!(frames(&fbx, "Armature|Chop"), ["hit 11.00..15.00"]);
}

/// What `inspect` makes of the fighter's slash with extras on it and on a node, and lines in a character file.
fn slash(on_clip: Value, on_node: Value, lines: &str) -> (Vec<f64>, String) {
    let (desk, mut gltf) = (Desk::new(), fighter().0);
    (gltf["animations"][1]["extras"], gltf["nodes"][0]["extras"]) = (on_clip, on_node);
    desk.write("marked.gltf", gltf.to_string());
    desk.write("marked.toml", format!("version = 1\nmodel = 'marked.gltf'\n{lines}"));
    let report = desk.inspect(&["marked.toml"]);
    (edges(&report["attacks"][0]["windows"]), report["warnings"].to_string())
}

#[test]
fn a_marker_is_in_seconds_or_in_frames_at_the_nearest_rate() {
    let listed = json!([{"name": "hit_start", "frame": 9}, {"name": "hit_end", "time": "11f"}]);
    let by_clip = json!({"Slash": {"hit_start": 0.45}, "Unexported": {"hit_start": 0}});
    for (on_clip, on_node, lines) in [
        (json!({"hit_start": "0.45", "hit_end": " 0.55 s"}), json!({}), ""),
        (json!({"hit_start": "9f", "hit_end": 0.55}), json!({}), "fps = 20"),
        (json!({"hit_start": "9f", "hit_end": "11F", "FPS": 20}), json!({}), "fps = 60"),
        (json!({"markers": listed}), json!("a text"), "fps = 60\nclips.Slash.fps = 20"),
        (json!({"hit_start": "10f", "hit_end": "12f", "first_frame": 1}), json!({}), "fps = 20"),
        (json!({"hit_start": 0.1, "hit_end": 0.55}), json!({"clip_markers": by_clip}), ""),
    ] {
        let (window, warnings) = slash(on_clip, on_node, lines);
        assert_near(&window, &[0.45, 0.55], 1e-9);
        assert!(!warnings.contains("marker"), "{warnings}");
    }
}

#[test]
fn a_marker_that_cannot_be_used_gives_a_warning() {
    let frames = json!({"hit_start": "9f", "hit_end": "11f"});
    let with = |more| merged(frames.clone(), more);
    let guessed = slash(json!({}), json!({}), "").0;
    for (on_clip, on_node, words) in [
        (frames.clone(), json!({}), "is a frame, and needs an `fps`"),
        (with(json!({"fps": 0})), json!({}), "`fps` cannot be"),
        (with(json!({"fps": 20, "first_frame": 10})), json!({}), "before the clip's first frame"),
        (json!({"hit_start": 9, "hit_end": 11}), json!({}), "a frame is written"),
        (json!({"hit_start": "0,45", "hit_end": 0.55}), json!({}), "needs a time in seconds"),
        (json!({}), json!({"hit_start": 0.45, "hit_end": 0.55}), "there are several clips"),
        (json!({}), json!({"clip_markers": "{'Slash'"}), "is no JSON object"),
        (json!({}), json!({"clip_markers": {"Scene": {}}}), "names none of the file's clips"),
    ] {
        let (window, warnings) = slash(on_clip, on_node, "");
        assert!(warnings.contains(words) && window == guessed, "{words}: {warnings} {window:?}");
    }
}

/// The take begins a second before frame 0, and the file is at 24 fps.
#[test]
fn fbx_has_them_on_a_take_or_on_a_node_of_its_only_take() {
    let arm = include_str!("../../../bladetrace-assets/tests/formats/arm.fbx").replacen(
        r#"P: "UpAxis""#,
        "P: \"TimeMode\", \"enum\", \"\", \"\",11\nP: \"UpAxis\"",
        1,
    );
    let properties = r#"P: "hit_start", "double", "Number", "U",0.5
        P: "hit_end", "KString", "", "U", "12f"
        P: "notify:step", "int", "Integer", "A+U",1
        "#;
    for next in [r#"P: "LocalStart""#, r#"P: "Lcl Scaling""#] {
        let desk = Desk::new();
        desk.write("arm.fbx", arm.replacen(next, &format!("{properties}{next}"), 1));
        let baked = desk.bake(&["arm.fbx", "--bone", "hand", "--blade", "0,0,0,1,0,0,0.1"]);
        assert_eq!(frames(&baked, "Attack"), ["hit 15.00..45.00", "step 30.00..30.00"]);
    }
}
