//! Triangle meshes and the tree that finds the triangles near a sweep.

use std::sync::Arc;

use glam::DVec3;

use super::{Bounds, Cage, Form, Region};
use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Vec3};

/// A triangle mesh, such as a level. Clones share their data.
///
/// It is a two-sided surface: a shape wholly inside a closed mesh does not touch it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh(Arc<Tree>);

#[derive(Debug, PartialEq)]
struct Tree {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    bounds: Bounds,
    /// The triangles in the order of the leaves.
    sorted: Vec<u32>,
    /// Depth first, in fractions of `bounds`, so that they follow the box under any transform.
    nodes: Vec<Node>,
}

#[derive(Debug, PartialEq)]
struct Node {
    bounds: Bounds,
    /// The node to go to when this one is passed over.
    skip: u32,
    /// A leaf's range in `sorted`; empty for a branch.
    triangles: [u32; 2],
}

const LEAF_SIZE: usize = 4;

impl Mesh {
    /// The most triangles in one mesh.
    pub const MAX_TRIANGLES: usize = 1 << 24;

    /// A mesh from its vertices and, for each triangle, the indices of three of them.
    pub fn new(
        vertices: impl IntoIterator<Item = impl Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, Error> {
        let vertices = vertices.into_iter().map(|v| v.into().within("a vertex", MAX_LENGTH));
        let vertices = vertices.collect::<Result<Vec<_>, _>>()?;
        let triangles: Vec<_> = triangles.into_iter().collect();
        let most = Self::MAX_TRIANGLES as f64;
        within("the number of triangles", triangles.len() as f64, 1.0, most)?;
        let mut bounds = Bounds::EMPTY;
        for (triangle, &index) in triangles.as_flattened().iter().enumerate() {
            let missing = Error::NoSuchVertex { triangle: triangle / 3, index };
            bounds = bounds.including(vertices.get(index as usize).ok_or(missing)?.glam());
        }
        let sorted = (0..triangles.len() as u32).collect();
        let mut tree = Tree { vertices, triangles, bounds, sorted, nodes: Vec::new() };
        tree.build(0, tree.sorted.len());
        Ok(Self(Arc::new(tree)))
    }

    /// The vertices, as given.
    pub fn vertices(&self) -> &[Vec3] {
        &self.0.vertices
    }

    /// The triangles, as given.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.0.triangles
    }

    /// The box around the mesh.
    pub(crate) fn cage(&self) -> Cage {
        let Bounds { min, max } = self.0.bounds;
        let [x, y, z] = DVec3::AXES.map(|axis| axis * (max - min));
        Cage { form: Form::Block, vectors: [min, x, y, z], radius: 0.0 }
    }

    /// Visits the triangles that may be within `region` when [`Self::cage`] lies at `placed`, until `visit`
    /// says to stop. Each comes with its number, and its corners in fractions of the cage's edges.
    pub(crate) fn any_near(
        &self,
        placed: &Cage,
        region: &Region,
        mut visit: impl FnMut(u32, [DVec3; 3]) -> bool,
    ) -> bool {
        let ([base, x, y, z], Bounds { min, max }) = (placed.vectors, region.bounds);
        let upright = [0, 1, 2].map(|axis| (DVec3::AXES[axis], [min[axis], max[axis]]));
        // The same slabs, in fractions.
        let slabs = [upright, region.slabs].map(|three| {
            three.map(|(normal, heights)| {
                (
                    DVec3::new(normal.dot(x), normal.dot(y), normal.dot(z)),
                    heights.map(|own| own - normal.dot(base)),
                )
            })
        });
        let overlaps = |Bounds { min, max }: Bounds| {
            let (middle, half) = (0.5 * (min + max), 0.5 * (max - min));
            slabs.as_flattened().iter().all(|(gains, [low, high])| {
                let (height, spread) = (gains.dot(middle), gains.abs().dot(half));
                height + spread >= *low && height - spread <= *high
            })
        };
        let mut next = 0;
        while let Some(node) = self.0.nodes.get(next) {
            if !overlaps(node.bounds) {
                next = node.skip as usize;
                continue;
            }
            for &triangle in &self.0.sorted[node.triangles[0] as usize..node.triangles[1] as usize]
            {
                let corners = self.0.fractions(triangle);
                if overlaps(corners.into_iter().fold(Bounds::EMPTY, Bounds::including))
                    && visit(triangle, corners)
                {
                    return true;
                }
            }
            next += 1;
        }
        false
    }
}

impl Tree {
    fn fractions(&self, triangle: u32) -> [DVec3; 3] {
        let size = (self.bounds.max - self.bounds.min).max(DVec3::splat(f64::MIN_POSITIVE));
        self.triangles[triangle as usize]
            .map(|index| (self.vertices[index as usize].glam() - self.bounds.min) / size)
    }

    /// Splits at the median, so the depth is at most the logarithm of the count.
    fn build(&mut self, start: usize, end: usize) -> Bounds {
        let index = self.nodes.len();
        self.nodes.push(Node { bounds: Bounds::EMPTY, skip: 0, triangles: [0, 0] });
        let bounds = if end - start <= LEAF_SIZE {
            // The median split leaves the order within a half to the standard library.
            self.sorted[start..end].sort_unstable();
            self.nodes[index].triangles = [start as u32, end as u32];
            let corners = self.sorted[start..end].iter().flat_map(|&t| self.fractions(t));
            corners.fold(Bounds::EMPTY, Bounds::including)
        } else {
            let center = |&t: &u32| {
                self.triangles[t as usize].iter().map(|&i| self.vertices[i as usize].glam()).sum()
            };
            let triangles = &mut self.sorted[start..end];
            let spread = triangles.iter().map(center).fold(Bounds::EMPTY, Bounds::including);
            let (axis, half) = ((spread.max - spread.min).max_position(), triangles.len() / 2);
            triangles.select_nth_unstable_by(half, |a, b| {
                center(a)[axis].total_cmp(&center(b)[axis]).then(a.cmp(b))
            });
            self.build(start, start + half).union(self.build(start + half, end))
        };
        self.nodes[index].bounds = bounds;
        self.nodes[index].skip = self.nodes.len() as u32;
        bounds
    }
}
