//! Melee hit detection that lands the same hits at any frame rate.

mod error;
pub mod interp;
mod math;

pub use error::Error;
pub use math::{Affine, Pose, Quat, Vec3};
