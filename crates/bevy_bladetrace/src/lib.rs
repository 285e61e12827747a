#![doc = include_str!("../README.md")]
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Say what fights | [`Weapon`], [`Hurtbox`], [`Blocker`], [`HitShape`], [`Owner`], [`Parry`] |
//! | Tune a collider | [`HitPriority`], [`HitMargin`], [`HitGroup`], [`BlockArc`], [`NoClash`], [`PresentState`] |
//! | Fit out a glTF character | [`OnBone`], [`SkeletonHurtboxes`], [`BakedItem`], and the `fit` feature |
//! | Make a weapon live | [`HitWindows`], [`SwingCommands`] |
//! | Shoot, throw or blast | [`Projectile`], [`Probes`] |
//! | React | [`Hit`], [`Blocked`], [`Clash`], [`SwingStarted`], [`SwingEnded`], [`Touch`], [`Notify`], [`Timeout`], [`HitStop`] |
//! | Run a server | [`ViewDelay`], [`BakedCharacter`], [`BakedPlayer`] |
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
#[cfg(feature = "fit")]
mod fit;
mod flight;
mod follow;
#[cfg(feature = "gizmos")]
mod gizmos;
pub mod interp;
mod orders;
mod plugin;
mod probes;
mod register;
mod shape;
mod skeleton;
mod windows;

pub use baked::{BakedCharacter, BakedFile, BakedItem, BakedLayer, BakedPlayer};
pub use bladetrace::{self, Contact, EndReason, Probe, Rules, Swing, SwingId};
pub use bone::OnBone;
pub use combat::Combat;
pub use components::{
    BlockArc, Blocker, HitDisabled, HitGroup, HitLayers, HitMargin, HitPriority, HitStop, Hurtbox,
    LineFrom, NoClash, OwnedBy, Owner, Parry, PathSource, PresentState, Teleport, ViewDelay,
    Weapon,
};
pub use events::{
    Blocked, Clash, Hit, Notify, NotifyEdge, Strike, SwingEnded, SwingStarted, Timeout, Touch,
};
pub use fault::{Fault, FaultCause};
#[cfg(feature = "fit")]
pub use fit::FittedShape;
pub use flight::Projectile;
#[cfg(feature = "gizmos")]
pub use gizmos::{BladetraceGizmos, BladetraceGizmosPlugin};
pub use orders::SwingCommands;
pub use plugin::{BladetracePlugin, BladetraceSystems};
pub use probes::{Probed, Probes};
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
