//! Melee hit detection for Bevy that follows the animation between frames.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_bladetrace::prelude::*;
//!
//! fn arm(commands: &mut Commands, windows: &mut HitWindows, knight: Entity, chop: &Handle<AnimationClip>) {
//!     let blade = HitShape::capsule(Vec3::Y * 0.2, Vec3::Y * 1.4, 0.03);
//!     commands
//!         .entity(knight)
//!         .insert((Fighter::default(), SkeletonHurtboxes::default()))
//!         .with_child((Weapon, blade, OnBone::new("handslot.r")));
//!     windows.add(chop, Swing::during(0.45..0.75));
//! }
//!
//! App::new()
//!     .add_plugins(BladetracePlugin::default())
//!     .add_observer(|hit: On<Hit>| info!("{} is hit at {}", hit.victim, hit.point()));
//! ```
//!
//! | To | See |
//! |---|---|
//! | Say what fights | [`Weapon`], [`Hurtbox`], [`Blocker`], [`HitShape`], [`Fighter`] |
//! | Fit out a glTF character | [`OnBone`], [`SkeletonHurtboxes`] |
//! | Make a weapon live | [`HitWindows`], [`SwingCommands`] |
//! | React | [`Hit`], [`Blocked`], [`Clash`], [`SwingStarted`], [`SwingEnded`] |
//! | Run a server | [`ViewDelay`], [`BakedCharacter`] |
//! | Find out why | [`Tracing`], [`Fault`], [`Combat`], and the `gizmos` feature |
//! | Move things | [`interp`] |

#![allow(unexpected_cfgs, reason = "deriving `Reflect` names a target that this compiler lacks")]
#![allow(clippy::type_complexity, reason = "a query is clearest where it is used")]

#[cfg(feature = "avian")]
mod avian;
mod baked;
mod bone;
mod combat;
mod components;
mod events;
mod fault;
mod follow;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod interp;
mod plugin;
mod register;
mod shape;
mod skeleton;
mod swing;

pub use baked::{BakedCharacter, BakedFile, BakedPlayer};
pub use bladetrace::{self, Contact, EndReason, Swing, SwingId};
pub use bone::OnBone;
pub use combat::Combat;
pub use components::{
    Blocker, Fighter, HitDisabled, HitLayers, Hurtbox, LineFrom, OwnedBy, Teleport, Tracing,
    ViewDelay, Weapon,
};
pub use events::{Blocked, Clash, Hit, Strike, SwingEnded, SwingStarted};
pub use fault::{Fault, FaultCause};
#[cfg(feature = "gizmos")]
pub use gizmos::{BladetraceGizmos, BladetraceGizmosPlugin};
pub use plugin::{BladetracePlugin, BladetraceSystems};
pub use shape::HitShape;
pub use skeleton::SkeletonHurtboxes;
pub use swing::{HitWindows, SwingCommands};

/// What most games need.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::{BladetraceGizmos, BladetraceGizmosPlugin};
    pub use crate::{
        BladetracePlugin, BladetraceSystems, Blocked, Blocker, Clash, Fighter, Hit, HitDisabled,
        HitLayers, HitShape, HitWindows, Hurtbox, OnBone, OwnedBy, SkeletonHurtboxes, Swing,
        SwingCommands, SwingEnded, SwingStarted, Teleport, Tracing, ViewDelay, Weapon,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
