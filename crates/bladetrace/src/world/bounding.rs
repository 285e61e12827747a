//! Keeps each collider's extent around all that it does in a step, and in the history.

use std::ops::Range;

use glam::DVec3;

use super::extent::Extent;
use super::store::{Slot, Store};
use super::ticks::Ticks;
use super::trail::Place;
use crate::math::Pose;
use crate::motion::Path;
use crate::shape::{Ball, Bounds};

impl Store {
    /// Brings a collider's reach and extent up to date with its track and its newest entry.
    pub(super) fn measure(&mut self, index: usize, ticks: &Ticks) {
        let (slot, member) = (&mut self.slots[index], &self.members[index]);
        let hull = member.collider.shape.hull();
        let reach = member.play().map_or(hull.reach(), |play| play.track.carries(hull.reach()));
        slot.reach = (reach as f32).next_up();
        let [newest, before] = slot.trail.newest();
        let [to, from] = [newest, before].map(|entry| entry.place.raw_pose(ticks.now()));
        let summary = &mut self.summaries[index];
        summary.is_scripted = matches!(newest.place, Place::Motion(_));
        self.has_scripts |= summary.is_scripted;
        summary.extent = if newest.glides() {
            slot.glide_extent(&to, (reach * from.stretch().max(to.stretch())) as f32)
        } else if member.play().is_some() {
            Extent::cube(to.position.glam(), (reach * to.stretch()) as f32)
        } else {
            Extent::around(&hull.transformed(&to.normalized().matrix()).bounds())
        };
    }

    /// Bounds the colliders that follow a motion through the step from `start` to `end`.
    pub(super) fn follow_scripts(&mut self, [start, end]: [f64; 2]) {
        if !self.has_scripts {
            return;
        }
        for (index, summary) in self.summaries.iter_mut().enumerate() {
            let (slot, member) = (&self.slots[index], &self.members[index]);
            if summary.is_scripted
                && summary.is_target
                && let Place::Motion(motion) = &slot.trail.newest()[0].place
            {
                let inner = match member.play() {
                    Some(_) => Ball { center: DVec3::ZERO, radius: slot.reach.into() },
                    None => member.collider.shape.hull().ball(),
                };
                let (mut bounds, mut time) = (Bounds::EMPTY, start);
                while time < end {
                    let leg;
                    (leg, time) = motion.leg_at(time);
                    bounds = bounds.union(leg.ball(inner).bounds());
                }
                summary.extent = Extent::around(&bounds);
            }
        }
    }

    /// Adds the step that begins at `start` to the past. Two epochs always span `history`.
    pub(super) fn remember_extents(&mut self, start: f64, history: f64) {
        self.past.reserve_exact(self.summaries.capacity().saturating_sub(self.past.len()));
        self.past.resize(self.summaries.len(), [Extent::EMPTY; 2]);
        let is_new_epoch = self.epoch.is_none_or(|epoch| start - epoch > history);
        if is_new_epoch {
            self.epoch = Some(start);
        }
        for ([recent, older], summary) in self.past.iter_mut().zip(&self.summaries) {
            if is_new_epoch {
                *older = std::mem::replace(recent, Extent::EMPTY);
            }
            *recent = recent.union(summary.extent);
        }
    }

    /// Visits each run of slots that have one owner, with a box around the targets among them.
    #[inline]
    pub(super) fn each_run(&self, looks_back: bool, mut visit: impl FnMut(Range<usize>, &Extent)) {
        let mut start = 0;
        while start < self.summaries.len() {
            let (mut end, mut whole) = (start, Extent::EMPTY);
            for summary in &self.summaries[start..] {
                if !summary.joins_previous && end > start {
                    break;
                } else if summary.is_target {
                    let extent = if looks_back { self.extent(end, true) } else { summary.extent };
                    whole = whole.union(extent);
                }
                end += 1;
            }
            visit(start..end, &whole);
            start = end;
        }
    }

    /// Holds a collider throughout the step and, if `looks_back`, the history.
    #[inline]
    pub(super) fn extent(&self, index: usize, looks_back: bool) -> Extent {
        match looks_back {
            true => self.past[index][0].union(self.past[index][1]),
            false => self.summaries[index].extent,
        }
    }
}

impl Slot {
    /// No path strays farther than a curve, so the collider's own need not be looked up.
    #[inline(always)]
    pub(super) fn glide_extent(&self, to: &Pose, scaled_reach: f32) -> Extent {
        let excursion = Path::Curve.excursion(self.chords[0].into(), self.chords[1].into());
        Extent::cube(to.position.glam(), scaled_reach + excursion as f32)
    }
}
