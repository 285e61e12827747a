#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Say what fights | [`Weapon`], [`Hurtbox`], [`Blocker`], [`HitShape`], [`Owner`], [`Parry`], [`HitPriority`] |
//! | Fit out a glTF character | [`OnBone`], [`SkeletonHurtboxes`] |
//! | Make a weapon live | [`HitWindows`], [`SwingCommands`] |
//! | React | [`Hit`], [`Blocked`], [`Clash`], [`SwingStarted`], [`SwingEnded`], [`Touch`], [`HitStop`] |
//! | Run a server | [`ViewDelay`], [`BakedCharacter`] |
//! | Find out why | [`PathSource`], [`Fault`], [`Combat`], and the `gizmos` feature |
//! | Move things | [`interp`] |

#![allow(unexpected_cfgs, reason = "deriving `Reflect` names a target that this compiler lacks")]
#![allow(clippy::type_complexity, reason = "a query is clearest where it is used")]

#[cfg(feature = "avian")]
mod avian;
mod baked;
mod bone;
mod combat;
mod components;
mod detect;
mod events;
mod fault;
mod follow;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod interp;
mod orders;
mod plugin;
mod register;
mod shape;
mod skeleton;
mod windows;

pub use baked::{BakedCharacter, BakedFile, BakedPlayer};
pub use bladetrace::{self, Contact, EndReason, Swing, SwingId};
pub use bone::OnBone;
pub use combat::Combat;
pub use components::{
    Blocker, HitDisabled, HitLayers, HitPriority, HitStop, Hurtbox, LineFrom, OwnedBy, Owner,
    Parry, PathSource, Teleport, ViewDelay, Weapon,
};
pub use events::{Blocked, Clash, Hit, Strike, SwingEnded, SwingStarted, Touch};
pub use fault::{Fault, FaultCause};
#[cfg(feature = "gizmos")]
pub use gizmos::{BladetraceGizmos, BladetraceGizmosPlugin};
pub use orders::SwingCommands;
pub use plugin::{BladetracePlugin, BladetraceSystems};
pub use shape::HitShape;
pub use skeleton::SkeletonHurtboxes;
pub use windows::HitWindows;

/// What most games need.
pub mod prelude {
    #[cfg(feature = "gizmos")]
    pub use crate::{BladetraceGizmos, BladetraceGizmosPlugin};
    pub use crate::{
        BladetracePlugin, BladetraceSystems, Blocked, Blocker, Clash, Hit, HitDisabled, HitLayers,
        HitShape, HitWindows, Hurtbox, LineFrom, OnBone, OwnedBy, Owner, PathSource,
        SkeletonHurtboxes, Swing, SwingCommands, SwingEnded, SwingStarted, Teleport, ViewDelay,
        Weapon,
    };
}

// The file is a link to the manual's page, which a package holds a copy of.
#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
