//! Bladetrace as an extension for Godot 4. `docs/godot.md` is its manual.
//!
//! [`nodes`] are the classes that a game sees, and hold only settings. The [`arena`] keeps one world in step with
//! them, [`follow`] has its bodies play what Godot's mixers play, and [`fit`] is the button.

#[macro_use]
mod engine;

mod arena;
mod fit;
mod follow;
mod nodes;
mod shapes;

use godot::prelude::*;

struct Extension;

// SAFETY: every class is used on the main thread alone, as the bindings ask.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {}
