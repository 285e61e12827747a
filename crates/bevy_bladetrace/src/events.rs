//! What the game is told.

use bevy::prelude::*;
use bladetrace::{Contact, EndReason, SwingId};

/// A contact that counted. The entities may have been despawned since.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strike {
    /// The weapon's [owner](crate::Owner).
    pub attacker: Entity,
    /// The weapon, or the part of it that touched.
    pub weapon: Entity,
    /// The target's [owner](crate::Owner).
    pub victim: Entity,
    /// The hurtbox, blocker or weapon that was touched.
    pub target: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, where and how fast. Its time is virtual time, and lies inside the frame.
    pub contact: Contact,
    /// The contact's point in the space of the target's shape: where to put the wound.
    pub local_point: Vec3,
    /// The relative velocity along the weapon's own axes: edge or flat.
    pub local_velocity: Vec3,
    /// Whether the target is a blocker in one of its [parry windows](crate::HitWindows::add_parry).
    pub is_parry: bool,
}

impl Strike {
    /// Where, on the target's surface.
    pub fn point(&self) -> Vec3 {
        self.contact.point.into()
    }

    /// The target's unit outward normal there.
    pub fn normal(&self) -> Vec3 {
        self.contact.normal.into()
    }
}

/// A contact that is about to be a [`Hit`], a [`Blocked`] or a [`Clash`]. It is an event for the victim.
#[derive(EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub(crate) entity: Entity,
    #[deref]
    pub(crate) strike: Strike,
    pub(crate) is_rejected: bool,
}

impl Touch {
    /// Makes it count for nothing. The swing goes on through that collider, and can still hit its owner's others.
    pub fn reject(&mut self) {
        self.is_rejected = true;
    }
}

/// A weapon touched a hurtbox. It is a message, and an event for the victim.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub(crate) entity: Entity,
    #[deref]
    pub(crate) strike: Strike,
}

/// A weapon touched a blocker. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Blocked {
    pub(crate) entity: Entity,
    #[deref]
    pub(crate) strike: Strike,
}

/// Two swinging weapons touched. It is one message, and an event for each of the two owners.
///
/// Either side may be the strike's `attacker`.
#[derive(Message, EntityEvent, Deref, Clone, Copy, Debug, PartialEq)]
pub struct Clash {
    pub(crate) entity: Entity,
    #[deref]
    pub(crate) strike: Strike,
}

/// A swing began. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingStarted {
    /// The weapon's [owner](crate::Owner).
    #[event_target]
    pub attacker: Entity,
    /// The weapon.
    pub weapon: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, in virtual time.
    pub time: f64,
}

/// A swing is over. It is a message, and an event for the attacker.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingEnded {
    /// The weapon's [owner](crate::Owner).
    #[event_target]
    pub attacker: Entity,
    /// The weapon.
    pub weapon: Entity,
    /// The swing.
    pub swing: SwingId,
    /// The swing's [user value](bladetrace::Swing::user).
    pub swing_user: u64,
    /// When, in virtual time.
    pub time: f64,
    /// Why.
    pub reason: EndReason,
}

/// A character's clip played through a [notify](crate::HitWindows::add_notify). It is a message, and an event for the owner.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notify {
    /// The character's [owner](crate::Owner).
    #[event_target]
    pub owner: Entity,
    /// Its name, which can be compared with a `&str`.
    pub name: bladetrace::Name,
    /// Which edge of it.
    pub edge: NotifyEdge,
    /// When, in virtual time.
    pub time: f64,
}

/// What a [`Notify`] tells of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotifyEdge {
    /// A named instant.
    Instant,
    /// The clip came into a named span.
    Began,
    /// It left that span, or was cut off in it.
    Ended,
}

/// A [timer](crate::SwingCommands::set_timer) ran out. It is a message, and an event for its entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeout {
    /// The entity that it was set on.
    pub entity: Entity,
    /// The key that it was set with.
    pub key: u32,
    /// When, in virtual time.
    pub time: f64,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Hit>()
        .add_message::<Blocked>()
        .add_message::<Clash>()
        .add_message::<Notify>()
        .add_message::<Timeout>()
        .add_message::<SwingStarted>()
        .add_message::<SwingEnded>();
}

/// Sends an event both ways: as a message, and to observers.
pub(crate) fn announce<'a, E>(world: &mut World, event: E)
where
    E: Message + Event<Trigger<'a>: Default> + Copy,
{
    world.write_message(event);
    world.trigger(event);
}
