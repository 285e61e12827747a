//! A stretch of smooth motion, and how it is cut into pieces for the solver.

use glam::{DAffine3, DVec3};

use super::carried::{Carried, Product, Transform, samples};
use super::fit::Fitter;
use crate::animation::Rig;
use crate::math::Pose;
use crate::motion::{Course, Helix, Leg, Piece};
use crate::shape::{Cage, Sleeve};
use crate::tolerance::Tolerance;

/// One leg of a root, perhaps carrying an excerpt of a bone. Nothing in it kinks or jumps.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a> {
    /// When the next span takes over.
    pub end: f64,
    pub leg: Leg,
    pub carried: Option<Carried<'a>>,
    /// Whether the shape can be touched.
    pub is_present: bool,
}

impl<'a> Span<'a> {
    /// A leg that lasts until `end`, with no bone under it.
    #[inline]
    pub(crate) fn new(leg: Leg, end: f64) -> Self {
        Self { end, leg, carried: None, is_present: true }
    }

    /// The span at `time` of such a leg, and of a bone of a rig under it.
    pub(crate) fn of_bone(
        leg: Leg,
        end: f64,
        rig: &'a Rig,
        bone: usize,
        time: f64,
        only_bounds: bool,
    ) -> Self {
        let (excerpt, until) = rig.excerpt_at(bone, time, only_bounds);
        Self { end: end.min(until), leg, carried: Some(Carried::Rig(excerpt)), is_present: true }
    }

    /// The span from `time` until `end` of a product of spans.
    pub(crate) fn of_product(
        product: &'a dyn Product,
        [time, end]: [f64; 2],
        is_present: bool,
    ) -> Self {
        let carried = Some(Carried::Product(product, time));
        Self { end, leg: Leg::held(Pose::IDENTITY), carried, is_present }
    }

    /// Lends `work` the whole transform, as [`Carried::with_transform`] does the bone's.
    pub(crate) fn with_transform(&self, work: &mut dyn FnMut(Transform, f64)) {
        let (course, Leg { start, duration, .. }) = (self.leg.course(), self.leg);
        let root = |time: f64, later: f64| course.matrix((time - start + later) / duration);
        let own_rate = course.turn() / duration;
        let mut under = |bone: Transform, turn_rate: f64| {
            let whole: Transform = &|time, later, each| {
                bone(time, later, each);
                each.iter_mut()
                    .zip(later)
                    .for_each(|(own, &later)| *own = root(time, later) * *own);
            };
            work(whole, own_rate + turn_rate);
        };
        match &self.carried {
            None => under(&|_, _, each| each.fill(DAffine3::IDENTITY), 0.0),
            Some(carried) => carried.with_transform(under),
        }
    }

    #[inline]
    pub(crate) fn is_layered(&self) -> bool {
        matches!(&self.carried, Some(Carried::Rig(excerpt)) if excerpt.is_layered())
    }

    /// Makes it absent unless something holds, and ends it where that may change.
    #[inline]
    pub(crate) fn only_while(&mut self, (holds, until): (bool, f64)) {
        (self.is_present, self.end) = (self.is_present && holds, self.end.min(until));
    }

    /// The same motion, `delay` seconds later.
    #[inline]
    pub(crate) fn delayed(mut self, delay: f64) -> Self {
        self.end += delay;
        self.leg.start += delay;
        if let Some(carried) = &mut self.carried {
            carried.delay(delay);
        }
        self
    }

    /// What this span shows at `time`, the time that it was made for, held until then.
    pub(crate) fn frozen_until(self, time: f64) -> Self {
        let carried = self.carried.map(Carried::frozen);
        Self { end: time, leg: Leg::held(self.leg.pose_at(time)), carried, ..self }
    }

    pub(crate) fn transform_at(&self, time: f64) -> DAffine3 {
        let root = self.leg.pose_at(time).matrix();
        self.carried.map_or(root, |carried| {
            root * carried.with_transform(|at, _| samples(at, time, &[0.0])[0])
        })
    }

    /// Holds the local sleeve `inner` from `start` until `end` or its own end.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn sleeve(&self, inner: Sleeve, start: f64, end: f64) -> Sleeve {
        let times = [start, end.min(self.end)];
        let on_bone =
            self.carried.as_ref().map_or(inner.0, |carried| carried.balls(inner.0, times));
        Sleeve(self.leg.balls(on_bone, times))
    }

    /// The motion of `cage` from `start`, for as long up to `end` as one piece can follow it.
    ///
    /// There is none when f64 cannot resolve the motion to the tolerance.
    #[inline]
    pub(crate) fn piece(
        &self,
        cage: &Cage,
        start: f64,
        end: f64,
        tolerance: Tolerance,
    ) -> Option<Piece> {
        let (course, end) = (self.leg.course(), end.min(self.end));
        let fitted = |bone: Option<Transform>, turn_rate: f64| {
            // Samples speak for the curve between them only while it turns little.
            let seconds = 1.0 / (course.turn() / self.leg.duration + turn_rate);
            let end = end.min((start + seconds).max(start.next_up()));
            Fitter { leg: &self.leg, course: &course, bone, cage }.piece(start, end, tolerance)
        };
        match &self.carried {
            Some(carried) => {
                carried.with_transform(|bone, turn_rate| fitted(Some(bone), turn_rate))
            }
            None => self.exact_piece(&course, cage, start, end).or_else(|| fitted(None, 0.0)),
        }
    }

    /// The motion of `cage` from `start` to `end`, if one piece holds it without error.
    #[inline]
    pub(crate) fn exact_piece(
        &self,
        course: &Course,
        cage: &Cage,
        start: f64,
        end: f64,
    ) -> Option<Piece> {
        if self.carried.is_some() || !course.is_steady() {
            return None;
        }
        let Course { from, twist, travel, .. } = course;
        if self.leg.duration.is_infinite() {
            return Some(Piece::still(&cage.transformed(&from.matrix()), start, end));
        }
        let (rotation, scale, spin) = (from.rotation.glam(), from.scale.glam(), twist.spin);
        let mut piece = Piece::still(cage, start, end);
        for (i, helix) in piece.vectors[..cage.form.vectors()].iter_mut().enumerate() {
            let value = rotation * (scale * helix.value);
            let velocity = spin.cross(value) + if i == 0 { twist.velocity } else { DVec3::ZERO };
            let acceleration = spin.cross(velocity);
            *helix = Helix { value, velocity, acceleration, jerk: spin.cross(acceleration) };
        }
        piece.vectors[0].value += from.position.glam();
        piece.vectors[0].velocity += *travel;
        piece.radius *= from.stretch();
        (piece.turn_squared, piece.spin) = (spin.length_squared(), spin);
        let Leg { duration, .. } = self.leg;
        if (start, end - start) != (self.leg.start, duration) {
            piece.narrow((start - self.leg.start) / duration, (end - start) / duration);
        }
        Some(piece)
    }
}
