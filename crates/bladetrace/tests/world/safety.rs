use bladetrace::{Collider, ColliderId, Error, Path, Pose, Sphere, Swing, Vec3, World};

use crate::{assert_tells, ball, blade, tell, turned, turning};

#[test]
fn a_refused_call_changes_nothing() {
    let mut world = World::new();
    let gone = world.add(blade(0.0, 1.0));
    world.remove(gone).unwrap();
    let (sword, dummy) = (world.add(blade(0.0, 1.0)), world.add(Collider::hurtbox(ball(0.0, 1.0))));
    let crooked = world.add(blade(0.0, 1.0).path(Path::Bezier { up: Vec3::Z * f64::NAN }));
    world.set_pose(sword, turned(0.0)).unwrap();
    world.step(0.1).unwrap();
    let before = format!("{world:?}");

    for stale in [gone, ColliderId::from_bits(0), ColliderId::from_bits(u64::MAX)] {
        assert_eq!(world.set_pose(stale, Pose::IDENTITY), Err(Error::StaleCollider));
        assert_eq!(world.remove(stale), Err(Error::StaleCollider));
        assert_eq!(
            world.swing(sword, Swing::lasting(1.0).parts([stale])),
            Err(Error::StaleCollider)
        );
    }
    for bad in [f64::NAN, f64::INFINITY, 1e300] {
        let poses = [
            Pose::at([0.0, bad, 0.0]),
            Pose::new(Vec3::ZERO, [bad, 0.0, 0.0, 1.0]),
            Pose::IDENTITY.with_scale(bad),
        ];
        assert!(
            poses.iter().all(|&pose| world.set_pose(sword, pose).is_err()
                && world.teleport(sword, pose).is_err())
        );
        assert!(world.step(bad).is_err() && world.swing(sword, Swing::during(bad..bad)).is_err());
    }
    assert_eq!(world.set_pose(sword, Pose::new(Vec3::ZERO, [0.0; 4])), Err(Error::ZeroRotation));
    assert_eq!(world.set_pose(crooked, Pose::IDENTITY), Err(Error::NotFinite { what: "`up`" }));
    assert_eq!(world.swing(dummy, Swing::lasting(1.0)), Err(Error::NotAWeapon));
    let swings = [
        Swing::lasting(f64::NAN),
        Swing::during(2.0..1.0),
        Swing::lasting(1.0).rehit(0.0),
        Swing::lasting(1.0).max_hits(0),
    ];
    assert!(swings.into_iter().all(|swing| world.swing(sword, swing).is_err()));
    assert!(world.step(-0.1).is_err() && world.step_to(0.0).is_err());
    assert_eq!(format!("{world:?}"), before);
}

#[test]
fn anything_can_go_in_mid_swing() {
    let mut world = World::new();
    let (haft, head) = (turning(&mut world, blade(0.0, 1.0)), turning(&mut world, blade(1.0, 2.0)));
    let targets = [(20.0, 0.5), (30.0, 1.5), (40.0, 0.5), (60.0, 0.8), (80.0, 0.5)].map(
        |(degrees, distance)| {
            world.add(Collider::hurtbox(ball(degrees, distance)).user(degrees as u64))
        },
    );
    let swing = world.swing(haft, Swing::lasting(f64::INFINITY).parts([head])).unwrap();
    assert_tells(&mut world, 0.1, "start 0.00");
    world.remove(targets[0]).unwrap();
    world.remove(head).unwrap();
    assert_tells(&mut world, 0.25, "");
    world.set_enabled(haft, false).unwrap();
    assert_tells(&mut world, 0.15, "");
    world.set_enabled(haft, true).unwrap();
    assert_tells(&mut world, 0.2, "hit 60 0.60");
    world.remove(haft).unwrap();
    assert_tells(&mut world, 1.0, "Removed 0.70");
    assert!(!world.cancel(swing));
}

#[test]
fn a_step_of_zero_loses_no_motion_and_a_long_one_no_event() {
    let mut world = World::new();
    let sword = world.add(blade(0.0, 2.0));
    world.add(Collider::hurtbox(ball(45.0, 1.0)));
    world.set_pose(sword, turned(0.0)).unwrap();
    world.swing(sword, Swing::lasting(f64::INFINITY)).unwrap();
    assert_eq!(tell(&mut world, 1.0, 1), "start 0.00");
    world.set_pose(sword, turned(60.0)).unwrap();
    assert_eq!(tell(&mut world, 0.0, 3), "");
    world.set_pose(sword, turned(90.0)).unwrap();
    let hit = *world.step(1000.0).unwrap()[0].strike().unwrap();
    // A curve starts from rest, so it is at half its way after 1/√2 of its time.
    assert!((500.0..710.0).contains(&hit.contact.time), "{hit:?}");
}

#[test]
fn a_first_pose_places_a_collider_without_sweeping_it_in() {
    let mut world = World::new();
    let sword = world.add(blade(0.0, 1.0));
    world.add(Collider::hurtbox(Sphere::new([0.5, 5.0, 0.0], 1.0).unwrap()));
    world.swing(sword, Swing::lasting(9.0)).unwrap();
    world.step(1.0).unwrap();
    world.set_pose(sword, Pose::at([0.0, 10.0, 0.0])).unwrap();
    assert_eq!(tell(&mut world, 1.0, 1), "");
}

#[test]
fn a_shape_far_from_its_own_origin_keeps_the_tolerance() {
    let mut world = World::new();
    let moon = world.add(Collider::hurtbox(Sphere::new([1e6, 0.0, 0.0], 0.1).unwrap()));
    world.set_pose(moon, turned(33.3)).unwrap();
    let center = world.transform_at(moon, 0.0).unwrap().transform_point([1e6, 0.0, 0.0]);
    assert!((center - turned(33.3).transform_point([1e6, 0.0, 0.0])).length() < 1e-6);
}
