//! What a step reports.

use super::ids::{BodyId, ColliderId, SwingId};
use crate::error::Name;
use crate::math::Vec3;
use crate::sweep::Contact;

/// Something that happened in a step. They come in time order, except that a hit comes only
/// once it has [settled](crate::Swing::settle), and a late swing begins in the past.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Event {
    /// A weapon touched a hurtbox.
    Hit(Strike),
    /// A weapon touched a blocker: a block, or a [parry](Strike::is_parry).
    Blocked(Strike),
    /// Two swinging weapons touched. The strike's `weapon` is the one that was added first.
    Clash(Strike),
    /// A swing began.
    SwingStarted(Moment),
    /// A swing that had begun is over.
    SwingEnded(Moment, EndReason),
    /// A search ran out of budget. The swing is certain up to this moment, but may lack a contact
    /// with this target in the rest of the step.
    Unresolved(Moment, Party),
    /// A layer's clip came to its end, before another had taken its slot. A loop has no end.
    ClipEnded(ClipEnd),
    /// A layer played through one of its clip's [named instants](crate::Clip::notify).
    Notify(Notify),
    /// It came into a [named span](crate::Clip::notify_span).
    NotifyBegan(Notify),
    /// It left that span, or was cut off in it.
    NotifyEnded(Notify),
    /// A [timer](crate::World::set_timer) ran out.
    Timeout(Timeout),
}

impl Event {
    /// When it happened, in world time.
    pub fn time(&self) -> f64 {
        match self {
            Self::Hit(strike) | Self::Blocked(strike) | Self::Clash(strike) => strike.contact.time,
            Self::SwingStarted(at) | Self::SwingEnded(at, _) | Self::Unresolved(at, _) => at.time,
            Self::ClipEnded(end) => end.time,
            Self::Notify(own) | Self::NotifyBegan(own) | Self::NotifyEnded(own) => own.time,
            Self::Timeout(own) => own.time,
        }
    }

    /// The contact of a hit, a block or a clash.
    pub fn strike(&self) -> Option<&Strike> {
        match self {
            Self::Hit(strike) | Self::Blocked(strike) | Self::Clash(strike) => Some(strike),
            _ => None,
        }
    }
}

/// A contact that counted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Strike {
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](super::Swing::user).
    pub swing_user: u64,
    /// The part of the swing that touched.
    pub weapon: Party,
    /// What it touched.
    pub target: Party,
    /// When, where and how fast. Under lag compensation the place is that of the past target.
    pub contact: Contact,
    /// The contact's point in the space of the target's shape: where to put the wound.
    #[cfg_attr(feature = "serde", serde(default))]
    pub local_point: Vec3,
    /// The relative velocity along the weapon's own axes, in world units: edge or flat.
    #[cfg_attr(feature = "serde", serde(default))]
    pub local_velocity: Vec3,
    /// Whether the target is a blocker in one of its [windows](crate::Clip::window). Outside those it only blocks.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_parry: bool,
}

/// A moment in a swing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Moment {
    /// In world time.
    pub time: f64,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](super::Swing::user).
    pub swing_user: u64,
    /// The weapon that it was asked of.
    pub weapon: Party,
}

/// The end of a layer's clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct ClipEnd {
    /// In world time.
    pub time: f64,
    /// The body that played it.
    pub body: BodyId,
    /// That body's owner.
    pub owner: u64,
    /// The slot that it played in.
    pub slot: u32,
    /// The user value of the layer's [rules](super::Layer::rules).
    pub user: u64,
}

/// A named moment of a layer's clip.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Notify {
    /// In world time.
    pub time: f64,
    /// Its name, which can be compared with a `&str`.
    pub name: Name,
    /// The body that plays it.
    pub body: BodyId,
    /// That body's owner.
    pub owner: u64,
    /// The slot that it plays in.
    pub slot: u32,
    /// The user value of the layer's [rules](super::Layer::rules).
    pub user: u64,
}

/// The end of a timer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Timeout {
    /// In world time.
    pub time: f64,
    /// The body on whose clock it ran, unless that was the world's.
    pub body: Option<BodyId>,
    /// The key that it was set with.
    pub key: u64,
}

/// A collider in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Party {
    /// The collider.
    pub id: ColliderId,
    /// Its owner.
    pub owner: Option<u64>,
    /// Its user value.
    pub user: u64,
}

/// Why a swing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum EndReason {
    /// Its time was up, or its window closed.
    Finished,
    /// It met a blocker.
    Blocked,
    /// It met another swinging weapon.
    Clashed,
    /// It reached its `max_hits`.
    MaxHits,
    /// It was cancelled, or the clip that held its window was replaced or lost all its weight.
    Cancelled,
    /// Its weapon, or the collider that its clear line starts from, was removed.
    Removed,
}
