//! The plain data that a game hands to a world, and gets back.

mod body;
mod bytes;
mod collider;
mod event;
mod explanation;
mod ids;
mod layer;
mod probe;
mod projectile;
mod rules;
mod settings;
mod swing;

pub use body::Body;
pub(crate) use body::is_part_of;
pub(crate) use collider::Template;
pub use collider::{Collider, Role, StoppedBy};
pub use event::{ClipEnd, EndReason, Event, Moment, Notify, Party, Strike, Timeout};
pub use explanation::{Explanation, Recollection, Rule};
pub use ids::{BodyId, ColliderId, SwingId};
pub use layer::Layer;
pub use probe::{Probe, Touch};
pub(crate) use projectile::Missile;
pub use projectile::Projectile;
pub use rules::Rules;
pub(crate) use settings::Settings;
pub use swing::Swing;
