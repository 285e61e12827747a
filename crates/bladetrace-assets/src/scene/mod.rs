//! Scene files: the input of `bladetrace run`, and what a recording is saved as.
//!
//! In the source tree, `docs/internals/scene-format.md` has the format.

mod bodies;
mod characters;
mod colliders;
mod files;
mod keys;
mod layers;
mod loaded;
mod motions;
mod probes;
mod projectiles;
mod read;
mod recording;
mod rehearsal;
mod schema;
mod source;
mod swings;
mod write;

use std::path::Path;

use bladetrace::scene::Scene;

pub use loaded::{ClipSource, Loaded};
use schema::VERSION;
#[cfg(feature = "character")]
pub(crate) use {
    colliders::shape as read_shape,
    schema::{Shape as ShapeSchema, StoppedBy as StoppedBySchema},
    write::shape as write_shape,
};

use crate::error::{Error, ErrorKind};
use crate::{file, json};

const MAX_BYTES: u64 = 256 << 20;

/// Reads a scene file and the animation files and baked files that it names.
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    let path = path.as_ref();
    let bytes = file::read(path, MAX_BYTES)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    parse(&file::text(&bytes))
        .and_then(|json| match &json.recording {
            Some(text) => recording::read(&json, text),
            None => read::scene(json, folder),
        })
        .map_err(|e| e.in_file(path))
}

/// Writes a scene, such as a [recording](bladetrace::World::recording), as one file that needs no
/// other. The file is written whole or not at all.
pub fn save(scene: &Scene, path: impl AsRef<Path>) -> Result<(), Error> {
    let json = scene
        .recording_bytes()
        .map_or_else(|| write::scene(scene), |bytes| Ok(recording::write(bytes)));
    let json = json.map_err(|error| error.in_file(path.as_ref()))?;
    let mut text = serde_json::to_vec(&json).map_err(Error::invalid)?;
    text.push(b'\n');
    file::check_size(text.len() as u64, MAX_BYTES).map_err(|error| error.in_file(path.as_ref()))?;
    file::write(path.as_ref(), &text)
}

fn parse(text: &str) -> Result<schema::Scene, Error> {
    #[derive(serde::Deserialize)]
    struct Head {
        #[serde(deserialize_with = "json::integer")]
        version: u32,
    }
    // A later version has fields unknown here, and those are not what is wrong with it.
    if let Ok(Head { version }) = serde_json::from_str(text)
        && version != VERSION
    {
        let cause =
            format!("this is a scene of version {version}; this release reads version {VERSION}");
        return Err(Error::new(ErrorKind::Unsupported, cause));
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let scene = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        if !error.inner().is_data() {
            return json::syntax(error.into_inner());
        }
        let fault = Error::invalid(error.inner());
        if error.path().iter().len() == 0 { fault } else { fault.at(error.path()) }
    })?;
    reader.end().map_err(json::syntax)?;
    Ok(scene)
}
