//! The file that keeps an animator's corrections.

use bladetrace::{Baked, Role, Shape, StoppedBy};

use super::person::{Person, SWORD, same};
use super::*;

const HEAD: &str = "version = 1\nmodel = \"hero.gltf\"\n";

/// A sword in each hand. `strike` is when the right one slashes.
fn hero(prefix: &str, strike: f64) -> Person {
    let offhand = SWORD.map(|(_, a, b, half)| (6, [-a[0], a[1], a[2]], [-b[0], b[1], b[2]], half));
    let person = Person::new(same, &[]).skin("Sword", &SWORD).skin("Dagger", &offhand);
    let mut person = person
        .clip(&format!("{prefix}Dual_Slash"), 7, strike)
        .clip("Kick", 13, 0.5)
        .clip("Dodge", 2, 0.5);
    let both = &mut person.json["animations"][0]["channels"];
    both.as_array_mut()
        .unwrap()
        .push(json!({"sampler": 0, "target": {"node": 4, "path": "rotation"}}));
    person
}

fn desk() -> Desk {
    let desk = Desk::new();
    hero("Rig|", 0.5).save(&desk, "hero.gltf");
    desk
}

fn with(desk: &Desk, lines: &str) -> Value {
    desk.write("hero.toml", format!("{HEAD}{lines}"));
    desk.inspect(&["hero.toml"])
}

fn windows(baked: &Baked, clip: &str) -> Vec<String> {
    baked
        .animation(clip)
        .unwrap()
        .windows()
        .map(|(name, times)| format!("{name} {times:.3?}"))
        .collect()
}

#[test]
fn what_inspect_writes_bakes_to_the_same_file_from_any_folder() {
    let desk = desk();
    std::fs::create_dir(desk.path("rigs")).unwrap();
    for (index, flags) in [
        &["hero.gltf"][..],
        &["hero.gltf", "--clip", "Dodge", "--blade", "0,0,0,0,0.5,0,0.1"],
        &["mocap.bvh"],
    ]
    .iter()
    .enumerate()
    {
        let file = format!("rigs/{index}.toml");
        desk.run(&[&["inspect", "--write", &file], *flags].concat());
        assert!(desk.bake(&[&file]) == desk.bake(flags), "{flags:?}");
        assert_eq!(desk.inspect(&[&file])["stand_ins"], desk.inspect(flags)["stand_ins"]);
    }
    desk.refuses(&["inspect", "hero.gltf", "--write", "rigs/0.toml"], 1, "may hold corrections");
    desk.run(&[
        "audit",
        "rigs/0.toml",
        "--strict",
        "--phases",
        "1",
        "--method",
        "body",
        "--max-wrong",
        "0",
    ]);
}

#[test]
fn writing_into_the_file_itself_keeps_what_it_says() {
    let (desk, lines) =
        (desk(), "\n# Agreed with design.\n[clips.kick]\nhit = \"0.55..0.6\" # late\n");
    let before = with(&desk, lines);
    desk.run(&["inspect", "hero.toml", "--write", "hero.toml"]);
    let text = std::fs::read_to_string(desk.path("hero.toml")).unwrap();
    assert!(text.contains(lines) && text.contains("[clips.Dual_Slash]"), "{text}");
    let mut pinned = before["attacks"].clone();
    for attack in pinned.as_array_mut().unwrap() {
        *attack = merged(attack.take(), json!({"weapon_basis": "given", "window_basis": "given"}));
    }
    assert_eq!(desk.inspect(&["hero.toml"])["attacks"], pinned);
}

