//! The one animation evaluator: skeletons, clips, and layers of them as functions of time.
//!
//! A [`Rig`] is all that one skeleton plays. It keeps a [`Stack`] of layers for each time, and the
//! engine's final poses. An [`Excerpt`] is a rig for as long as nothing in it jumps, and its [`poser`]
//! evaluates bones at [several instants at once](crate::math::Instants): [`reading`] samples the clips,
//! [`mixer`] combines the layers, and [`joint`] goes down the skeleton.
//! Nothing here knows of worlds or colliders.

mod channel;
mod clip;
mod clock;
mod covering;
mod cursor;
mod curve;
mod excerpt;
mod frames;
mod graph;
mod influence;
mod joint;
mod level;
mod marks;
mod mix;
mod mixer;
mod playing;
mod poser;
mod poses;
mod property;
mod reach;
mod reading;
mod rig;
mod root_motion;
mod sampling;
mod skeleton;
mod stack;
#[cfg(test)]
mod tests;
mod weight;

pub(crate) use channel::Curves;
pub use channel::{Channel, Property};
pub use clip::Clip;
pub(crate) use clock::Clock;
pub(crate) use curve::Curve;
pub use curve::Interpolation;
pub(crate) use excerpt::Excerpt;
pub(crate) use frames::{Correction, Frame};
pub use graph::GraphNode;
pub use joint::ScaleInheritance;
pub(crate) use level::Level;
pub(crate) use marks::Holder;
pub use mix::Mix;
pub(crate) use playing::{Clips, Guard, Playing, Source};
pub(crate) use poses::Poses;
pub(crate) use reach::{Load, Reach, Reaches};
pub(crate) use rig::Rig;
pub use skeleton::{Bone, Skeleton};
pub(crate) use stack::Stack;
