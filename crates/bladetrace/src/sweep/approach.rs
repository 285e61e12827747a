//! How close two movers come, found by asking the solver about a thicker and thicker weapon.

use super::mover::{Mover, each_piece};
use super::search::Stroke;
use crate::tolerance::Tolerance;

/// The least distance between two movers within the tolerance, and when it is first reached.
pub(crate) fn closest_approach(
    weapon: &impl Mover,
    target: &impl Mover,
    times: [f64; 2],
    tolerance: Tolerance,
) -> (f64, f64) {
    let within = |margin: f64| {
        let mut time = None;
        let followed = each_piece(
            weapon,
            times,
            tolerance,
            |_, _| true,
            |piece| {
                piece.radius += margin;
                time = Stroke::new(piece, weapon.shape(), tolerance).search(target).time();
                time.is_none()
            },
        );
        time.or(followed.err())
    };
    let (mut low, mut high) = (0.0, 0.0);
    let mut time = loop {
        match within(high) {
            Some(time) => break time,
            None if high > f64::from(f32::MAX) => return (f64::INFINITY, times[0]),
            None => (low, high) = (high, 8.0 * high + tolerance.get()),
        }
    };
    while high - low > tolerance.stop().max(1e-12 * high) {
        let middle = 0.5 * (low + high);
        match within(middle) {
            Some(then) => (high, time) = (middle, then),
            None => low = middle,
        }
    }
    (high, time)
}
