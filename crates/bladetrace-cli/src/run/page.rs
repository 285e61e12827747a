//! A scene as a page: its true motion, beside what a game that sees only frames would make of it.

use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use bladetrace::scene::{Actor, Cue, Scene};
use bladetrace::{Affine, Event, Path, Pose, Role, Vec3};
use bladetrace_assets::scene::{ClipSource, Loaded};
use glam::DVec3;

use super::film::{self, Film};
use super::{Args, PathName, row};
use crate::character::{Character, Options};
use crate::view::{self, Body, Choice, Entry, Framing, Page, Skeleton, Take, Variant, Verdict};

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
const MOST_SKELETONS: usize = 8;
/// For all skeletons together.
const MOST_POSES: f64 = 2400.0;

pub fn build(Loaded { scene, clips, .. }: &Loaded, title: String, args: &Args) -> Result<Page> {
    let windows = || scene.swings.iter().map(|(_, swing)| film::window(swing));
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
            let film = Film::shoot(scene, &bodies, fps, name.map(|name| args.path(name)))?;
            variants.push(variant(scene, film, &truth.events));
        }
    }
    let (skeletons, up) = skeletons(scene, clips, times)?;
    let up = up.or(stated_up(scene)).unwrap_or(Vec3::Y);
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

/// Only a Bézier path says which way is up.
fn stated_up(scene: &Scene) -> Option<Vec3> {
    scene.actors.iter().find_map(|actor| match actor.motion.as_ref()?.path() {
        Path::Bezier { up } if up.length() > 0.0 => Some(up * up.length().recip()),
        _ => None,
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
    let who = row.target.map_or(row.weapon.clone(), |target| format!("{} → {target}", row.weapon));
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

/// A skeleton for each performance of a clip, and the up axis of their files.
fn skeletons(
    scene: &Scene,
    clips: &[ClipSource],
    times: [f64; 2],
) -> Result<(Vec<Skeleton>, Option<Vec3>)> {
    let mut performances = Vec::new();
    for source in clips {
        let Actor { motion, playback: Some(play), cues, .. } =
            &scene.actors[source.collider.index()]
        else {
            continue;
        };
        // After a change of motion, the file no longer says where the body is.
        let changes = cues.iter().filter(|(_, cue)| !matches!(cue, Cue::Enable(_)));
        let end = changes.map(|(time, _)| *time).fold(times[1], f64::min);
        let clock = (
            play.get_start().unwrap_or(0.0),
            play.get_clip_start(),
            play.get_speed(),
            play.get_looped(),
        );
        let performance = (&source.file, &source.clip, source.scale, motion, clock, end);
        if performances.len() < MOST_SKELETONS
            && end >= times[0]
            && !performances.contains(&performance)
        {
            performances.push(performance);
        }
    }
    let step = ((times[1] - times[0]) * performances.len() as f64 / MOST_POSES).max(1.0 / 120.0);
    let (mut skeletons, mut up) = (Vec::new(), None);
    for (file, clip, scale, motion, (start, from, speed, looped), end) in performances {
        let character = Character::load(&Options {
            file: file.clone(),
            scale: Some(scale),
            ..Options::default()
        })?;
        let (model, resize) = (&character.model, Affine::from(Pose::IDENTITY.with_scale(scale)));
        let clip = model.find_clip(clip.as_deref())?;
        let root =
            |time| motion.as_ref().map_or(Affine::IDENTITY, |motion| motion.pose_at(time).into());
        let mut skeleton = Skeleton::new(&character, root(times[0]).stretch());
        for time in view::times_over([times[0], end], step) {
            let clip_time = from + (time - start) * speed;
            let wraps = looped && clip.duration() > 0.0;
            let clip_time = if wraps { clip_time.rem_euclid(clip.duration()) } else { clip_time };
            skeleton.place(time, root(time) * resize, &model.pose(clip, clip_time));
        }
        skeletons.push(skeleton);
        up = up.or(model.up());
    }
    Ok((skeletons, up))
}
