//! The bounds of every body, through the step and through the history.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;
use smallvec::SmallVec;

use super::epochs::Epochs;
use super::extent::Extent;
use super::limbs::LimbCache;
use super::look::{Doubts, Look, Seen};
use crate::animation::{Load, Reach, Reaches, Rig, Stack};
use crate::copying::{Shared, clone_in_place};
use crate::error::{Error, within};
use crate::math::{Eight, MAX_LENGTH, Pose, Vector};
use crate::motion::{NEVER, Slices};
use crate::shape::{Ball, Bounds, Shape, Sleeve, Sleeves};
use crate::world::store::{BodyState, Change, Dirty, Store, Times};
use crate::world::terms::{Collider, Role};

/// What holds a body's hurtboxes and blockers in the space of its root.
#[derive(Debug, Default)]
struct Local {
    /// A rigid body needs none.
    reach: Option<Shared<Reach>>,
    limbs: LimbCache,
    has_present_pose: bool,
}
clone_in_place!(Local { reach, limbs, has_present_pose });

/// Each list has an item for each slot.
#[derive(Debug, Default)]
pub(crate) struct BodyBounds {
    locals: Vec<Local>,
    /// Around the same, unless it has none. This is all that most steps read of those.
    balls: Vec<Option<Ball>>,
    /// Through the rest of the step.
    extents: Vec<Extent>,
    /// With a history.
    past: Epochs,
    reaches: Reaches,
}
clone_in_place!(BodyBounds { locals, balls, extents, past } keep { reaches });

impl BodyBounds {
    pub(crate) const EPOCHS: usize = super::epochs::COUNT;

    /// Refuses a rig under which these colliders could get out of range.
    pub(crate) fn check<'a>(
        &mut self,
        rig: &Rig,
        carried: impl Iterator<Item = (usize, &'a Collider)>,
    ) -> Result<(), Error> {
        self.check_loads(rig, None, loads(rig, carried))
    }

    /// The same for a body's own colliders, with one more stack.
    pub(crate) fn check_stack(
        &mut self,
        (store, slot): (&Store, usize),
        stack: &Stack,
    ) -> Result<(), Error> {
        let (body, known) =
            (store.body(slot), self.locals.get(slot).and_then(|local| local.reach.as_ref()));
        let known = known.filter(|_| store.change(slot) < Change::Colliders);
        let loads =
            known.map_or_else(|| loads(&body.rig, body.carried()), |reach| reach.loads.clone());
        self.check_loads(&body.rig, Some(stack), loads)
    }

    fn check_loads(
        &mut self,
        rig: &Rig,
        more: Option<&Stack>,
        loads: Arc<[Load]>,
    ) -> Result<(), Error> {
        let reach = self.reaches.get(&rig.skeleton, rig.all_stacks().chain(more), loads);
        within("the body's reach", reach.farthest, 0.0, MAX_LENGTH).map(drop)
    }

    pub(crate) fn begin_step(&mut self, start: f64, history: f64) {
        self.past.begin_step(start, history, &self.extents);
    }

    /// Takes in the store's changes. `changed` gets each such slot, and how much of it changed, unless it only
    /// sets out for its next pose as a step begins.
    pub(crate) fn rebuild(
        &mut self,
        store: &mut Store,
        history: f64,
        mut changed: impl FnMut(usize, Change),
    ) {
        let (Times { now, began, step: [start, end], .. }, count) =
            (*store.times(), store.slots().len());
        let oldest = (start - history).max(began);
        self.locals.resize_with(count, Local::default);
        self.balls.resize(count, None);
        self.extents.resize(count, Extent::EMPTY);
        self.past.resize(if history > 0.0 { count } else { 0 });
        let stride = |own: &mut Self, slot: usize, poses: [&Pose; 3]| {
            if let Some(ball) = own.balls[slot] {
                let extent = around_leg(ball, poses);
                own.extents[slot] = extent;
                if history > 0.0 {
                    own.past.extend(slot, start, extent);
                }
            }
        };
        store.take_changes(self, stride, |own, slot, body, Dirty { since, change }| {
            changed(slot, change);
            if change > Change::State {
                own.locals[slot].limbs.clear();
            }
            if change > Change::Bones {
                (own.balls[slot], own.locals[slot]) = body
                    .and_then(|body| own.local(slot, body, change))
                    .map_or_else(Default::default, |own| (Some(own.0), own.1));
            }
            let local = &own.locals[slot];
            let Some(body) = body.filter(|_| own.balls[slot].is_some()) else {
                own.extents[slot] = Extent::EMPTY;
                return if history > 0.0 && change == Change::Colliders {
                    own.past.update(slot, since, |_| Extent::EMPTY)
                };
            };
            let extent = local.around(body, [now, end], end);
            own.extents[slot] = extent;
            if history > 0.0 {
                // A present pose is also met on every past root, and the first root at all earlier times.
                let is_always =
                    since <= began || (change > Change::State && local.has_present_pose);
                own.past.update(slot, if is_always { -NEVER } else { since }, |times| {
                    match times[0] >= now {
                        true => extent,
                        false => {
                            let times = times.map(|time| time.max(oldest).min(end));
                            local.around(
                                body,
                                times,
                                if local.has_present_pose { end } else { times[1] },
                            )
                        }
                    }
                });
            }
        });
    }

