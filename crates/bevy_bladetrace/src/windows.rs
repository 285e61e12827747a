//! When each clip makes weapons live.

use std::ops::Range;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::{Role, Swing};

/// The times in each clip at which weapons are live, for every character that plays it.
///
/// Each time that a clip enters a window, a swing with the window's rules begins. It is cancelled
/// if the clip is stopped, restarted, or left by `AnimationTransitions`.
#[derive(Resource, Default, Debug)]
pub struct HitWindows(HashMap<AssetId<AnimationClip>, Marks>);

#[derive(Default, Debug)]
struct Marks {
    windows: Vec<Window>,
    notifies: Vec<(String, Range<f64>)>,
}

#[derive(Debug)]
pub(crate) struct Window {
    /// The name of the weapon, or of a bone above it.
    pub only_on: Option<Name>,
    pub role: Role,
    pub swing: Swing,
}

impl HitWindows {
    /// Adds a window, in clip time, for all of a character's weapons. The clip may still be loading.
    pub fn add(&mut self, clip: impl Into<AssetId<AnimationClip>>, window: Swing) -> &mut Self {
        self.push(clip.into(), None, Role::Weapon, window)
    }

    /// Adds a window only for the weapons that have this `Name` or hang below a bone that has it.
    pub fn add_on(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        name: impl Into<Name>,
        window: Swing,
    ) -> &mut Self {
        self.push(clip.into(), Some(name.into()), Role::Weapon, window)
    }

    /// Adds a window, in clip time, in which a character's blockers [parry](crate::Strike::is_parry).
    pub fn add_parry(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        times: Range<f64>,
    ) -> &mut Self {
        self.push(clip.into(), None, Role::Blocker, Swing::during(times))
    }

    /// Adds a window, in clip time, in which a character's hurtboxes cannot be hit: a dodge's i-frames.
    pub fn add_invulnerable(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        times: Range<f64>,
    ) -> &mut Self {
        self.push(clip.into(), None, Role::Hurtbox, Swing::during(times))
    }

    /// Adds a named span of clip time, or with no length an instant, which gives a [`Notify`](crate::Notify). Unlike
    /// Bevy's animation events, that comes at its own instant, in order with the hits.
    pub fn add_notify(
        &mut self,
        clip: impl Into<AssetId<AnimationClip>>,
        name: impl Into<String>,
        times: Range<f64>,
    ) -> &mut Self {
        self.0.entry(clip.into()).or_default().notifies.push((name.into(), times));
        self
    }

    fn push(
        &mut self,
        clip: AssetId<AnimationClip>,
        only_on: Option<Name>,
        role: Role,
        swing: Swing,
    ) -> &mut Self {
        self.0.entry(clip).or_default().windows.push(Window { only_on, role, swing });
        self
    }

    /// Removes a clip's windows and notifies. One that is open runs to its end.
    pub fn clear(&mut self, clip: impl Into<AssetId<AnimationClip>>) -> &mut Self {
        self.0.remove(&clip.into());
        self
    }

    pub(crate) fn of(&self, clip: AssetId<AnimationClip>) -> &[Window] {
        self.0.get(&clip).map_or(&[], |own| &own.windows)
    }

    pub(crate) fn notifies(&self, clip: AssetId<AnimationClip>) -> &[(String, Range<f64>)] {
        self.0.get(&clip).map_or(&[], |own| &own.notifies)
    }
}
