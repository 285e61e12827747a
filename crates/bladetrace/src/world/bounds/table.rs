//! The bounds of every body, through the step and through the history.

use std::sync::Arc;

use glam::DVec3;
use smallvec::SmallVec;

use super::extent::Extent;
use super::limbs::LimbCache;
use super::look::{Doubts, Look, Seen};
use crate::animation::{Load, Reach, Reaches, Rig, Stack};
use crate::copying::{Shared, clone_in_place};
use crate::error::{Error, within};
use crate::math::{Eight, MAX_LENGTH, Pose, Vector};
use crate::motion::{Slices, excursion};
use crate::shape::{Ball, Bounds, Sleeve, Sleeves};
use crate::world::store::{BodyState, Change, Dirty, Store, Times};
use crate::world::terms::{Collider, Role};

/// What holds a body's hurtboxes and blockers in the space of its root.
#[derive(Debug, Default)]
struct Local {
    /// There is none if it has no such collider.
    ball: Option<Ball>,
    /// A rigid body needs none.
    reach: Option<Shared<Reach>>,
    limbs: LimbCache,
}
clone_in_place!(Local { ball, reach, limbs });

/// Each list has an item for each slot.
#[derive(Debug, Default)]
pub(crate) struct BodyBounds {
    locals: Vec<Local>,
    /// Through the rest of the step.
    extents: Vec<Extent>,
    /// With a history: since `epoch` began, and through the epoch before. Two always span the history.
    past: Vec<[Extent; 2]>,
    epoch: Option<f64>,
    reaches: Reaches,
}
clone_in_place!(BodyBounds { locals, extents, past, epoch } keep { reaches });

impl BodyBounds {
    /// Refuses a rig, with perhaps one more stack, under which these colliders could get out of range.
    pub(crate) fn check<'a>(
        &mut self,
        (rig, more): (&Rig, Option<&Stack>),
        carried: impl Iterator<Item = (usize, &'a Collider)>,
    ) -> Result<(), Error> {
        let reach =
            self.reaches.get(&rig.skeleton, rig.all_stacks().chain(more), loads(rig, carried));
        within("the body's reach", reach.farthest, 0.0, MAX_LENGTH).map(drop)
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
                self.locals[slot].limbs.clear();
            }
            if change > Change::Bones {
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
            return Local {
                ball: Some(target.collider.get_shape().cage().ball()),
                ..Local::default()
            };
        }
        let kept = self.locals[slot].reach.as_ref().filter(|_| change < Change::Colliders);
        let loads = kept.map_or_else(|| loads(&body.rig, body.carried()), |old| old.loads.clone());
        let limbs = std::mem::take(&mut self.locals[slot].limbs);
        let reach = self.reaches.get(&body.rig.skeleton, body.rig.all_stacks(), loads);
        Local { ball: Some(reach.ball), reach: Some(reach.into()), limbs }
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
        store.change(slot) > Change::Bones
            || self.locals[slot].around(store.body(slot), times).overlaps(region)
    }

    pub(crate) fn has_blockers(&self, slot: usize) -> bool {
        self.locals[slot].reach.as_ref().is_none_or(|reach| reach.has_blockers)
    }

    /// Visits the place of each of a body's targets that is wanted and that a weapon may touch in a look,
    /// with the times between which it may. The weapon sees the body as it was `delay` before.
    #[inline(always)]
    pub(crate) fn near<R: Eight>(
        &self,
        like: R,
        (store, slot): (&Store, usize),
        (look, delay): (&Look, f64),
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, [f64; 2]),
    ) {
        let (local, Times { began, earlier, step, .. }) = (&self.locals[slot], *store.times());
        let (body, only) = (Seen { state: store.body(slot), delay, began }, &mut None);
        let mut doubts = Doubts::new();
        if let Some(reach) = &local.reach {
            let (rig, targets, mut near) =
                (&body.state.rig, reach.targets(), SmallVec::<[usize; 16]>::new());
            let times = look.times.map(|time| (time - delay).max(began));
            if rig.has_poses() {
                let radius = rig.bounds(reach, times).size();
                rig.posed_near(reach, times, &look.entering(like, body, radius).around(), |own| {
                    near.push(own)
                });
            } else {
                let sleeves = look.entering(like, body, reach.ball.radius);
                if R::bits(sleeves.are_clear_of(&Sleeves::all(like, &Sleeve([reach.ball; 2]))))
                    == u8::MAX
                {
                    return;
                }
                local.limbs.near((rig, targets), &sleeves, [times, [earlier, step[0]]], |own| {
                    near.push(own)
                });
            }
            near.sort_unstable();
            near.dedup();
            doubts.extend(near.iter().map(|&own| (&targets[own], 0)));
        } else {
            doubts.push((only.insert(load(0, (0, &body.state.members[0].collider))), 0));
        }
        doubts.retain(|(load, _)| is_wanted(load.place));
        if !doubts.is_empty() {
            look.meet(like, body, &mut doubts);
            for (load, slices) in doubts {
                look.times_of(slices).into_iter().for_each(|times| visit(load.place, times));
            }
        }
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

    fn around_any(&self, body: &BodyState, times @ [mut time, end]: [f64; 2]) -> Extent {
        let inner = match &self.reach {
            Some(reach) => body.rig.bounds(reach, times),
            None => body.members[0].collider.get_shape().cage().bounds(),
        };
        let (middle, half, mut whole) =
            (0.5 * (inner.min + inner.max), 0.5 * (inner.max - inner.min), Bounds::EMPTY);
        loop {
            let (leg, until) = body.trail.leg_at(time);
            let root =
                leg.poses(DVec3::ZERO, time, &Slices::over(0.0, until.min(end) - time)).placement();
            let (center, own) =
                (root.point(&Vector::still(0.0, middle)), root.at(0).matrix3.abs() * half);
            let own = Bounds { min: center.value.glam() - own, max: center.value.glam() + own };
            (whole, time) =
                (whole.union(own.grown(center.slack + root.axes.slack * half.length())), until);
            if time >= end {
                return Extent::around(&whole);
            }
        }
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

/// Of colliders on their bones, in the order of adding.
fn loads<'a>(rig: &Rig, carried: impl Iterator<Item = (usize, &'a Collider)>) -> Arc<[Load]> {
    let mut loads: Vec<_> = carried.enumerate().map(|(place, own)| load(place, own)).collect();
    loads.sort_by_key(|load| (!load.is_target, rig.skeleton.rank(load.bone)));
    loads.into()
}

fn load(place: usize, (bone, collider): (usize, &Collider)) -> Load {
    Load {
        bone,
        place,
        is_target: collider.get_role() != Role::Weapon,
        is_blocker: collider.get_role() == Role::Blocker,
        sleeve: collider.get_shape().sleeve(),
        reach: collider.get_shape().reach(),
    }
}
