//! Why a swing did or did not touch something.

use super::event::EndReason;
use super::ids::ColliderId;
use crate::math::Affine;

/// What came of one swing and one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Explanation {
    /// They touched, and there was an event.
    Struck {
        /// When it first happened.
        time: f64,
    },
    /// They never touched.
    Missed {
        /// How close they came, within the tolerance.
        distance: f64,
        /// When they first came that close.
        time: f64,
    },
    /// They touched, but a rule dropped the contact.
    Dropped {
        /// The rule.
        rule: Rule,
        /// When they first touched.
        time: f64,
    },
}

/// Why a contact did not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// The target belongs to the weapon's owner, or is a part of the same swing.
    SameOwner,
    /// The target is on the weapon's team.
    SameTeam,
    /// One of the two does not meet the other's layers.
    Layers,
    /// The swing had ended early.
    SwingOver(EndReason),
    /// One of the two was disabled, or was not in the world.
    Disabled,
    /// The target is a weapon that was not swinging.
    NotSwinging,
    /// The swing was told to ignore the target.
    Ignored,
    /// The target's owner had been hit already, on this collider.
    AlreadyHit(ColliderId),
    /// This blocker lay between the attacker and the contact.
    LineBlocked(ColliderId),
    /// The game [rejected](crate::World::reject) the contact.
    Rejected,
    /// The target does not stop the weapon: by [`stopped_by`](crate::Collider::stopped_by),
    /// [`clashes`](crate::Collider::clashes) or [`arc`](crate::Collider::arc), or as the weapon was leaving it.
    NotStopped,
    /// The weapon was slower than the swing's [`min_speed`](crate::Swing::min_speed).
    TooSlow,
    /// The hit went to this hurtbox of the same owner, which has a higher [priority](crate::Collider::priority).
    Outranked(ColliderId),
}

/// A collider as the world [recalls](crate::World::recall) it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recollection {
    /// From its shape's space to the world.
    pub transform: Affine,
    /// Whether it could be touched: in the world, enabled, and neither dormant nor invulnerable.
    pub is_enabled: bool,
    /// How many seconds earlier it really stood so.
    pub delay: f64,
    /// How many seconds of a [hit-stop](crate::World::hit_stop) its body still had before it, or 0.
    pub hit_stop: f64,
}
