//! Conversions to and from each supported version of glam. Those to `f32` round.

#![cfg(any(feature = "glam032", feature = "glam033", feature = "glam034"))]

use super::{Affine, Quat, Vec3};

macro_rules! through_arrays {
    ($ours:ty, $theirs:ty, $float:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(value: $theirs) -> Self {
                value.to_array().into()
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(value: $ours) -> Self {
                Self::from_array(value.to_array().map(|component| component as $float))
            }
        }
    };
}

macro_rules! through_columns {
    ($theirs:ty) => {
        impl From<$theirs> for Affine {
            #[inline]
            fn from(value: $theirs) -> Self {
                let [x, y, z, position] = value.to_cols_array_2d().map(Vec3::from);
                Self { axes: [x, y, z], position }
            }
        }

        impl From<Affine> for $theirs {
            #[inline]
            fn from(Affine { axes: [x, y, z], position }: Affine) -> Self {
                Self::from_cols(x.into(), y.into(), z.into(), position.into())
            }
        }
    };
}

macro_rules! conversions {
    ($glam:ident) => {
        through_arrays!(Vec3, $glam::Vec3, f32);
        through_arrays!(Vec3, $glam::Vec3A, f32);
        through_arrays!(Vec3, $glam::DVec3, f64);
        through_arrays!(Quat, $glam::Quat, f32);
        through_arrays!(Quat, $glam::DQuat, f64);
        through_columns!($glam::Affine3A);
        through_columns!($glam::DAffine3);
    };
}

#[cfg(feature = "glam032")]
conversions!(glam032);
#[cfg(feature = "glam033")]
conversions!(glam);
#[cfg(feature = "glam034")]
conversions!(glam034);
