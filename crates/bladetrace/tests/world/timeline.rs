//! Every call edits one history from its instant, and one clock runs all of a body's swings.

use bladetrace::*;

use super::reactions::{arena, assert_plays, target};
use super::{assert_tells, ball, blade, tell, turned};

#[test]
fn what_is_added_at_a_hit_was_not_there_earlier_in_the_step() {
    let (mut world, sword, _) = arena(World::builder(), &[40]);
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&world, "40 at 0.40, 41 at 0.41", |world, strike| {
        if strike.target.user == 40 {
            _ = [39, 41].map(|degrees| target(world, degrees));
        }
    });
}

#[test]
fn a_victim_that_changes_sides_at_a_hit_is_not_hit_again() {
    let (mut world, sword, _) = arena(World::builder(), &[]);
    let skeleton = Skeleton::new([Bone::new("root", None, Pose::IDENTITY)]).unwrap();
    let limb = |degrees: u64| Collider::hurtbox(ball(degrees as f64, 1.5)).user(degrees);
    let victim = Body::new(&skeleton, 2).with("root", limb(30)).with("root", limb(50));
    let victim = world.spawn(victim).unwrap();
    world.swing(sword, Swing::lasting(1.0)).unwrap();
    assert_plays(&world, "30 at 0.30", |world, _| world.set_side(victim, 9, None).unwrap());
}

#[test]
fn a_hit_stop_holds_the_wait_for_another_hit() {
    let (mut world, sword, _) = arena(World::builder(), &[]);
    // The blade is inside it from 20° to 40°.
    let wide = Sphere::new(ball(30.0, 1.5).center(), 1.5 * 10_f64.to_radians().sin()).unwrap();
    world.add(Collider::hurtbox(wide).user(30));
    world.swing(sword, Swing::lasting(1.0).rehit(0.12)).unwrap();
    assert_plays(&world, "30 at 0.20, 30 at 0.52", |world, _| world.hit_stop(sword, 0.2).unwrap());
}

#[test]
fn a_late_swing_is_judged_on_the_root_that_came_with_it() {
    let mut world = World::builder().history(0.5).build().unwrap();
    let sword = world.add(blade(1.0, 2.0));
    target(&mut world, 30);
    tell(&mut world, 0.45, 9);
    let keys = [Key::new(0.0, turned(0.0)), Key::new(1.0, turned(100.0))];
    world.set_motion(sword, &Motion::new(keys, Path::Screw).unwrap()).unwrap();
    world.swing(sword, Swing::during(0.2..0.6)).unwrap();
    assert_tells(&mut world, 0.1, "start 0.20, hit 30 0.30");
}

#[test]
fn a_swing_from_before_the_history_is_refused() {
    let (mut world, sword, _) = arena(World::builder().history(0.1), &[30]);
    tell(&mut world, 0.8, 8);
    let before = world.to_bytes().unwrap();
    let refusal = world.swing(sword, Swing::during(0.2..0.6));
    assert!(matches!(refusal, Err(Error::HistoryTooShort { .. })), "{refusal:?}");
    assert_eq!(world.to_bytes().unwrap(), before);
}

#[test]
fn an_endless_swing_keeps_nothing_of_removed_owners() {
    let mut world = World::new();
    let sword = world.add(blade(1.0, 2.0));
    world.swing(sword, Swing::lasting(f64::INFINITY)).unwrap();
    for owner in 2..200 {
        let visitor = world.add(Collider::hurtbox(ball(0.0, 1.5)).owner(owner));
        assert_eq!(world.step(0.01).unwrap().iter().filter_map(Event::strike).count(), 1);
        assert_eq!(Vec::from_iter(world.swings().next().unwrap().spent_owners()), [owner]);
        world.remove(visitor).unwrap();
    }
    world.step(0.01).unwrap();
    assert_eq!(world.swings().next().unwrap().spent_owners().count(), 0);
}

#[test]
fn a_late_swing_does_not_make_the_weapons_other_swing_hit_again_in_the_past() {
    let mut world = World::builder().history(0.5).build().unwrap();
    let sword = super::turning(&mut world, blade(1.0, 2.0));
    // The blade is in it from 10° to 30°.
    let wide = Sphere::new(ball(20.0, 1.5).center(), 1.5 * 10.0_f64.to_radians().sin()).unwrap();
    world.add(Collider::hurtbox(wide).owner(2));
    world.add(Collider::hurtbox(ball(50.0, 1.5)).owner(3));
    world.swing(sword, Swing::lasting(1.0).rehit(0.3).user(1)).unwrap();
    for steps in [1, 7, 64] {
        let (mut world, mut hits) = (world.clone(), Vec::new());
        for step in 1..=steps {
            while let Some(event) = world.next_event(f64::from(step) / f64::from(steps)).unwrap() {
                let Event::Hit(hit) = event else { continue };
                hits.push(format!("{} at {:.2}", hit.swing_user, hit.contact.time));
                if hit.target.owner == Some(3) {
                    world.swing(sword, Swing::during(0.2..0.4).user(2)).unwrap();
                }
            }
        }
        assert_eq!(hits, ["1 at 0.10", "1 at 0.50", "2 at 0.20"], "in {steps} steps");
    }
}

#[test]
fn a_recording_opens_after_it_has_forgotten_a_part_of_a_live_swing() {
    let mut world = World::builder().record(0.2).build().unwrap();
    let [sword, dagger] = [(); 2].map(|()| super::turning(&mut world, blade(1.0, 2.0)));
    target(&mut world, 10);
    // Each part is too slow for that target, which the swing notes for each.
    world.swing(sword, Swing::lasting(2.0).parts([dagger]).min_speed(99.0)).unwrap();
    world.step(0.2).unwrap();
    world.remove(dagger).unwrap();
    assert_eq!(tell(&mut world, 1.9, 19), "Finished 2.00");
    assert_eq!(world.recording().unwrap().run(60.0).unwrap().len(), 1);
}

#[test]
fn a_weapon_that_once_played_a_track_replays_to_the_bit() {
    let mut world = World::builder().record(9.0).build().unwrap();
    let sword = world.add(blade(1.0, 2.0));
    let track = Track::baker(2.0).bake(1.0, turned).unwrap();
    world.play(sword, &Playback::new(&track)).unwrap();
    (20..360).step_by(34).for_each(|degrees| _ = target(&mut world, degrees));
    world.step(0.1).unwrap();
    world.stop_playing(sword).unwrap();
    world.swing(sword, Swing::lasting(2.0)).unwrap();
    let contacts = |events: &[Event]| {
        Vec::from_iter(events.iter().filter_map(Event::strike).map(|strike| strike.contact))
    };
    let mut live = Vec::new();
    for step in 0..10 {
        world.hit_stop(sword, 0.001).unwrap();
        world.set_pose(sword, turned(f64::from(step * step + 70 * step))).unwrap();
        live.extend(contacts(world.step(0.03).unwrap()));
    }
    assert_eq!(live.len(), 10);
    assert_eq!(contacts(&world.recording().unwrap().run(60.0).unwrap()), live);
}
