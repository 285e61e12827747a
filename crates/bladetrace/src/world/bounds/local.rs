//! What holds one body's targets, and the search among them.

use std::sync::Arc;

use glam::DVec3;
use smallvec::SmallVec;

use super::extent::Extent;
use super::limbs::LimbCache;
use super::look::{Doubts, Look, Seen};
use crate::animation::{Load, Reach, Reaches, Rig};
use crate::copying::{Shared, clone_in_place};
use crate::math::{Eight, Vector};
use crate::motion::{Slices, instant_at};
use crate::shape::{Ball, Bounds, Shape, Sleeve, Sleeves};
use crate::world::store::{BodyState, Store, Times};
use crate::world::terms::{Collider, Role};

/// A probe looks this many instants past its time, so that it is clear of any jump there.
pub(crate) const PROBE: f64 = 4.0;

/// What holds a body's hurtboxes and blockers in the space of its root.
#[derive(Debug, Default)]
pub(crate) struct Local {
    /// A rigid body needs none.
    pub(super) reach: Option<Shared<Reach>>,
    pub(super) limbs: LimbCache,
    pub(super) has_present_pose: bool,
}
clone_in_place!(Local { reach, limbs, has_present_pose });

impl Local {
    /// `loads` are the body's, if they are known.
    pub(super) fn of(body: &BodyState, known: Option<Arc<[Load]>>, reaches: &mut Reaches) -> Self {
        if body.is_rigid() || body.members.iter().all(|member| member.role() == Role::Weapon) {
            return Self::default();
        }
        let loads = known.unwrap_or_else(|| loads(&body.rig, body.carried()));
        let reach = Some(reaches.get(&body.rig.skeleton, body.rig.all_stacks(), loads).into());
        Self {
            reach,
            limbs: LimbCache::default(),
            has_present_pose: body.carried().any(|(_, own)| body.shows_present_pose(own)),
        }
    }

    /// Around the targets, if there are any.
    pub(crate) fn ball(&self, body: &BodyState) -> Option<Ball> {
        let only = || {
            body.members
                .first()
                .filter(|own| own.role() != Role::Weapon)
                .map(|own| own.collider.get_shape().cage().ball())
        };
        self.reach.as_ref().map(|reach| reach.ball).or_else(only)
    }

    /// Holds the body's targets between two times, in any pose from the first until `posed`. It must have some.
    #[inline(never)]
    pub(super) fn around(&self, body: &BodyState, [mut time, end]: [f64; 2], posed: f64) -> Extent {
        let inner = match &self.reach {
            Some(reach) => body.rig.bounds(reach, [time, posed]),
            None => body.members[0].collider.get_shape().cage().bounds(),
        };
        let (middle, half, mut whole) =
            (0.5 * (inner.min + inner.max), 0.5 * (inner.max - inner.min), Bounds::EMPTY);
        loop {
            let (leg, until) = body.trail.leg_at(time);
            let root = leg
                .poses(DVec3::ZERO, time, &Slices::over(0.0, (until.min(end) - time).max(0.0)))
                .placement();
            let (center, own) =
                (root.point(&Vector::still(0.0, middle)), root.at(0).matrix3.abs() * half);
            let own = Bounds { min: center.value.glam() - own, max: center.value.glam() + own };
            (whole, time) =
                (whole.union(own.grown(center.slack + root.axes.slack * half.length())), until);
            if time > end + PROBE * instant_at(end) {
                return Extent::around(&whole);
            }
        }
    }

