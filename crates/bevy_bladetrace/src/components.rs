//! What an entity is in a fight.

use bevy::prelude::*;

/// Makes an entity's [`HitShape`](crate::HitShape) touch things while it swings.
///
/// A weapon below another weapon is a part of it, as an axe's head is of its haft. They swing
/// together and share one hit list.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, PathSource)]
pub struct Weapon;

/// Makes an entity's [`HitShape`](crate::HitShape) take hits.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, PathSource)]
pub struct Hurtbox;

/// Makes an entity's [`HitShape`](crate::HitShape) stop swings: a wall, a shield.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Transform, PathSource)]
pub struct Blocker;

/// A [`Blocker`] on a character that blocks only in its clips' [parry windows](crate::HitWindows::add_parry).
/// Any other parries in those, and blocks outside them.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[require(Blocker)]
pub struct Parry;

/// Of the contacts that a swing makes with one owner together or while it [settles](bladetrace::Swing::settle), that of
/// the highest weapon part counts, and then that of the highest hurtbox. It is 0 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct HitPriority(pub i32);

/// On a weapon: it touches hurtboxes and shields from this far away. Walls and weapons meet its true shape.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct HitMargin(pub f64);

/// On a hurtbox: the part of its owner that it belongs to. A swing hits each group once. It is 0 without this.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
pub struct HitGroup(pub u32);

/// On a character's blocker: it stops only attackers within [this angle](bladetrace::Collider::arc), in radians, about
/// the way that it faces. Without this, that is its whole front.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct BlockArc(pub f64);

/// On a weapon: it passes through other weapons, as a fist does.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct NoClash;

/// Lagging swings meet the colliders on and below this entity where their root was, but [as they are
/// now](bladetrace::Collider::present_state). This favours the defender's parry or dodge.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
pub struct PresentState;

/// Freezes the colliders on and below this entity for some seconds, with their swings, clips and
/// transitions. The plugin removes it afterwards. Hit-stops that overlap do not add up.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
#[component(immutable, storage = "SparseSet")]
pub struct HitStop(pub f64);

/// Owns the colliders on and below its entity. A swing passes through its own owner, and hits each
/// other owner once.
///
/// With no `Owner` above it, a collider belongs to the nearest `AnimationPlayer` or else to itself.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Owner {
    /// A swing passes through its own team.
    pub team: Option<u32>,
}

impl Owner {
    /// An owner on a team.
    pub fn on_team(team: u32) -> Self {
        Self { team: Some(team) }
    }
}

/// Gives the colliders on and below this entity an owner that is not above them: a thrown axe, a
/// tracked controller. They are on the team of that entity's [`Owner`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct OwnedBy(#[entities] pub Entity);

/// Filters the colliders on and below this entity. Two meet only if each meets the other.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct HitLayers {
    /// The layers that they are on, as bits; all by default.
    pub layers: u32,
    /// The layers that they meet; all by default.
    pub meets: u32,
}

impl HitLayers {
    /// On these layers, and meeting those.
    pub fn new(layers: u32, meets: u32) -> Self {
        Self { layers, meets }
    }
}

impl Default for HitLayers {
    fn default() -> Self {
        Self::new(u32::MAX, u32::MAX)
    }
}

/// Makes the colliders on and below this entity untouchable and harmless, as in a dodge.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[component(storage = "SparseSet")]
pub struct HitDisabled;

/// Says that this entity jumped in this frame, so that nothing on or below it is swept along the
/// way. The plugin then removes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default)]
#[component(storage = "SparseSet")]
pub struct Teleport;

/// Lag compensation: the weapons on and below this entity, and those that it owns, meet hurtboxes and blockers as they
/// were this many seconds ago. A swing keeps the delay that it began with.
///
/// It is capped at the plugin's [history](crate::BladetracePlugin::history), which must be set.
/// It replaces the [delay](bladetrace::Swing::view_delay) of each swing.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct ViewDelay(pub f64);

/// On a weapon: its hits count only while no blocker lies between the contact and the centre of
/// this collider, such as the attacker's chest. While that entity is no collider, no line is needed.
///
/// It replaces the [line](bladetrace::Swing::line_from) of each swing.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct LineFrom(#[entities] pub Entity);

/// How a collider's path through the last frame was found. The plugin writes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub enum PathSource {
    /// No clip moves it, so its path is guessed from its last three poses.
    #[default]
    Live,
    /// It followed one clip exactly.
    Clip,
    /// It followed a blend of clips exactly, or clips that were bent to meet its final poses, as under IK.
    Bent,
}
