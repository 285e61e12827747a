//! What a game does in the middle of a step, and what it changes in place.

use bladetrace::*;

use super::{assert_tells, ball, blade, tell, turned, turning};

const RATES: [f64; 5] = [1.0, 7.0, 20.0, 60.0, 128.0];

pub fn target(world: &mut World, degrees: u64) -> ColliderId {
    world.add(Collider::hurtbox(ball(degrees as f64, 1.5)).user(degrees))
}

/// A blade that turns at 100° a second, with a target at each of these angles.
pub fn arena(builder: WorldBuilder, angles: &[u64]) -> (World, ColliderId, Vec<ColliderId>) {
    let mut world = builder.build().unwrap();
    let sword = turning(&mut world, blade(1.0, 2.0));
    let targets = angles.iter().map(|&angle| target(&mut world, angle)).collect();
    (world, sword, targets)
}

/// The contacts that count in a second of play, which must be the same at every rate.
#[track_caller]
pub fn assert_plays(world: &World, expected: &str, react: impl Fn(&mut World, &Strike)) {
    for fps in RATES {
        let (mut world, mut told) = (world.clone(), Vec::new());
        for tick in 1..=fps as u32 {
            while let Some(event) = world.next_event(f64::from(tick) / fps).unwrap() {
                event.strike().inspect(|strike| react(&mut world, strike));
            }
            let strikes = world.events().iter().filter_map(Event::strike);
            told.extend(strikes.map(|s| format!("{} at {:.2}", s.target.user, s.contact.time)));
        }
        assert_eq!(told.join(", "), expected, "at {fps} fps");
    }
}

#[test]
fn the_world_stands_at_each_event_which_keeps_its_speed() {
    let (mut world, sword, _) = arena(World::builder(), &[30, 70]);
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&world, "30 at 0.30, 70 at 0.70", |world, Strike { contact, .. }| {
        assert_eq!(world.time(), contact.time);
        assert!((contact.closing_speed - 1.5 * 100_f64.to_radians()).abs() < 0.01, "{contact:?}");
        let point = world.transform_at(sword, world.time()).unwrap().to_pose();
        assert!((point.transform_point([1.5, 0.0, 0.0]) - contact.point).length() < 0.002);
    });
}

#[test]
fn a_kill_spares_what_the_victim_would_have_hit() {
    let (mut world, sword, _) = arena(World::builder(), &[30, 31]);
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&world, "30 at 0.30", |world, _| world.set_enabled(sword, false).unwrap());
    assert_plays(&world, "30 at 0.30", |world, _| world.remove(sword).unwrap());
    assert_plays(&world, "30 at 0.30", |world, strike| assert!(world.cancel(strike.swing)));
}

#[test]
fn a_reaction_can_bring_something_into_the_way() {
    let (mut world, sword, _) = arena(World::builder(), &[30]);
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&world, "30 at 0.30, 32 at 0.32", |world, strike| {
        if strike.target.user == 30 {
            target(world, 32);
            target(world, 28);
        }
    });
}

#[test]
fn a_rejected_contact_neither_counts_nor_stops_the_swing() {
    let (mut world, sword, _) = arena(World::builder(), &[]);
    world.add(Collider::blocker(ball(10.0, 1.5)).user(10));
    for angle in [20, 40, 60] {
        world.add(Collider::hurtbox(ball(angle as f64, 1.5)).owner(2).user(angle));
    }
    world.swing(sword, Swing::lasting(1.0).max_hits(1)).unwrap();
    assert_eq!(world.reject(), Err(Error::NothingToReject));
    assert_plays(&world, "40 at 0.40", |world, strike| {
        if strike.target.user < 30 {
            world.reject().unwrap();
        }
    });
}

#[test]
fn a_hit_stop_freezes_the_blade_on_the_contact_and_puts_the_rest_back() {
    let (mut world, sword, _) = arena(World::builder(), &[30, 50, 70]);
    world.swing(sword, Swing::lasting(0.6)).unwrap();
    assert_plays(&world, "30 at 0.30, 50 at 0.65", |world, _| world.hit_stop(sword, 0.15).unwrap());
}

