//! A shape and its motion, sampled for drawing.

use bladetrace::{Affine, Outline, Shape, Vec3};
use glam::DVec3;
use serde::Serialize;

use super::{Point, index_at};

/// A box's faces, among corners that share an edge when their indices differ in one bit.
const BOX_FACES: [[usize; 4]; 6] =
    [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

#[derive(Serialize)]
pub struct Body {
    pub name: String,
    /// In its own space: a capsule's two ends, or the corners of its faces.
    points: Vec<Point>,
    radius: f64,
    pub faces: Vec<Vec<usize>>,
    times: Vec<f64>,
    /// At each time, three axes and a position, or nothing while it is not there.
    transforms: Vec<Option<[Point; 4]>>,
}

impl Body {
    /// It is drawn once it has been [placed](Self::place).
    pub fn new(name: String, shape: &Shape) -> Self {
        let (mut points, mut faces, mut round) = (Vec::<Vec3>::new(), Vec::new(), 0.0);
        for outline in shape.outlines(Affine::IDENTITY) {
            match outline {
                Outline::Capsule { a, b, radius } => (points, round) = (vec![a, b], radius),
                Outline::Cuboid(corners) => {
                    (points, faces) = (corners.into(), BOX_FACES.map(Vec::from).into())
                }
                Outline::Triangle(corners) => {
                    faces.push((points.len()..points.len() + 3).collect());
                    points.extend(corners);
                }
                _ => {}
            }
        }
        let points = points.into_iter().map(Point::from).collect();
        Self { name, points, radius: round, faces, times: Vec::new(), transforms: Vec::new() }
    }

    /// Says where it is at a later time than before. Standing still takes no room.
    pub fn place(&mut self, time: f64, transform: Option<Affine>) {
        let columns = |Affine { axes: [x, y, z], position }| [x, y, z, position].map(Point::from);
        let transform = transform.map(columns);
        if self.transforms.ends_with(&[transform; 2]) {
            self.times.pop();
            self.transforms.pop();
        }
        self.times.push(time);
        self.transforms.push(transform);
    }

    /// Its points and its radius in world space.
    pub fn at(&self, time: f64) -> Option<(Vec<DVec3>, f64)> {
        let index = index_at(&self.times, time);
        let mut columns = (*self.transforms.get(index)?)?.map(DVec3::from);
        if let Some(Some(next)) = self.transforms.get(index + 1) {
            let share = (time - self.times[index]) / (self.times[index + 1] - self.times[index]);
            columns = std::array::from_fn(|i| columns[i].lerp(next[i].into(), share.max(0.0)));
        }
        let [x, y, z, position] = columns.map(Vec3::from);
        let transform = Affine { axes: [x, y, z], position };
        let points = self.points.iter().map(|&point| transform.transform_point(point).into());
        Some((points.collect(), self.radius * transform.stretch()))
    }

    /// The line that stands for it in a sweep: from its nearer end to its farther one.
    pub fn spine(&self) -> [DVec3; 2] {
        let points = || self.points.iter().copied().map(DVec3::from);
        let mut ends =
            [points().next().unwrap_or_default(), points().next_back().unwrap_or_default()];
        if !self.faces.is_empty() {
            let (low, high) =
                (points().fold(ends[0], DVec3::min), points().fold(ends[0], DVec3::max));
            let half = 0.5 * (high - low) * DVec3::AXES[(high - low).max_position()];
            ends = [low.midpoint(high) - half, low.midpoint(high) + half];
        }
        ends.sort_by(|a, b| a.length().total_cmp(&b.length()));
        ends
    }
}
