//! Tracks are large and shared, so each is stored once.

use std::collections::BTreeMap;

use crate::track::Track;

/// Numbers the distinct tracks in the order of their first use.
#[derive(Default)]
pub(crate) struct TrackTable {
    by_bytes: BTreeMap<Vec<u8>, u32>,
    /// Spares encoding a shared track for each of its uses.
    by_identity: BTreeMap<usize, u32>,
}

impl TrackTable {
    pub(crate) fn place(&mut self, track: &Track) -> u32 {
        *self.by_identity.entry(track.identity()).or_insert_with(|| {
            let next = self.by_bytes.len() as u32;
            *self.by_bytes.entry(track.to_bytes()).or_insert(next)
        })
    }

    pub(crate) fn in_order(self) -> Vec<Vec<u8>> {
        let mut tracks: Vec<_> = self.by_bytes.into_iter().collect();
        tracks.sort_by_key(|&(_, place)| place);
        tracks.into_iter().map(|(bytes, _)| bytes).collect()
    }
}
