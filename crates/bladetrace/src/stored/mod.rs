//! What baked files and saved worlds have in common.
//!
//! Files outlive releases, so they are made of types that serve nothing else. A field's or a
//! variant's place in its type is its place in the bytes: within a version, none may move.

mod envelope;
mod shape;
mod tracks;

pub(crate) use envelope::Envelope;
pub(crate) use shape::Shape;
pub(crate) use tracks::TrackTable;
