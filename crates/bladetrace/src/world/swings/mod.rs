//! The swings under way, the windows that begin them, and the record of those that are over.

mod active;
mod journal;
mod subject;
mod windows;

pub(crate) use active::{Active, Swings};
pub(crate) use journal::{Departed, Ending, Home, Journal, Note, Record};
pub(crate) use subject::Subject;
pub(crate) use windows::{Pass, Player, Schedule, Window, Windows};
