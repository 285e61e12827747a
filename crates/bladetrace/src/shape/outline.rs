//! Shapes in world space, for drawing.

use glam::DVec3;

use super::{Form, Hull, Shape};
use crate::math::{Affine, Vec3};

/// A shape in world space, as plain data for any renderer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// A capsule, or a sphere where `a` equals `b`.
    Capsule {
        /// The start of its inner segment.
        a: Vec3,
        /// The end of its inner segment.
        b: Vec3,
        /// Its radius, scaled.
        radius: f64,
    },
    /// A box's corners. Two share an edge when their indices differ in one bit.
    Cuboid([Vec3; 8]),
    /// One triangle of a mesh.
    Triangle([Vec3; 3]),
}

impl Outline {
    fn of(hull: &Hull) -> Self {
        let corners = hull.form.corners(hull.vectors).0.map(Vec3::of);
        let [a, b, c, ..] = corners;
        match hull.form {
            Form::Segment => Self::Capsule { a, b, radius: hull.radius },
            Form::Triangle => Self::Triangle([a, b, c]),
            Form::Block => Self::Cuboid(corners),
        }
    }
}

impl Shape {
    /// The shape under `transform`: one outline, or one for each triangle of a mesh.
    pub fn outlines(&self, transform: impl Into<Affine>) -> impl Iterator<Item = Outline> {
        let transform = transform.into().glam();
        let whole = self.mesh().is_none().then(|| self.hull());
        let triangles = self.mesh().into_iter().flat_map(|mesh| {
            mesh.triangles().iter().map(|triangle| {
                let [a, b, c] = triangle.map(|i| mesh.vertices()[i as usize].glam());
                Hull { form: Form::Triangle, vectors: [a, b - a, c - a, DVec3::ZERO], radius: 0.0 }
            })
        });
        whole.into_iter().chain(triangles).map(move |h| Outline::of(&h.transformed(&transform)))
    }
}
