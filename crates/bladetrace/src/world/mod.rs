//! The combat world: bodies, their colliders and swings, settled on one timeline.
//!
//! Each folder uses only those before it:
//! [`terms`] → [`store`] → [`bounds`] → [`swings`] → [`step`] and [`probing`] → [`calls`] → [`follower`], [`saved`] and [`scene`].

mod bounds;
mod calls;
mod follower;
mod probing;
mod saved;
pub mod scene;
mod step;
mod store;
mod swings;
mod terms;

pub use calls::{Drawing, LiveSwing, World, WorldBuilder};
pub use follower::{Follower, Report};
pub(crate) use terms::is_part_of;
pub use terms::{
    Body, BodyId, ClipEnd, Collider, ColliderId, EndReason, Event, Explanation, Layer, Moment,
    Notify, Party, Probe, Projectile, Recollection, Role, Rule, Rules, StoppedBy, Strike, Swing,
    SwingId, Timeout, Touch,
};
