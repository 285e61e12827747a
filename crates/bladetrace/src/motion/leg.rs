//! The way from one pose to the next.

use glam::{DAffine3, DMat3, DVec3};

use super::twist::{Turn, Twist};
use crate::error::Error;
use crate::math::{Pose, Quat, Vec3};
use crate::shape::Ball;

/// A turn of about this many radians in one leg moves a blade more than its grip does.
const BRISK: f64 = 0.05;

/// How a pose is guessed between two known ones. Rotation takes the short arc, so two poses cannot
/// reveal a turn of more than 180°. Scale blends linearly, but jumps where its sign changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    /// bends less over a hitch, and does not overshoot where the motion stops.
    #[default]
    Curve,
}

impl Path {
    /// Refuses an `up` that is not finite or is out of range, as every call that takes a path does.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        match self {
            // Up to here, a Bézier strays no farther than a curve can.
            Self::Bezier { up } => up.within("`up`", 4.0).map(drop),
            _ => Ok(()),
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

    /// A scale that changes its sign is a mirror and no shrinking, so `from` holds and then jumps.
    #[inline]
    pub(crate) fn new(start: f64, end: f64, from: Pose, to: Pose, path: Path) -> Self {
        let to = if from.mirrors(&to) { from } else { to };
        Self { start, duration: end - start, from, to, path, before: None }
    }

    /// Gives a curve the pose before its start, and how long before that was.
    #[inline]
    pub(crate) fn bend_by(&mut self, before: Pose, earlier_by: f64) {
        self.before = (!before.mirrors(&self.from)).then_some((before, earlier_by));
    }

    /// Balls that hold the local balls `inner` from one time to another. It costs no trigonometry.
    ///
    /// Each centre stays near its chord, and nearer the less the leg turns.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn balls<const N: usize>(&self, mut inner: [Ball; N], times: [f64; 2]) -> [Ball; N] {
        let Self { from, to, .. } = self;
        let [first, last] =
            [0, 1].map(|i| ((times[i] - self.start) / self.duration).clamp(0.0, 1.0));
        let (travel, growth) =
            ((to.position - from.position).glam(), (to.scale - from.scale).glam());
        let (turn, stretch) = (turn_bound(from, to), from.stretch().max(to.stretch()));
        for ball in &mut inner {
            let local = from.scale.glam() * ball.center;
            let arm = from.rotation.glam() * local;
            let swing = to.rotation.glam() * local - arm;
            let (chord, length) = (travel + swing, (travel + swing).length());
            let stray = self.stray(local, swing, turn);
            let scaling = (growth * ball.center).abs().element_sum();
            *ball = Ball {
                center: from.position.glam() + arm + 0.5 * (first + last) * chord,
                radius: ball.radius * stretch + 0.5 * (last - first) * length + stray + scaling,
            };
        }
        inner
    }

    /// How far a point leaves its chord. It is at `local` once it is scaled, the turn alone moves it
    /// by `swing`, and that turn is by at most the angle `turn`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn stray(&self, local: DVec3, swing: DVec3, turn: f64) -> f64 {
        let (from, travel) = (&self.from, (self.to.position - self.from.position).glam());
        // A steady turn leaves its chord by at most an eighth of its acceleration.
        let (chord, sag) = (travel + swing, 0.2 * turn);
        match (self.path, &self.before) {
            (Path::Curve, Some((before, earlier_by))) => {
                let mut back = (before.position - from.position).glam();
                if local != DVec3::ZERO {
                    back += before.rotation.glam() * local - from.rotation.glam() * local;
                }
                let ([own, other], turn_back) =
                    (self.bend_weights(before, *earlier_by), turn_bound(from, before));
                let (bend, share) = (own * chord + other * back, 0.25 * other * back.length());
                // A twist's velocity differs from its chord by at most 0.6 of its turn, and the
                // mixed twist's chord from its velocity by half of its own.
                let mixed = 0.5 * (turn + 0.25 * other * turn_back);
                0.25 * bend.length()
                    + chord.length() * (0.6 * turn + mixed)
                    + share * (0.6 * turn_back + mixed)
            }
            (Path::Screw | Path::Curve, _) => sag * chord.length(),
            (Path::Linear, _) => sag * swing.length(),
            (Path::Bezier { up }, _) => {
                sag * swing.length() + 0.25 * travel.cross(up.glam()).length()
            }
        }
    }

    /// What a curve's bend takes of this leg's twist, and of the twist back to the pose before.
    ///
    /// It is the parabola through three poses, flattened when the leg before was so short that its
    /// velocity says little about this one, and so that it does not overshoot a stop.
    #[inline]
    pub(super) fn bend_weights(&self, before: &Pose, earlier_by: f64) -> [f64; 2] {
        let ratio = (earlier_by / self.duration).min(1e6);
        let weight = 1.0 / (ratio.max(0.5) * (ratio + 1.0));
        // A bend that is larger than its leg takes it past an end.
        let allowed = |way: DVec3, back: DVec3| {
            let squares = way.length_squared() / (weight * (ratio * way + back)).length_squared();
            if squares < 1.0 { squares.sqrt() } else { 1.0 }
        };
        let [travel, travel_back] =
            [&self.to, before].map(|own| (own.position - self.from.position).glam());
        let [turn, turn_back] = [&self.to, before].map(|own| {
            let turn = own.rotation.glam() * self.from.rotation.glam().conjugate();
            turn.xyz() * if turn.w < 0.0 { -2.0 } else { 2.0 }
        });
        // In a brisk turn, what the grip does counts for little; and a slight turn is noise.
        let share = if turn.length() < BRISK { allowed(travel, travel_back) } else { 1.0 };
        let share =
            if turn_back.length() < BRISK { share } else { share.min(allowed(turn, turn_back)) };
        [share * ratio * weight, share * weight]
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
                let [own, other] = self.bend_weights(&before, earlier_by);
                course.bend = course.twist.mix(own, twist_to(&before), other);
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

/// At least the angle between two poses: `2·asin x` for the sine `x` of its half, bounded by a cubic.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn turn_bound(from: &Pose, to: &Pose) -> f64 {
    let cos = from.rotation.glam().dot(to.rotation.glam());
    let sin_squared = (1.0 - cos * cos).abs() + 1e-15;
    2.0 * sin_squared.sqrt() * (1.0 + 0.571 * sin_squared)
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

    /// At least the angle by which it turns for each unit of u.
    pub(crate) fn turn(&self) -> f64 {
        self.twist.spin.length() + 2.0 * self.bend.spin.length()
    }

    /// The same as [`Self::pose`], and quicker than a matrix made from that.
    #[inline]
    pub(crate) fn matrix(&self, u: f64) -> DAffine3 {
        let (turn, scale) = self.at(u);
        let DMat3 { x_axis, y_axis, z_axis } =
            DMat3::from_quat(self.from.rotation.glam()).mul_diagonal_scale(scale);
        DAffine3::from_cols(
            turn.rotate(x_axis),
            turn.rotate(y_axis),
            turn.rotate(z_axis),
            self.from.position.glam() + turn.travel,
        )
    }

    pub(crate) fn pose(&self, u: f64) -> Pose {
        let (turn, scale) = self.at(u);
        Pose {
            position: self.from.position + Vec3::of(turn.travel),
            rotation: Quat::of(turn.quat()) * self.from.rotation,
            scale: Vec3::of(scale),
        }
    }
}
