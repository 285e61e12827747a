//! The assets that clips come from.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::BakedFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clip {
    Bevy(AssetId<AnimationClip>),
    /// With its place in the file.
    Baked(AssetId<BakedFile>, usize),
}

/// An app may have none of these assets.
#[derive(SystemParam)]
pub(crate) struct Library<'w> {
    clips: Option<Res<'w, Assets<AnimationClip>>>,
    graphs: Option<Res<'w, Assets<AnimationGraph>>>,
    files: Option<Res<'w, Assets<BakedFile>>>,
}

impl Library<'_> {
    pub(super) fn clip(&self, id: AssetId<AnimationClip>) -> Option<&AnimationClip> {
        self.clips.as_ref()?.get(id)
    }

    pub(super) fn graph(&self, id: AssetId<AnimationGraph>) -> Option<&AnimationGraph> {
        self.graphs.as_ref()?.get(id)
    }

    pub(super) fn file(&self, id: AssetId<BakedFile>) -> Option<&BakedFile> {
        self.files.as_ref()?.get(id)
    }
}
