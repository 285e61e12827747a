//! Headless apps with a manual clock.

#[cfg(feature = "avian")]
mod avian;
mod baked;
mod blends;
mod changes;
mod clips;
mod entities;
mod events;
mod game;
#[cfg(feature = "gizmos")]
mod gizmos;
mod graphs;
mod interp;
mod playback;
mod ranged;
mod reactions;
mod scripts;
mod settings;
mod squire;
mod stage;
mod ticks;
