//! The plain data of our signatures, and the private arithmetic: glam for single values, and lanes for many.

mod affine;
mod glam_versions;
mod instants;
#[cfg(feature = "mint")]
mod mint;
mod moving;
mod placement;
mod pose;
mod quat;
mod real;
mod units;
mod vec3;

pub use affine::Affine;
pub(crate) use affine::lengthening;
pub(crate) use instants::{Eight, Instants, eight, precise};
pub(crate) use moving::{ANY_ANGLE, Rotation, Share, Vector, slerp_weights};
pub(crate) use placement::{Axes, Placement, PlacementRows};
pub use pose::Pose;
pub use quat::Quat;
pub(crate) use real::{Real, V3, inlined};
pub use units::VectorPath;
pub(crate) use units::{Unit, on_lanes};
pub use vec3::Vec3;

/// The largest coordinate or length. Beyond it, f64 cannot hold the finest tolerance.
pub(crate) const MAX_LENGTH: f64 = 1e9;
/// The largest scale factor.
pub(crate) const MAX_SCALE: f64 = 1e6;