#[test]
fn correcting_one_thing_leaves_the_rest_as_guessed() {
    let desk = desk();
    let guessed = with(&desk, "");
    let ball = json!([{"type": "sphere", "center": [0.0, 0.0, 1.0], "radius": 0.1}]);
    let mut changed = with(
        &desk,
        "[weapons.Sword]\nshapes = [{ type = \"sphere\", center = [0, 0, 1], radius = 0.1 }]",
    );
    assert_eq!(changed["weapons"][0].take()["shapes"], ball);
    assert_eq!(list(&changed["weapons"])[1..], list(&guessed["weapons"])[1..]);

    let mut changed = with(&desk, "fps = 20\n[clips.Dual_Slash]\nhit.Dagger = \"11f..12f\"");
    assert_eq!(edges(&changed["attacks"][1]["windows"]), [0.55, 0.6]);
    for field in ["windows", "weapon_basis", "window_basis"] {
        changed["attacks"][1][field] = guessed["attacks"][1][field].clone();
    }
    changed["choices"] = guessed["choices"].clone();
    assert_eq!(changed, guessed);

    let mut changed =
        with(&desk, "[hurtboxes.\"*.L\"]\nremove = true\n[hurtboxes.Head]\npriority = 5");
    assert_eq!(
        (list(&changed["hurtboxes"]).len(), changed["hurtboxes"][2]["priority"].take()),
        (9, json!(5))
    );
    assert_eq!(changed["hurtboxes"][1], guessed["hurtboxes"][1]);
}

#[test]
fn a_corrected_fist_or_spare_weapon_is_not_swung_in_place_of_the_sword() {
    let desk = Desk::new();
    let person = Person::new(same, &[]).skin("Sword", &SWORD).skin("Mace", &SWORD);
    person.clip("Slash", 7, 0.5).clip("Punch", 7, 0.5).save(&desk, "hero.gltf");
    for name in ["Mace", "Hand.R strike"] {
        let ball = "[{ type = 'sphere', center = [0, 0, 0], radius = 0.25 }]";
        let report = with(&desk, &format!("[weapons.'{name}']\nshapes = {ball}"));
        assert_eq!(each(&report["attacks"], "weapon"), ["Sword", "Hand.R strike"]);
        assert_eq!(report["weapons"][1]["shape"]["radius"] == 0.25, name != "Mace");
    }
}

#[test]
fn it_survives_a_re_export_and_warns_of_a_window_that_its_stroke_has_left() {
    let desk = desk();
    desk.run(&["inspect", "hero.gltf", "--write", "hero.toml"]);
    hero("Armature.001|", 0.52).save(&desk, "hero.gltf");
    assert_eq!(desk.inspect(&["hero.toml", "--strict"])["warnings"], json!([]));
    hero("", 0.75).save(&desk, "hero.gltf");
    let line = std::fs::read_to_string(desk.path("hero.toml"))
        .unwrap()
        .lines()
        .position(|line| line.starts_with("hit = {"))
        .unwrap()
        + 1;
    let words = format!(
        "hero.toml: line {line}: clips.Dual_Slash.hit.Sword: the window 0.492..0.667 misses the stroke"
    );
    desk.refuses(&["bake", "hero.toml", "--strict", "-o", "out.baked"], 4, &words);
    // It now lies on the wind-up, which is as fast as the strike.
    assert_eq!(list(&with(&desk, "[clips.Kick]\nhit = \"0.1..0.2\"")["warnings"]).len(), 1);
    assert_eq!(
        with(&desk, "[clips.Kick]\nhit = \"0.1..0.2\"\ncheck = false")["warnings"],
        json!([])
    );
}

