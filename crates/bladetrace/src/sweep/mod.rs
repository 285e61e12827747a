//! The solver: conservative advancement behind a turning plane.
//!
//! [`advance`] holds the bound. [`kernel`] applies it to spheres and capsules in f32, one pair at a
//! time or on lanes; [`convex`] applies it in f64 to whatever the kernel hands over, which for any
//! other shape is the rest of the way once its [`block`], or the capsule around that, touches. [`search`] feeds both with pieces.

mod advance;
mod approach;
mod batch;
mod block;
mod carried;
mod cast;
mod contact;
mod convex;
mod escape;
mod fit;
mod gjk;
mod kernel;
mod mover;
mod pair;
mod query;
mod rod;
mod search;
mod separation;
mod span;
mod wide;

pub(crate) use approach::closest_approach;
pub(crate) use carried::{Product, Transform, samples};
pub(crate) use cast::Cast;
pub use contact::{Contact, Outcome};
pub(crate) use mover::{Cover, Mover, cover, each_piece};
pub use query::{Query, Sweep};
pub(crate) use rod::Rod;
pub(crate) use search::{first_contact, first_contact_by_pieces};
pub(crate) use span::Span;
