//! A body's own time.

use crate::error::{Error, within};
use crate::motion::{MAX_TIME, NEVER};

/// Maps the world's time to a body's, in which all its layers run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    pub time: f64,
    pub reading: f64,
    pub rate: f64,
}

impl Clock {
    /// Reads the world's time, with no rounding.
    pub(crate) const WORLD: Self = Self { time: 0.0, reading: 0.0, rate: 1.0 };
    const MAX_RATE: f64 = 1000.0;

    pub(crate) fn check(&self) -> Result<(), Error> {
        within("the time", self.time, -MAX_TIME, MAX_TIME)?;
        within("the body's time", self.reading, -MAX_TIME, MAX_TIME)?;
        within("the rate", self.rate, 0.0, Self::MAX_RATE).map(drop)
    }

    #[inline]
    pub(crate) fn reading_at(&self, time: f64) -> f64 {
        self.reading + (time - self.time) * self.rate
    }

    /// When it comes to a reading. One that stands still has always shown it, or never will.
    pub(crate) fn time_of(&self, reading: f64) -> f64 {
        match self.rate {
            0.0 if reading <= self.reading => -NEVER,
            0.0 => NEVER,
            rate => (self.time + (reading - self.reading) / rate).clamp(-NEVER, NEVER),
        }
    }

    /// The reading that a caller means by a time. A clock that stands is taken to run on from `now`.
    pub(crate) fn reading_for(&self, time: f64, now: f64) -> f64 {
        if self.rate == 0.0 { self.reading + (time - now) } else { self.reading_at(time) }
    }

    /// Goes on from `now` at another rate.
    pub(crate) fn at_rate(&self, rate: f64, now: f64) -> Self {
        Self { time: now, reading: self.reading_at(now), rate }
    }
}
