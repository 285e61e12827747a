//! How close two movers come, found by asking the solver about a thicker and thicker weapon.

use super::contact::Contact;
use super::mover::{Mover, each_piece};
use super::search::Stroke;
use crate::tolerance::Tolerance;

pub(crate) struct Approach {
    /// The least distance, within the tolerance.
    pub distance: f64,
    /// When it is first reached.
    pub time: f64,
    /// Of a weapon that is thicker by that distance, unless the search ran out of budget.
    pub contact: Option<Contact>,
}

pub(crate) fn closest_approach(
    weapon: &impl Mover,
    target: &impl Mover,
    times: [f64; 2],
    tolerance: Tolerance,
) -> Approach {
    let within = |margin: f64| {
        let mut found = None;
        let followed = each_piece(weapon, times, tolerance, None, |piece| {
            piece.thicken(margin);
            let outcome = Stroke::new(piece, weapon.shape(), tolerance).search(target);
            found = outcome.time().map(|time| (time, outcome.contact().copied()));
            found.is_none()
        });
        found.or(followed.err().map(|time| (time, None)))
    };
    least_margin(within, times[0], tolerance)
}

/// The least margin for which `within` finds a contact.
pub(super) fn least_margin(
    within: impl Fn(f64) -> Option<(f64, Option<Contact>)>,
    start: f64,
    tolerance: Tolerance,
) -> Approach {
    let (mut low, mut high) = (0.0, 0.0);
    let mut found = loop {
        match within(high) {
            Some(found) => break found,
            None if high > f64::from(f32::MAX) => {
                return Approach { distance: f64::INFINITY, time: start, contact: None };
            }
            None => (low, high) = (high, 8.0 * high + tolerance.get()),
        }
    };
    while high - low > tolerance.stop().max(1e-12 * high) {
        let middle = 0.5 * (low + high);
        match within(middle) {
            Some(then) => (high, found) = (middle, then),
            None => low = middle,
        }
    }
    Approach { distance: high, time: found.0, contact: found.1 }
}
