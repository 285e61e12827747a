//! Finds the keys of a curve, which Bevy will only sample.

use bevy::prelude::*;

/// Samples a second. Keys at 24, 25, 30, 50, 60, 100 and 120 a second all fall on one.
const RATE: f32 = 600.0;
/// The core samples no more seconds than this.
const LONGEST: f32 = 3600.0;

/// A curve's ends, and the times between at which it kinks or jumps. The core's sampler adds what these lack.
pub(super) fn times(end: f32, is_rotation: bool, curve: impl Fn(f32) -> Vec4) -> Vec<f64> {
    let time = |sample: usize| sample as f32 / RATE;
    let samples =
        Vec::from_iter((0..=(end.min(LONGEST) * RATE) as usize + 1).map(|i| curve(time(i))));
    // For each sample but the first: how sharply the curve bends there, beyond what `f32` can explain.
    let bends = samples.array_windows().enumerate().map(|(i, &[before, own, after])| {
        let aligned =
            |other: Vec4| if is_rotation && other.dot(own) < 0.0 { -other } else { other };
        let (to, from) = (own - aligned(before), aligned(after) - own);
        let bend = if is_rotation { (from - to).reject_from(own) } else { from - to };
        bend.length() - f32::EPSILON * (16.0 * own.length() + 4.0 * i as f32 * to.length())
    });
    let bends = Vec::from_iter(bends);
    // A smooth curve bends about as much nearby.
    let nearby = |i: usize| bends.get(i).map_or(f32::MAX, |bend| bend.max(0.0));
    let kinks =
        (0..bends.len()).filter(|&i| bends[i] > 2.0 * nearby(i.wrapping_sub(2)).min(nearby(i + 2)));
    let between = kinks.map(|i| time(i + 1)).filter(|&time| time < end);
    [0.0].into_iter().chain(between).chain([end]).map(f64::from).collect()
}
