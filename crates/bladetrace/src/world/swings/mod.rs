//! The swings under way and the rules that they go by, the windows that begin them, and the journal
//! of what they did. All of their times run on the clock of the weapon's body.

mod active;
mod bytes;
mod journal;
mod list;
mod rules;
mod timer;
mod timing;
mod windows;

pub(crate) use active::{Active, Subject};
pub(crate) use journal::{Note, Record};
pub(crate) use list::Swings;
pub(crate) use rules::Waiver;
pub(crate) use timer::Timer;
pub(crate) use windows::Casting;
pub(crate) use windows::{Schedule, Window, Windows};
