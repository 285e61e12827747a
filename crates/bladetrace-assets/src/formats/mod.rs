//! A reader for each animation format.

mod bvh;
mod fbx;
mod gltf;

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::model::Contents;

pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let read = match extension.to_str() {
        Some("gltf" | "glb") => gltf::read,
        Some("fbx") => fbx::read,
        Some("bvh") => bvh::read,
        _ => {
            let cause = "the name of an animation file must end in .gltf, .glb, .fbx or .bvh";
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
    };
    if bytes.is_empty() {
        return Err(Error::invalid("the file is empty"));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::invalid("this is a Git LFS pointer, not the file; run `git lfs pull`"));
    }
    read(path, bytes)
}
