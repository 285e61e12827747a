//! From the saved form to a world. A checksum can be forged, so nothing is trusted.

use super::{ENVELOPE, format};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::{Key, MAX_TIME, Motion, Path};
use crate::track::{Clock, Play, Track};
use crate::world::active::{Active, Subject};
use crate::world::journal::{Departed, Ending, Note, Record};
use crate::world::store::Member;
use crate::world::ticks::{Changes, Ticks};
use crate::world::trail::{Compact, Entry, Place};
use crate::world::windows::{Pass, Window};
use crate::world::{Collider, ColliderId, EndReason, Moment, Party, Role, Swing, SwingId, World};

/// Far beyond any real count of steps or swings, and far from overflow.
const MAX_COUNT: u64 = 1 << 60;

fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(ENVELOPE.corrupt(cause))
}

fn all<T, U>(items: Vec<T>, read: impl FnMut(T) -> Result<U, Error>) -> Result<Vec<U>, Error> {
    items.into_iter().map(read).collect()
}

pub(super) fn world(saved: format::World) -> Result<World, Error> {
    let mut world = World::builder()
        .tolerance(saved.tolerance)
        .history(saved.history)
        .record(saved.record)
        .build()?;
    world.ticks = ticks(saved.step_starts, saved.first_step, saved.oldest_needed_step)?;
    let tracks = all(saved.tracks, |bytes| Track::from_bytes(&bytes))?;
    let reader = Reader { ticks: &world.ticks, tracks: &tracks, history: saved.history };

    let mut empty = Vec::new();
    for (index, slot) in saved.slots.into_iter().enumerate() {
        let Some(saved) = slot else {
            empty.push(index as u32);
            world.store.restore(
                ColliderId::NONE,
                Member::nobody(),
                Vec::new(),
                false,
                reader.ticks,
            );
            continue;
        };
        let (id, is_placed) = (ColliderId::from_bits(saved.id), saved.is_placed);
        require(id.index() == index && id != ColliderId::NONE, "a collider is out of its slot")?;
        world.armed.extend((!saved.windows.is_empty()).then_some(id));
        let (member, trail) = reader.member(saved)?;
        world.store.restore(id, member, trail, is_placed, reader.ticks);
    }
    world.armed.sort_unstable();
    (world.store.free, world.store.added) = (saved.free_slots.clone(), saved.colliders_added);
    let mut free = saved.free_slots;
    free.sort_unstable();
    require(free == empty && saved.colliders_added < 1 << 38, "its lists of colliders disagree")?;
    world.store.recall_extents(reader.ticks, saved.history);

    world.swings.list = all(saved.swings, |swing| reader.active(swing))?;
    world.swings.begun = saved.swings_begun;
    world.swings.unreported = saved.unreported.into_iter().map(interruption).collect();
    let ids = world.swings.list.iter().map(|swing| swing.id.to_bits());
    require(
        saved.swings_begun < MAX_COUNT
            && ids.chain([saved.swings_begun + 1]).is_sorted_by(|a, b| a < b),
        "its swings are out of order",
    )?;
    for origin in world.swings.list.iter().filter_map(|swing| swing.rules.line_from) {
        world.store.index(origin)?;
    }

    world.journal.records.extend(all(saved.records, |record| reader.record(record))?);
    for (saved, time) in saved.departed {
        let id = ColliderId::from_bits(saved.id);
        let (member, trail) = reader.member(saved)?;
        world.journal.departed.push_back(Departed { id, time, trail, member });
    }
    Ok(world)
}

fn ticks(starts: Vec<f64>, first: u64, oldest: u64) -> Result<Ticks, Error> {
    let is_sound = starts.iter().all(|time| time.abs() <= MAX_TIME)
        && starts.is_sorted_by(|a, b| a < b)
        && first < MAX_COUNT
        && (first..first + starts.len() as u64).contains(&oldest);
    require(is_sound, "its steps are out of order")?;
    Ok(Ticks::resume(starts.into(), first, oldest))
}

