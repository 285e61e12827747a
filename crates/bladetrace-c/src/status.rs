//! Status codes, messages, and the guard that keeps panics inside.

use std::ffi::c_char;
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bladetrace::Error;

/// What came of a call. Later versions may add failures, so test against `BLT_OK`.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BltStatus {
    /// It worked.
    BLT_OK = 0,
    /// A pointer that is needed is null.
    BLT_ERROR_NULL = 1,
    /// A struct's `size` is unset, as if it had not started from its defaults, or is another version's.
    BLT_ERROR_STRUCT_SIZE = 2,
    /// A number is no value of its enum, or not one that the function serves.
    BLT_ERROR_BAD_ENUM = 3,
    /// A number is NaN or infinite.
    BLT_ERROR_NOT_FINITE = 4,
    /// A number, an index or a count lies outside its limits.
    BLT_ERROR_OUT_OF_RANGE = 5,
    /// An input is unusable in another way: a zero quaternion, keys out of order, bad UTF-8.
    BLT_ERROR_INVALID = 6,
    /// The collider, body or swing is gone, or never existed.
    BLT_ERROR_STALE_ID = 7,
    /// Only a weapon can swing or fly, and only a weapon or a blocker can be held.
    BLT_ERROR_NOT_A_WEAPON = 8,
    /// The collider plays no track, or the slot no such layer.
    BLT_ERROR_NOT_PLAYING = 9,
    /// The track was baked too coarsely for this shape, scale or tolerance.
    BLT_ERROR_TRACK_TOO_COARSE = 10,
    /// A view delay is longer than the world's history.
    BLT_ERROR_HISTORY_TOO_SHORT = 11,
    /// The world does not record, or the swing lies outside its recording.
    BLT_ERROR_NOT_RECORDED = 12,
    /// Nothing has that name.
    BLT_ERROR_NOT_FOUND = 13,
    /// The buffer is too small. The size that is needed was still reported.
    BLT_ERROR_BUFFER_TOO_SMALL = 14,
    /// The bytes are damaged.
    BLT_ERROR_CORRUPT = 15,
    /// The bytes are of a later version, or this build lacks the feature.
    BLT_ERROR_UNSUPPORTED = 16,
    /// A file could not be written.
    #[cfg_attr(not(feature = "recording"), allow(dead_code))]
    BLT_ERROR_FILE = 17,
    /// The world is in use by another thread, or by the call that made this callback.
    BLT_ERROR_BUSY = 18,
    /// A fault in Bladetrace. A world that it struck refuses all but being overwritten or destroyed.
    BLT_ERROR_PANIC = 19,
    /// The call must wait until `blt_world_next_event` has finished its step.
    BLT_ERROR_STEP_UNDER_WAY = 20,
    /// A clip is for another skeleton, or a world was saved without other shared assets.
    BLT_ERROR_MISMATCH = 21,
}

/// Why a call failed. It needs no initialising, is written only on failure, and never grows.
#[repr(C)]
pub struct BltError {
    /// What the call returned.
    pub status: BltStatus,
    /// The cause, in UTF-8 and zero-terminated.
    pub message: [c_char; 508],
}

pub struct Failure {
    status: BltStatus,
    message: String,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

impl BltStatus {
    #[cold]
    pub fn because(self, cause: impl Display) -> Failure {
        Failure { status: self, message: cause.to_string() }
    }
}

impl Failure {
    /// Names the element of an array that is at fault.
    pub fn at(self, what: &str, index: usize) -> Self {
        self.status.because(format_args!("{what}[{index}]: {}", self.message))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        use BltStatus::*;
        let status = match error {
            Error::NotFinite { .. } | Error::BadSample { .. } => BLT_ERROR_NOT_FINITE,
            Error::OutOfRange { .. } => BLT_ERROR_OUT_OF_RANGE,
            Error::TrackTooCoarse { .. } => BLT_ERROR_TRACK_TOO_COARSE,
            Error::StaleCollider | Error::StaleBody | Error::SwingOver => BLT_ERROR_STALE_ID,
            Error::NotAWeapon => BLT_ERROR_NOT_A_WEAPON,
            Error::NotPlaying | Error::NoSuchLayer { .. } => BLT_ERROR_NOT_PLAYING,
            Error::HistoryTooShort { .. } => BLT_ERROR_HISTORY_TOO_SHORT,
            Error::NotRecorded => BLT_ERROR_NOT_RECORDED,
            Error::Corrupt { .. } => BLT_ERROR_CORRUPT,
            Error::UnknownVersion { .. } => BLT_ERROR_UNSUPPORTED,
            Error::UnknownName { .. } | Error::Unarmed { .. } => BLT_ERROR_NOT_FOUND,
            Error::StepUnderWay { .. } => BLT_ERROR_STEP_UNDER_WAY,
            Error::WrongSkeleton | Error::WrongAssets => BLT_ERROR_MISMATCH,
            _ => BLT_ERROR_INVALID,
        };
        status.because(error)
    }
}

/// Runs the body of an exported function.
pub fn guard(
    error: Option<&mut MaybeUninit<BltError>>,
    body: impl FnOnce() -> Result,
) -> BltStatus {
    report(catch(body), error)
}

/// As [`guard`], for a body that calls back. The callback may pass the same `error` to a call of
/// its own, so no reference to it can be held meanwhile.
pub unsafe fn guard_callbacks(
    error: *mut MaybeUninit<BltError>,
    body: impl FnOnce() -> Result,
) -> BltStatus {
    let result = catch(body);
    report(result, unsafe { error.as_mut() })
}

fn catch(body: impl FnOnce() -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(BltStatus::BLT_ERROR_PANIC.because(format_args!("a fault in Bladetrace: {text}")))
    })
}

fn report(result: Result, error: Option<&mut MaybeUninit<BltError>>) -> BltStatus {
    let Err(Failure { status, message }) = result else { return BltStatus::BLT_OK };
    if let Some(error) = error {
        let room = &mut error.write(BltError { status, message: [0; _] }).message;
        let fitting = &message[..message.floor_char_boundary(room.len() - 1)];
        room.iter_mut().zip(fitting.bytes()).for_each(|(place, byte)| *place = byte as c_char);
    }
    status
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(body: impl FnOnce() -> Result) -> (BltStatus, String) {
        let mut error = MaybeUninit::uninit();
        let status = guard(Some(&mut error), body);
        let message = unsafe { std::ffi::CStr::from_ptr(error.assume_init_ref().message.as_ptr()) };
        (status, message.to_str().unwrap().to_owned())
    }

    #[test]
    fn a_panic_becomes_a_status() {
        let expected = (BltStatus::BLT_ERROR_PANIC, "a fault in Bladetrace: oops".to_owned());
        assert_eq!(outcome(|| panic!("oops")), expected);
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let (_, message) = outcome(|| Err(BltStatus::BLT_ERROR_FILE.because("é".repeat(300))));
        assert_eq!(message, "é".repeat(253));
    }
}
