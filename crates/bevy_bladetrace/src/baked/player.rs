//! The clock of a baked character.

use bevy::prelude::*;
use bladetrace::{Baked, Swing};

use crate::FaultCause;
use crate::fault::Faults;
use crate::follow::cue::Cue;

/// Plays one clip of a [`BakedCharacter`](super::BakedCharacter) at a time, with the file's hit
/// windows.
///
/// Until it is given a clip, the character stands harmless in the file's first pose.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
pub struct BakedPlayer {
    /// Clip seconds per second. Zero is a hit-stop; less plays backwards.
    pub speed: f64,
    /// Whether the clip repeats.
    pub looped: bool,
    /// How far the clip has played, in its own seconds. Set it to seek.
    pub clip_time: f64,
    /// Rules for the windows of clips that start from now on. Those that it sets overrule the file's. Its times are not used.
    #[reflect(ignore)]
    pub rules: Option<Swing>,
    clip: Option<String>,
    elapsed: f64,
    is_finished: bool,
    #[reflect(ignore)]
    last: Option<Cue>,
}

impl Default for BakedPlayer {
    fn default() -> Self {
        let (looped, clip_time, rules, clip, elapsed, is_finished, last) = default();
        Self { speed: 1.0, looped, clip_time, rules, clip, elapsed, is_finished, last }
    }
}

impl BakedPlayer {
    /// Plays a clip once from its beginning, at its own speed. It ends the attack under way.
    pub fn start(&mut self, clip: impl Into<String>) -> &mut Self {
        *self = Self { clip: Some(clip.into()), rules: self.rules.take(), ..default() };
        self
    }

    /// The name of its clip.
    pub fn clip(&self) -> Option<&str> {
        self.clip.as_deref()
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Plays through a frame. It drops a clip that is not in the file.
    pub(crate) fn advance(
        &mut self,
        entity: Entity,
        file: &Baked,
        dt: f64,
        faults: &mut Faults,
    ) -> Option<Cue> {
        let known = file.clips().iter().position(|clip| Some(clip.name()) == self.clip());
        if let Some(name) = self.clip.take_if(|_| known.is_none()) {
            faults.report(entity, FaultCause::NoSuchClip(name));
        }
        let index = known.unwrap_or(0);
        let duration = file.clips().get(index)?.duration();
        let (time, loops) = (self.clip_time, self.looped && duration > 0.0);
        let is_over = known.is_none() || (!loops && self.is_past(duration));
        let speed = if is_over { 0.0 } else { self.speed };
        let time = if loops { time } else { time.clamp(0.0, duration) };
        let (elapsed, weight) = (self.elapsed + dt, 1.0);
        let cue =
            Cue { index, duration, time, speed, loops, is_over, elapsed, weight, ..default() };
        (self.last, self.elapsed) = (Some(cue), elapsed);
        self.pass(dt);
        Some(cue)
    }

    /// Moves on as in the last frame, or with negative seconds takes back the end of that.
    pub(crate) fn pass(&mut self, seconds: f64) {
        let Some(Cue { speed, duration, loops, is_over, .. }) = self.last else { return };
        let time = self.clip_time + speed * seconds;
        self.clip_time = if loops { time.rem_euclid(duration) } else { time };
        self.is_finished = is_over || (!loops && self.is_past(duration));
    }

    fn is_past(&self, end: f64) -> bool {
        (self.speed > 0.0 && self.clip_time >= end) || (self.speed < 0.0 && self.clip_time <= 0.0)
    }
}
