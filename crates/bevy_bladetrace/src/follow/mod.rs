//! Tells the world how everything moved through the frame.
//!
//! A [`character`] is one body, with a skeleton and clips from the [`library`]. What its player did is in a
//! [`snapshot`], and becomes [`layers`] that the core's follower plays. Its final [`poses`] are sent only while the
//! game moves its bones itself. Any other collider is [`loose`]. Both kinds have a [`root`].

pub(crate) mod character;
mod fades;
pub(crate) mod holds;
mod keys;
pub(crate) mod layers;
pub(crate) mod library;
pub(crate) mod loose;
pub(crate) mod poses;
pub(crate) mod root;
pub(crate) mod snapshot;