#[test]
fn a_hit_stop_holds_a_weapon_that_is_posed_each_frame() {
    for fps in [7.0, 20.0, 60.0, 128.0] {
        let mut world = World::builder().history(1.0).build().unwrap();
        let (sword, mut hits) = (world.add(blade(1.0, 2.0).path(Path::Screw)), Vec::new());
        world.set_pose(sword, turned(0.0)).unwrap();
        for angle in [30, 50] {
            target(&mut world, angle);
        }
        world.swing(sword, Swing::lasting(0.6)).unwrap();
        for tick in 1..=fps as u32 {
            // The game's own animation waits at the first hit.
            let end = f64::from(tick) / fps;
            let played = hits.first().map_or(end, |&hit: &f64| hit.max(end - 0.2));
            world.set_pose(sword, turned(100.0 * played)).unwrap();
            while let Some(event) = world.next_event(end).unwrap() {
                hits.extend(event.strike().map(|strike| strike.contact.time));
                if event.strike().is_some() && hits.len() == 1 {
                    world.hit_stop(sword, 0.2).unwrap();
                }
            }
        }
        assert!(hits.len() == 2 && (hits[1] - hits[0] - 0.4).abs() < 1e-3, "{fps}: {hits:?}");
        let tip =
            |time| world.transform_at(sword, time).unwrap().to_pose().transform_point(Vec3::X);
        assert!((tip(hits[0] + 0.19) - tip(hits[0])).length() < 1e-5, "{fps}");
    }
}

#[test]
fn calls_that_need_a_whole_step_are_refused_inside_one() {
    let (mut world, sword, _) = arena(World::builder(), &[30]);
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    world.next_event(0.5).unwrap().unwrap();
    let refusals = [
        world.step(0.1).map(drop),
        world.next_event(0.6).map(drop),
        world.set_pose(sword, turned(0.0)),
        world.to_bytes().map(drop),
        world.shift_origin(Vec3::X),
    ];
    assert!(refusals.iter().all(|r| matches!(r, Err(Error::StepUnderWay { .. }))), "{refusals:?}");
    assert_eq!(world.step_to(0.5).unwrap().len(), 2);
}

#[test]
fn enabling_takes_exact_times() {
    let (mut world, sword, targets) = arena(World::builder(), &[30, 50]);
    world.swing(sword, Swing::lasting(0.6)).unwrap();
    world.set_enabled_at(targets[0], 0.29, false).unwrap();
    world.set_enabled_at(targets[0], 0.31, true).unwrap();
    world.set_enabled(targets[1], false).unwrap();
    world.set_enabled_at(targets[1], 0.49, true).unwrap();
    assert_tells(&mut world, 1.0, "start 0.00, hit 50 0.50, Finished 0.60");
}

#[test]
fn a_swing_that_is_heard_of_late_is_caught_up_within_the_history() {
    for (history, expected) in [(0.5, "start 0.20, hit 30 0.30"), (0.05, "start 0.35")] {
        let (mut world, sword, _) = arena(World::builder().history(history), &[10, 30]);
        tell(&mut world, 0.4, 8);
        world.swing(sword, Swing::during(0.2..0.6)).unwrap();
        assert_tells(&mut world, 0.1, expected);
    }
}

#[test]
fn a_new_delay_or_end_keeps_the_hit_list() {
    let (mut world, sword, _) = arena(World::builder().history(0.2), &[70]);
    world.add(Collider::hurtbox(Sphere::new([0.0; 3], 3.0).unwrap()).owner(2).user(1));
    let swing = world.swing(sword, Swing::lasting(0.5)).unwrap();
    assert_eq!(tell(&mut world, 0.1, 1), "start 0.00, hit 1 0.00");
    for delay in [0.1, 0.05, 0.2] {
        world.set_swing_delay(swing, delay).unwrap();
        assert_eq!(tell(&mut world, 0.1, 1), "");
    }
    world.set_swing_end(swing, 0.8).unwrap();
    let live = world.swings().next().unwrap();
    assert_eq!(
        (live.id(), live.times(), live.view_delay(), live.hits()),
        (swing, 0.0..0.8, 0.2, 1)
    );
    assert_eq!(live.spent_owners().collect::<Vec<_>>(), [2]);
    assert_tells(&mut world, 0.6, "hit 70 0.70, Finished 0.80");
    assert_eq!(world.set_swing_end(swing, 2.0), Err(Error::SwingOver));
}

