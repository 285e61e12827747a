//! Keeps each body's extent around all that its targets do in a step, and in the history.

#[cfg(test)]
mod tests;

use glam::DVec3;

use super::body::{Bones, Figure};
use super::extent::Extent;
use super::leash::{Arm, JITTER, Leash, excursion};
use super::tables::{Leashed, Store};
use super::ticks::Ticks;
use crate::math::MAX_SCALE;
use crate::motion::{Leg, Stance};
use crate::shape::{Ball, Bounds, Sleeve};
use crate::sweep::cover;

impl Store {
    /// Holds a body's colliders in the space of its root, all through what it plays.
    pub(super) fn ball(&self, body: usize) -> Ball {
        let state = &self.bodies[body];
        match &state.bones {
            Bones::Many(figure) => Ball { center: DVec3::ZERO, radius: figure.envelope.reach },
            Bones::One { member, .. } => {
                let cage = self.members[*member as usize].collider.get_shape().cage();
                state.play().map_or_else(|| cage.ball(), |play| play.ball(cage.reach()))
            }
        }
    }

    /// Whether rounding a pose to f32 moves no point by more than a hundredth of the tolerance.
    pub(super) fn is_compact(&self, scaled_reach: f64) -> bool {
        scaled_reach <= 0.25 * self.tolerance.f32_extent()
    }

    /// Brings a body's extent and leash up to date with its track and its trail.
    pub(super) fn measure(&mut self, body: usize, ticks: &Ticks) {
        let state = &self.bodies[body];
        if state.detours.is_some() {
            (self.roots[body].leashed, self.marks[body].is_round) = (Leashed::No, false);
            return self.set_restless(body, true);
        }
        let (trail, figure, reach) =
            (self.trails.get(body), state.figure(), self.ball(body).reach());
        let (newest, ball) =
            (trail.newest(), figure.map_or_else(|| self.ball(body), |f| f.envelope.ball));
        let pose = |age| trail.back(age).place.raw_pose(ticks.end());
        let (to, from) = (pose(0), pose(newest.glides().into()));
        self.extents[body] = if newest.glides() {
            let before = if trail.back(1).glides() { pose(2) } else { from };
            let [chord, chord_before] =
                [to, before].map(|pose| (pose.position - from.position).length() as f32);
            let radius = ball.reach() * from.stretch().max(to.stretch())
                + f64::from(excursion(chord, chord_before));
            Extent::around(&Ball { center: to.position.glam(), radius }.bounds())
        } else if state.play().is_some() || figure.is_some() {
            let center = to.normalized().matrix().transform_point3(ball.center);
            Extent::around(&Ball { center, radius: ball.radius * to.stretch() }.bounds())
        } else {
            let cage = self.members[state.members()[0] as usize].collider.get_shape().cage();
            Extent::around(&cage.transformed(&to.normalized().matrix()).bounds())
        };

        let is_scripted = newest.motion().is_some();
        let is_restless =
            (state.has_targets && is_scripted) || figure.is_some_and(|f| f.rig.has_poses());
        let widest = to.stretch() * f64::from(1.0 + 2.0 * JITTER);
        let can_leash = self.roots[body].is_placed
            && !is_scripted
            && widest <= MAX_SCALE
            && self.is_compact(reach * widest)
            && self.path(body).check().is_ok();
        // An arm costs time, and pays where it halves the ball or spares evaluating layers. A weapon's
        // extent does not matter.
        let arm_pays = state.has_targets
            && !is_restless
            && (figure.is_some() || ball.center.length() > ball.radius);
        let (leashed, ball) = match (can_leash, arm_pays) {
            (false, _) => (Leashed::No, ball),
            (true, true) => (Leashed::WithArm, ball),
            (true, false) => {
                (Leashed::AboutOrigin, Ball { center: DVec3::ZERO, radius: ball.reach() })
            }
        };
        let (root, (leash, arm)) = (&mut self.roots[body], Leash::new(&from, &to, ball));
        (root.step, root.leashed, root.leash) = (newest.step() as u32, leashed, leash);
        self.marks[body].is_round = false;
        if leashed == Leashed::WithArm {
            self.arms.resize(self.arms.len().max(body + 1), Arm::default());
            self.arms[body] = arm;
        }
        self.set_restless(body, is_restless);
    }

