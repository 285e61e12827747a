//! Margins, sweet spots, least speeds, hits for each entry, and a boss's groups.

use bladetrace::*;

use super::{assert_tells, ball, blade, turning};

#[test]
fn a_margin_forgives_a_miss_but_meets_no_wall_sooner() {
    let haft = Shape::from(Capsule::new([0.0; 3], [0.5, 0.0, 0.0], 0.0).unwrap());
    let axe = Compound::new([
        haft,
        Hull::new([[0.5, 0.0, -0.1], [0.5, 0.0, 0.1], [1.0, 0.0, 0.0]], 0.0).unwrap().into(),
    ])
    .unwrap();
    for weapon in [blade(0.0, 1.0), blade(0.0, 1.0).shape(axe)] {
        for (own, swings, expected) in
            [(0.0, 0.09, ""), (0.05, 0.0481, "hit 1 0.30, blocked 3 0.70, ")]
        {
            let mut world = World::builder().record(2.0).build().unwrap();
            let weapon = turning(&mut world, weapon.clone().margin(own));
            let near = world.add(Collider::hurtbox(ball(30.0, 1.1)).user(1));
            world.add(Collider::blocker(ball(50.0, 1.05)).user(2));
            world.add(Collider::blocker(ball(70.0, 1.1)).user(3).owner(5));
            let swing = world
                .swing(weapon, Swing::lasting(0.9).margin(swings).through_blockers(true))
                .unwrap();
            assert_tells(&mut world, 1.0, &format!("start 0.00, {expected}Finished 0.90"));
            if let Explanation::Missed { distance, .. } = world.explain(swing, near).unwrap() {
                assert!(expected.is_empty() && (distance - 0.008).abs() < 0.001, "{distance}");
            }
        }
    }
}

#[test]
fn a_sweet_spot_takes_the_hit_from_the_blade_that_touched_first() {
    // The tip trails the blade by two degrees, or by ten.
    for (behind, settle, expected) in [(2.0, 0.0, 2), (10.0, 0.0, 1), (10.0, 0.2, 2)] {
        for steps in [1, 64] {
            let mut world = World::new();
            let blade = turning(&mut world, blade(0.0, 1.0).user(1));
            let tip = turning(
                &mut world,
                Collider::weapon(ball(-behind, 0.9)).owner(1).user(2).priority(1),
            );
            world.add(Collider::hurtbox(ball(30.0, 0.9)).owner(2));
            world.swing(blade, Swing::lasting(0.9).parts([tip]).settle(settle)).unwrap();
            let events =
                (0..steps).flat_map(|_| world.step(1.0 / f64::from(steps)).unwrap().to_vec());
            assert_eq!(
                Vec::from_iter(events.filter_map(|event| Some(event.strike()?.weapon.user))),
                [expected]
            );
        }
    }
}

#[test]
fn a_touch_below_the_least_speed_is_no_hit() {
    // At 100° a second, a metre from the pivot goes 1.75 m/s.
    let mut world = World::builder().record(2.0).build().unwrap();
    let weapon = turning(&mut world, blade(0.0, 2.0));
    let slow = world.add(Collider::hurtbox(ball(30.0, 1.0)).user(1));
    world.add(Collider::hurtbox(ball(60.0, 1.2)).user(2));
    let swing = world.swing(weapon, Swing::lasting(0.9).min_speed(2.0)).unwrap();
    assert_tells(&mut world, 1.0, "start 0.00, hit 2 0.60, Finished 0.90");
    assert!(matches!(
        world.explain(swing, slow),
        Ok(Explanation::Dropped { rule: Rule::TooSlow, .. })
    ));
}

#[test]
fn each_entry_hits_once_however_long_the_blade_stays() {
    let mut world = World::new();
    let point = world.add(Collider::weapon(Sphere::new([0.0; 3], 0.0).unwrap()));
    // In, on into a second hurtbox of the owner, a rest, out, and in again to rest on the very skin.
    let keys = [(0.0, 0.0), (0.2, 2.0), (0.5, 2.0), (0.7, 0.0), (0.8, 1.0), (2.0, 1.0)];
    world
        .set_motion(
            point,
            &Motion::new(
                keys.map(|(time, x)| Key::new(time, Pose::at([x, 0.0, 0.0]))),
                Path::Linear,
            )
            .unwrap(),
        )
        .unwrap();
    for x in [1.5, 2.2] {
        world.add(Collider::hurtbox(Sphere::new([x, 0.0, 0.0], 0.5).unwrap()).owner(2));
    }
    world.swing(point, Swing::lasting(f64::INFINITY).per_entry(true)).unwrap();
    assert_tells(&mut world, 2.0, "start 0.00, hit 0 0.10, hit 0 0.80");
}

#[test]
fn each_group_of_a_boss_is_hit_once() {
    let mut world = World::new();
    let weapon = turning(&mut world, blade(0.0, 2.0));
    let skeleton = Skeleton::new([Bone::new("all", None, Pose::IDENTITY)]).unwrap();
    let parts = [(10, 0), (20, 1), (30, 0), (40, 1), (50, 2)]
        .map(|(at, group)| Collider::hurtbox(ball(at as f64, 1.5)).group(group).user(at));
    let boss = world
        .spawn(parts.into_iter().fold(Body::new(&skeleton, 2), |body, part| body.with("all", part)))
        .unwrap();
    let mut ignoring = world.clone();
    world.swing(weapon, Swing::lasting(0.9)).unwrap();
    assert_tells(&mut world, 0.25, "start 0.00, hit 10 0.10, hit 20 0.20");
    world.set_side(boss, 3, None).unwrap();
    assert_tells(&mut world, 0.75, "hit 50 0.50, Finished 0.90");

    let any = ignoring.colliders_of(boss).unwrap().next().unwrap();
    ignoring.swing(weapon, Swing::lasting(0.9).ignored([(any, f64::INFINITY)])).unwrap();
    assert_tells(&mut ignoring, 1.0, "start 0.00, Finished 0.90");
}
