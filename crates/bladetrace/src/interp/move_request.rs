//! What one move asks for, and the path that follows from it.

use super::components::Components;
use super::{Rotator, ease_in_out, lerp, slerp};
use crate::error::{Error, within};
use crate::{Pose, Quat, Vec3};

/// The longest move, in seconds.
const MAX_DURATION: f64 = 1e6;

/// Where a [`MoveTo`](super::MoveTo) is to go, and how: the inputs of Unreal's node.
///
/// By default a move takes 0.2 seconds at a steady speed. With `u` as the share of its time that
/// has passed, the share of the way is:
///
/// | Ease in | Ease out | Share of the way |
/// |---|---|---|
/// | no | no | `u` |
/// | yes | no | `u²` |
/// | no | yes | `√u`, which starts with a jolt |
/// | yes | yes | [`ease_in_out`] with exponent 2 |
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Move {
    pub(super) target: Place,
    pub(super) duration: f64,
    ease_in: bool,
    ease_out: bool,
    shortest_path: bool,
}

impl Move {
    /// A move to the position and rotation of `target`. Its scale is not used.
    pub fn to(target: Pose) -> Self {
        Self::to_place(Place::new(target.position, target.rotation))
    }

    /// A move to a position and a rotator, whose very angles are blended. They matter for a pitch
    /// of 90° or more, which a quaternion would give back as other angles.
    pub fn to_rotator(position: impl Into<Vec3>, angles: Rotator) -> Self {
        Self::to_place(Place::with_angles(position.into(), angles))
    }

    fn to_place(target: Place) -> Self {
        Self { target, duration: 0.2, ease_in: false, ease_out: false, shortest_path: false }
    }

    /// How long the move takes. With zero or less, it completes at the first update.
    #[doc(alias = "OverTime")]
    pub fn over(self, seconds: f64) -> Self {
        Self { duration: seconds, ..self }
    }

    /// Whether it starts slowly.
    #[doc(alias = "bEaseIn")]
    pub fn ease_in(self, ease_in: bool) -> Self {
        Self { ease_in, ..self }
    }

    /// Whether it ends slowly.
    #[doc(alias = "bEaseOut")]
    pub fn ease_out(self, ease_out: bool) -> Self {
        Self { ease_out, ..self }
    }

    /// Whether it turns by [`slerp`], about one axis. Otherwise pitch, yaw and roll are blended
    /// apart, which takes Z as up. Neither goes the long way round.
    #[doc(alias = "bForceShortestRotationPath")]
    pub fn shortest_path(self, shortest_path: bool) -> Self {
        Self { shortest_path, ..self }
    }

    /// The same move with a unit rotation, if it is valid.
    pub(super) fn checked(self) -> Result<Self, Error> {
        within("the move's duration", self.duration, -MAX_DURATION, MAX_DURATION)?;
        let pose = Pose::new(self.target.position, self.target.rotation);
        pose.check()?;
        self.target.angles.check_finite("the rotation")?;
        Ok(Self { target: Place { rotation: pose.normalized().rotation, ..self.target }, ..self })
    }

    /// Where a move that left `start` is after `elapsed` seconds.
    pub(super) fn place_after(&self, start: &Place, elapsed: f64) -> Place {
        if self.is_over_after(elapsed) {
            return self.target;
        }
        if elapsed <= 0.0 {
            return *start;
        }
        let time = elapsed / self.duration;
        let way = match (self.ease_in, self.ease_out) {
            (false, false) => time,
            (true, false) => time * time,
            (false, true) => time.sqrt(),
            (true, true) => ease_in_out(0.0, 1.0, time, 2.0),
        };
        let position = lerp(start.position, self.target.position, way);
        if self.shortest_path {
            Place::new(position, slerp(start.rotation, self.target.rotation, way))
        } else {
            Place::with_angles(position, lerp(start.angles, self.target.angles, way))
        }
    }

    pub(super) fn is_over_after(&self, elapsed: f64) -> bool {
        elapsed >= self.duration || self.duration <= 0.0
    }
}

/// A position with one rotation in both forms, since converting loses the choice of angles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Place {
    pub position: Vec3,
    pub rotation: Quat,
    angles: Rotator,
}

impl Place {
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        let unit = Quat::of(rotation.glam() / rotation.glam().length());
        Self { position, rotation, angles: Rotator::from_quat_exactly(unit) }
    }

    fn with_angles(position: Vec3, angles: Rotator) -> Self {
        Self { position, rotation: angles.to_quat(), angles }
    }
}
