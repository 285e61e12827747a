//! Motions and builds that mislead a guess, and what is said where it is unsure.

use super::person::{Bar, Bone, Keys, Person, SWORD, same};
use super::shared::data;
use super::*;

/// It faces +Z.
const HORSE: [Bone; 12] = [
    ("Root", None, [0.0; 3], [0.0; 3], 0.0),
    ("Body", Some(0), [0.0, 1.1, -0.6], [0.0, 1.1, 0.6], 0.25),
    ("Neck", Some(1), [0.0, 1.2, 0.5], [0.0, 1.7, 0.6], 0.1),
    ("Head", Some(2), [0.0, 1.7, 0.6], [0.0, 1.6, 1.0], 0.1),
    ("Foreleg.L", Some(1), [0.2, 1.0, 0.5], [0.2, 0.15, 0.5], 0.06),
    ("ForeHoof.L", Some(4), [0.2, 0.15, 0.5], [0.2, 0.0, 0.55], 0.07),
    ("Foreleg.R", Some(1), [-0.2, 1.0, 0.5], [-0.2, 0.15, 0.5], 0.06),
    ("ForeHoof.R", Some(6), [-0.2, 0.15, 0.5], [-0.2, 0.0, 0.55], 0.07),
    ("Hindleg.L", Some(1), [0.2, 1.0, -0.6], [0.2, 0.15, -0.6], 0.06),
    ("HindHoof.L", Some(8), [0.2, 0.15, -0.6], [0.2, 0.0, -0.55], 0.07),
    ("Hindleg.R", Some(1), [-0.2, 1.0, -0.6], [-0.2, 0.15, -0.6], 0.06),
    ("HindHoof.R", Some(10), [-0.2, 0.15, -0.6], [-0.2, 0.0, -0.55], 0.07),
];

/// It is rigged from its head down.
const SNAKE: [Bone; 5] = [
    ("Root", None, [0.0; 3], [0.0; 3], 0.0),
    ("Head", Some(0), [0.0, 0.6, 0.0], [0.0, 0.6, 0.3], 0.08),
    ("Seg1", Some(1), [0.0, 0.6, -0.05], [0.0, 0.1, -0.6], 0.07),
    ("Seg2", Some(2), [0.0, 0.1, -0.6], [0.0, 0.1, -1.3], 0.07),
    ("Seg3", Some(3), [0.0, 0.1, -1.3], [0.0, 0.1, -2.0], 0.05),
];

const ARM: usize = 7;
const LEFT_ARM: usize = 4;
const LEG: usize = 13;
const LEFT_LEG: usize = 10;
/// Forwards from 0.4 to 0.55 s, and back faster than that.
const BLOW: Keys = &[(0.0, 0.0), (0.4, 0.0), (0.55, -80.0), (0.7, -80.0), (0.82, 0.0), (1.2, 0.0)];
const BACKWARDS: Keys =
    &[(0.0, 0.0), (0.4, 0.0), (0.55, 80.0), (0.7, 80.0), (0.82, 0.0), (1.2, 0.0)];

fn inspect(person: Person, flags: &[&str]) -> Value {
    let desk = Desk::new();
    person.save(&desk, "rig.gltf");
    desk.inspect(&[&["rig.gltf"], flags].concat())
}

/// These weapons strike from 0.4 to 0.55 s, and nothing is doubted.
#[track_caller]
fn assert_strikes(person: Person, weapons: &[&str]) {
    let report = inspect(person, &["--strict"]);
    assert_eq!(each(&report["attacks"], "weapon"), weapons);
    for attack in list(&report["attacks"]) {
        assert_near(&edges(&attack["windows"]), &[0.4, 0.55], 0.02);
    }
}

/// What the first attack's doubts are about.
fn doubted(report: &Value) -> Vec<&str> {
    each(&report["attacks"][0]["doubts"], "about")
}

fn mirrored(bars: [Bar; 2]) -> [Bar; 2] {
    bars.map(|(_, a, b, half)| (6, [-a[0], a[1], a[2]], [-b[0], b[1], b[2]], half))
}

#[test]
fn a_kick_strikes_on_its_way_out_and_the_standing_foot_does_not() {
    let hop: Keys = &[(0.0, 0.0), (0.2, 0.0), (0.225, -20.0), (1.2, 0.0)];
    let wound_up: Keys = &[(0.0, -20.0), (0.25, 60.0), (0.4, 60.0), (0.55, -55.0), (1.2, -20.0)];
    for keys in [BLOW, BACKWARDS, wound_up] {
        let person = Person::new(same, &[]).moves("Kick", &[(LEG, keys), (LEFT_LEG, hop)]);
        assert_strikes(person, &["Foot.R strike"]);
    }
}

