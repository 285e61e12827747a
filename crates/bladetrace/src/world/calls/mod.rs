//! The [`World`], and the calls that a game makes on it, a file for each subject.

mod bodies;
mod builder;
mod casting;
mod changing;
mod colliders;
mod draw;
mod explain;
mod forecast;
mod layers;
mod log;
mod poses;
mod probes;
mod projectiles;
mod recall;
mod step;
mod swinging;
mod timers;
mod tracks;
mod world;

pub use builder::WorldBuilder;
pub use draw::Drawing;
pub use swinging::LiveSwing;
pub use world::World;

pub(super) use log::Call;
