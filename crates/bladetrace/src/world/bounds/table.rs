//! The bounds of every body, through the step and through the history.

use std::sync::Arc;

use glam::DVec3;

use super::extent::Extent;
use crate::animation::{Envelope, Envelopes, Load, Rig, Stack};
use crate::copying::{Shared, clone_in_place};
use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Pose};
use crate::motion::{Stance, excursion};
use crate::shape::{Ball, Bounds, Sleeve};
use crate::world::store::{BodyState, Change, Dirty, Store, Times};
use crate::world::terms::{Collider, Role};

/// What holds a body's hurtboxes and blockers in the space of its root.
#[derive(Debug, Default)]
struct Local {
    /// There is none if it has no such collider.
    ball: Option<Ball>,
    /// A rigid body needs none.
    envelope: Option<Shared<Envelope>>,
}
clone_in_place!(Local { ball, envelope });

/// Each list has an item for each slot.
#[derive(Debug, Default)]
pub(crate) struct BodyBounds {
    locals: Vec<Local>,
    /// Through the rest of the step.
    extents: Vec<Extent>,
    /// With a history: since `epoch` began, and through the epoch before. Two always span the history.
    past: Vec<[Extent; 2]>,
    epoch: Option<f64>,
    envelopes: Envelopes,
}
clone_in_place!(BodyBounds { locals, extents, past, epoch } keep { envelopes });

impl BodyBounds {
    /// Refuses a rig, with perhaps one more stack, under which these colliders could get out of range.
    pub(crate) fn check<'a>(
        &mut self,
        (rig, more): (&Rig, Option<&Stack>),
        carried: impl Iterator<Item = (usize, &'a Collider)>,
    ) -> Result<(), Error> {
        let envelope =
            self.envelopes.get(&rig.skeleton, rig.all_stacks().chain(more), loads(carried));
        within("the body's reach", envelope.reach, 0.0, MAX_LENGTH).map(drop)
    }

    /// Carries every body's extent into the past, as a step begins.
    pub(crate) fn begin_step(&mut self, start: f64, history: f64) {
        if self.epoch.is_none_or(|epoch| start - epoch > history) {
            self.epoch = Some(start);
            self.past.iter_mut().zip(&self.extents).for_each(|(past, &own)| *past = [own, past[0]]);
        }
    }

    /// Takes in the store's changes. `changed` gets each such slot, and how much of it changed.
    pub(crate) fn rebuild(
        &mut self,
        store: &mut Store,
        history: f64,
        mut changed: impl FnMut(usize, Change),
    ) {
        let (Times { now, step: [_, end], .. }, count) = (*store.times(), store.slots().len());
        self.locals.resize_with(count, Local::default);
        self.extents.resize(count, Extent::EMPTY);
        self.past.resize(if history > 0.0 { count } else { 0 }, [Extent::EMPTY; 2]);
        store.take_changes(|slot, body, Dirty { since, change }| {
            changed(slot, change);
            if change > Change::State {
                self.locals[slot] =
                    body.map_or_else(Local::default, |body| self.local(slot, body, change));
            }
            let around = |from| {
                body.map_or(Extent::EMPTY, |body| self.locals[slot].around(body, [from, end]))
            };
            self.extents[slot] = around(now);
            if let Some(past) = self.past.get_mut(slot) {
                if since < now - history {
                    *past = [around(now - history), Extent::EMPTY];
                } else {
                    past[0] =
                        past[0].union(if since < now { around(since) } else { self.extents[slot] });
                }
            }
        });
    }

    fn local(&mut self, slot: usize, body: &BodyState, change: Change) -> Local {
        let mut targets = body.members.iter().filter(|member| member.role() != Role::Weapon);
        let Some(target) = targets.next() else { return Local::default() };
        if body.is_rigid() {
            return Local { ball: Some(target.collider.get_shape().cage().ball()), envelope: None };
        }
        let kept = self.locals[slot].envelope.as_ref().filter(|_| change < Change::Colliders);
        let loads = kept.map_or_else(|| loads(body.carried()), |old| old.loads.clone());
        let envelope = self.envelopes.get(&body.rig.skeleton, body.rig.all_stacks(), loads);
        Local { ball: Some(envelope.ball), envelope: Some(envelope.into()) }
    }

    /// Holds a body's targets from now until the step's end and, if `looks_back`, through the history.
    #[inline(always)]
    pub(crate) fn extent(&self, slot: usize, looks_back: bool) -> Extent {
        match self.past.get(slot).filter(|_| looks_back) {
            Some([recent, older]) => recent.union(*older),
            None => self.extents[slot],
        }
    }

