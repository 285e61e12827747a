//! From the saved form to bodies and colliders, living and recorded.

use std::collections::VecDeque;

use std::sync::Arc;

use super::format::{self, ENVELOPE};
use super::versions::timed;
use crate::animation::Envelope;
use crate::error::Error;
use crate::math::Pose;
use crate::motion::{Key, MAX_TIME, Motion, Playhead, Timeline};
use crate::stored::Library;
use crate::tolerance::Tolerance;
use crate::track::Track;
use crate::world::store::Play;
use crate::world::store::{
    Allotment, BodyState, Bones, Compact, Detours, Entry, Figure, Member, Place, Remains, Store,
    Ticks, Tracks,
};
use crate::world::swings::{Departed, Home};
use crate::world::terms::{BodyId, Collider, ColliderId, Role, StoppedBy};

/// Far beyond any real count of steps or swings, and far from overflow.
pub(super) const MAX_COUNT: u64 = 1 << 60;
const DISAGREE: &str = "its lists of bodies and colliders disagree";

pub(super) fn require(holds: bool, cause: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(ENVELOPE.corrupt(cause))
}

pub(super) fn all<T, U>(
    items: Vec<T>,
    read: impl FnMut(T) -> Result<U, Error>,
) -> Result<Vec<U>, Error> {
    items.into_iter().map(read).collect()
}

/// The slots, the list of those that are empty, and the last serial number.
type Slots<T> = (Vec<Option<T>>, Vec<u32>, u64);

/// What the parts of a store are checked against.
pub(super) struct StoreReader<'a> {
    pub ticks: &'a Ticks,
    pub tracks: &'a [Track],
    pub library: &'a Library,
}

impl StoreReader<'_> {
    pub(super) fn store<const V: u32>(
        &self,
        tolerance: Tolerance,
        colliders: Slots<format::Member<V>>,
        bodies: Slots<format::Body>,
    ) -> Result<Store, Error> {
        let allotments = [allotment(&colliders)?, allotment(&bodies)?];
        let (mut unclaimed, mut read) = (colliders.0, Vec::new());
        let mut members = vec![None; unclaimed.len()];
        for (index, body) in (0..).zip(bodies.0) {
            let mut claim = |slot: u32| {
                let saved = unclaimed.get_mut(slot as usize).and_then(Option::take);
                let is_at_home =
                    |id: ColliderId| id != ColliderId::NONE && id.index() == slot as usize;
                let saved = saved.filter(|saved| is_at_home(ColliderId::from_bits(saved.id)));
                saved.ok_or(ENVELOPE.corrupt("a collider is out of its slot"))
            };
            read.push(match body {
                None => None,
                Some(format::Body::Free(slot)) => {
                    let saved = claim(slot)?;
                    let is_placed = saved.is_placed;
                    let (member, remains) = self.free(saved, index)?;
                    members[slot as usize] = Some(member);
                    Some((remains, is_placed))
                }
                Some(format::Body::Figure(saved)) => {
                    require(BodyId::from_bits(saved.id).index() == index as usize, DISAGREE)?;
                    let (is_placed, carried) = (saved.is_placed, saved.members.clone());
                    let mut remains = self.figure(*saved)?;
                    for (slot, bone) in carried {
                        let member = self.member(claim(slot)?, index, bone)?;
                        remains
                            .state
                            .figure()
                            .map(|f| f.rig.skeleton.check_bone(bone as usize))
                            .transpose()?;
                        member.collider.get_path().check()?;
                        remains.state.has_targets |= member.is_target();
                        members[slot as usize] = Some(member);
                    }
                    Some((remains, is_placed))
                }
            });
        }
        require(unclaimed.iter().all(Option::is_none), DISAGREE)?;
        Store::restore(tolerance, members, read, allotments, self.ticks)
    }

    pub(super) fn despawned(
        &self,
        saved: Vec<(format::Figure, f64)>,
    ) -> Result<VecDeque<(f64, Remains)>, Error> {
        saved.into_iter().map(|(figure, time)| Ok((time, self.figure(figure)?))).collect()
    }

    pub(super) fn departed<const V: u32>(
        &self,
        saved: Vec<(format::Member<V>, f64)>,
        homes: &[(u32, u64, u32)],
    ) -> Result<VecDeque<Departed>, Error> {
        let departed = (0..).zip(saved).map(|(place, (saved, time))| {
            let Ok(found) = homes.binary_search_by_key(&place, |home| home.0) else {
                let (member, remains) = self.free(saved, 0)?;
                return Ok(Departed { time, member, home: Home::Own(remains) });
            };
            let (_, body, bone) = homes[found];
            let home = Home::On(BodyId::from_bits(body));
            Ok(Departed { time, member: self.member(saved, 0, bone)?, home })
        });
        departed.collect()
    }

    /// A collider without its body.
    fn member<const V: u32>(
        &self,
        saved: format::Member<V>,
        body: u32,
        bone: u32,
    ) -> Result<Member, Error> {
        let (id, collider) = (ColliderId::from_bits(saved.id), collider(saved.collider)?);
        let enabled = (!saved.enabled.is_empty())
            .then(|| timeline(timed(saved.enabled, self.ticks)))
            .transpose()?;
        Ok(Member { id, body, bone, collider, enabled: enabled.map(Box::new) })
    }

    fn free<const V: u32>(
        &self,
        mut saved: format::Member<V>,
        body: u32,
    ) -> Result<(Member, Remains), Error> {
        let trail = self.trail(std::mem::take(&mut saved.trail))?;
        let plays = all(timed(std::mem::take(&mut saved.plays), self.ticks), |(time, play)| {
            Ok((time, play.map(|play| self.play(play)).transpose()?))
        })?;
        let heading = if saved.heads_backwards { -1.0 } else { 1.0 };
        let plays = (!plays.is_empty()).then(|| timeline(plays)).transpose()?;
        let detours = saved.detours.0.take().map(detours).transpose()?;
        let member = self.member(saved, body, 0)?;
        if trail.iter().any(Entry::glides) {
            member.collider.get_path().check()?;
        }
        let tracks = plays.map(|plays| Box::new(Tracks { plays, heading }));
        let bones = Bones::One { member: member.id.index() as u32, tracks };
        let state = BodyState {
            owner: member.collider.owner,
            has_targets: member.is_target(),
            bones,
            detours,
        };
        Ok((member, Remains { trail, state }))
    }

    fn figure(&self, saved: format::Figure) -> Result<Remains, Error> {
        let figure = Figure {
            id: BodyId::from_bits(saved.id),
            team: saved.team,
            view_delay: saved.view_delay,
            rig: saved.rig.checked(self.library)?,
            enabled: timeline(saved.enabled)?,
            members: saved.members.into_iter().map(|(slot, _)| slot).collect(),
            envelope: Arc::new(Envelope::empty()),
        };
        let state = BodyState {
            owner: saved.owner,
            has_targets: false,
            detours: saved.detours.map(detours).transpose()?,
            bones: Bones::Many(figure.into()),
        };
        Ok(Remains { trail: self.trail(saved.trail)?, state })
    }

    fn trail(&self, saved: format::Trail) -> Result<Vec<Entry>, Error> {
        let trail = all(saved, |(stamp, at)| Ok(Entry { stamp, place: place(at)? }))?;
        let is_sound = trail.is_sorted_by(|a, b| a.stamp < b.stamp)
            && trail.last().is_some_and(|last| last.step() <= self.ticks.pending())
            && (trail.len() > 1 || !trail[0].glides());
        require(is_sound, "a collider's poses are out of order").map(|()| trail)
    }

    fn play(&self, saved: format::Play) -> Result<Play, Error> {
        let format::Play { track, time, clip_time, speed, looped } = saved;
        let track =
            self.tracks.get(track as usize).ok_or(ENVELOPE.corrupt("a track is missing"))?;
        let playhead = Playhead { time, clip_time, speed, looped };
        playhead.check(track.duration())?;
        Ok(Play::new(track, playhead))
    }
}

