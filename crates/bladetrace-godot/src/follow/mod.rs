//! Has a body play what a Godot mixer plays.
//!
//! Godot's blend is an ordered list of clips, each with a time and a weight for each bone, but it does not show that
//! list. [`player`] and [`tree`] work it out as [`Voice`]s, [`layers`] reports those to the core's follower, and
//! [`poses`] checks the outcome against the real skeleton.

pub mod layers;
pub mod mixer;
mod player;
pub mod poses;
pub mod rig;
pub mod tree;
pub mod windows;

use std::rc::Rc;

use godot::prelude::*;

use rig::Motion;

/// One clip in a mixer's blend, as it stands at the end of a frame.
#[derive(Clone)]
pub struct Voice {
    /// The same from frame to frame.
    id: u64,
    pub name: StringName,
    motion: Rc<Motion>,
    pub time: f64,
    speed: f64,
    is_looped: bool,
    /// Godot shows a clip's first pose for a whole frame before it plays on.
    is_starting: bool,
    /// The game has gone on to another.
    is_leaving: bool,
    /// The blend in which it is one of several versions of a move, of which only one may swing.
    choice: Option<u64>,
    /// By bone.
    pub weights: Vec<f64>,
}
