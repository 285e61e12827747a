//! A body's own time.

use crate::error::{Error, within};
use crate::motion::{MAX_TIME, NEVER};

/// Maps the world's time to a body's, in which all its layers run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    pub time: f64,
    pub reading: f64,
    pub rate: f64,
    /// It stands still until `time`: a hit-stop.
    pub is_held: bool,
}

impl Clock {
    /// Reads the world's time, with no rounding.
    pub(crate) const WORLD: Self = Self { time: 0.0, reading: 0.0, rate: 1.0, is_held: false };
    const MAX_RATE: f64 = 1000.0;

    pub(crate) fn check(&self) -> Result<(), Error> {
        within("the time", self.time, -MAX_TIME, MAX_TIME)?;
        within("the body's time", self.reading, -MAX_TIME, MAX_TIME)?;
        within("the rate", self.rate, 0.0, Self::MAX_RATE).map(drop)
    }

    #[inline]
    pub(crate) fn held_until(&self) -> f64 {
        if self.is_held { self.time } else { -NEVER }
    }

    #[inline]
    pub(crate) fn reading_at(&self, time: f64) -> f64 {
        self.reading + (time.max(self.held_until()) - self.time) * self.rate
    }

    /// When it comes to a reading. While it stands still, it has always shown what it shows.
    pub(crate) fn time_of(&self, reading: f64) -> f64 {
        match self.rate {
            rate if (rate == 0.0 || self.is_held) && reading <= self.reading => -NEVER,
            0.0 => NEVER,
            rate => (self.time + (reading - self.reading) / rate).clamp(-NEVER, NEVER),
        }
    }

    /// The reading that a caller means by a time. A clock that stands is taken to run on from `now`.
    pub(crate) fn reading_for(&self, time: f64, now: f64) -> f64 {
        match self.rate {
            0.0 => self.reading + (time - now),
            rate if now < self.held_until() => self.reading + (time - now) * rate,
            rate => self.reading + (time - self.time) * rate,
        }
    }

    /// Goes on at another rate, from `now` or from the end of its hold.
    pub(crate) fn at_rate(&self, rate: f64, now: f64) -> Self {
        match now < self.held_until() {
            true => Self { rate, ..*self },
            false => Self { time: now, reading: self.reading_at(now), rate, is_held: false },
        }
    }

    /// Stands still from one time until another.
    pub(crate) fn held(&self, [now, until]: [f64; 2]) -> Self {
        Self { time: until, reading: self.reading_at(now), is_held: true, ..*self }
    }
}
