//! Melee hit detection that lands the same hits at any frame rate.
//!
//! A weapon is swept continuously along its motion, against targets that move too.
//!
//! - A [`World`] is what a game steps once a frame. It applies the rules of each [`Swing`] and
//!   returns [`Event`]s. Start there.
//! - A [`Body`] is a fighter: [`Collider`]s on the bones of a [`Skeleton`]. It plays [`Layer`]s of
//!   [`Clip`]s, and is swept along their real blend. [`Baked`] is a file with all of those.
//! - A [`Follower`] has a body play what an engine's own player does.
//! - A [`Probe`] is a ray, a cast or an area that a world answers at once, and a [`Projectile`] flies through it.
//! - A free collider, such as a wall or a trap, is on no body. A [`Path`] guesses its way between
//!   two poses, or it follows a [`Track`].
//! - A [`Query`] asks about two [`Sweep`]s, or one against many, with no state.
//! - [`interp`] has Unreal's interpolation functions and their frame-rate-independent twins.
//! - A [`scene`] is a fight as plain data, for recording and replaying.
//!
//! # The contract
//!
//! For the motion given and a tolerance ε, a millimetre by default:
//!
//! 1. If two shapes ever overlap by more than ε, a contact is reported no later than that moment.
//! 2. At a reported time they are at most ε apart.
//! 3. Work is bounded, and a search that runs out of budget is never called a miss.
//! 4. The same inputs give the same bits on every platform, vector width and thread count, within
//!    one version.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `glam032`, `glam033`, `glam034`, `mint` | Conversions to and from those crates' types |
//! | `serde` | `Serialize` and `Deserialize` for a [`World`], its events and ids, and plain data such as poses |
//! | `rayon` | Searches on several threads, with the same events |

mod animation;
mod baked;
mod copying;
mod error;
pub mod interp;
mod math;
mod motion;
mod pool;
mod prefetch;
mod shape;
mod stored;
mod sweep;
mod tolerance;
mod track;
mod world;

pub use animation::{
    Bone, Channel, Clip, GraphNode, Interpolation, Mix, Property, ScaleInheritance, Skeleton,
};
pub use baked::{Baked, BakedClip, BakedCollider};
pub use error::{Error, Name};
#[doc(hidden)]
pub use math::VectorPath;
pub use math::{Affine, Pose, Quat, Vec3};
pub use motion::{Key, Motion, Path};
pub use shape::{Capsule, Compound, Cuboid, Hull, Mesh, Outline, Shape, Sphere};
pub use stored::SharedAssets;
pub use sweep::{Contact, Outcome, Query, Sweep};
pub use track::{Baker, Playback, Track};
pub use world::{
    Body, BodyId, ClipEnd, Collider, ColliderId, Drawing, EndReason, Event, Explanation, Follower,
    Layer, LiveSwing, Moment, Notify, Party, Probe, Projectile, Recollection, Report, Role, Rule,
    Rules, StoppedBy, Strike, Swing, SwingId, Timeout, Touch, World, WorldBuilder, scene,
};
