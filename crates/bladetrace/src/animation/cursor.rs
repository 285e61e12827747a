//! A place among timed keys.

/// A place on a curve, given so that rounding cannot carry it past a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The time that chooses the two keys.
    pub anchor: f64,
    /// How fast the curve's time runs.
    pub speed: f64,
}

impl Cursor {
    pub(super) fn at(time: f64) -> Self {
        Self { anchor: time, speed: 1.0 }
    }

    /// How many of these times lie behind it.
    #[inline]
    pub(super) fn rank(&self, times: &[f64]) -> usize {
        if let [first, _, _, .., last] = *times {
            // Most keys are evenly spaced.
            let guess =
                ((self.anchor - first) / (last - first) * (times.len() - 1) as f64) as usize;
            if guess < times.len() - 1
                && times[guess] < self.anchor
                && self.anchor < times[guess + 1]
            {
                return guess + 1;
            }
        }
        match self.speed < 0.0 {
            true => times.partition_point(|&time| time < self.anchor),
            false => times.partition_point(|&time| time <= self.anchor),
        }
    }

    /// The seconds from the anchor until it comes to one of these times.
    pub(super) fn seconds_to(&self, times: &[f64]) -> f64 {
        let next = self.rank(times).wrapping_sub((self.speed < 0.0).into());
        let next = times.get(next).filter(|_| self.speed != 0.0);
        next.map_or(f64::INFINITY, |time| (time - self.anchor) / self.speed)
    }
}
