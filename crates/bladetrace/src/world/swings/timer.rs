//! A deadline on a body's clock.

use crate::animation::Rig;
use crate::motion::NEVER;

/// A time to come, which a hit-stop or a change of rate moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Timer {
    /// In the world's time, as things stand.
    pub time: f64,
    /// On the body's clock. With [`NEVER`], it keeps to the world's.
    pub(super) reading: f64,
}

impl Timer {
    /// One that nothing moves.
    pub(crate) fn fixed(time: f64) -> Self {
        Self { time, reading: NEVER }
    }

    /// For a reading of a body's clock, but no earlier than a time.
    pub(super) fn at_reading(rig: &Rig, reading: f64, earliest: f64) -> Self {
        let time = if reading < NEVER { rig.time_of(reading) } else { NEVER };
        Self { time: time.max(earliest), reading }
    }

    /// For a time that a caller gives `now`.
    pub(crate) fn at(rig: &Rig, time: f64, now: f64) -> Self {
        match now < time && time < NEVER {
            true => Self::at_reading(rig, rig.reading_for(time, now, 0.0).min(NEVER), now),
            false => Self::fixed(time),
        }
    }

    /// For so many of a body's seconds after a time.
    pub(crate) fn after(rig: &Rig, time: f64, seconds: f64) -> Self {
        Self::at_reading(rig, (rig.reading_at(time) + seconds).min(NEVER), time.next_up())
    }

    /// For a time that has allowed for the clock as it stands.
    pub(super) fn adopted(rig: &Rig, time: f64) -> Self {
        let runs = rig.stack().clock.rate > 0.0 && time < NEVER;
        Self { time, reading: if runs { rig.reading_at(time).min(NEVER) } else { NEVER } }
    }

    /// Follows a clock that has just been changed.
    pub(super) fn follow(&mut self, rig: &Rig, now: f64) {
        if self.time > now && self.reading < NEVER {
            *self = Self::at_reading(rig, self.reading, now);
        }
    }
}
