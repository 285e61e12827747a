//! Converts saved worlds of versions 1 and 2.
//!
//! They kept a root's poses by the number of their step, with *detours* by time in place of those. A
//! free collider held its own root and tracks. Version 1 had nothing else; version 2 adds a second half.

use crate::animation::{Clock, Rig, Stack};
use crate::error::Error;
use crate::math::{Pose, Quat, Vec3};
use crate::motion::{MAX_TIME, Motion, NEVER, Playhead, Timeline};
use crate::stored::{Reader, Stored, Writer};
use crate::track::Track;
use crate::world::calls::World;
use crate::world::store::{BodyState, Member, RootMove, Slots, Store, Times, Trail};
use crate::world::swings::{Schedule, Swings, Window, Windows};
use crate::world::terms::{BodyId, Collider, ColliderId};

/// When each remembered step begins, from the one numbered `first` on. The last has not begun.
struct Steps {
    starts: Vec<f64>,
    first: u64,
}

impl Steps {
    fn now(&self) -> f64 {
        self.starts[self.starts.len() - 1]
    }

    /// One that is forgotten counts as the first; one that is to come has no start.
    fn start(&self, step: u64) -> Option<f64> {
        self.starts.get(usize::try_from(step.saturating_sub(self.first)).ok()?).copied()
    }

    /// Values from their times on. Version 1 has the numbers of their steps.
    fn changes<T: Stored>(&self, input: &mut Reader) -> Result<Vec<(f64, T)>, Error> {
        if input.version > 1 {
            return input.take();
        }
        let timed = |(step, value): (u64, T)| (self.start(step).unwrap_or(f64::NAN), value);
        Ok(input.take::<Vec<_>>()?.into_iter().map(timed).collect())
    }

    /// Whether a root was placed, and its moves, each after twice its step, and one more if it arrives
    /// at that step's end. It gives the root, and when it came into the world.
    fn trail(
        &self,
        mut trail: Trail,
        (is_placed, moves): Stamped,
        detours: &Detours,
    ) -> Option<(Trail, f64)> {
        let added = self.start(moves.first()?.0 / 2)?;
        for (stamp, StoredMove(own)) in moves.into_iter().filter(|_| is_placed) {
            let (step, start) = (stamp / 2, self.start(stamp / 2)?);
            match own {
                RootMove::Jump(pose)
                    if stamp % 2 == 1 && step >= self.first && trail.is_placed() =>
                {
                    trail.aim(pose);
                    if let Some(end) = self.start(step + 1) {
                        trail.depart(self.start(step.saturating_sub(1))?, [start, end], -NEVER);
                    }
                }
                own => trail.set(start, own),
            }
        }
        let planned = trail.clone();
        for (time, detour) in detours.iter().flat_map(|(_, detours)| detours) {
            trail.set(
                (time.abs() <= MAX_TIME).then_some(*time)?,
                detour.as_ref().map_or_else(|| planned.onward(*time), |own| own.0.clone()),
            );
            trail.append(planned.after(if detour.is_some() { MAX_TIME } else { *time }).cloned());
        }
        Some((trail, added))
    }
}

type Stamped = (bool, Vec<(u64, StoredMove)>);
/// When the last hit-stop ends, and what the root did in place of its moves.
type Detours = Option<(f64, Vec<(f64, Option<StoredMove>)>)>;

struct StoredMove(RootMove);

impl Stored for StoredMove {
    fn write(&self, _: &mut Writer) {
        unreachable!("only the newest version is written");
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let pose = match input.take::<u8>()? {
            0 => input.take().map(|(position, rotation, scale): (Vec3, [f32; 4], [f32; 3])| {
                Pose { position, rotation: Quat::from(rotation), scale: scale.into() }
            })?,
            1 => input.take()?,
            2 => return Ok(Self(RootMove::Follow(input.take::<Motion>()?, 0.0))),
            _ => return Err(input.garbled()),
        };
        pose.check().map(|()| Self(RootMove::Jump(pose.normalized())))
    }
}

/// A collider, and if it was free, the body that it makes and the windows of its track.
type Entry = (Member, Option<(BodyState, Vec<Window>)>);

fn entry(steps: &Steps, input: &mut Reader) -> Result<Entry, Error> {
    let (id, collider, stamped): (ColliderId, Collider, Stamped) = input.take()?;
    let mut member =
        Member { id, bone: Track::BONE, collider, added: -NEVER, enabled: Timeline::default() };
    steps.changes(input)?.into_iter().for_each(|(time, is_on)| member.enabled.set(time, is_on));
    let (plays, backwards) = (steps.changes::<Option<(Track, Playhead)>>(input)?, input.take()?);
    let windows =
        input.take::<Vec<_>>()?.into_iter().map(|window| Window::stored(id, window)).collect();
    let (detours, mut body): (Detours, _) =
        (input.since(2)?, BodyState::free(&member.collider, BodyState::bare_rig()));
    input.require(
        member
            .enabled
            .iter()
            .map(|own| own.0)
            .chain(plays.iter().map(|own| own.0))
            .all(f64::is_finite),
        "its changes are out of order",
    )?;
    let Some((trail, added)) = steps.trail(body.trail.clone(), stamped, &detours) else {
        return Ok((member, None));
    };

    // In a hit-stop its last track is already timed from the end of that.
    let held_until = detours.map_or(-NEVER, |(until, _)| until);
    let mut stack = Stack::default();
    for (time, play) in plays {
        let layer = play.map(|(track, playhead)| track.layer(playhead, backwards));
        stack = Stack { layers: layer.into_iter().collect(), played: 1, ..stack };
        body.rig.edit().stacks.set(time.min(steps.now()), stack.clone());
    }
    if held_until > steps.now() {
        let clock = Clock::WORLD.held([held_until; 2]);
        body.rig.edit().stacks.set(steps.now(), Stack { clock, ..stack });
    }
    let members = vec![Member { added, ..member.clone() }].into();
    Ok((member, Some((BodyState { trail, members, ..body }, windows))))
}

