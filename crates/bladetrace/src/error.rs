//! What can be wrong with an input.

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN or infinite.
    #[error("{what} is not a finite number")]
    NotFinite {
        /// The input at fault.
        what: &'static str,
    },
    /// A number lies outside its limits.
    #[error("{what} is {value}, but must be from {min} to {max}")]
    OutOfRange {
        /// The input at fault.
        what: &'static str,
        /// Its value.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A quaternion is too short to describe a rotation.
    #[error("the rotation has no length; no rotation at all is [0, 0, 0, 1]")]
    ZeroRotation,
}

/// Passes `value` on if it is finite and within `min..=max`.
#[inline]
pub(crate) fn within(what: &'static str, value: f64, min: f64, max: f64) -> Result<f64, Error> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else if value.is_finite() {
        Err(Error::OutOfRange { what, value, min, max })
    } else {
        Err(Error::NotFinite { what })
    }
}
