//! Telling the strokes that strike from wind-ups and recoveries.

use super::stroke::Stroke;
use super::{LONGEST_MOVE, MARGIN};

/// A stroke strikes if it has this share of the speed of the fastest that is no wind-up or recovery.
const STRIKE: f64 = 0.6;
/// A wind-up is followed by its strike within this many seconds.
const POISE: f64 = 0.6;
/// Of two strokes that could each be the blow, one that is this many times as fast as the other is.
const CLEARLY: f64 = 1.4;
/// A stroke that gets less than this share as far out as another one does not reach the foe.
const SHORT: f64 = 0.4;

/// Leaves out the wind-ups, the recoveries and the slower strokes. A wind-up can be the fastest of all.
///
/// `rises` says that the clip is named like a blow from below. Reaches within `slack` are alike.
pub(super) fn mark(strokes: &mut [Stroke], duration: f64, rises: bool, slack: f64) {
    let is_move = duration < LONGEST_MOVE;
    // Where the foe stands is less certain in a performance, so speed counts for more.
    let rival = if is_move { 0.45 } else { 0.9 };
    let is_raised_for_a_chop = |at: usize| {
        let lift = &strokes[at];
        let is_uppercut = |drop: &Stroke| {
            drop.is_return() && lift.is_at_foe() && lift.speed > CLEARLY * drop.speed
        };
        let mut soon =
            strokes[at + 1..].iter().take_while(|next| next.times.start < lift.times.end + POISE);
        lift.is_lift()
            && !rises
            && soon
                .any(|next| next.speed > rival * lift.speed && next.is_drop() && !is_uppercut(next))
    };
    let is_recovery = |at: usize, kept: &[usize]| {
        let back = &strokes[at];
        let mut earlier = kept.iter().take_while(|&&own| own < at).map(|&own| &strokes[own]);
        back.is_return()
            && earlier.any(|blow| {
                blow.could_strike()
                    && !blow.is_return()
                    && blow.front > 0.8 * back.front
                    && (!back.could_strike() || back.speed < CLEARLY * blow.speed)
            })
    };
    let falls_short = |at: usize, kept: &[usize]| {
        let is_farther = |other: &Stroke| other.front > strokes[at].front.max(0.0) / SHORT;
        is_move && kept.iter().any(|&other| is_farther(&strokes[other]))
    };
    // However fast the way back is, it is no blow if another stroke goes at the foe.
    let any_rival = if is_move && strokes.iter().any(Stroke::is_at_foe) { 0.0 } else { rival };
    type Test<'a> = &'a dyn Fn(usize, &[usize]) -> bool;
    let tests: [(f64, Test); 7] = [
        // A clip may be cut off at its strike, but no recovery is the fastest stroke.
        (rival, &|at, _| {
            strokes[at].times.end > duration - MARGIN
                && strokes[..at].iter().any(|s| s.speed > strokes[at].speed)
        }),
        (any_rival, &|at, _| {
            strokes[at].is_withdrawal(at.checked_sub(1).map(|before| &strokes[before]))
        }),
        // Nor is what levels a weapon for a thrust.
        (any_rival, &|at, _| {
            let outreaches =
                |next: &Stroke| next.is_thrust() && next.front > strokes[at].front + slack;
            strokes[at].times.start < MARGIN && strokes[at + 1..].iter().any(outreaches)
        }),
        (rival, &|at, _| is_raised_for_a_chop(at)),
        (rival, &falls_short),
        (rival, &is_recovery),
        (rival, &|at, _| strokes[at].times.start < MARGIN && !strokes[at].is_thrust()),
    ];
    let fastest = |kept: &[usize]| kept.iter().map(|&at| strokes[at].speed).fold(0.0, f64::max);
    let mut kept: Vec<usize> = (0..strokes.len()).collect();
    for (rival, is_no_strike) in tests {
        let rest: Vec<_> = kept.iter().copied().filter(|&at| !is_no_strike(at, &kept)).collect();
        if fastest(&rest) > rival * fastest(&kept) {
            kept = rest;
        }
    }
    let least = STRIKE * fastest(&kept);
    kept.into_iter().for_each(|at| strokes[at].strikes = strokes[at].speed >= least);
}
