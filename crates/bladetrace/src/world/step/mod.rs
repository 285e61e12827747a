//! Settles a step, an event at a time.
//!
//! [`candidates`] pairs each swinging weapon with what it may touch. The [`referee`] takes those pairs
//! off an [`agenda`] in time order, and has the solver search them. Whatever the game changed, before the step
//! or at its last event, is first searched afresh from that instant; all else stays as it was found.

mod agenda;
mod candidates;
mod grid;
mod part;
mod referee;
mod sharing;
mod sides;
mod ties;
mod waivers;
mod wielded;

pub(crate) use referee::{Progress, Referee};
pub(crate) use wielded::Wielded;
