//! A lighter proxy for a mesh of very many triangles.

use std::collections::{BTreeMap, BTreeSet};

use crate::surface::Surface;

const MOST_TRIANGLES: usize = 20_000;
/// As a share of the weapon's length.
const CELL: f64 = 1.0 / 160.0;

/// The surface with each cell's vertices moved to its first one, and how far that can have moved any.
pub(super) fn of(surface: &Surface) -> (Surface, f64) {
    if surface.triangles.len() <= MOST_TRIANGLES {
        return (surface.clone(), 0.0);
    }
    let (mut places, mut vertices, mut moved) = (BTreeMap::new(), Vec::new(), 0.0_f64);
    let mut place = |vertex: glam::DVec3| {
        let cell = (vertex / CELL).round().as_ivec3().to_array();
        let at = *places.entry(cell).or_insert(vertices.len());
        vertices.extend((at == vertices.len()).then_some(vertex));
        moved = moved.max(vertex.distance(vertices[at]));
        at as u32
    };
    let triangles: BTreeSet<_> = surface.corners().map(|corners| corners.map(&mut place)).collect();
    (Surface::new(vertices, triangles), moved)
}
