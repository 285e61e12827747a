//! Files for Bladetrace.
//!
//! [`Model::load`] reads a glTF, GLB, FBX or BVH file, and [`Model::bone_motion`] follows one of
//! its bones through a clip. [`scene`] reads and writes scene files.

mod error;
mod file;
mod formats;
mod json;
mod limits;
mod model;
mod names;
mod output;
pub mod scene;

pub use error::{Error, ErrorKind};
pub use model::{BoneMotion, Clip, Mesh, Model, Node, Skin, SkinVertex};
pub use output::write_file;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/files.md")]
struct FilesPage;
