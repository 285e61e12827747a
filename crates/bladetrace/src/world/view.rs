//! A collider's motion as the solver sees it, now or some time ago.

use super::store::Member;
use super::ticks::Ticks;
use super::trail::Trail;
use super::{Collider, ColliderId, Party};
use crate::motion::{Leg, Span};
use crate::shape::Shape;
use crate::sweep::Mover;
use crate::track::Play;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub trail: Trail<'a>,
    pub member: &'a Member,
    ticks: &'a Ticks,
    /// It shows the collider as it was this long before.
    delay: f64,
    /// It shows the collider also where it is disabled.
    always: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(trail: Trail<'a>, member: &'a Member, ticks: &'a Ticks) -> Self {
        Self { trail, member, ticks, delay: 0.0, always: false }
    }

    #[inline]
    pub(super) fn delayed(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    pub(super) fn even_if_disabled(self) -> Self {
        Self { always: true, ..self }
    }

    #[inline]
    pub(super) fn collider(&self) -> &'a Collider {
        &self.member.collider
    }

    #[inline]
    pub(super) fn party(&self, id: ColliderId) -> Party {
        Party { id, owner: self.collider().owner, user: self.collider().user }
    }

    pub(super) fn play_in(&self, step: u64) -> Option<&'a Play> {
        self.member.extras.as_ref()?.plays.at(step).0?.as_ref()
    }

    #[inline]
    pub(super) fn is_enabled_in(&self, step: u64) -> bool {
        let switch = self.member.extras.as_ref().and_then(|extras| extras.enabled.at(step).0);
        self.trail.exists_in(step) && switch != Some(&false)
    }

    /// The span at a time on the collider's own clock.
    #[inline(always)]
    fn own_span(&self, time: f64) -> Span<'a> {
        let earliest = self.ticks.earliest();
        let (at, step) = (time.max(earliest), self.ticks.step_at(time));
        let (leg, mut end) = self.trail.leg_at(self.ticks, step, at, self.collider().path);
        if let Some(extras) = &self.member.extras {
            let changes = [extras.enabled.at(step).1, extras.plays.at(step).1];
            end =
                changes.into_iter().filter_map(|step| self.ticks.start(step?)).fold(end, f64::min);
        }
        let mut span = Span::new(leg, end, self.play_in(step), at);
        span.is_present = self.always || self.is_enabled_in(step);
        // Before the world began, everything stood as it did then.
        if time < earliest { span.frozen_until(earliest) } else { span }
    }
}

impl Mover for View<'_> {
    #[inline]
    fn shape(&self) -> &Shape {
        &self.collider().shape
    }

    /// A collider that only glides, in the step that is being settled.
    #[inline(always)]
    fn only_leg(&self, [start, end]: [f64; 2]) -> Option<Leg> {
        let step = self.ticks.pending().checked_sub(1)?;
        let is_plain = self.member.extras.is_none() && self.delay == 0.0;
        let leg =
            is_plain.then(|| self.trail.newest_glide(self.ticks, step, self.collider().path))??;
        (leg.start <= start && end <= self.ticks.now()).then_some(leg)
    }

    #[inline]
    fn span_at(&self, time: f64) -> Span<'_> {
        let mut own_time = time - self.delay;
        loop {
            // Rounding can leave a span that ends no later than `time` once it is delayed.
            let span = self.own_span(own_time);
            if span.end + self.delay > time {
                return span.delayed(self.delay);
            }
            own_time = span.end;
        }
    }
}
