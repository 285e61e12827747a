use std::sync::Arc;

use bladetrace::Vec3;

/// The vertices of a mesh that moves rigidly with one node.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mesh {
    /// The node that holds it.
    pub node: usize,
    /// The vertices, in that node's space.
    pub points: Arc<[Vec3]>,
}

/// The vertices of a mesh that bends with the skeleton.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// The node that holds it. It gives the mesh its name; the joints place the vertices.
    pub node: usize,
    /// Every vertex that some joint moves.
    pub vertices: Vec<SkinVertex>,
}

/// A vertex of a [`Skin`], with the joint that moves it most.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkinVertex {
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
