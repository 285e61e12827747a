//! A tip's path, cut into strokes.

use std::ops::Range;

use glam::DVec3;

use super::stroke::{Stance, Stroke};

/// Speeds are measured this often in a second.
const RATE: f64 = 120.0;
/// They are averaged over this many measurements to either side, to calm motion capture.
const SMOOTHING: usize = 2;
/// A stroke lasts while the tip keeps this share of its greatest speed...
const EDGE: f64 = 0.3;
/// ...through any lull of up to this many measurements, unless the tip turns back in it.
const LULL: usize = 6;
/// A dip goes down to this share of the speed on either side.
const DIP: f64 = 0.65;
/// The heart of a stroke has this share of its speed.
const HEART: f64 = 0.8;

/// The tip at the ends of equal parts of a time that has no jump.
pub(super) struct Path {
    times: Range<f64>,
    places: Vec<DVec3>,
    /// The places at which it turns back, in order.
    turns: Vec<usize>,
    /// The speed in each part.
    pub smooth: Vec<f64>,
    pub peak_speed: f64,
}

impl Path {
    pub(super) fn measure(tip: &impl Fn(f64) -> DVec3, times: Range<f64>) -> Self {
        let count = ((times.end - times.start) * RATE).round().max(1.0) as usize;
        let part = (times.end - times.start) / count as f64;
        // At the very end, a stepped key has already taken effect.
        let time = |index: usize| (times.start + index as f64 * part).min(times.end.next_down());
        let places: Vec<_> = (0..=count).map(|index| tip(time(index))).collect();
        let raw: Vec<_> = places.windows(2).map(|p| p[1].distance(p[0]) / part).collect();
        let mean_around = |index: usize| {
            let near = &raw[index.saturating_sub(SMOOTHING)..count.min(index + SMOOTHING + 1)];
            near.iter().sum::<f64>() / near.len() as f64
        };
        let smooth = (0..count).map(mean_around).collect();
        Self {
            times,
            turns: turns(&places),
            places,
            smooth,
            peak_speed: raw.iter().copied().fold(0.0, f64::max),
        }
    }

    /// The strokes that reach the speed `least`, in order. Those that reach `fast` join up.
    pub(super) fn strokes(
        &self,
        [least, fast]: [f64; 2],
        up: DVec3,
        stance: &impl Fn(&Range<f64>) -> Stance,
    ) -> Vec<Stroke> {
        let mut runs = Vec::<(Range<usize>, f64)>::new();
        for (parts, speed) in self.claims(least) {
            let is_joined = |(last, before): &&mut (Range<usize>, f64)| {
                speed.min(*before) >= fast && self.goes_on(last, &parts)
            };
            match runs.last_mut().filter(is_joined) {
                Some((last, _)) => last.end = parts.end,
                None => runs.push((parts, speed)),
            }
        }
        let stroke = |parts: Range<usize>| self.stroke(parts, up, stance);
        // A wind-up may loop into its blow, and only ease off between the two.
        let without_wind_up = |parts: Range<usize>| {
            let halves = self.dip(&parts).map(|dip| [parts.start..dip, dip..parts.end].map(stroke));
            match halves {
                Some([first, blow]) if stance(&blow.times).is_move && first.winds_up_for(&blow) => {
                    blow
                }
                _ => stroke(parts),
            }
        };
        // A bite or a jab may loop into its way back, and only ease off at full reach.
        let out_and_back = |(parts, _): (Range<usize>, f64)| {
            let Stance { ahead, is_move, .. } =
                stance(&(self.edge(parts.start)..self.edge(parts.end)));
            let turn = self.slow_turn(&parts, ahead).filter(|&turn| {
                let [out, back] = [parts.start..turn, turn..parts.end].map(stroke);
                is_move && out.is_thrust() && back.is_withdrawal(Some(&out))
            });
            let turn = turn.unwrap_or(parts.end);
            [parts.start..turn, turn..parts.end]
        };
        let halves = runs.into_iter().flat_map(out_and_back).filter(|parts| !parts.is_empty());
        let strokes = halves.map(without_wind_up);
        strokes.filter(|stroke| !stroke.times.is_empty()).collect()
    }

    /// The parts around each peak of speed, with that speed, in order. The faster claim their time first.
    fn claims(&self, least: f64) -> Vec<(Range<usize>, f64)> {
        let speeds = &self.smooth;
        let mut peaks: Vec<_> = (0..speeds.len()).filter(|&part| speeds[part] >= least).collect();
        peaks.sort_by(|&a, &b| speeds[b].total_cmp(&speeds[a]));
        let (mut is_claimed, mut claims) = (vec![false; speeds.len()], Vec::new());
        for peak in peaks {
            if !is_claimed[peak] {
                let is_free =
                    |part: usize| !is_claimed[part] && speeds[part] >= EDGE * speeds[peak];
                let leads_in = |&part: &usize| is_free(part) && !self.turns_back(part, part + 1);
                let leads_on = |&part: &usize| is_free(part) && !self.turns_back(part - 1, part);
                let first = (0..peak).rev().take_while(leads_in).last().unwrap_or(peak);
                let last = (peak + 1..speeds.len()).take_while(leads_on).last().unwrap_or(peak);
                is_claimed[first..=last].fill(true);
                claims.push((first..last + 1, speeds[peak]));
            }
        }
        claims.sort_by_key(|(parts, _)| parts.start);
        claims
    }