#[test]
fn markers_give_windows_and_the_file_overrules_them() {
    let desk = desk();
    let mut person = hero("", 0.5);
    let markers = json!([{"name": "Hit Start: Dagger", "time": 0.55}, {"name": "hit_end:Dagger", "time": 0.6}, {"name": "footstep", "time": 1}]);
    person.json["animations"][0]["extras"] = json!({"markers": markers});
    person.json["animations"][1]["extras"] = json!({"hit_start": 0.5});
    person.json["animations"][2]["extras"] =
        json!({"invulnerable_start": 0.1, "invulnerable_end": 0.4, "author": "x"});
    person.save(&desk, "hero.gltf");
    let baked = desk.bake(&["hero.gltf"]);
    assert_eq!(windows(&baked, "Dual_Slash"), ["Sword 0.492..0.667", "Dagger 0.550..0.600"]);
    assert_eq!(windows(&baked, "Dodge"), ["* 0.100..0.400"]);
    let report = with(&desk, "[clips.Dodge]\ninvulnerable = \"0.2..0.3\"");
    assert_eq!(edges(&report["guards"][0]["windows"]), [0.2, 0.3]);
    assert!(
        text(&report["warnings"][0])
            .contains(r#""Kick": the marker "hit_start" at 0.5 s has no end"#)
    );
}

#[test]
fn rules_are_baked_and_played() {
    let desk = Desk::new();
    let ball = json!({"type": "sphere", "center": [0, 1, 0], "radius": 2});
    let scene = json!({"version": 1, "bodies": [{"name": "hero", "file": "out.baked", "layers": [{"clip": "Rig|Slash"}]}],
        "colliders": [{"name": "slime", "role": "hurtbox", "shape": ball}]});
    for (rules, hits) in
        [("", 1), ("rules.rehit = 0.06", 4), ("rules = { rehit = 0.06, max_hits = 2 }", 2)]
    {
        desk.write(
            "a.toml",
            format!(
                "version = 1\nmodel = 'fighter.gltf'\n[clips.Slash]\nhit = '0.4..0.6'\n{rules}"
            ),
        );
        desk.bake(&["a.toml"]);
        assert_eq!(desk.hits(&scene, "7").len(), hits, "{rules}");
    }
}

#[test]
fn faults_name_the_file_the_line_and_the_key() {
    let desk = desk();
    for (lines, words) in [
        ("[clips.Kick]\n\nhits = []", "line 5: clips.Kick.hits: unknown field `hits`"),
        ("[clips.Kik]", r#"line 3: clips.Kik: no clip is named "Kik"; nearest: "Kick""#),
        (
            "[clips.Kick]\nhit = [0.5, 0.6]",
            "line 4: clips.Kick.hit[0]: invalid type: floating point `0.5`",
        ),
        ("[clips.Kick]\nhit = \"0,5..0,6\"", r#"line 4: clips.Kick.hit: "0,5..0,6" is no window"#),
        ("[clips.Kick]\nhit = \"3f..9f\"", "line 4: clips.Kick.hit: frames need an `fps`"),
        ("[clips.Kick]\nhit = 0.5..0.6", "line 4: `hit = 0.5..0.6` is not valid TOML"),
        (
            "[clips.Kick]\nweapons = \"Swrod\"",
            r#"line 4: clips.Kick.weapons: no weapon or bone is named "Swrod"; nearest: "Sword""#,
        ),
        (
            "[clips.Kick]\ninvulnerable.Tail = \"0..1\"",
            r#"line 4: clips.Kick.invulnerable.Tail: no hurtbox"#,
        ),
        ("[weapons.Axe]", r#"line 3: weapons.Axe: "Axe" is not one of the held meshes"#),
        ("[weapons.Axe]\nfile = \"axe.glb\"", "line 4: weapons.Axe.file: axe.glb: "),
        (
            "[weapons.Sword]\nbone = \"Hnad.R\"",
            r#"line 4: weapons.Sword.bone: no bone is named "Hnad.R""#,
        ),
        ("[weapons.Sword]\ngrip = [0, 0, 0]", "line 4: weapons.Sword.grip: it places a `file`"),
        ("[weapons.Sword]\nshapes = []", "line 4: weapons.Sword.shapes: the number of"),
        ("[hurtboxes.\"Hand.X\"]", r#"line 3: hurtboxes."Hand.X": no hurtbox is named "Hand.X""#),
        (
            "[rules]\nrehit = 1e300",
            "line 4: rules.rehit: it must be from 0.001 to 1000000, not 1e300",
        ),
        ("scale = nan", "line 3: scale: it must be"),
        ("also = \"Walk\"", r#"line 3: also: no clip is named "Walk""#),
        ("animations = [\"gone.fbx\"]", "line 3: animations: gone.fbx: "),
    ] {
        desk.write("hero.toml", format!("{HEAD}{lines}"));
        desk.refuses(&["bake", "hero.toml", "-o", "out.baked"], 1, &format!("hero.toml: {words}"));
    }
    for (whole, words) in [
        ("model = 'hero.gltf'".to_owned(), "needs `version = 1`"),
        (
            "version = 2\nnovelty = 1".to_owned(),
            "line 1: version: this release reads version 1, not 2",
        ),
        ("version = 1".to_owned(), "needs a model"),
        (format!("{HEAD}also = {}", "[".repeat(100_000)), "line 3"),
    ] {
        desk.write("hero.toml", whole);
        desk.refuses(&["inspect", "hero.toml"], 1, words);
    }
}

#[test]
fn a_file_as_windows_saves_it_reads_like_a_clean_one() {
    let desk = desk();
    let clean = with(&desk, "[clips.Kick]\nhit = \"0.55..0.6\"");
    let text = "\u{feff}version = 1\r\n\r\n\tmodel = '.\\hero.gltf'\r\n[clips.KICK]\r\nhit = [ \" 0.55 .. 0.6s\", ]\r\n";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        desk.write("hero.toml", bytes);
        assert_eq!(desk.inspect(&["hero.toml"]), clean);
    }
}

#[test]
fn the_kept_file_of_version_1_means_what_it_did() {
    let baked = Desk::new().bake(&[
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/characters/version-1.toml"),
        "--strict",
    ]);
    let roles =
        Vec::from_iter(baked.colliders().iter().map(|own| (&*own.name, &*own.bone, own.role)));
    let expected = [
        ("Sword", "Hand.R", Role::Weapon),
        ("Shove", "Body", Role::Weapon),
        ("Body", "Body", Role::Hurtbox),
        ("Heart", "Body", Role::Hurtbox),
        ("Board", "Body", Role::Blocker),
        ("Sword parry", "Hand.R", Role::Blocker),
    ];
    assert_eq!(roles, expected);
    let [sword, _, body, ..] = baked.colliders() else { unreachable!() };
    assert!(matches!(&sword.shape, Shape::Compound(whole) if whole.shapes().len() == 4));
    assert!(matches!(&body.shape, Shape::Capsule(own) if own.radius() == 0.25));
    assert_eq!((sword.stopped_by, body.priority), (StoppedBy::Nothing, 3));
    assert_eq!(
        windows(&baked, "Slash"),
        ["Sword 0.400..0.600", "Shove 0.100..0.200", "Shove 0.700..0.800"]
    );
    assert_eq!(
        windows(&baked, "Idle"),
        ["Board 0.100..0.300", "Sword parry 0.500..0.600", "* 0.700..0.900"]
    );
    assert!(windows(&baked, "Twitch").is_empty());
    let rules = bladetrace::Swing::lasting(0.0).settle(0.05).max_hits(3).rehit(0.1);
    assert_eq!(
        baked.clip("Slash").unwrap().rules(),
        &rules.through_blockers(true).through_clashes(true)
    );
    assert_eq!(baked.skeleton().rest_pose()[0].stretch(), 2.0);
}

#[test]
fn bare_flesh_does_not_clash_and_the_file_can_favour_the_defender() {
    let desk = desk();
    let settings = |lines: &str| {
        desk.write("hero.toml", format!("{HEAD}{lines}"));
        let baked = desk.bake(&["hero.toml"]);
        let clashes = |name: &str| {
            baked.colliders().iter().find(|own| own.name.ends_with(name)).unwrap().clashes
        };
        let arc = baked
            .colliders()
            .iter()
            .find(|own| own.role == Role::Blocker)
            .map(|own| own.arc.to_degrees());
        (
            clashes("Sword"),
            clashes(" strike"),
            arc,
            baked.carried().all(|(_, own)| own.get_present_state()),
        )
    };
    assert_eq!(settings(""), (true, false, None, false));
    let shield = "[shields.Lid]\narc = 90\nshapes = [{ type = \"sphere\", center = [0, 0, 0], radius = 0.2 }]";
    let lines = format!("present_state = true\n[weapons.Sword]\nclashes = false\n{shield}");
    assert_eq!(settings(&lines), (false, false, Some(90.0), true));
}
