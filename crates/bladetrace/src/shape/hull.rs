//! The one form in which the solver sees every convex shape.

use std::ops::Add;

use glam::{DAffine3, DVec3};

use super::{Ball, Bounds, Sleeve};
use crate::math::Affine;

/// What a base point and its edges span. The value is the number of vectors in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Segment = 2,
    Triangle = 3,
    /// A box, which shear can make a parallelepiped.
    Block = 4,
}

impl Form {
    #[inline]
    pub(crate) fn vectors(self) -> usize {
        self as usize
    }

    /// The corners that `vectors` span, and how many of them count.
    ///
    /// Corners are linear in the vectors, so this serves for their velocities and heights too.
    #[inline]
    pub(crate) fn corners<T: Copy + Add<Output = T>>(self, vectors: [T; 4]) -> ([T; 8], usize) {
        let [base, x, y, z] = vectors;
        let mut corners = [base; 8];
        corners[1] = base + x;
        if self == Self::Segment {
            return (corners, 2);
        }
        corners[2] = base + y;
        if self == Self::Triangle {
            return (corners, 3);
        }
        corners[3] = corners[1] + y;
        for i in 0..4 {
            corners[i + 4] = corners[i] + z;
        }
        (corners, 8)
    }

    /// The directions in which edges run.
    #[inline]
    pub(crate) fn edges(self, [_, x, y, z]: [DVec3; 4]) -> impl Iterator<Item = DVec3> + Clone {
        let third = if self == Self::Triangle { y - x } else { z };
        [x, y, third].into_iter().take(if self == Self::Segment { 1 } else { 3 })
    }
}

/// A segment, triangle or block, grown by a radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub form: Form,
    /// A base point, then the edges from it. Those beyond the form's count are zero.
    pub vectors: [DVec3; 4],
    pub radius: f64,
}

impl Hull {
    #[inline]
    pub(crate) fn segment(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { form: Form::Segment, vectors: [a, b - a, DVec3::ZERO, DVec3::ZERO], radius }
    }

    #[inline]
    pub(crate) fn corners(&self) -> impl Iterator<Item = DVec3> + use<> {
        let (corners, count) = self.form.corners(self.vectors);
        corners.into_iter().take(count)
    }

    #[inline]
    pub(crate) fn transformed(&self, transform: &DAffine3) -> Self {
        let mut vectors = self.vectors;
        for vector in &mut vectors[..self.form.vectors()] {
            *vector = transform.matrix3 * *vector;
        }
        vectors[0] += transform.translation;
        Self { form: self.form, vectors, radius: self.radius * Affine::of(*transform).stretch() }
    }

    /// How far it reaches from the origin.
    pub(crate) fn reach(&self) -> f64 {
        self.corners().map(DVec3::length_squared).fold(0.0, f64::max).sqrt() + self.radius
    }

    #[inline]
    pub(crate) fn ball(&self) -> Ball {
        let [base, x, y, z] = self.vectors;
        let center = base + 0.5 * (x + y + z);
        let farthest = self.corners().map(|c| c.distance_squared(center)).fold(0.0, f64::max);
        Ball { center, radius: farthest.sqrt() + self.radius }
    }

    /// A sleeve along its longest edge.
    #[inline]
    pub(crate) fn sleeve(&self) -> Sleeve {
        let [base, x, y, z] = self.vectors;
        if self.form == Form::Segment {
            return Sleeve([base, base + x].map(|center| Ball { center, radius: self.radius }));
        }
        let longest = DVec3::from([x, y, z].map(DVec3::length_squared)).max_position();
        let [axis, p, q] = [0, 1, 2].map(|i| self.vectors[1 + (longest + i) % 3]);
        let (start, half) = (base + 0.5 * (p + q), 0.5 * (p + q).length().max((p - q).length()));
        Sleeve([start, start + axis].map(|center| Ball { center, radius: half + self.radius }))
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        self.corners().fold(Bounds::EMPTY, Bounds::including).grown(self.radius)
    }
}
