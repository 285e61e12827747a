//! What a build script relies on.

use super::person::{Person, SWORD, same};
use super::*;

#[test]
fn bake_prints_what_inspect_reads_back_from_the_file_and_the_fits() {
    let desk = Desk::new();
    Person::new(same, &SWORD).clip("Slash", 7, 0.5).save(&desk, "hero.gltf");
    let mut report: Value =
        serde_json::from_str(&desk.run(&["bake", "hero.gltf", "--json", "-o", "hero.bin"]))
            .unwrap();
    assert!(number(&report["weapons"][0]["fit"].take()["stand_out"]) < 0.05);
    assert_eq!((&report["inputs"], &report["warnings"]), (&json!(["hero.gltf"]), &json!([])));
    assert_eq!(report["bytes"], std::fs::metadata(desk.path("hero.bin")).unwrap().len());
    let read = desk.inspect(&["hero.bin"]);
    assert_eq!(read["clips"][0]["windows"][0]["kind"], "hit");
    read.as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(&report[field], value, "{field}"));
}

#[test]
fn inspect_reads_the_first_baked_format_and_names_damage() {
    let (desk, old) = (Desk::new(), include_bytes!("../compatibility/version-1/fighter.baked"));
    desk.write("old.baked", old);
    desk.write("cut.baked", &old[..old.len() - 1]);
    let report = desk.inspect(&["old.baked"]);
    assert_eq!(
        (&report["format_version"], each(&report["weapons"], "name")),
        (&json!(1), vec!["Sword"])
    );
    assert!(desk.run(&["inspect", "old.baked"]).contains("hit  Sword"));
    desk.refuses(&["inspect", "cut.baked"], 1, "cut short");
    desk.refuses(&["inspect", "old.baked", "--clip", "Slash"], 2, "shown as it is");
}

#[test]
fn strict_refuses_placeholders_and_warnings_and_writes_nothing() {
    let desk = Desk::new();
    Person::new(same, &[]).clip("Slash", 7, 0.5).save(&desk, "unarmed.gltf");
    let blade = "0,0,0,0,0,90,2";
    for (args, words) in [
        (&["unarmed.gltf"][..], r#""blade" is a placeholder"#),
        (&["mocap.bvh", "--blade", blade], r#""RightArm" is a placeholder"#),
        (&["fighter.gltf", "--clip", "Twitch"], r#""Twitch" is doubtful: nothing is swung"#),
    ] {
        desk.refuses(&[&["bake", "--strict", "-o", "out.baked"], args].concat(), 4, words);
        desk.refuses(&[&["inspect", "--strict"], args].concat(), 4, words);
        assert!(!desk.path("out.baked").exists());
    }
    desk.refuses(&["audit", "--strict", "unarmed.gltf"], 4, "placeholder");
    assert_eq!(
        desk.bake(&["mocap.bvh", "--strict", "--blade", blade, "--no-hurtboxes"]).colliders().len(),
        1
    );
}

#[test]
fn a_mesh_that_cannot_be_read_is_not_baked_as_sticks() {
    let desk = Desk::new();
    let mut person = Person::new(same, &[]).clip("Punch", 7, 0.5);
    person.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    let draco =
        json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    person.json["meshes"][0]["primitives"][0]["extensions"] = draco;
    person.save(&desk, "packed.gltf");
    desk.refuses(&["bake", "packed.gltf", "-o", "out.baked"], 1, "would leave the body bare");
}

#[test]
fn huge_numbers_stay_short_in_messages() {
    let desk = Desk::new();
    for flags in
        [["--window", "1e300..2e300"], ["--blade", "0,0,0,1e300,0,0,1"], ["--tolerance", "1e300"]]
    {
        let output =
            desk.start(&[&["bake", "fighter.gltf", "-o", "out.baked"], &flags[..]].concat());
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("1e300") && !message.contains(&"0".repeat(20)), "{message}");
    }
}
