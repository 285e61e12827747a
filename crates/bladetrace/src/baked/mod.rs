//! A character's skeleton, colliders and clips in one file, for use with no animation system.

mod bytes;
mod character;
mod clip;
mod collider;
mod rules;
mod tracks;

pub use character::Baked;
pub use clip::BakedClip;
pub use collider::BakedCollider;
