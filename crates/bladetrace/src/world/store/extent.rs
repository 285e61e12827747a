//! Small, loose boxes: all that a step reads of a body far from any swing.

use glam::{Vec3A, Vec4, Vec4Swizzles};

use crate::shape::{Ball, Bounds};

/// [`Bounds`] rounded outwards to f32.
///
/// It holds the lowest corner and the negated highest, so that a union is one minimum of all six.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent([f32; 6]);

/// More than the relative error of a few roundings to f32.
const ROUNDING: f32 = 5e-7;

impl Extent {
    pub(crate) const EMPTY: Self = Self([f32::MAX; 6]);

    /// `half` is the same on each axis, and must have room for the rounding.
    #[inline(always)]
    pub(crate) fn cube(center: Vec3A, half: Vec3A) -> Self {
        let ([x, y, z], [a, b, c]) = ((center - half).to_array(), (-center - half).to_array());
        Self([x, y, z, a, b, c])
    }

    #[inline]
    pub(crate) fn around(Bounds { min, max }: &Bounds) -> Self {
        let [[x, y, z], [a, b, c]] = [*min, -*max].map(|low| {
            let low = low.as_vec3a().clamp(Vec3A::splat(-1e30), Vec3A::splat(1e30));
            (low - ROUNDING * low.abs()).to_array()
        });
        Self([x, y, z, a, b, c])
    }

    #[inline(always)]
    pub(crate) fn around_all(extents: &[Self]) -> Self {
        let Some((one, others)) = extents.split_first() else { return Self::EMPTY };
        let mut lowest = one.halves();
        for [first, last] in others.iter().map(Self::halves) {
            lowest = [lowest[0].min(first), lowest[1].min(last)];
        }
        let [[x, y, z, a], [_, _, b, c]] = [lowest[0].to_array(), lowest[1].to_array()];
        Self([x, y, z, a, b, c])
    }

    /// The lowest corner and the highest.
    #[inline(always)]
    pub(crate) fn corners(&self) -> [Vec3A; 2] {
        let [first, last] = self.halves();
        [Vec3A::from_vec4(first), Vec3A::from_vec4(-last.yzww())]
    }

    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let [low, high] = self.corners();
        Bounds { min: low.as_dvec3(), max: high.as_dvec3() }
    }

    /// The ball that a [cube](Self::cube) was made around.
    #[inline(always)]
    pub(crate) fn inner_ball(&self) -> Ball {
        let Bounds { min, max } = self.bounds();
        Ball { center: 0.5 * (min + max), radius: 0.5 * (max.x - min.x) }
    }

    /// The first four numbers and the last four.
    #[inline(always)]
    fn halves(&self) -> [Vec4; 2] {
        [Vec4::from_slice(&self.0[..4]), Vec4::from_slice(&self.0[2..])]
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self::around_all(&[self, other])
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.corners(), other.corners());
        (low.cmple(other_high) & other_low.cmple(high)).all()
    }

    /// Whether no side is longer than `side`.
    #[inline(always)]
    pub(crate) fn fits_in(&self, side: f32) -> bool {
        let [low, high] = self.corners();
        (high - low).cmple(Vec3A::splat(side)).all()
    }

    pub(crate) fn longest_side(&self) -> f32 {
        let [low, high] = self.corners();
        (high - low).max(Vec3A::ZERO).max_element()
    }
}
