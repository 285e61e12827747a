//! Following an engine's player, at several frame rates.

use super::*;

/// Follows an engine for some seconds, and demands these hits at each rate. `engine` gets a frame's start and its end.
#[track_caller]
fn assert_hits<'a>(
    rates: &[u32],
    seconds: u32,
    expected: &str,
    engine: impl Fn(f64, f64) -> Vec<Report<'a>>,
) {
    for &rate in rates {
        let (mut world, body) = arena(World::builder().record(9.0), &[30, 70]);
        let (mut follower, mut hits) = (Follower::new(body), Vec::new());
        for frame in 1..=rate * seconds {
            let end = f64::from(frame) / f64::from(rate);
            let reports = engine(world.time(), end);
            follower.report(&mut world, end, &reports).unwrap();
            hits.extend(
                world.step_to(end).unwrap().iter().filter(|event| event.strike().is_some()),
            );
        }
        assert_eq!(words(&hits).join(", "), expected, "at {rate} fps");
        let replayed = Vec::from_iter(
            world
                .recording()
                .unwrap()
                .run(1.0)
                .unwrap()
                .into_iter()
                .filter(|event| event.strike().is_some()),
        );
        assert_eq!(words(&replayed), words(&hits));
    }
}

const RATES: &[u32] = &[2, 7, 30, 240];

#[test]
fn a_clip_that_plays_on_loops_or_goes_to_and_fro() {
    let cut = Layer::new(&cut());
    assert_hits(RATES, 2, "hit 30 0.30, hit 70 0.70", |_, end| {
        vec![Report::new(0, &cut, end.min(1.0))]
    });
    let laps = "hit 30 0.20, hit 70 0.47, hit 30 0.87, hit 70 1.13, hit 30 1.53, hit 70 1.80";
    assert_hits(&[1, 2, 7, 240], 2, laps, |start, end| {
        vec![Report::new(0, &cut, 1.5 * end % 1.0).speed(1.5).looped(true).from(1.5 * start % 1.0)]
    });
    assert_hits(RATES, 2, "hit 30 0.25, hit 70 0.58, hit 70 1.08, hit 30 1.42", |_, end| {
        vec![
            Report::new(0, &cut, (1.0 - (1.0 - 1.2 * end).abs()).max(0.0))
                .speed(if 1.2 * end < 1.0 { 1.2 } else { -1.2 }),
        ]
    });
}

#[test]
fn a_paused_clip_that_is_given_its_time_hits_once() {
    let cut = Layer::new(&cut());
    assert_hits(&[7, 30, 240], 2, "hit 30 0.30, hit 70 0.70", |_, end| {
        vec![Report::new(0, &cut, end.min(1.0)).speed(0.0)]
    });
    let again = "hit 30 0.30, hit 70 0.70, hit 30 1.30, hit 70 1.70";
    assert_hits(&[7, 30, 240], 2, again, |_, end| {
        vec![Report::new(0, &cut, if end > 1.0 { end - 1.0 } else { end }).speed(0.0)]
    });
}

#[test]
fn a_correction_neither_repeats_a_hit_nor_loses_one() {
    let cut = Layer::new(&cut());
    for speed in [0.0, 1.0] {
        // Back over the first target, and then forwards over the second.
        let time = |end: f64| (end - if (0.35..0.75).contains(&end) { 0.08 } else { 0.0 }).min(1.0);
        for rate in [20, 60, 240] {
            let (mut world, body) = arena(World::builder(), &[30, 70]);
            let (mut follower, mut hits) = (Follower::new(body), Vec::new());
            for end in (1..=rate).map(|frame| f64::from(frame) / f64::from(rate)) {
                follower
                    .report(&mut world, end, &[Report::new(0, &cut, time(end)).speed(speed)])
                    .unwrap();
                hits.extend(
                    world
                        .step_to(end)
                        .unwrap()
                        .iter()
                        .filter_map(|event| Some(event.strike()?.target.user)),
                );
            }
            assert_eq!(hits, [30, 70], "at {rate} fps and speed {speed}");
        }
    }
}

