//! A scene's characters: each is all the colliders of a baked file, playing one clip.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use bladetrace::scene::Actor;
use bladetrace::{Baked, BakedClip, BakedTrack, Playback, Pose, Swing, World};

use super::{beside, keys, motions, schema};
use crate::error::{Error, ErrorKind};
use crate::limits::too_many;
use crate::{file, names};

/// The most colliders and swings that a scene's characters may bring, in all.
const MAX_PARTS: usize = 1 << 20;

/// Reads each baked file once.
pub(super) struct Cast<'a> {
    folder: &'a Path,
    tolerance: f64,
    files: HashMap<PathBuf, Baked>,
    parts: usize,
}

impl<'a> Cast<'a> {
    pub(super) fn new(folder: &'a Path, tolerance: f64) -> Self {
        Self { folder, tolerance, files: HashMap::new(), parts: 0 }
    }

    /// The character's colliders, named `character/collider`, each with the swings of its windows.
    pub(super) fn actors(
        &mut self,
        json: &schema::Character,
    ) -> Result<Vec<(Actor, Vec<Swing>)>, Error> {
        let baked = match self.files.entry(beside(self.folder, &json.file)) {
            Entry::Occupied(baked) => baked.into_mut(),
            Entry::Vacant(slot) => {
                let baked = load(slot.key()).map_err(Error::into_cause)?;
                slot.insert(baked)
            }
        };
        let clip = find_clip(baked, json.clip.as_deref())?;
        self.parts += clip.tracks().iter().map(|part| 1 + part.windows.len()).sum::<usize>();
        if self.parts > MAX_PARTS {
            return Err(too_many("colliders and swings in a scene's characters", MAX_PARTS));
        }
        let root = keys::root(json.root.as_ref())?;
        // A world of its own finds a track that is too coarse while its place in the file is known.
        let largest = Pose::IDENTITY.with_scale(keys::stretch(root.as_ref()));
        let checker = World::builder().tolerance(self.tolerance).build();
        let mut checker = checker.map_err(Error::invalid)?;

        let actors = baked.colliders().iter().zip(clip.tracks()).map(|(collider, part)| {
            let name = format!("{}/{}", json.name, collider.name);
            let playback = motions::playback(
                &part.track,
                [json.start, json.clip_start, json.speed],
                json.looped,
            )?;
            let swings =
                if json.windows == Some(false) { Vec::new() } else { swings(&playback, part)? };
            let id = checker.add(collider.collider());
            let played = checker.teleport(id, largest).and_then(|()| checker.play(id, &playback));
            played.map_err(|error| Error::invalid(error).at(format!("{:?}", collider.name)))?;
            let mut actor = Actor::new(collider.collider().name(name)).playing(playback);
            actor.motion.clone_from(&root);
            Ok((actor, swings))
        });
        actors.collect()
    }
}

fn load(path: &Path) -> Result<Baked, Error> {
    Baked::from_bytes(&file::read(path, Baked::MAX_BYTES as u64)?).map_err(|error| {
        let is_newer = matches!(error, bladetrace::Error::UnknownVersion { .. });
        let kind = if is_newer { ErrorKind::Unsupported } else { ErrorKind::Invalid };
        Error::new(kind, error).in_file(path)
    })
}

fn find_clip<'a>(baked: &'a Baked, name: Option<&str>) -> Result<&'a BakedClip, Error> {
    let all = || baked.clips().iter().map(BakedClip::name);
    match (name, baked.clips()) {
        (_, []) => Err(Error::new(ErrorKind::NotFound, "the baked file has no clip")),
        (Some(name), _) => baked.clip(name).ok_or_else(|| names::unknown("clip", name, all())),
        (None, [only]) => Ok(only),
        (None, _) => {
            let cause = format!("`clip` is missing; choose one of {}", names::list(all()));
            Err(Error::new(ErrorKind::Ambiguous, cause))
        }
    }
}

/// The scene times, from the character's start on, at which its clip is in each window.
fn swings(playback: &Playback, part: &BakedTrack) -> Result<Vec<Swing>, Error> {
    let (start, speed) = (playback.get_start().unwrap_or(0.0), playback.get_speed());
    if part.windows.is_empty() {
        return Ok(Vec::new());
    }
    if playback.get_looped() || speed == 0.0 {
        let cause =
            "a looped or frozen attack never ends; set `windows` to false and list `swings`";
        return Err(Error::invalid(cause));
    }
    let times = part.windows.iter().map(|window| {
        let [a, b] = [window.start, window.end]
            .map(|edge| start + (edge - playback.get_clip_start()) / speed);
        a.min(b).max(start)..a.max(b)
    });
    Ok(times.filter(|times| !times.is_empty()).map(Swing::during).collect())
}
