//! Unreal's `InterpTo` family.

use super::components::Components;
use super::kind::{ConstantRate, Kind, clamp, stride};
use super::value::ToKind;
use super::{Interpolate, InterpolateConstant};
use crate::{Quat, Vec3};

/// Covers `speed * dt` of the gap to `target`, so it starts fast and slows near the end.
///
/// A speed of zero or less gives `target` at once, and a `dt` of zero or less makes no step.
/// A gap that is small enough before the step also gives `target`:
///
/// | Kind | Snaps within | Notes |
/// |---|---|---|
/// | Number | 0.0001 | |
/// | Vector | 0.01 | Meant for centimetres. In metres, it is a visible jump. |
/// | Colour | 0.0001 | |
/// | Rotator | 0.0001° on every axis | Each axis goes the short way, and is wrapped until it snaps. A `dt` of zero gives `current` at any speed. |
/// | Quaternion | 0.0001 in every component | Moves by [`slerp`](super::slerp). |
/// | Pose | never | Moves by [`lerp`](super::lerp). |
///
/// It keeps two faults of the original. The result **depends on the frame rate**. And in `f32` it
/// can **stall** for good, once a step is too small to change the value: from 0 to 1000 at speed 1
/// and 60 Hz, it stops about 0.002 short. [`damp`](super::damp) has neither.
///
/// ```
/// use bladetrace::interp::{Rotator, interp_to};
///
/// assert_eq!(interp_to(0.0, 10.0, 0.1, 5.0), 5.0);
/// let turned = interp_to(Rotator::new(0.0, 170.0, 0.0), Rotator::new(0.0, -170.0, 0.0), 0.1, 5.0);
/// assert_eq!(turned.yaw, 180.0);
/// ```
#[doc(alias("FInterpTo", "Vector2DInterpTo", "VInterpTo", "RInterpTo", "QInterpTo"))]
#[doc(alias("CInterpTo", "TInterpTo"))]
#[inline]
#[must_use]
pub fn interp_to<T: Interpolate>(
    current: T,
    target: T,
    dt: impl Into<f64>,
    speed: impl Into<f64>,
) -> T {
    current.to_kind().interp_to(target.to_kind(), dt.into(), speed.into()).cast()
}

/// Moves `speed * dt` towards `target`, and stops there.
///
/// | Kind | `speed`, a second | Zero speed | Negative speed | Negative `dt` | Both negative |
/// |---|---|---|---|---|---|
/// | Number | units | `current` | drifts | drifts | a normal step |
/// | Vector | units | `current` | `current` | `current` | a normal step |
/// | Rotator | degrees, on each axis | `target` | `target` | drifts | `target` |
/// | Quaternion | **radians** | `target` | `target` | `current` | `target` |
///
/// To drift is to grow by the size of `speed * dt`, wherever the target is. Numbers and
/// quaternions snap as in [`interp_to`]. A rotator's axes arrive at different times, and are
/// wrapped. A quaternion turns at most one radian in a call.
///
/// ```
/// use bladetrace::interp::interp_constant_to;
///
/// assert_eq!(interp_constant_to([0.0, 0.0], [10.0, 0.0], 0.5, 4.0), [2.0, 0.0]);
/// assert_eq!(interp_constant_to([9.0, 0.0], [10.0, 0.0], 0.5, 4.0), [10.0, 0.0]);
/// ```
#[doc(alias("FInterpConstantTo", "Vector2DInterpConstantTo", "VInterpConstantTo"))]
#[doc(alias("RInterpConstantTo", "QInterpConstantTo", "FInterpTo_Constant"))]
#[doc(alias("Vector2DInterpTo_Constant", "VInterpTo_Constant", "RInterpTo_Constant"))]
#[inline]
#[must_use]
pub fn interp_constant_to<T: InterpolateConstant>(
    current: T,
    target: T,
    dt: impl Into<f64>,
    speed: impl Into<f64>,
) -> T {
    current.to_kind().interp_constant_to(target.to_kind(), dt.into(), speed.into()).cast()
}

/// Turns the direction `current` towards `target`, at a steady rate in degrees a second.
///
/// It serves any vector type, and normalises nothing: the result has the length of `current` until
/// it arrives. A zero vector has arrived. If either the rate or `dt` is negative, it still turns
/// towards the target, but does not stop there.
///
/// ```
/// use bladetrace::{Vec3, interp::interp_normal_rotation_to};
///
/// let aim = interp_normal_rotation_to(Vec3::X, Vec3::Y, 0.5, 60.0);
/// assert!((aim.y - 0.5).abs() < 1e-12); // the sine of 30°
/// ```
#[doc(alias = "VInterpNormalRotationTo")]
#[must_use]
pub fn interp_normal_rotation_to<T: Interpolate<Kind = Vec3>>(
    current: T,
    target: T,
    dt: impl Into<f64>,
    degrees_per_second: impl Into<f64>,
) -> T {
    let (from, to) = (current.to_kind(), target.to_kind());
    let normal = Vec3::of(from.glam().cross(to.glam()));
    let has_direction = from != Vec3::ZERO && to != Vec3::ZERO;
    let angle = if has_direction { libm::atan2(normal.length(), from.dot(to)) } else { 0.0 };
    let stride = stride(dt.into(), degrees_per_second.into()).to_radians();
    if angle <= stride {
        return target;
    }
    let opposite = 1.0 + libm::cos(angle) < 1e-6;
    let axis = match from {
        _ if !opposite => normal,
        _ if T::COUNT == 2 => Vec3::Z * if normal.z < 0.0 { -1.0 } else { 1.0 },
        Vec3 { x, y, z } if x.abs() > y.abs() => Vec3::new(-z, 0.0, x),
        Vec3 { y, z, .. } => Vec3::new(0.0, -z, y),
    };
    (Quat::from_axis_angle(axis, clamp(angle, -stride, stride)) * from).cast()
}
