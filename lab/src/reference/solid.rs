//! Signed distances by trying every pair of features.

use bladetrace::Shape;
use glam::{DAffine3, DQuat, DVec3};

const BOX_EDGES: [[usize; 2]; 12] = [
    [0, 1],
    [0, 2],
    [0, 4],
    [2, 3],
    [4, 5],
    [6, 7],
    [1, 3],
    [4, 6],
    [5, 7],
    [1, 5],
    [2, 6],
    [3, 7],
];
const BOX_FACES: [[usize; 3]; 12] = [
    [0, 1, 2],
    [3, 1, 2],
    [4, 5, 6],
    [7, 5, 6],
    [0, 1, 4],
    [5, 1, 4],
    [2, 3, 6],
    [7, 3, 6],
    [0, 2, 4],
    [6, 2, 4],
    [1, 3, 5],
    [7, 3, 5],
];

/// A polytope grown by a radius.
#[derive(Clone, Debug)]
pub struct Solid {
    corners: Vec<DVec3>,
    /// The first three hold every direction in which an edge runs.
    edges: &'static [[usize; 2]],
    faces: &'static [[usize; 3]],
    radius: f64,
}

impl Solid {
    pub fn of(shape: &Shape, transform: &DAffine3) -> Vec<Self> {
        let at = |point: bladetrace::Vec3| transform.transform_point3(point.into());
        let stretch =
            [0, 1, 2].map(|i| transform.matrix3.col(i).length()).into_iter().fold(0.0, f64::max);
        match shape {
            Shape::Sphere(s) => {
                vec![Self::capsule(at(s.center()), at(s.center()), s.radius() * stretch)]
            }
            Shape::Capsule(c) => vec![Self::capsule(at(c.a()), at(c.b()), c.radius() * stretch)],
            Shape::Cuboid(c) => {
                let corner = |i: usize| {
                    let signs = DVec3::from_array(
                        [1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }),
                    );
                    at(c.center()
                        + (DQuat::from(c.rotation()) * (signs * DVec3::from(c.half_extents())))
                            .into())
                };
                vec![Self {
                    corners: (0..8).map(corner).collect(),
                    edges: &BOX_EDGES,
                    faces: &BOX_FACES,
                    radius: 0.0,
                }]
            }
            Shape::Mesh(mesh) => {
                let triangle = |indices: &[u32; 3]| Self {
                    corners: indices.map(|i| at(mesh.vertices()[i as usize])).to_vec(),
                    edges: &[[0, 1], [1, 2], [2, 0]],
                    faces: &[[0, 1, 2]],
                    radius: 0.0,
                };
                mesh.triangles().iter().map(triangle).collect()
            }
            _ => unimplemented!("the reference does not know this shape"),
        }
    }

    pub fn capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { corners: vec![a, b], edges: &[[0, 1]], faces: &[], radius }
    }

    /// The farthest that a surface point is from where it is in another placement.
    pub fn moved(&self, later: &Self) -> f64 {
        let corners = self.corners.iter().zip(&later.corners).map(|(a, b)| a.distance(*b));
        corners.fold(0.0, f64::max) + (self.radius - later.radius).abs()
    }

    /// How far this lies beyond `other` along a unit direction.
    pub fn gap_along(&self, other: &Self, axis: DVec3) -> f64 {
        let height = |corner: &DVec3| (*corner - other.corners[0]).dot(axis);
        let lowest = self.corners.iter().map(height).fold(f64::INFINITY, f64::min);
        lowest
            - other.corners.iter().map(height).fold(f64::NEG_INFINITY, f64::max)
            - self.radius
            - other.radius
    }

    /// No more than [`Self::gap`], and equal to it where the cores overlap.
    pub fn gap_at_least(&self, other: &Self) -> f64 {
        if self.faces.is_empty() && other.faces.is_empty() {
            return self.core_distance(other) - self.radius - other.radius;
        }
        let directions = [self, other].into_iter().flat_map(|solid| {
            solid
                .edges
                .iter()
                .take(3)
                .map(|&[i, j]| (solid.corners[j] - solid.corners[i]).normalize_or_zero())
        });
        let directions: Vec<_> = directions.collect();
        let pairs = directions
            .iter()
            .enumerate()
            .flat_map(|(i, a)| directions[..i].iter().map(|b| a.cross(*b)));
        let axes = pairs.filter(|axis| axis.length() > 1e-7).map(DVec3::normalize);
        axes.map(|axis| self.gap_along(other, axis).max(self.gap_along(other, -axis)))
            .fold(f64::NEG_INFINITY, f64::max)
    }

    /// The distance, or minus the depth of the overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let (bound, radii) = (self.gap_at_least(other), self.radius + other.radius);
        let is_flat = |solid: &Self| solid.corners.len() < 8;
        // Flat solids in one plane have no separating axis among the cross products.
        let cores_overlap =
            bound + radii < if is_flat(self) && is_flat(other) { -1e-9 } else { 0.0 };
        if cores_overlap { bound } else { self.core_distance(other) - radii }
    }

    fn core_distance(&self, other: &Self) -> f64 {
        let mut least = f64::INFINITY;
        for &[i, j] in self.edges {
            for &[k, l] in other.edges {
                least = least.min(segments(
                    self.corners[i],
                    self.corners[j],
                    other.corners[k],
                    other.corners[l],
                ));
            }
        }
        for (points, solid) in [(self, other), (other, self)] {
            for face in solid.faces {
                let face = face.map(|i| solid.corners[i]);
                least = points
                    .corners
                    .iter()
                    .filter_map(|&point| over_face(point, face))
                    .fold(least, f64::min);
            }
        }
        least
    }
}

fn to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    let along = ((point - a).dot(b - a) / a.distance_squared(b).max(1e-300)).clamp(0.0, 1.0);
    point.distance(a.lerp(b, along))
}

fn segments(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> f64 {
    let ends = to_segment(a, c, d)
        .min(to_segment(b, c, d))
        .min(to_segment(c, a, b))
        .min(to_segment(d, a, b));
    let normal = (b - a).cross(d - c);
    let along = (c - a).cross(d - c).dot(normal) / normal.length_squared();
    if (0.0..1.0).contains(&along) { ends.min(to_segment(a.lerp(b, along), c, d)) } else { ends }
}

/// The height of a point that lies over a triangle's inside.
fn over_face(point: DVec3, [a, b, c]: [DVec3; 3]) -> Option<f64> {
    let normal = (b - a).cross(c - a).try_normalize()?;
    let is_inside =
        [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0);
    is_inside.then(|| (point - a).dot(normal).abs())
}
