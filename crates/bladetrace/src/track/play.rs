//! Playing a track: at any speed, looped or backwards.

use glam::DAffine3;

use super::{Cubic, Track};
use crate::error::Error;
use crate::motion::Playhead;
use crate::shape::Ball;

/// How a [`Track`] is played. The clip time is `clip_start + (time − start) · speed`, looped or else
/// held at both ends.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Playback {
    pub(crate) track: Track,
    pub(crate) start: Option<f64>,
    clip_start: Option<f64>,
    speed: f64,
    looped: bool,
}

impl Playback {
    /// Plays `track` once, from its beginning, at its own speed.
    pub fn new(track: &Track) -> Self {
        Self { track: track.clone(), start: None, clip_start: None, speed: 1.0, looped: false }
    }

    /// The time at which the clip time is [`clip_start`](Self::clip_start). By default that is now
    /// in a [`World`](crate::World), and 0 in a [`Sweep`](crate::Sweep) or a scene.
    pub fn start(self, time: impl Into<Option<f64>>) -> Self {
        Self { start: time.into(), ..self }
    }

    /// The clip time to play from. By default that is the clip's beginning, or its end for a
    /// negative speed.
    pub fn clip_start(self, clip_time: impl Into<Option<f64>>) -> Self {
        Self { clip_start: clip_time.into(), ..self }
    }

    /// Clip seconds per second. Zero freezes; less plays backwards.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Whether the clip repeats. If its end and its beginning differ, that jump is not swept.
    pub fn looped(self, looped: bool) -> Self {
        Self { looped, ..self }
    }

    /// What is played.
    pub fn get_track(&self) -> &Track {
        &self.track
    }

    /// What [`Self::start`] set.
    pub fn get_start(&self) -> Option<f64> {
        self.start
    }

    /// What [`Self::clip_start`] set, or its default.
    pub fn get_clip_start(&self) -> f64 {
        self.clip_start.unwrap_or(if self.speed < 0.0 { self.track.duration() } else { 0.0 })
    }

    /// What [`Self::speed`] set.
    pub fn get_speed(&self) -> f64 {
        self.speed
    }

    /// What [`Self::looped`] set.
    pub fn get_looped(&self) -> bool {
        self.looped
    }

    /// Refuses a time or a speed that is not finite or is out of range, as every call that takes a
    /// playback does. The speed goes up to ±1000, and a loop to 1000 laps a second.
    pub fn check(&self) -> Result<(), Error> {
        self.begin(0.0).map(drop)
    }

    /// Checks the numbers and fills in the defaults.
    pub(crate) fn begin(&self, now: f64) -> Result<Play, Error> {
        let duration = self.track.duration();
        let playhead = Playhead {
            time: self.start.unwrap_or(now),
            clip_time: self.get_clip_start(),
            speed: self.speed,
            looped: self.looped && duration > 0.0,
        };
        playhead.check(duration)?;
        Ok(Play { track: self.track.clone(), playhead })
    }
}

/// A track that is being played.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Play {
    pub track: Track,
    pub playhead: Playhead,
}

impl Play {
    /// The playback that begins this play again.
    pub(crate) fn playback(&self) -> Playback {
        let Playhead { time, clip_time, speed, looped } = self.playhead;
        Playback {
            track: self.track.clone(),
            start: Some(time),
            clip_start: Some(clip_time),
            speed,
            looped,
        }
    }

    /// The clip time at `time`, wrapped or held.
    pub(crate) fn clip_time_at(&self, time: f64) -> f64 {
        self.playhead.clip_time_at(time, self.track.duration())
    }

    /// The cubic that plays from `time` on, and a later time until which it does.
    pub(crate) fn excerpt_at(&self, time: f64) -> (Excerpt<'_>, f64) {
        let (data, playhead, duration) = (&*self.track.0, &self.playhead, self.track.duration());
        let (unbounded, clip_time) = (playhead.unbounded_at(time), self.clip_time_at(time));
        // Backwards, a loop's beginning is the end of the lap before.
        let wraps = playhead.looped && playhead.speed < 0.0 && clip_time == 0.0;
        let clip_time = if wraps { duration } else { clip_time };
        let passed =
            |&start: &f64| start < clip_time || (start == clip_time && playhead.speed >= 0.0);
        let index = data.starts.partition_point(passed).saturating_sub(1);
        let mut excerpt = Excerpt {
            cubic: &data.cubics[index],
            lengthening: data.lengthening,
            time,
            u: 0.0,
            rate: 0.0,
        };
        // The clip time still to go until the cubic is left, or a held clip begins to move.
        let mut to_go = f64::INFINITY;
        if !playhead.looped && (unbounded - clip_time) * playhead.speed < 0.0 {
            to_go = clip_time - unbounded;
            if clip_time == duration {
                excerpt.cubic = &data.cubics[data.cubics.len() - 1];
            }
        } else if let Some(&next) = data.starts.get(index + 1) {
            let (start, length) = (data.starts[index], next - data.starts[index]);
            if playhead.speed > 0.0 || clip_time > 0.0 {
                (excerpt.u, excerpt.rate) = ((clip_time - start) / length, playhead.speed / length);
                to_go = if playhead.speed < 0.0 { start } else { next } - clip_time;
            }
        } else if playhead.looped {
            // Rounding can wrap a time just before the beginning to the very end.
            to_go = 0.0;
        }
        let seconds =
            if playhead.speed == 0.0 { f64::INFINITY } else { (to_go / playhead.speed).abs() };
        // Each rounding here is less than this, so the next call gets past the boundary.
        let least = f64::EPSILON * (time.abs().max(playhead.time.abs()) + duration.max(1.0));
        let least = least.max(f64::EPSILON * (unbounded / playhead.speed).abs());
        (excerpt, time + seconds.max(least))
    }
}

/// One cubic of a track, laid out in time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Excerpt<'a> {
    cubic: &'a Cubic,
    lengthening: f64,
    /// The cubic is at `u` at this time, and goes on at `rate` per second.
    pub time: f64,
    u: f64,
    rate: f64,
}

impl Excerpt<'_> {
    pub(crate) fn frozen(self) -> Self {
        Self { rate: 0.0, ..self }
    }

    /// The transform `later` seconds after `time`.
    #[inline]
    pub(crate) fn at(&self, time: f64, later: f64) -> DAffine3 {
        self.cubic.at(self.u_at(time, later))
    }

    /// Balls that hold the bone's balls `inner` from one time to another.
    #[inline]
    pub(crate) fn balls(&self, inner: [Ball; 2], [start, end]: [f64; 2]) -> [Ball; 2] {
        let range = [self.u_at(start, 0.0), self.u_at(end, 0.0)];
        [
            self.cubic.ball(inner[0], range, self.lengthening),
            self.cubic.ball(inner[1], range, self.lengthening),
        ]
    }

    /// Where time is too coarse to tell the cubic's end, the span can outlast it.
    #[inline]
    fn u_at(&self, time: f64, later: f64) -> f64 {
        (self.u + (time - self.time + later) * self.rate).clamp(0.0, 1.0)
    }
}
