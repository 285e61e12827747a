//! The search between two pieces that cover the same time, by whichever routine suits their shapes.

use std::borrow::Cow;

use super::Rod;
use super::contact::{Contact, Interval, Outcome};
use super::convex::{self, Stop};
use super::escape::Tangle;
use super::kernel::{self, Verdict};
use crate::motion::Piece;
use crate::shape::{Ball, Cage, Element, Region, Shape};
use crate::tolerance::Tolerance;

/// A shape, and the motion of its cage.
#[derive(Clone, Copy)]
pub(super) struct Side<'a> {
    pub piece: &'a Piece,
    pub shape: &'a Shape,
}

impl<'a> Side<'a> {
    fn piece_of(self, element: &Element) -> Cow<'a, Piece> {
        match &element.inner {
            Some(inner) => Cow::Owned(self.piece.carrying(inner)),
            None => Cow::Borrowed(self.piece),
        }
    }

    /// Visits its elements until `visit` says to stop. Of a mesh, those are only the triangles that may
    /// come near another piece.
    fn any_element(
        self,
        other: &Piece,
        interval: &Interval,
        mut visit: impl FnMut(Element<'a>) -> bool,
    ) -> bool {
        let near = || {
            let margin = self.piece.excursion() + self.piece.radius + interval.stop;
            let ([first, last], excursion) = ([0.0, 1.0].map(|u| other.at(u).0), other.excursion());
            let ([from, to], mut hull) =
                ([first.ball(), last.ball()], (first, excursion + other.growth.abs()));
            // A ray or an arrow goes far for its size, and keeps near its line.
            if excursion > 4.0 * from.radius {
                hull = (
                    Cage::segment(from.center, to.center, from.radius.max(to.radius)),
                    other.sag(),
                );
            }
            (
                self.piece.at(0.0).0,
                Region::new(other.bounds().grown(margin), &hull.0, margin + hull.1),
            )
        };
        self.shape.any_element(near, &mut visit)
    }
}

pub(super) fn interval(piece: &Piece, tolerance: Tolerance) -> Interval {
    Interval { start: piece.start, end: piece.end, stop: tolerance.stop() }
}

pub(super) fn search(sides @ [weapon, target]: [Side; 2], tolerance: Tolerance) -> Outcome {
    let interval = interval(weapon.piece, tolerance);
    let rods = Rod::new(weapon.piece, weapon.shape).zip(Rod::new(target.piece, target.shape));
    let verdict = rods
        .and_then(|(a, b)| Some(kernel::search(&a, &b, a.offset_of(&b, tolerance)?, &interval)));
    match verdict.unwrap_or(Verdict::HandOver(0.0)) {
        Verdict::Decided(outcome) => outcome,
        Verdict::HandOver(u) => search_from(sides, &interval, u.into()),
    }
}

/// Goes on in f64 from a fraction of the pieces' time, up to which they are clear.
pub(super) fn search_from(
    sides @ [weapon, target]: [Side; 2],
    interval: &Interval,
    u: f64,
) -> Outcome {
    let stop = if weapon.shape.is_convex() && target.shape.is_convex() {
        convex::search(sides.map(|side| (side.piece, side.shape.polytope())), interval, [u, 1.0])
    } else {
        first_of_elements(sides, interval, u)
    };
    match stop {
        None => Outcome::Miss,
        Some(Stop::OutOfBudget(u)) => Outcome::Unresolved { clear_until: interval.time(u) },
        Some(Stop::Contact(found)) => interval.finish(found),
    }
}

fn first_of_elements(
    sides @ [weapon, target]: [Side; 2],
    interval: &Interval,
    u: f64,
) -> Option<Stop> {
    // Of contacts at one time, the deepest goes first.
    let rank = |stop: &Stop| match *stop {
        Stop::Contact(found) => (found.time, -found.depth),
        Stop::OutOfBudget(u) => (u, f64::INFINITY),
    };
    let mut first: Option<(Stop, [Element; 2])> = None;
    let depth = 8.0 * interval.stop;
    let (placed, margin) = (
        target.piece.at(0.0).0,
        target.piece.excursion() + target.piece.growth.abs() + interval.stop,
    );
    weapon.any_element(target.piece, interval, |own| {
        let a = &*weapon.piece_of(&own);
        let sleeve = a.sleeve();
        target.any_element(a, interval, |other| {
            let ball = other.within(&placed).cage.ball();
            if sleeve.is_clear_of_ball(Ball { radius: ball.radius + margin, ..ball }) {
                return false;
            }
            let b = &*target.piece_of(&other);
            let last = first.as_ref().map_or(1.0, |(stop, _)| rank(stop).0);
            let moving = [(a, own.polytope), (b, other.polytope)];
            let Some(stop) = convex::search(moving, interval, [u, last]) else { return false };
            if first.as_ref().is_none_or(|(earlier, _)| rank(&stop) < rank(earlier)) {
                first = Some((stop, [own, other]));
            }
            // Nothing comes before one that starts inside, and its way out is of the whole shapes.
            matches!(stop, Stop::Contact(found) if found.time == 0.0 && found.depth > depth)
        })
    });
    Some(match first? {
        (Stop::Contact(found), elements) => {
            let (found, elements) = freed(sides, &found, interval).unwrap_or((found, elements));
            Stop::Contact(named(found, elements, weapon))
        }
        (out_of_budget, _) => out_of_budget,
    })
}

/// For a contact that starts inside, the one whose normal and depth part the whole shapes.
fn freed<'a>(
    sides: [Side<'a>; 2],
    deepest: &Contact,
    interval: &Interval,
) -> Option<(Contact, [Element<'a>; 2])> {
    if deepest.time > 0.0 {
        return None;
    }
    let tangle = Tangle::new(sides.map(|side| (side.shape, side.piece.at(0.0).0)), interval.stop);
    let (way_out, elements) = tangle.escape(deepest.normal.glam())?;
    let [a, b] = [0, 1].map(|i| sides[i].piece_of(&elements[i]));
    let moving = [(&*a, elements[0].polytope), (&*b, elements[1].polytope)];
    Some((convex::contact_when_moved(moving, way_out, interval.stop), elements))
}

/// Says which elements touched, and where along the whole weapon.
fn named(found: Contact, [own, other]: [Element; 2], weapon: Side) -> Contact {
    let along = match weapon.shape {
        Shape::Compound(_) => {
            let touching = found.point - found.normal * found.depth;
            weapon.piece.at(found.time).0.fractions(touching.glam()).x.clamp(0.0, 1.0)
        }
        _ => found.along,
    };
    let (weapon_shape, target_shape) = (own.shape, other.shape);
    Contact { along, weapon_shape, target_shape, triangle: other.triangle, ..found }
}
