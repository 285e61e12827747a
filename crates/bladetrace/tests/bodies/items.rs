//! Items in sockets, and a shield that both blocks and parries.

use super::*;

/// A character whose clips name its sword, its club and its shield.
fn character() -> Baked {
    let held = |name, bone, role, shape: Capsule| BakedCollider::new(name, bone, role, shape);
    let stick = |to| Capsule::new([0.0; 3], [to, 0.0, 0.0], 0.0).unwrap();
    let colliders = [
        held("sword", "hand", Role::Weapon, stick(0.2)),
        held("club", "hand", Role::Weapon, stick(0.1)),
        held("shield", "hips", Role::Blocker, stick(0.1)),
    ];
    let mut baked = Baked::with_skeleton(0.001, &skeleton(), colliders).unwrap();
    baked.add_animation("cut", &cut().window("club", 0.2..0.8).unwrap()).unwrap();
    baked
        .add_animation("block", &turning(3, [0.0, 9.0], 2.0).window("shield", 0.0..0.4).unwrap())
        .unwrap();
    Baked::from_bytes(&baked.to_bytes().unwrap()).unwrap()
}

#[test]
fn whatever_is_in_the_hand_swings_once() {
    let by_hand = Layer::new(&turning(1, [0.0, 100.0], 1.0).window("@hand", 0.2..0.8).unwrap());
    let blend = Layer::blend([
        (character().animation("cut").unwrap(), 1.0),
        (&turning(3, [0.0, 9.0], 1.0), 0.0),
    ]);
    for layer in [character().layer("cut").unwrap(), by_hand, blend] {
        let (mut world, body) = arena(World::builder(), &[50]);
        let axe = world
            .equip(body, "hand", [blade("axe/haft", 0.0, 0.2), blade("axe/head", 0.2, 0.6)])
            .unwrap();
        assert_eq!(world.colliders_of(body).unwrap().next(), axe);
        world.play_on(body, ARMS, layer.clone()).unwrap();
        assert_tells(&mut world, 0.9, "start 0.20, hit 50 0.50, Finished 0.80");
        assert_eq!(world.equip(body, "hand", None), Ok(None));
        assert!(matches!(world.play_on(body, ARMS, layer), Err(Error::Unarmed { .. })));
    }
}

#[test]
fn a_weapon_that_is_named_goes_before_the_others_in_its_hand() {
    let (mut world, body) = arena(World::builder(), &[50]);
    world.equip(body, "hand", [blade("club", 0.0, 0.1), blade("pike", 0.0, 2.0)]).unwrap();
    world.play_on(body, ARMS, character().layer("cut").unwrap()).unwrap();
    assert_tells(&mut world, 0.9, "start 0.20, Finished 0.80");
}

#[test]
fn a_swap_in_mid_swing_survives_saving() {
    let (mut world, body) = arena(World::builder(), &[30, 70]);
    world.play_on(body, ARMS, character().layer("cut").unwrap()).unwrap();
    assert_tells(&mut world, 0.4, "start 0.20, hit 30 0.30");
    world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    world.equip(body, "hand", [blade("axe", 0.0, 1.0)]).unwrap();
    assert_tells(&mut world, 0.9, "Removed 0.40, start 0.40, hit 70 0.70, Finished 0.80");
}

#[test]
fn an_item_lies_at_the_sockets_grip_and_flesh_stays() {
    let grip = Pose::new([0.1, 0.0, 0.0], about_z(-90.0)).with_scale(0.01);
    let fist = blade("fist", 0.0, 0.1).clashes(false).stopped_by(StoppedBy::OwnedBlockers);
    let mut world = World::new();
    let body = world
        .spawn(
            Body::new(&skeleton().with_socket("spine", grip).unwrap(), 1)
                .with("hand", fist)
                .with("hand", blade("sword", 0.0, 1.0)),
        )
        .unwrap();
    world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    let axe = world
        .equip(body, "spine", [Collider::weapon(Sphere::new([0.0, 50.0, 0.0], 10.0).unwrap())])
        .unwrap()
        .unwrap();
    let Shape::Sphere(head) = world.collider(axe).unwrap().get_shape() else { panic!() };
    assert_near(head.center(), [0.6, 0.0, 0.0]);
    assert_eq!(
        (
            head.radius(),
            world.find_collider(body, "fist").is_ok(),
            world.find_collider(body, "sword").is_ok()
        ),
        (0.1, true, false)
    );
}

