use bladetrace::{
    Collider, Cuboid, Drawing, EndReason, Explanation, Mesh, Outline, Rule, Sphere, Swing, Vec3,
    World,
};

use crate::{ATTACKER, assert_tells, ball, blade, turning};

#[test]
fn a_blocker_ends_a_swing_unless_it_carries_on() {
    for (swing, expected) in [
        (Swing::during(0.1..0.9), "start 0.10, blocked 1 0.30, Blocked 0.30"),
        (
            Swing::during(0.1..0.9).through_blockers(true),
            "start 0.10, blocked 1 0.30, hit 2 0.60, Finished 0.90",
        ),
    ] {
        let mut world = World::new();
        let sword = turning(&mut world, blade(0.0, 2.0));
        world.add(Collider::blocker(ball(30.0, 1.0)).user(1));
        world.add(Collider::hurtbox(ball(60.0, 1.0)).user(2));
        world.swing(sword, swing).unwrap();
        assert_tells(&mut world, 1.0, expected);
    }
}

#[test]
fn parts_share_a_hit_list_and_separate_swings_do_not() {
    for shared in [true, false] {
        let mut world = World::new();
        let haft = turning(&mut world, blade(0.0, 1.0).name("haft"));
        let head = turning(&mut world, blade(1.0, 2.0).name("head"));
        world.add(Collider::hurtbox(ball(20.0, 1.5)).owner(2).user(1));
        world.add(Collider::hurtbox(ball(40.0, 0.8)).owner(2).user(2));
        if shared {
            world.swing(haft, Swing::lasting(5.0).parts([head])).unwrap();
            let first = world
                .clone()
                .step(1.0)
                .unwrap()
                .iter()
                .find_map(|event| event.strike().copied())
                .unwrap();
            assert_eq!(world.collider(first.weapon.id).unwrap().get_name(), Some("head"));
            assert_tells(&mut world, 1.0, "start 0.00, hit 1 0.20");
        } else {
            [haft, head]
                .into_iter()
                .for_each(|part| _ = world.swing(part, Swing::lasting(5.0)).unwrap());
            assert_tells(&mut world, 1.0, "start 0.00, start 0.00, hit 1 0.20, hit 2 0.40");
        }
    }
}

#[test]
fn a_clear_line_keeps_a_blade_from_hitting_behind_a_wall() {
    let mut world = World::builder().record(9.0).build().unwrap();
    let chest = world.add(Collider::hurtbox(Sphere::new(Vec3::ZERO, 0.2).unwrap()).owner(ATTACKER));
    let sword = turning(&mut world, blade(1.0, 2.0));
    // It hides everything below 45°, and the blade is wholly past it.
    let corners = [[0.5, -1.0, -1.0], [0.5, 0.5, -1.0], [0.5, 0.5, 1.0], [0.5, -1.0, 1.0]];
    let wall = world.add(Collider::blocker(Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap()));
    let hidden = world.add(Collider::hurtbox(ball(20.0, 1.5)).user(1));
    let emerging = turning(&mut world, Collider::hurtbox(ball(0.0, 1.5)).user(2));
    let swing = world.swing(sword, Swing::lasting(0.8).line_from(chest)).unwrap();
    assert_tells(&mut world, 1.0, "start 0.00, hit 2 0.45, Finished 0.80");
    assert!(
        matches!(world.explain(swing, hidden), Ok(Explanation::Dropped { rule, .. }) if rule == Rule::LineBlocked(wall))
    );
    assert!(matches!(world.explain(swing, emerging), Ok(Explanation::Struck { .. })));
}

#[test]
fn at_equal_times_blocks_come_first_and_then_the_order_of_adding() {
    let mut world = World::new();
    let doomed = world.add(Collider::hurtbox(ball(0.0, 9.0)));
    let sword = turning(&mut world, blade(0.0, 2.0));
    world.add(Collider::hurtbox(ball(50.0, 1.0)).user(1));
    // This frees an earlier slot for a later collider.
    world.remove(doomed).unwrap();
    world.add(Collider::hurtbox(ball(50.0, 1.0)).user(2));
    world.add(Collider::blocker(ball(50.0, 1.0)).user(3));
    world.swing(sword, Swing::lasting(2.0).through_blockers(true)).unwrap();
    assert_tells(&mut world, 1.0, "start 0.00, blocked 3 0.50, hit 1 0.50, hit 2 0.50");
}