fn timeline<T>(changes: Vec<(f64, T)>) -> Result<Timeline<T>, Error> {
    Timeline::of(changes).ok_or(ENVELOPE.corrupt("a collider's changes are out of order"))
}

fn detours((held_until, motions): format::Detours) -> Result<Box<Detours>, Error> {
    let motions = all(motions, |(time, motion)| match motion.map(place).transpose()? {
        Some(Place::Motion(motion)) => Ok((time, Some(motion))),
        other => require(other.is_none(), "a detour is no motion").map(|()| (time, None)),
    })?;
    require(held_until <= MAX_TIME, "a hit-stop ends out of range")?;
    Ok(Box::new(Detours { held_until, motions: timeline(motions)? }))
}

fn allotment<T>((slots, free, made): &Slots<T>) -> Result<Allotment, Error> {
    let mut sorted = free.clone();
    sorted.sort_unstable();
    let empty = (0..).zip(slots).filter(|(_, slot)| slot.is_none()).map(|(index, _)| index);
    require(empty.eq(sorted) && *made < 1 << 38, DISAGREE)?;
    Ok(Allotment { free: free.clone(), made: *made })
}

pub(super) fn collider<const V: u32>(saved: format::Collider<V>) -> Result<Collider, Error> {
    let format::Collider {
        shape,
        role,
        owner,
        team,
        layers,
        meets,
        user,
        name,
        path: way,
        conduct,
    } = saved;
    let (priority, stopped_by, present_state, dormant) = conduct.0;
    let stopped_by = StoppedBy::numbered(stopped_by)
        .ok_or(ENVELOPE.corrupt("a weapon is stopped by something unknown"))?;
    let role = Role::numbered(role).ok_or(ENVELOPE.corrupt("a collider has an unknown role"))?;
    let collider = Collider::new(role, shape.checked()?).owner(owner).team(team).user(user);
    let collider = collider.layers(layers).meets(meets).path(way.unchecked()).priority(priority);
    let collider = collider.stopped_by(stopped_by).present_state(present_state).dormant(dormant);
    Ok(name.into_iter().fold(collider, Collider::name))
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
            Place::Motion(Motion::new(keys, way.unchecked())?)
        }
    };
    place.raw_pose(0.0).check()?;
    Ok(place)
}