    fn local(&mut self, slot: usize, body: &BodyState, change: Change) -> Option<(Ball, Local)> {
        let target = body.members.iter().find(|member| member.role() != Role::Weapon)?;
        if body.is_rigid() {
            return Some((target.collider.get_shape().cage().ball(), Local::default()));
        }
        let kept = self.locals[slot].reach.as_ref().filter(|_| change < Change::Colliders);
        let loads = kept.map_or_else(|| loads(&body.rig, body.carried()), |old| old.loads.clone());
        let limbs = std::mem::take(&mut self.locals[slot].limbs);
        let reach = self.reaches.get(&body.rig.skeleton, body.rig.all_stacks(), loads);
        let has_present_pose = body.carried().any(|(_, own)| body.shows_present_pose(own));
        Some((reach.ball, Local { reach: Some(reach.into()), limbs, has_present_pose }))
    }

    /// The parts of the history that some times lie in, or none if they are from `now` on.
    pub(crate) fn epochs(&self, times: [f64; 2], now: f64, history: f64) -> Range<usize> {
        if times[0] < now && history > 0.0 { self.past.during(times) } else { 0..0 }
    }

    /// Holds a body's targets through some epochs or, with none, from now until the step's end.
    #[inline(always)]
    pub(crate) fn extent(&self, slot: usize, epochs: Range<usize>) -> Extent {
        if epochs.is_empty() { self.extents[slot] } else { self.past.extent(slot, epochs) }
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
            || (self.balls[slot].is_some()
                && self.locals[slot].around(store.body(slot), times, times[1]).overlaps(region))
    }

    pub(crate) fn has_present_pose(&self, slot: usize) -> bool {
        self.locals[slot].has_present_pose
    }

    pub(crate) fn has_blockers(&self, slot: usize) -> bool {
        self.locals[slot].reach.as_ref().is_none_or(|reach| reach.has_blockers)
    }

    /// Visits the place of each of a body's targets that is wanted and that a weapon may touch in a look,
    /// with the times between which it may. The weapon sees the root as it was `delay` before, and the
    /// pose `lead` later than that.
    #[inline(always)]
    pub(crate) fn near<R: Eight>(
        &self,
        like: R,
        (store, slot): (&Store, usize),
        (look, weapon, [delay, lead]): (&Look, &Shape, [f64; 2]),
        look_again: impl Fn([f64; 2]) -> Look,
        is_wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, [f64; 2]),
    ) {
        let (local, Times { began, earlier, step, .. }) = (&self.locals[slot], *store.times());
        let (body, only) = (Seen { state: store.body(slot), delay, lead, began }, &mut None);
        let mut doubts = Doubts::new();
        if let Some(reach) = &local.reach {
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
                    local.limbs.near((rig, targets), &sleeves, times, |own| near.push(own));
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
        let Some(whole) = look.times_of(doubts.iter().fold(0, |all, own| all | own.1)) else {
            return;
        };
        let mut report = |look: &Look, doubts: &Doubts| {
            for &(load, slices) in doubts {
                look.times_of(slices).into_iter().for_each(|times| visit(load.place, times));
            }
        };
        if 2.0 * look.sharp > look.times[1] - look.times[0] {
            return report(look, &doubts);
        }
        // A fast weapon has much slack, and another look costs a fraction of a search.
        for times @ [start, end] in Look::split(whole, look.sharp) {
            let is_open =
                |slices| look.times_of(slices).is_some_and(|own| own[0] < end && start < own[1]);
            let open = doubts.iter().filter(|own| is_open(own.1));
            let (mut open, look) = (open.map(|own| (own.0, 0)).collect(), look_again(times));
            look.meet(like, weapon, body, &mut open);
            report(&look, &open);
        }
    }
}

impl Local {
    /// Holds the body's targets between two times, in any pose from the first until `posed`. It must have some.
    #[inline(never)]
    fn around(&self, body: &BodyState, [mut time, end]: [f64; 2], posed: f64) -> Extent {
        let inner = match &self.reach {
            Some(reach) => body.rig.bounds(reach, [time, posed]),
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
fn around_leg(ball: Ball, [to, from, before]: [&Pose; 3]) -> Extent {
    let way = |a: &Pose, b: &Pose| (a.position - b.position).glam().as_vec3a().length();
    let (mut center, mut chords) =
        (to.position.glam().as_vec3a(), [way(to, from), way(from, before)]);
    let scales = [to.scale.glam().as_vec3a(), from.scale.glam().as_vec3a()];
    let mut radius = ball.radius as f32 * scales[0].abs().max(scales[1].abs()).max_element();
    if ball.center != DVec3::ZERO {
        let own = ball.center.as_vec3a();
        let arm = |pose: &Pose| pose.rotation.glam().as_quat() * (scales[1] * own);
        let arms = [arm(to), arm(from), arm(before)];
        // On a straight path, a turn and a move that cancel at the ends do not in between.
        chords = [chords[0] + arms[0].distance(arms[1]), chords[1] + arms[1].distance(arms[2])];
        // The second term is for rounding.
        radius += (((scales[0] - scales[1]) * own).abs() + 1e-5 * arms[0].abs()).element_sum();
        center += arms[0];
    }
    // On a curve, an arc is at most π/2 of its chord, the bend adds at most half of the arc before, and
    // from the far end there is the chord itself. A Bézier's bulge adds at most √3 chords to that one.
    Extent::of_ball(center, radius + 2.75 * chords[0] + 0.8 * chords[1])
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
        sleeve: collider.get_shape().cage().sleeve(),
        reach: collider.get_shape().reach(),
    }
}
