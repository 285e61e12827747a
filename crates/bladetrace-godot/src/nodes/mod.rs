//! The classes that a game sees. Their comments are Godot's built-in help.

pub mod body;
pub mod collider;
pub mod hub;
mod plugin;
pub mod shape;
pub mod strike;
mod sweep;
mod warnings;
pub mod window;
