//! A shape, as it is stored.

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::shape::{Capsule, Cuboid, Mesh, Sphere};

type Point = [f64; 3];

#[derive(Serialize, Deserialize)]
pub(crate) enum Shape {
    Sphere { center: Point, radius: f64 },
    Capsule { a: Point, b: Point, radius: f64 },
    Cuboid { center: Point, half_extents: Point, rotation: [f64; 4] },
    Mesh { vertices: Vec<Point>, triangles: Vec<[u32; 3]> },
}

impl From<&crate::Shape> for Shape {
    fn from(shape: &crate::Shape) -> Self {
        match shape {
            crate::Shape::Sphere(s) => {
                Self::Sphere { center: s.center().into(), radius: s.radius() }
            }
            crate::Shape::Capsule(c) => {
                Self::Capsule { a: c.a().into(), b: c.b().into(), radius: c.radius() }
            }
            crate::Shape::Cuboid(c) => Self::Cuboid {
                center: c.center().into(),
                half_extents: c.half_extents().into(),
                rotation: c.rotation().into(),
            },
            crate::Shape::Mesh(mesh) => Self::Mesh {
                vertices: mesh.vertices().iter().map(|vertex| vertex.to_array()).collect(),
                triangles: mesh.triangles().to_vec(),
            },
        }
    }
}

impl Shape {
    pub(crate) fn checked(self) -> Result<crate::Shape, Error> {
        Ok(match self {
            Self::Sphere { center, radius } => Sphere::new(center, radius)?.into(),
            Self::Capsule { a, b, radius } => Capsule::new(a, b, radius)?.into(),
            Self::Cuboid { center, half_extents, rotation } => {
                Cuboid::new(center, half_extents)?.with_rotation(rotation)?.into()
            }
            Self::Mesh { vertices, triangles } => Mesh::new(vertices, triangles)?.into(),
        })
    }
}
