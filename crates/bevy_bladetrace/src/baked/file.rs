//! A baked file as an asset.

use std::io;
use std::ops::Deref;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use bladetrace::Baked;

/// A file that `bladetrace bake` wrote: a character's colliders, clips and hit windows.
///
/// The asset server loads it from a name that ends in `.baked`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct BakedFile(Arc<Baked>);

impl BakedFile {
    /// The same for its clones, and for no other file.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl From<Baked> for BakedFile {
    fn from(baked: Baked) -> Self {
        Self(Arc::new(baked))
    }
}

impl Deref for BakedFile {
    type Target = Baked;

    fn deref(&self) -> &Baked {
        &self.0
    }
}

#[derive(TypePath)]
pub(super) struct Loader;

impl AssetLoader for Loader {
    type Asset = BakedFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<BakedFile> {
        let mut bytes = Vec::new();
        reader.take(Baked::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(Baked::from_bytes(&bytes).map_err(io::Error::other)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["baked"]
    }
}
