//! A scene's motions. Each track is baked once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::{Motion, Playback, Track};

use super::files::Files;
use super::loaded::ClipSource;
use super::{keys, schema};
use crate::error::Error;

/// A file, a clip, a node, and the bits of the scale, the reach and the tolerance.
type Recipe = (String, usize, usize, [u64; 3]);

pub(super) struct Library<'a> {
    pub files: Files<'a>,
    tolerance: f64,
    stored: Vec<Track>,
    baked: HashMap<Recipe, Track>,
}

impl<'a> Library<'a> {
    pub(super) fn new(files: Files<'a>, tolerance: f64, tracks: &[String]) -> Result<Self, Error> {
        let decode = |text| {
            let bytes = BASE64_STANDARD.decode(text).map_err(Error::invalid)?;
            Track::from_bytes(&bytes).map_err(Error::invalid)
        };
        let stored = tracks
            .iter()
            .enumerate()
            .map(|(i, text)| decode(text).map_err(|e| e.at(format!("tracks[{i}]"))));
        let stored = stored.collect::<Result<_, _>>()?;
        Ok(Self { files, tolerance, stored, baked: HashMap::new() })
    }

    /// The keys and the playback that a motion stands for, for a shape of this reach.
    pub(super) fn motion(
        &mut self,
        json: &schema::Motion,
        reach: f64,
    ) -> Result<(Option<Motion>, Option<Playback>), Error> {
        let (root, playback) = match json {
            schema::Motion::Keys(json) => return Ok((Some(keys::motion(json)?), None)),
            schema::Motion::Bone(_) => {
                return Err(Error::invalid("a collider is on a bone from the start, or never"));
            }
            schema::Motion::Clip(json) => {
                let root = keys::root(json.root.as_ref())?;
                let track = self.bake(json, reach, root.as_ref())?;
                (root, playback(&track, [json.start, json.clip_start, json.speed], json.looped)?)
            }
            schema::Motion::Track(json) => {
                let (root, track) = (keys::root(json.root.as_ref())?, self.stored(json.track)?);
                (root, playback(track, [json.start, json.clip_start, json.speed], json.looped)?)
            }
        };
        Ok((root, Some(playback)))
    }

    fn stored(&self, index: usize) -> Result<&Track, Error> {
        self.stored.get(index).ok_or_else(|| {
            let count = self.stored.len();
            Error::invalid(format!("there is no track {index}; `tracks` holds {count}"))
        })
    }

    pub(super) fn source(&mut self, json: &schema::Clip) -> Result<ClipSource, Error> {
        let model = self.files.model(&json.file)?;
        let clip = model.clip_index(json.clip.as_deref()).map_err(Error::into_cause)?;
        Ok(ClipSource { model, clip, scale: json.scale.unwrap_or(1.0) })
    }

    fn bake(
        &mut self,
        json: &schema::Clip,
        reach: f64,
        root: Option<&Motion>,
    ) -> Result<Track, Error> {
        let source = self.source(json)?;
        let (model, scale) = (source.model(), source.scale);
        let node = model.find_node(&json.bone).map_err(Error::into_cause)?;
        // Rounded up to a power of two, so that shapes of like size share a track.
        let reach = f64::from_bits((2.0 * reach).to_bits() & f64::INFINITY.to_bits());
        let tolerance = self.tolerance / keys::stretch(root).max(1.0);
        let numbers = [scale, reach, tolerance].map(f64::to_bits);
        match self.baked.entry((json.file.clone(), source.clip, node, numbers)) {
            Entry::Occupied(track) => Ok(track.get().clone()),
            Entry::Vacant(slot) => {
                let motion = model.node_motion(source.clip(), node)?.scaled(scale);
                let track = motion.bake(Track::baker(reach).tolerance(tolerance));
                Ok(slot.insert(track.map_err(Error::invalid)?).clone())
            }
        }
    }
}

/// A scene's clip plays from its beginning at time 0, also backwards.
fn playback(
    track: &Track,
    [start, clip_start, speed]: [Option<f64>; 3],
    looped: bool,
) -> Result<Playback, Error> {
    let playback = Playback::new(track)
        .start(start.unwrap_or(0.0))
        .clip_start(clip_start.unwrap_or(0.0))
        .speed(speed.unwrap_or(1.0))
        .looped(looped);
    playback.check().map_err(Error::invalid)?;
    Ok(playback)
}