#[test]
fn a_seek_is_not_swept_and_a_restart_hits_anew() {
    let cut = Layer::new(&cut());
    assert_hits(&[10, 240], 1, "hit 70 0.40", |_, end| {
        vec![Report::new(0, &cut, (end + if end > 0.2 { 0.3 } else { 0.0 }).min(1.0))]
    });
    let restarted = |_, end: f64| {
        vec![Report::new(0, &cut, if end > 0.45 { end - 0.45 } else { end }.min(1.0))]
    };
    assert_hits(&[7, 30, 240], 2, "hit 30 0.30, hit 30 0.75, hit 70 1.15", restarted);
    // Far back, but within the window.
    assert_hits(&[10, 240], 2, "hit 30 0.30, hit 70 1.05", |_, end| {
        vec![Report::new(0, &cut, (end - if end > 0.6 { 0.35 } else { 0.0 }).min(1.0))]
    });
}

#[test]
fn a_clip_that_the_engine_drops_at_its_end_plays_until_then() {
    let cut = Layer::new(&turning(1, [0.0, 75.0], 0.75).window("sword", 0.2..0.75).unwrap());
    assert_hits(RATES, 1, "hit 30 0.30, hit 70 0.70", |_, end| {
        Vec::from_iter((end < 0.75).then(|| Report::new(0, &cut, end)))
    });
}

#[test]
fn a_clip_that_changes_in_its_last_frame_comes_to_its_end_on_time() {
    let cut = Layer::new(&cut());
    for (from, speed, expected) in [(0.5, 2.0, "hit 70 0.60"), (0.58, 1.0, "hit 70 0.67")] {
        let (mut world, body) = arena(World::builder(), &[70]);
        let mut follower = Follower::new(body);
        follower.report(&mut world, 0.5, &[Report::new(0, &cut, 0.5)]).unwrap();
        world.step_to(0.5).unwrap();
        let last = Report::new(0, &cut, 1.0).from(from).speed(speed);
        follower.report(&mut world, 2.0, &[last]).unwrap();
        let events = world.step_to(2.0).unwrap().iter().filter(|own| own.strike().is_some());
        assert_eq!(words(&Vec::from_iter(events.copied())), [expected]);
    }
}

#[test]
fn a_correction_in_a_very_short_frame_is_not_refused() {
    let (cut, (mut world, body)) = (Layer::new(&cut()), arena(World::builder(), &[30]));
    let (mut follower, mut hits) = (Follower::new(body), 0);
    for (end, time) in [(0.25, 0.25), (0.250_001, 0.34), (0.3, 0.39)] {
        follower.report(&mut world, end, &[Report::new(0, &cut, time)]).unwrap();
        hits += world.step_to(end).unwrap().iter().filter_map(Event::strike).count();
    }
    assert_eq!(hits, 1);
}

#[test]
fn clips_that_change_places_or_leave_keep_or_end_their_swings() {
    let [cut, sway] =
        [cut(), turning(3, [0.0, 9.0], 9.0)].map(|clip| Layer::new(&clip).additive_from_rest());
    assert_hits(&[7, 30, 240], 1, "hit 30 0.30, hit 70 0.70", |_, end| {
        let mut both = vec![Report::new(0, &cut, end), Report::new(1, &sway, end)];
        both.rotate_left((end * 29.0) as usize % 2);
        both
    });
    assert_hits(&[10, 240], 1, "hit 30 0.30", |_, end| {
        vec![Report::new(0, &cut, end).leaving(end > 0.5)]
    });
}

#[test]
fn weights_are_swept_to_the_very_end_of_a_fade() {
    let raised = Layer::new(&turning(1, [80.0; 2], 9.0).window("sword", 0.0..9.0).unwrap());
    let rest = Layer::new(&turning(3, [0.0; 2], 9.0));
    assert_hits(&[3, 7, 240], 2, "hit 30 1.30, hit 70 1.70", |_, end| {
        let fade = (end > 1.0)
            .then(|| Report::new(1, &raised, end - 1.0).weight(((end - 1.0) / 0.8).min(1.0)));
        [Report::new(0, &rest, end)].into_iter().chain(fade).collect()
    });
    let keys = [(0.0, 0.0), (0.8, 1.0)];
    assert_hits(&[1], 1, "hit 30 0.30, hit 70 0.70", |_, end| {
        vec![Report::new(0, &raised, end).weights(&keys)]
    });
}

