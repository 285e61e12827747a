//! Moving a value part of the way to a target.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bladetrace::interp;

use super::value::{BltValueKind, Value, for_kind, update};
use crate::math::finite;
use crate::status::{BltError, BltStatus, Result, guard};

/// Moves `value` by `fraction` of the way to `target`. The fraction is not limited to 0..1.
/// Quaternions go by slerp, and rotators the short way on each axis.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_lerp(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe { blend(kind, value, target, finite(fraction, "the fraction")?) })
}

/// Unreal's `InterpEaseIn`: `blt_lerp` by `fraction` to the power of `exponent`, for a slow start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_ease_in(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    exponent: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe { ease(interp::ease_in, kind, value, target, fraction, exponent) })
}

/// Unreal's `InterpEaseOut`: the mirror image of `blt_ease_in`, for a slow end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_ease_out(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    exponent: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe { ease(interp::ease_out, kind, value, target, fraction, exponent) })
}

/// Unreal's `InterpEaseInOut`: `blt_ease_in` to the middle, then `blt_ease_out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_ease_in_out(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    exponent: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe { ease(interp::ease_in_out, kind, value, target, fraction, exponent) })
}

/// Moves `value` to `fraction` on the curve that leaves it towards `control` and bends to `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_quadratic_bezier(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    control: *const c_void,
    target: *const c_void,
    fraction: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        finite(fraction, "the fraction")?;
        for_kind!(kind, T => {
            let control = T::load(control, "control")?;
            update(value, target, |a, b| interp::quadratic_bezier(a, control, b, fraction))
        })
    })
}

unsafe fn ease(
    curve: fn(f64, f64, f64, f64) -> f64,
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    exponent: f64,
) -> Result {
    let way = curve(0.0, 1.0, finite(fraction, "the fraction")?, finite(exponent, "the exponent")?);
    unsafe { blend(kind, value, target, finite(way, "the result")?) }
}

unsafe fn blend(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    way: f64,
) -> Result {
    unsafe { for_kind!(kind, T => update::<T>(value, target, |a, b| interp::lerp(a, b, way))) }
}
