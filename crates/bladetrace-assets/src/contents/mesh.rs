use std::sync::Arc;

use bladetrace::Vec3;

/// A mesh that moves rigidly with one node, as a held weapon does.
#[derive(Clone, Debug)]
pub struct RigidMesh {
    pub(crate) node: usize,
    /// Nodes that hold the same mesh share these.
    pub(crate) vertices: Arc<[Vec3]>,
}

impl RigidMesh {
    /// The node that holds it.
    pub fn node(&self) -> usize {
        self.node
    }

    /// The vertices, in that node's space.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }
}

/// A mesh that bends with the skeleton.
#[derive(Clone, Debug)]
pub struct SkinnedMesh {
    pub(crate) node: usize,
    pub(crate) vertices: Vec<SkinnedVertex>,
}

impl SkinnedMesh {
    /// The node that holds it. It gives the mesh its name; the joints place the vertices.
    pub fn node(&self) -> usize {
        self.node
    }

    /// Every vertex that some joint moves.
    pub fn vertices(&self) -> &[SkinnedVertex] {
        &self.vertices
    }
}

/// A vertex of a [`SkinnedMesh`], with the joint that moves it most.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkinnedVertex {
    /// The node with the greatest weight.
    pub joint: usize,
    /// That joint's share of the vertex's weights, up to 1.
    pub weight: f64,
    /// Where the vertex is in that joint's space, in the bind pose.
    pub position: Vec3,
}

/// The joint with the greatest weight, the first among equals, and its share of all the weights.
pub(crate) fn dominant<J>(weights: impl Iterator<Item = (J, f64)>) -> Option<(J, f64)> {
    let mut total = 0.0;
    let counted = weights.filter(|(_, weight)| *weight > 0.0).inspect(|(_, w)| total += w);
    let (joint, weight) = counted.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
    Some((joint, weight / total))
}
