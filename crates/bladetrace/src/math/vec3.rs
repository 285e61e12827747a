use std::ops::{Add, Mul, Neg, Sub};

use glam::DVec3;

use crate::error::{Error, within};

/// A point or direction. No axis is "up", and units are yours.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[f64; 3]", into = "[f64; 3]"))]
#[expect(missing_docs, reason = "coordinates")]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vec3 {
    /// `[0, 0, 0]`.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// `[1, 1, 1]`.
    pub const ONE: Self = Self::new(1.0, 1.0, 1.0);
    /// `[1, 0, 0]`.
    pub const X: Self = Self::new(1.0, 0.0, 0.0);
    /// `[0, 1, 0]`.
    pub const Y: Self = Self::new(0.0, 1.0, 0.0);
    /// `[0, 0, 1]`.
    pub const Z: Self = Self::new(0.0, 0.0, 1.0);

    /// A vector from its coordinates.
    #[inline]
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// `[x, y, z]`.
    #[inline]
    pub const fn to_array(self) -> [f64; 3] {
        [self.x, self.y, self.z]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.glam().dot(other.glam())
    }

    /// The Euclidean length.
    #[inline]
    pub fn length(self) -> f64 {
        self.glam().length()
    }

    #[inline]
    pub(crate) const fn glam(self) -> DVec3 {
        DVec3::new(self.x, self.y, self.z)
    }

    #[inline]
    pub(crate) const fn of(v: DVec3) -> Self {
        Self::new(v.x, v.y, v.z)
    }

    /// Passes the vector on if no coordinate is beyond `limit`.
    #[inline]
    pub(crate) fn within(self, what: &'static str, limit: f64) -> Result<Self, Error> {
        for coordinate in self.to_array() {
            within(what, coordinate, -limit, limit)?;
        }
        Ok(self)
    }
}

impl From<[f64; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<[f32; 3]> for Vec3 {
    #[inline]
    fn from(v: [f32; 3]) -> Self {
        v.map(f64::from).into()
    }
}

impl From<Vec3> for [f64; 3] {
    #[inline]
    fn from(v: Vec3) -> Self {
        v.to_array()
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::of(self.glam() + other.glam())
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::of(self.glam() - other.glam())
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::of(self.glam() * factor)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::of(-self.glam())
    }
}
