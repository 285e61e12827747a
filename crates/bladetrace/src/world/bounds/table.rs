//! The bounds of every body, through the step and through the history.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::epochs::Epochs;
use super::extent::{Extent, LooseCapsule};
use super::local::{Local, PROBE, loads};
use crate::animation::{Load, Reaches, Rig, Stack};
use crate::copying::clone_in_place;
use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Pose};
use crate::motion::{NEVER, instant_at};
use crate::shape::{Ball, Bounds};
use crate::world::store::{Change, Dirty, Store, Times};
use crate::world::terms::Collider;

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
        carried: impl Iterator<Item = (usize, &'a Collider)> + Clone,
    ) -> Result<(), Error> {
        carried.clone().try_for_each(|(_, collider)| collider.check())?;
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
        store.take_changes(self, stride, |own, slot, body, Dirty { since, change, .. }| {
            changed(slot, change);
            if change > Change::State {
                own.locals[slot].limbs.clear();
            }
            if change > Change::Bones {
                let Local { reach, limbs, .. } = std::mem::take(&mut own.locals[slot]);
                let loads =
                    reach.filter(|_| change < Change::Colliders).map(|old| old.loads.clone());
                if let Some(body) = body {
                    own.locals[slot] = Local { limbs, ..Local::of(body, loads, &mut own.reaches) };
                }
                own.balls[slot] = body.and_then(|body| own.locals[slot].ball(body));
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

    /// The parts of the history that some times lie in, or none if they are from `now` on.
    pub(crate) fn epochs(&self, times: [f64; 2], now: f64, history: f64) -> Range<usize> {
        if times[0] < now && history > 0.0 { self.past.during(times) } else { 0..0 }
    }

    /// Holds a body's targets through some epochs or, with none, from now until the step's end.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn extent(&self, slot: usize, epochs: Range<usize>) -> Extent {
        if epochs.is_empty() { self.extents[slot] } else { self.past.extent(slot, epochs) }
    }

    /// Whether a body's targets may be in a region between two times from now on, even if it has changed, and
    /// as it is [carried on](Store::carry_on).
    pub(crate) fn may_enter(
        &self,
        store: &Store,
        slot: usize,
        times: [f64; 2],
        region: Bounds,
    ) -> bool {
        let body = store.body(slot);
        let travel = if body.travels {
            body.rig.travel_speed(times[0]) * body.trail.pose_at(times[0]).stretch()
        } else {
            0.0
        };
        let way = (times[1] - times[0])
            * body.trail.posed_velocity(times[0]).map_or(travel, |own| own.length().max(travel));
        // Root motion may also turn it.
        let turned = |ball: Ball| {
            if travel > 0.0 {
                2.0 * ball.reach() * body.trail.pose_at(times[0]).stretch()
            } else {
                0.0
            }
        };
        store.change(slot) > Change::Bones
            || self.balls[slot].is_some_and(|ball| {
                self.locals[slot]
                    .around(body, times, times[1])
                    .overlaps(&Extent::around(&region.grown(way + turned(ball))))
            })
    }

    /// Whether a swing that has hit its owner may still have something to meet on it.
    pub(crate) fn outlasts_a_hit(&self, slot: usize) -> bool {
        self.locals[slot].reach.as_ref().is_none_or(|reach| reach.has_separate)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn local(&self, slot: usize) -> &Local {
        &self.locals[slot]
    }

    /// Visits each slot whose targets may be near a line now, as they are seen with a delay. Some may have none left.
    ///
    /// One that has changed since the last step is bounded afresh, and `visit` gets what to search it by.
    #[inline]
    pub(crate) fn each_near(
        &self,
        store: &Store,
        (around, line): (Extent, LooseCapsule),
        [history, delay]: [f64; 2],
        mut visit: impl FnMut(usize, Extent, Option<Local>),
    ) {
        let Times { now, began, .. } = *store.times();
        let times = [now, now + PROBE * instant_at(now)].map(|time| time - delay);
        let (epochs, mut reaches) = (self.epochs(times, now, history), None);
        let is_near = |extent: &Extent| extent.overlaps(&around) && !extent.is_clear_of(&line);
        for (slot, &Dirty { since, change, is_onward }) in store.marks().iter().enumerate() {
            let is_known =
                is_onward || (since > times[1].max(began) && !self.locals[slot].has_present_pose);
            let known = is_known.then(|| self.extent(slot, epochs.clone()));
            match known {
                Some(extent) if !is_near(&extent) => continue,
                // Most of those along a ray lie behind its first touch, so they are not even read.
                Some(extent) if change == Change::State => {
                    visit(slot, extent, None);
                    continue;
                }
                _ => {}
            }
            let Some(body) = &store.slots()[slot] else { continue };
            let fresh = match change {
                Change::State => None,
                Change::Bones => Some(self.locals[slot].clone()),
                _ => {
                    Some(Local::of(body, None, reaches.get_or_insert_with(|| self.reaches.clone())))
                }
            };
            let local = fresh.as_ref().unwrap_or_else(|| &self.locals[slot]);
            if local.ball(body).is_some() {
                let extent = known
                    .unwrap_or_else(|| local.around(body, times.map(|time| time.max(began)), now));
                if is_near(&extent) {
                    visit(slot, extent, fresh);
                }
            }
        }
    }
}

/// Holds a ball on a leg of any path, given its end, its start and the pose before. Most roots are
/// posed each step, so this is most of the cost of a large world.
#[cfg_attr(not(unoptimized), inline(always))]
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
