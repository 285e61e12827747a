//! How things move. Every motion comes down to [`Span`]s, and those to [`Piece`]s for the solver.

pub(crate) mod cubic;
mod keys;
mod leg;
mod piece;
mod span;
mod twist;

pub use keys::{Key, Motion};
pub(crate) use leg::Leg;
pub use leg::Path;
pub(crate) use piece::{Helix, Piece};
pub(crate) use span::Span;

/// The latest time, in seconds. It leaves room for a clock that counts from 1970.
pub(crate) const MAX_TIME: f64 = 4e9;
