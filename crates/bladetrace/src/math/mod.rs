//! The plain data of our signatures. Arithmetic uses glam, privately.

mod affine;
mod glam_versions;
#[cfg(feature = "mint")]
mod mint;
mod pose;
mod quat;
mod vec3;

pub use affine::Affine;
pub(crate) use affine::lengthening;
pub use pose::Pose;
pub use quat::Quat;
pub use vec3::Vec3;

/// The largest coordinate or length. Beyond it, f64 cannot hold the finest tolerance.
pub(crate) const MAX_LENGTH: f64 = 1e9;
/// The largest scale factor.
pub(crate) const MAX_SCALE: f64 = 1e6;
