//! What the reader of a format hands over, in the same terms for every format.

mod mesh;
mod node;
mod take;

use bladetrace::Vec3;

pub(crate) use mesh::dominant;
pub use mesh::{RigidMesh, SkinnedMesh, SkinnedVertex};
pub use node::Node;
pub(crate) use node::Rest;
pub(crate) use take::Take;

#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub nodes: Vec<Node>,
    pub meshes: Vec<RigidMesh>,
    pub skins: Vec<SkinnedMesh>,
    pub takes: Vec<Take>,
    pub metres_per_unit: Option<f64>,
    pub up: Option<Vec3>,
    pub warnings: Vec<String>,
}
