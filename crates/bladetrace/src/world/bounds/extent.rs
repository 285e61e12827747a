//! Small, loose boxes: all that a step reads of a body far from any swing.

use glam::{Vec3A, Vec4, Vec4Swizzles};

use crate::shape::Bounds;

/// [`Bounds`] rounded outwards to f32.
///
/// It holds the lowest corner and the negated highest, so that a union is one minimum of all six.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent([f32; 6]);

/// More than the relative error of a few roundings to f32.
const ROUNDING: f32 = 5e-7;

impl Extent {
    pub(crate) const EMPTY: Self = Self([f32::MAX; 6]);

    #[inline(always)]
    pub(crate) fn around(Bounds { min, max }: &Bounds) -> Self {
        let lowered = |low: Vec3A| {
            let low = low.clamp(Vec3A::splat(-1e30), Vec3A::splat(1e30));
            (low - ROUNDING * low.abs()).to_array()
        };
        let ([x, y, z], [a, b, c]) = (lowered(min.as_vec3a()), lowered(-max.as_vec3a()));
        Self([x, y, z, a, b, c])
    }

    /// The lowest corner and the highest.
    #[inline(always)]
    pub(crate) fn corners(&self) -> [Vec3A; 2] {
        let (first, last) = (Vec4::from_slice(&self.0[..4]), Vec4::from_slice(&self.0[2..]));
        [Vec3A::from_vec4(first), Vec3A::from_vec4(-last.yzww())]
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let [low, high] = self.corners();
        Bounds { min: low.as_dvec3(), max: high.as_dvec3() }
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|i| if self.0[i] < other.0[i] { self.0[i] } else { other.0[i] }))
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.corners(), other.corners());
        (low.cmple(other_high) & other_low.cmple(high)).all()
    }

    pub(crate) fn longest_side(&self) -> f32 {
        let [low, high] = self.corners();
        (high - low).max(Vec3A::ZERO).max_element()
    }
}