#[test]
fn a_horse_butts_past_its_stepping_foreleg_and_kicks_with_both_hind_hooves() {
    let step: Keys = &[(0.0, 0.0), (0.4, 0.0), (0.45, -30.0), (1.2, 0.0)];
    let butt: Keys = &[(0.0, 0.0), (0.4, 0.0), (0.55, 60.0), (1.2, 0.0)];
    for name in ["Attack", "Head_But"] {
        assert_strikes(Person::of(&HORSE).moves(name, &[(2, butt), (4, step)]), &["Head strike"]);
    }
    let buck = |name| Person::of(&HORSE).moves(name, &[(8, BACKWARDS), (10, BACKWARDS), (4, step)]);
    let hooves = ["HindHoof.R strike", "HindHoof.L strike"];
    assert_strikes(buck("Attack_Kick"), &hooves);
    let unnamed = inspect(buck("Attack"), &[]);
    assert_eq!(
        (each(&unnamed["attacks"], "weapon"), doubted(&unnamed)),
        (hooves.into(), vec!["weapon"])
    );
}

#[test]
fn a_head_that_carries_the_body_strikes_alone() {
    let report = inspect(Person::of(&SNAKE).moves("Bite", &[(0, BACKWARDS)]), &[]);
    assert_eq!(each(&report["weapons"], "name"), ["Head strike"]);
    assert_eq!(report["weapons"][0]["parts"], json!([]));
}

#[test]
fn two_swords_strike_if_both_are_swung_and_the_clip_does_not_say_one() {
    let person = || Person::new(same, &[]).skin("Sword", &SWORD).skin("Axe", &mirrored(SWORD));
    let chop: Keys = &[(0.0, -90.0), (0.4, -90.0), (0.55, 0.0), (1.2, -20.0)];
    assert_strikes(person().moves("Attack", &[(ARM, chop), (LEFT_ARM, chop)]), &["Sword", "Axe"]);
    assert_strikes(person().moves("Attack", &[(LEFT_ARM, chop)]), &["Axe"]);
    assert_strikes(person().moves("2H_Attack", &[(ARM, chop), (LEFT_ARM, chop)]), &["Sword"]);
}

#[test]
fn a_sword_goes_before_a_banner_and_with_no_names_the_choice_is_doubted() {
    let banner = [
        (9, [-0.305, 0.85, -0.2], [-0.305, 0.85, 1.5], 0.015),
        (9, [-0.305, 1.0, 1.0], [-0.305, 1.0, 1.5], 0.15),
    ];
    for (other, sword, doubts) in
        [("Banner", "Cube", &[][..]), ("Colours", "Sword", &[]), ("Plane", "Cube", &["weapon"])]
    {
        let person = Person::new(same, &[]).skin(other, &banner).skin(sword, &SWORD);
        let report = inspect(person.clip("Attack", ARM, 0.5), &[]);
        assert_eq!(
            (each(&report["attacks"], "weapon"), doubted(&report)),
            (vec![sword], doubts.into())
        );
    }
}

#[test]
fn a_blade_is_made_up_only_where_something_speaks_of_one() {
    let clawed = |name: &str| name.replace("Hand", "Hand_Claw");
    assert_strikes(
        Person::new(clawed, &[]).moves("Slash", &[(ARM, BLOW)]),
        &["Hand_Claw.R strike"],
    );
    let person = |name| Person::new(same, &[]).clip(name, ARM, 0.5);
    let roaring = person("Attack").clip("Roar", 3, 0.5);
    for (person, weapon, doubts) in [
        (roaring, "Hand.R strike", &[][..]),
        (person("Attack"), "Hand.R strike", &["weapon"]),
        (person("Slash"), "blade", &["weapon"]),
        (person("Sword_Attack"), "blade", &[]),
    ] {
        let report = inspect(person, &[]);
        assert_eq!(
            (each(&report["attacks"], "weapon"), doubted(&report)),
            (vec![weapon], doubts.into())
        );
    }
}