    /// Hands each restless body the times of the step that is being taken, and bounds it through
    /// that if there `is_need`.
    pub(crate) fn advance(&mut self, times: [f64; 2], ticks: &Ticks, is_need: bool) {
        let (restless, mut calmed) = (std::mem::take(&mut self.restless), Vec::new());
        let horizon = ticks.start(ticks.oldest).unwrap_or(ticks.earliest());
        for (place, &body) in restless.iter().enumerate() {
            let soon = self.prefetch_posed(|by| restless.get(place + by).copied());
            soon.inspect(|figure| figure.rig.prefetch_lists());
            if let Bones::Many(figure) = &mut self.bodies[body].bones
                && figure.rig.has_poses()
            {
                figure.rig.advance(times, horizon);
                calmed.extend((!figure.rig.has_poses()).then_some(body));
            }
            if self.bodies[body].detours.is_some() && self.advance_detours(body, times, ticks) {
                calmed.push(body);
            }
            if is_need && self.bodies[body].has_targets {
                self.extents[body] = Extent::around(&self.bounds(body, times, ticks));
            }
        }
        self.restless = restless;
        for body in calmed {
            self.measure(body, ticks);
            self.bound_again(body, times, ticks);
        }
    }

    /// Bounds a body that has changed, through the step under way.
    pub(crate) fn bound_again(&mut self, body: usize, times: [f64; 2], ticks: &Ticks) {
        if self.roots[body].is_restless {
            self.extents[body] = Extent::around(&self.bounds(body, times, ticks));
        }
        if self.epoch.is_some() {
            self.past.resize(self.extents.len(), [Extent::EMPTY; 2]);
            self.past[body][0] = self.past[body][0].union(self.extents[body]);
        }
    }

    /// Holds a body's targets between two times of one step, or from now on.
    #[inline]
    pub(crate) fn bounds(
        &self,
        body: usize,
        times @ [start, end]: [f64; 2],
        ticks: &Ticks,
    ) -> Bounds {
        let (mut bounds, mut time) = (Bounds::EMPTY, start);
        let figure = self.bodies[body].figure();
        let posed = figure.filter(|figure| figure.rig.has_poses());
        // Not an `Option`, whose unset bytes the optimiser compares early, which alarms valgrind.
        let bones = posed.map_or(Bounds::EMPTY, |own| own.rig.bounds(&own.envelope, times));
        while time < end {
            let (leg, until) = self.leg_at(body, time, ticks);
            let own = if posed.is_some() {
                Stance::of(&leg, [time, until.min(end)]).carrying(&bones)
            } else {
                let inner = figure.map_or_else(|| self.ball(body), |figure| figure.envelope.ball);
                leg.balls([inner], [time, until.min(end)])[0].bounds()
            };
            (bounds, time) = (bounds.union(own), until);
        }
        bounds
    }

    #[inline(always)]
    fn leg_at(&self, body: usize, time: f64, ticks: &Ticks) -> (Leg, f64) {
        self.bodies[body].leg_at(
            self.trails.get(body),
            ticks,
            (ticks.step_at(time), time),
            self.path(body),
        )
    }

