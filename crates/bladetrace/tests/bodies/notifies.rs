//! Notifies and timers.

use super::*;

/// A second long, with a step at 0.25 s and a span from 0.5 to 0.75 s.
fn marked() -> Clip {
    turning(1, [0.0, 100.0], 1.0)
        .notify("step", 0.25)
        .unwrap()
        .notify_span("cancel", 0.5..0.75)
        .unwrap()
}

fn playing(builder: WorldBuilder, layer: Layer) -> (World, BodyId) {
    let (mut world, body) = arena(builder, &[]);
    world.play_on(body, LEGS, layer).unwrap();
    (world, body)
}

#[test]
fn they_come_in_each_lap_at_any_speed_and_backwards() {
    let (mut world, _) = playing(World::builder(), Layer::new(&marked()).looped(true).speed(2.5));
    assert_tells(
        &mut world,
        0.8,
        "step 0.10, +cancel 0.20, -cancel 0.30, step 0.50, +cancel 0.60, -cancel 0.70",
    );
    let (mut world, _) = playing(World::builder(), Layer::new(&marked()).speed(-1.0));
    assert_tells(&mut world, 2.0, "+cancel 0.25, -cancel 0.50, step 0.75, end 0 1.00");
}

#[test]
fn those_at_a_clips_ends_come_once() {
    let clip =
        turning(1, [0.0, 9.0], 0.5).notify("first", 0.0).unwrap().notify("last", 0.5).unwrap();
    assert_tells(
        &mut playing(World::builder(), Layer::new(&clip)).0,
        1.0,
        "first 0.00, last 0.50, end 0 0.50",
    );
}

#[test]
fn a_span_that_is_cut_off_still_ends() {
    type Cut = fn(&mut World, BodyId) -> Result<(), Error>;
    let cuts: [Cut; 4] = [
        |world, body| world.play_on(body, LEGS, Layer::empty()),
        |world, body| world.play_on(body, LEGS, Layer::empty().fade_in(0.3)),
        |world, body| world.set_layer_weight(body, LEGS, 0.0, 0.0),
        |world, body| world.play_on(body, ARMS, Layer::new(&turning(1, [0.0, 9.0], 9.0))),
    ];
    for cut in cuts {
        let (mut world, body) = playing(World::builder(), Layer::new(&marked()).looped(true));
        assert_tells(&mut world, 0.6, "step 0.25, +cancel 0.50");
        assert_eq!(Vec::from_iter(world.open_notifies(body).unwrap()), ["cancel"]);
        cut(&mut world, body).unwrap();
        world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        assert_tells(&mut world, 2.0, "-cancel 0.60");
        assert_eq!(world.open_notifies(body).unwrap().count(), 0);
    }
}

#[test]
fn footsteps_go_on_under_an_attack_and_through_a_change_of_gait() {
    let run = turning(3, [0.0, 9.0], 1.0).notify("step", 0.3).unwrap();
    let (mut world, body) =
        playing(World::builder(), Layer::blend([(&marked(), 1.0), (&run, 0.0)]).looped(true));
    world.play_on(body, ARMS, Layer::new(&turning(1, [0.0, 9.0], 9.0)).mask("spine", 1.0)).unwrap();
    assert_tells(&mut world, 0.27, "step 0.25");
    world.set_layer_shares(body, LEGS, &[0.0, 1.0], 0.1).unwrap();
    assert_tells(&mut world, 1.5, "step 1.30");
}

#[test]
fn a_layer_that_continues_keeps_its_span_open() {
    let (mut world, body) = playing(World::builder(), Layer::new(&marked()));
    world.step(0.6).unwrap();
    world
        .play_on(body, LEGS, Layer::new(&marked()).clip_start(0.6).speed(0.5).continues(true))
        .unwrap();
    assert_tells(&mut world, 1.0, "-cancel 0.90");
}

#[test]
fn a_late_layer_gives_what_it_has_passed() {
    for (history, expected) in [
        (1.0, "step 0.65, +cancel 0.90, -cancel 1.15"),
        (0.0, "step 1.00, +cancel 1.00, -cancel 1.15"),
    ] {
        let (mut world, body) = arena(World::builder().history(history), &[]);
        world.step(1.0).unwrap();
        world.play_on(body, LEGS, Layer::new(&marked()).at(0.4)).unwrap();
        assert_tells(&mut world, 1.3, expected);
    }
}

#[test]
fn a_bodys_clock_holds_its_notifies_and_timers_but_not_the_worlds() {
    let (mut world, body) = playing(World::builder(), Layer::new(&marked()));
    world.set_timer(body, 1, 0.3).unwrap();
    world.set_timer(None, 1, 0.3).unwrap();
    world.step(0.1).unwrap();
    world.hit_stop(world.find_collider(body, "sword").unwrap(), 0.1).unwrap();
    world.set_rate(body, 0.5).unwrap();
    world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_tells(&mut world, 0.7, "timer 1 0.30, step 0.50, timer 1 0.60");
}

#[test]
fn a_timer_is_replaced_stopped_and_gone_with_its_body() {
    let (mut world, body) = arena(World::builder(), &[]);
    for (body, key, seconds) in [
        (None, 1, Some(0.1)),
        (None, 1, Some(0.5)),
        (None, 2, Some(0.2)),
        (None, 2, None),
        (Some(body), 3, Some(0.3)),
    ] {
        world.set_timer(body, key, seconds).unwrap();
    }
    world.despawn(body).unwrap();
    assert_tells(&mut world, 0.5, "timer 1 0.50");
    assert_eq!(world.set_timer(body, 1, 0.1), Err(Error::StaleBody));
    assert!(matches!(world.set_timer(None, 1, f64::NAN), Err(Error::NotFinite { .. })));
}

#[test]
fn a_timer_that_is_set_again_at_its_end_keeps_its_beat() {
    let (mut world, mut times) = (World::new(), Vec::new());
    world.set_timer(None, 0, 0.25).unwrap();
    while let Some(event) = world.next_event(1.1).unwrap() {
        times.push(event.time());
        world.set_timer(None, 0, 0.25).unwrap();
    }
    assert_eq!(times, [0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn a_bad_notify_is_refused() {
    for (name, time) in [("step", 1.1), ("step", f64::NAN), ("", 0.5), (&"x".repeat(40), 0.5)] {
        assert!(marked().notify(name, time).is_err(), "{name} at {time}");
    }
}
