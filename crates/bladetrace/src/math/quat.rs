use std::ops::Mul;

use glam::DQuat;

use super::Vec3;
use crate::error::{Error, within};

/// A rotation, as the quaternion `[x, y, z, w]`. `q` and `-q` mean the same.
///
/// Calls that take a pose normalise its rotation. The methods here expect unit length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "[f64; 4]", into = "[f64; 4]"))]
#[expect(missing_docs, reason = "coordinates")]
pub struct Quat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

impl Quat {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_xyzw(0.0, 0.0, 0.0, 1.0);

    /// A quaternion from its components, `w` last.
    #[inline]
    pub const fn from_xyzw(x: f64, y: f64, z: f64, w: f64) -> Self {
        Self { x, y, z, w }
    }

    /// A turn of `radians` about `axis`, with the same bits on every platform.
    ///
    /// A positive turn about Z takes X towards Y. A zero axis gives no rotation.
    pub fn from_axis_angle(axis: impl Into<Vec3>, radians: f64) -> Self {
        let axis = axis.into();
        if axis == Vec3::ZERO {
            return Self::IDENTITY;
        }
        let (sin, cos) = libm::sincos(0.5 * radians);
        let v = axis * (sin / axis.length());
        Self::from_xyzw(v.x, v.y, v.z, cos)
    }

    /// `[x, y, z, w]`.
    #[inline]
    pub const fn to_array(self) -> [f64; 4] {
        [self.x, self.y, self.z, self.w]
    }

    #[inline]
    pub(crate) const fn glam(self) -> DQuat {
        DQuat::from_xyzw(self.x, self.y, self.z, self.w)
    }

    #[inline]
    pub(crate) const fn of(q: DQuat) -> Self {
        Self::from_xyzw(q.x, q.y, q.z, q.w)
    }

    /// Refuses a quaternion that cannot be normalised.
    #[inline]
    pub(crate) fn check(self) -> Result<(), Error> {
        let length_squared = self.glam().length_squared();
        if length_squared < 1e-12 {
            return Err(Error::ZeroRotation);
        }
        within("the rotation's squared length", length_squared, 0.0, 1e12).map(drop)
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[f64; 4]> for Quat {
    #[inline]
    fn from([x, y, z, w]: [f64; 4]) -> Self {
        Self { x, y, z, w }
    }
}

impl From<[f32; 4]> for Quat {
    #[inline]
    fn from(q: [f32; 4]) -> Self {
        q.map(f64::from).into()
    }
}

impl From<Quat> for [f64; 4] {
    #[inline]
    fn from(q: Quat) -> Self {
        q.to_array()
    }
}

/// `a * b` turns by `b` first, then by `a`.
impl Mul for Quat {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::of(self.glam() * other.glam())
    }
}

impl Mul<Vec3> for Quat {
    type Output = Vec3;
    #[inline]
    fn mul(self, v: Vec3) -> Vec3 {
        Vec3::of(self.glam() * v.glam())
    }
}
