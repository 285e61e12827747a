//! The large things that a saved world can leave out.

use std::sync::LazyLock;

use super::codec::encode;
use super::library::{Library, Shelves};
use super::table::Table;
use crate::animation::{Clip, Skeleton};
use crate::shape::Shape;
use crate::track::Track;

/// Clips, skeletons, tracks and shapes that both the saver and the loader of a world have already.
/// [`World::to_bytes_without`](crate::World::to_bytes_without) then only names them.
///
/// Both must add the same things in the same order. Make it once, as a level loads.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SharedAssets {
    /// As a file's own would begin, had it met these first.
    pub(super) shelves: Shelves,
    pub(super) track_table: Table,
    pub(super) shape_table: Table,
    /// What is at each of those places.
    pub(super) library: Library,
    pub(super) tracks: Vec<Track>,
    pub(super) shapes: Vec<Shape>,
    /// Tables know things by their addresses too, so not even a duplicate may be freed.
    given: (Vec<Skeleton>, Vec<Clip>, Vec<Track>),
}

impl SharedAssets {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn none() -> &'static Self {
        static NONE: LazyLock<SharedAssets> = LazyLock::new(SharedAssets::new);
        &NONE
    }

    /// Adds a skeleton.
    pub fn skeleton(mut self, skeleton: &Skeleton) -> Self {
        keep(&mut self.library.skeletons, self.shelves.skeleton(skeleton), skeleton);
        self.given.0.push(skeleton.clone());
        self
    }

    /// Adds a clip, and its skeleton.
    pub fn clip(self, clip: &Clip) -> Self {
        let mut assets = self.skeleton(clip.skeleton());
        keep(&mut assets.library.clips, assets.shelves.clip(clip), clip);
        assets.given.1.push(clip.clone());
        assets
    }

    /// Adds a track.
    pub fn track(mut self, track: &Track) -> Self {
        keep(&mut self.tracks, self.track_table.place_track(track), track);
        self.given.2.push(track.clone());
        self
    }

    /// Adds a shape, such as a level's mesh.
    pub fn shape(mut self, shape: impl Into<Shape>) -> Self {
        let shape = shape.into();
        keep(&mut self.shapes, self.shape_table.place_bytes(encode(&shape)), &shape);
        self
    }

    /// It tells one set from another. An empty one has none.
    pub(crate) fn checksum(&self) -> Option<u32> {
        let tables =
            [&self.shelves.skeletons, &self.shelves.clips, &self.track_table, &self.shape_table];
        let is_empty = tables.iter().all(|table| table.len() == 0);
        (!is_empty).then(|| crc32fast::hash(&encode(&tables.map(Table::checksum))))
    }
}

/// Unless an equal one has that place already.
fn keep<T: Clone>(list: &mut Vec<T>, place: u32, item: &T) {
    if place as usize == list.len() {
        list.push(item.clone());
    }
}
