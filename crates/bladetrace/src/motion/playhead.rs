//! From time to clip time: at any speed, looped or backwards.

use super::MAX_TIME;
use crate::error::{Error, within};

/// Maps time to clip time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Playhead {
    pub time: f64,
    pub clip_time: f64,
    pub speed: f64,
    pub looped: bool,
}

impl Playhead {
    const MAX_SPEED: f64 = 1000.0;
    const MAX_LAPS_PER_SECOND: f64 = 1000.0;

    pub(crate) fn check(&self, duration: f64) -> Result<(), Error> {
        within("the playback's start", self.time, -MAX_TIME, MAX_TIME)?;
        within("the clip time", self.clip_time, -MAX_TIME, MAX_TIME)?;
        let mut fastest = Self::MAX_SPEED;
        if self.looped {
            within("a loop's duration", duration, 1e-3, MAX_TIME)?;
            fastest = fastest.min(Self::MAX_LAPS_PER_SECOND * duration);
        }
        within("the speed", self.speed, -fastest, fastest).map(drop)
    }

    /// The clip time, before it is wrapped or held.
    #[inline]
    pub(crate) fn unbounded_at(&self, time: f64) -> f64 {
        self.clip_time + (time - self.time) * self.speed
    }

    /// The clip time, wrapped or held.
    #[inline]
    pub(crate) fn clip_time_at(&self, time: f64, duration: f64) -> f64 {
        match self.looped {
            // `rem_euclid` would be a slow call.
            true => {
                let unbounded = self.unbounded_at(time);
                let rest = unbounded - (unbounded / duration) as i64 as f64 * duration;
                (if rest < 0.0 { rest + duration } else { rest }).clamp(0.0, duration)
            }
            false => self.unbounded_at(time).clamp(0.0, duration),
        }
    }

    /// When the unbounded clip time passes `clip_time`. The speed must not be zero.
    #[inline]
    pub(crate) fn time_at(&self, clip_time: f64) -> f64 {
        self.time + (clip_time - self.clip_time) / self.speed
    }

    /// Goes on from `now` at another speed. `heading` is the sign of the last speed that was not zero.
    pub(crate) fn at_speed(&self, speed: f64, now: f64, heading: f64, duration: f64) -> Self {
        let mut clip_time = self.unbounded_at(now);
        // A clip that is held at an end turns back from there, however long it was held.
        if !self.looped && speed * heading < 0.0 {
            clip_time = clip_time.clamp(0.0, duration);
        }
        Self { time: now, clip_time, speed, ..*self }
    }

    /// Goes on at `now` from another clip time. In a loop, that is in the nearest lap.
    pub(crate) fn at_clip_time(&self, clip_time: f64, now: f64, duration: f64) -> Self {
        let laps = ((self.unbounded_at(now) - clip_time) / duration).round();
        let clip_time = if self.looped { clip_time + laps * duration } else { clip_time };
        Self { time: now, clip_time, ..*self }
    }
}

/// The sign of `speed`, or the heading so far if that is zero.
pub(crate) fn heading(speed: f64, so_far: f64) -> f64 {
    if speed == 0.0 { so_far } else { speed.signum() }
}