    /// Whether a body's targets may be in a region between two times from now on, even if it has changed.
    pub(crate) fn may_enter(
        &self,
        store: &Store,
        slot: usize,
        times: [f64; 2],
        region: &Extent,
    ) -> bool {
        store.change(slot) > Change::State
            || self.locals[slot].around(store.body(slot), times).overlaps(region)
    }

    pub(crate) fn has_blockers(&self, slot: usize) -> bool {
        self.locals[slot].envelope.as_ref().is_none_or(|envelope| envelope.has_blockers)
    }

    /// Visits the place of each of a body's targets that may come within `margin` of a sleeve between
    /// two times, some more than once.
    #[inline]
    pub(crate) fn near(
        &self,
        (store, slot): (&Store, usize),
        (sleeve, margin): (&Sleeve, f64),
        times: [f64; 2],
        mut visit: impl FnMut(usize),
    ) {
        let Some(envelope) = &self.locals[slot].envelope else { return visit(0) };
        let (body, times) = (store.body(slot), times.map(|time| time.max(store.times().began)));
        let stance = stances(body, times).reduce(|all, own| all.union(&own));
        let probe = stance.expect("a root always has a leg").within(sleeve, margin);
        body.rig.near(envelope, times, &probe, &mut |load| visit(load.place));
    }
}

impl Local {
    /// Holds the body's targets between two times.
    #[inline(always)]
    fn around(&self, body: &BodyState, times: [f64; 2]) -> Extent {
        let Some(ball) = self.ball else { return Extent::EMPTY };
        match body.trail.only_leg(times) {
            Some(poses) if !body.rig.has_poses() => around_leg(ball, poses),
            _ => self.around_any(body, times),
        }
    }

    fn around_any(&self, body: &BodyState, times: [f64; 2]) -> Extent {
        let inner = match &self.envelope {
            Some(envelope) => body.rig.bounds(envelope, times),
            None => body.members[0].collider.get_shape().cage().bounds(),
        };
        let each = stances(body, times).map(|stance| stance.carrying(&inner));
        Extent::around(&each.fold(Bounds::EMPTY, Bounds::union))
    }
}

/// Holds a ball on a leg of any path, given its end, its start and the pose before. Most roots are
/// posed each step, so this is most of the cost of a large world.
#[inline(always)]
fn around_leg(ball: Ball, poses @ [to, from, _]: [&Pose; 3]) -> Extent {
    // Turning the centre pays only where that halves the ball.
    let is_off_centre = ball.center.length_squared() > 0.25 * ball.radius * ball.radius;
    let center = if is_off_centre { ball.center } else { DVec3::ZERO };
    let arm = |pose: &Pose| pose.rotation.glam() * (from.scale.glam() * center);
    let arms = if is_off_centre { poses.map(arm) } else { [DVec3::ZERO; 3] };
    let chord = |i: usize| {
        poses[i].position.glam().distance(poses[i + 1].position.glam())
            + arms[i].distance(arms[i + 1])
    };
    let scaling = ((to.scale - from.scale).glam() * center).abs().element_sum();
    let radius = (ball.radius + ball.center.distance(center)) * to.stretch().max(from.stretch());
    let radius = radius + scaling + excursion(chord(0), chord(1));
    Extent::around(&Ball { center: to.position.glam() + arms[0], radius }.bounds())
}

/// One for each leg of a root between two times.
#[inline]
fn stances(body: &BodyState, [start, end]: [f64; 2]) -> impl Iterator<Item = Stance> {
    let mut next = Some(start);
    std::iter::from_fn(move || {
        let (time, (leg, until)) = (next?, body.trail.leg_at(next?));
        next = (until < end).then_some(until);
        Some(Stance::of(&leg, [time, until.min(end)]))
    })
}

/// Of colliders on their bones, in the order of adding.
fn loads<'a>(carried: impl Iterator<Item = (usize, &'a Collider)>) -> Arc<[Load]> {
    let load = |(place, (bone, collider)): (usize, (usize, &Collider))| Load {
        bone,
        place,
        is_target: collider.get_role() != Role::Weapon,
        is_blocker: collider.get_role() == Role::Blocker,
        sleeve: collider.get_shape().cage().sleeve(),
        reach: collider.get_shape().reach(),
    };
    let mut loads: Vec<_> = carried.enumerate().map(load).collect();
    loads.sort_by_key(|load| load.bone);
    loads.into()
}