#[test]
fn a_changed_collider_keeps_its_past_and_its_place_on_hit_lists() {
    let (mut world, sword, targets) = arena(World::builder().history(0.3), &[10, 45]);
    world.swing(sword, Swing::lasting(0.6).view_delay(0.3)).unwrap();
    assert_eq!(tell(&mut world, 0.4, 4), "start 0.00, hit 10 0.10");
    let huge = Sphere::new([0.0; 3], 3.0).unwrap();
    world.change(targets[0], Collider::hurtbox(huge).owner(5)).unwrap();
    world.change(targets[1], world.collider(targets[1]).unwrap().clone().team(7)).unwrap();
    world.teleport(targets[1], Pose::at([9.0; 3])).unwrap();
    assert!(matches!(
        world.change(sword, Collider::hurtbox(huge)),
        Err(Error::Unchangeable { .. })
    ));
    assert_tells(&mut world, 0.6, "hit 45 0.45, Finished 0.60");
}

#[test]
fn a_shifted_origin_keeps_the_history() {
    let (mut world, sword, targets) = arena(World::builder().history(0.3).record(2.0), &[45]);
    world.swing(sword, Swing::lasting(0.6).view_delay(0.3)).unwrap();
    tell(&mut world, 0.3, 3);
    world.teleport(targets[0], Pose::at([9.0; 3])).unwrap();
    tell(&mut world, 0.1, 1);
    world.shift_origin([100.0, 0.0, 0.0]).unwrap();
    let hit = world.step(0.3).unwrap()[0].strike().unwrap().contact;
    let expected = turned(45.0).transform_point([1.5, 0.0, 0.0]) - Vec3::X * 100.0;
    assert!((hit.point - expected).length() < 0.004, "{hit:?}");
    let replayed = world.recording().unwrap().run(30.0).unwrap();
    assert!((replayed[1].strike().unwrap().contact.point - expected).length() < 0.004);
}

#[test]
fn a_contact_tells_where_on_the_target_and_with_which_side_of_the_blade() {
    let (mut world, sword, _) = arena(World::builder(), &[]);
    let corners = [
        [0.0, 0.0, -1.0],
        [9.0, 0.0, -1.0],
        [9.0, 0.0, 1.0],
        [1.2, 0.0, -1.0],
        [1.8, 0.0, -1.0],
        [1.5, 0.0, 1.0],
    ];
    let vertices = corners
        .into_iter()
        .enumerate()
        .map(|(i, [x, y, z])| [x, y, z + if i < 3 { 5.0 } else { 0.0 }]);
    let wall = world.add(Collider::blocker(Mesh::new(vertices, [[0, 1, 2], [3, 4, 5]]).unwrap()));
    world.teleport(wall, turned(60.0)).unwrap();
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    let strike = *world.step(1.0).unwrap()[1].strike().unwrap();
    assert_eq!(strike.contact.triangle, Some(1));
    let Strike { local_point: point, local_velocity: velocity, .. } = strike;
    assert!(
        (point.x - 1.5).abs() < 0.16 && point.y.abs() < 0.002 && point.z.abs() < 0.002,
        "{point:?}"
    );
    assert!(
        (velocity - Vec3::Y * (point.x * 100_f64.to_radians())).length() < 0.02,
        "{velocity:?}"
    );
}

#[test]
fn a_weapon_says_which_blockers_stop_it() {
    let cases = [
        (StoppedBy::AllBlockers, "blocked 1 0.00, Blocked 0.00"),
        (StoppedBy::OwnedBlockers, "hit 30 0.30, blocked 50 0.50, Blocked 0.50"),
        (StoppedBy::Nothing, "hit 30 0.30, Finished 0.60"),
    ];
    for (rule, expected) in cases {
        let mut world = World::new();
        let foot = turning(&mut world, blade(1.0, 2.0).stopped_by(rule));
        world.add(
            Collider::blocker(Cuboid::new([0.0, -1.0, 0.0], [5.0, 1.01, 5.0]).unwrap()).user(1),
        );
        world.add(Collider::blocker(ball(50.0, 1.5)).owner(2).user(50));
        target(&mut world, 30);
        world.swing(foot, Swing::lasting(0.6)).unwrap();
        assert_tells(&mut world, 1.0, &format!("start 0.00, {expected}"));
    }
}

#[test]
fn a_block_wins_a_tie_and_the_older_swing_goes_first() {
    let (mut world, sword, _) = arena(World::builder(), &[30]);
    let mut shielded = world.clone();
    shielded.add(Collider::blocker(ball(30.01, 1.5)).user(1));
    shielded.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&shielded, "1 at 0.30", |_, _| {});

    world.swing(sword, Swing::during(0.21..1.0)).unwrap();
    let older = world.swing(sword, Swing::during(0.13..1.0)).unwrap();
    assert_plays(&world, "30 at 0.30", |world, strike| {
        assert_eq!(strike.swing, older);
        world.remove(strike.target.id).unwrap();
    });
}

