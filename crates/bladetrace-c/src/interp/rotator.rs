//! Making quaternions, and turning them into rotators.

use std::mem::MaybeUninit;

use bladetrace::Quat;
use bladetrace::interp::Rotator;

use super::value::Value;
use crate::math::{BltQuat, BltRotator, BltVec3, finite};
use crate::pointers::answer;
use crate::status::{BltError, BltStatus};

/// A turn of `radians` about `axis`, with the same bits on every platform. A zero axis gives no rotation.
#[unsafe(no_mangle)]
pub extern "C" fn blt_quat_from_axis_angle(
    axis: BltVec3,
    radians: f64,
    out: Option<&mut MaybeUninit<BltQuat>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let [x, y, z] = [axis.x, axis.y, axis.z].map(|own| finite(own, "the axis"));
        Ok(Quat::from_axis_angle([x?, y?, z?], finite(radians, "the angle")?).into())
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

/// The angles of a unit quaternion, with pitch from -90 to 90.
#[unsafe(no_mangle)]
pub extern "C" fn blt_rotator_from_quat(
    quat: BltQuat,
    out: Option<&mut MaybeUninit<BltRotator>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let quat = (&raw const quat).cast();
    answer(out, error, || {
        Ok(Rotator::from_quat(unsafe { Quat::load(quat, "the rotation") }?).into())
    })
}