    /// Visits the place of each of a body's targets that is wanted and that a weapon may touch in some looks,
    /// with the times between which it may. The weapon sees the body as it was `delay` before.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn near<R: Eight>(
        &self,
        like: R,
        (store, slot): (&Store, usize),
        (looks, weapon, delay): (&[Look], &Shape, f64),
        look_again: impl Fn([f64; 2]) -> Look,
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, [f64; 2]),
    ) {
        let (body, is_split) = (store.body(slot), delay > 0.0 && self.has_present_pose);
        for lead in [0.0, delay].into_iter().take(1 + usize::from(is_split)) {
            let is_due = |place: usize| {
                !is_split || body.shows_present_pose(&body.members[place].collider) == (lead > 0.0)
            };
            for look in looks.iter().filter(|_| (0..body.members.len()).any(is_due)) {
                self.near_in(
                    like,
                    (store, slot),
                    (look, weapon, [delay, lead]),
                    &look_again,
                    |place| is_due(place) && is_wanted(place),
                    &mut visit,
                );
            }
        }
    }

    /// The same for one look, which sees the pose `lead` later than the root.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn near_in<R: Eight>(
        &self,
        like: R,
        (store, slot): (&Store, usize),
        (look, weapon, [delay, lead]): (&Look, &Shape, [f64; 2]),
        look_again: impl Fn([f64; 2]) -> Look,
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, [f64; 2]),
    ) {
        let Times { began, earlier, step, .. } = *store.times();
        let (body, only) = (Seen { state: store.body(slot), delay, lead, began }, &mut None);
        let mut doubts = Doubts::new();
        if let Some(reach) = &self.reach {
            let (rig, targets, mut near) =
                (&body.state.rig, reach.targets(), SmallVec::<[usize; 16]>::new());
            let times = look.times.map(|time| (time - (delay - lead)).max(began));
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
                // A lone target is looked at as quickly as its limb would be.
                if targets.len() == 1 {
                    near.push(0);
                } else {
                    let times = [times, [earlier, step[0]]];
                    self.limbs.near((rig, targets), &sleeves, times, |own| near.push(own));
                }
            }
            near.sort_unstable();
            near.dedup();
            doubts.extend(near.iter().map(|&own| (&targets[own], 0)));
        } else {
            doubts.push((only.insert(load(0, (0, &body.state.members[0].collider))), 0));
        }
        doubts.retain(|(load, _)| is_wanted(load.place));
        if doubts.is_empty() {
            return;
        }
        look.meet(like, weapon, body, &mut doubts);
        let mut report = |look: &Look, doubts: &Doubts| {
            for &(load, slices) in doubts {
                look.times_of(slices).into_iter().for_each(|times| visit(load.place, times));
            }
        };
        if doubts.iter().all(|own| own.1 == 0) || 2.0 * look.sharp > look.times[1] - look.times[0] {
            return report(look, &doubts);
        }
        // A fast weapon has much slack, and another look costs a fraction of a search. Its times must not depend on
        // which other targets are in doubt, since that depends on the cache.
        for times @ [start, end] in Look::split(look.times, look.sharp) {
            let is_open =
                |slices| look.times_of(slices).is_some_and(|own| own[0] < end && start < own[1]);
            let mut open: Doubts =
                doubts.iter().filter(|own| is_open(own.1)).map(|own| (own.0, 0)).collect();
            if open.is_empty() {
                continue;
            }
            let look = look_again(times);
            look.meet(like, weapon, body, &mut open);
            report(&look, &open);
        }
    }
}

/// Of colliders on their bones, in the order of adding.
pub(super) fn loads<'a>(
    rig: &Rig,
    carried: impl Iterator<Item = (usize, &'a Collider)>,
) -> Arc<[Load]> {
    let mut loads: Vec<_> = carried.enumerate().map(|(place, own)| load(place, own)).collect();
    loads.sort_by_key(|load| (!load.is_target, rig.skeleton.rank(load.bone)));
    loads.into()
}

fn load(place: usize, (bone, collider): (usize, &Collider)) -> Load {
    Load {
        bone,
        place,
        is_target: collider.get_role() != Role::Weapon,
        is_separate: collider.get_role() == Role::Blocker || collider.get_group() != 0,
        sleeve: collider.get_shape().cage().sleeve(),
        reach: collider.get_shape().reach(),
    }
}
