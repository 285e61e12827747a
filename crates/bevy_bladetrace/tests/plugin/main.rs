//! Headless apps with a manual clock.

#[cfg(feature = "avian")]
mod avian;
mod baked;
mod blends;
mod clips;
mod cruise;
mod entities;
mod events;
#[cfg(feature = "gizmos")]
mod gizmos;
mod interp;
mod playback;
mod stage;
