//! Bounds a collider's glides in a few f32 instructions, and checks their poses on the way.
//!
//! Setting poses is most of the cost of a large world. A leash takes the usual ones: in range, and
//! at about the scale of the last. Whatever it declines is checked and bounded in full.

use std::ops::{Add, Mul};

use glam::{DVec3, Quat, Vec3A, Vec4, Vec4Swizzles};

use super::extent::Extent;
use super::trail::Compact;
use crate::math::{MAX_LENGTH, Pose};
use crate::shape::Ball;

/// The share by which a scale may differ from the one that the leash began with.
pub(super) const JITTER: f32 = 1.0 / 1024.0;
/// More than the error of a chord between two positions in f32, as a share of their size.
const ROUNDING: f32 = 4e-7;
/// As every chord includes its rounding, one this short has an end that is finite and in range.
const LONGEST_CHORD: f32 = 0.9 * ROUNDING * MAX_LENGTH as f32;

/// The farthest that a point gets from the end of a glide on any path, given how far it went in this
/// glide and in the one before.
///
/// On a curve, an arc is at most π/2 of its chord, the bend adds at most half of the arc before, and
/// from the far end there is the chord itself. A Bézier's bulge adds at most √3 chords to that one.
#[inline(always)]
pub(super) fn excursion<T: Mul<f32, Output = T> + Add<Output = T>>(chord: T, chord_before: T) -> T {
    chord * 2.75 + chord_before * 0.8
}

/// Follows a ball that holds a collider.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Leash {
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

impl Leash {
    /// Begins at the end of a glide, with the ball `inner` in the poses' own space.
    pub(super) fn new(from: &Pose, to: &Pose, inner: Ball) -> (Self, Arm) {
        let (position, local) = (to.position.glam(), to.scale.glam() * inner.center);
        let [before, newest] = [from, to].map(|pose| pose.normalized().rotation.glam() * local);
        let chord = position.distance(from.position.glam()) + newest.distance(before);
        let jitter = 2.0 * f64::from(JITTER);
        let radius = inner.radius * to.stretch() * (1.0 + jitter) + jitter * local.length();
        let pack = |vector: DVec3, number: f64| vector.extend(number).as_vec4();
        let leash = Self {
            position_and_chord: pack(position, chord),
            scale_and_radius: pack(to.scale.glam(), radius),
        };
        (leash, Arm { local: local.as_vec3a(), newest: newest.as_vec3a() })
    }

    /// The extent of the glide to `pose`. If there is none, nothing has changed.
    #[inline(always)]
    pub(super) fn glide(&mut self, pose: &Compact, arm: Option<&mut Arm>) -> Option<Extent> {
        let Compact { position: [x, y, z], rotation, scale } = *pose;
        let position = Vec4::new(x as f32, y as f32, z as f32, 0.0);
        let (rotation, usual) =
            (Quat::from_array(rotation), Vec3A::from_vec4(self.scale_and_radius));
        let travel = (position - self.position_and_chord).abs() + ROUNDING * position.abs();
        // A NaN fails every comparison.
        let is_near = (Vec3A::from_array(scale) - usual).abs().cmple(JITTER * usual.abs())
            & Vec3A::from_vec4(travel).cmplt(Vec3A::splat(LONGEST_CHORD));
        if !(is_near.all() && (rotation.length_squared() - 1.0).abs() < 0.5) {
            return None;
        }
        // The sum is never less than the length, and a square root here would slow the whole world.
        let (mut center, mut chord) = (position, travel.xxxx() + travel.yyyy() + travel.zzzz());
        if let Some(arm) = arm {
            let newest = rotation.normalize() * arm.local;
            chord += newest.distance(std::mem::replace(&mut arm.newest, newest));
            center += newest.extend(0.0);
        }
        let radius =
            self.scale_and_radius.wwww() + excursion(chord, self.position_and_chord.wwww());
        self.position_and_chord = position.with_w(chord.w);
        Some(Extent::cube(Vec3A::from_vec4(center), Vec3A::from_vec4(radius)))
    }
}
