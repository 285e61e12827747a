use bladetrace::{Collider, ColliderId, Error, Playback, Swing, Track, World};

use crate::{assert_tells, ball, blade, tell, turned};

/// A second's clip that turns 100°, with a window from 0.4 to 0.6 and a target at 0.5.
fn attacking(play: impl Fn(Playback) -> Playback) -> (World, ColliderId) {
    attacking_with(play, &[Swing::during(0.4..0.6)])
}

fn attacking_with(play: impl Fn(Playback) -> Playback, windows: &[Swing]) -> (World, ColliderId) {
    let mut world = World::new();
    let sword = world.add(blade(0.0, 2.0));
    world.add(Collider::hurtbox(ball(50.0, 1.0)));
    let track = Track::baker(2.0).bake(1.0, |time| turned(100.0 * time)).unwrap();
    world.play(sword, &play(Playback::new(&track))).unwrap();
    world.set_windows(sword, windows).unwrap();
    (world, sword)
}

#[test]
fn one_step_can_span_several_laps() {
    let (mut world, _) = attacking(|play| play.looped(true).speed(2.0));
    let expected =
        "start 0.20, hit 0 0.25, Finished 0.30, start 0.70, hit 0 0.75, Finished 0.80, start 1.20";
    assert_tells(&mut world, 1.22, expected);
}

#[test]
fn backwards_a_window_opens_at_its_end() {
    let (mut world, _) =
        attacking_with(|play| play.looped(true).speed(-1.0), &[Swing::during(0.3..0.6)]);
    assert_tells(&mut world, 1.55, "start 0.40, hit 0 0.50, Finished 0.70, start 1.40, hit 0 1.50");
}

#[test]
fn a_window_can_cross_the_seam_of_a_loop() {
    let (mut world, _) = attacking_with(|play| play.looped(true), &[Swing::during(0.9..1.2)]);
    assert_tells(&mut world, 1.5, "start 0.00, Finished 0.20, start 0.90, Finished 1.20");
}

#[test]
fn a_window_closes_when_a_clip_ends() {
    let (mut world, _) = attacking_with(|play| play.start(1.0), &[Swing::lasting(f64::INFINITY)]);
    assert_tells(&mut world, 5.0, "start 1.00, hit 0 1.50, Finished 2.00");
}

#[test]
fn a_hit_stop_keeps_the_window_and_its_hit_list() {
    let (mut world, sword) = attacking(|play| play);
    assert_tells(&mut world, 0.5, "start 0.40, hit 0 0.50");
    world.set_speed(sword, 0.0).unwrap();
    assert_tells(&mut world, 2.0, "");
    assert!((world.clip_time(sword).unwrap() - 0.5).abs() < 1e-9);
    world.set_speed(sword, 0.5).unwrap();
    assert_tells(&mut world, 2.0, "Finished 2.70");
}

#[test]
fn turning_back_leaves_by_the_start_or_opens_the_window_anew() {
    let (mut world, sword) = attacking(|play| play);
    assert_tells(&mut world, 0.45, "start 0.40");
    world.set_speed(sword, -1.0).unwrap();
    assert_tells(&mut world, 1.55, "Finished 0.50");
    world.set_speed(sword, 1.0).unwrap();
    assert_tells(&mut world, 3.0, "start 2.40, hit 0 2.50, Finished 2.60");
    world.set_speed(sword, -1.0).unwrap();
    assert_tells(&mut world, 3.0, "start 5.40, hit 0 5.50, Finished 5.60");
}

#[test]
fn a_speed_that_jitters_on_the_windows_edges_opens_it_once() {
    let (mut world, sword) = attacking(|play| play);
    let mut told = String::new();
    for frame in 0..20 {
        world.set_speed(sword, 1.0 + f64::from(frame % 3 - 1) * 1e-15).unwrap();
        told += &tell(&mut world, 0.05, 1);
    }
    assert_eq!(
        ["start", "hit", "Finished"].map(|word| told.matches(word).count()),
        [1; 3],
        "{told}"
    );
}

#[test]
fn another_clip_cancels_the_window_but_a_refused_one_does_not() {
    let (mut world, sword) = attacking(|play| play);
    assert_tells(&mut world, 0.45, "start 0.40");
    let idle = Playback::new(&Track::baker(2.0).bake(1.0, |_| turned(0.0)).unwrap());
    assert!(matches!(
        world.set_windows(sword, &[Swing::during(3.0..4.0)]),
        Err(Error::OutOfRange { .. })
    ));
    assert_tells(&mut world, 0.1, "hit 0 0.50");
    world.play(sword, &idle).unwrap();
    assert_tells(&mut world, 1.0, "Cancelled 0.55");
    world.stop_playing(sword).unwrap();
    assert_eq!(world.set_speed(sword, 1.0), Err(Error::NotPlaying));
}
