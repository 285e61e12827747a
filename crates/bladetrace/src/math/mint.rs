//! Conversions to and from `mint`. Those to `f32` round.

use super::{Quat, Vec3};

macro_rules! conversions {
    ($float:ty) => {
        conversions!($float, Vector3);
        conversions!($float, Point3);

        impl From<mint::Quaternion<$float>> for Quat {
            fn from(q: mint::Quaternion<$float>) -> Self {
                [q.v.x, q.v.y, q.v.z, q.s].into()
            }
        }

        impl From<Quat> for mint::Quaternion<$float> {
            fn from(q: Quat) -> Self {
                Self { v: Vec3::new(q.x, q.y, q.z).into(), s: q.w as $float }
            }
        }
    };
    ($float:ty, $vector:ident) => {
        impl From<mint::$vector<$float>> for Vec3 {
            fn from(v: mint::$vector<$float>) -> Self {
                [v.x, v.y, v.z].into()
            }
        }

        impl From<Vec3> for mint::$vector<$float> {
            fn from(v: Vec3) -> Self {
                Self { x: v.x as $float, y: v.y as $float, z: v.z as $float }
            }
        }
    };
}

conversions!(f32);
conversions!(f64);
