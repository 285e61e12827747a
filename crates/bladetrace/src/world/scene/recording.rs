//! What a recording world remembers, retold in terms that set it up again.

use std::collections::BTreeMap;

use super::cast::{Actor, Cue, Scene};
use super::performer::Performer;
use crate::error::Error;
use crate::motion::{Key, Motion, Path};
use crate::world::calls::World;
use crate::world::store::{Trail, View};
use crate::world::swings::{Record, Subject};
use crate::world::terms::{ColliderId, EndReason, Swing};

impl World {
    /// The last [recorded](crate::WorldBuilder::record) seconds as a scene, which replays to the
    /// same events within the tolerance. `bladetrace-assets` writes it to a file.
    pub fn recording(&self) -> Result<Scene, Error> {
        if !self.journal.is_on {
            return Err(Error::NotRecorded);
        }
        let departed = self.journal.departed.iter();
        let departed = departed.filter_map(|gone| {
            let view = self.journal.view(gone, &self.store, &self.ticks)?;
            Some((gone.member.id, (view, Some(gone.time))))
        });
        let living =
            self.colliders().map(|id| (id, (self.store.view(id.index(), &self.ticks), None)));
        let mut scene = Scene { tolerance: self.tolerance(), ..Scene::new() };
        let (mut cast, mut performers) = (Cast::default(), BTreeMap::new());
        for (id, (view, removed)) in departed.chain(living).collect::<BTreeMap<_, _>>() {
            let mut actor = self.actor(&view, removed)?;
            if let Some((figure, owner)) = view.body.figure().zip(view.body.owner) {
                let place = *performers.entry(figure.id).or_insert(scene.performers.len());
                if place == scene.performers.len() {
                    let (motion, later_motions) = self.motions(view.trail, figure.rig.path)?;
                    let (team, bare) = (figure.team, Performer::recorded(&figure.rig, owner));
                    scene.performers.push(Performer { team, motion, later_motions, ..bare });
                }
                actor =
                    actor.on(place, figure.rig.skeleton.bones()[view.member.bone as usize].name());
            }
            let new_id = scene.add(actor);
            cast.ids.insert(id, (new_id, removed.unwrap_or(f64::INFINITY)));
            cast.subjects.entry(Subject::of(id, view.collider())).or_default().push(id);
        }
        for record in self.journal.records.values() {
            scene.swings.extend(self.retell(record, &cast));
        }
        Ok(scene)
    }

    /// The remembered steps, each with its start and end.
    fn steps(&self) -> impl Iterator<Item = (u64, f64, f64)> {
        let times = |step| Some((step, self.ticks.start(step)?, self.ticks.start(step + 1)?));
        (self.ticks.oldest..self.ticks.pending()).map_while(times)
    }

    /// A root's first motion, and each later one with its time.
    fn motions(&self, trail: Trail, path: Path) -> Result<Motions, Error> {
        let (mut motions, mut keys, mut since) = (Vec::<(f64, Motion)>::new(), Vec::new(), 0.0);
        for (step, start, end) in self.steps() {
            if let Some(motion) = trail.motion_in(step) {
                if !keys.is_empty() {
                    motions.push((since, Motion::new(keys.drain(..), path)?));
                }
                if motions.last().is_none_or(|(_, last)| last != motion) {
                    motions.push((start, motion.clone()));
                }
                continue;
            }
            let (leg, _) = trail.leg_at(&self.ticks, step, start, path);
            if keys.is_empty() {
                since = start;
                keys.extend(
                    leg.before.map(|(pose, earlier_by)| Key::new(start - earlier_by, pose)),
                );
                keys.push(Key::new(start, leg.from));
            } else if trail.jumps_in(step) {
                keys.push(Key::teleport(start, leg.from));
            }
            push_key(&mut keys, Key::new(end, leg.to));
        }
        if !keys.is_empty() {
            motions.push((since, Motion::new(keys, path)?));
        }
        let mut motions = motions.into_iter();
        Ok((motions.next().map(|(_, motion)| motion), motions.collect()))
    }

    fn actor(&self, view: &View, removed: Option<f64>) -> Result<Actor, Error> {
        let mut actor = Actor::new(view.collider().clone());
        if view.body.figure().is_none() {
            let (first, later) = self.motions(view.trail, view.collider().path)?;
            actor.motion = first;
            actor.cues.extend(later.into_iter().map(|(time, motion)| (time, Cue::Follow(motion))));
        }
        let (mut enabled, mut play) = (true, None);
        for (step, start, _) in self.steps() {
            if enabled != view.enabled_at(step, start).0 {
                enabled = !enabled;
                actor.cues.push((start, Cue::Enable(enabled)));
            }
            let now_playing =
                view.body.tracks().and_then(|tracks| tracks.plays.at(start).0?.as_ref());
            if play.map(std::ptr::from_ref) != now_playing.map(std::ptr::from_ref) {
                play = now_playing;
                let cue = play.map_or(Cue::StopPlaying, |play| Cue::Play(play.playback()));
                actor.cues.push((start, cue));
            }
        }
        if let Some(removed) = removed {
            actor.cues.retain(|&(time, _)| time < removed);
            actor.cues.push((removed, Cue::Remove));
        }
        actor.cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(actor)
    }

    /// A swing as it would go on from the start of the recording, with what it had touched by then.
    fn retell(&self, record: &Record, cast: &Cast) -> Option<(ColliderId, Swing)> {
        let start = record.start.max(self.time() - self.settings.record);
        let end = match record.ending {
            Some(ending) if ending.time < start => return None,
            Some(ending) if ending.reason == EndReason::Cancelled => ending.time,
            _ => self.planned_end(record),
        };
        let alive = |id: &ColliderId| {
            cast.ids.get(id).filter(|(_, removed)| *removed > start).map(|(id, _)| *id)
        };
        let past = record.notes.iter().filter(|note| note.time < start);
        let hits = record.forgotten_hits + past.clone().filter(|note| note.is_hit).count() as u32;
        let cooldowns = past.filter(|note| note.until > start).filter_map(|note| {
            let members = cast.subjects.get(&note.subject).filter(|_| note.obstacle.is_none())?;
            Some((members.iter().find_map(alive)?, note.until))
        });
        let rules = &record.rules;
        let ignored = rules.ignored.iter().filter_map(|(id, until)| Some((alive(id)?, *until)));
        let swing = Swing {
            start: Some(start),
            end,
            max_hits: rules.max_hits.map(|most| most.saturating_sub(hits)),
            line_from: rules.line_from.map_or(Some(None), |id| alive(&id).map(Some))?,
            parts: rules.parts.iter().filter_map(alive).collect(),
            ignored: ignored.chain(cooldowns).collect(),
            ..rules.clone()
        };
        (start < end).then_some((alive(&record.weapon)?, swing))
    }
}

type Motions = (Option<Motion>, Vec<(f64, Motion)>);

/// The recorded colliders.
#[derive(Default)]
struct Cast {
    /// Each one's id in the scene, and when it was removed.
    ids: BTreeMap<ColliderId, (ColliderId, f64)>,
    subjects: BTreeMap<Subject, Vec<ColliderId>>,
}

/// Thins out a held pose. Its last two keys stay, since they bend a curve that follows.
fn push_key(keys: &mut Vec<Key>, key: Key) {
    if let [.., first, middle, last] = keys[..]
        && [first, middle, last].iter().all(|held| held.pose == key.pose)
        && !middle.teleport
    {
        keys.remove(keys.len() - 2);
    }
    keys.push(key);
}
