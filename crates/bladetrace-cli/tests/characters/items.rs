//! Items in sockets, against the same files baked into the character.

use bladetrace::{Baked, BodyId, ColliderId, Event, Outline, Role, World};

use super::person::{Person, same};
use super::shared::data;
use super::squire::{baked, sheet};
use super::*;

/// The numbers of a collider's shapes in the world.
fn outline(world: &World, id: ColliderId) -> Vec<f64> {
    let place = world.transform_at(id, world.time()).unwrap();
    let numbers = |outline| match outline {
        Outline::Capsule { a, b, radius } => [&a.to_array()[..], &b.to_array(), &[radius]].concat(),
        Outline::Cuboid(corners) => corners.map(|own| own.to_array()).concat(),
        Outline::Triangle(corners) => corners.map(|own| own.to_array()).concat(),
        other => panic!("{other:?}"),
    };
    let mut all =
        Vec::from_iter(world.collider(id).unwrap().get_shape().outlines(place).flat_map(numbers));
    // A hull's faces may come in another order.
    all.sort_by(f64::total_cmp);
    all.dedup_by(|a, b| *a - *b < 1e-7);
    all
}

/// The name of the weapon of each swing that a clip begins.
fn swung(mut world: World, body: BodyId, layer: bladetrace::Layer) -> Vec<String> {
    world.play_on(body, 0, layer).unwrap();
    let events = world.step(4.0).unwrap().to_vec();
    let name = |event: &Event| match event {
        Event::SwingStarted(at) => {
            world.collider(at.weapon.id).unwrap().get_name().map(str::to_owned)
        }
        _ => None,
    };
    events.iter().filter_map(name).collect()
}

/// An item must lie as `--weapon-file` puts it, and swing in the attacks that the character's own weapons there have.
#[track_caller]
fn assert_holds(desk: &Desk, character: &[&str], weapon: &str, socket: &str) {
    let (plain, item) = (desk.bake(character), desk.bake(&[weapon, "--item"]));
    let given = desk.bake(
        &[character, &["--weapon-file", weapon, "--bone", socket, "--no-hurtboxes"]].concat(),
    );
    let name = &*item.colliders()[0].name;
    let mut world = World::new();
    let body = world.spawn(plain.body(1).unwrap()).unwrap();
    let held = world.equip(body, socket, item.item()).unwrap().unwrap();
    let mut other = World::new();
    let twin = other.spawn(given.body(1).unwrap()).unwrap();
    assert_near(
        &outline(&world, held),
        &outline(&other, other.find_collider(twin, name).unwrap()),
        1e-5,
    );
    assert_swings(&plain, (&world, body), name, socket);
}

#[track_caller]
fn assert_swings(baked: &Baked, (world, body): (&World, BodyId), name: &str, socket: &str) {
    let is_in_hand = |collider: &str| {
        let own = baked.collider_index(collider).map(|place| &baked.colliders()[place]);
        own.is_some_and(|own| own.role == Role::Weapon && own.bone == socket && own.clashes)
    };
    let mut attacks = 0;
    for clip in baked.clips() {
        let windows = clip.animation().windows().filter(|own| is_in_hand(own.0)).count();
        if windows > 0 {
            let swung = swung(world.clone(), body, baked.layer(clip.name()).unwrap());
            assert_eq!(
                swung.iter().filter(|own| *own == name).count(),
                windows,
                "{}: {swung:?}",
                clip.name()
            );
            attacks += 1;
        }
    }
    assert!(attacks > 0);
}

#[test]
fn an_item_lies_and_swings_in_a_socket() {
    assert_holds(&Desk::new(), &[&asset("squire.glb")], &asset("axe.glb"), "socket.r");
    let sockets = Desk::new().inspect(&[&asset("squire.baked")])["sockets"].take();
    assert_eq!(each(&sockets, "bone"), ["socket.l", "socket.r"]);
}

#[test]
fn an_item_lies_in_a_bare_hand_of_any_scale_and_the_fist_does_not_swing_for_it() {
    let desk = Desk::new();
    let mut person = Person::new(same, &[]).clip("Slash", 7, 0.5).clip("Punch_Right", 7, 0.5);
    person.json["nodes"][0]["scale"] = json!([1.5, 1.5, 1.5]);
    person.save(&desk, "hero.gltf");
    let weapons = desk.inspect(&["hero.gltf"])["weapons"].take();
    let hand = text(&weapons[0]["bone"]);
    assert_eq!(each(&weapons, "bone"), [hand; 2]);
    assert_holds(&desk, &["hero.gltf"], &asset("axe.glb"), hand);
}

