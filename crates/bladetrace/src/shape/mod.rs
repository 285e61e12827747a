//! What can touch: spheres, capsules, boxes, hulls, compounds of those, and triangle meshes.

mod blocks;
mod bounds;
mod cage;
mod compound;
mod convex;
mod corners;
mod hull;
mod mesh;
mod outline;
mod polytope;
mod sleeves;

use glam::DVec3;

pub(crate) use blocks::Blocks;
pub(crate) use bounds::{Ball, Bounds, Sleeve};
pub(crate) use cage::{Cage, Form};
pub use compound::Compound;
pub(crate) use convex::{Convex, Element, Region};
pub use hull::Hull;
pub(crate) use hull::Polytope;
pub use mesh::Mesh;
pub use outline::Outline;
pub(crate) use sleeves::{SleeveRows, Sleeves};

use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Pose, Quat, Vec3};

/// A ball.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    center: Vec3,
    radius: f64,
}

impl Sphere {
    pub(crate) const POINT: Self = Self { center: Vec3::ZERO, radius: 0.0 };

    /// A sphere. A radius of zero makes a point.
    pub fn new(center: impl Into<Vec3>, radius: f64) -> Result<Self, Error> {
        Ok(Self {
            center: center.into().within("the centre", MAX_LENGTH)?,
            radius: within("the radius", radius, 0.0, MAX_LENGTH)?,
        })
    }

    /// Its centre.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// Its radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }
}

/// Everything within a radius of a segment: a blade, a limb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    a: Vec3,
    b: Vec3,
    radius: f64,
}

impl Capsule {
    /// A capsule around the segment from `a`, a blade's hilt, to `b`, its tip.
    pub fn new(a: impl Into<Vec3>, b: impl Into<Vec3>, radius: f64) -> Result<Self, Error> {
        Ok(Self {
            a: a.into().within("the end `a`", MAX_LENGTH)?,
            b: b.into().within("the end `b`", MAX_LENGTH)?,
            radius: within("the radius", radius, 0.0, MAX_LENGTH)?,
        })
    }

    /// A capsule as Unreal gives it: centred, along Z, with the cap included in `half_height`.
    #[doc(alias("MakeCapsule", "UCapsuleComponent"))]
    pub fn from_half_height(radius: f64, half_height: f64) -> Result<Self, Error> {
        within("the radius", radius, 0.0, MAX_LENGTH)?;
        let half = within("the half-height", half_height, radius, MAX_LENGTH)? - radius;
        Self::new([0.0, 0.0, -half], [0.0, 0.0, half], radius)
    }

    pub(crate) fn line(a: DVec3, b: DVec3) -> Self {
        Self { a: Vec3::of(a), b: Vec3::of(b), radius: 0.0 }
    }

    /// The start of its inner segment.
    pub fn a(&self) -> Vec3 {
        self.a
    }

    /// The end of its inner segment.
    pub fn b(&self) -> Vec3 {
        self.b
    }

    /// Its radius.
    pub fn radius(&self) -> f64 {
        self.radius
    }
}

/// A box.
#[doc(alias = "Box")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    center: Vec3,
    half_extents: Vec3,
    rotation: Quat,
}

impl Cuboid {
    /// A box along the local axes. A half extent of zero makes it flat.
    pub fn new(center: impl Into<Vec3>, half_extents: impl Into<Vec3>) -> Result<Self, Error> {
        let half_extents = half_extents.into();
        for half in half_extents.to_array() {
            within("a half extent", half, 0.0, MAX_LENGTH)?;
        }
        let center = center.into().within("the centre", MAX_LENGTH)?;
        Ok(Self { center, half_extents, rotation: Quat::IDENTITY })
    }

    /// The same box with this rotation about its centre.
    pub fn with_rotation(self, rotation: impl Into<Quat>) -> Result<Self, Error> {
        let rotation = rotation.into();
        rotation.check()?;
        Ok(Self { rotation, ..self })
    }

    /// Its centre.
    pub fn center(&self) -> Vec3 {
        self.center
    }