#[test]
fn a_facing_flip_is_a_jump() {
    let mut world = World::new();
    let sword = world.add(blade(1.0, 2.0));
    world.add(Collider::hurtbox(Sphere::new([0.2, 0.0, 0.0], 0.1).unwrap()));
    world.set_pose(sword, Pose::IDENTITY).unwrap();
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    world.step(0.1).unwrap();
    world.set_pose(sword, Pose { scale: Vec3::new(-1.0, 1.0, 1.0), ..Pose::IDENTITY }).unwrap();
    assert_eq!(tell(&mut world, 0.2, 2), "");
    assert_eq!(world.transform_at(sword, 0.3).unwrap().to_pose().transform_point(Vec3::X).x, -1.0);
}

#[test]
fn a_recording_invents_no_hit_on_a_hurtbox_that_came_later() {
    let (mut world, sword, _) = arena(World::builder().history(0.5).record(9.0), &[]);
    world.swing(sword, Swing::lasting(0.6).view_delay(0.5)).unwrap();
    let mut told = tell(&mut world, 0.4, 4);
    target(&mut world, 20);
    told += &tell(&mut world, 0.4, 4);
    assert!(!told.contains("hit"), "{told}");
    assert!(world.recording().unwrap().run(30.0).unwrap().iter().all(|e| e.strike().is_none()));
}

#[test]
fn a_recording_keeps_an_owner_ignored_whose_hurtbox_was_removed() {
    let (mut world, sword, _) = arena(World::builder().record(9.0), &[]);
    let [first, _] = [20.0, 40.0].map(|at| world.add(Collider::hurtbox(ball(at, 1.5)).owner(2)));
    world.swing(sword, Swing::during(0.15..0.6).ignored([(first, f64::MAX)])).unwrap();
    world.step(0.1).unwrap();
    world.remove(first).unwrap();
    let hits = |events: &[Event]| events.iter().filter_map(Event::strike).count();
    let real = hits(world.step(0.6).unwrap());
    assert_eq!((real, hits(&world.recording().unwrap().run(30.0).unwrap())), (0, 0));
}

#[test]
fn an_endless_swing_forgets_removed_visitors() {
    let mut world = World::new();
    let sword = world.add(blade(1.0, 2.0));
    world.swing(sword, Swing::lasting(f64::INFINITY).through_blockers(true)).unwrap();
    for role in [Role::Hurtbox, Role::Blocker].repeat(100) {
        let visitor = world.add(Collider::new(role, ball(0.0, 1.5)));
        assert_eq!(world.step(0.01).unwrap().iter().filter_map(Event::strike).count(), 1);
        world.remove(visitor).unwrap();
    }
    assert_eq!(world.swings().next().unwrap().spent_colliders().count(), 0);
}

#[test]
fn the_time_that_a_hit_saw_can_be_asked_for_with_the_longest_delay() {
    for steps in [3, 10, 37] {
        let (mut world, sword, targets) = arena(World::builder().history(0.1), &[31, 52, 77]);
        world.swing(sword, Swing::lasting(1.0).view_delay(0.1)).unwrap();
        let mut hits = 0;
        for _ in 0..steps {
            let events = world.step(1.0 / f64::from(steps)).unwrap().to_vec();
            for strike in events.iter().filter_map(Event::strike) {
                world.transform_at(strike.target.id, strike.contact.time - 0.1).unwrap();
                hits += 1;
            }
        }
        assert_eq!(hits, targets.len());
    }
}

#[test]
fn a_lagged_blast_can_be_made_at_a_hit() {
    let (mut world, sword, _) = arena(World::builder().history(0.25), &[20, 90]);
    world.swing(sword, Swing::lasting(0.3)).unwrap();
    let mut victims = Vec::new();
    while let Some(event) = world.next_event(0.5).unwrap() {
        let Event::Hit(hit) = event else { continue };
        victims.push(hit.target.user);
        if hit.weapon.id == sword {
            let blast = world.add(Collider::weapon(ball(90.0, 1.5)));
            world.swing(blast, Swing::lasting(0.05).view_delay(0.1)).unwrap();
        }
    }
    assert_eq!(victims, [20, 90]);
}
