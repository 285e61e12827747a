//! A collider's motion as the solver sees it, now or some time ago.

use super::body::{BodyState, Bones, Member};
use super::ticks::Ticks;
use super::trail::Trail;
use crate::motion::{Leg, Timeline};
use crate::shape::Shape;
use crate::sweep::{Mover, Span};
use crate::track::Track;
use crate::world::terms::{Collider, Party, Role};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub trail: Trail<'a>,
    pub body: &'a BodyState,
    pub member: &'a Member,
    ticks: &'a Ticks,
    /// It shows the collider as it was this long before.
    delay: f64,
    /// It shows the collider also where it is disabled.
    always: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(
        trail: Trail<'a>,
        body: &'a BodyState,
        member: &'a Member,
        ticks: &'a Ticks,
    ) -> Self {
        Self { trail, body, member, ticks, delay: 0.0, always: false }
    }

    #[inline]
    pub(crate) fn delayed(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    pub(crate) fn even_if_disabled(self) -> Self {
        Self { always: true, ..self }
    }

    #[inline]
    pub(crate) fn collider(&self) -> &'a Collider {
        &self.member.collider
    }

    #[inline]
    pub(crate) fn party(&self) -> Party {
        Party { id: self.member.id, owner: self.collider().owner, user: self.collider().user }
    }

    /// Whether it can be touched at a time in `step`, and when that may next change.
    #[inline]
    pub(crate) fn enabled_at(&self, step: u64, time: f64) -> (bool, f64) {
        let switches = [self.member.enabled.as_deref(), self.body.figure().map(|f| &f.enabled)];
        let both = |(so_far, end): (bool, f64), switch: &Timeline<bool>| {
            let (on, until) = switch.at(time);
            (so_far && on != Some(&false), end.min(until))
        };
        let (is_on, end) =
            switches.into_iter().flatten().fold((self.trail.exists_in(step), f64::INFINITY), both);
        let (role, dormant) = (self.collider().get_role(), self.collider().get_dormant());
        let has_guards = role == Role::Hurtbox || (role == Role::Blocker && dormant);
        let Some(figure) = self.body.figure().filter(|_| is_on && has_guards) else {
            return (is_on, end);
        };
        let is_own = |id| id == self.member.id.to_bits();
        let (is_guarding, until) = figure
            .rig
            .is_guarding(time, |guard| guard.collider.map_or(role == Role::Hurtbox, is_own));
        (is_guarding == (role == Role::Blocker), end.min(until))
    }

    #[inline(always)]
    fn goes_by_present(&self) -> bool {
        self.delay > 0.0 && self.collider().get_present_state()
    }

    #[inline]
    fn delayed_span(&self, time: f64, only_bounds: bool) -> Span<'a> {
        let mut own_time = time - self.delay;
        loop {
            // Rounding can leave a span that ends no later than `time` once it is delayed.
            let span = self.own_span(own_time, only_bounds);
            if span.end + self.delay > time {
                let mut span = span.delayed(self.delay);
                if self.goes_by_present() {
                    let (is_enabled, until) = self.enabled_at(self.ticks.step_at(time), time);
                    span.is_present &= self.always || is_enabled;
                    span.end = span.end.min(until);
                }
                return span;
            }
            own_time = span.end;
        }
    }

    /// The span at a time with no delay.
    #[inline(always)]
    fn own_span(&self, time: f64, only_bounds: bool) -> Span<'a> {
        let earliest = self.ticks.earliest();
        let (at, step) = (time.max(earliest), self.ticks.step_at(time));
        let (leg, end) =
            self.body.leg_at(self.trail, self.ticks, (step, at), self.collider().get_path());
        let (is_enabled, until) = match self.goes_by_present() {
            true => (self.trail.exists_in(step), f64::INFINITY),
            false => self.enabled_at(step, at),
        };
        let end = end.min(until);
        let mut span = match &self.body.bones {
            Bones::Many(figure) => {
                Span::of_bone(leg, end, &figure.rig, self.member.bone as usize, at, only_bounds)
            }
            Bones::One { tracks: None, .. } => Span::new(leg, end),
            Bones::One { tracks: Some(tracks), .. } => {
                let (play, until) = tracks.plays.at(at);
                let end = end.min(until);
                match play.and_then(Option::as_ref) {
                    Some(play) => Span::of_bone(leg, end, &play.rig, Track::BONE, at, only_bounds),
                    None => Span::new(leg, end),
                }
            }
        };
        span.is_present = self.always || is_enabled;
        // Before the world began, everything stood as it did then.
        if time < earliest { span.frozen_until(earliest) } else { span }
    }
}

impl Mover for View<'_> {
    #[inline]
    fn shape(&self) -> &Shape {
        self.collider().get_shape()
    }

    /// A collider that only glides, in the step that is being settled.
    #[inline(always)]
    fn only_leg(&self, [start, end]: [f64; 2]) -> Option<Leg> {
        let step = self.ticks.pending().checked_sub(1)?;
        let is_plain = matches!(self.body.bones, Bones::One { tracks: None, .. })
            && self.member.enabled.is_none()
            && self.body.detours.is_none()
            && self.delay == 0.0;
        let leg = is_plain
            .then(|| self.trail.newest_glide(self.ticks, step, self.collider().get_path()))??;
        (leg.start <= start && end <= self.ticks.end()).then_some(leg)
    }

    #[inline]
    fn span_at(&self, time: f64) -> Span<'_> {
        self.delayed_span(time, false)
    }

    #[inline]
    fn loose_span_at(&self, time: f64) -> Span<'_> {
        self.delayed_span(time, true)
    }
}
