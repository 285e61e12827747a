//! What baked files, saved worlds and recordings have in common.
//!
//! Files outlive releases. What they hold of a type is listed apart from its definition, so that the type
//! can change. The order of such a list is its order in the bytes: within a version, nothing in it may move.

mod assets;
mod codec;
mod curve;
mod header;
mod library;
mod rig;
mod shape;
mod table;
mod values;

pub use assets::SharedAssets;
pub(crate) use codec::{Reader, Stored, Writer, encode, stored};
pub(crate) use header::FileKind;
