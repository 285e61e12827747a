//! Shapes as a component.

use bevy::prelude::*;
use bladetrace::{Error, Shape};

/// The shape of a [`Weapon`](crate::Weapon), a [`Hurtbox`](crate::Hurtbox) or a
/// [`Blocker`](crate::Blocker), in its entity's space. A radius follows the largest axis' scale.
///
/// Bevy's `Sphere`, `Capsule3d` and `Cuboid` convert into it.
///
/// Changing it keeps the entity's swings and its past.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, no_field_bounds)]
#[non_exhaustive]
pub enum HitShape {
    /// A ball.
    #[non_exhaustive]
    Sphere {
        /// Its centre.
        center: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// Everything within a radius of a segment: a blade, a limb.
    #[non_exhaustive]
    Capsule {
        /// The start of the segment: a blade's hilt.
        a: Vec3,
        /// The end of the segment: a blade's tip.
        b: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// A box.
    #[non_exhaustive]
    Cuboid {
        /// Its centre.
        center: Vec3,
        /// Half its size along each of its own axes.
        half_extents: Vec3,
        /// Its rotation about its centre.
        rotation: Quat,
    },
    /// A surface of triangles, with no inside.
    #[non_exhaustive]
    Mesh {
        /// The corners.
        vertices: Vec<Vec3>,
        /// Three indices of corners for each triangle.
        triangles: Vec<[u32; 3]>,
    },
    /// Everything within a radius of the convex hull of up to 256 points: an axe's head.
    #[non_exhaustive]
    Hull {
        /// The points.
        points: Vec<Vec3>,
        /// The radius, which may be zero.
        radius: f32,
    },
    /// Up to 64 spheres, capsules, boxes and hulls as one.
    #[non_exhaustive]
    Compound {
        /// The shapes, which may overlap.
        shapes: Vec<HitShape>,
    },
}

impl HitShape {
    /// A ball.
    pub fn sphere(center: Vec3, radius: f32) -> Self {
        Self::Sphere { center, radius }
    }

    /// A capsule around the segment from `a`, a blade's hilt, to `b`, its tip.
    pub fn capsule(a: Vec3, b: Vec3, radius: f32) -> Self {
        Self::Capsule { a, b, radius }
    }

    /// A box, by half its size along each of its own axes.
    pub fn cuboid(center: Vec3, half_extents: Vec3, rotation: Quat) -> Self {
        Self::Cuboid { center, half_extents, rotation }
    }

    /// A surface, with three indices of vertices for each triangle.
    pub fn mesh(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        Self::Mesh { vertices, triangles }
    }

    /// A convex solid around some points.
    pub fn hull(points: Vec<Vec3>, radius: f32) -> Self {
        Self::Hull { points, radius }
    }

    /// Several convex shapes as one.
    pub fn compound(shapes: Vec<Self>) -> Self {
        Self::Compound { shapes }
    }

    pub(crate) fn to_core(&self) -> Result<Shape, Error> {
        Ok(match *self {
            Self::Sphere { center, radius } => {
                bladetrace::Sphere::new(center, radius.into())?.into()
            }
            Self::Capsule { a, b, radius } => bladetrace::Capsule::new(a, b, radius.into())?.into(),
            Self::Cuboid { center, half_extents, rotation } => {
                bladetrace::Cuboid::new(center, half_extents)?.with_rotation(rotation)?.into()
            }
            Self::Hull { ref points, radius } => {
                bladetrace::Hull::new(points.iter().copied(), radius.into())?.into()
            }
            Self::Compound { ref shapes } => bladetrace::Compound::new(
                shapes.iter().map(Self::to_core).collect::<Result<Vec<_>, _>>()?,
            )?
            .into(),
            Self::Mesh { ref vertices, ref triangles } => {
                bladetrace::Mesh::new(vertices.iter().copied(), triangles.iter().copied())?.into()
            }
        })
    }
}

impl From<Sphere> for HitShape {
    fn from(sphere: Sphere) -> Self {
        Self::sphere(Vec3::ZERO, sphere.radius)
    }
}

impl From<Capsule3d> for HitShape {
    fn from(Capsule3d { radius, half_length }: Capsule3d) -> Self {
        Self::capsule(Vec3::NEG_Y * half_length, Vec3::Y * half_length, radius)
    }
}

impl From<Cuboid> for HitShape {
    fn from(cuboid: Cuboid) -> Self {
        Self::cuboid(Vec3::ZERO, cuboid.half_size, Quat::IDENTITY)
    }
}
