//! One clip of a baked character.

use std::ops::Range;

use super::{BakedCollider, count};
use crate::error::{Error, within};
use crate::tolerance::Tolerance;
use crate::track::Track;
use crate::world::{Role, Swing};

/// How all the colliders of a [`Baked`](super::Baked) character move through one clip.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedClip {
    pub(super) name: String,
    pub(super) tracks: Vec<BakedTrack>,
}

impl BakedClip {
    /// Its name, which no other clip in the file has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length of its longest track, in seconds.
    pub fn duration(&self) -> f64 {
        self.tracks.iter().map(|baked| baked.track.duration()).fold(0.0, f64::max)
    }

    /// One track for each of the [colliders](super::Baked::colliders), in their order.
    pub fn tracks(&self) -> &[BakedTrack] {
        &self.tracks
    }
}

/// One collider's part in a clip.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct BakedTrack {
    /// How its bone moves, relative to the character's root.
    pub track: Track,
    /// When it is live, in clip time and within the track. Only a weapon has windows.
    pub windows: Vec<Range<f64>>,
}

impl BakedTrack {
    /// The most windows on one track.
    pub const MAX_WINDOWS: usize = 1 << 16;

    /// A track with no windows.
    pub fn new(track: &Track) -> Self {
        Self { track: track.clone(), windows: Vec::new() }
    }

    /// Adds to [`windows`](Self::windows).
    pub fn window(mut self, window: Range<f64>) -> Self {
        self.windows.push(window);
        self
    }

    /// The windows with the default rules, for [`World::set_windows`](crate::World::set_windows).
    pub fn swings(&self) -> Vec<Swing> {
        self.windows.iter().cloned().map(Swing::during).collect()
    }

    /// Refuses now what a world would refuse in the middle of a match.
    pub(super) fn check(
        &self,
        collider: &BakedCollider,
        tolerance: Tolerance,
    ) -> Result<(), Error> {
        self.track.check_use(collider.shape.reach(), 1.0, tolerance)?;
        count("the number of windows", self.windows.len(), 0, Self::MAX_WINDOWS)?;
        if collider.role != Role::Weapon && !self.windows.is_empty() {
            return Err(Error::NotAWeapon);
        }
        for window in &self.windows {
            within("the window's start", window.start, 0.0, self.track.duration())?;
            within("the window's end", window.end, window.start, self.track.duration())?;
        }
        Ok(())
    }
}
