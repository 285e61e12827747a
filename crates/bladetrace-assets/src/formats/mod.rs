//! A reader for each animation format.

mod bvh;
mod fbx;
mod gltf;
mod properties;

use std::path::Path;

use crate::contents::Contents;
use crate::error::{Error, ErrorKind};

type Reader = fn(&Path, &[u8]) -> Result<Contents, Error>;

fn reader(path: &Path) -> Option<Reader> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gltf" | "glb" | "vrm" => Some(gltf::read),
        "fbx" => Some(fbx::read),
        "bvh" => Some(bvh::read),
        _ => None,
    }
}

/// Whether a file is named like an animation file.
pub(crate) fn is_known(path: &Path) -> bool {
    reader(path).is_some()
}

pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let cause = "the name of an animation file must end in .gltf, .glb, .fbx or .bvh, or in .vrm";
    let read = reader(path).ok_or(Error::new(ErrorKind::Unsupported, cause))?;
    if bytes.is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::invalid("this is a Git LFS pointer, not the file; run `git lfs pull`"));
    }
    read(path, bytes)
}