#[test]
fn a_club_that_is_one_with_the_hand_is_no_hurtbox() {
    let hand = |report: &Value| {
        let own = list(&report["hurtboxes"]).iter().find(|own| own["name"] == "Hand.R").unwrap();
        glam::DVec3::from([0, 1, 2].map(|axis| number(&own["shape"]["b"][axis]))).length()
    };
    // It bends at the wrist, so it is no loose piece.
    let club = [(9, [-0.3, 0.92, 0.0], [-0.35, 0.22, 0.0], 0.04)];
    let person = Person::new(same, &[]).welded(&club);
    let report = inspect(person.clip("Attack", ARM, 0.5), &[]);
    assert_eq!(
        (each(&report["weapons"], "name"), doubted(&report)),
        (vec!["Hand.R weapon"], vec!["weapon"])
    );
    assert!(hand(&report) < 0.2, "{}", hand(&report));
}

#[test]
fn names_tell_attacks_from_what_leads_into_them() {
    let raise: Keys = &[(0.0, 0.0), (0.2, 0.0), (0.35, 60.0), (0.6, 60.0)];
    let lower: Keys = &[(0.0, -80.0), (0.2, -80.0), (0.35, 0.0), (0.6, 0.0)];
    let person = Person::new(same, &[])
        .moves("PunchStart", &[(ARM, raise)])
        .moves("Punching", &[(ARM, BLOW)])
        .moves("PunchEnd", &[(ARM, lower)])
        .moves("Fight Roundhouse", &[(LEG, BLOW)])
        .moves("Fight Idle", &[(ARM, BLOW)]);
    let report = inspect(person, &["--strict"]);
    assert_eq!(each(&report["attacks"], "clip"), ["Punching", "Fight Roundhouse"]);

    let person = Person::new(same, &SWORD).clip("Slash", ARM, 0.5).clip("Slash_End", ARM, 0.5);
    let report = inspect(person.clip("Fight B", ARM, 0.5).clip("Magic Attack", ARM, 0.5), &[]);
    assert_eq!(each(&report["attacks"], "clip"), ["Slash", "Fight B", "Magic Attack"]);
    assert!(text(&report["warnings"][0]).starts_with(r#""Slash_End" is left out"#));
    assert_eq!([1, 2].map(|at| each(&report["attacks"][at]["doubts"], "about")), [["clip"]; 2]);
}

#[test]
fn a_lone_clip_is_an_attack_only_if_it_looks_like_one() {
    let fore: Keys = &[(0.0, 40.0), (0.3, -40.0), (0.6, 40.0)];
    let aft: Keys = &[(0.0, -40.0), (0.3, 40.0), (0.6, -40.0)];
    let sway: Keys = &[(0.0, 0.0), (1.0, 4.0), (2.0, 0.0)];
    let run = [(LEG, fore), (LEFT_LEG, aft), (ARM, aft), (LEFT_ARM, fore)];
    for (name, turns) in
        [("Take 001", &run[..]), ("Take 001", &[(2, sway)]), ("Run", &[(ARM, BLOW)])]
    {
        let report = inspect(Person::new(same, &SWORD).moves(name, turns), &[]);
        assert!(text(&report["undecided"]).contains("no clip looks like an attack"), "{name}");
    }
    let blow = || Person::new(same, &SWORD).clip("Take 001", ARM, 0.5);
    assert_eq!(doubted(&inspect(blow(), &[])), ["clip"]);
    assert!(doubted(&inspect(blow(), &["--clip", "Take 001"])).is_empty());
}

#[test]
fn a_doubt_is_refused_until_the_guess_is_settled_and_is_not_written_as_given() {
    let twice: Keys =
        &[(0.0, 0.0), (0.2, 0.0), (0.35, -80.0), (0.8, 0.0), (0.95, -80.0), (1.6, 0.0)];
    let desk = Desk::new();
    let person = || Person::new(same, &[]).moves("Punch", &[(ARM, twice)]);
    person().save(&desk, "rig.gltf");
    desk.run(&["inspect", "rig.gltf", "--write", "rig.toml"]);
    for file in ["rig.gltf", "rig.toml"] {
        let words = r#""Punch" is doubtful: of its 2 windows"#;
        desk.refuses(&["bake", file, "--strict", "-o", "out.baked"], 4, words);
    }
    let table = desk.run(&["inspect", "rig.gltf"]);
    assert!(
        table.lines().any(|row| row.contains("guessed") && row.trim().ends_with("doubtful")),
        "{table}"
    );
    let bases = |file: &str| {
        let attack = &desk.inspect(&[file, "--strict"])["attacks"][0];
        ["weapon_basis", "window_basis"].map(|field| text(&attack[field]).to_owned())
    };
    let written = std::fs::read_to_string(desk.path("rig.toml")).unwrap();
    desk.write("rig.toml", written.replace("# hit = ", "hit = "));
    assert_eq!(bases("rig.toml"), ["given", "given"]);
    let mut marked = person();
    marked.json["animations"][0]["extras"] = json!({"hit_start": 0.8, "hit_end": 0.95});
    marked.save(&desk, "rig.gltf");
    assert_eq!(bases("rig.gltf"), ["guessed", "marked"]);
}

#[test]
fn a_slow_blow_with_a_quick_way_back_is_found_and_its_right_window_draws_no_warning() {
    let slow: Keys = &[(0.0, 0.0), (0.2, 0.0), (0.7, -80.0), (0.8, -80.0), (0.9, 0.0), (1.2, 0.0)];
    let desk = Desk::new();
    Person::new(same, &[]).moves("Punch", &[(ARM, slow)]).save(&desk, "rig.gltf");
    assert_near(&edges(&desk.inspect(&["rig.gltf"])["attacks"][0]["windows"]), &[0.2, 0.7], 0.02);
    desk.write("rig.toml", "version = 1\nmodel = 'rig.gltf'\n[clips.Punch]\nhit = '0.5..0.7'");
    desk.inspect(&["rig.toml", "--strict"]);
}

#[test]
fn a_character_with_no_animation_is_baked_for_its_hurtboxes() {
    let desk = Desk::new();
    Person::new(same, &[]).save(&desk, "still.gltf");
    for flags in [&[][..], &["--no-weapons"]] {
        let baked = desk.bake(&[&["still.gltf", "--strict"], flags].concat());
        assert_eq!((baked.colliders().len(), baked.clips().len()), (15, 0));
    }
    let poker = json!({"name": "poker", "role": "weapon", "shape": ball([0.0, 1.7, 0.1], 0.05)});
    let scene = json!({"version": 1, "colliders": [poker], "bodies": [{"name": "statue", "file": "out.baked"}],
        "swings": [{"weapon": "poker", "start": 0, "end": 0.1}]});
    let hits = desk.hits(&scene, "30");
    assert!(hits.len() == 1 && hits[0].0.ends_with("Head"), "{hits:?}");
    desk.refuses(&["bake", "still.gltf", "--bone", "Head", "-o", "out.baked"], 1, "no animation");
}

#[test]
#[ignore = "needs ../shared"]
fn the_mannequin_the_snake_and_the_minotaur_get_their_right_answers() {
    let desk = Desk::new();
    let report = desk.inspect(&[&data("gdquest/mannequiny-0.3.0.glb"), "--strict"]);
    assert_eq!(each(&report["attacks"], "weapon"), ["foot.r strike", "hand.r strike"]);
    let window = edges(&report["attacks"][0]["windows"]);
    assert!(matches!(window[..], [0.45..0.63, 0.67..0.75]), "{window:?}");

    let snake = data("mesh2motion/snake-animations.glb");
    desk.write(
        "snake.toml",
        format!(
            "version = 1\nmodel = '{snake}'\n[clips.Bite]\nweapons = 'head'\nhit = '0.33..0.6'"
        ),
    );
    for file in [&snake, "snake.toml"] {
        let report = desk.inspect(&[file, "--strict"]);
        assert_eq!(each(&report["weapons"], "bone"), ["head"]);
        let parts = each(&report["weapons"][0]["parts"], "bone");
        assert!(parts.iter().all(|bone| bone.starts_with("mouth")), "{parts:?}");
        assert_near(&edges(&report["attacks"][0]["windows"]), &[0.33, 0.6], 0.04);
    }

    let report = desk.inspect(&[&data("minotaur/Minotaur.fbx")]);
    assert_eq!(each(&report["attacks"], "weapon"), ["F4.R weapon", "F4.L weapon"]);
    for attack in list(&report["attacks"]) {
        assert_near(&edges(&attack["windows"]), &[3.53, 3.67, 4.52, 4.65], 0.03);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn other_real_blows_are_found_or_doubted() {
    for (file, clip, weapon, time, doubts) in [
        ("kenney/character-soldier.glb", "attack-kick-right", "leg-right strike", 0.22, &[][..]),
        ("quaternius/monsters/Trex.fbx", "Armature|TRex_Attack", "Head strike", 0.5, &[]),
        ("raylib/greenman.glb", "3_attack", "blade", 0.45, &["weapon"]),
    ] {
        let report = Desk::new().inspect(&[&data(file), "--clip", clip]);
        assert_eq!(
            (each(&report["attacks"], "weapon"), doubted(&report)),
            (vec![weapon], doubts.into())
        );
        let window = edges(&report["attacks"][0]["windows"]);
        assert!(window.len() == 2 && (window[0]..window[1]).contains(&time), "{file}: {window:?}");
    }
}
