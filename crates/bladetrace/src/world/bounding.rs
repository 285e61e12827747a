//! Keeps each collider's extent around all that it does in a step, and in the history.

#[cfg(test)]
mod tests;

use std::ops::Range;

use glam::DVec3;

use super::extent::Extent;
use super::store::{Member, Store, Tracking};
use super::ticks::Ticks;
use super::tracker::{Arm, JITTER, Tracker, excursion};
use super::{ColliderId, Role};
use crate::math::MAX_SCALE;
use crate::shape::{Ball, Bounds};
use crate::sweep::cover;

impl Member {
    /// Holds the shape in the space of its pose, all through its track if it has one.
    pub(super) fn ball(&self) -> Ball {
        let hull = self.collider.shape.hull();
        self.play().map_or_else(|| hull.ball(), |play| play.track.ball(hull.reach()))
    }
}

impl Store {
    /// Brings a collider's extent and tracker up to date with its track and its trail.
    pub(super) fn measure(&mut self, index: usize, ticks: &Ticks) {
        let (trail, member) = (self.trails.get(index), &self.members[index]);
        let (newest, ball) = (trail.newest(), member.ball());
        let pose = |age| trail.back(age).place.raw_pose(ticks.now());
        let (to, from) = (pose(0), pose(newest.glides().into()));
        self.extents[index] = if newest.glides() {
            let before = if trail.back(1).glides() { pose(2) } else { from };
            let [chord, chord_before] =
                [to, before].map(|pose| (pose.position - from.position).length() as f32);
            let radius = ball.reach() * from.stretch().max(to.stretch())
                + f64::from(excursion(chord, chord_before));
            Extent::around(&Ball { center: to.position.glam(), radius }.bounds())
        } else if member.play().is_some() {
            let center = to.normalized().matrix().transform_point3(ball.center);
            Extent::around(&Ball { center, radius: ball.radius * to.stretch() }.bounds())
        } else {
            Extent::around(
                &member.collider.shape.hull().transformed(&to.normalized().matrix()).bounds(),
            )
        };

        let (is_target, is_scripted) =
            (member.collider.role != Role::Weapon, newest.motion().is_some());
        match is_target && is_scripted {
            true => self.scripted.insert(index),
            false => self.scripted.remove(&index),
        };
        let widest = to.stretch() * f64::from(1.0 + 2.0 * JITTER);
        let can_track = self.slots[index].is_placed
            && !is_scripted
            && widest <= MAX_SCALE
            && self.is_compact(ball.reach() * widest)
            && member.collider.path.check().is_ok();
        // An arm costs time, and pays where it halves the ball. A weapon's extent is never read.
        let (tracking, ball) = match (can_track, is_target && ball.center.length() > ball.radius) {
            (false, _) => (Tracking::Off, ball),
            (true, true) => (Tracking::WithArm, ball),
            (true, false) => {
                (Tracking::AboutOrigin, Ball { center: DVec3::ZERO, radius: ball.reach() })
            }
        };
        let (slot, (tracker, arm)) = (&mut self.slots[index], Tracker::new(&from, &to, ball));
        (slot.step, slot.tracking, slot.tracker) = (newest.step() as u32, tracking, tracker);
        slot.is_round = false;
        if tracking == Tracking::WithArm {
            self.arms.resize(self.arms.len().max(index + 1), Arm::default());
            self.arms[index] = arm;
        }
    }

    /// Bounds the colliders that follow a motion through the step from `start` to `end`.
    pub(super) fn follow_scripts(&mut self, [start, end]: [f64; 2]) {
        for &index in &self.scripted {
            let Some(motion) = self.trails.get(index).newest().motion() else { continue };
            let (inner, mut bounds, mut time) = (self.members[index].ball(), Bounds::EMPTY, start);
            while time < end {
                let (leg, until) = motion.leg_at(time);
                let [ball] = leg.balls([inner], [time, until.min(end)]);
                (bounds, time) = (bounds.union(ball.bounds()), until);
            }
            self.extents[index] = Extent::around(&bounds);
        }
    }

    /// Adds the step that begins at `start` to the past. Two epochs always span `history`.
    pub(super) fn remember_extents(&mut self, start: f64, history: f64) {
        self.past.reserve_exact(self.extents.capacity().saturating_sub(self.past.len()));
        self.past.resize(self.extents.len(), [Extent::EMPTY; 2]);
        if self.epoch.is_none_or(|epoch| start - epoch > history) {
            self.epoch = Some(start);
            self.past.iter_mut().for_each(|past| *past = [Extent::EMPTY, past[0]]);
        }
        for ([recent, _], &extent) in self.past.iter_mut().zip(&self.extents) {
            *recent = recent.union(extent);
        }
    }

    /// Works the past out from the trails, for a world that was loaded.
    pub(super) fn recall_extents(&mut self, ticks: &Ticks, history: f64) {
        if history > 0.0 {
            self.past = vec![[Extent::EMPTY; 2]; self.slots.len()];
            for id in self.slots.iter().map(|slot| slot.id).filter(|&id| id != ColliderId::NONE) {
                let covered =
                    cover(&self.view(id.index(), ticks), [ticks.now() - history, ticks.now()]);
                self.past[id.index()][0] =
                    Extent::around(&covered.map_or(Bounds::EMPTY, |cover| cover.bounds));
            }
        }
    }

    /// Holds a run of colliders throughout the step and, if `looks_back`, the history.
    #[inline(always)]
    pub(super) fn extent(&self, slots: Range<usize>, looks_back: bool) -> Extent {
        match looks_back {
            true => Extent::around_all(self.past[slots].as_flattened()),
            false => Extent::around_all(&self.extents[slots]),
        }
    }
}