/// What the parts of a world are checked against.
struct Reader<'a> {
    ticks: &'a Ticks,
    tracks: &'a [Track],
    history: f64,
}

impl Reader<'_> {
    fn member(&self, saved: format::Member) -> Result<(Member, Vec<Entry>), Error> {
        let trail = all(saved.trail, |(stamp, at)| Ok(Entry { stamp, place: place(at)? }))?;
        let is_sound = trail.is_sorted_by(|a, b| a.stamp < b.stamp)
            && trail.last().is_some_and(|last| last.step() <= self.ticks.pending())
            && (trail.len() > 1 || !trail[0].glides());
        require(is_sound, "a collider's poses are out of order")?;
        let mut member = Member { collider: collider(saved.collider)?, extras: None };
        if trail.iter().any(Entry::glides) {
            member.collider.path.check()?;
        }
        if !(saved.enabled.is_empty() && saved.plays.is_empty() && saved.windows.is_empty()) {
            let plays = all(saved.plays, |(step, play)| {
                Ok((step, play.map(|play| self.play(play)).transpose()?))
            })?;
            let extras = member.extras();
            (extras.enabled, extras.plays) = (self.changes(saved.enabled)?, self.changes(plays)?);
            extras.heading = if saved.heads_backwards { -1.0 } else { 1.0 };
            let play = extras.plays.latest().and_then(Option::as_ref);
            extras.windows = all(saved.windows, |window| self.window(window, play))?;
        }
        Ok((member, trail))
    }

    fn changes<T>(&self, changes: Vec<(u64, T)>) -> Result<Changes<T>, Error> {
        let steps = changes.iter().map(|&(step, _)| step).chain([self.ticks.pending() + 1]);
        require(steps.is_sorted_by(|a, b| a < b), "a collider's changes are out of order")?;
        Ok(Changes(changes.into()))
    }

    fn play(&self, saved: format::Play) -> Result<Play, Error> {
        let format::Play { track, time, clip_time, speed, looped } = saved;
        let track =
            self.tracks.get(track as usize).ok_or(ENVELOPE.corrupt("a track is missing"))?;
        let clock = Clock { time, clip_time, speed, looped };
        clock.check(track.duration())?;
        Ok(Play { track: track.clone(), clock })
    }

    fn window(&self, saved: format::Window, play: Option<&Play>) -> Result<Window, Error> {
        let play = play.ok_or(ENVELOPE.corrupt("a window has no clip"))?;
        let mut window = Window::new(&self.swing(saved.rules)?, play)?;
        window.pass = saved.pass.map(|(lap, swing, exit)| Pass {
            lap,
            swing: SwingId::from_bits(swing),
            exit,
        });
        Ok(window)
    }

    fn swing(&self, saved: format::Swing) -> Result<Swing, Error> {
        let swing = Swing { start: saved.start, ..Swing::lasting(saved.end) }
            .rehit(saved.rehit)
            .max_hits(saved.max_hits)
            .view_delay(saved.view_delay)
            .through_blockers(saved.through_blockers)
            .through_clashes(saved.through_clashes)
            .line_from(saved.line_from.map(ColliderId::from_bits))
            .parts(saved.parts.into_iter().map(ColliderId::from_bits))
            .ignored(
                saved.ignored.into_iter().map(|(id, until)| (ColliderId::from_bits(id), until)),
            )
            .user(saved.user);
        swing.checked_times(0.0)?;
        require(swing.view_delay <= self.history, "a swing looks back beyond the history")?;
        Ok(swing)
    }

    fn active(&self, saved: format::Active) -> Result<Active, Error> {
        let format::Active { id, weapon, rules, start, end, has_started, hits, cooldowns } = saved;
        let cooldowns: Vec<_> =
            cooldowns.into_iter().map(|(whom, until)| (subject(whom), until)).collect();
        require(start <= end, "a swing ends before it starts")?;
        require(cooldowns.is_sorted_by(|a, b| a.0 < b.0), "a swing's hits are out of order")?;
        let (id, weapon, rules) = (SwingId::from_bits(id), party(weapon), self.swing(rules)?);
        Ok(Active { id, weapon, rules, start, end, has_started, is_over: false, hits, cooldowns })
    }

    fn record(&self, saved: format::Record) -> Result<(SwingId, Record), Error> {
        let note = |format::Note { time, target, subject: whom, until, is_hit, obstacle }| {
            let (target, obstacle) =
                (ColliderId::from_bits(target), obstacle.map(ColliderId::from_bits));
            Note { time, target, subject: subject(whom), until, is_hit, obstacle }
        };
        let record = Record {
            weapon: ColliderId::from_bits(saved.weapon),
            rules: self.swing(saved.rules)?,
            start: saved.start,
            ending: saved.ending.map(|(time, why, planned)| Ending {
                time,
                reason: reason(why),
                planned,
            }),
            notes: saved.notes.into_iter().map(note).collect(),
            forgotten_hits: saved.forgotten_hits,
        };
        require(record.start.abs() <= MAX_TIME, "a recorded swing starts out of range")?;
        Ok((SwingId::from_bits(saved.swing), record))
    }
}

