//! The interpolation functions. Each changes a value in place.

mod kind;
mod mover;

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bladetrace::interp::{self, Interpolate, LinearColor, Rotator, Spring};
use bladetrace::{Pose, Quat, Vec3};

use kind::{BltKind, KINDS, Value, for_kind};
pub use mover::BltMove;

use crate::math::{BltPose, BltQuat, BltRotator, BltVec3, finite};
use crate::pointers::{answer, choose, copy_out, given};
use crate::status::{BltError, BltStatus, Result, guard};

unsafe fn update<T: Value>(
    value: *mut c_void,
    target: *const c_void,
    function: impl FnOnce(T, T) -> T,
) -> Result {
    unsafe { function(T::load(value, "value")?, T::load(target, "target")?).store(value) }
}

/// Unreal's `FInterpTo` and its kin: covers `speed * dt` of the gap from `value` to `target`.
/// As there, the result depends on the frame rate, and a vector snaps within 0.01.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_interp_to(
    kind: MaybeUninit<BltKind>,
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
    kind: MaybeUninit<BltKind>,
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
        let turn = |a: Vec3, b| interp::interp_normal_rotation_to(a, b, dt, rate);
        unsafe { update(value.cast(), (&raw const target).cast(), turn) }
    })
}

/// Halves the gap from `value` to `target` every `half_life` seconds, whatever the frame rate.
/// An infinite half-life holds still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_damp(
    kind: MaybeUninit<BltKind>,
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
    kind: MaybeUninit<BltKind>,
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
            spring.update(T::load(target, "target")?, dt, half_life)?.store(value)?;
            spring.velocity().store(velocity)
        })
    })
}

type Ease<T> = fn(T, T, f64, f64) -> T;

/// How `blt_blend` spends its fraction.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes these")]
pub enum BltEase {
    /// Evenly, whatever the exponent: lerp, or slerp for quaternions.
    BLT_EASE_LINEAR = 0,
    /// A slow start: Unreal's `InterpEaseIn`.
    BLT_EASE_IN = 1,
    /// A slow end: `InterpEaseOut`.
    BLT_EASE_OUT = 2,
    /// Both: `InterpEaseInOut`.
    BLT_EASE_IN_OUT = 3,
}

/// Moves `value` by `fraction` of the way to `target`. The fraction is not limited to 0..1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_blend(
    kind: MaybeUninit<BltKind>,
    value: *mut c_void,
    target: *const c_void,
    fraction: f64,
    ease: MaybeUninit<BltEase>,
    exponent: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        finite(fraction, "the fraction").and(finite(exponent, "the exponent"))?;
        for_kind!(kind, T => {
            let eases: [Ease<T>; 4] = [
                |a, b, fraction, _| interp::lerp(a, b, fraction),
                interp::ease_in,
                interp::ease_out,
                interp::ease_in_out,
            ];
            let ease = choose(ease, "BltEase", &eases)?;
            update(value, target, |a, b| ease(a, b, fraction, exponent))
        })
    })
}

/// Moves `value` to `fraction` on the curve that leaves it towards `control` and bends to `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_quadratic_bezier(
    kind: MaybeUninit<BltKind>,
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

/// Lists the poses, about `spacing` apart on `BLT_PATH_BEZIER`, at which the Unreal recipe tests for
/// overlaps. It is for ports that must behave as before; a world needs no steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_bezier_steps(
    from: Option<&BltPose>,
    to: Option<&BltPose>,
    up: BltVec3,
    spacing: f64,
    buffer: *mut BltPose,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let (from, to) = (*given(from, "from")?, *given(to, "to")?);
        let steps = interp::bezier_steps(from.into(), to.into(), up, spacing)?;
        let steps: Vec<_> = steps.map(BltPose::from).collect();
        unsafe { copy_out(&steps, buffer, capacity, count) }
    })
}

/// A rotator as a quaternion.
#[unsafe(no_mangle)]
pub extern "C" fn blt_rotator_to_quat(
    rotator: BltRotator,
    out: Option<&mut MaybeUninit<BltQuat>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let rotator = (&raw const rotator).cast();
    answer(out, error, || Ok(unsafe { Rotator::load(rotator, "the rotator") }?.to_quat().into()))
}

/// A unit quaternion as a rotator.
#[unsafe(no_mangle)]
pub extern "C" fn blt_quat_to_rotator(
    quat: BltQuat,
    out: Option<&mut MaybeUninit<BltRotator>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let quat = (&raw const quat).cast();
    answer(out, error, || Ok(Rotator::from(unsafe { Quat::load(quat, "the rotation") }?).into()))
}
