//! Ways to make, and to compare, every kind of value.

use std::fmt::Debug;

use bladetrace::interp::{LinearColor, Rotator};
use bladetrace::{Pose, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() }
}

pub fn yaw(degrees: f64) -> Rotator {
    Rotator::new(0.0, degrees, 0.0)
}

pub fn about_z(radians: f64) -> Quat {
    Quat::from_axis_angle(Vec3::Z, radians)
}

pub fn negated(q: Quat) -> Quat {
    q.to_array().map(|component| -component).into()
}

#[track_caller]
pub fn assert_near<T: Sample>(found: T, expected: T, within: f64) {
    assert!(found.distance(expected) <= within, "found {found:?}, expected {expected:?}");
}

pub trait Sample: Copy + Debug + 'static {
    /// What rounding may add to a distance between samples, over some tens of steps.
    const ROUNDING: f64;
    fn any() -> impl Strategy<Value = Self>;
    /// The length of the shortest way, measured without the code under test.
    fn distance(self, other: Self) -> f64;
}

fn norm(gaps: impl IntoIterator<Item = f64>) -> f64 {
    gaps.into_iter().map(|gap| gap * gap).sum::<f64>().sqrt()
}

impl Sample for f64 {
    const ROUNDING: f64 = 1e-8;
    fn any() -> impl Strategy<Value = Self> {
        -100.0..100.0
    }
    fn distance(self, other: Self) -> f64 {
        (self - other).abs()
    }
}

impl Sample for f32 {
    const ROUNDING: f64 = 2e-4;
    fn any() -> impl Strategy<Value = Self> {
        -100.0_f32..100.0
    }
    fn distance(self, other: Self) -> f64 {
        f64::from(self).distance(other.into())
    }
}

impl<T: Sample, const N: usize> Sample for [T; N] {
    const ROUNDING: f64 = 2.0 * T::ROUNDING;
    fn any() -> impl Strategy<Value = Self> {
        std::array::from_fn(|_| T::any())
    }
    fn distance(self, other: Self) -> f64 {
        norm(self.into_iter().zip(other).map(|(a, b)| a.distance(b)))
    }
}

impl Sample for Vec3 {
    const ROUNDING: f64 = 1e-8;
    fn any() -> impl Strategy<Value = Self> {
        <[f64; 3]>::any().prop_map(Self::from)
    }
    fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }
}

impl Sample for LinearColor {
    const ROUNDING: f64 = 4e-4;
    fn any() -> impl Strategy<Value = Self> {
        <[f32; 4]>::any().prop_map(Self::from)
    }
    fn distance(self, other: Self) -> f64 {
        <[f32; 4]>::from(self).distance(other.into())
    }
}

impl Sample for Rotator {
    const ROUNDING: f64 = 1e-8;
    fn any() -> impl Strategy<Value = Self> {
        Vec3::any().prop_map(|v| Self::new(v.x, v.y, v.z) * 7.0)
    }
    fn distance(self, other: Self) -> f64 {
        let Self { pitch, yaw, roll } = self - other;
        norm([pitch, yaw, roll].map(|gap| gap - 360.0 * (gap / 360.0).round()))
    }
}

impl Sample for Quat {
    const ROUNDING: f64 = 1e-8;
    fn any() -> impl Strategy<Value = Self> {
        (Vec3::any(), -7.0..7.0).prop_map(|(axis, radians)| Self::from_axis_angle(axis, radians))
    }
    fn distance(self, other: Self) -> f64 {
        let chord = |q: Self| self.to_array().distance(q.to_array());
        4.0 * (chord(other).min(chord(negated(other))) / 2.0).asin()
    }
}

impl Sample for Pose {
    const ROUNDING: f64 = 3e-8;
    fn any() -> impl Strategy<Value = Self> {
        (Vec3::any(), Quat::any(), Vec3::any()).prop_map(|(position, rotation, scale)| Self {
            position,
            rotation,
            scale,
        })
    }
    fn distance(self, other: Self) -> f64 {
        self.position.distance(other.position)
            + self.rotation.distance(other.rotation)
            + self.scale.distance(other.scale)
    }
}

/// Fails unless `middle` lies on the shortest way from `from` to `to`.
#[track_caller]
pub fn assert_between<T: Sample>(from: T, middle: T, to: T) {
    let detour = from.distance(middle) + middle.distance(to) - from.distance(to);
    assert!(detour <= T::ROUNDING, "{middle:?} is off the way from {from:?} to {to:?}");
}

/// Frame times from a tenth of a millisecond to a long hitch.
pub fn frames() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop_oneof![4 => 1e-4..0.05, 1 => 0.05..0.5], 1..24)
}

/// Makes a test of a generic function for each type that moves at a steady speed, and any others.
macro_rules! for_each_type {
    ($check:ident $(, $name:ident: $type:ty)*) => {
        mod $check {
            $crate::support::for_each_type!(@tests $check,
                single: f32, double: f64, vector2: [f64; 2], vector2_single: [f32; 2],
                vector3: bladetrace::Vec3, vector3_single: [f32; 3], quaternion: bladetrace::Quat,
                rotator: bladetrace::interp::Rotator $(, $name: $type)*);
        }
    };
    (@tests $check:ident, $($name:ident: $type:ty),+) => {
        $(#[test]
        fn $name() {
            super::$check::<$type>();
        })+
    };
}

macro_rules! for_every_type {
    ($check:ident) => {
        $crate::support::for_each_type!(
            $check, color: bladetrace::interp::LinearColor, pose: bladetrace::Pose
        );
    };
}

pub(crate) use {for_each_type, for_every_type};