    /// Half its size along each of its own axes.
    pub fn half_extents(&self) -> Vec3 {
        self.half_extents
    }

    /// Its rotation about its centre.
    pub fn rotation(&self) -> Quat {
        self.rotation
    }

    fn cage(&self) -> Cage {
        let (rotation, size) = (self.rotation.glam().normalize(), 2.0 * self.half_extents.glam());
        let [x, y, z] = DVec3::AXES.map(|axis| rotation * (axis * size));
        let corner = self.center.glam() - 0.5 * (x + y + z);
        Cage { form: Form::Block, vectors: [corner, x, y, z], radius: 0.0 }
    }
}

/// Any shape. It is given in the space of what moves it, and scales with it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is its type")]
pub enum Shape {
    Sphere(Sphere),
    Capsule(Capsule),
    Cuboid(Cuboid),
    Mesh(Mesh),
    Hull(Hull),
    Compound(Compound),
}

impl Shape {
    /// How far the shape reaches from its local origin: what a track for it is baked for.
    pub fn reach(&self) -> f64 {
        match self {
            Self::Hull(hull) => hull.reach(),
            Self::Compound(compound) => {
                compound.shapes().iter().map(Self::reach).fold(0.0, f64::max)
            }
            _ => self.cage().reach(),
        }
    }

    /// The same shape at a pose. An uneven scale moves points, and grows radii and boxes by its largest axis.
    pub fn placed(&self, pose: Pose) -> Result<Self, Error> {
        pose.check()?;
        let (pose, scale) = (pose.normalized(), pose.stretch());
        let at = |point: &Vec3| pose.transform_point(*point);
        Ok(match self {
            Self::Sphere(own) => Sphere::new(at(&own.center), scale * own.radius)?.into(),
            Self::Capsule(own) => Capsule::new(at(&own.a), at(&own.b), scale * own.radius)?.into(),
            Self::Cuboid(own) => Cuboid::new(at(&own.center), own.half_extents * scale)?
                .with_rotation(pose.rotation * own.rotation)?
                .into(),
            Self::Mesh(own) => {
                Mesh::new(own.vertices().iter().map(at), own.triangles().iter().copied())?.into()
            }
            Self::Hull(own) => {
                Hull::new(own.vertices().iter().map(at), scale * own.radius())?.into()
            }
            Self::Compound(own) => {
                Compound::new(own.shapes().iter().map(|part| part.placed(pose)).collect::<Result<
                    Vec<_>,
                    _,
                >>(
                )?)?
                .into()
            }
        })
    }

    /// The same for two shapes only if they act alike, bit for bit. A large one is known by its address.
    pub(crate) fn identity(&self) -> (usize, [[u64; 3]; 4], u64) {
        let address = match self {
            Self::Mesh(mesh) => mesh.vertices().as_ptr().addr(),
            Self::Hull(hull) => hull.vertices().as_ptr().addr(),
            Self::Compound(compound) => compound.shapes().as_ptr().addr(),
            _ => 0,
        };
        let Cage { vectors, radius, .. } = self.cage();
        (address, vectors.map(|vector| vector.to_array().map(f64::to_bits)), radius.to_bits())
    }

    /// What carries the shape through its motion.
    #[inline]
    pub(crate) fn cage(&self) -> Cage {
        match self {
            Self::Sphere(s) => Cage::segment(s.center.glam(), s.center.glam(), s.radius),
            Self::Capsule(c) => Cage::segment(c.a.glam(), c.b.glam(), c.radius),
            Self::Cuboid(cuboid) => cuboid.cage(),
            Self::Mesh(mesh) => mesh.cage(),
            Self::Hull(hull) => hull.polytope().cage,
            Self::Compound(compound) => compound.cage(),
        }
    }
}

macro_rules! into_shape {
    ($($shape:ident),*) => {$(
        impl From<$shape> for Shape {
            #[inline]
            fn from(shape: $shape) -> Self {
                Self::$shape(shape)
            }
        }
    )*};
}

into_shape!(Sphere, Capsule, Cuboid, Mesh, Hull, Compound);