    /// Visits the slot of each of a figure's targets that may come within `margin` of a sleeve between
    /// two times, some more than once.
    pub(crate) fn near(
        &self,
        (body, figure): (usize, &Figure),
        (sleeve, margin): (&Sleeve, f64),
        [start, end]: [f64; 2],
        ticks: &Ticks,
        mut visit: impl FnMut(u32),
    ) {
        // Before the world began, everything stood as it did then.
        let times @ [mut time, end] = [start, end].map(|time| time.max(ticks.earliest()));
        let mut whole: Option<Stance> = None;
        let stance = loop {
            let (leg, until) = self.leg_at(body, time, ticks);
            let own = Stance::of(&leg, [time, until.min(end)]);
            let so_far = whole.map_or(own, |whole| whole.union(&own));
            if until >= end {
                break so_far;
            }
            (whole, time) = (Some(so_far), until);
        };
        let probe = stance.within(sleeve, margin);
        figure
            .rig
            .near(&figure.envelope, times, &probe, &mut |load| visit(figure.members[load.place]));
    }

    /// Adds the step that begins at `start` to the past. Two epochs always span `history`.
    pub(crate) fn remember_extents(&mut self, start: f64, history: f64) {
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

    /// Works all the past out afresh, for a world that was loaded or moved.
    pub(crate) fn recall_extents(&mut self, ticks: &Ticks, history: f64) {
        self.past.clear();
        (0..self.bodies.len()).for_each(|body| self.recall_extent(body, ticks, history));
    }

    /// Adds to a body's past what its trail and its colliders now make of that.
    pub(crate) fn recall_extent(&mut self, body: usize, ticks: &Ticks, history: f64) {
        if history > 0.0 {
            self.past.resize(self.extents.len(), [Extent::EMPTY; 2]);
            let start = ticks.start(ticks.step_at(ticks.now())).unwrap_or(ticks.end());
            let (times, has_targets) =
                ([start - history, ticks.end()], self.bodies[body].has_targets);
            let targets = has_targets.then(|| self.members_of(body)).into_iter().flatten();
            let views = targets.filter(|m| m.is_target()).map(|m| self.view(m.id.index(), ticks));
            let covers = views.filter_map(|view| cover(&view.even_if_disabled(), times));
            let bounds = covers.fold(Bounds::EMPTY, |all, cover| all.union(cover.bounds));
            self.past[body][0] = self.past[body][0].union(Extent::around(&bounds));
        }
    }

    /// The bodies whose targets may be in a region between two times from now on.
    pub(crate) fn bodies_near<'a>(
        &'a self,
        region: &'a Extent,
        times: [f64; 2],
        ticks: &'a Ticks,
    ) -> impl Iterator<Item = usize> {
        (0..self.bodies.len()).filter(move |body| {
            let own = || match self.roots[*body].is_restless {
                true => Extent::around(&self.bounds(*body, times, ticks)),
                false => self.extents[*body],
            };
            self.bodies[*body].has_targets && own().overlaps(region)
        })
    }

    /// The number of bodies' slots.
    pub(crate) fn body_count(&self) -> usize {
        self.extents.len()
    }

    /// Holds a body's targets throughout the step and, if `looks_back`, the history.
    #[inline(always)]
    pub(crate) fn extent(&self, body: usize, looks_back: bool) -> Extent {
        if looks_back { Extent::around_all(&self.past[body]) } else { self.extents[body] }
    }

    /// The same for several.
    #[inline(always)]
    pub(crate) fn extent_of_all(&self, bodies: std::ops::Range<usize>, looks_back: bool) -> Extent {
        Extent::around_all(if looks_back {
            self.past[bodies].as_flattened()
        } else {
            &self.extents[bodies]
        })
    }

    /// Whether more than `margin` was found between a sleeve and that extent.
    #[inline(always)]
    pub(crate) fn is_clear_of(
        &self,
        body: usize,
        looks_back: bool,
        sleeve: &Sleeve,
        margin: f64,
    ) -> bool {
        let extent = self.extent(body, looks_back);
        match !looks_back && self.marks[body].is_round {
            true => sleeve.is_clear_of_ball(extent.inner_ball(), margin),
            false => sleeve.is_clear_of_box(&extent.bounds(), margin),
        }
    }
}