#[test]
fn added_clips_may_weigh_more_than_one_or_less_than_nothing() {
    let change = Channel::rotation(1, Interpolation::Linear, [0.0], [about_z(20.0)]).unwrap();
    let added =
        Layer::new(&Clip::of_changes(&skeleton(), 9.0, [change]).unwrap()).additive_from_rest();
    let (mut world, body) = arena(World::builder(), &[]);
    let mut follower = Follower::new(body);
    for (end, weight) in [(1.0, 0.5), (2.0, 1.25), (3.0, 2.5), (4.0, -1.5)] {
        follower.report(&mut world, end, &[Report::new(0, &added, end).weight(weight)]).unwrap();
        world.step_to(end).unwrap();
        world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        assert_eq!(angle(&world, body), 20.0 * weight);
    }
}

#[test]
fn a_filled_blend_makes_up_its_weights_with_the_rest_pose() {
    let (mut world, body) = arena(World::builder(), &[]);
    for (slot, degrees, weight, expected) in
        [(0, 40.0, 0.25, 10.0), (1, 80.0, 0.25, 30.0), (2, 0.0, 1.5, 15.0)]
    {
        let layer =
            Layer::new(&turning(1, [degrees; 2], 1.0)).in_graph([GraphNode::filled(0, 1.0)]);
        world.play_on(body, slot, layer.weight(weight)).unwrap();
        world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        assert_eq!(angle(&world, body), expected);
    }
}

#[test]
fn a_hit_stop_holds_the_engine_whether_or_not_it_rewinds() {
    let cut = Layer::new(&cut());
    // The second hit-stop begins in the last frame at 3 fps, so that engine is still ahead.
    for (rate, rewinds, shown) in
        [(3, false, 0.9), (3, true, 0.8), (60, false, 0.8), (60, true, 0.8)]
    {
        let (mut world, body) = arena(World::builder(), &[30, 70]);
        let (mut follower, mut time, mut hits) = (Follower::new(body), 0.0_f64, Vec::new());
        for end in (1..=rate).map(|frame| f64::from(frame) / f64::from(rate)) {
            time += follower.seconds(&world, end).unwrap();
            follower.report(&mut world, end, &[Report::new(0, &cut, time)]).unwrap();
            while let Some(event) = world.next_event(end).unwrap() {
                if let Some(hit) = event.strike() {
                    world.hit_stop(hit.weapon.id, 0.1).unwrap();
                    hits.push(event);
                }
            }
            time -= if rewinds { follower.rewind(&world).unwrap() } else { 0.0 };
        }
        assert_eq!(words(&hits), ["hit 30 0.30", "hit 70 0.80"]);
        assert!((time - shown).abs() < 1e-6, "{time}");
    }
}

#[test]
fn a_bad_report_changes_nothing() {
    let (cut, unarmed, turn) = (
        Layer::new(&cut()),
        Layer::new(&turning(1, [0.0; 2], 1.0).window("axe", 0.0..1.0).unwrap()),
        Layer::turn("spine", Quat::IDENTITY),
    );
    let (mut world, body) = arena(World::builder(), &[]);
    let (mut follower, before, good) =
        (Follower::new(body), world.to_bytes(), Report::new(0, &cut, 0.1));
    let other = Report::new(1, &cut, 0.1);
    for bad in [
        good,
        other.speed(f64::NAN),
        other.weight(1.5),
        other.weights(&[(1.0, 0.0), (0.0, 1.0)]),
        Report::new(1, &unarmed, 0.1),
        Report::new(1, &turn, 0.1),
    ] {
        assert!(follower.report(&mut world, 0.1, &[good, bad]).is_err(), "{bad:?}");
    }
    assert!(follower.report(&mut world, -0.1, &[good]).is_err());
    assert_eq!(world.to_bytes(), before);
}
