//! What is derived from the bodies to keep searches short: a box around each, and an envelope for
//! its limbs. One pass rebuilds them for the bodies that have changed. They never change a result.

mod extent;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use extent::Extent;
pub(crate) use table::BodyBounds;
