//! The clock of a baked character.

use bevy::prelude::*;
use bladetrace::{Baked, Swing};

use crate::reading::Reading;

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
    /// The rules for the windows of clips that start from now on. Its times are not used.
    #[reflect(ignore)]
    pub rules: Option<Swing>,
    clip: Option<String>,
    elapsed: f64,
    is_finished: bool,
}

impl Default for BakedPlayer {
    fn default() -> Self {
        let (looped, clip_time, rules, clip, elapsed, is_finished) = default();
        Self { speed: 1.0, looped, clip_time, rules, clip, elapsed, is_finished }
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

    /// Plays through a frame. It gives the clip's place in the file, and drops one that is not there.
    pub(crate) fn advance(
        &mut self,
        file: &Baked,
        dt: f64,
        unknown: impl FnOnce(String),
    ) -> Option<(usize, Reading)> {
        let known = file.clips().iter().position(|clip| Some(clip.name()) == self.clip());
        if let Some(name) = self.clip.take_if(|_| known.is_none()) {
            unknown(name);
        }
        let index = known.unwrap_or(0);
        let duration = file.clips().get(index)?.duration();
        let loops = self.looped && duration > 0.0;
        let is_past =
            |time| (self.speed > 0.0 && time >= duration) || (self.speed < 0.0 && time <= 0.0);
        let was_over = known.is_none() || (!loops && is_past(self.clip_time));
        let (start, speed) = (self.clip_time, if was_over { 0.0 } else { self.speed });
        let end = start + speed * dt;
        let has_lapped = !was_over && is_past(end);
        self.is_finished = was_over || (has_lapped && !loops);
        self.clip_time = if loops { end.rem_euclid(duration) } else { end };
        self.elapsed += dt;
        let reading = Reading {
            duration,
            seeks: [start, self.clip_time],
            speed,
            loops,
            has_lapped,
            has_finished: self.is_finished,
            elapsed: self.elapsed,
        };
        Some((index, reading))
    }
}
