//! What is derived from the bodies to rule pairs out, from the cheapest test to the closest: a box
//! around each body, a sleeve for each of its [`limbs`], and a [`look`] at the step itself.
//!
//! One pass rebuilds it for the bodies that have changed.

mod epochs;
mod extent;
mod limbs;
mod local;
mod look;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use extent::{Extent, LooseCapsule};
pub(crate) use local::{Local, PROBE};
pub(crate) use look::Look;
pub(crate) use table::BodyBounds;
