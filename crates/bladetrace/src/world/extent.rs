//! Small, loose boxes: all that a step reads of a collider far from any swing.

use glam::{DVec3, Vec4, Vec4Swizzles};

use crate::shape::Bounds;

/// [`Bounds`] rounded outwards to f32.
///
/// It holds the lowest corner and the negated highest, so that a union is one minimum of all six.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Extent([f32; 6]);

/// More than the relative error of a few roundings to f32.
const ROUNDING: f32 = 5e-7;

/// One instruction, where `f32::max` spends several on NaN.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Extent {
    pub(super) const EMPTY: Self = Self([f32::MAX; 6]);

    #[inline(always)]
    pub(super) fn cube(center: DVec3, half: f32) -> Self {
        let [x, y, z] = center.as_vec3().to_array();
        let half = half + ROUNDING * (x.abs() + y.abs() + z.abs() + half);
        Self([x - half, y - half, z - half, -x - half, -y - half, -z - half])
    }

    pub(super) fn around(Bounds { min, max }: &Bounds) -> Self {
        Self([min.x, min.y, min.z, -max.x, -max.y, -max.z].map(|low| {
            let low = low.clamp(-1e30, 1e30) as f32;
            low - ROUNDING * low.abs()
        }))
    }

    /// The lowest corner and the highest.
    #[inline]
    pub(super) fn corners(&self) -> [[f32; 3]; 2] {
        let [x, y, z, a, b, c] = self.0;
        [[x, y, z], [-a, -b, -c]]
    }

    /// The first four numbers and the last four.
    #[inline(always)]
    fn halves(&self) -> [Vec4; 2] {
        [Vec4::from_slice(&self.0[..4]), Vec4::from_slice(&self.0[2..])]
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| if self.0[i] < other.0[i] { self.0[i] } else { other.0[i] }))
    }

    #[inline(always)]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.halves(), other.halves());
        let is_below = low.xyzz().cmple(-other_high.yzww());
        (is_below & high.yzww().cmple(-other_low.xyzz())).all()
    }

    pub(super) fn longest_side(&self) -> f32 {
        (0..3).map(|i| -self.0[i + 3] - self.0[i]).fold(0.0, greater)
    }
}
