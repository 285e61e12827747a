//! The one form in which every shape moves.

use std::ops::{Add, Sub};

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
    pub(crate) fn edges<T: Copy + Sub<Output = T>>(
        self,
        [_, x, y, z]: [T; 4],
    ) -> impl Iterator<Item = T> + Clone {
        let third = if self == Self::Triangle { y - x } else { z };
        [x, y, third].into_iter().take(if self == Self::Segment { 1 } else { 3 })
    }
}

/// A segment, triangle or block, grown by a radius.
///
/// A sphere, capsule or box is its own cage. Any other shape lies in a block, and is kept in
/// fractions of that block's edges, so that it follows under any transform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cage {
    pub form: Form,
    /// A base point, then the edges from it. Those beyond the form's count are zero.
    pub vectors: [DVec3; 4],
    pub radius: f64,
}

impl Cage {
    #[inline]
    pub(crate) fn segment(a: DVec3, b: DVec3, radius: f64) -> Self {
        Self { form: Form::Segment, vectors: [a, b - a, DVec3::ZERO, DVec3::ZERO], radius }
    }

    pub(super) fn triangle([a, b, c]: [DVec3; 3]) -> Self {
        Self { form: Form::Triangle, vectors: [a, b - a, c - a, DVec3::ZERO], radius: 0.0 }
    }

    /// A close block around some points. Its first edge is its longest, and leads away from the origin.
    pub(super) fn around(points: &[DVec3], radius: f64) -> Self {
        let farthest = |way: &dyn Fn(DVec3) -> DVec3| {
            let longer = |a: &DVec3, b: &DVec3| a.length_squared().total_cmp(&b.length_squared());
            points.iter().map(|&point| way(point)).max_by(longer).unwrap_or_default()
        };
        let end = points[0] + farthest(&|point| point - points[0]);
        let long = farthest(&|point| point - end).normalize_or(DVec3::X);
        let flat = farthest(&|point| (point - end).cross(long));
        // Of points on a line, that is only rounding, and need not be square to it.
        let flat = flat.normalize_or_zero().reject_from_normalized(long);
        let flat =
            if flat.length() > 0.5 { flat.normalize() } else { long.any_orthonormal_vector() };

        let block = |axes: [DVec3; 3]| {
            let own = |&point: &DVec3| DVec3::from(axes.map(|axis| axis.dot(point - end)));
            let Bounds { min, max } = points.iter().map(own).fold(Bounds::EMPTY, Bounds::including);
            let mut edges = [0, 1, 2].map(|i| axes[i] * (max[i] - min[i]));
            let mut base = end + axes[0] * min.x + axes[1] * min.y + axes[2] * min.z;
            edges.swap(0, (max - min).max_position());
            if (base + 0.5 * edges[0]).dot(edges[0]) < 0.0 {
                (base, edges[0]) = (base + edges[0], -edges[0]);
            }
            let ([x, y, z], size) = (edges, max - min);
            let area = size.dot(DVec3::new(size.y, size.z, size.x));
            (Self { form: Form::Block, vectors: [base, x, y, z], radius }, area)
        };
        let (upright, turned) = (block(DVec3::AXES), block([long, flat.cross(long), flat]));
        if turned.1 < 0.9 * upright.1 { turned.0 } else { upright.0 }
    }

    /// The point at these fractions of its edges.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn point(&self, fractions: DVec3) -> DVec3 {
        self.vectors[0] + self.vector(fractions)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn vector(&self, fractions: DVec3) -> DVec3 {
        let [_, x, y, z] = self.vectors;
        x * fractions.x + y * fractions.y + z * fractions.z
    }

    /// The reverse of [`Self::point`], where the edges are square to each other.
    pub(crate) fn fractions(&self, point: DVec3) -> DVec3 {
        self.shares(point - self.vectors[0])
    }

    fn shares(&self, vector: DVec3) -> DVec3 {
        let [_, edges @ ..] = self.vectors;
        DVec3::from(
            edges.map(|edge| edge.dot(vector) / edge.length_squared().max(f64::MIN_POSITIVE)),
        )
    }

    /// How far along its longest edge the point at these fractions is.
    pub(crate) fn along(&self, fractions: DVec3) -> f64 {
        let [_, x, y, z] = self.vectors.map(DVec3::length_squared);
        // Among equal edges, rounding must not decide.
        let longest = DVec3::new(x * (1.0 + 2e-6), y * (1.0 + 1e-6), z).max_position();
        if self.form == Form::Triangle { 0.0 } else { fractions[longest].clamp(0.0, 1.0) }
    }

    /// Another cage, in fractions of this one's edges and of its radius.
    pub(super) fn as_inner(&self, other: &Self) -> Self {
        let [base, x, y, z] = other.vectors;
        Self {
            form: other.form,
            vectors: [self.fractions(base), self.shares(x), self.shares(y), self.shares(z)],
            radius: other.radius / self.radius.max(f64::MIN_POSITIVE),
        }
    }

    /// The reverse of [`Self::as_inner`].
    pub(crate) fn carrying(&self, inner: &Self) -> Self {
        let [base, x, y, z] = inner.vectors;
        let vectors = [self.point(base), self.vector(x), self.vector(y), self.vector(z)];
        Self { form: inner.form, vectors, radius: self.radius * inner.radius }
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
