use super::*;

/// Speeds are averaged over about 0.04 s, which blurs a window's edges by half of that.
const BLUR: f64 = 0.02;

fn capsule(fitted: &Value) -> Vec<f64> {
    let shape = &fitted["shape"];
    list(&shape["a"])
        .iter()
        .chain(list(&shape["b"]))
        .chain([&shape["radius"]])
        .map(number)
        .collect()
}

#[test]
fn the_sword_and_the_strike_are_found_with_no_flags() {
    let report = Desk::new().inspect(&["fighter.gltf"]);
    assert_eq!(each(&report["clips"], "name"), ["Idle", "Rig|Slash", "Twitch"]);
    assert_eq!(each(&report["bones"], "name"), ["Body", "Hand.R", "Hand.L"]);
    assert_eq!(each(&report["held_meshes"], "name"), ["Body", "Sword", "Shield"]);
    assert_eq!(each(&report["weapons"], "name"), ["Sword"]);
    assert_eq!(each(&report["attacks"], "clip"), ["Rig|Slash"]);
    // As wide as the blade and not the guard, from the grip's end to the tip.
    assert_near(&capsule(&report["weapons"][0]), &[0., 0.14, 0., 0., 0.96, 0., 0.04], 1e-6);
    // Neither the wind-up nor the recovery, though they are about as fast.
    assert_near(&edges(&report["attacks"][0]["windows"]), &[0.4, 0.6], BLUR);
    assert_near(
        &[number(&report["attacks"][0]["peak_speed"])],
        &[0.96 * 90_f64.to_radians() / 0.2],
        0.01,
    );
    assert_eq!(each(&report["hurtboxes"], "bone"), ["Body"]);
    assert_near(&capsule(&report["hurtboxes"][0]), &[0., 0.1, 0., 0., 1.7, 0., 0.2], 1e-6);
}

