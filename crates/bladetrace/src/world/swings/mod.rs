//! The swings under way and the rules that they go by, the windows that begin them, and the journal
//! of what they did; and what else runs on a body's clock: notifies and timers.

mod active;
mod bytes;
mod game_timers;
mod journal;
mod list;
mod notifies;
mod rules;
mod timer;
mod timing;
mod windows;

pub(crate) use active::{Active, Subject};
pub(crate) use game_timers::GameTimers;
pub(crate) use journal::{Note, Record};
pub(crate) use list::Swings;
pub(crate) use notifies::{Notifies, Signal, SignalKind};
pub(crate) use rules::Waiver;
pub(crate) use timer::Timer;
pub(crate) use windows::{Casting, Schedule, Window, Windows};
