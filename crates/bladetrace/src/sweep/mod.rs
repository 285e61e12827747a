//! The solver: conservative advancement behind a turning plane.
//!
//! [`advance`] holds the bound. [`kernel`] applies it to spheres and capsules in f32, one pair at a
//! time or on lanes; [`convex`] applies it in f64 to every other shape, and to whatever the kernel
//! hands over. [`search`] feeds both with pieces.

mod advance;
mod approach;
mod batch;
mod contact;
mod convex;
mod gjk;
mod kernel;
mod lanes;
mod pair;
mod query;
mod rod;
pub(crate) mod search;
mod separation;

pub(crate) use approach::closest_approach;
pub use batch::VectorPath;
pub use contact::{Contact, Outcome};
pub use query::{Query, Sweep};
pub(crate) use rod::Rod;
