//! Unreal's interpolation functions and their frame-rate-independent twins.

mod blend;
mod capsule;
mod constant;
mod damp;
mod drive;
mod glam_types;
mod move_to;
mod proportional;
mod rotator;
mod spring;
mod steps;
mod support;
