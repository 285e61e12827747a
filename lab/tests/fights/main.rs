//! Fights in which the game reacts give the same events at any rate, after a restore, and from
//! their recording. `FIGHTS=5000` plays more of them.

mod fight;

use bladetrace::{Event, World};
use fight::{Game, REACTIONS, SECONDS, fight};

/// Fights in which several contacts and reactions fall on one moment, or a contact is very fast.
const HARD: [u64; 15] = [34, 55, 70, 101, 112, 116, 131, 165, 181, 194, 241, 277, 408, 426, 485];

fn seeds() -> impl Iterator<Item = u64> {
    (0..std::env::var("FIGHTS").map_or(30, |count| count.parse().unwrap())).chain(HARD)
}

fn play(world: &mut World, game: &mut Game, fps: f64, until: f64) -> Vec<Event> {
    let mut events = Vec::new();
    while world.time() < until {
        let end = ((world.time() * fps + 0.5).floor() + 1.0) / fps;
        events.extend(game.tick(world, end.min(SECONDS)).unwrap());
    }
    events
}

/// Each event's kind, weapon, target and time, in that order.
fn summary(events: &[Event], with_swings: bool) -> Vec<((String, u64, u64), f64)> {
    let row = |event: &Event| {
        let what = match event {
            Event::Hit(strike) => ("hit".into(), strike.weapon.user, strike.target.user),
            Event::Blocked(strike) => ("block".into(), strike.weapon.user, strike.target.user),
            Event::Clash(strike) => ("clash".into(), strike.weapon.user, strike.target.user),
            Event::Unresolved(..) => panic!("{event:?}"),
            _ if !with_swings => return None,
            Event::SwingStarted(moment) => ("start".into(), moment.weapon.user, 0),
            Event::SwingEnded(moment, reason) => (format!("{reason:?}"), moment.weapon.user, 0),
            Event::ClipEnded(end) => ("clip".into(), end.owner, end.slot.into()),
            _ => return None,
        };
        Some((what, event.time()))
    };
    let mut rows: Vec<_> = events.iter().filter_map(row).collect();
    rows.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    rows
}

/// The earliest event that one has and the other lacks.
fn difference(a: &[Event], b: &[Event], with_swings: bool) -> Option<String> {
    let [a, mut b] = [a, b].map(|events| summary(events, with_swings));
    let mut odd = Vec::new();
    for row in a {
        match b.iter().position(|other| other.0 == row.0 && (other.1 - row.1).abs() < 1e-3) {
            Some(place) => _ = b.remove(place),
            None => odd.push(("lacks", row)),
        }
    }
    odd.extend(b.into_iter().map(|row| ("adds", row)));
    odd.into_iter().min_by(|a, b| a.1.1.total_cmp(&b.1.1)).map(|odd| format!("{odd:?}"))
}

fn whole(seed: u64, fps: f64) -> (World, Game, Vec<Event>) {
    let (mut world, mut game) = fight(seed).unwrap();
    let events = play(&mut world, &mut game, fps, SECONDS);
    (world, game, events)
}

#[test]
fn the_tick_rate_does_not_matter() {
    let (mut reactions, mut faults) = ([0; REACTIONS], Vec::new());
    for seed in seeds() {
        let (_, game, expected) = whole(seed, 60.0);
        reactions.iter_mut().zip(game.reactions).for_each(|(all, own)| *all += own);
        let fault = |fps| Some((seed, fps, difference(&expected, &whole(seed, fps).2, true)?));
        faults.extend([0.4, 7.3, 20.0, 128.0].into_iter().find_map(fault));
    }
    assert!(faults.is_empty(), "{} fights differ: {faults:?}", faults.len());
    assert!(reactions.iter().all(|&count| count > 30), "{reactions:?}");
}

#[test]
fn a_restored_world_goes_on_bit_for_bit() {
    for seed in seeds() {
        let ((mut world, mut game), mut events) = (fight(seed).unwrap(), Vec::new());
        for part in 1..=10 {
            events.extend(play(&mut world, &mut game, 20.0, SECONDS * f64::from(part) / 10.0));
            world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
        }
        assert_eq!(events, whole(seed, 20.0).2, "seed {seed}");
    }
}

#[test]
fn the_recording_replays_the_same_contacts() {
    let fault = |seed| {
        let (world, _, expected) = whole(seed, 30.0);
        let scene = world.recording().unwrap();
        [11.0, 30.0, 90.0].into_iter().find_map(|fps| {
            let mut events = scene.run(fps).unwrap();
            events.retain(|event| event.time() < SECONDS - 0.05);
            let early = expected.iter().filter(|event| event.time() < SECONDS - 0.05);
            Some((seed, fps, difference(&early.copied().collect::<Vec<_>>(), &events, false)?))
        })
    };
    let faults: Vec<_> = seeds().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} fights differ: {faults:?}", faults.len());
}
