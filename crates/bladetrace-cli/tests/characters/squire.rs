//! The repository's own character, and what a character file can say of its gear.

use bladetrace::{Baked, Collider, Sphere, World};

use super::*;

pub fn baked(name: &str) -> Baked {
    Baked::from_bytes(&std::fs::read(asset(name)).unwrap()).unwrap()
}

/// Writes `squire.toml`, whose own lines begin at the third.
pub fn sheet(desk: &Desk, lines: &str) {
    desk.write("squire.toml", format!("version = 1\nmodel = '{}'\n{lines}", asset("squire.glb")));
}

#[track_caller]
pub fn assert_refused(desk: &Desk, faults: &[(&str, &str)], flags: &[&str]) {
    for (lines, words) in faults {
        sheet(desk, lines);
        desk.refuses(&[&["bake", "squire.toml", "-o", "out.baked"], flags].concat(), 1, words);
    }
}

#[test]
fn the_committed_files_are_what_baking_gives() {
    let desk = Desk::new();
    for (source, flags, kept) in
        [("squire.toml", &[][..], "squire.baked"), ("axe.glb", &["--item"], "axe.baked")]
    {
        desk.bake(&[&[&*asset(source), "--strict"], flags].concat());
        let is_same =
            std::fs::read(desk.path("out.baked")).unwrap() == std::fs::read(asset(kept)).unwrap();
        assert!(is_same, "{kept} is out of date; assets/README.md says how to remake it");
    }
}

#[test]
fn options_are_baked_and_a_part_is_a_sweet_spot() {
    let desk = Desk::new();
    sheet(
        &desk,
        r#"
        rules = { margin = 0.02, min_speed = 1.5 }
        weapons.Sword.margin = 0.01
        weapons."Sword/tip" = { priority = 2, shapes = [{ type = "sphere", center = [0, 0.75, 0], radius = 0.05 }] }
        clips.Chop.rules = { per_entry = true, margin = 0.03 }
        clips.Block.parry.Sword = "0.4..0.5"
        hurtboxes."*.l".group = 3
    "#,
    );
    let squire = desk.bake(&["squire.toml"]);
    let own = |name| &squire.colliders()[squire.collider_index(name).unwrap()];
    let gear =
        ["Sword", "Sword/tip"].map(|name| (&*own(name).bone, own(name).margin, own(name).priority));
    assert_eq!(gear, [("socket.r", 0.01, 0), ("socket.r", 0.01, 2)]);
    assert_eq!([own("hand.l").group, own("hand.r").group], [3, 0]);
    assert_eq!([own("Shield").dormant, own("Sword parry").dormant], [false, true]);
    let rules = ["Slash", "Chop"].map(|clip| squire.clip(clip).unwrap().rules());
    let rules = rules.map(|own| (own.get_margin(), own.get_min_speed(), own.get_per_entry()));
    assert_eq!(rules, [(0.02, 1.5, false), (0.03, 1.5, true)]);

    let (slash, socket) =
        (squire.animation("Slash").unwrap(), squire.skeleton().find("socket.r").unwrap());
    for (along, part) in [(0.75, "Sword/tip"), (0.3, "Sword")] {
        let mut world = World::new();
        let point = slash.sample(socket, 0.37).unwrap().transform_point([0.0, along, 0.0]);
        world.add(Collider::hurtbox(Sphere::new(point, 0.01).unwrap()));
        let body = world.spawn(squire.body(1).unwrap().equip(["Sword"])).unwrap();
        world.play_on(body, 0, squire.layer("Slash").unwrap()).unwrap();
        let struck = Vec::from_iter(
            world.step(1.0).unwrap().iter().filter_map(|own| Some(own.strike()?.weapon.id)),
        );
        assert_eq!(struck, [world.find_collider(body, part).unwrap()], "{part}");
    }
}

#[test]
fn a_shield_can_be_dormant_and_misplaced_options_are_refused() {
    let desk = Desk::new();
    sheet(&desk, "shields.Shield.dormant = true");
    desk.bake(&["squire.toml"]);
    assert_eq!(desk.inspect(&["out.baked"])["blockers"][0]["dormant"], true);
    let faults = [
        ("weapons.Sword.dormant = true", "line 3: weapons.Sword.dormant: only a shield"),
        ("shields.Shield.margin = 1", "line 3: shields.Shield.margin: only a weapon"),
        ("shields.Shield.priority = 1", "line 3: shields.Shield.priority"),
        ("weapons.Sword.margin = -1", "line 3: weapons.Sword.margin: it must be from 0"),
        ("\nrules.min_speed = nan", "line 4: rules.min_speed: it must be from 0"),
        ("hurtboxes.head.group = -1", "line 3: hurtboxes.head.group"),
        (
            "weapons.'Sword/tip'.priority = 1",
            "line 3: weapons.\"Sword/tip\": a part of a weapon needs `shapes`",
        ),
    ];
    assert_refused(&desk, &faults, &[]);
}
