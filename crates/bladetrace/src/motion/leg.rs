//! The way from one pose to the next.

use glam::DVec3;

use super::twist::{Turn, Twist};
use crate::error::Error;
use crate::math::{Pose, Quat, Vec3};
use crate::shape::Ball;

/// How a pose is guessed between two known ones. Rotation takes the short arc, so two poses cannot
/// reveal a turn of more than 180°. Scale blends linearly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Path {
    /// A steady turn about one axis with a steady slide along it. Exact about a fixed pivot.
    Screw,
    /// A straight line for the position, slerp for the rotation.
    Linear,
    /// The Unreal recipe, for ports: a quadratic Bézier whose control point lies
    /// `(travel × up) / 2` from the middle, and slerp. It always bulges to one side.
    Bezier {
        /// The world's up: usually a unit vector, and no coordinate beyond ±4.
        up: Vec3,
    },
    /// A screw, bent by the pose before. It adds no delay. It is a plain screw after a teleport,
    /// bends less over a hitch, and holds still between two equal poses.
    #[default]
    Curve,
}

impl Path {
    /// Refuses an `up` that is not finite or is out of range, as every call that takes a path does.
    pub fn check(&self) -> Result<(), Error> {
        match self {
            // Up to here, a Bézier strays no farther than a curve can.
            Self::Bezier { up } => up.within("`up`", 4.0).map(drop),
            _ => Ok(()),
        }
    }

    /// The farthest that the origin gets from either end of a leg, given the lengths of its chord
    /// and of the chord before it.
    #[inline]
    pub(crate) fn excursion(&self, chord: f64, chord_before: f64) -> f64 {
        match self {
            // A helix of up to half a turn stays in the ball that has its chord as a diameter.
            Self::Screw | Self::Linear => chord,
            Self::Bezier { up } => chord * (1.0 + 0.25 * up.length()),
            // An arc is at most π/2 of its chord; the bend adds at most a quarter of this leg's arc
            // and half of the one before. From the far end, add the chord.
            Self::Curve => 3.0 * chord + 0.8 * chord_before,
        }
    }
}

/// A motion between two poses with unit rotations, before any trigonometry is spent on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub start: f64,
    /// Infinite for a pose that is held.
    pub duration: f64,
    pub from: Pose,
    pub to: Pose,
    pub path: Path,
    /// For a curve, the pose before `from`, and how long before.
    pub before: Option<(Pose, f64)>,
}

impl Leg {
    #[inline]
    pub(crate) fn held(pose: Pose) -> Self {
        let (start, duration) = (0.0, f64::INFINITY);
        Self { start, duration, from: pose, to: pose, path: Path::Linear, before: None }
    }

    #[inline]
    pub(crate) fn new(start: f64, end: f64, from: Pose, to: Pose, path: Path) -> Self {
        Self { start, duration: end - start, from, to, path, before: None }
    }

    /// A ball that holds the local ball `inner` all along the leg.
    pub(crate) fn ball(&self, inner: Ball) -> Ball {
        let Self { from, to, .. } = self;
        let center = Vec3::of(inner.center);
        let (start, end) = (from.transform_point(center), to.transform_point(center));
        let (chord, radius) = ((end - start).length(), inner.radius * from.stretch());
        if from.scale == to.scale && matches!(self.path, Path::Screw | Path::Curve) {
            // Every point of a body on a screw is on a screw.
            let earlier = self.before.map(|(pose, _)| Pose { scale: from.scale, ..pose });
            let bend = earlier.map_or(0.0, |pose| {
                0.4 * chord + 0.8 * (pose.transform_point(center) - start).length()
            });
            // With a bend, the twist's own length bounds the way from the start.
            return match earlier {
                None => Ball { center: 0.5 * (start + end).glam(), radius: radius + 0.5 * chord },
                Some(_) => Ball { center: start.glam(), radius: radius + 1.6 * chord + bend },
            };
        }
        let chord = (to.position - from.position).length();
        let before = self.before.map_or(0.0, |(pose, _)| (pose.position - from.position).length());
        let stretch = from.stretch().max(to.stretch());
        let mut arm = inner.center.length() * stretch;
        let mut center = from.position;
        if from.scale == to.scale {
            // Slerp takes the centre no farther from its start than its end is.
            let swing = ((end - to.position) - (start - from.position)).length();
            (arm, center) = (swing, start);
        }
        let radius = inner.radius * stretch + arm + self.path.excursion(chord, before);
        Ball { center: center.glam(), radius }
    }

    #[inline]
    pub(crate) fn course(&self) -> Course {
        let Self { from, to, .. } = *self;
        let mut course = Course { from, ..Course::default() };
        if from == to {
            return course;
        }
        let twist_to = |pose: &Pose| {
            let travel = (pose.position - from.position).glam();
            Twist::between(from.rotation.glam(), pose.rotation.glam(), travel)
        };
        let travel = (to.position - from.position).glam();
        course.twist = twist_to(&to);
        course.growth = (to.scale - from.scale).glam();
        match (self.path, self.before) {
            (Path::Curve, Some((before, earlier_by))) => {
                // The parabola through three poses, flattened when the leg before was so short that
                // its velocity says little about this one.
                let ratio = (earlier_by / self.duration).min(1e6);
                let weight = 1.0 / (ratio.max(0.5) * (ratio + 1.0));
                course.bend = course.twist.mix(ratio * weight, twist_to(&before), weight);
            }
            (Path::Screw | Path::Curve, _) => {}
            (Path::Linear, _) => (course.twist.velocity, course.travel) = (DVec3::ZERO, travel),
            (Path::Bezier { up }, _) => {
                (course.twist.velocity, course.travel) = (DVec3::ZERO, travel);
                course.bulge = travel.cross(up.glam());
            }
        }
        course
    }

    pub(crate) fn pose_at(&self, time: f64) -> Pose {
        match (time - self.start) / self.duration {
            ..=0.0 => self.from,
            1.0.. => self.to,
            u => self.course().pose(u),
        }
    }
}

/// A leg, ready to be evaluated for u from 0 to 1. Every path is a case of this one formula.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub from: Pose,
    /// About `from.position`, the body turns by `exp(u·twist + u(u − 1)·bend)`.
    pub twist: Twist,
    pub bend: Twist,
    /// On top of that it moves by `u·travel + u(1 − u)·bulge`.
    pub travel: DVec3,
    pub bulge: DVec3,
    pub growth: DVec3,
}

impl Course {
    /// Whether every point moves on a helix or a trochoid, which a piece holds exactly.
    #[inline]
    pub(crate) fn is_steady(&self) -> bool {
        [self.bend.spin, self.bend.velocity, self.bulge, self.growth] == [DVec3::ZERO; 4]
    }

    /// The turn since the start, with the origin's whole displacement, and the scale.
    #[inline]
    pub(crate) fn at(&self, u: f64) -> (Turn, DVec3) {
        let mut turn = self.twist.mix(u, self.bend, u * (u - 1.0)).exp();
        turn.travel += u * (self.travel + (1.0 - u) * self.bulge);
        (turn, self.from.scale.glam() + u * self.growth)
    }

    fn pose(&self, u: f64) -> Pose {
        let (turn, scale) = self.at(u);
        Pose {
            position: self.from.position + Vec3::of(turn.travel),
            rotation: Quat::of(turn.quat()) * self.from.rotation,
            scale: Vec3::of(scale),
        }
    }
}
