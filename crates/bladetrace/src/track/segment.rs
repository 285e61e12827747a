//! One cubic stretch of a track.

use glam::{DAffine3, DVec3};

use crate::motion::cubic;
use crate::shape::{Ball, Hull};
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
pub(crate) struct Segment(pub(super) [Matrix; 4]);

impl Segment {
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

    /// The farthest that the origin gets, and the most that any vector is lengthened.
    pub(super) fn extent(&self) -> (f64, f64) {
        let farthest = self.controls(|t| t.translation).map(DVec3::length);
        let [x, y, z] = [0, 1, 2].map(|axis| self.controls(|t| t.matrix3.col(axis)));
        // Gershgorin's bound on the largest singular value, which is exact without shear.
        let lengthening = (0..4).flat_map(|i| {
            let axes = [x[i], y[i], z[i]];
            axes.map(|a| axes.iter().map(|b| a.dot(*b).abs()).sum::<f64>().sqrt())
        });
        (farthest.into_iter().fold(0.0, f64::max), lengthening.fold(0.0, f64::max))
    }

    /// A ball that holds `hull` throughout, if no vector is lengthened by more than `lengthening`.
    #[inline]
    pub(super) fn ball(&self, hull: &Hull, lengthening: f64) -> Ball {
        let inner = hull.ball();
        let controls = self.controls(|t| t.transform_point3(inner.center));
        let center = 0.5 * (controls[0] + controls[3]);
        let farthest = controls.map(|c| c.distance_squared(center)).into_iter().fold(0.0, f64::max);
        Ball { center, radius: farthest.sqrt() + inner.radius * lengthening }
    }
}
