//! When each clip makes weapons live.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::Swing;

/// The times in each clip at which weapons are live, for every character that plays it.
///
/// Each time that a clip enters a window, a swing with the window's rules begins. It is cancelled
/// if the clip is stopped, restarted, or left by `AnimationTransitions`.
#[derive(Resource, Default, Debug)]
pub struct HitWindows(HashMap<AssetId<AnimationClip>, Vec<Window>>);

#[derive(Debug)]
pub(crate) struct Window {
    /// The name of the weapon, or of a bone above it.
    pub only_on: Option<Name>,
    pub swing: Swing,
}

impl HitWindows {
    /// Adds a window, in clip time, for all of a character's weapons. The clip may still be loading.
    pub fn add(&mut self, clip: impl Into<AssetId<AnimationClip>>, window: Swing) -> &mut Self {
        self.0.entry(clip.into()).or_default().push(Window { only_on: None, swing: window });
        self
    }

    /// Adds a window only for the weapons that have this `Name` or hang below a bone that has it.
    pub fn add_on(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        name: impl Into<Name>,
        window: Swing,
    ) -> &mut Self {
        let window = Window { only_on: Some(name.into()), swing: window };
        self.0.entry(clip.into()).or_default().push(window);
        self
    }

    /// Removes a clip's windows. One that is open runs to its end.
    pub fn clear(&mut self, clip: impl Into<AssetId<AnimationClip>>) -> &mut Self {
        self.0.remove(&clip.into());
        self
    }

    pub(crate) fn of(&self, clip: AssetId<AnimationClip>) -> &[Window] {
        self.0.get(&clip).map_or(&[], Vec::as_slice)
    }
}
