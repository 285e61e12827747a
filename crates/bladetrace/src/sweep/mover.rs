//! What the solver asks of a moving shape: its pieces, or a cheap cover.

use super::rod::Rod;
use super::span::Span;
use crate::motion::{Leg, Piece};
use crate::shape::{Bounds, Cage, Shape, Sleeve};
use crate::tolerance::Tolerance;

/// The budget of pieces for a weapon in one search, and for a target within each of them.
const MAX_PIECES: usize = 16_384;

/// A shape with a motion. The solver needs to know nothing else about it.
pub(crate) trait Mover {
    fn shape(&self) -> &Shape;

    /// The span under way at `time`, which ends after `time`.
    fn span_at(&self, time: f64) -> Span<'_>;

    /// The same, but if it [is layered](Span::is_layered), good only for its sleeve. It may be longer, and cost less.
    #[inline]
    fn loose_span_at(&self, time: f64) -> Span<'_> {
        self.span_at(time)
    }

    /// Its whole motion from `start` to `end` as one rod, if that is at hand.
    fn rod(&self, _start: f64, _end: f64) -> Option<&Rod> {
        None
    }

    /// Its whole motion between two times as one leg, if that is at hand.
    fn only_leg(&self, _times: [f64; 2]) -> Option<Leg> {
        None
    }

    /// By how much its pieces are thicker than its shape, in world units. A [`cover`] leaves that out.
    #[inline]
    fn margin(&self) -> f64 {
        0.0
    }

    /// Starts loading what a search reads beyond the rod.
    #[inline]
    fn prefetch(&self) {}

    #[inline]
    fn cage(&self) -> Cage {
        self.shape().cage()
    }
}

/// Whether a span matters from a time on.
pub(crate) type Filter<'a> = &'a dyn Fn(&Span, f64) -> bool;

/// Visits a mover's pieces from `start` to `end`, until `visit` says to stop. It passes over the rest
/// of a span that does not matter.
///
/// It fails with the time that it reached if the budget runs out.
#[inline]
pub(crate) fn each_piece(
    mover: &impl Mover,
    [mut time, end]: [f64; 2],
    tolerance: Tolerance,
    matters: Option<Filter>,
    mut visit: impl FnMut(&mut Piece) -> bool,
) -> Result<(), f64> {
    let cage = mover.cage();
    for _ in 0..MAX_PIECES {
        let mut span =
            if matters.is_some() { mover.loose_span_at(time) } else { mover.span_at(time) };
        if span.is_present && matters.is_none_or(|matters| matters(&span, time)) {
            if matters.is_some() && span.is_layered() {
                span = mover.span_at(time);
            }
            let piece = &mut span.piece(&cage, time, end, tolerance).ok_or(time)?;
            piece.thicken(mover.margin());
            time = piece.end;
            if !visit(piece) {
                return Ok(());
            }
        } else {
            time = span.end;
        }
        if time >= end {
            return Ok(());
        }
    }
    Err(time)
}

/// What holds a mover for a time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cover {
    pub bounds: Bounds,
    pub sleeve: Sleeve,
}

/// Covers a mover from `start` to `end`, at a fraction of the cost of its pieces. There is no cover
/// if it is never present.
#[inline(never)]
pub(crate) fn cover(mover: &impl Mover, [mut time, end]: [f64; 2]) -> Option<Cover> {
    let (inner, mut whole) = (mover.cage().sleeve(), None);
    if let Some(leg) = mover.only_leg([time, end]) {
        let sleeve = Sleeve(leg.balls(inner.0, [time, end]));
        return Some(Cover { bounds: sleeve.bounds(), sleeve });
    }
    for _ in 0..MAX_PIECES {
        let span = mover.loose_span_at(time);
        if span.is_present {
            let sleeve = span.sleeve(inner, time, end);
            let bounds = sleeve.bounds();
            whole = Some(whole.map_or(Cover { bounds, sleeve }, |whole: Cover| Cover {
                bounds: whole.bounds.union(bounds),
                sleeve: whole.sleeve.union(sleeve),
            }));
        }
        time = span.end;
        if time >= end {
            return whole;
        }
    }
    Some(Cover { bounds: Bounds::EVERYWHERE, sleeve: Sleeve::EVERYWHERE })
}
