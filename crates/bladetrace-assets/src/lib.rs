#![doc = include_str!("../README.md")]

mod error;
mod file;
mod formats;
mod json;
mod limits;
mod model;
mod names;
pub mod scene;

pub use error::{Error, ErrorKind};
pub use model::{Clip, Model, Node, NodeMotion, RigidMesh, SkinnedMesh, SkinnedVertex};

#[cfg(doctest)]
#[doc = include_str!("../manual.md")]
struct Manual;
