//! Tracks, skeletons and clips are large and shared, so each is stored once.

use std::collections::BTreeMap;

use crate::track::Track;

/// Numbers distinct things in the order of their first use.
#[derive(Default)]
pub(crate) struct Table {
    by_bytes: BTreeMap<Vec<u8>, u32>,
    /// Spares encoding a shared thing for each of its uses.
    by_identity: BTreeMap<[usize; 2], u32>,
}

impl Table {
    /// Equal identities must mean equal bytes.
    pub(super) fn place(&mut self, identity: [usize; 2], bytes: impl FnOnce() -> Vec<u8>) -> u32 {
        *self.by_identity.entry(identity).or_insert_with(|| {
            let next = self.by_bytes.len() as u32;
            *self.by_bytes.entry(bytes()).or_insert(next)
        })
    }

    pub(crate) fn place_track(&mut self, track: &Track) -> u32 {
        self.place([track.identity(), 0], || track.to_bytes())
    }

    pub(crate) fn in_order(self) -> Vec<Vec<u8>> {
        let mut all: Vec<_> = self.by_bytes.into_iter().collect();
        all.sort_by_key(|&(_, place)| place);
        all.into_iter().map(|(bytes, _)| bytes).collect()
    }
}