#[test]
fn an_added_weapon_takes_no_clip_and_swings_once_it_is_equipped() {
    let desk = Desk::new();
    sheet(&desk, &format!("weapons.Axe.file = '{}'", asset("axe.glb")));
    let squire = desk.bake(&["squire.toml"]);
    for (equipment, expected) in [(&["Axe", "Sword"][..], "Sword"), (&["Axe"], "Axe")] {
        let mut world = World::new();
        let body = world.spawn(squire.body(1).unwrap().equip(equipment.iter().copied())).unwrap();
        assert_swings(&squire, (&world, body), expected, "socket.r");
    }
}

#[test]
fn an_item_has_its_kind_and_scale_and_takes_no_characters_flags() {
    let (desk, axe) = (Desk::new(), asset("axe.glb"));
    let (metres, centimetres) =
        (baked("axe.baked"), desk.bake(&[&axe, "--item", "--scale", "100"]));
    let reach = |own: &Baked| own.colliders()[0].shape.reach();
    assert_near(&[reach(&centimetres)], &[100.0 * reach(&metres)], 1e-6);
    let shield = desk.bake(&[&axe, "--item", "shield"]);
    assert_eq!((&*shield.colliders()[0].name, shield.colliders()[0].role), ("axe", Role::Blocker));
    desk.refuses(
        &["bake", &axe, "--item", "--clip", "Slash", "-o", "out.baked"],
        2,
        "cannot be used with",
    );
    desk.refuses(
        &["bake", "mocap.bvh", "--item", "-o", "out.baked"],
        1,
        "mocap.bvh: it has no mesh",
    );
    desk.refuses(&["bake", "mocap.bvh", "--item", "-o", "mocap.bvh"], 2, "would replace an input");
}

#[test]
fn a_body_in_a_scene_holds_items() {
    let (desk, squire) = (Desk::new(), baked("squire.baked"));
    let socket = squire
        .animation("Slash")
        .unwrap()
        .sample(squire.skeleton().find("socket.r").unwrap(), 0.37)
        .unwrap();
    let scene = |fields: Value| {
        let body = merged(
            json!({"name": "red", "file": asset("squire.baked"), "layers": [{"clip": "Slash"}]}),
            fields,
        );
        let fly = ball(socket.transform_point([0.0, 0.45, 0.0]).into(), 0.01);
        json!({"version": 1, "bodies": [body], "colliders": [{"name": "fly", "role": "hurtbox", "shape": fly}]})
    };
    let axe = asset("axe.baked");
    for (hold, weapon) in [
        (json!({"socket.l": null}), "red/Sword"),
        (json!({"socket.r": axe}), "red/axe"),
        (json!({"socket.l": axe, "socket.r": axe}), "red/axe in socket.r"),
    ] {
        let events = desk.play(&scene(json!({"hold": hold})), &[])["events"].take();
        assert_eq!(each(&events, "weapon"), [weapon]);
        assert_near(&numbers(&events, "time"), &[0.365], 0.01);
    }
    for (fields, words) in [
        (json!({"hold": {"socket.x": axe}}), r#"("red"): hold: no bone is named "socket.x""#),
        (
            json!({"hold": {"socket.r": asset("squire.baked")}}),
            "is a character; bake an item with --item",
        ),
        (json!({"hold": {"socket.r": null}}), r#"window for "Sword""#),
        (
            json!({"hold": {"socket.r": axe}, "file": asset("squire.glb")}),
            "`hold` needs the sockets of a baked file",
        ),
    ] {
        desk.refuses_scene(&scene(fields), words);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_characters_hold_real_items() {
    let (desk, knight, axe) =
        (Desk::new(), data("kaykit/Knight.glb"), data("kaykit/weapons/axe_2handed.gltf"));
    assert_holds(&desk, &[&knight], &axe, "handslot.r");
    // Its bones have a scale of 100, and its hands are bare.
    let bare = data("quaternius/KnightCharacter.fbx");
    let hand = desk.inspect(&[&bare])["weapons"][0]["bone"].take();
    for weapon in [data("quaternius/Sword.fbx"), asset("axe.glb")] {
        assert_holds(&desk, &[&bare], &weapon, text(&hand));
    }

    desk.write(
        "knight.toml",
        format!("version = 1\nmodel = '{knight}'\nweapons.Axe.file = '{axe}'"),
    );
    let (added, mut world) = (desk.bake(&["knight.toml"]), World::new());
    assert!(
        added.clips().iter().flat_map(|own| own.animation().windows()).all(|own| own.0 != "Axe")
    );
    let body = world.spawn(added.body(1).unwrap().equip(["Axe"])).unwrap();
    assert_swings(&added, (&world, body), "Axe", "handslot.r");
}
