//! Signed distances by trying every pair of features.

use std::sync::Arc;

use bladetrace::Shape;
use glam::{DAffine3, DQuat, DVec3};

/// A polytope grown by a radius.
#[derive(Clone, Debug)]
pub struct Solid {
    corners: Vec<DVec3>,
    features: Arc<Features>,
    radius: f64,
}

/// Places among the corners.
#[derive(Debug, Default)]
struct Features {
    edges: Vec<[usize; 2]>,
    faces: Vec<[usize; 3]>,
    /// One edge for each direction in which edges run, and one face for each way that faces lie.
    directions: Vec<[usize; 2]>,
    planes: Vec<[usize; 3]>,
    has_volume: bool,
}

impl Features {
    /// A face is any three corners that have none on one of their sides.
    fn of(corners: &[DVec3]) -> Self {
        let (mut features, count) = (Self::default(), corners.len());
        let size = corners.iter().map(|corner| corner.distance(corners[0])).fold(0.0, f64::max);
        let pairs = || (0..count).flat_map(|i| (i + 1..count).map(move |j| [i, j]));
        for face in pairs().flat_map(|[i, j]| (j + 1..count).map(move |k| [i, j, k])) {
            let Some(normal) = normal(corners, face).filter(|n| n.length() > 1e-9 * size * size)
            else {
                continue;
            };
            let height = |corner: &DVec3| (*corner - corners[face[0]]).dot(normal.normalize());
            let sides = [1.0, -1.0].map(|up| corners.iter().any(|c| up * height(c) > 1e-9 * size));
            features.has_volume |= sides != [false; 2];
            if sides != [true; 2] {
                features.faces.push(face);
            }
        }
        let is_edge = |edge: &[usize; 2]| {
            let mut faces = features.faces.iter();
            features.faces.is_empty() || faces.any(|face| edge.iter().all(|end| face.contains(end)))
        };
        features.edges = pairs().filter(is_edge).collect();
        features.directions = distinct(&features.edges, |[i, j]| corners[j] - corners[i]);
        features.planes =
            distinct(&features.faces, |face| normal(corners, face).unwrap_or_default());
        features
    }
}

fn normal(corners: &[DVec3], [i, j, k]: [usize; 3]) -> Option<DVec3> {
    Some((corners[j] - corners[i]).cross(corners[k] - corners[i])).filter(|n| n.length() > 0.0)
}

/// Those whose vectors are not parallel to an earlier one's.
fn distinct<T: Copy>(all: &[T], vector: impl Fn(T) -> DVec3) -> Vec<T> {
    let (mut kept, unit) = (Vec::new(), |item: T| vector(item).normalize_or_zero());
    for &item in all.iter().filter(|&&item| unit(item) != DVec3::ZERO) {
        if kept.iter().all(|&other| unit(other).cross(unit(item)).length() > 1e-12) {
            kept.push(item);
        }
    }
    kept
}

impl Solid {
    /// The shape in its own space: one solid, or one for each triangle or each shape of a compound.
    pub fn of(shape: &Shape) -> Vec<Self> {
        match shape {
            Shape::Sphere(s) => {
                vec![Self::capsule(s.center().into(), s.center().into(), s.radius())]
            }
            Shape::Capsule(c) => vec![Self::capsule(c.a().into(), c.b().into(), c.radius())],
            Shape::Cuboid(c) => {
                let corner = |i: usize| {
                    let signs = DVec3::from_array(
                        [1, 2, 4].map(|bit| if i & bit == 0 { -1.0 } else { 1.0 }),
                    );
                    DVec3::from(c.center())
                        + DQuat::from(c.rotation()) * (signs * DVec3::from(c.half_extents()))
                };
                vec![Self::new((0..8).map(corner).collect(), 0.0)]
            }
            Shape::Hull(hull) => {
                vec![Self::new(hull.vertices().iter().map(|&v| v.into()).collect(), hull.radius())]
            }
            Shape::Compound(compound) => compound.shapes().iter().flat_map(Self::of).collect(),
            Shape::Mesh(mesh) => {
                let corners =
                    |indices: &[u32; 3]| indices.map(|i| mesh.vertices()[i as usize].into());
                mesh.triangles()
                    .iter()
                    .map(|triangle| Self::new(corners(triangle).into(), 0.0))
                    .collect()
            }
            _ => unimplemented!("the reference does not know this shape"),
        }
    }

    fn new(corners: Vec<DVec3>, radius: f64) -> Self {
        Self { features: Arc::new(Features::of(&corners)), corners, radius }
    }

    pub fn capsule(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self::new(vec![a, b], radius)
    }

    pub fn middle(&self) -> DVec3 {
        self.corners.iter().sum::<DVec3>() / self.corners.len() as f64
    }

    pub fn transformed(&self, transform: &DAffine3) -> Self {
        let stretch =
            [0, 1, 2].map(|i| transform.matrix3.col(i).length()).into_iter().fold(0.0, f64::max);
        Self {
            corners: self.corners.iter().map(|&c| transform.transform_point3(c)).collect(),
            features: self.features.clone(),
            radius: self.radius * stretch,
        }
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
        if self.features.faces.is_empty() && other.features.faces.is_empty() {
            return self.core_distance(other) - self.radius - other.radius;
        }
        let [mine, theirs] = [self, other].map(|solid| {
            let direction =
                |&[i, j]: &[usize; 2]| (solid.corners[j] - solid.corners[i]).normalize_or_zero();
            solid.features.directions.iter().map(direction).collect::<Vec<_>>()
        });
        let across = mine.iter().flat_map(|a| theirs.iter().map(|b| a.cross(*b)));
        let faces = [self, other].into_iter().flat_map(|solid| {
            solid.features.planes.iter().filter_map(|&face| normal(&solid.corners, face))
        });
        let axes = across.filter(|axis| axis.length() > 1e-7).chain(faces).map(DVec3::normalize);
        axes.map(|axis| self.gap_along(other, axis).max(self.gap_along(other, -axis)))
            .fold(f64::NEG_INFINITY, f64::max)
    }

    /// The distance, or minus the depth of the overlap.
    pub fn gap(&self, other: &Self) -> f64 {
        let (bound, radii) = (self.gap_at_least(other), self.radius + other.radius);
        let is_flat = |solid: &Self| !solid.features.has_volume;
        // Flat solids in one plane have no separating axis among the cross products.
        let rounding = 1e-9 + 1e-13 * self.corners[0].length();
        let cores_overlap =
            bound + radii < if is_flat(self) && is_flat(other) { -rounding } else { 0.0 };
        if cores_overlap { bound } else { self.core_distance(other) - radii }
    }

    fn core_distance(&self, other: &Self) -> f64 {
        let mut least = f64::INFINITY;
        for &[i, j] in &self.features.edges {
            for &[k, l] in &other.features.edges {
                least = least.min(segments(
                    self.corners[i],
                    self.corners[j],
                    other.corners[k],
                    other.corners[l],
                ));
            }
        }
        for (points, solid) in [(self, other), (other, self)] {
            for face in &solid.features.faces {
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
