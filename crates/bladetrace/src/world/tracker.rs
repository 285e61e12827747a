//! Bounds a collider's glides in a few f32 instructions, and checks their poses on the way.
//!
//! Setting poses is most of the cost of a large world. A tracker takes the usual ones: in range, and
//! at about the scale of the last. Whatever it declines is checked and bounded in full.

use glam::{DVec3, Quat, Vec3A, Vec4};

use super::extent::Extent;
use super::trail::Compact;
use crate::math::{MAX_LENGTH, Pose};
use crate::shape::Ball;

/// The share by which a scale may differ from the one that the tracker began with.
pub(super) const JITTER: f32 = 1.0 / 1024.0;
/// More than the error of a chord between two positions in f32, as a share of their size.
const ROUNDING: f32 = 4e-7;
/// As every chord includes its rounding, one this short has an end that is finite and in range.
const LONGEST_CHORD: f32 = 0.9 * ROUNDING * MAX_LENGTH as f32;

/// The farthest that a point gets from the end of a glide on any path, given how far it went in this
/// glide and in the one before.
///
/// A curve strays most. An arc is at most π/2 of its chord, the bend adds at most half of the arc
/// before, and from the far end there is the chord itself.
#[inline(always)]
pub(super) fn excursion(chord: f32, chord_before: f32) -> f32 {
    3.0 * chord + 0.8 * chord_before
}

/// Follows a ball that holds a collider.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tracker {
    /// The newest position, and how far the ball's centre can have gone to get there.
    position_and_chord: Vec4,
    scale_and_radius: Vec4,
}

/// The way from the pose's origin to the ball's centre, where the ball is far from that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arm {
    /// Scaled, but not turned.
    local: Vec3A,
    newest: Vec3A,
}

impl Tracker {
    /// Begins at the end of a glide, with the ball `inner` in the poses' own space.
    pub(super) fn new(from: &Pose, to: &Pose, inner: Ball) -> (Self, Arm) {
        let (position, local) = (to.position.glam(), to.scale.glam() * inner.center);
        let [before, newest] = [from, to].map(|pose| pose.normalized().rotation.glam() * local);
        let chord = position.distance(from.position.glam()) + newest.distance(before);
        let jitter = 2.0 * f64::from(JITTER);
        let radius = inner.radius * to.stretch() * (1.0 + jitter) + jitter * local.length();
        let pack = |vector: DVec3, number: f64| vector.extend(number).as_vec4();
        let tracker = Self {
            position_and_chord: pack(position, chord),
            scale_and_radius: pack(to.scale.glam(), radius),
        };
        (tracker, Arm { local: local.as_vec3a(), newest: newest.as_vec3a() })
    }

    /// The extent of the glide to `pose`. If there is none, nothing has changed.
    #[inline(always)]
    pub(super) fn glide(&mut self, pose: &Compact, arm: Option<&mut Arm>) -> Option<Extent> {
        let Compact { position: [x, y, z], rotation, scale } = *pose;
        let position = Vec4::new(x as f32, y as f32, z as f32, 0.0);
        let (rotation, usual) =
            (Quat::from_array(rotation), Vec3A::from_vec4(self.scale_and_radius));
        let travel = (position - self.position_and_chord).abs() + ROUNDING * position.abs();
        let (mut chord, length_squared) =
            (Vec3A::from_vec4(travel).length(), rotation.length_squared());
        // A NaN fails every comparison.
        let is_usual = (Vec3A::from_array(scale) - usual).abs().cmple(JITTER * usual.abs()).all()
            && (length_squared - 1.0).abs() < 0.5
            && chord < LONGEST_CHORD;
        if !is_usual {
            return None;
        }
        let mut center = Vec3A::from_vec4(position);
        if let Some(arm) = arm {
            let newest = rotation.normalize() * arm.local;
            chord += newest.distance(std::mem::replace(&mut arm.newest, newest));
            center += newest;
        }
        let radius = self.scale_and_radius.w + excursion(chord, self.position_and_chord.w);
        self.position_and_chord = position.with_w(chord);
        Some(Extent::cube(center, radius))
    }
}
