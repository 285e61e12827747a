//! Small, loose boxes: all that a step reads of a collider far from any swing.

use glam::DVec3;

use crate::shape::Bounds;

/// [`Bounds`] rounded outwards to f32.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Extent {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

/// More than the relative error of rounding to f32.
const ROUNDING: f64 = 2e-7;

impl Extent {
    pub(super) const EMPTY: Self = Self { min: [f32::MAX; 3], max: [f32::MIN; 3] };

    #[inline]
    pub(super) fn cube(center: DVec3, half: f64) -> Self {
        let half = half + ROUNDING * (center.abs().element_sum() + half);
        Self {
            min: (center - half).as_vec3().to_array(),
            max: (center + half).as_vec3().to_array(),
        }
    }

    pub(super) fn around(bounds: &Bounds) -> Self {
        let [min, max] =
            [bounds.min, bounds.max].map(|v| v.clamp(DVec3::splat(-1e30), DVec3::splat(1e30)));
        Self {
            min: (min - ROUNDING * min.abs()).as_vec3().to_array(),
            max: (max + ROUNDING * max.abs()).as_vec3().to_array(),
        }
    }

    #[inline]
    pub(super) fn union(self, other: Self) -> Self {
        let (lesser, greater) =
            (|a, b| if a < b { a } else { b }, |a, b| if a > b { a } else { b });
        Self {
            min: std::array::from_fn(|i| lesser(self.min[i], other.min[i])),
            max: std::array::from_fn(|i| greater(self.max[i], other.max[i])),
        }
    }

    #[inline]
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        (0..3).fold(true, |all, i| {
            all & (self.min[i] <= other.max[i]) & (other.min[i] <= self.max[i])
        })
    }

    pub(super) fn longest_side(&self) -> f32 {
        (0..3).map(|i| self.max[i] - self.min[i]).fold(0.0, f32::max)
    }
}
