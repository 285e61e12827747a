//! A stretch of smooth motion, and how it is cut into pieces for the solver.

use glam::{DAffine3, DMat3, DVec3};

use super::cubic::{self, NODES, PEAKS};
use super::leg::Course;
use super::{Helix, Leg, Piece};
use crate::math::Affine;
use crate::shape::{Hull, Sleeve};
use crate::tolerance::Tolerance;
use crate::track::{Excerpt, Play};

/// One leg, perhaps carrying one segment of a track. Nothing in it kinks or jumps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span<'a> {
    /// When the next span takes over.
    pub end: f64,
    pub leg: Leg,
    pub excerpt: Option<Excerpt<'a>>,
    /// Whether the shape can be touched.
    pub is_present: bool,
}

/// Each try cuts the error by at least a third, and usually to what is wanted at once.
const MAX_TRIES: usize = 64;

impl<'a> Span<'a> {
    /// The span at `time` of a leg that lasts until `end`, and of what is played under it.
    #[inline]
    pub(crate) fn new(leg: Leg, end: f64, play: Option<&'a Play>, time: f64) -> Self {
        let Some((excerpt, until)) = play.map(|play| play.excerpt_at(time)) else {
            return Self { end, leg, excerpt: None, is_present: true };
        };
        Self { end: end.min(until), leg, excerpt: Some(excerpt), is_present: true }
    }

    /// The same motion, `delay` seconds later.
    #[inline]
    pub(crate) fn delayed(mut self, delay: f64) -> Self {
        self.end += delay;
        self.leg.start += delay;
        if let Some(excerpt) = &mut self.excerpt {
            excerpt.time += delay;
        }
        self
    }

    /// What this span shows at `time`, the time that it was made for, held until then.
    pub(crate) fn frozen_until(self, time: f64) -> Self {
        let excerpt = self.excerpt.map(Excerpt::frozen);
        Self { end: time, leg: Leg::held(self.leg.pose_at(time)), excerpt, ..self }
    }

    pub(crate) fn transform_at(&self, time: f64) -> DAffine3 {
        let root = self.leg.pose_at(time).matrix();
        self.excerpt.map_or(root, |excerpt| root * excerpt.at(time, 0.0))
    }

    /// Holds the local sleeve `inner` from `start` until `end` or its own end.
    #[inline(always)]
    pub(crate) fn sleeve(&self, inner: Sleeve, start: f64, end: f64) -> Sleeve {
        let times = [start, end.min(self.end)];
        let on_bone = self.excerpt.map_or(inner.0, |excerpt| excerpt.balls(inner.0, times));
        Sleeve(self.leg.balls(on_bone, times))
    }

    /// The motion of `hull` from `start`, for as long up to `end` as one piece can follow it.
    ///
    /// There is none when f64 cannot resolve the motion to the tolerance.
    #[inline]
    pub(crate) fn piece(
        &self,
        hull: &Hull,
        start: f64,
        end: f64,
        tolerance: Tolerance,
    ) -> Option<Piece> {
        let (course, end) = (self.leg.course(), end.min(self.end));
        self.exact_piece(&course, hull, start, end)
            .or_else(|| self.fitted_piece(&course, hull, start, end, tolerance))
    }

