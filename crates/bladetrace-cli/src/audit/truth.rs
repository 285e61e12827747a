//! What a stroke really touches: the clip itself, sampled densely, and plain capsule distances.

use std::iter::once;

use crate::methods::{Placed, Stroke, Touch};

/// The clip is sampled at its keys and at least this often, in seconds.
const COARSE_STEP: f64 = 0.001;
/// Each such step is cut into at most this many, which is enough up to 200 m/s.
const MOST_CUTS: f64 = 200.0;

#[derive(Clone, Copy, Debug)]
pub enum Fact {
    /// The blade goes in deeper than the tolerance.
    Hit(Touch),
    /// It comes within the tolerance of the surface, so either verdict is right.
    Graze,
    Clear,
}

/// The blade through a window, in steps that move it by about the tolerance.
pub struct Truth {
    blades: Vec<Placed>,
    /// How far the blade has come at each of them.
    travelled: Vec<f64>,
    tolerance: f64,
}

impl Truth {
    pub fn new(stroke: &Stroke, keys: &[f64], tolerance: f64) -> Self {
        let (start, end) = (stroke.window.start, stroke.window.end);
        let keys = &keys[keys.partition_point(|&key| key <= start)..];
        let steps = (1..).map(|step| start + f64::from(step) * COARSE_STEP);
        let mut times: Vec<_> = steps.take_while(|&time| time < end).collect();
        times.extend(keys.iter().copied().take_while(|&key| key < end).chain(once(end)));
        times.sort_by(f64::total_cmp);

        let mut last = stroke.blade_at(start);
        let (mut blades, mut travelled, mut total) = (vec![last], vec![0.0], 0.0);
        for time in times {
            let cuts =
                (last.travel(&stroke.blade_at(time)) / tolerance).ceil().clamp(1.0, MOST_CUTS);
            let step = (time - last.time) / cuts;
            for to_go in (0..cuts as u32).rev() {
                let blade = stroke.blade_at(time - f64::from(to_go) * step);
                total += last.travel(&blade);
                blades.push(blade);
                travelled.push(total);
                last = blade;
            }
        }
        Self { blades, travelled, tolerance }
    }

    /// The blade when it has come a share of its whole way.
    pub fn blade_after(&self, share: f64) -> Placed {
        let distance = share * self.travelled[self.travelled.len() - 1];
        self.blades[self.travelled.partition_point(|&so_far| so_far < distance)]
    }

    pub fn judge(&self, target: &Placed) -> Fact {
        let (mut index, mut fact) = (0, Fact::Clear);
        while let Some(blade) = self.blades.get(index) {
            let (gap, point) = blade.gap(target);
            if gap < -self.tolerance {
                return Fact::Hit(Touch { time: blade.time, point });
            } else if gap <= self.tolerance {
                fact = Fact::Graze;
            }
            // The gap cannot shrink by more than the blade moves, so these samples are clear too.
            let clear_until = self.travelled[index] + gap - self.tolerance;
            index = self.travelled.partition_point(|&so_far| so_far < clear_until).max(index + 1);
        }
        fact
    }
}
