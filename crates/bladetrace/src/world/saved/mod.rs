//! A world as bytes.

mod format;
mod read;
mod write;

use super::World;
use crate::error::Error;
use crate::stored::Envelope;

const ENVELOPE: Envelope = Envelope {
    what: "saved world",
    signature: b"BLADEW\r\n",
    version: 1,
    max_bytes: World::MAX_BYTES,
};

impl World {
    /// The largest saved world, in bytes.
    pub const MAX_BYTES: usize = 1 << 30;

    /// The whole state, with a checksum, and each track once. The last step's
    /// [events](Self::events) are no part of it.
    ///
    /// It fails only past [`MAX_BYTES`](Self::MAX_BYTES).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let body = postcard::to_allocvec(&write::world(self));
        ENVELOPE.seal(&body.expect("numbers, text and lists always serialise into a Vec"))
    }

    /// Reads a world that this or any earlier release saved.
    ///
    /// In the release that saved it, it goes on with the same events, bit for bit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match postcard::take_from_bytes(ENVELOPE.open(bytes)?) {
            Ok((saved, [])) => read::world(saved),
            _ => Err(ENVELOPE.corrupt("its contents are garbled")),
        }
    }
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
