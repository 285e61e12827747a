//! Hit windows from the speed of a blade's tip, and the jumps to keep out of them.

use std::ops::Range;

use bladetrace::{Capsule, Vec3};

use super::BonePath;

/// Speeds are measured this often in a second.
const RATE: f64 = 120.0;
/// They are averaged over this many measurements to either side, to calm motion capture.
const SMOOTHING: usize = 2;
/// A stroke reaches this share of the clip's greatest speed...
const STROKE: f64 = 0.6;
/// ...and lasts while the tip keeps this share of the stroke's own.
const EDGE: f64 = 0.3;
/// Slower than this many times the character's size in a second, a blade is at rest.
const SLOWEST: f64 = 0.25;
/// A jump is this many times as fast as the motion on both sides of it...
const JUMP_RATIO: f64 = 8.0;
/// ...covers this share of the character's size...
const JUMP_LENGTH: f64 = 0.1;
/// ...and takes no longer than this.
const JUMP_TIME: f64 = 0.045;

pub(super) struct Timing {
    pub windows: Vec<Range<f64>>,
    pub jumps: Vec<Range<f64>>,
    pub peak_speed: f64,
}

/// Suggests windows, unless some are `given`. `size` is the character's.
pub(super) fn timing(path: &BonePath, blade: &Capsule, size: f64, given: &[Range<f64>]) -> Timing {
    let tip = |time: f64| path.sample(time).transform_point(blade.b());
    let mut jumps = leaps(&tip, path.key_times(), path.step_times(), size);
    let is_seen = |&&time: &&f64| (tip(time) - tip(time.next_down())).length() > 0.01 * size;
    jumps.extend(path.step_times().iter().filter(is_seen).map(|&time| time..time));
    jumps.sort_by(|a, b| a.start.total_cmp(&b.start));

    let clear = without(0.0..path.duration(), &jumps);
    let stretches: Vec<_> = clear.into_iter().map(|times| Speeds::measure(&tip, times)).collect();
    let peak = |speeds: &[f64]| speeds.iter().copied().fold(0.0, f64::max);
    let peak_speed = stretches.iter().map(|s| peak(&s.raw)).fold(0.0, f64::max);
    let least = STROKE * stretches.iter().map(|s| peak(&s.smooth)).fold(0.0, f64::max);
    let windows = match given {
        [] => stretches.iter().flat_map(|s| s.strokes(least.max(SLOWEST * size))).collect(),
        _ => given.iter().flat_map(|window| without(window.clone(), &jumps)).collect(),
    };
    Timing { windows, jumps, peak_speed }
}

/// The gaps between two keys in which the tip moves out of all proportion to the gaps around.
fn leaps(tip: &impl Fn(f64) -> Vec3, keys: &[f64], steps: &[f64], size: f64) -> Vec<Range<f64>> {
    let is_step = |time: f64| steps.binary_search_by(|step| step.total_cmp(&time)).is_ok();
    let arrival = |time: f64| tip(if is_step(time) { time.next_down() } else { time });
    let lengths: Vec<_> = keys.windows(2).map(|k| (arrival(k[1]) - tip(k[0])).length()).collect();
    let time = |gap: usize| keys[gap + 1] - keys[gap];
    let speed = |gap: usize| lengths.get(gap).map_or(0.0, |length| length / time(gap));
    let is_leap = |&gap: &usize| {
        let around = speed(gap.wrapping_sub(1)).max(speed(gap + 1));
        time(gap) <= JUMP_TIME
            && lengths[gap] > JUMP_LENGTH * size
            && speed(gap) > JUMP_RATIO * around
    };
    (0..lengths.len()).filter(is_leap).map(|gap| keys[gap]..keys[gap + 1]).collect()
}

/// What is left of `times` without the jumps, which are in order.
fn without(times: Range<f64>, jumps: &[Range<f64>]) -> Vec<Range<f64>> {
    let starts = [times.start].into_iter().chain(jumps.iter().map(|jump| jump.end));
    let ends = jumps.iter().map(|jump| jump.start).chain([times.end]);
    let pieces = starts.zip(ends).map(|(start, end)| start.max(times.start)..end.min(times.end));
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// The tip's speed in equal parts of a time that has no jump.
struct Speeds {
    times: Range<f64>,
    raw: Vec<f64>,
    smooth: Vec<f64>,
}

impl Speeds {
    fn measure(tip: &impl Fn(f64) -> Vec3, times: Range<f64>) -> Self {
        let count = ((times.end - times.start) * RATE).round().max(1.0) as usize;
        let part = (times.end - times.start) / count as f64;
        // At the very end, a stepped key has already taken effect.
        let time = |index: usize| (times.start + index as f64 * part).min(times.end.next_down());
        let places: Vec<_> = (0..=count).map(|index| tip(time(index))).collect();
        let raw: Vec<_> = places.windows(2).map(|p| (p[1] - p[0]).length() / part).collect();
        let mean_around = |index: usize| {
            let near = &raw[index.saturating_sub(SMOOTHING)..count.min(index + SMOOTHING + 1)];
            near.iter().sum::<f64>() / near.len() as f64
        };
        Self { times, smooth: (0..count).map(mean_around).collect(), raw }
    }

    /// The strokes that reach the speed `least`. The faster claim their time first.
    fn strokes(&self, least: f64) -> Vec<Range<f64>> {
        let speeds = &self.smooth;
        let mut peaks: Vec<_> = (0..speeds.len()).filter(|&part| speeds[part] >= least).collect();
        peaks.sort_by(|&a, &b| speeds[b].total_cmp(&speeds[a]));
        let mut is_live = vec![false; speeds.len()];
        for peak in peaks {
            if !is_live[peak] {
                let goes_on = |&part: &usize| !is_live[part] && speeds[part] >= EDGE * speeds[peak];
                let first = (0..peak).rev().take_while(goes_on).last().unwrap_or(peak);
                let last = (peak..speeds.len()).take_while(goes_on).last().unwrap_or(peak);
                is_live[first..=last].fill(true);
            }
        }
        let mut end = 0;
        let runs = is_live.chunk_by(|a, b| a == b).filter_map(|run| {
            end += run.len();
            run[0].then(|| self.edge(end - run.len())..self.edge(end))
        });
        runs.filter(|window| !window.is_empty()).collect()
    }

    /// When a part begins, in whole milliseconds so that it can be typed back in.
    fn edge(&self, part: usize) -> f64 {
        let Range { start, end } = self.times;
        let time = start + (end - start) * part as f64 / self.smooth.len() as f64;
        ((1000.0 * time).round() / 1000.0).clamp(start, end)
    }
}

/// Windows or jumps, as `--window` takes them. Of many, only the first are shown.
pub fn show_times(times: &[Range<f64>]) -> String {
    const SHOWN: usize = 6;
    let show = |Range { start, end }: &Range<f64>| match start == end {
        true => format!("{start:.3}"),
        false => format!("{start:.3}..{end:.3}"),
    };
    let more = (times.len() > SHOWN).then(|| format!("and {} more", times.len() - SHOWN));
    times.iter().take(SHOWN).map(show).chain(more).collect::<Vec<_>>().join(" ")
}
