//! The bodies and their history. All that a search reads of a body is a function of time, and a call
//! edits it from an instant on. Searches read a collider through a [`View`].

mod body;
mod bytes;
mod edits;
mod facing;
mod tables;
mod trail;
mod travel;
mod view;

pub(crate) use body::{BodyState, Member};
pub(crate) use tables::{Change, Dirty, Slots, Store, Times};
pub(crate) use trail::{RootMove, Trail};
pub(crate) use view::View;
