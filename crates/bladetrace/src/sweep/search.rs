//! Follows a weapon and its targets through time, piece by piece.

use std::cell::LazyCell;

use super::Rod;
use super::batch::{BlockBatch, MovingBatch, StillBatch};
use super::contact::{Interval, Outcome};
use super::kernel::{self, Verdict};
use super::mover::{Mover, cover, each_piece};
use super::pair::{self, Side};
use super::span::Span;
use crate::math::VectorPath;
use crate::motion::Piece;
use crate::shape::{Bounds, Shape};
use crate::tolerance::Tolerance;

/// Fewer targets than this are not worth setting up lanes for.
const LEAST_BATCH: usize = 4;

/// One piece of a weapon's motion, ready to meet targets.
pub(super) struct Stroke<'a> {
    piece: &'a Piece,
    shape: &'a Shape,
    /// Around the whole piece, with the tolerance to spare.
    bounds: Bounds,
    tolerance: Tolerance,
    /// A look has left the target in doubt, so bounding it again would be wasted.
    is_near: bool,
}

impl<'a> Stroke<'a> {
    pub(crate) fn new(piece: &'a Piece, shape: &'a Shape, tolerance: Tolerance) -> Self {
        Self {
            piece,
            shape,
            bounds: piece.bounds().grown(tolerance.get()),
            tolerance,
            is_near: false,
        }
    }

    /// The first contact with one target.
    pub(crate) fn search(&self, target: &impl Mover) -> Outcome {
        self.search_or_defer(target, |_| false).unwrap_or(Outcome::Miss)
    }

    /// Offers `defer` a target piece that lasts the whole stroke. There is no outcome if it takes it.
    #[inline]
    fn search_or_defer(
        &self,
        target: &impl Mover,
        mut defer: impl FnMut(&Piece) -> bool,
    ) -> Option<Outcome> {
        let (whole, mut outcome) = ([self.piece.start, self.piece.end], Some(Outcome::Miss));
        let inner = target.cage().sleeve();
        let is_near =
            |span: &Span, time| self.bounds.overlaps(&span.sleeve(inner, time, whole[1]).bounds());
        let is_near = (!self.is_near).then_some(&is_near as _);
        let followed = each_piece(target, whole, self.tolerance, is_near, |piece| {
            let part;
            let weapon = if [piece.start, piece.end] != whole {
                part = self.piece.during(piece.start, piece.end);
                &part
            } else if defer(piece) {
                outcome = None;
                return false;
            } else {
                self.piece
            };
            let sides =
                [Side { piece: weapon, shape: self.shape }, Side { piece, shape: target.shape() }];
            outcome = Some(pair::search(sides, self.tolerance));
            outcome == Some(Outcome::Miss)
        });
        followed.map_or_else(|clear_until| Some(Outcome::Unresolved { clear_until }), |()| outcome)
    }

    /// Gives each target that has no outcome yet the one that [`Self::search`] would, on lanes.
    fn search_many<T: Mover>(
        &self,
        outcomes: &mut [Outcome],
        target: impl Fn(usize) -> T,
        path: VectorPath,
    ) {
        let lanes = if outcomes.len() < LEAST_BATCH || path == VectorPath::Scalar {
            None
        } else {
            Rod::new(self.piece, self.shape)
        };
        let Some(weapon) = lanes else {
            for (i, outcome) in outcomes.iter_mut().enumerate() {
                if matches!(outcome, Outcome::Miss) {
                    *outcome = self.search(&target(i));
                }
            }
            return;
        };
        let interval = pair::interval(self.piece, self.tolerance);
        let weapon_side = Side { piece: self.piece, shape: self.shape };
        let (mut still, mut moving, mut blocks) = (None, None, None);
        let mut next = 0;
        while next < outcomes.len() {
            let mut is_full = false;
            while !is_full && next < outcomes.len() {
                let (i, mover) = (next, target(next));
                next += 1;
                let mut defer = |rod: &Rod| {
                    let Some(offset) = weapon.offset_of(rod, self.tolerance) else { return false };
                    if rod.is_loose {
                        mover.prefetch();
                    }
                    is_full = match rod.moving {
                        true => moving.get_or_insert_with(MovingBatch::new).push(i, rod, offset),
                        false if rod.is_loose && !weapon.is_loose => {
                            blocks.get_or_insert_with(BlockBatch::new).push(i, rod, offset)
                        }
                        false => still.get_or_insert_with(StillBatch::new).push(i, rod, offset),
                    };
                    true
                };
                let is_open = matches!(outcomes[i], Outcome::Miss);
                if is_open && !mover.rod(interval.start, interval.end).is_some_and(&mut defer) {
                    let defer = |piece: &Piece| {
                        Rod::new(piece, mover.shape()).is_some_and(|rod| defer(&rod))
                    };
                    outcomes[i] = self.search_or_defer(&mover, defer).unwrap_or(Outcome::Miss);
                }
            }
            let mut decide = |i: usize, verdict| match verdict {
                Verdict::Decided(outcome) => outcomes[i] = outcome,
                Verdict::HandOver(u) => {
                    outcomes[i] = resume(weapon_side, &target(i), u, self.tolerance)
                }
            };
            if let Some(batch) = &mut still {
                batch.search_on(path, &weapon, &interval, &mut decide);
            }
            if let Some(batch) = &mut blocks {
                batch.search_on(path, &weapon, &interval, &mut decide);
            }
            if let Some(batch) = &mut moving {
                batch.search_on(path, &weapon, &interval, &mut decide);
            }
        }
    }
}

