//! The one animation evaluator: skeletons, clips, and layers of them as functions of time.
//!
//! A [`Rig`] is all that one skeleton plays. It keeps a [`Stack`] of layers for each time, and the
//! engine's real poses. [`mixer`] evaluates a stack, [roughly](rough) to rule pairs out or
//! [exactly](exact), and an [`Excerpt`] hands the solver one bone for as long as it moves smoothly.
//! Nothing here knows of worlds or colliders.

mod arc;
mod channel;
mod clip;
mod clock;
mod cursor;
mod curve;
mod envelope;
mod exact;
mod excerpt;
mod frames;
mod graph;
mod influence;
mod joint;
mod level;
mod mixer;
mod moments;
mod nearness;
mod paces;
mod playing;
mod poses;
mod rig;
mod rough;
mod sampling;
mod skeleton;
mod sketch;
mod stack;
#[cfg(test)]
mod tests;

pub use arc::Mix;
pub(crate) use channel::Curves;
pub use channel::{Channel, Property};
pub use clip::Clip;
pub(crate) use clock::Clock;
pub(crate) use curve::Curve;
pub use curve::Interpolation;
pub(crate) use envelope::{Envelope, Envelopes, Load};
pub(crate) use excerpt::Excerpt;
pub(crate) use frames::{Correction, Frame};
pub use graph::GraphNode;
pub use joint::ScaleInheritance;
pub(crate) use level::Level;
pub(crate) use playing::{Clips, Guard, Playing, Source};
pub(crate) use poses::Poses;
pub(crate) use rig::Rig;
pub use skeleton::{Bone, Skeleton};
pub(crate) use stack::Stack;
