//! The interpolation functions. Most change a value in place.

mod towards;

mod blend;
mod move_to;
mod rotator;
mod steps;
mod value;

pub use move_to::BltMove;