    /// Whether the tip carries on into later parts after a short lull, in much the same direction.
    fn goes_on(&self, before: &Range<usize>, after: &Range<usize>) -> bool {
        let arriving = self.places[before.end] - self.places[before.end - before.len().min(LULL)];
        let leaving = self.places[after.start + after.len().min(LULL)] - self.places[after.start];
        after.start - before.end <= LULL && arriving.dot(leaving) > 0.0
    }

    /// The bottom of the first dip in speed within some parts.
    fn dip(&self, parts: &Range<usize>) -> Option<usize> {
        let (speeds, mut peak, mut bottom) = (&self.smooth, 0.0_f64, parts.start);
        for part in parts.clone() {
            if speeds[bottom] < DIP * peak.min(speeds[part]) {
                return Some(bottom);
            } else if speeds[part] > peak || speeds[part] < speeds[bottom] {
                (peak, bottom) = (peak.max(speeds[part]), part);
            }
        }
        None
    }

    /// Where the tip gets farthest within some parts, if it is in a dip of speed there.
    fn slow_turn(&self, parts: &Range<usize>, ahead: DVec3) -> Option<usize> {
        let front = |&at: &usize| self.places[at].dot(ahead);
        let turn = parts.clone().max_by(|a, b| front(a).total_cmp(&front(b)))?;
        let peak = |parts: Range<usize>| self.smooth[parts].iter().copied().fold(0.0, f64::max);
        let around = peak(parts.start..turn).min(peak(turn..parts.end));
        (self.smooth[turn] < DIP * around).then_some(turn)
    }

    /// Each place after its time.
    pub(super) fn places(&self) -> impl Iterator<Item = (f64, DVec3)> {
        self.places.iter().enumerate().map(|(at, &place)| (self.edge(at), place))
    }

    /// Whether the tip turns back between two parts.
    fn turns_back(&self, before: usize, after: usize) -> bool {
        self.turns
            .get(self.turns.partition_point(|&turn| turn <= before))
            .is_some_and(|&turn| turn <= after)
    }

    fn stroke(
        &self,
        parts: Range<usize>,
        up: DVec3,
        stance: &impl Fn(&Range<f64>) -> Stance,
    ) -> Stroke {
        let times = self.edge(parts.start)..self.edge(parts.end);
        let speed = self.smooth[parts.clone()].iter().copied().fold(0.0, f64::max);
        let mut heart = parts.clone().filter(|&part| self.smooth[part] >= HEART * speed);
        let first = heart.next().unwrap_or(parts.start);
        let heart = self.edge(first)..self.edge(heart.next_back().unwrap_or(first) + 1);

        let (Stance { ahead, hips, velocity, home, is_move }, places) =
            (stance(&times), &self.places[parts.start..=parts.end]);
        let drift = velocity.dot(ahead) * (times.end - times.start) / parts.len() as f64;
        let front = |at: usize| (places[at] - hips).dot(ahead) - drift * at as f64;
        let farthest =
            (0..places.len()).max_by(|&a, &b| front(a).total_cmp(&front(b))).unwrap_or(0);
        let (foremost, height) = (front(farthest), places[farthest].dot(up));
        let homes = [home, home + velocity * (times.end - times.start)];
        let away =
            is_move.then(|| [places[0].distance(homes[0]), places[parts.len()].distance(homes[1])]);
        let way: f64 = places.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let [advance, retreat] = [0, parts.len()].map(|at| (foremost - front(at)) / way);
        let rise = (places[parts.len()] - places[0]).dot(up) / way;
        Stroke {
            times,
            speed,
            strikes: false,
            heart,
            way,
            front: foremost,
            advance,
            retreat,
            rise,
            height,
            away,
        }
    }

    /// When a part begins, in whole milliseconds so that it can be typed back in.
    fn edge(&self, part: usize) -> f64 {
        let Range { start, end } = self.times;
        let time = start + (end - start) * part as f64 / self.smooth.len() as f64;
        ((1000.0 * time).round() / 1000.0).clamp(start, end)
    }
}

/// Of each run of places that the tip leaves the way that it came, the one where it turns most sharply.
fn turns(places: &[DVec3]) -> Vec<usize> {
    let legs = |at: usize, span: usize| {
        [
            places[at] - places[at.saturating_sub(span)],
            places[(at + span).min(places.len() - 1)] - places[at],
        ]
    };
    let is_turning = |&at: &usize| {
        let [arriving, leaving] = legs(at, 2 * SMOOTHING);
        arriving.dot(leaving) < -0.5 * arriving.length() * leaving.length()
    };
    let turning: Vec<_> = (0..places.len()).filter(is_turning).collect();
    let headway = |at: &usize| legs(*at, 1).into_iter().sum::<DVec3>().length();
    let sharpest =
        |run: &[usize]| run.iter().copied().min_by(|a, b| headway(a).total_cmp(&headway(b)));
    turning.chunk_by(|a, b| b - a == 1).filter_map(sharpest).collect()
}
