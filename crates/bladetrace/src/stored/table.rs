//! Tracks, skeletons and clips are large and shared, so each is stored once.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::track::Track;

/// Numbers distinct things in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    by_bytes: BTreeMap<Arc<[u8]>, u32>,
    /// Spares encoding a shared thing for each of its uses.
    by_identity: BTreeMap<[usize; 2], u32>,
    /// How many of the first are [shared](super::SharedAssets), and so left out.
    lent: usize,
    checksum: u32,
}

impl Table {
    /// Equal identities must mean equal bytes.
    pub(super) fn place(&mut self, identity: [usize; 2], bytes: impl FnOnce() -> Vec<u8>) -> u32 {
        let known = self.by_identity.get(&identity).copied();
        let place = known.unwrap_or_else(|| self.place_bytes(bytes()));
        self.by_identity.insert(identity, place);
        place
    }

    pub(super) fn place_bytes(&mut self, bytes: Vec<u8>) -> u32 {
        self.find(&bytes).unwrap_or_else(|| {
            let (place, mut hasher) =
                (self.len() as u32, crc32fast::Hasher::new_with_initial(self.checksum));
            hasher.update(&bytes);
            self.checksum = hasher.finalize();
            self.by_bytes.insert(bytes.into(), place);
            place
        })
    }

    pub(super) fn place_track(&mut self, track: &Track) -> u32 {
        self.place([track.identity(), 0], || track.to_bytes())
    }

    pub(super) fn find(&self, bytes: &[u8]) -> Option<u32> {
        self.by_bytes.get(bytes).copied()
    }

    pub(super) fn len(&self) -> usize {
        self.by_bytes.len()
    }

    pub(super) fn checksum(&self) -> u32 {
        self.checksum
    }

    /// A table that goes on from this one, and leaves out what this has.
    pub(super) fn lend(&self) -> Self {
        Self { lent: self.len(), ..self.clone() }
    }

    pub(super) fn in_order(self) -> Vec<Vec<u8>> {
        let mut all: Vec<_> = self.by_bytes.into_iter().collect();
        all.sort_by_key(|&(_, place)| place);
        all.into_iter().skip(self.lent).map(|(bytes, _)| bytes.to_vec()).collect()
    }
}
