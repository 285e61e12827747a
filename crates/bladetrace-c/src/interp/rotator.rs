//! Between rotators and quaternions.

use std::mem::MaybeUninit;

use bladetrace::Quat;
use bladetrace::interp::Rotator;

use super::value::Value;
use crate::math::{BltQuat, BltRotator};
use crate::pointers::answer;
use crate::status::{BltError, BltStatus};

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
