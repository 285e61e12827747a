//! Playing a track: at any speed, looped or backwards.

use super::Track;
use crate::animation::{Clips, Level, Mix, Playing, Rig, Source, Stack};
use crate::error::Error;
use crate::motion::{MAX_TIME, NEVER, Path, Playhead, heading};

/// How a [`Track`] is played. The clip time is `clip_start + (time − start) · speed`, looped or else
/// held at both ends.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Playback {
    pub(crate) track: Track,
    pub(crate) start: Option<f64>,
    pub(crate) clip_start: Option<f64>,
    pub(crate) speed: f64,
    pub(crate) looped: bool,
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
    pub(crate) fn begin(&self, now: f64) -> Result<Playhead, Error> {
        let duration = self.track.duration();
        let playhead = Playhead {
            time: self.start.unwrap_or(now),
            clip_time: self.get_clip_start(),
            speed: self.speed,
            looped: self.looped && duration > 0.0,
        };
        playhead.check(duration)?;
        Ok(playhead)
    }
}

impl Track {
    /// A layer that has always played this track. If it stands still, it may count as heading `backwards`.
    pub(crate) fn layer(&self, playhead: Playhead, backwards: bool) -> Playing {
        let clips = Clips {
            clips: [(self.clip().clone(), Level::Steady(1.0))].into(),
            is_additive: false,
            from_rest: false,
            subtracts: false,
            playhead,
            speed: playhead.speed,
            heading: heading(playhead.speed, if backwards { -1.0 } else { 1.0 }),
            fade_out: None,
            branch: None,
            track: Some(self.clone()),
        };
        Playing {
            slot: 0,
            serial: 1,
            since: -MAX_TIME,
            fade_in: 0.0,
            weight: Level::Steady(1.0),
            mask: None,
            source: Source::Clips(clips),
            guards: Default::default(),
        }
    }

    /// A rig that plays that layer, and nothing else.
    pub(crate) fn rig(&self, playhead: Playhead) -> Rig {
        let mut rig = Rig::new(self.clip().skeleton(), Mix::default(), Path::Screw);
        rig.stacks.set(
            -NEVER,
            Stack { layers: [self.layer(playhead, false)].into(), played: 1, ..Stack::default() },
        );
        rig
    }
}
