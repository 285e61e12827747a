//! Exponential smoothing that does not depend on how time is cut into frames.

use std::f64::consts::LN_2;

use super::Interpolate;
use super::components::Components;
use super::kind::Kind;
use super::value::ToKind;
use crate::error::{Error, within};

/// A gap this small is closed. Testing it after a step, not before, keeps frames out of the result.
pub(super) const ARRIVED: f64 = 1e-9;

/// Halves the gap to `target` every `half_life` seconds, whatever the frame rate.
///
/// This is the twin of [`interp_to`](super::interp_to). For a target that stands still, any cut of
/// the same time gives the same value, but for rounding. It never overshoots, and it arrives: a
/// step too small for the type moves by its last digit, and a gap under 10⁻⁹ gives `target` itself.
///
/// A `dt` of zero or less gives `current`. Otherwise, a half-life of zero or less gives `target`,
/// and an infinite one holds still. Rotations go the short way, and rotators are wrapped until they
/// arrive.
///
/// ```
/// use bladetrace::interp::damp;
///
/// assert_eq!(damp(0.0, 8.0, 1.0, 0.5), 6.0);
/// assert_eq!(damp(damp(0.0, 8.0, 0.5, 0.5), 8.0, 0.5, 0.5), 6.0);
/// ```
#[doc(alias("ExponentialSmoothingApprox", "smooth_nudge"))]
#[must_use]
pub fn damp<T: Interpolate>(
    current: T,
    target: T,
    dt: impl Into<f64>,
    half_life: impl Into<f64>,
) -> T {
    let (dt, half_life) = (dt.into(), half_life.into());
    if dt <= 0.0 || half_life == f64::INFINITY {
        return current;
    }
    if half_life <= 0.0 {
        return target;
    }
    let (from, to) = (current.to_kind(), target.to_kind());
    let (gap, kept) = (from.gap_from(to), libm::exp2(-dt / half_life));
    let left = Components::from_components(|index| gap.component(index) * kept);
    let next = to.displaced(left);
    if left.all_components(|component| component.abs() < ARRIVED) {
        return target;
    }
    let (from, to) = (from.written_like(next), to.written_like(next));
    T::from_components(|i| progress::<T>(from.component(i), next.component(i), to.component(i)))
}

/// `next`, unless rounding to `T` would undo the step: then the number after `from`.
fn progress<T: Components>(from: f64, next: f64, to: f64) -> f64 {
    let (next, last_digit) = if T::SINGLE {
        (f64::from(next as f32), f32::EPSILON.into())
    } else {
        (next, f64::EPSILON)
    };
    // On its arc, a quaternion's component may truly move away for a while.
    let only_rounding = (next - from).abs() <= 4.0 * last_digit * from.abs().max(to.abs());
    if !only_rounding || (to - next).abs() < (to - from).abs() {
        next
    } else if T::SINGLE {
        libm::nextafterf(from as f32, to as f32).into()
    } else {
        libm::nextafter(from, to)
    }
}

/// The half-life with which [`damp`] feels as [`interp_to`](super::interp_to) does at `speed`, when
/// that runs at `frames_per_second`.
///
/// It is zero for the speeds that arrive in one frame: zero or less, and the frame rate or more.
///
/// ```
/// let half_life = bladetrace::interp::half_life_from_speed(5.0, 60.0)?;
/// assert!((half_life - 0.1328).abs() < 0.0001);
/// # Ok::<(), bladetrace::Error>(())
/// ```
///
/// # Errors
///
/// If the speed is not finite, or the frame rate is not from 0.001 to a million.
pub fn half_life_from_speed(
    speed: impl Into<f64>,
    frames_per_second: impl Into<f64>,
) -> Result<f64, Error> {
    let rate = within("the frame rate", frames_per_second.into(), 1e-3, 1e6)?;
    let share = speed.into().check_finite("the speed")? / rate;
    Ok(if share <= 0.0 || share >= 1.0 { 0.0 } else { -LN_2 / (rate * libm::log1p(-share)) })
}
