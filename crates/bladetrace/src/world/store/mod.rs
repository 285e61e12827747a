//! Where bodies and colliders are kept, with their past and their bounds. Its tables are private to
//! this folder; the rest of the world reads a collider through a [`View`].

mod body;
mod bounding;
mod changing;
mod detours;
mod extent;
mod fetching;
mod figures;
mod leash;
mod play;
mod posing;
mod rings;
mod tables;
mod ticks;
mod trail;
mod view;

pub(crate) use body::{BodyState, Bones, Detours, Figure, Member, Remains, Tracks};
pub(crate) use extent::Extent;
pub(crate) use fetching::PREFETCH_LEAD;
pub(crate) use play::Play;
pub(crate) use tables::{Allotment, Store};
pub(crate) use ticks::Ticks;
pub(crate) use trail::{Compact, Entry, Place, Trail};
pub(crate) use view::View;
