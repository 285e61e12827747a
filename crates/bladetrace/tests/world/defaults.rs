//! The verdicts that a player would expect, on free colliders.

use bladetrace::*;

use super::{assert_tells, tell};

fn at(x: f64, radius: f64) -> Sphere {
    Sphere::new([x, 0.0, 0.0], radius).unwrap()
}

/// Adds a weapon that goes along X from the origin.
fn thrust(world: &mut World, weapon: Collider, speed: f64) -> ColliderId {
    let (id, end) = (world.add(weapon), Pose::at([speed, 0.0, 0.0]));
    world.set_motion(id, &Motion::between(Pose::IDENTITY, end, Path::Linear).unwrap()).unwrap();
    id
}

fn wall(x: f64, half: f64) -> Collider {
    Collider::blocker(Cuboid::new([x, 0.0, 0.0], [half, 9.0, 9.0]).unwrap()).user(7)
}

fn rod(from: f64, to: f64) -> Collider {
    Collider::weapon(Capsule::new([from, 0.0, 0.0], [to, 0.0, 0.0], 0.02).unwrap())
}

#[test]
fn a_wall_lets_go_of_a_blade_that_is_leaving_it_and_of_no_other() {
    let blocked = "start 0.00, blocked 7 0.00, Blocked 0.00";
    for (speed, expected) in
        [(2.0, "start 0.00, hit 1 0.44, Finished 0.50"), (0.0, blocked), (-2.0, blocked)]
    {
        let mut world = World::new();
        let sword = thrust(&mut world, rod(-0.1, 1.0), speed);
        world.add(wall(-1.0, 1.0));
        world.add(Collider::hurtbox(at(2.0, 0.1)).user(1));
        world.swing(sword, Swing::lasting(0.5)).unwrap();
        assert_tells(&mut world, 0.6, expected);
    }
}

#[test]
fn a_blade_that_is_drawn_out_of_a_thin_wall_hits_nothing_behind_it() {
    let mut world = World::new();
    let sword = thrust(&mut world, rod(-0.2, 1.0), 0.2);
    world.add(wall(0.0, 0.01));
    world.add(Collider::hurtbox(at(-0.25, 0.1)).user(1));
    world.swing(sword, Swing::lasting(0.5)).unwrap();
    assert_tells(&mut world, 0.6, "start 0.00, Finished 0.50");
}

/// A spear against hurtboxes of one owner, each at an X and with a priority, which is also its user value.
fn settling(hurtboxes: &[(f64, u64)]) -> (World, SwingId) {
    let mut world = World::builder().record(2.0).build().unwrap();
    let spear = thrust(&mut world, Collider::weapon(at(0.0, 0.05)), 10.0);
    for &(x, rank) in hurtboxes {
        world.add(Collider::hurtbox(at(x, 0.05)).owner(2).priority(rank as i32).user(rank));
    }
    let swing = world.swing(spear, Swing::lasting(1.0).settle(0.1)).unwrap();
    (world, swing)
}

#[test]
fn a_hit_that_nothing_outranks_does_not_wait_and_explains_what_it_dropped() {
    let (mut world, swing) = settling(&[(2.0, 0), (2.3, 1)]);
    let ids: Vec<_> = world.colliders().collect();
    let hit = std::iter::from_fn(|| world.next_event(1.0).unwrap())
        .find_map(|own| own.strike().copied())
        .unwrap();
    assert_eq!((hit.target.id, world.time()), (ids[2], hit.contact.time));
    world.step_to(1.0).unwrap();
    let why = world.explain(swing, ids[1]).unwrap();
    assert!(
        matches!(why, Explanation::Dropped { rule, .. } if rule == Rule::Outranked(ids[2])),
        "{why:?}"
    );
}

#[test]
fn a_block_drops_its_owners_hit_that_is_still_settling() {
    for (owner, expected) in
        [(2, "blocked 7 0.21, Blocked 0.21"), (3, "blocked 7 0.21, hit 0 0.19, Blocked 0.21")]
    {
        let (mut world, _) = settling(&[(2.0, 0), (2.6, 1)]);
        world.add(Collider::blocker(at(2.2, 0.05)).owner(owner).user(7));
        assert_tells(&mut world, 0.5, &format!("start 0.00, {expected}"));
    }
}

#[test]
fn a_weapon_that_does_not_clash_passes_through_another() {
    for clashes in [true, false] {
        let mut world = World::new();
        let sword = thrust(&mut world, rod(0.0, 1.0), 2.0);
        let tail = world.add(Collider::weapon(at(2.0, 0.2)).clashes(clashes));
        _ = [sword, tail].map(|weapon| world.swing(weapon, Swing::lasting(1.0)).unwrap());
        assert_eq!(tell(&mut world, 1.0, 3).contains("clash"), clashes);
    }
}

#[test]
fn a_pooled_weapon_is_placed_and_one_that_was_posed_all_along_is_swept() {
    for is_posed in [false, true] {
        let mut world = World::new();
        let fist = world.add(Collider::weapon(at(0.0, 0.1)));
        world.add(Collider::hurtbox(at(1.0, 0.2)));
        world.set_pose(fist, Pose::IDENTITY).unwrap();
        world.set_enabled(fist, false).unwrap();
        for _ in 0..3 {
            is_posed.then(|| world.set_pose(fist, Pose::IDENTITY).unwrap());
            world.step(0.1).unwrap();
        }
        world.set_enabled(fist, true).unwrap();
        world.set_pose(fist, Pose::at([5.0, 0.0, 0.0])).unwrap();
        world.swing(fist, Swing::lasting(0.1)).unwrap();
        assert_eq!(tell(&mut world, 0.1, 1).contains("hit"), is_posed);
    }
}

#[test]
fn the_default_path_does_not_overshoot_a_thrust_or_a_cut_that_stops() {
    let thrust = |x: f64| Pose::at([x, 0.0, 0.0]);
    let cut = |x: f64| Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, x));
    for pose in [thrust, cut] {
        let (mut world, ball) = (World::new(), Sphere::new(Vec3::X, 0.01).unwrap());
        let fist = world.add(Collider::weapon(ball));
        let beyond = Sphere::new(pose(1.03).transform_point(Vec3::X), 0.01).unwrap();
        world.add(Collider::hurtbox(beyond));
        world.swing(fist, Swing::lasting(1.0)).unwrap();
        world.set_pose(fist, pose(-1.0)).unwrap();
        for x in [0.0, 1.0, 1.001, 1.001] {
            world.set_pose(fist, pose(x)).unwrap();
            assert!(!tell(&mut world, 0.03, 1).contains("hit"), "on the way to {x}");
        }
    }
}

#[test]
fn a_swing_of_no_length_hits_what_it_overlaps() {
    let mut world = World::new();
    let blast = world.add(Collider::weapon(at(0.0, 1.0)));
    world.add(Collider::hurtbox(at(1.0, 0.2)).user(1));
    world.swing(blast, Swing::lasting(0.0)).unwrap();
    world.swing(blast, Swing::during(0.25..0.25)).unwrap();
    let once = |time| format!("start {time}, hit 1 {time}, Finished {time}");
    assert_tells(&mut world, 0.5, &[once("0.00"), once("0.25")].join(", "));
}
