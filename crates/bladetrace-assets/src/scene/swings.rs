//! A scene's swings, and what the game does about them.

use std::collections::HashMap;

use bladetrace::scene::{Cue, Direction, Scene};
use bladetrace::{ColliderId, Swing, World};

use super::projectiles::Throws;
use super::schema;
use crate::error::Error;
use crate::names;

pub(super) type Ids = HashMap<String, ColliderId>;

pub(super) fn find(name: &str, ids: &Ids) -> Result<ColliderId, Error> {
    let unknown = || names::unknown("collider", name, ids.keys().map(String::as_str));
    ids.get(name).copied().ok_or_else(unknown)
}

pub(super) fn swing(json: &schema::Swing, ids: &Ids) -> Result<(ColliderId, Swing), Error> {
    let id = |name: &String| find(name, ids);
    let swing = Swing::during(json.start..json.end)
        .rehit(json.rehit)
        .max_hits(json.max_hits)
        .settle(json.settle)
        .margin(json.margin)
        .min_speed(json.min_speed)
        .per_entry(json.per_entry)
        .view_delay(json.view_delay)
        .view_frame(json.view_frame.as_ref().map(id).transpose()?)
        .through_blockers(json.through_blockers)
        .through_clashes(json.through_clashes)
        .line_from(json.line_from.as_ref().map(id).transpose()?)
        .parts(json.parts.iter().map(id).collect::<Result<Vec<_>, _>>()?)
        .ignored(ignored(&json.ignored, ids)?)
        .user(json.user);
    Ok((id(&json.weapon)?, swing))
}

pub(super) fn ignored(
    json: &[schema::Ignored],
    ids: &Ids,
) -> Result<Vec<(ColliderId, f64)>, Error> {
    json.iter().map(|own| Ok((find(&own.target, ids)?, own.until.unwrap_or(f64::MAX)))).collect()
}

/// Refuses what needs a collider which is gone by its start.
pub(super) fn check_presence<'a>(
    names: impl IntoIterator<Item = &'a String>,
    start: f64,
    (ids, scene, throws): (&Ids, &Scene, &Throws),
) -> Result<(), Error> {
    for name in names {
        let cues = scene.actors[find(name, ids)?.index()].cues.iter();
        let removals = cues.filter(|(_, cue)| *cue == Cue::Remove).map(|own| (own.0, "removed"));
        let mut ends = removals.chain(throws.time_of(name).map(|time| (time, "thrown")));
        if let Some((time, how)) = ends.find(|&(time, _)| time <= start) {
            return Err(Error::invalid(format!(
                "it starts at {start}, but {name:?} is {how} at {time}"
            )));
        }
    }
    Ok(())
}

pub(super) fn directions(json: &schema::Swing, ids: &Ids) -> Result<Vec<Direction>, Error> {
    let most = World::MAX_STEP;
    if let Some(seconds) = json.hit_stop.filter(|seconds| !(0.0..=most).contains(seconds)) {
        return Err(Error::invalid(format!("`hit_stop` must be from 0 to {most}, not {seconds}")));
    }
    let single = [
        json.lethal.then_some(Direction::Lethal),
        json.hit_stop.map(Direction::HitStop),
        json.told.map(Direction::Told),
    ];
    let delays = json.changes.iter().map(|&schema::DelayChange { time, view_delay: seconds }| {
        Direction::Delay { time, seconds }
    });
    let reactions = json.reactions.iter().map(|&schema::Reaction { time, ref target, rejects }| {
        Ok(Direction::Reaction { time, target: find(target, ids)?, rejects })
    });
    single.into_iter().flatten().chain(delays).map(Ok).chain(reactions).collect()
}
