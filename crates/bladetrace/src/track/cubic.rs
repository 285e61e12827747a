//! One cubic of a track.

use glam::DAffine3;

use crate::motion::cubic;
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
pub(super) struct Cubic(pub(super) [Matrix; 4]);

impl Cubic {
    #[inline]
    pub(super) fn at(&self, u: f64) -> DAffine3 {
        let ([a, b, c, d], [_, wb, wc, wd]) = (&self.0, cubic::weights(u));
        DAffine3::from_cols_array(&std::array::from_fn(|i| {
            a[i] + wb * (b[i] - a[i]) + wc * (c[i] - a[i]) + wd * (d[i] - a[i])
        }))
    }
}

/// The most that two transforms part a point within `reach` of their origin.
pub(super) fn distance(a: DAffine3, b: DAffine3, reach: f64) -> f64 {
    let turned = (a.matrix3 - b.matrix3).to_cols_array();
    a.translation.distance(b.translation) + turned.iter().map(|x| x * x).sum::<f64>().sqrt() * reach
}
