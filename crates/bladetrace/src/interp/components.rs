//! Every value as a row of numbers, so that one formula serves all widths and precisions.

use std::array;
use std::fmt::Debug;

use super::{LinearColor, Rotator};
use crate::{Error, Pose, Quat, Vec3};

#[doc(hidden)]
pub trait Components: Copy + Debug + PartialEq {
    const COUNT: usize;
    /// Whether the numbers are stored as `f32`.
    const SINGLE: bool;

    /// Zero past the end, which makes a 2D vector a 3D one.
    fn component(&self, index: usize) -> f64;

    fn from_components(component: impl Fn(usize) -> f64) -> Self;

    #[inline]
    fn cast<T: Components>(self) -> T {
        T::from_components(|index| self.component(index))
    }

    #[inline]
    fn all_components(&self, test: impl Fn(f64) -> bool) -> bool {
        (0..Self::COUNT).all(|index| test(self.component(index)))
    }

    #[inline]
    fn check_finite(self, what: &'static str) -> Result<Self, Error> {
        if self.all_components(f64::is_finite) { Ok(self) } else { Err(Error::NotFinite { what }) }
    }
}

/// Implements [`Components`] for a type, given its way to and from an array.
macro_rules! components {
    ($type:ty, [$float:ty; $count:literal]) => {
        components!($type, [$float; $count], <[$float; $count]>::from, <$type>::from);
    };
    ($type:ty, [$float:ty; $count:literal], $to_array:expr, $from_array:expr) => {
        impl Components for $type {
            const COUNT: usize = $count;
            const SINGLE: bool = size_of::<$float>() == size_of::<f32>();

            #[inline]
            fn component(&self, index: usize) -> f64 {
                $to_array(*self).get(index).map_or(0.0, |&number| number.into())
            }

            #[inline]
            fn from_components(component: impl Fn(usize) -> f64) -> Self {
                $from_array(array::from_fn::<_, $count, _>(|index| component(index) as $float))
            }
        }
    };
}

components!(f32, [f32; 1], |x| [x], |[x]: [f32; 1]| x);
components!(f64, [f64; 1], |x| [x], |[x]: [f64; 1]| x);
components!([f32; 2], [f32; 2]);
components!([f64; 2], [f64; 2]);
components!([f32; 3], [f32; 3]);
components!([f64; 3], [f64; 3]);
components!([f64; 4], [f64; 4]);
components!(Vec3, [f64; 3]);
components!(Quat, [f64; 4]);
components!(LinearColor, [f32; 4]);
components!(Rotator, [f64; 3], Rotator::to_array, |[p, y, r]: [f64; 3]| Rotator::new(p, y, r));

impl Components for [Vec3; 3] {
    const COUNT: usize = 9;
    const SINGLE: bool = false;

    #[inline]
    fn component(&self, index: usize) -> f64 {
        self.get(index / 3).map_or(0.0, |vector| vector.component(index % 3))
    }

    #[inline]
    fn from_components(component: impl Fn(usize) -> f64) -> Self {
        [0, 3, 6].map(|first| Vec3::from_components(|index| component(first + index)))
    }
}

impl Components for Pose {
    const COUNT: usize = 10;
    const SINGLE: bool = false;

    #[inline]
    fn component(&self, index: usize) -> f64 {
        match index {
            0..3 => self.position.component(index),
            3..7 => self.rotation.component(index - 3),
            _ => self.scale.component(index - 7),
        }
    }

    #[inline]
    fn from_components(component: impl Fn(usize) -> f64) -> Self {
        Self {
            position: Vec3::from_components(&component),
            rotation: Quat::from_components(|index| component(index + 3)),
            scale: Vec3::from_components(|index| component(index + 7)),
        }
    }
}

#[cfg(any(feature = "glam032", feature = "glam033", feature = "glam034"))]
macro_rules! glam_components {
    ($glam:ident) => {
        components!($glam::Vec2, [f32; 2]);
        components!($glam::DVec2, [f64; 2]);
        components!($glam::Vec3, [f32; 3]);
        components!($glam::Vec3A, [f32; 3]);
        components!($glam::DVec3, [f64; 3]);
        components!($glam::Quat, [f32; 4], <[f32; 4]>::from, $glam::Quat::from_array);
        components!($glam::DQuat, [f64; 4], <[f64; 4]>::from, $glam::DQuat::from_array);
    };
}

#[cfg(feature = "glam032")]
glam_components!(glam032);
#[cfg(feature = "glam033")]
glam_components!(glam);
#[cfg(feature = "glam034")]
glam_components!(glam034);
