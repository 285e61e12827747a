//! The stepped Bézier recipe.

use std::mem::MaybeUninit;

use bladetrace::interp;

use crate::math::{BltPose, BltVec3};
use crate::pointers::{copy_out, given};
use crate::status::{BltError, BltStatus, guard};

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
