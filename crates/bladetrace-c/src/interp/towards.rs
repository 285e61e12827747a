//! Moving a value towards a target for a time.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bladetrace::interp::{self, Interpolate, Spring};

use super::value::{BltValueKind, Value, for_kind, update};
use crate::math::{BltVec3, finite};
use crate::pointers::answer;
use crate::status::{BltError, BltStatus, Result, guard};

/// Unreal's `FInterpTo` and its kin: covers `speed * dt` of the gap from `value` to `target`.
/// As there, the result depends on the frame rate, and a vector snaps within 0.01.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_interp_to(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    dt: f64,
    speed: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        let (dt, speed) = (finite(dt, "the time step")?, finite(speed, "the speed")?);
        for_kind!(kind, T => update::<T>(value, target, |a, b| interp::interp_to(a, b, dt, speed)))
    })
}

/// Unreal's `FInterpConstantTo` and its kin: moves `value` by `speed * dt` towards `target`.
/// Rotators take degrees a second, and quaternions radians. Colours and poses are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_interp_constant_to(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    dt: f64,
    speed: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    fn refuse() -> Result {
        Err(BltStatus::BLT_ERROR_BAD_ENUM.because("colours and poses have no steady speed"))
    }
    guard(error, || unsafe {
        let (dt, speed) = (finite(dt, "the time step")?, finite(speed, "the speed")?);
        for_kind!(
            kind,
            T => update::<T>(value, target, |a, b| interp::interp_constant_to(a, b, dt, speed)),
            else { let _: T; refuse() }
        )
    })
}

/// Unreal's `VInterpNormalRotationTo`: turns the direction `value` towards `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_interp_normal_rotation_to(
    value: *mut BltVec3,
    target: BltVec3,
    dt: f64,
    degrees_per_second: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let (dt, rate) = (finite(dt, "the time step")?, finite(degrees_per_second, "the rate")?);
        let turn = |a: bladetrace::Vec3, b| interp::interp_normal_rotation_to(a, b, dt, rate);
        unsafe { update(value.cast(), (&raw const target).cast(), turn) }
    })
}

/// Halves the gap from `value` to `target` every `half_life` seconds, whatever the frame rate.
/// An infinite half-life holds still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_damp(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    target: *const c_void,
    dt: f64,
    half_life: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        finite(dt, "the time step")?;
        finite(half_life.clamp(0.0, 1.0), "the half-life")?;
        for_kind!(kind, T => update::<T>(value, target, |a, b| interp::damp(a, b, dt, half_life)))
    })
}

/// The half-life with which `blt_damp` feels as `blt_interp_to` does at this speed and frame rate.
#[unsafe(no_mangle)]
pub extern "C" fn blt_half_life_from_speed(
    speed: f64,
    frames_per_second: f64,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(interp::half_life_from_speed(speed, frames_per_second)?))
}

/// Pulls `value` towards `target` by a critically damped spring, whatever the frame rate.
///
/// Keep `velocity` between calls, starting from zeros. It has the type of `value`, but is one
/// `BltVec3` for a quaternion and three for a pose. A `float` may rest a few last digits short.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_spring(
    kind: MaybeUninit<BltValueKind>,
    value: *mut c_void,
    velocity: *mut c_void,
    target: *const c_void,
    dt: f64,
    half_life: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        for_kind!(kind, T => {
            let moving = <T as Interpolate>::Velocity::load(velocity, "velocity")?;
            let mut spring = Spring::new(T::load(value, "value")?).with_velocity(moving);
            // The update refuses an overflow of either, so both are stored or neither.
            spring.update(T::load(target, "target")?, dt, half_life)?.store(value)?;
            spring.velocity().store(velocity)
        })
    })
}
