//! The surface that a blade sweeps.

use serde::Serialize;

use super::Point;
use crate::methods::Placed;

/// A pose is left out if its neighbours tell it to within this many tolerances.
const FLATNESS: f64 = 3.0;
const MOST_LEFT_OUT: usize = 32;
/// A step this many times as long as those on both sides of it is a jump.
const JUMP_RATIO: f64 = 16.0;

#[derive(Serialize)]
pub struct Ribbon {
    /// Whether it is single poses, with nothing between them.
    pub stepped: bool,
    pub times: Vec<f64>,
    /// The hilt and the tip at each time.
    pub blades: Vec<[Point; 2]>,
}

impl Ribbon {
    pub fn steps(blades: impl IntoIterator<Item = Placed>) -> Self {
        let (times, blades) =
            blades.into_iter().map(|b| (b.time, [b.a.into(), b.b.into()])).unzip();
        Self { stepped: true, times, blades }
    }

    /// The part of an evenly sampled motion that lies in a window, cut where it jumps.
    pub fn swept(blades: &[Placed], window: [f64; 2], tolerance: f64) -> Vec<Self> {
        let step = |i: usize| blades.get(i..i.wrapping_add(2)).map(|pair| pair[0].travel(&pair[1]));
        let mut index = 0_usize;
        let stretches = blades.chunk_by(|from, to| {
            let around =
                [index.wrapping_sub(1), index + 1].into_iter().filter_map(step).reduce(f64::max);
            index += 1;
            around.is_none_or(|around| from.travel(to) <= JUMP_RATIO * around.max(tolerance))
        });
        let inside =
            stretches.map(|stretch| clipped(stretch, window)).filter(|part| !part.is_empty());
        let ribbon = |part: Vec<_>| Self {
            stepped: false,
            ..Self::steps(thinned(&part, FLATNESS * tolerance))
        };
        inside.map(ribbon).collect()
    }
}

fn clipped(blades: &[Placed], [start, end]: [f64; 2]) -> Vec<Placed> {
    let mut kept = Vec::new();
    for pair in blades.windows(2).filter(|pair| pair[1].time > start && pair[0].time < end) {
        let at = |time: f64| {
            pair[0].lerp(&pair[1], (time - pair[0].time) / (pair[1].time - pair[0].time))
        };
        if kept.is_empty() {
            kept.push(at(start.max(pair[0].time)));
        }
        kept.push(at(end.min(pair[1].time)));
    }
    kept
}

fn thinned(blades: &[Placed], flatness: f64) -> Vec<Placed> {
    let is_straight = |run: &[Placed]| {
        let (first, last) = (&run[0], &run[run.len() - 1]);
        let guess = |time: f64| first.lerp(last, (time - first.time) / (last.time - first.time));
        run.iter().all(|blade| blade.travel(&guess(blade.time)) <= flatness)
    };
    let (mut kept, mut from) = (vec![blades[0]], 0);
    while from + 1 < blades.len() {
        let further = (from + 2..blades.len()).take(MOST_LEFT_OUT);
        from = further.take_while(|&to| is_straight(&blades[from..=to])).last().unwrap_or(from + 1);
        kept.push(blades[from]);
    }
    kept
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;

    #[test]
    fn a_sweep_is_cut_at_its_window_and_at_a_jump() {
        let blade = |time: f64| {
            let a = DVec3::X * (time + if time > 10.5 { 100.0 } else { 0.0 });
            Placed { time, a, b: a + DVec3::Y, radius: 0.0 }
        };
        let blades: Vec<_> = (0..=20).map(f64::from).map(blade).collect();
        let ribbons = Ribbon::swept(&blades, [2.5, 17.5], 0.001);
        assert_eq!(
            ribbons.iter().map(|r| &r.times[..]).collect::<Vec<_>>(),
            [[2.5, 10.0], [11.0, 17.5]]
        );
        assert_eq!(ribbons[1].blades[1], [[117.5, 0.0, 0.0], [117.5, 1.0, 0.0]]);
    }
}