#[test]
fn the_text_says_what_was_chosen() {
    let text = Desk::new().run(&["inspect", "fighter.gltf"]);
    let said = ["0,0.14,0,0,0.96,0,0.04", "1 of 3 clips", r#"Weapon: "Sword" on "Hand.R""#, "+Y"];
    assert!(said.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn motion_capture_gets_a_unit_and_a_blade_by_the_thumb() {
    let report = Desk::new().inspect(&["mocap.bvh"]);
    assert_eq!(report["scale"], 0.01);
    assert_eq!(report["weapons"][0]["bone"], "RightHand");
    assert_near(&capsule(&report["weapons"][0])[3..6], &[-8.5, 0.0, 93.5], 1e-9);
    assert!(report["choices"].to_string().contains("a placeholder"));
}

#[test]
fn a_t_pose_is_flagged_and_kept_out_of_windows() {
    let desk = Desk::new();
    let attack =
        |flags: &[&str]| desk.inspect(&[&["mocap.bvh"], flags].concat())["attacks"][0].take();
    assert_near(&edges(&attack(&[])["jumps"]), &[0.0, 0.01], 1e-9);
    assert_near(&edges(&attack(&[])["windows"]), &[1.0, 1.3], BLUR);
    assert_near(&edges(&attack(&["--window", "0..9"])["windows"]), &[0.01, 2.0], 1e-9);
    assert_near(
        &edges(&attack(&["--window", "0..1", "--keep-leaps"])["windows"]),
        &[0.0, 1.0],
        0.0,
    );
}

#[test]
fn a_stray_frame_is_a_jump() {
    let desk = Desk::new();
    desk.write(
        "stray.bvh",
        mocap(|frame| if frame == 50 { 0.0 } else { swing_after_t_pose(frame) }),
    );
    let attack = &desk.inspect(&["stray.bvh"])["attacks"][0];
    assert_near(&edges(&attack["jumps"]), &[0.0, 0.01, 0.49, 0.51], 1e-9);
    assert_near(&edges(&attack["windows"]), &[1.0, 1.3], BLUR);
}

#[test]
fn stepped_keys_are_jumps_and_a_still_blade_has_no_window() {
    let attack = &Desk::new().inspect(&["fighter.gltf", "--clip", "twitch"])["attacks"][0];
    assert_near(&edges(&attack["jumps"]), &[0.1, 0.1, 0.6, 0.6, 1.0, 1.0], 1e-6);
    assert_eq!((&attack["windows"], &attack["peak_speed"]), (&json!([]), &json!(0.0)));
}

#[test]
fn flags_choose_otherwise() {
    let desk = Desk::new();
    let inspect = |flags: &str| {
        desk.inspect(&["fighter.gltf"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
    };
    for flags in ["--clip slash", "--clip *SLA?H", "--clip #1", "--clip Rig|Slash"] {
        assert_eq!(each(&inspect(flags)["attacks"], "clip"), ["Rig|Slash"], "{flags}");
    }
    assert_eq!(
        each(&inspect("--weapon Shield --weapon Sword")["weapons"], "bone"),
        ["Hand.L", "Hand.R"]
    );
    let given = &inspect("--bone Hand.L --blade -1,0,0,-2,0,0,0.5")["weapons"][0];
    assert_eq!(
        (text(&given["bone"]), capsule(given)),
        ("Hand.L", vec![-1., 0., 0., -2., 0., 0., 0.5])
    );
    let windows =
        &inspect("--clip Idle --clip Slash --window 0.1..0.2 --window Slash=0.3..0.5")["attacks"];
    assert_eq!([0, 1].map(|attack| edges(&windows[attack]["windows"])), [[0.1, 0.2], [0.3, 0.5]]);
    let speed = |flags| number(&inspect(flags)["attacks"][0]["peak_speed"]);
    assert_near(&[speed("--scale 100")], &[100.0 * speed("--scale 1")], 1e-6);
}

#[test]
fn a_weapon_file_is_converted_to_the_bones_units_and_turned_to_the_thumb() {
    let desk = Desk::new();
    let (mut gltf, _) = fighter();
    (gltf["nodes"], gltf["skins"], gltf["animations"]) =
        (json!([{"mesh": 1}]), json!([]), json!([]));
    desk.write("sabre.gltf", gltf.to_string());
    let weapon = &desk.inspect(&["mocap.bvh", "--weapon-file", "sabre.gltf"])["weapons"][0];
    assert_eq!(weapon["name"], "sabre");
    assert_near(&capsule(weapon), &[-8.5, 0.0, 14.0, -8.5, 0.0, 96.0, 4.0], 1e-4);
    assert!(desk.run(&["inspect", "sabre.gltf"]).contains("the file has no animation"));
}

#[test]
fn where_it_cannot_tell_it_lists_the_candidates() {
    let desk = Desk::new();
    desk.write("calm.gltf", fighter().0.to_string().replace("Slash", "Wave"));
    let candidates = r#"--clip among "Idle", "Rig|Wave", "Twitch""#;
    let report = desk.inspect(&["calm.gltf"]);
    assert!(text(&report["undecided"]).contains(candidates), "{}", report["undecided"]);
    desk.refuses(&["bake", "calm.gltf", "-o", "out.baked"], 1, candidates);
}

#[test]
fn of_two_armed_hands_with_no_side_the_one_that_moves_swings() {
    let desk = Desk::new();
    let twins = fighter().0.to_string().replace("Shield", "Axe");
    desk.write("twins.gltf", twins.replace("Hand.R", "Hand2").replace("Hand.L", "Hand1"));
    assert_eq!(each(&desk.inspect(&["twins.gltf"])["weapons"], "bone"), ["Hand2"]);
}

#[test]
fn faulty_flags_are_named() {
    let desk = Desk::new();
    for (flag, value, status, words) in [
        ("--clip", "Slush", 1, r#"nearest: "Rig|Slash""#),
        ("--clip", "Kick*", 1, r#"there are "Idle""#),
        ("--bone", "Hand", 1, r#""Hand.L", "Hand.R""#),
        ("--weapon", "Axe", 1, r#""Sword", "Shield""#),
        ("--weapon-file", "mocap.bvh", 1, "has no mesh"),
        ("--window", "5..6", 1, "ends at 1.000 s"),
        ("--window", "Idle=0..1", 1, "is no attack"),
        ("--window", "0.5..0.2", 2, "end after it starts"),
        ("--blade", "0,0,0,0,1,0", 2, "seven numbers"),
        ("--blade", "0,0,0,0,1,0,-1", 2, "the radius"),
        ("--scale", "NaN", 2, "not a finite number"),
    ] {
        desk.refuses(&["inspect", "fighter.gltf", flag, value], status, words);
    }
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let desk = Desk::new();
    desk.write("odd.gltf", fighter().0.to_string().replace("Slash", r"Slash \u001b[2J"));
    for args in [&["inspect", "odd.gltf"][..], &["bake", "odd.gltf", "-o", "out.baked"]] {
        let text = desk.run(args);
        assert!(text.contains("[2J") && !text.contains('\u{1b}'), "{text}");
    }
}
