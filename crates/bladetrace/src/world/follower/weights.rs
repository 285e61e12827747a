//! How a reported clip's weight gets through a frame.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::change::Change;
use super::course::Course;
use super::report::Report;
use crate::animation::Playing;

/// Weights by the body's seconds from now.
pub(super) type Keys = SmallVec<[(f64, f64); 2]>;

/// Two weights this close are the same. Between poses that are 4 m apart, it is 0.04 mm.
const SAME: f64 = 1e-5;

/// The whole numbers at which the shares of a report's weight begin. One below 0 counts downwards, and is subtracted.
/// Those that are `known` stay.
pub(super) fn shares(report: &Report, known: impl Iterator<Item = i32>) -> Range<i32> {
    let is_added = report.layer.is_additive && report.layer.branch.is_none();
    let needed = report.all_weights().map(|weight| {
        if weight < 0.0 { weight.floor() as i32 } else { (weight.ceil() as i32 - 1).max(0) }
    });
    needed
        .chain(known)
        .filter(|_| is_added)
        .fold(0..1, |all, own| all.start.min(own)..all.end.max(own + 1))
}

/// A layer's weights from a reading on, as they are planned.
pub(super) fn planned(layer: &Playing, now: f64) -> Keys {
    let later = layer.weight.key_times().iter().copied().filter(|&time| time > now);
    [now]
        .into_iter()
        .chain(later)
        .map(|time| (time - now, layer.weight.line(time)[0].max(0.0)))
        .collect()
}

/// After how many seconds a layer that the engine has dropped is gone, and whether it fades until then. The first
/// new clip `begins` so many seconds into the frame.
pub(super) fn ending(
    layer: &Playing,
    slope: f64,
    [now, seconds]: [f64; 2],
    begins: Option<f64>,
) -> (f64, bool) {
    if layer.since > now {
        return (0.0, false);
    }
    let [weight, planned] = layer.weight.line(now);
    if weight <= SAME || slope.min(planned) < 0.0 {
        return (
            (weight / -slope.min(planned)).max(0.0).min(if weight <= SAME { 0.0 } else { seconds }),
            true,
        );
    }
    // Engines drop a clip in the frame in which it ends, and its last window may be in that.
    let end = layer
        .clips()
        .and_then(|clips| clips.end())
        .map(|end| end - now)
        .filter(|end| (0.0..=seconds).contains(end));
    (begins.into_iter().chain(end).reduce(f64::min).unwrap_or(0.0), false)
}

impl Change<'_> {
    /// Finds its weights, given its layer so far with that one's slope, and says whether they jump. With `is_cut`,
    /// there is nothing for a new clip to fade in from.
    pub(super) fn weigh(&mut self, old: Option<(&Playing, f64)>, now: f64, is_cut: bool) -> bool {
        let (report, seconds, first) =
            (self.frame.report, self.frame.seconds, f64::from(self.key.1));
        let share = |weight: f64| match report.layer.branch {
            Some(_) => weight,
            None => {
                (if first < 0.0 { first + 1.0 - weight } else { weight - first }).clamp(0.0, 1.0)
            }
        };
        let at = |seconds: f64| old.map_or(0.0, |(layer, _)| layer.weight.line(now + seconds)[0]);
        if !report.weights.is_empty() {
            let keys = Keys::from_iter(
                report.weights.iter().map(|&(seconds, weight)| (seconds, share(weight))),
            );
            let given = |seconds: f64| between(&keys, seconds);
            let planned = old
                .into_iter()
                .flat_map(|(layer, _)| layer.weight.key_times())
                .map(|time| time - now);
            let times = keys
                .iter()
                .map(|key| key.0)
                .chain(planned)
                .chain([0.0, seconds])
                .filter(|time| (0.0..=seconds).contains(time));
            let (is_planned, jumps) = (
                old.is_some()
                    && times.into_iter().all(|time| (given(time) - at(time)).abs() <= SAME),
                (given(0.0) - at(0.0)).abs() > 0.01,
            );
            self.weights = if is_planned { Keys::new() } else { keys };
            return jumps;
        }

        let (from, to, slope) = (at(0.0), share(report.weight), old.map_or(0.0, |own| own.1));
        let start = match self.course {
            Course::Begun { after, .. } if old.is_none_or(|own| own.0.since > now) => after,
            _ => 0.0,
        };
        let is_whole =
            self.key.1 == 0 && (report.weight - from).abs() >= 1.0 - SAME && slope == 0.0;
        let jumps =
            (to - from).abs() > SAME && (is_whole || (old.is_none() && is_cut) || start >= seconds);
        // A fade that comes to its end inside the frame has kept its pace until then.
        let arrives = Some((to - from) / slope)
            .filter(|after| (to == 0.0 || to == 1.0) && (0.0..seconds).contains(after));
        if jumps {
            self.weights = smallvec![(0.0, to)];
        } else if old.is_none() || (at(seconds) - to).abs() > SAME {
            self.weights = smallvec![(start, from), (arrives.unwrap_or(seconds), to)];
            self.slope = if arrives.is_some() || start >= seconds {
                0.0
            } else {
                (to - from) / (seconds - start)
            };
        }
        jumps
    }
}

fn between(keys: &[(f64, f64)], time: f64) -> f64 {
    let next = keys.partition_point(|key| key.0 <= time);
    let (from, to) = (keys[next.saturating_sub(1)], keys[next.min(keys.len() - 1)]);
    if from.0 < to.0 {
        from.1 + (to.1 - from.1) * (time - from.0) / (to.0 - from.0)
    } else {
        from.1
    }
}
