//! How far a method's idea of the tip's path is from the true one.

use crate::methods::{Frames, Placed, Stroke, nearest};

/// The worst distance, in the window, from a point of either path to the other path.
///
/// Being early or late on the right path is no error. The path of a stepped method is its single
/// poses, so the way between them is. Only what exceeds `known` is worked out exactly.
pub fn error(
    stroke: &Stroke,
    frames: &Frames,
    guess: &[Placed],
    is_stepped: bool,
    known: f64,
) -> f64 {
    let frame_time = frames.all[0].time - frames.lead.time;
    let mut worst = known;
    for (from, to, is_dotted) in
        [(guess, &frames.truth[..], false), (&frames.truth, guess, is_stepped)]
    {
        for blade in from.iter().filter(|blade| stroke.is_live(blade.time)) {
            let distance = |index: usize| {
                let end = if is_dotted { index } else { (index + 1).min(to.len() - 1) };
                nearest([to[index].b, to[end].b], blade.b).distance(blade.b)
            };
            // A later lap of a spin must not stand in for this one, so look a frame each way.
            let [first, now, end] = [-frame_time, 0.0, frame_time]
                .map(|later| to.partition_point(|other| other.time < blade.time + later));
            let mut least = f64::INFINITY;
            for index in (now..end).chain((first..now).rev()) {
                least = least.min(distance(index));
                if least <= worst {
                    break;
                }
            }
            worst = worst.max(least);
        }
    }
    worst
}
