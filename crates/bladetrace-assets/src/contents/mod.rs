//! What the reader of a format hands over, in the same terms for every format.

mod mesh;
mod node;
mod take;

use bladetrace::Vec3;

pub(crate) use mesh::renumbered;
pub use mesh::{RigidMesh, SkinnedMesh, SkinnedVertex};
pub use node::Node;
pub(crate) use node::Rest;
pub(crate) use take::{Marker, Markers, Take};

#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub nodes: Vec<Node>,
    pub meshes: Vec<RigidMesh>,
    pub skins: Vec<SkinnedMesh>,
    /// Some could not be decompressed.
    pub lacks_meshes: bool,
    pub takes: Vec<Take>,
    pub metres_per_unit: Option<f64>,
    pub up: Option<Vec3>,
    pub warnings: Vec<String>,
}
