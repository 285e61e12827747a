//! Cubics through four samples.

use std::ops::{Add, Mul, Sub};

/// Where to sample. These Chebyshev points keep both ends exact, need no derivatives, and leave a
/// quarter of the error of Hermite interpolation.
pub(crate) const NODES: [f64; 4] = [0.0, 0.25, 0.75, 1.0];

/// Where the error of a smooth curve peaks between the nodes.
pub(crate) const PEAKS: [f64; 3] = [0.5, 0.1047, 0.8953];

/// A cubic's value, velocity, acceleration and jerk at 0, from its values at [`NODES`].
#[inline]
pub(crate) fn through<T>([start, a, b, c]: [T; 4]) -> [T; 4]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>,
{
    let (a, b, c) = (a - start, b - start, c - start);
    let velocity = a * 8.0 - b * (8.0 / 3.0) + c;
    let acceleration = b * (80.0 / 3.0) - a * (112.0 / 3.0) - c * (32.0 / 3.0);
    [start, velocity, acceleration, (a - b) * 64.0 + c * 32.0]
}

/// The value at `u` of the cubic that [`through`] gave.
#[inline]
pub(crate) fn value<T>([start, velocity, acceleration, jerk]: [T; 4], u: f64) -> T
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    start + velocity * u + acceleration * (0.5 * u * u) + jerk * (u * u * u * (1.0 / 6.0))
}

/// What each of the values at [`NODES`] is weighed by at `u`.
#[inline]
pub(crate) fn weights(u: f64) -> [f64; 4] {
    let [a, b, c, d] = NODES.map(|node| u - node);
    let (outer, inner) = (16.0 / 3.0, 32.0 / 3.0);
    [-outer * b * c * d, inner * a * c * d, -inner * a * b * d, outer * a * b * c]
}