    /// The motion of `hull` from `start` to `end`, if one piece holds it without error.
    #[inline]
    pub(crate) fn exact_piece(
        &self,
        course: &Course,
        hull: &Hull,
        start: f64,
        end: f64,
    ) -> Option<Piece> {
        if self.excerpt.is_some() || !course.is_steady() {
            return None;
        }
        let Course { from, twist, travel, .. } = course;
        let (rotation, scale, spin) = (from.rotation.glam(), from.scale.glam(), twist.spin);
        let mut piece = Piece::still(hull, start, end);
        for (i, helix) in piece.vectors[..hull.form.vectors()].iter_mut().enumerate() {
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
        if duration.is_finite() && (start, end - start) != (self.leg.start, duration) {
            piece.narrow((start - self.leg.start) / duration, (end - start) / duration);
        }
        Some(piece)
    }

    fn fitted_piece(
        &self,
        course: &Course,
        hull: &Hull,
        start: f64,
        mut end: f64,
        tolerance: Tolerance,
    ) -> Option<Piece> {
        // Samples speak for the curve between them only while it turns little.
        let turn = course.twist.spin.length() + 2.0 * course.bend.spin.length();
        if turn * (end - start) > self.leg.duration {
            end = (start + self.leg.duration / turn).max(start.next_up());
        }
        // The rest of the share covers a peak that lies a little beside its sample.
        let allowed = 0.75 * tolerance.fit();
        for _ in 0..MAX_TRIES {
            let (piece, error) = self.fit(course, hull, start, end);
            if error <= allowed {
                return Some(piece);
            }
            // The error grows with the fourth power of the length.
            end = start + (end - start) * (0.9 * (allowed / error).sqrt().sqrt()).max(0.1);
            if end <= start {
                break;
            }
        }
        None
    }

    /// The cubic through four samples, and its error where that peaks.
    fn fit(&self, course: &Course, hull: &Hull, start: f64, end: f64) -> (Piece, f64) {
        let sampler = Sampler::new(self, course, hull, start, end);
        let samples = [
            sampler.at(NODES[0]),
            sampler.at(NODES[1]),
            sampler.at(NODES[2]),
            sampler.at(NODES[3]),
        ];
        let mut piece = Piece::still(&samples[0], start, end);
        piece.growth = samples[3].radius - piece.radius;
        let mut cubics = [[DVec3::ZERO; 4]; 4];
        let cubics = &mut cubics[..hull.form.vectors()];
        for (i, (cubic, helix)) in cubics.iter_mut().zip(&mut piece.vectors).enumerate() {
            *cubic = cubic::through(samples.each_ref().map(|sample| sample.vectors[i]));
            let [value, velocity, acceleration, jerk] = *cubic;
            *helix = Helix { value, velocity, acceleration, jerk };
        }
        let error_at = |u: f64| {
            let mut off = sampler.at(u);
            for (vector, &cubic) in off.vectors.iter_mut().zip(cubics.iter()) {
                *vector -= cubic::value(cubic, u);
            }
            off.radius = (off.radius - (piece.radius + u * piece.growth)).abs();
            off.reach()
        };
        let error = PEAKS.into_iter().map(error_at).fold(0.0, f64::max);
        piece.vectors[0].value += course.from.position.glam();
        piece.spin = sampler.mean_spin();
        (piece, error)
    }
}

/// Places a hull at fractions of a time range, relative to where the leg starts.
struct Sampler<'a> {
    span: &'a Span<'a>,
    course: &'a Course,
    hull: &'a Hull,
    /// The root's axes at the start of the leg, unscaled.
    rotation: DMat3,
    /// The hull at the start of the leg, where only a turn and a move change it.
    rigid: Option<Hull>,
    start: f64,
    duration: f64,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    fn new(span: &'a Span, course: &'a Course, hull: &'a Hull, start: f64, end: f64) -> Self {
        let rigid = (span.excerpt.is_none() && course.growth == DVec3::ZERO).then(|| {
            hull.transformed(&DAffine3 { translation: DVec3::ZERO, ..course.from.matrix() })
        });
        let rotation = DMat3::from_quat(course.from.rotation.glam());
        Self { span, course, hull, rotation, rigid, start, duration: end - start }
    }

    fn at(&self, u: f64) -> Hull {
        // Offsets from `start` keep their digits after a week of uptime; times do not.
        let (leg, later) = (&self.span.leg, u * self.duration);
        let (turn, scale) = self.course.at((self.start - leg.start + later) / leg.duration);
        let mut hull = self.rigid.unwrap_or_else(|| {
            let root = self.rotation.mul_diagonal_scale(scale);
            self.hull.transformed(&match &self.span.excerpt {
                Some(excerpt) => {
                    let bone = excerpt.at(self.start, later);
                    DAffine3::from_mat3_translation(root * bone.matrix3, root * bone.translation)
                }
                None => DAffine3::from_mat3(root),
            })
        });
        for vector in &mut hull.vectors[..hull.form.vectors()] {
            *vector = turn.rotate(*vector);
        }
        hull.vectors[0] += turn.travel;
        hull
    }

    /// The turn over the whole range, to first order.
    fn mean_spin(&self) -> DVec3 {
        let (leg, Course { twist, bend, .. }) = (&self.span.leg, self.course);
        let (from, share) = ((self.start - leg.start) / leg.duration, self.duration / leg.duration);
        let root = share * (twist.spin + (2.0 * from + share - 1.0) * bend.spin);
        let Some(excerpt) = self.span.excerpt else { return root };
        let [first, last] = [0.0, self.duration].map(|later| excerpt.at(self.start, later));
        let axes = Affine::of(first).axes.into_iter().zip(Affine::of(last).axes);
        let bone: DVec3 = axes
            .map(|(a, b)| a.glam().cross(b.glam()) / a.dot(a).max(b.dot(b)).max(f64::MIN_POSITIVE))
            .sum();
        root + self.course.at(from + 0.5 * share).0.rotate(self.rotation * (0.5 * bone))
    }
}
