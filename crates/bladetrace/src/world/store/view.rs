//! A collider's motion as the solver sees it, now or some time ago.

use glam::DAffine3;

use super::body::{BodyState, Member};
use crate::math::Pose;
use crate::motion::{Leg, Timeline};
use crate::shape::{Bounds, Shape, Sleeve};
use crate::sweep::{Mover, Span, cover};
use crate::world::terms::{Collider, Role};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub body: &'a BodyState,
    pub member: &'a Member,
    /// Before the world began, everything stood as it did then.
    began: f64,
    /// It shows the collider as it was this long before.
    delay: f64,
    /// It shows the collider also where it is disabled.
    always: bool,
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn new(body: &'a BodyState, place: usize, began: f64) -> Self {
        Self { body, member: &body.members[place], began, delay: 0.0, always: false }
    }

    #[inline]
    pub(crate) fn delayed(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// Another collider of the same body, seen likewise.
    pub(crate) fn of(self, member: &'a Member) -> Self {
        Self { member, ..self }
    }

    #[inline]
    pub(crate) fn began(&self) -> f64 {
        self.began
    }

    /// False if it is disabled all through some times.
    #[inline]
    pub(crate) fn may_be_enabled(&self, times: [f64; 2]) -> bool {
        let delay = if self.collider().get_present_state() { 0.0 } else { self.delay };
        let (is_enabled, until) = self.enabled_at((times[0] - delay).max(self.began));
        is_enabled || until < times[1] - delay
    }

    pub(crate) fn even_if_disabled(self) -> Self {
        Self { always: true, ..self }
    }

    #[inline]
    pub(crate) fn collider(&self) -> &'a Collider {
        &self.member.collider
    }

    /// Whether it can be touched at a time, if it is there; and when that may next change.
    #[inline]
    pub(crate) fn enabled_at(&self, time: f64) -> (bool, f64) {
        let both = |(so_far, end): (bool, f64), switch: &Timeline<bool>| {
            let (on, until) = switch.at(time);
            (so_far && on != Some(&false), end.min(until))
        };
        let switches = [&self.member.enabled, &self.body.enabled];
        let (is_on, end) = switches.into_iter().fold((true, f64::INFINITY), both);
        let role = self.member.role();
        let has_guards =
            role == Role::Hurtbox || (role == Role::Blocker && self.collider().get_dormant());
        if !(is_on && has_guards && self.body.id.is_some()) {
            return (is_on, end);
        }
        let (is_guarding, until) = self.guarding_at(time);
        (is_guarding == (role == Role::Blocker), end.min(until))
    }

    /// Whether it is in a parry or an invulnerable window, and when that may next change.
    #[inline]
    fn guarding_at(&self, time: f64) -> (bool, f64) {
        let (role, is_own) = (self.member.role(), |id| id == self.member.id.to_bits());
        self.body.rig.is_guarding(
            time,
            (role == Role::Blocker).then_some(self.member.bone),
            |guard| guard.collider.map_or(role == Role::Hurtbox, is_own),
        )
    }

    /// Whether it is a blocker in one of its windows, as it is seen at a time.
    pub(crate) fn is_parrying(&self, time: f64) -> bool {
        let delay = if self.collider().get_present_state() { 0.0 } else { self.delay };
        self.member.role() == Role::Blocker
            && (self.collider().get_dormant() && self.body.id.is_some()
                || self.guarding_at((time - delay).max(self.began)).0)
    }

    pub(crate) fn transform_at(&self, time: f64) -> DAffine3 {
        self.loose_span_at(time).transform_at(time)
    }

    #[inline]
    fn delayed_span(&self, time: f64, only_bounds: bool) -> Span<'a> {
        let goes_by_present = self.delay > 0.0 && self.collider().get_present_state();
        let mut own_time = time - self.delay;
        loop {
            let at = own_time.max(self.began);
            let shows_present_pose =
                self.delay > 0.0 && self.body.shows_present_pose(self.collider());
            let mut span = if shows_present_pose {
                self.root_span(at)
            } else {
                self.own_span(at, only_bounds)
            };
            if !(self.always || goes_by_present) {
                span.only_while(self.enabled_at(at));
            }
            if !self.always && at < self.member.added {
                span.only_while((false, self.member.added));
            }
            if own_time < at {
                span = span.frozen_until(at);
            }
            // Rounding can leave a span that ends no later than `time` once it is delayed.
            if span.end + self.delay > time {
                span = span.delayed(self.delay);
                if shows_present_pose {
                    let posed = Span::of_bone(
                        span.leg,
                        span.end,
                        &self.body.rig,
                        self.member.bone,
                        time,
                        only_bounds,
                    );
                    span = Span { is_present: span.is_present, ..posed };
                }
                if goes_by_present && !self.always {
                    span.only_while(self.enabled_at(time));
                }
                return span;
            }
            own_time = span.end;
        }
    }

    fn root_span(&self, time: f64) -> Span<'a> {
        let (leg, end) = self.body.trail.leg_at(time);
        Span::new(leg, end)
    }

    /// Holds it between two times, as any swing sees it that looks back by up to `history`.
    pub(crate) fn seen_within(&self, history: f64, [start, end]: [f64; 2]) -> Bounds {
        let (own, since) = (self.even_if_disabled(), (start - history).max(self.began));
        if !self.body.shows_present_pose(self.collider()) {
            return cover(&own, [since, end]).map_or(Bounds::EMPTY, |cover| cover.bounds);
        }
        let (mut time, mut inner) = (start, None::<Sleeve>);
        while inner.is_none() || time < end {
            let still = Leg::held(Pose::IDENTITY);
            let span = Span::of_bone(still, end, &self.body.rig, self.member.bone, time, true);
            let sleeve = span.sleeve(self.cage().sleeve(), time, end);
            (inner, time) = (Some(inner.map_or(sleeve, |all| all.union(sleeve))), span.end);
        }
        let (mut time, mut whole) = (since, Bounds::EMPTY);
        while let Some(inner) = inner.filter(|_| time < end) {
            let span = self.root_span(time);
            (whole, time) = (whole.union(span.sleeve(inner, time, end).bounds()), span.end);
        }
        whole
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn own_span(&self, time: f64, only_bounds: bool) -> Span<'a> {
        let BodyState { id, trail, rig, .. } = self.body;
        let (leg, end) = trail.leg_at(time);
        match id.is_none().then(|| rig.stacks.at(time)) {
            // Without a track, a free collider is on its root, whose legs the solver takes exactly.
            Some((stack, until)) if stack.is_none_or(|stack| stack.layers.is_empty()) => {
                Span::new(leg, end.min(until))
            }
            _ => Span::of_bone(leg, end, rig, self.member.bone, time, only_bounds),
        }
    }
}

impl Mover for View<'_> {
    #[inline]
    fn shape(&self) -> &Shape {
        self.collider().get_shape()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn only_leg(&self, times: [f64; 2]) -> Option<Leg> {
        let [start, end] = times.map(|time| time - self.delay);
        let is_plain = self.member.added <= start
            && self.member.enabled.latest().is_none()
            && self.body.is_rigid_from(start);
        let (leg, until) = is_plain.then(|| self.body.trail.leg_at(start))?;
        (end <= until).then_some(Leg { start: leg.start + self.delay, ..leg })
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
