//! How much an animation file may ask for. `docs/internals/program.md` lists these.

use crate::error::{Error, ErrorKind};

pub(crate) const MAX_FILE_BYTES: u64 = 1 << 30;
pub(crate) const MAX_NODES: usize = bladetrace::Skeleton::MAX_BONES;
pub(crate) const MAX_DEPTH: usize = bladetrace::Skeleton::MAX_DEPTH;
/// Of a node with all its ancestors. Far beyond this, poses would not be finite.
pub(crate) const MAX_SCALE: f64 = 1e100;

pub(crate) fn too_many(what: &str, limit: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::TooLarge, format!("more than {limit} {what}, which is the limit"))
}

/// The memory that decoding may still take. Compressed, sparse, shared and resampled data can
/// all claim far more than the bytes that hold them.
pub(crate) struct Budget(usize);

impl Budget {
    const BASE: usize = 256 << 20;
    const PER_BYTE_READ: usize = 64;

    pub(crate) fn for_file(bytes: usize) -> Self {
        let mut budget = Self(Self::BASE);
        budget.allow_for(bytes);
        budget
    }

    pub(crate) fn allow_for(&mut self, bytes_read: usize) {
        self.0 = self.0.saturating_add(bytes_read.saturating_mul(Self::PER_BYTE_READ));
    }

    pub(crate) fn bytes_left(&self) -> usize {
        self.0
    }

    pub(crate) fn spend<T>(&mut self, count: usize) -> Result<(), Error> {
        let left = self.0.checked_sub(count.saturating_mul(size_of::<T>()));
        self.0 = left.ok_or_else(Self::exhausted)?;
        Ok(())
    }

    pub(crate) fn exhausted() -> Error {
        Error::new(ErrorKind::TooLarge, "it claims more data than a file of this size can hold")
    }
}
