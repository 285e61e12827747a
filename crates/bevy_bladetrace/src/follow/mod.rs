//! Tells the world how each collider moved through the frame.
//!
//! Each of the [`players`] is read once, into a [`rig`] with a [`playhead`] for each clip. A
//! collider's [`mount`] picks one of these. Its [`body`] finds a [`route`] through that clip among
//! the baked [`tracks`], and lets the [`root`] that carries the track make up any difference from
//! the real poses. For a weapon that swings, an estimate of the [`blend`] shapes that difference
//! between the frames. A collider that stays exactly on its clip can [`cruise`] instead.

mod blend;
mod bodies;
mod body;
mod chain;
mod cruise;
mod frame;
mod library;
mod mount;
mod players;
mod playhead;
mod rig;
mod root;
mod route;
mod tracks;

pub(crate) use bodies::{Bodies, follow};
pub(crate) use chain::Link;
pub(crate) use mount::Mount;
pub(crate) use players::{note_fades, read_players};
pub(crate) use rig::Rigs;
pub(crate) use tracks::{Tracks, forget_changed_clips};
