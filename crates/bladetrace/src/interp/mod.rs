//! Moving values towards targets: as Unreal Engine does, or the same at any frame rate.
//!
//! | You want | As in Unreal | At any frame rate |
//! |---|---|---|
//! | A fast start that slows near the target | [`interp_to`] | [`damp`] |
//! | A soft start too, and no jolt when the target jumps | | [`Spring`] |
//! | A steady speed | [`interp_constant_to`], [`interp_normal_rotation_to`] | the same |
//! | To reach a pose in a given time | [`MoveTo`] | the same |
//! | A value part of the way | [`lerp`], [`slerp`], [`ease_in`], [`ease_out`], [`ease_in_out`], [`quadratic_bezier`] | the same |
//!
//! ```
//! use bladetrace::interp::{damp, half_life_from_speed, interp_to};
//!
//! // Half a second of FInterpTo at speed 5 depends on the frame rate.
//! let unreal = |fps: u32| (0..fps / 2).fold(0.0, |x, _| interp_to(x, 100.0, 1.0 / f64::from(fps), 5.0));
//! assert!(unreal(10) - unreal(60) > 4.0);
//!
//! // Its twin keeps the feel that it had at 60 fps, at every rate.
//! let half_life = half_life_from_speed(5.0, 60.0)?;
//! let twin = |fps: u32| (0..fps / 2).fold(0.0, |x, _| damp(x, 100.0, 1.0 / f64::from(fps), half_life));
//! assert!(f64::abs(twin(10) - unreal(60)) < 1e-9);
//! # Ok::<(), bladetrace::Error>(())
//! ```
//!
//! The functions serve the [`Interpolate`] types, and take times and speeds as `f32` or `f64`.
//! None panics. Like other arithmetic, they do not check for NaN; [`Spring`] and [`MoveTo`], which
//! keep state, refuse it.
//!
//! Search these docs for an Unreal name to find ours. The behaviour follows public descriptions of
//! recent Unreal Engine 5, and was not compared with a running engine.

mod blend;
mod color;
mod components;
mod damp;
mod drive;
mod kind;
mod move_request;
mod move_to;
mod rotator;
mod spring;
mod steps;
mod unreal;
mod value;

pub use blend::{ease_in, ease_in_out, ease_out, lerp, quadratic_bezier, slerp};
pub use color::LinearColor;
pub use damp::{damp, half_life_from_speed};
pub use move_request::Move;
pub use move_to::MoveTo;
pub use rotator::Rotator;
pub use spring::Spring;
pub use steps::bezier_steps;
pub use unreal::{interp_constant_to, interp_normal_rotation_to, interp_to};
pub use value::{Interpolate, InterpolateConstant};
