//! A scene as a page: its true motion, beside what a game that sees only frames would make of it.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use bladetrace::scene::{Actor, Scene};
use bladetrace::{Event, Role, Vec3};
use bladetrace_assets::scene::Loaded;
use glam::DVec3;

use super::film::{self, Film};
use super::report::row;
use super::{Args, PathName, skeletons};
use crate::view::{self, Body, Choice, Entry, Framing, Page, Take, Variant, Verdict};

const METHODS: [(Option<PathName>, &str); 5] = [
    (None, "The scene's own motion"),
    (Some(PathName::Curve), "Frame poses, curve path"),
    (Some(PathName::Screw), "Frame poses, screw path"),
    (Some(PathName::Linear), "Frame poses, linear path"),
    (Some(PathName::Bezier), "Frame poses, Bézier path"),
];
/// These are offered beside `--fps`, for a scene of up to so many seconds.
const OTHER_RATES: ([f64; 3], f64) = ([10.0, 30.0, 60.0], 60.0);
const JUDGED: &str = "Missed and ghost hits are judged against the scene's own motion.";
const DELAYED: &str =
    "A swing with a view delay strikes where a target was. The view shows where it is.";

pub fn build(loaded: &Loaded, title: String, up: Vec3, args: &Args) -> Result<Page> {
    let scene = &loaded.scene;
    let live = film::windows(scene, scene.replay(args.fps))?;
    let planned = scene.swings.iter().map(|(_, swing)| swing.get_times());
    let windows = || planned.clone().map(|times| [times.start, times.end]).chain(live.clone());
    let delay = scene.swings.iter().map(|(_, swing)| swing.get_view_delay()).fold(0.0, f64::max);
    let start = windows().map(|[start, _]| start).reduce(f64::min).unwrap_or(0.0) - delay;
    let times = [start, windows().map(|[_, end]| end).fold(start, f64::max)];
    let mut rates = vec![args.fps];
    rates.extend(OTHER_RATES.0.into_iter().filter(|_| times[1] - times[0] <= OTHER_RATES.1));
    rates.sort_by(f64::total_cmp);
    rates.dedup();

    let bodies = film::bodies(scene, args.fps, times)?;
    let truth = Film::shoot(scene, &bodies, args.fps, None)?;
    let mut variants = Vec::new();
    for (name, _) in METHODS {
        for &fps in &rates {
            let film = Film::shoot(scene, &bodies, fps, name.map(|name| name.path(up)))?;
            variants.push(variant(scene, film, &truth.events));
        }
    }
    let skeletons = skeletons::all(loaded, args.fps, times)?;
    let count = truth.events.iter().filter_map(Event::strike).count();
    let moment =
        truth.events.iter().find(|event| event.strike().is_some()).map_or(start, Event::time);
    let take = Take {
        name: format!("From {:.3} to {:.3} s", times[0], times[1]),
        times,
        moment,
        framing: Framing::new(
            up.into(),
            &truth.sweeps,
            &skeletons,
            &extremes(scene, &bodies, moment),
        ),
        windows: truth.windows,
        bodies,
        skeletons,
        truth: truth.sweeps,
        variants,
    };
    let method = METHODS.iter().position(|(name, _)| *name == args.sampled).unwrap_or(0);
    let rate = rates.iter().position(|&fps| fps == args.fps).unwrap_or(0);
    Ok(Page {
        title,
        headline: format!(
            "Colliders: {}. Swings: {}. Hits, blocks and clashes: {count}.",
            scene.actors.len(),
            scene.swings.len()
        ),
        notes: [JUDGED]
            .into_iter()
            .chain((delay > 0.0).then_some(DELAYED))
            .map(str::to_owned)
            .collect(),
        methods: METHODS.map(|(_, title)| title.to_owned()).into(),
        rates,
        takes: vec![take],
        choice: Choice { take: 0, method, rate },
        chart: None,
        tolerance: scene.tolerance,
    })
}

/// Points that the view must hold. Blockers give none, as a floor may be far larger than the fight.
fn extremes(scene: &Scene, bodies: &[Body], time: f64) -> Vec<DVec3> {
    let fighters =
        bodies.iter().zip(&scene.actors).filter(|(_, a)| a.collider.get_role() != Role::Blocker);
    let around = |(points, radius): (Vec<DVec3>, f64)| {
        let offsets = DVec3::AXES.map(|axis| [axis * radius, axis * -radius]);
        points
            .into_iter()
            .flat_map(move |point| offsets.into_iter().flatten().map(move |by| point + by))
    };
    fighters.filter_map(|(body, _)| body.at(time)).flat_map(around).collect()
}

/// Pairs each event with the earliest true one of the same kind, weapon and target.
fn variant(scene: &Scene, film: Film, truth: &[Event]) -> Variant {
    let key = |event: &Event| {
        Some((
            row(scene, event)?.kind,
            event.strike()?.weapon.id.index(),
            event.strike()?.target.id.index(),
        ))
    };
    let mut unmatched = BTreeMap::<_, VecDeque<_>>::new();
    for (key, event) in truth.iter().filter_map(|event| Some((key(event)?, event))) {
        unmatched.entry(key).or_default().push_back(event);
    }
    let mut events = Vec::new();
    for event in &film.events {
        let is_true = key(event).and_then(|key| unmatched.get_mut(&key)?.pop_front()).is_some();
        events.extend(entry(scene, event, Verdict::of(is_true, event.strike().is_some())));
    }
    events.extend(
        unmatched.into_values().flatten().filter_map(|event| entry(scene, event, Verdict::Missed)),
    );
    events.sort_by(|a, b| a.time.total_cmp(&b.time));

    let unstruck = |actor: &Actor| {
        if actor.collider.get_role() == Role::Weapon { Verdict::Weapon } else { Verdict::Clear }
    };
    let mut verdicts: Vec<_> = scene.actors.iter().map(unstruck).collect();
    for (body, verdict) in events.iter().filter_map(|event| Some((event.body?, event.verdict))) {
        // A wrong verdict is not hidden by a later right one.
        if matches!(verdicts[body], Verdict::Clear | Verdict::Hit) {
            verdicts[body] = verdict;
        }
    }
    Variant {
        summary: view::summary(&events),
        sweeps: film.sweeps,
        frames: film.frames,
        verdicts,
        events,
    }
}

fn entry(scene: &Scene, event: &Event, verdict: Verdict) -> Option<Entry> {
    let row = row(scene, event)?;
    let who = format!("{} → {}", row.weapon, row.target);
    let (kind, text) = match (verdict, row.kind) {
        (Verdict::Missed, "hit") => ("missed", who),
        (Verdict::Ghost, "hit") => ("ghost", who),
        (Verdict::Missed, kind) => ("missed", format!("{who} ({kind})")),
        (Verdict::Ghost, kind) => ("ghost", format!("{who} ({kind})")),
        (_, kind) => (kind, who),
    };
    let (body, point) =
        event.strike().map(|s| (s.target.id.index(), s.contact.point.into())).unzip();
    Some(Entry { time: row.time, verdict, kind, text, body, point })
}
