//! What a mesh's primitives draw.

use std::collections::BTreeMap;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index};

use super::buffers::Buffers;
use super::{accessors, draco};
use crate::error::Error;

/// Four joints, and their four weights, for each vertex.
pub(super) type Influences = [Vec<[f64; 4]>; 2];

/// One list of vertices, with all that is drawn from it.
#[derive(Default)]
pub(super) struct Geometry {
    pub positions: Vec<[f64; 3]>,
    pub influences: Vec<Influences>,
    pub triangles: Vec<[u32; 3]>,
    /// Several meshes may share an accessor, and each draw a few of its vertices.
    pub is_drawn: Vec<bool>,
}

impl Geometry {
    pub(super) fn drawn(&self) -> impl Iterator<Item = usize> {
        (0..self.positions.len()).filter(|&vertex| self.is_drawn[vertex])
    }

    fn draw(&mut self, buffers: &mut Buffers, primitive: &Primitive) -> Result<(), Error> {
        let count = self.positions.len();
        let indices: Vec<u32> = match primitive.indices {
            Some(index) => accessors::read(buffers, index)?.iter().map(|&[i]| i as u32).collect(),
            None => (0..count as u32).collect(),
        };
        buffers.budget.spend::<[u32; 4]>(indices.len())?;
        for &index in &indices {
            let outside = || format!("it has the index {index}, but only {count} vertices");
            *self.is_drawn.get_mut(index as usize).ok_or_else(|| Error::invalid(outside()))? = true;
        }
        match (primitive.mode, indices.as_chunks()) {
            (Valid(Mode::Triangles), (triangles, [])) => self.triangles.extend(triangles),
            (Valid(Mode::TriangleStrip), _) => {
                let turned = |(i, w): (usize, &[u32])| [w[0], w[1 + i % 2], w[2 - i % 2]];
                self.triangles.extend(indices.windows(3).enumerate().map(turned));
            }
            (Valid(Mode::TriangleFan), _) => {
                self.triangles.extend(indices.windows(3).map(|w| [w[1], w[2], indices[0]]));
            }
            // Points, lines, and lists that make no whole triangles have no surface.
            _ => {}
        }
        Ok(())
    }
}

/// A mesh's geometry, and why a part of it could not be decompressed.
pub(super) fn read(
    buffers: &mut Buffers,
    mesh: &json::Mesh,
    is_skinned: bool,
) -> Result<(Vec<Geometry>, Option<Error>), Error> {
    let (mut parts, mut trouble) = (Vec::new(), None);
    // Primitives of different materials often share their vertices.
    let mut by_accessor = BTreeMap::new();
    for primitive in &mesh.primitives {
        buffers.budget.spend::<Primitive>(1)?;
        let Some(index) = attribute(primitive, Semantic::Positions) else { continue };
        if let Some(extension) = draco::needed(buffers.document, primitive) {
            match draco::decode(buffers, primitive, extension) {
                Ok(geometry) => parts.push(geometry),
                Err(error) => trouble = Some(error),
            }
            continue;
        }
        let place = *by_accessor.entry(index.value()).or_insert(parts.len());
        if place == parts.len() {
            let positions = accessors::read(buffers, index)?;
            let influences = match is_skinned {
                true => influences(buffers, primitive, positions.len())?,
                false => Vec::new(),
            };
            let is_drawn = vec![false; positions.len()];
            parts.push(Geometry { positions, influences, is_drawn, triangles: Vec::new() });
        }
        parts[place].draw(buffers, primitive)?;
    }
    Ok((parts, trouble))
}

pub(super) fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

fn influences(
    buffers: &mut Buffers,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<Influences>, Error> {
    let mut sets = Vec::new();
    for set in 0.. {
        let pair = [Semantic::Joints(set), Semantic::Weights(set)].map(|s| attribute(primitive, s));
        let [Some(joints), Some(weights)] = pair else { break };
        let pair = [accessors::read(buffers, joints)?, accessors::read(buffers, weights)?];
        if pair.iter().any(|list| list.len() != vertices) {
            let cause =
                format!("JOINTS_{set} and WEIGHTS_{set} must have {vertices} elements each");
            return Err(Error::invalid(cause));
        }
        sets.push(pair);
    }
    Ok(sets)
}
