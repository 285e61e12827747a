//! A world as bytes.
//!
//! Version 3 holds the checksum of the assets that were left out, the tracks, the library, the world's
//! state, and the states and calls of its recording. Each folder says in its `bytes` what it stores.

mod earlier;

use std::sync::Arc;

use super::calls::World;
use super::store::Store;
use super::swings::{Swings, Windows};
use super::terms::Settings;
use crate::error::Error;
use crate::stored::{FileKind, Reader, SharedAssets, Writer, encode};
use crate::tolerance::Tolerance;

const FILE: FileKind =
    FileKind { what: "saved world", signature: b"BLADEW\r\n", version: 3, max_bytes: 1 << 30 };

impl World {
    /// The largest saved world, in bytes.
    pub const MAX_BYTES: usize = FILE.max_bytes;

    /// The whole state, with a checksum, and each skeleton, clip and track once. The last step's
    /// [events](Self::events) are no part of it.
    ///
    /// It fails only past [`MAX_BYTES`](Self::MAX_BYTES), and while a step is [under way](Self::next_event).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.to_bytes_without(SharedAssets::none())
    }

    /// As [`Self::to_bytes`], but far smaller: what is among `shared` is only named.
    pub fn to_bytes_without(&self, shared: &SharedAssets) -> Result<Vec<u8>, Error> {
        self.check_between_steps()?;
        let mut out = Writer::new(shared);
        self.write_state(&mut out);
        out.put(&self.log.chapters.len());
        for (state, steps) in &self.log.chapters {
            state.write_state(&mut out);
            out.put(steps);
        }
        out.put(&*self.log.calls());
        FILE.seal(&[encode(&shared.checksum()), out.finish()].concat())
    }

    /// Reads a world that this or any earlier release saved.
    ///
    /// In the release that saved it, it goes on with the same events, bit for bit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes_with(bytes, SharedAssets::none())
    }

    /// Reads a world that was saved whole, or [without](Self::to_bytes_without) these very assets.
    pub fn from_bytes_with(bytes: &[u8], shared: &SharedAssets) -> Result<Self, Error> {
        let ((version, body), checksum) = (FILE.open(bytes)?, encode(&shared.checksum()));
        let shared = match version {
            1 => SharedAssets::none(),
            // Version 2 has the checksum last.
            2 if body.ends_with(&checksum) => shared,
            2 if body.ends_with(&[0]) => SharedAssets::none(),
            3 if body.starts_with(&checksum) => shared,
            3 if body.starts_with(&[0]) => SharedAssets::none(),
            _ => return Err(Error::WrongAssets),
        };
        let mut input = Reader::new(FILE.what, version, body, shared);
        let world = if version < 3 { earlier::world(&mut input) } else { Self::read(&mut input) }?;
        input.finish().map(|()| world)
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        input
            .take::<Option<u32>>()
            .and_then(|_| input.take_tracks())
            .and_then(|()| input.take_library())?;
        let mut world = Self::read_state(input)?;
        for _ in 0..input.take::<usize>()? {
            world.log.chapters.push_back((Arc::new(Self::read_state(input)?), input.take()?));
        }
        *world.log.calls() = input.take()?;
        let is_whole = world.log.chapters.is_empty() == (world.settings.record == 0.0);
        input.require(is_whole, "its recording has no beginning").map(|()| world)
    }

    /// All but its recording.
    pub(super) fn write_state(&self, out: &mut Writer) {
        out.put(&(self.tolerance(), self.settings.history, self.settings.record));
        self.store.write(out);
        self.swings.write(out);
        self.windows.write(out, self.now());
    }

    pub(super) fn read_state(input: &mut Reader) -> Result<Self, Error> {
        let settings = settings(input)?;
        let store = Store::restore(input.take()?, settings.memory(), input)?;
        let mut swings = Swings::read(input)?;
        swings.restore((&store, settings.history), input.take()?, input)?;
        let windows = Windows::restore(input.take()?, (&store, settings.history), input)?;
        Self::assembled(settings, store, swings, windows, input)
    }

    fn assembled(
        settings: Settings,
        store: Store,
        swings: Swings,
        windows: Windows,
        input: &Reader,
    ) -> Result<Self, Error> {
        let mut world = Self::with(settings, 0.0);
        for body in
            store.slots().iter().flatten().chain(swings.journal().departed().map(|(_, body)| body))
        {
            input.require(
                (0.0..=settings.history).contains(&body.view_delay),
                "a body looks back beyond the history",
            )?;
            body.id.map(|_| world.bounds.check(&body.rig, body.carried())).transpose()?;
        }
        (world.store, world.swings, world.windows) = (store, swings, windows);
        if settings.record > 0.0 {
            world.swings.journal_mut().turn_on();
        }
        Ok(world)
    }
}

fn settings(input: &mut Reader) -> Result<Settings, Error> {
    let (tolerance, history, record) = input.take()?;
    let settings =
        Settings { tolerance: Tolerance::new(tolerance)?, history, record, ..Settings::DEFAULT };
    settings.check().map(|()| settings)
}

/// As the bytes of [`World::to_bytes`], so that every format keeps it exact.
#[cfg(feature = "serde")]
impl serde::Serialize for World {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bytes().map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for World {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_bytes(&Vec::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
