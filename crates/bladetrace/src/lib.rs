//! Melee hit detection that lands the same hits at any frame rate.

mod baked;
mod error;
pub mod interp;
mod math;
mod motion;
pub mod scene;
mod shape;
mod sweep;
mod tolerance;
mod track;
mod world;

pub use baked::{Baked, BakedClip, BakedCollider, BakedTrack};
pub use error::Error;
pub use math::{Affine, Pose, Quat, Vec3};
pub use motion::{Key, Motion, Path};
pub use shape::{Capsule, Cuboid, Mesh, Outline, Shape, Sphere};
pub use sweep::{Contact, Outcome, Query, Sweep, VectorPath};
pub use track::{Baker, Playback, Track};
pub use world::{
    Collider, ColliderId, Drawing, EndReason, Event, Explanation, Moment, Party, Role, Rule,
    Strike, Swing, SwingId, World, WorldBuilder,
};