#[test]
fn a_bad_item_changes_nothing() {
    let (mut world, body) = arena(World::builder(), &[]);
    let (before, ball) = (world.to_bytes(), Sphere::new([0.0; 3], 0.1).unwrap());
    assert!(matches!(
        world.equip(body, "paw", [blade("axe", 0.0, 1.0)]),
        Err(Error::UnknownName { .. })
    ));
    assert_eq!(world.equip(body, "hand", [Collider::hurtbox(ball)]), Err(Error::NotAWeapon));
    assert!(matches!(
        world.equip(body, "hand", [Collider::weapon(ball).margin(f64::NAN)]),
        Err(Error::NotFinite { .. })
    ));
    assert!(matches!(
        world.equip(body, "hand", [Collider::blocker(ball).arc(-1.0)]),
        Err(Error::OutOfRange { .. })
    ));
    assert_eq!(world.to_bytes(), before);
}

#[test]
fn one_shield_blocks_and_parries() {
    for (raised, delay, expected) in [
        (0.3, 0.0, "parried 9 0.50"),
        (0.0, 0.0, "blocked 9 0.50"),
        (0.0, 0.2, "parried 9 0.50"),
        (0.4, 0.2, "blocked 9 0.50"),
    ] {
        let (mut world, body) = arena(World::builder().history(0.2), &[]);
        let defender = world
            .spawn(
                character().body(2).unwrap().at(Pose::at(about_z(50.0) * Vec3::new(1.5, 0.0, 0.0))),
            )
            .unwrap();
        world
            .equip(
                defender,
                "hips",
                [Collider::blocker(Sphere::new([0.0; 3], 0.002).unwrap()).user(9)],
            )
            .unwrap();
        world.play_on(defender, ARMS, character().layer("block").unwrap().at(raised)).unwrap();
        world.set_view_delay(body, delay).unwrap();
        world.play_on(body, ARMS, Layer::new(&cut())).unwrap();
        assert_tells(&mut world, 0.9, &format!("start 0.20, {expected}, Blocked 0.50"));
    }
}

#[test]
fn the_swings_of_a_dropped_weapon_end_the_older_first() {
    for rate in [1, 20] {
        let (mut world, body) = arena(World::builder(), &[]);
        let (weapon, mut ended) = (world.colliders_of(body).unwrap().next().unwrap(), Vec::new());
        world.play_on(body, ARMS, Layer::new(&cut()).rules(Rules::new().user(2))).unwrap();
        world.set_timer(None, 0, 0.1).unwrap();
        world.set_timer(None, 1, 0.5).unwrap();
        for tick in 1..=rate {
            while let Some(event) = world.next_event(f64::from(tick) / f64::from(rate)).unwrap() {
                match event {
                    Event::Timeout(Timeout { key: 0, .. }) => {
                        _ = world.swing(weapon, Swing::lasting(1.0).user(1)).unwrap()
                    }
                    Event::Timeout(_) => world.remove(weapon).unwrap(),
                    Event::SwingEnded(end, _) => ended.push(end.swing_user),
                    _ => {}
                }
            }
        }
        assert_eq!(ended, [1, 2]);
    }
}

#[test]
fn a_fist_swings_in_its_hands_window_only_while_that_is_empty() {
    let fist = blade("fist", 0.0, 1.0).clashes(false).stopped_by(StoppedBy::OwnedBlockers);
    let punch = Layer::new(&turning(1, [0.0, 100.0], 1.0).window("@hand", 0.2..0.8).unwrap());
    for (item, hit) in [(None, "hit 50 0.50, "), (Some(blade("stub", 0.0, 0.1)), "")] {
        let (mut world, body) = arena(World::builder(), &[50]);
        world.attach(body, "hand", fist.clone()).unwrap();
        world.equip(body, "hand", item).unwrap();
        world.play_on(body, ARMS, punch.clone()).unwrap();
        assert_tells(&mut world, 0.9, &format!("start 0.20, {hit}Finished 0.80"));
    }
}

#[test]
fn a_thrown_weapon_leaves_nothing_to_parry_with() {
    let (mut world, body) = arena(World::builder(), &[]);
    let guard =
        Collider::blocker(Sphere::new([0.0; 3], 0.1).unwrap()).dormant(true).name("axe parry");
    let axe = world.equip(body, "hand", [blade("axe", 0.0, 1.0), guard]).unwrap().unwrap();
    world.launch(Projectile::thrown(axe, Vec3::X)).unwrap();
    assert_eq!(world.colliders_of(body).unwrap().count(), 0);
}
