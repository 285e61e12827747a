//! A time cut into equal slices, one for each lane.

use super::instant_at;
use crate::math::Instants;

/// Past this many jumps and ramps' ends in one look, nothing is ruled out.
const MAX_CUTS: usize = 32;

/// Instants in a time in which nothing jumps. Each stands for the `half` on either side of it.
#[derive(Clone, Copy)]
pub(crate) struct Slices<R> {
    /// The seconds after the start.
    pub later: R,
    pub half: f64,
    pub seconds: f64,
}

impl<R: Instants> Slices<R> {
    /// Just these instants, all between the two keys that the start is between.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn at(later: R) -> Self {
        Self { later, half: 0.0, seconds: 0.0 }
    }

    /// All of some seconds.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn over(like: R, seconds: f64) -> Self {
        let half = 0.5001 * seconds / R::COUNT as f64;
        Self { later: like.middles() * like.all(seconds), half, seconds }
    }

    /// On a clock that runs at a rate, and stops after some seconds.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn scaled(&self, rate: f64, seconds: f64) -> Self {
        let later = (self.later * self.later.all(rate)).lesser(self.later.all(seconds));
        Self { later, half: (self.half * rate).min(seconds), seconds }
    }
}

/// Goes through the slices of a time in which things do jump, from one cut to the next.
#[derive(Clone, Copy)]
pub(crate) struct Cuts<R> {
    whole: Slices<R>,
    start: f64,
    /// Where the next cut begins, and where the last ends.
    time: f64,
    end: f64,
    made: usize,
}

/// The part of such a time between two jumps.
pub(crate) struct Cut<R: Instants> {
    /// Instants that lie outside it are moved to its ends.
    pub slices: Slices<R>,
    pub is_first: bool,
    /// The slices that reach into it, and those that no earlier cut has a part of.
    pub touched: R::Mask,
    pub begun: R::Mask,
}

impl<R: Instants> Cuts<R> {
    /// Before `began`, everything stands as it did then.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn new(like: R, [start, end]: [f64; 2], began: f64) -> Self {
        // Rounding leaves slivers of the legs before and after. The looks there have seen those.
        let sliver = instant_at(end).min(0.25 * (end - start));
        let time = (start + sliver).max(began);
        let whole = Slices::over(like, end - start);
        Self { whole, start, time, end: (end - sliver).max(time), made: 0 }
    }

    /// When the next cut begins, if there is one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn next(&self) -> Option<f64> {
        (self.made == 0 || (self.time < self.end && self.made < MAX_CUTS)).then_some(self.time)
    }

    /// Ends that cut.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn until(&mut self, until: f64) -> Cut<R> {
        let (Self { whole, time: start, made, .. }, like) = (*self, self.whole.later);
        (self.time, self.made) = (until, made + 1);
        let (seconds, half) = (until.min(self.end) - start, like.all(whole.half));
        let later = whole.later - like.all(start - self.start);
        let first = if made == 0 { f64::NEG_INFINITY } else { 0.0 };
        let last = if until < self.end { seconds } else { f64::INFINITY };
        let within = later.greater(like.constant(0.0)).lesser(like.all(seconds));
        Cut {
            slices: Slices { later: within, half: whole.half.min(seconds), seconds },
            is_first: made == 0,
            touched: like.all(first).below(later + half) & (later - half).below(like.all(last)),
            begun: like.all(first).below(later - half),
        }
    }

    /// Whether there were too many cuts to reach the end.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn has_given_up(&self) -> bool {
        self.time < self.end
    }
}