/// Goes on in f64 from where the rods stopped. The target's motion must be one piece.
#[inline(never)]
fn resume(weapon: Side, target: &impl Mover, u: f32, tolerance: Tolerance) -> Outcome {
    let interval @ Interval { start, end, .. } = pair::interval(weapon.piece, tolerance);
    let Some(piece) = &target.span_at(start).piece(&target.cage(), start, end, tolerance) else {
        return Outcome::Unresolved { clear_until: start };
    };
    pair::search_from([weapon, Side { piece, shape: target.shape() }], &interval, u.into())
}

/// What [`first_contact`] gives for each target, on lanes. The outcomes must begin as misses.
#[inline]
pub(crate) fn first_contacts<T: Mover>(
    weapon: &impl Mover,
    target: impl Fn(usize) -> T,
    times: [f64; 2],
    (tolerance, path): (Tolerance, VectorPath),
    outcomes: &mut [Outcome],
) {
    let followed = each_piece(weapon, times, tolerance, None, |piece| {
        Stroke::new(piece, weapon.shape(), tolerance).search_many(outcomes, &target, path);
        true
    });
    if let Err(clear_until) = followed {
        for outcome in outcomes.iter_mut().filter(|outcome| **outcome == Outcome::Miss) {
            *outcome = Outcome::Unresolved { clear_until };
        }
    }
}

/// The first contact from `start` until `end`.
#[inline]
pub(crate) fn first_contact(
    weapon: &impl Mover,
    target: &impl Mover,
    [start, end]: [f64; 2],
    tolerance: Tolerance,
) -> Outcome {
    if let Some((a, b)) = weapon.rod(start, end).zip(target.rod(start, end))
        && let Some(offset) = a.offset_of(b, tolerance)
    {
        match kernel::search(a, b, offset, &Interval { start, end, stop: tolerance.stop() }) {
            Verdict::Decided(outcome) => return outcome,
            Verdict::HandOver(u) => {
                if let Some(piece) =
                    &weapon.span_at(start).piece(&weapon.cage(), start, end, tolerance)
                {
                    return resume(Side { piece, shape: weapon.shape() }, target, u, tolerance);
                }
            }
        }
    }
    first_contact_by_pieces(weapon, target, [start, end], tolerance, false)
}

/// With `is_near`, the two are known to be close all the while.
#[inline(never)]
pub(crate) fn first_contact_by_pieces(
    weapon: &impl Mover,
    target: &impl Mover,
    times: [f64; 2],
    tolerance: Tolerance,
    is_near: bool,
) -> Outcome {
    let mut outcome = Outcome::Miss;
    // Fitting a piece to a bone costs several times as much as finding that it is far away.
    let around = LazyCell::new(|| cover(target, times));
    let matters = |span: &Span, time| {
        let sleeve = || span.sleeve(weapon.cage().sleeve(), time, times[1]);
        span.carried.is_none()
            || around.is_some_and(|cover| {
                !cover.sleeve.is_clear_of(&sleeve(), tolerance.get() + weapon.margin())
            })
    };
    let followed =
        each_piece(weapon, times, tolerance, (!is_near).then_some(&matters as _), |piece| {
            outcome =
                Stroke { is_near, ..Stroke::new(piece, weapon.shape(), tolerance) }.search(target);
            outcome == Outcome::Miss
        });
    followed.map_or_else(|clear_until| Outcome::Unresolved { clear_until }, |()| outcome)
}
