//! Keeps the tracks of Bevy's clips, so that characters that share a skeleton bake them once.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::{Error, Track};

use super::chain::{Chain, JointKey};

/// Only offsets that never repeat fill the cache. Colliders keep the tracks that they use.
const MAX_TRACKS: usize = 1 << 14;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    clip: AssetId<AnimationClip>,
    joints: Vec<JointKey>,
    reach_and_tolerance: [u64; 2],
}

#[derive(Resource, Default)]
pub(crate) struct Tracks {
    baked: HashMap<Key, Result<Track, Error>>,
    /// The clips that were changed or dropped since the last frame.
    pub(super) changed: Vec<AssetId<AnimationClip>>,
}

impl Tracks {
    pub(super) fn get(
        &mut self,
        clip: AssetId<AnimationClip>,
        chain: &Chain,
        reach: f64,
        tolerance: f64,
    ) -> Result<Track, Error> {
        if self.baked.len() >= MAX_TRACKS {
            self.baked.clear();
        }
        let joints = chain.key();
        let key = Key { clip, joints, reach_and_tolerance: [reach, tolerance].map(f64::to_bits) };
        self.baked.entry(key).or_insert_with(|| chain.bake(reach, tolerance)).clone()
    }
}

pub(crate) fn forget_changed_clips(
    mut tracks: ResMut<Tracks>,
    events: Option<MessageReader<AssetEvent<AnimationClip>>>,
) {
    tracks.changed.clear();
    let Some(mut events) = events else { return };
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event {
            tracks.baked.retain(|key, _| key.clip != id);
            tracks.changed.push(id);
        }
    }
}
