//! How far a tip is driven out in a clip, whatever its speed.

use std::ops::Range;

use glam::DVec3;

use super::path::Path;
use super::stroke::Stance;

/// The tip at one time.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub time: f64,
    /// How far it is ahead of the hips' steady travel.
    pub front: f64,
    pub height: f64,
}

/// The tip's places outside the jumps, in order.
pub(super) struct Reach(Vec<Place>);

impl Reach {
    /// `stance` is that at the clip's start.
    pub fn measure(paths: &[Path], stance: &Stance, up: DVec3) -> Self {
        let place = |(time, tip): (f64, DVec3)| Place {
            time,
            front: (tip - stance.hips - stance.velocity * time).dot(stance.ahead),
            height: tip.dot(up),
        };
        Self(paths.iter().flat_map(Path::places).map(place).collect())
    }

    pub fn first(&self) -> Place {
        self.0.first().copied().unwrap_or_default()
    }

    pub fn foremost(&self) -> Place {
        self.0.iter().copied().max_by(|a, b| a.front.total_cmp(&b.front)).unwrap_or_default()
    }

    /// How far ahead it gets in any of these times.
    pub fn within(&self, times: &[Range<f64>]) -> f64 {
        let is_in = |place: &&Place| times.iter().any(|own| own.contains(&place.time));
        self.0.iter().filter(is_in).map(|place| place.front).fold(f64::MIN, f64::max)
    }

    /// The least height.
    pub fn floor(&self) -> f64 {
        self.0.iter().map(|place| place.height).fold(f64::MAX, f64::min)
    }

    /// Whether it is driven out behind the hips and `lift` off the floor, much farther than it is ahead.
    pub fn is_backwards(&self, lift: f64) -> bool {
        self.0.iter().min_by(|a, b| a.front.total_cmp(&b.front)).is_some_and(|rear| {
            let (first, foremost) = (self.first().front, self.foremost().front);
            // A foot that stands in front has a long way back to the hips, and that is no kick.
            let is_farther = |from: f64| from - rear.front > 1.5 * (foremost - from).max(lift);
            rear.height > self.floor() + lift && is_farther(first) && is_farther(first.min(0.0))
        })
    }
}
