//! The search between two pieces that cover the same time, by whichever routine suits their shapes.

use super::contact::{Contact, Interval, Outcome};
use super::kernel::{self, Verdict};
use super::{Rod, convex};
use crate::motion::Piece;
use crate::shape::{Bounds, Mesh};
use crate::tolerance::Tolerance;

/// A piece, and the mesh that it carries if it is only the box around one.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub piece: &'a Piece,
    pub mesh: Option<&'a Mesh>,
}

pub(super) fn interval(piece: &Piece, tolerance: Tolerance) -> Interval {
    Interval { start: piece.start, end: piece.end, stop: tolerance.stop() }
}

pub(super) fn search(weapon: Side, target: Side, tolerance: Tolerance) -> Outcome {
    let interval = interval(weapon.piece, tolerance);
    if weapon.mesh.is_some() || target.mesh.is_some() {
        let mut first = Outcome::Miss;
        each_convex(weapon, || target.piece.bounds(), &interval, &mut |a, _| {
            each_convex(target, || a.bounds(), &interval, &mut |b, triangle| {
                keep_first(&mut first, [a, b], triangle, &interval)
            });
        });
        return first;
    }
    let rods = Rod::new(weapon.piece).zip(Rod::new(target.piece));
    let verdict = rods
        .and_then(|(a, b)| Some(kernel::search(&a, &b, a.offset_of(&b, tolerance)?, &interval)));
    match verdict.unwrap_or(Verdict::HandOver(0.0)) {
        Verdict::Decided(outcome) => outcome,
        Verdict::HandOver(u) => {
            convex::search(weapon.piece, target.piece, &interval, [u.into(), 1.0])
        }
    }
}

/// Visits a convex side itself, or those triangles of a mesh that may come into a region.
fn each_convex(
    side: Side,
    region: impl FnOnce() -> Bounds,
    interval: &Interval,
    visit: &mut dyn FnMut(&Piece, Option<u32>),
) {
    let Some(mesh) = side.mesh else { return visit(side.piece, None) };
    let region = region().grown(side.piece.excursion() + side.piece.radius + interval.stop);
    mesh.near(&side.piece.at(0.0).0, &region, |triangle, corners| {
        visit(&side.piece.triangle(corners), Some(triangle))
    });
}

/// Searches two convex parts no farther than the first outcome so far. Of contacts at one time, the
/// deepest is kept, since it has the normal that best frees the weapon.
fn keep_first(
    first: &mut Outcome,
    [a, b]: [&Piece; 2],
    triangle: Option<u32>,
    interval: &Interval,
) {
    let duration = interval.end - interval.start;
    let last = first.time().map_or(1.0, |time| ((time - interval.start) / duration).min(1.0));
    let outcome = convex::search(a, b, interval, [0.0, last]);
    let rank =
        |o: &Outcome| (o.time().unwrap_or(f64::INFINITY), o.contact().map_or(1.0, |c| -c.depth));
    if rank(&outcome) < rank(first) {
        *first = outcome
            .contact()
            .map_or(outcome, |&found| Outcome::Contact(Contact { triangle, ..found }));
    }
}
