//! How things move between poses, and the [`Piece`]s in which the solver takes any motion.

pub(crate) mod cubic;
mod keys;
mod leg;
mod piece;
mod playhead;
mod poses;
mod slices;
mod timeline;
mod twist;

pub use keys::{Key, Motion};
pub use leg::Path;
pub(crate) use leg::{Course, Leg};
pub(crate) use piece::{Helix, Piece};
pub(crate) use playhead::{Playhead, heading};
pub(crate) use slices::{Cuts, Slices};
pub(crate) use timeline::Timeline;

/// The latest time, in seconds. It leaves room for a clock that counts from 1970.
pub(crate) const MAX_TIME: f64 = 4e9;
/// An end that never comes. It is finite, so that every format can store it.
pub(crate) const NEVER: f64 = f64::MAX;
/// Two times this close are meant to be the same, and differ by rounding.
pub(crate) const INSTANT: f64 = 1e-9;

/// An instant, or what rounding makes of one at this time.
pub(crate) fn instant_at(time: f64) -> f64 {
    INSTANT.max(f64::EPSILON * time.abs())
}

/// When a step's glide is made by something that is held until a time. It arrives with the step if
/// it is let go by then.
pub(crate) fn released([start, end]: [f64; 2], held_until: f64) -> [f64; 2] {
    if held_until < end {
        [start.max(held_until), end]
    } else {
        [held_until, held_until + (end - start)]
    }
}

/// A search this long, in instants, is of one moment but still has speeds.
pub(crate) const GLANCE: f64 = 1000.0;
