//! One clip of a baked character.

use crate::animation::Clip;
use crate::world::Swing;

/// A clip of a [`Baked`](super::Baked) character, with its name and its rules.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedClip {
    pub(super) name: String,
    pub(super) clip: Clip,
    pub(super) rules: Swing,
}

impl BakedClip {
    /// Its name, which no other clip in the file has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its keys and windows.
    pub fn animation(&self) -> &Clip {
        &self.clip
    }

    /// The [rules](super::Baked::set_rules) for the swings in its windows.
    pub fn rules(&self) -> &Swing {
        &self.rules
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f64 {
        self.clip.duration()
    }
}
