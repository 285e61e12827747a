//! Saving a world's recording. It is the only file code, and a feature.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bladetrace::World;

use super::{BltWorld, reading};
use crate::pointers::text;
use crate::status::{BltError, BltStatus, Result, guard};

/// Writes the last recorded seconds as a scene file, which the `bladetrace` program replays.
/// The world must `record`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_save_recording(
    world: Option<&BltWorld>,
    path: *const c_char,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || save_recording(&*reading(world)?, unsafe { text(path, "path") }?))
}

#[cfg(feature = "recording")]
fn save_recording(world: &World, path: &str) -> Result {
    bladetrace_assets::scene::save(&world.recording()?, path)
        .map_err(|cause| BltStatus::BLT_ERROR_FILE.because(cause))
}

#[cfg(not(feature = "recording"))]
fn save_recording(_: &World, _: &str) -> Result {
    Err(BltStatus::BLT_ERROR_UNSUPPORTED.because("this build lacks the `recording` feature"))
}
