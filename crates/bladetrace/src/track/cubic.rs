//! One cubic of a track.

use glam::{DAffine3, DMat3, DVec3};

use crate::math::lengthening;
use crate::motion::cubic;
use crate::shape::{Ball, Bounds};
use crate::tolerance::Tolerance;

/// A transform's three axes and its position.
pub(super) type Matrix = [f64; 12];

/// The steps to which a track's numbers are rounded, so that its bytes are few and lose nothing.
/// They are powers of two, and cost under a quarter of the track's share of the tolerance.
pub(super) fn grid(reach: f64, tolerance: Tolerance) -> Matrix {
    let power_of_two = |x: f64| f64::from_bits(x.to_bits() & f64::INFINITY.to_bits());
    let step = tolerance.bake() / 16.0;
    std::array::from_fn(|i| power_of_two(if i < 9 { step / reach } else { step }))
}

/// The transforms at the four nodes of a cubic.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cubic(pub(super) [Matrix; 4]);

impl Cubic {
    #[inline]
    pub(super) fn at(&self, u: f64) -> DAffine3 {
        let ([a, b, c, d], [_, wb, wc, wd]) = (&self.0, cubic::weights(u));
        DAffine3::from_cols_array(&std::array::from_fn(|i| {
            a[i] + wb * (b[i] - a[i]) + wc * (c[i] - a[i]) + wd * (d[i] - a[i])
        }))
    }

    /// The Bézier control points of what `of` picks from the transform. The curve stays among them.
    #[inline]
    fn controls(&self, of: impl Fn(&DAffine3) -> DVec3) -> [DVec3; 4] {
        let nodes = self.0.each_ref().map(|matrix| of(&DAffine3::from_cols_array(matrix)));
        let [start, velocity, acceleration, _] = cubic::through(nodes);
        let second = start + velocity * (1.0 / 3.0);
        [start, second, 2.0 * second - start + acceleration * (1.0 / 6.0), nodes[3]]
    }

    /// A box around the origin's way.
    pub(super) fn bounds(&self) -> Bounds {
        self.controls(|t| t.translation).into_iter().fold(Bounds::EMPTY, Bounds::including)
    }

    /// The most that any vector is lengthened.
    pub(super) fn lengthening(&self) -> f64 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.controls(|t| t.matrix3.col(axis)));
        (0..4).map(|i| lengthening(&DMat3::from_cols(x[i], y[i], z[i]))).fold(0.0, f64::max)
    }

    /// A ball that holds `inner` from one u to another, given the track's greatest `lengthening`.
    #[inline]
    pub(super) fn ball(&self, inner: Ball, [first, last]: [f64; 2], lengthening: f64) -> Ball {
        let node = |i: usize| DAffine3::from_cols_array(&self.0[i]).transform_point3(inner.center);
        let way @ [_, _, acceleration, jerk] = cubic::through([node(0), node(1), node(2), node(3)]);
        let (start, end) = (cubic::value(way, first), cubic::value(way, last));
        let [a, b] = [first, last].map(|u| (acceleration + u * jerk).length_squared());
        let sag = a.max(b).sqrt() * (last - first) * (last - first) / 8.0;
        Ball {
            center: 0.5 * (start + end),
            radius: inner.radius * lengthening + 0.5 * start.distance(end) + sag,
        }
    }
}