fn collider(saved: format::Collider) -> Result<Collider, Error> {
    let format::Collider { shape, role, owner, team, layers, meets, user, name, path: way } = saved;
    let role = Role::numbered(role).ok_or(ENVELOPE.corrupt("a collider has an unknown role"))?;
    let (shape, name) = (shape.checked()?, name.map(Into::into));
    Ok(Collider { shape, role, owner, team, layers, meets, user, name, path: path(way) })
}

fn path(saved: format::Path) -> Path {
    match saved {
        format::Path::Screw => Path::Screw,
        format::Path::Linear => Path::Linear,
        format::Path::Bezier { up } => Path::Bezier { up: up.into() },
        format::Path::Curve => Path::Curve,
    }
}

fn place(saved: format::Place) -> Result<Place, Error> {
    let pose = |(position, rotation, scale): format::Pose| Pose {
        scale: scale.into(),
        ..Pose::new(position, rotation)
    };
    let place = match saved {
        format::Place::Compact { position, rotation, scale } => {
            Place::Compact(Compact { position, rotation, scale })
        }
        format::Place::Exact(exact) => Place::Exact(Box::new(pose(exact))),
        format::Place::Motion { path: way, keys } => {
            let keys =
                keys.into_iter().map(|(time, at, teleport)| Key { time, pose: pose(at), teleport });
            Place::Motion(Motion::new(keys, path(way))?)
        }
    };
    place.raw_pose(0.0).check()?;
    Ok(place)
}

fn party(format::Party { id, owner, user }: format::Party) -> Party {
    Party { id: ColliderId::from_bits(id), owner, user }
}

fn subject(saved: format::Subject) -> Subject {
    match saved {
        format::Subject::Owner(owner) => Subject::Owner(owner),
        format::Subject::Collider(id) => Subject::Collider(ColliderId::from_bits(id)),
    }
}

fn reason(saved: format::EndReason) -> EndReason {
    match saved {
        format::EndReason::Finished => EndReason::Finished,
        format::EndReason::Blocked => EndReason::Blocked,
        format::EndReason::Clashed => EndReason::Clashed,
        format::EndReason::MaxHits => EndReason::MaxHits,
        format::EndReason::Cancelled => EndReason::Cancelled,
        format::EndReason::Removed => EndReason::Removed,
    }
}

fn interruption(saved: format::Interruption) -> (Moment, EndReason) {
    let format::Interruption { time, swing, swing_user, weapon, reason: why } = saved;
    (
        Moment { time, swing: SwingId::from_bits(swing), swing_user, weapon: party(weapon) },
        reason(why),
    )
}
