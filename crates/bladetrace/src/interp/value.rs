//! The types that can be interpolated, and whose rules each follows.

use super::components::Components;
use super::kind::{ConstantRate, Kind};
use super::{LinearColor, Rotator};
use crate::{Pose, Quat, Vec3};

/// A value that can be moved towards a target.
///
/// This trait is sealed, and the items of its private bounds are no part of the interface.
///
/// | Kind | Types | With a `glam…` feature |
/// |---|---|---|
/// | Number | `f32`, `f64` | |
/// | Vector | [`Vec3`], arrays of two or three `f32` or `f64` | `Vec2`, `Vec3`, `Vec3A`, `DVec2`, `DVec3` |
/// | Quaternion | [`Quat`] | `Quat`, `DQuat` |
/// | Rotator | [`Rotator`] | |
/// | Colour | [`LinearColor`] | |
/// | Pose | [`Pose`] | |
pub trait Interpolate: Components {
    /// The type whose rules it follows: [`Vec3`] for any vector, [`Quat`] for any quaternion, and
    /// otherwise the type itself.
    type Kind: Kind;

    /// The change in a second, as a [`Spring`](super::Spring) reports it.
    ///
    /// It is the type itself, except that a quaternion has a vector (the axis times the radians a
    /// second) and a pose has three: for its position, rotation and scale.
    type Velocity: Components;
}

/// A value that can be moved at a steady speed: all but colours and poses. This trait is sealed.
pub trait InterpolateConstant: Interpolate<Kind: ConstantRate> {}

/// Apart from [`Interpolate`], so that users' generic code cannot call it.
pub(super) trait ToKind: Interpolate {
    #[inline]
    fn to_kind(self) -> Self::Kind {
        self.cast()
    }
}

impl<T: Interpolate> ToKind for T {}

macro_rules! interpolate {
    ($type:ty, $kind:ty, $velocity:ty) => {
        impl Interpolate for $type {
            type Kind = $kind;
            type Velocity = $velocity;
        }
    };
}

macro_rules! also_constant {
    ($type:ty, $kind:ty, $velocity:ty) => {
        interpolate!($type, $kind, $velocity);
        impl InterpolateConstant for $type {}
    };
}

macro_rules! vectors {
    ($($type:ty),+) => {
        $(also_constant!($type, Vec3, Self);)+
    };
}

also_constant!(f32, f32, Self);
also_constant!(f64, f64, Self);
vectors!(Vec3, [f32; 2], [f64; 2], [f32; 3], [f64; 3]);
also_constant!(Quat, Quat, Vec3);
also_constant!(Rotator, Rotator, Self);
interpolate!(LinearColor, LinearColor, Self);
interpolate!(Pose, Pose, [Vec3; 3]);

#[cfg(any(feature = "glam032", feature = "glam033", feature = "glam034"))]
macro_rules! glam_values {
    ($glam:ident) => {
        vectors!($glam::Vec2, $glam::DVec2, $glam::Vec3, $glam::Vec3A, $glam::DVec3);
        also_constant!($glam::Quat, Quat, $glam::Vec3);
        also_constant!($glam::DQuat, Quat, $glam::DVec3);
    };
}

#[cfg(feature = "glam032")]
glam_values!(glam032);
#[cfg(feature = "glam033")]
glam_values!(glam);
#[cfg(feature = "glam034")]
glam_values!(glam034);
