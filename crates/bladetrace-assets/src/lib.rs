#![doc = include_str!("../README.md")]

#[cfg(feature = "character")]
pub mod character;
mod contents;
mod error;
mod file;
mod formats;
mod json;
mod limits;
mod model;
mod names;
mod root_motion;
pub mod scene;

pub use contents::{Node, RigidMesh, SkinnedMesh, SkinnedVertex};
pub use error::{Error, ErrorKind};
pub use model::{Clip, Model, NodeMotion};

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
