//! What is made of a skinned character with no help.

use super::person::{BONES, Person, SWORD, japanese, same};
use super::*;

fn inspect(person: Person, flags: &[&str]) -> Value {
    let desk = Desk::new();
    person.save(&desk, "person.gltf");
    desk.inspect(&[&["person.gltf"], flags].concat())
}

fn named<'a>(objects: &'a Value, name: &str) -> &'a Value {
    list(objects)
        .iter()
        .find(|own| own["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {objects}"))
}

#[test]
fn the_limb_that_strikes_is_found_from_the_motion_and_its_wind_up_is_left_out() {
    for (moved, striker) in [(4, 6), (7, 9), (10, 12), (13, 15)] {
        for (clip, name) in
            [("mixamo.com", same as fn(&str) -> String), ("攻撃", japanese), ("Right Punch", same)]
        {
            if clip == "Right Punch" && moved > 7 {
                continue;
            }
            let report = inspect(Person::new(name, &[]).clip(clip, moved, 0.5), &[]);
            assert_eq!(each(&report["weapons"], "bone"), [name(BONES[striker].0)], "{clip}");
            assert_near(&edges(&report["attacks"][0]["windows"]), &[0.5, 0.65], 0.02);
        }
    }
}

#[test]
fn the_head_and_the_trunk_come_before_the_limbs_whatever_their_names() {
    for name in [same, japanese] {
        let report = inspect(Person::new(name, &[]), &[]);
        let first = list(&report["hurtboxes"]).iter().filter(|own| own["priority"] == 1);
        assert_eq!(
            Vec::from_iter(first.map(|own| text(&own["name"]))),
            ["Hips", "Chest", "Head"].map(name)
        );
        assert!(number(&report["hurtbox_coverage"]) > 0.97);
    }
}

#[test]
fn a_skinned_weapon_is_found_and_swells_no_hand() {
    let radius =
        |report: &Value, hand: &str| number(&named(&report["hurtboxes"], hand)["shape"]["radius"]);
    let empty = radius(&inspect(Person::new(same, &[]), &[]), "Hand.R");
    for (person, weapon, hand) in [
        (Person::new(same, &SWORD), "Hand.R weapon", "Hand.R"),
        (Person::new(same, &[]).skin("Excalibur", &SWORD), "Excalibur", "Hand.R"),
        (Person::new(japanese, &[]).skin("剣", &SWORD), "剣", "骨9"),
    ] {
        let report = inspect(person.clip("Attack", 7, 0.5), &["--strict"]);
        assert_eq!(each(&report["weapons"], "name"), [weapon]);
        let fit = &report["weapons"][0]["fit"];
        assert_near(&[number(&fit["length"]), number(&fit["coverage"])], &[1.0, 1.0], 0.01);
        assert_near(&[radius(&report, hand)], &[empty], 0.005);
    }
    let mug =
        Person::new(same, &[]).skin("Thing", &[(9, [-0.3, 0.85, 0.05], [-0.3, 0.85, 0.2], 0.07)]);
    assert_near(&[radius(&inspect(mug, &[]), "Hand.R")], &[empty], 0.005);
}

#[test]
fn a_kick_is_no_sword_stroke_and_a_named_head_strikes_with_itself() {
    let person = || Person::new(same, &SWORD).clip("Attack", 13, 0.5);
    assert_eq!(each(&inspect(person(), &[])["weapons"], "name"), ["Foot.R strike"]);
    let report = inspect(person(), &["--bone", "Head"]);
    assert_eq!(report["weapons"][0]["shapes"], named(&report["hurtboxes"], "Head")["shapes"]);
}

#[test]
fn a_rig_with_no_mesh_gets_a_head_and_nothing_between_the_floor_and_the_hips() {
    for name in [same, japanese] {
        let report = inspect(Person::bare(1.0, name), &[]);
        assert!(!each(&report["hurtboxes"], "bone").contains(&&*name("Root")));
        let head = &named(&report["hurtboxes"], &name("Head"))["shape"];
        assert!(number(&head["b"][1]) + number(&head["radius"]) > 0.15, "{head}");
        assert_eq!(list(&report["stand_ins"]).len(), 15);
    }
}

#[test]
fn among_clips_whose_names_say_nothing_the_sudden_one_is_the_attack() {
    let mut person = Person::new(same, &SWORD).clip("待機", 3, 0.5).clip("斬り", 7, 0.5);
    person.json["animations"][0]["channels"].as_array_mut().unwrap().remove(0);
    let report = inspect(person, &[]);
    assert_eq!(each(&report["attacks"], "clip"), ["斬り"]);
    assert!(text(&report["warnings"][0]).contains("only its motion"));
}

#[test]
fn a_weapon_file_whose_origin_is_off_its_grip_is_pointed_out() {
    let desk = Desk::new();
    Person::new(same, &[]).clip("Slash", 7, 0.5).save(&desk, "person.gltf");
    for (shift, is_off) in [([0.0; 3], false), ([0.2, 0.0, 0.0], true), ([0.0, -0.85, 0.0], true)] {
        let at = |point: [f64; 3]| [0, 1, 2].map(|axis| point[axis] + shift[axis]);
        let axe = [
            (0, at([0.0, -0.1, 0.0]), at([0.0, 1.0, 0.0]), 0.02),
            (0, at([-0.25, 0.85, 0.0]), at([0.25, 0.85, 0.0]), 0.08),
        ];
        Person::bare(1.0, same).skin("Axe", &axe).save(&desk, "axe.gltf");
        let warnings =
            desk.inspect(&["person.gltf", "--weapon-file", "axe.gltf"])["warnings"].to_string();
        assert_eq!(
            warnings.contains("does not seem to be its grip"),
            is_off,
            "{shift:?}: {warnings}"
        );
    }
}
