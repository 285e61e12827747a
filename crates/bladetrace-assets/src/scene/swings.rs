//! A scene's swings, and what the game does about them.

use std::collections::HashMap;

use bladetrace::scene::{Cue, Direction, Scene};
use bladetrace::{ColliderId, Swing, World};

use super::schema;
use crate::error::Error;
use crate::names;

pub(super) type Ids = HashMap<String, ColliderId>;

fn find(name: &str, ids: &Ids) -> Result<ColliderId, Error> {
    let unknown = || names::unknown("collider", name, ids.keys().map(String::as_str));
    ids.get(name).copied().ok_or_else(unknown)
}

pub(super) fn swing(json: &schema::Swing, ids: &Ids) -> Result<(ColliderId, Swing), Error> {
    let id = |name: &String| find(name, ids);
    let ignored = |json: &schema::Ignored| Ok((id(&json.target)?, json.until.unwrap_or(f64::MAX)));
    let swing = Swing::during(json.start..json.end)
        .rehit(json.rehit)
        .max_hits(json.max_hits)
        .settle(json.settle)
        .view_delay(json.view_delay)
        .view_frame(json.view_frame.as_ref().map(id).transpose()?)
        .through_blockers(json.through_blockers)
        .through_clashes(json.through_clashes)
        .line_from(json.line_from.as_ref().map(id).transpose()?)
        .parts(json.parts.iter().map(id).collect::<Result<Vec<_>, _>>()?)
        .ignored(json.ignored.iter().map(ignored).collect::<Result<Vec<_>, Error>>()?)
        .user(json.user);
    Ok((id(&json.weapon)?, swing))
}

/// Refuses a swing that needs a collider which is gone by its start.
pub(super) fn check_presence(json: &schema::Swing, ids: &Ids, scene: &Scene) -> Result<(), Error> {
    let start = json.start.max(json.told.unwrap_or(json.start));
    for name in [&json.weapon].into_iter().chain(&json.parts).chain(&json.line_from) {
        let mut cues = scene.actors[find(name, ids)?.index()].cues.iter();
        if let Some((time, _)) = cues.find(|(time, cue)| *cue == Cue::Remove && *time <= start) {
            let cause = format!("it starts at {start}, but {name:?} is removed at {time}");
            return Err(Error::invalid(cause));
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
