use bladetrace::{Collider, Error, Event, Playback, Pose, Sphere, Swing, Track, Vec3, World};

use crate::{ball, blade, tell, turned, turning};

fn remembering(history: f64) -> World {
    World::builder().history(history).build().unwrap()
}

#[test]
fn a_lagging_swing_meets_past_motion_but_is_not_swept_across_a_teleport() {
    for (teleports, expected) in [(false, "start 0.50, hit 0 0.65"), (true, "start 0.50")] {
        let mut world = remembering(0.5);
        let (sword, runner) =
            (world.add(blade(0.0, 2.0)), world.add(Collider::hurtbox(ball(0.0, 1.0))));
        world.set_pose(runner, Pose::at([0.0, -9.0, 0.0])).unwrap();
        tell(&mut world, 0.2, 2);
        let place = if teleports { World::teleport } else { World::set_pose };
        // A teleport to where it is makes the next pose a straight run.
        world.teleport(runner, Pose::at([0.0, -9.0, 0.0])).unwrap();
        place(&mut world, runner, Pose::at([0.0, 9.0, 0.0])).unwrap();
        tell(&mut world, 0.3, 3);
        world.swing(sword, Swing::lasting(9.0).view_delay(0.4)).unwrap();
        assert_eq!(tell(&mut world, 1.0, 10), expected);
    }
}

#[test]
fn a_lagging_swing_sees_what_was_enabled_and_present_then() {
    let mut world = remembering(1.0);
    let sword = turning(&mut world, blade(0.0, 2.0));
    let dodging_then = world.add(Collider::hurtbox(ball(60.0, 1.0)).user(1));
    let dodging_now = world.add(Collider::hurtbox(ball(70.0, 1.0)).user(2));
    world.set_enabled(dodging_then, false).unwrap();
    world.step(0.5).unwrap();
    world.set_enabled(dodging_then, true).unwrap();
    world.set_enabled(dodging_now, false).unwrap();
    world.add(Collider::hurtbox(ball(80.0, 1.0)).user(3));
    world.swing(sword, Swing::lasting(9.0).view_delay(0.4)).unwrap();
    assert_eq!(tell(&mut world, 0.5, 3), "start 0.50, hit 2 0.70");
}

#[test]
fn a_delay_beyond_the_history_is_an_error() {
    let mut world = remembering(0.2);
    let sword = world.add(blade(0.0, 1.0));
    let refused = world.swing(sword, Swing::lasting(1.0).view_delay(0.3));
    assert_eq!(refused, Err(Error::HistoryTooShort { delay: 0.3, history: 0.2 }));
}

#[test]
fn the_state_stops_growing_once_the_history_is_full() {
    let mut world = World::builder().history(0.2).record(0.3).build().unwrap();
    let (sword, dummy) = (world.add(blade(0.0, 2.0)), world.add(Collider::hurtbox(ball(0.0, 1.0))));
    let track = Track::baker(2.0).bake(0.25, |time| turned(100.0 * time)).unwrap();
    world.play(sword, &Playback::new(&track).looped(true)).unwrap();
    world.set_windows(sword, &[Swing::during(0.0..0.2).rehit(0.05)]).unwrap();
    let trap = world.add(Collider::weapon(ball(0.0, 9.0)));
    world.swing(trap, Swing::lasting(f64::INFINITY).rehit(0.1)).unwrap();
    let mut lines_after = |frames: u32| {
        for frame in 0..frames {
            world.set_pose(dummy, turned(frame.into())).unwrap();
            world.set_enabled(dummy, frame % 5 > 0).unwrap();
            world.set_speed(sword, 1.0 + f64::from(frame % 2)).unwrap();
            let passer_by = world.add(Collider::hurtbox(ball(0.0, 9.0)));
            world.step(1.0 / 32.0).unwrap();
            world.remove(passer_by).unwrap();
        }
        format!("{world:#?}").lines().count()
    };
    let early = lines_after(64);
    assert!(lines_after(2000) < early * 11 / 10);
}

#[test]
fn a_recording_holds_clips_speeds_cancels_and_removals() {
    let mut world = World::builder().record(5.0).start_time(100.0).build().unwrap();
    let sword = world.add(blade(0.0, 2.0));
    let targets: Vec<_> = (1..9_u32)
        .map(|i| world.add(Collider::hurtbox(ball(f64::from(i) * 11.0, 1.0)).user(i.into())))
        .collect();
    let track = Track::baker(2.0).bake(1.0, |time| turned(100.0 * time)).unwrap();
    let mut live = Vec::new();
    for frame in 0..40 {
        match frame {
            1 | 27 => {
                world.play(sword, &Playback::new(&track).looped(true)).unwrap();
                world.set_windows(sword, &[Swing::during(0.15..0.95)]).unwrap();
            }
            5 => world.set_speed(sword, 0.0).unwrap(),
            8 => world.set_speed(sword, 1.3).unwrap(),
            9 => world.set_enabled(targets[5], false).unwrap(),
            20 => world.remove(targets[2]).unwrap(),
            22 => {
                _ = world
                    .add(Collider::blocker(Sphere::new(Vec3::Y + Vec3::X, 0.1).unwrap()).user(9))
            }
            _ => {}
        }
        world.set_pose(sword, Pose::at([0.002 * f64::from(frame), 0.0, 0.0])).unwrap();
        live.extend_from_slice(world.step(0.05).unwrap());
    }
    let replayed = world.recording().unwrap().run(13.0).unwrap();
    let strikes =
        |events: &[Event]| events.iter().filter_map(Event::strike).copied().collect::<Vec<_>>();
    let (live, replayed) = (strikes(&live), strikes(&replayed));
    assert!(
        live.len() > 8 && live.len() == replayed.len(),
        "{} and {}",
        live.len(),
        replayed.len()
    );
    for (a, b) in live.iter().zip(replayed) {
        assert!(a.target.user == b.target.user && (a.contact.time - b.contact.time).abs() < 0.001);
    }
    assert_eq!(World::new().recording(), Err(Error::NotRecorded));
}