/// A body that was spawned. It takes its colliders from among `entries`.
fn spawned(
    steps: &Steps,
    entries: &mut [Option<Entry>],
    input: &mut Reader,
) -> Result<BodyState, Error> {
    let (id, owner, team, stamped, enabled, rig): (BodyId, _, _, _, _, Rig) = input.take()?;
    let (view_delay, detours, carried): (_, _, Vec<(usize, usize)>) = input.take()?;
    let (trail, added) =
        steps.trail(Trail::new(rig.path), stamped, &detours).ok_or(input.garbled())?;
    let member = |(index, bone): (usize, usize)| {
        Some(Member { bone, added, ..entries.get_mut(index)?.take()?.0 })
    };
    let members =
        carried.into_iter().map(member).collect::<Option<Vec<_>>>().ok_or(input.garbled())?.into();
    Ok(BodyState {
        id: Some(id),
        owner,
        team,
        view_delay,
        present_state: false,
        flight: None,
        travels: false,
        trail,
        rig: rig.into(),
        enabled,
        members,
    })
}

pub(super) fn world(input: &mut Reader) -> Result<World, Error> {
    let (settings, (starts, first, _)) =
        (super::settings(input)?, input.take::<(Vec<f64>, u64, u64)>()?);
    input.require(
        !starts.is_empty() && starts.is_sorted_by(|a, b| a < b) && first < 1 << 60,
        "its steps are out of order",
    )?;
    let steps = &Steps { starts, first };
    input.take_tracks()?;
    let mut entries =
        input.list(|input| input.take::<bool>()?.then(|| entry(steps, input)).transpose())?;
    let (collider_slots, mut swings) = (input.take::<Slots>()?, Swings::read(input)?);
    let removed = input.list(|input| Ok((entry(steps, input)?, input.take::<f64>()?)))?;

    let (mut bodies, mut schedules) = (Vec::new(), Vec::new());
    let is_new = input.version > 1;
    is_new.then(|| input.take_library()).transpose()?;
    for slot in 0..if is_new { input.take()? } else { entries.len() } {
        let is_filled = if is_new { input.take()? } else { entries[slot].is_some() };
        bodies.push(match is_filled.then(|| input.since::<u8>(2)).transpose()? {
            None => None,
            Some(0) => {
                let entry = entries
                    .get_mut(if is_new { input.take()? } else { slot })
                    .and_then(Option::take);
                let (body, windows) = entry.and_then(|entry| entry.1).ok_or(input.garbled())?;
                schedules.push((slot, Schedule::new(1, windows, None)));
                Some(body)
            }
            Some(_) => Some(spawned(steps, &mut entries, input)?),
        });
    }
    let body_slots =
        if is_new { input.take()? } else { Slots { made: 0, ..collider_slots.clone() } };
    let despawned = match is_new {
        true => input.list(|input| Ok((spawned(steps, &mut [], input)?, input.take::<f64>()?)))?,
        false => Vec::new(),
    };
    let homes: Vec<(usize, BodyId, usize)> = input.since(2)?;
    let (layers, changes, _): (Vec<(BodyId, _)>, _, Option<u32>) = input.since(2)?;
    schedules.extend(layers.into_iter().map(|(body, schedule)| (body.index(), schedule)));

    let departed = removed.into_iter().enumerate().filter_map(|(place, ((member, free), time))| {
        let Ok(home) = homes.binary_search_by_key(&place, |home| home.0) else {
            return Some((time, free?.0));
        };
        let (_, id, bone) = homes[home];
        let living = bodies.get(id.index()).and_then(Option::as_ref).into_iter();
        let body =
            living.chain(despawned.iter().map(|gone| &gone.0)).find(|body| body.id == Some(id))?;
        Some((
            time,
            BodyState {
                owner: member.collider.owner,
                members: vec![Member { bone, ..member }].into(),
                ..body.clone()
            },
        ))
    });
    let departed: Vec<_> = departed.collect();
    bodies
        .iter()
        .flatten()
        .chain(departed.iter().map(|gone| &gone.1))
        .try_for_each(|body| body.check(input))?;

    let [earlier, start, now] =
        [3, 2, 1].map(|back| steps.starts[steps.starts.len().saturating_sub(back)]);
    let times = Times { earlier, step: [start, now], now, ..Times::new(steps.starts[0], 0.0) };
    let store =
        Store::restore((times, bodies, body_slots, collider_slots), settings.memory(), input)?;
    swings.restore((&store, settings.history), (departed, changes), input)?;
    let windows = Windows::restore(schedules, (&store, settings.history), input)?;
    let mut world = World::assembled(settings, store, swings, windows, input)?;
    // It kept no calls, so its recording begins here. What it did before can still be explained.
    world.record(settings.record);
    Ok(world)
}