#[test]
fn each_rule_explains_what_it_dropped() {
    let mut world = World::builder().record(9.0).build().unwrap();
    let sword = turning(&mut world, blade(0.0, 2.0).team(1).meets(1));
    let hurtbox = |degrees: f64| Collider::hurtbox(ball(degrees, 1.0));
    let first = world.add(hurtbox(5.0).owner(7));
    let cases = [
        (world.add(hurtbox(10.0).owner(ATTACKER)), Rule::SameOwner),
        (world.add(hurtbox(15.0).team(1)), Rule::SameTeam),
        (world.add(hurtbox(20.0).layers(2)), Rule::Layers),
        (world.add(hurtbox(25.0)), Rule::Disabled),
        (world.add(hurtbox(30.0)), Rule::Ignored),
        (world.add(hurtbox(35.0).owner(7)), Rule::AlreadyHit(first)),
        (world.add(Collider::weapon(ball(40.0, 1.0))), Rule::NotSwinging),
        (world.add(hurtbox(60.0)), Rule::SwingOver(EndReason::MaxHits)),
    ];
    world.add(hurtbox(50.0));
    let far = world.add(Collider::hurtbox(ball(70.0, 2.5)));
    world.set_enabled(cases[3].0, false).unwrap();
    let swing = world
        .swing(sword, Swing::lasting(1.0).max_hits(2).ignored([(cases[4].0, f64::INFINITY)]))
        .unwrap();
    assert_tells(&mut world, 1.0, "start 0.00, hit 0 0.05, hit 0 0.50, MaxHits 0.50");
    for (target, expected) in cases {
        assert!(
            matches!(world.explain(swing, target), Ok(Explanation::Dropped { rule, .. }) if rule == expected),
            "{expected:?}"
        );
    }
    let Ok(Explanation::Missed { distance, time }) = world.explain(swing, far) else { panic!() };
    assert!((distance - 0.498).abs() < 0.001 && (time - 0.7).abs() < 0.02);
}

#[test]
fn the_broad_phase_holds_the_arc_of_a_target_and_of_a_weapon() {
    // Both ends of each arc are far from the contact.
    for weapon_moves in [true, false] {
        let mut world = World::new();
        let new = |is_weapon: bool| if is_weapon { Collider::weapon } else { Collider::hurtbox };
        let mover = world.add(new(weapon_moves)(ball(0.0, 0.0)));
        let still = world.add(new(!weapon_moves)(Sphere::new([0.0, 5.0, 0.0], 0.01).unwrap()));
        let on_circle = |degrees| bladetrace::Pose {
            position: ball(degrees, 5.0).center(),
            ..crate::turned(degrees)
        };
        world.swing(if weapon_moves { mover } else { still }, Swing::lasting(9.0)).unwrap();
        world.teleport(mover, on_circle(5.0)).unwrap();
        world.set_pose(mover, on_circle(175.0)).unwrap();
        assert_eq!(crate::tell(&mut world, 1.0, 1), "start 0.00, hit 0 0.50");
    }
}

#[test]
fn drawings_follow_the_true_path_up_to_the_block() {
    let mut world = World::new();
    let sword = turning(&mut world, blade(0.0, 2.0));
    world.add(Collider::blocker(Cuboid::new([-0.5, 1.0, 0.0], [0.5; 3]).unwrap()));
    world.swing(sword, Swing::lasting(2.0)).unwrap();
    world.step(1.5).unwrap();
    let (mut tips, mut others) = (Vec::new(), [0; 2]);
    world.draw(0.1, |drawing| match drawing {
        Drawing::Sweep { outline: Outline::Capsule { b, .. }, .. } => tips.push(b),
        Drawing::Contact { .. } => others[0] += 1,
        _ => others[1] += 1,
    });
    assert_eq!(others, [1, 2]);
    assert!(tips.iter().all(|tip| (tip.length() - 2.0).abs() < 1e-6 && tip.x > -0.001));
    assert!(tips.len() > 30 && tips.windows(2).all(|pair| (pair[1] - pair[0]).length() < 0.11));
}

#[test]
fn a_lagged_miss_is_recalled_as_the_attacker_saw_it() -> Result<(), bladetrace::Error> {
    use bladetrace::{Motion, Path, Pose};

    let mut world = World::builder().history(0.25).record(2.0).build()?;
    let fist = world.add(Collider::weapon(Sphere::new([0.0; 3], 0.1)?));
    let runner = world.add(Collider::hurtbox(Sphere::new([0.0; 3], 0.2)?));
    let [from, to] = [-1.0, 3.0].map(|x| Pose::at([x, 0.5, 0.0]));
    world.set_motion(runner, &Motion::between(from, to, Path::Linear)?)?;
    let jab = world.swing(fist, Swing::during(0.3..0.7).view_delay(0.25))?;
    world.step(0.8)?;
    world.remove(runner)?;
    world.step(0.2)?;

    let is_at = |point: Vec3, x: f64, y: f64| (point - Vec3::new(x, y, 0.0)).length() < 0.002;
    let [real, seen] = [None, Some(jab)].map(|swing| world.recall(runner, 0.5, swing).unwrap());
    assert!(is_at(real.transform.position, 1.0, 0.5) && real.delay == 0.0);
    assert!(is_at(seen.transform.position, 0.0, 0.5) && seen.delay == 0.25);
    assert!(seen.is_enabled && !world.recall(runner, 0.9, None)?.is_enabled);
    let [on_fist, on_runner] = world.closest_points(jab, runner, 0.5)?;
    assert!(is_at(on_fist, 0.0, 0.1) && is_at(on_runner, 0.0, 0.3), "{on_fist:?} {on_runner:?}");

    world.hit_stop(fist, 0.25)?;
    world.step(0.5)?;
    let left = [0.875, 1.0, 1.125, 1.375].map(|at| world.recall(fist, at, None).unwrap().hit_stop);
    assert_eq!(left, [0.0, 0.25, 0.125, 0.0]);
    Ok(())
}
