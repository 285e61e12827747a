//! Values part of the way from one to another. No fraction is limited to 0..=1.

use super::Interpolate;
use super::components::Components;
use super::kind::Kind;
use super::value::ToKind;
use crate::Quat;

/// The value `fraction` of the way from `from` to `to`.
///
/// A rotator goes the short way on each axis, and is not wrapped. A quaternion goes by [`slerp`].
/// A pose's rotation is blended linearly and normalised, so it is fastest in the middle.
#[doc(alias("VLerp", "TLerp", "LinearColorLerp"))]
#[inline]
#[must_use]
pub fn lerp<T: Interpolate>(from: T, to: T, fraction: impl Into<f64>) -> T {
    from.to_kind().blend(to.to_kind(), fraction.into()).cast()
}

/// The rotation `fraction` of the way along the shorter arc, at a steady rate, as a unit quaternion.
///
/// As in Unreal, rotations within 1.62° of each other are blended linearly, and a fraction of 1 may
/// give `-to`, which is the same rotation.
#[doc(alias = "FQuat::Slerp")]
#[inline]
#[must_use]
pub fn slerp<T: Interpolate<Kind = Quat>>(from: T, to: T, fraction: impl Into<f64>) -> T {
    lerp(from, to, fraction)
}

/// The point at `fraction` on the curve that leaves `from` towards `control` and bends to `to`.
///
/// ```
/// use bladetrace::interp::quadratic_bezier;
///
/// assert_eq!(quadratic_bezier([0.0, 0.0], [1.0, 2.0], [2.0, 0.0], 0.5), [1.0, 1.0]);
/// ```
#[inline]
#[must_use]
pub fn quadratic_bezier<T: Interpolate>(from: T, control: T, to: T, fraction: impl Into<f64>) -> T {
    let (control, fraction) = (control.to_kind(), fraction.into());
    let leaving = from.to_kind().blend(control, fraction);
    leaving.blend(control.blend(to.to_kind(), fraction), fraction).cast()
}

/// Starts slowly: [`lerp`] by `fraction` to the power of `exponent`.
///
/// In all three easing functions, a fraction outside 0..=1 can give NaN unless the exponent is whole.
#[doc(alias = "InterpEaseIn")]
#[inline]
#[must_use]
pub fn ease_in<T: Interpolate>(
    from: T,
    to: T,
    fraction: impl Into<f64>,
    exponent: impl Into<f64>,
) -> T {
    lerp(from, to, libm::pow(fraction.into(), exponent.into()))
}

/// Ends slowly: the mirror image of [`ease_in`].
#[doc(alias = "InterpEaseOut")]
#[inline]
#[must_use]
pub fn ease_out<T: Interpolate>(
    from: T,
    to: T,
    fraction: impl Into<f64>,
    exponent: impl Into<f64>,
) -> T {
    lerp(from, to, 1.0 - libm::pow(1.0 - fraction.into(), exponent.into()))
}

/// Starts and ends slowly: [`ease_in`] to the middle, then [`ease_out`].
#[doc(alias("InterpEaseInOut", "FInterpEaseInOut"))]
#[inline]
#[must_use]
pub fn ease_in_out<T: Interpolate>(
    from: T,
    to: T,
    fraction: impl Into<f64>,
    exponent: impl Into<f64>,
) -> T {
    let (fraction, exponent) = (fraction.into(), exponent.into());
    let half = |fraction| 0.5 * libm::pow(2.0 * fraction, exponent);
    lerp(from, to, if fraction < 0.5 { half(fraction) } else { 1.0 - half(1.0 - fraction) })
}
