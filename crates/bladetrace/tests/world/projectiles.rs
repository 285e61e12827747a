//! Projectiles.

use bladetrace::scene::{Actor, Scene};
use bladetrace::*;

use super::assert_tells;

const GRAVITY: [f64; 3] = [0.0, -10.0, 0.0];

fn stone() -> Projectile {
    let point = Collider::weapon(Sphere::new([0.0; 3], 0.0).unwrap());
    Projectile::new(point, Pose::IDENTITY, [20.0, 10.0, 0.0]).gravity(GRAVITY)
}

/// A small target where that stone is so many tenths of a second into its flight.
fn target(tenths: u64) -> Collider {
    let time = 0.1 * tenths as f64;
    Collider::hurtbox(
        Sphere::new([20.0 * time, 10.0 * time - 5.0 * time * time, 0.0], 0.002).unwrap(),
    )
    .user(tenths)
}

#[test]
fn it_flies_on_a_parabola_and_is_gone_when_it_is_spent() {
    let piercing = stone().rules(Rules::new().max_hits(None)).lifetime(2.0);
    for (stone, expected) in [
        (stone(), "hit 7 0.70, MaxHits 0.70"),
        (piercing, "hit 7 0.70, hit 19 1.90, Finished 2.00"),
    ] {
        let mut world = World::new();
        [7, 19, 21].into_iter().for_each(|tenths| _ = world.add(target(tenths)));
        let id = world.launch(stone).unwrap();
        assert_tells(&mut world, 0.5, "start 0.00");
        world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        assert_tells(&mut world, 2.5, expected);
        assert_eq!(
            (world.collider(id).err(), world.colliders().count()),
            (Some(Error::StaleCollider), 3)
        );
    }
}

#[test]
fn it_is_caught_up_and_meets_lagged_targets() {
    let mut world = World::builder().history(0.5).build().unwrap();
    let foe = world.add(target(1));
    world.step(0.75).unwrap();
    world.teleport(foe, Pose::at([0.0, 9.0, 0.0])).unwrap();
    world.step(0.25).unwrap();
    assert!(matches!(
        world.launch(stone().at(0.1).lifetime(0.2)),
        Err(Error::HistoryTooShort { .. })
    ));
    world.launch(stone().at(0.8).rules(Rules::new().view_delay(0.2))).unwrap();
    assert_tells(&mut world, 0.1, "start 0.80, hit 1 0.90, MaxHits 0.90");
}

#[test]
fn one_that_is_cancelled_before_it_leaves_is_gone_too() {
    let mut world = World::new();
    world.launch(stone().at(1.0)).unwrap();
    let swing = world.swings().next().unwrap().id();
    world.cancel(swing);
    assert_eq!(world.colliders().count(), 0);
}

#[test]
fn a_thrown_axe_leaves_the_hand_whole_and_spins_about_its_centre() {
    let skeleton =
        Skeleton::new([Bone::new("hand", None, Pose::at(Vec3::Y).with_scale(2.0))]).unwrap();
    let part = |name: &str, from, to| {
        Collider::weapon(Capsule::new([0.0, from, 0.0], [0.0, to, 0.0], 0.0).unwrap()).name(name)
    };
    let body = Body::new(&skeleton, 1)
        .with("hand", part("axe/haft", 0.0, 0.4))
        .with("hand", part("axe/head", 0.4, 0.5));
    let mut world = World::builder().record(9.0).build().unwrap();
    let body = world
        .spawn(body.with("hand", Collider::hurtbox(Sphere::new([0.0; 3], 1.0).unwrap())))
        .unwrap();
    let haft = world.find_collider(body, "axe/haft").unwrap();
    let axe = world
        .launch(Projectile::thrown(haft, [4.0, 0.0, 0.0]).spin([
            0.0,
            0.0,
            -5.0 * std::f64::consts::PI,
        ]))
        .unwrap();
    assert_eq!(
        (world.colliders_of(body).unwrap().count(), world.collider(axe).unwrap().get_name()),
        (1, Some("axe"))
    );

    // After two and a quarter turns, the tip leads.
    world.step(0.9).unwrap();
    let tip = world.transform_at(axe, 0.9).unwrap().transform_point([0.0, 0.5, 0.0]);
    assert!((tip - Vec3::new(4.1, 1.5, 0.0)).length() < 1e-6, "{tip:?}");
    world.add(Collider::blocker(Cuboid::new([6.0, 0.0, 0.0], [0.1, 9.0, 9.0]).unwrap()));
    let live = Vec::from_iter(world.step(1.0).unwrap().iter().map(Event::time));
    let replayed = world.recording().unwrap().run(60.0).unwrap();
    assert_eq!((live.len(), Vec::from_iter(replayed[1..].iter().map(Event::time))), (2, live));
}

#[test]
fn a_bad_one_changes_nothing() {
    let mut world = World::new();
    let foe = world.add(target(1));
    let before = world.to_bytes();
    let bad = [
        stone().lifetime(0.0),
        stone().lifetime(f64::NAN),
        stone().gravity([f64::NAN; 3]),
        stone().spin([1e6, 0.0, 0.0]),
        stone().at(f64::NAN),
        stone().by(BodyId::from_bits(7)),
        stone().rules(Rules::new().view_delay(0.1)),
        Projectile::thrown(foe, Vec3::X),
    ];
    assert!(bad.into_iter().all(|own| world.launch(own).is_err()));
    assert_eq!(world.to_bytes(), before);
}

#[test]
fn a_scene_launches_it() {
    let mut scene = Scene::new();
    scene.add(Actor::new(target(7)));
    let mut actor = Actor::new(Collider::weapon(Sphere::new([0.0; 3], 0.0).unwrap()));
    actor.launch = Some(stone().at(0.3));
    let id = scene.add(actor);
    for fps in [3.0, 144.0] {
        let hit = *scene.run(fps).unwrap().iter().find_map(Event::strike).unwrap();
        assert!(hit.weapon.id == id && (hit.contact.time - 1.0).abs() < 1e-3);
    }
}
