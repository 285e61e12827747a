//! A scene's motions: keys, and clips that are each loaded and baked once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::{Affine, Key, Motion, Playback, Pose, Quat, Track, Vec3};

use super::schema;
use crate::Model;
use crate::error::Error;

/// A file, a clip, a bone, and the bits of the scale, the reach and the tolerance.
type Recipe = (PathBuf, Option<String>, String, [u64; 3]);

pub(super) struct Library<'a> {
    folder: &'a Path,
    tolerance: f64,
    stored: Vec<Track>,
    models: HashMap<PathBuf, Model>,
    baked: HashMap<Recipe, Track>,
    warnings: Vec<String>,
}

impl<'a> Library<'a> {
    pub(super) fn new(folder: &'a Path, tolerance: f64, tracks: &[String]) -> Result<Self, Error> {
        let decode = |text| {
            let bytes = BASE64_STANDARD.decode(text).map_err(Error::invalid)?;
            Track::from_bytes(&bytes).map_err(Error::invalid)
        };
        let stored = tracks
            .iter()
            .enumerate()
            .map(|(i, text)| decode(text).map_err(|e| e.at(format!("tracks[{i}]"))));
        let stored = stored.collect::<Result<_, _>>()?;
        Ok(Self {
            folder,
            tolerance,
            stored,
            models: HashMap::new(),
            baked: HashMap::new(),
            warnings: Vec::new(),
        })
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings
    }

    /// The keys and the playback that a motion stands for, for a shape of this reach.
    pub(super) fn motion(
        &mut self,
        json: &schema::Motion,
        reach: f64,
    ) -> Result<(Option<Motion>, Option<Playback>), Error> {
        let (root, playback) = match json {
            schema::Motion::Keys(json) => return Ok((Some(keys(json)?), None)),
            schema::Motion::Clip(json) => {
                let root = root(json.root.as_ref())?;
                let track = self.bake(json, reach, root.as_ref())?;
                (root, playback(&track, [json.start, json.from, json.speed], json.looped)?)
            }
            schema::Motion::Track(json) => {
                let (root, track) = (root(json.root.as_ref())?, self.stored(json.track)?);
                (root, playback(track, [json.start, json.from, json.speed], json.looped)?)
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

    fn bake(
        &mut self,
        json: &schema::Clip,
        reach: f64,
        root: Option<&Motion>,
    ) -> Result<Track, Error> {
        let keys = root.into_iter().flat_map(Motion::keys);
        let stretch = keys.map(|key| Affine::from(key.pose).stretch()).fold(1.0, f64::max);
        // Rounded up to a power of two, so that shapes of like size share a track.
        let reach = f64::from_bits((2.0 * reach).to_bits() & f64::INFINITY.to_bits());
        let (scale, tolerance) = (json.scale.unwrap_or(1.0), self.tolerance / stretch);
        let path = beside(self.folder, &json.file);
        let numbers = [scale, reach, tolerance].map(f64::to_bits);
        let slot =
            match self.baked.entry((path.clone(), json.clip.clone(), json.bone.clone(), numbers)) {
                Entry::Occupied(track) => return Ok(track.get().clone()),
                Entry::Vacant(slot) => slot,
            };
        // The scene is the file to mend, and the animation file is a part of the cause.
        let within_scene = |error: Error| Error::new(error.kind, &error);
        let model = match self.models.entry(path) {
            Entry::Occupied(model) => model.into_mut(),
            Entry::Vacant(slot) => {
                let model = Model::load(slot.key()).map_err(within_scene)?;
                self.warnings.extend(
                    model.warnings().iter().map(|text| format!("{}: {text}", slot.key().display())),
                );
                slot.insert(model)
            }
        };
        let bone = model.bone_motion(json.clip.as_deref(), &json.bone).map_err(within_scene)?;
        let resize = Affine::from(Pose::IDENTITY.with_scale(scale));
        let baker = Track::baker(reach).tolerance(tolerance).keys(bone.key_times().iter().copied());
        let track = baker
            .bake(bone.duration(), |time| resize * bone.sample(time))
            .map_err(Error::invalid)?;
        Ok(slot.insert(track).clone())
    }
}

/// Where a file that a scene names is. A scene written on Windows opens anywhere.
pub(super) fn beside(folder: &Path, file: &str) -> PathBuf {
    folder.join(file.replace('\\', "/"))
}

pub(super) fn root(json: Option<&schema::Root>) -> Result<Option<Motion>, Error> {
    json.map(|schema::Root::Keys(json)| keys(json).map_err(|e| e.at("root"))).transpose()
}

fn keys(json: &schema::Keys) -> Result<Motion, Error> {
    let path = match json.path {
        schema::Path::Screw => bladetrace::Path::Screw,
        schema::Path::Linear => bladetrace::Path::Linear,
        schema::Path::Bezier => {
            bladetrace::Path::Bezier { up: json.up.map_or(Vec3::Z, Vec3::from) }
        }
        schema::Path::Curve => bladetrace::Path::Curve,
    };
    let keys = json.keys.iter().map(|json| {
        let pose = Pose {
            position: json.position.map_or(Vec3::ZERO, Vec3::from),
            rotation: json.rotation.map_or(Quat::IDENTITY, Quat::from),
            scale: match json.scale {
                None => Vec3::ONE,
                Some(schema::Scale::Uniform(scale)) => Vec3::ONE * scale,
                Some(schema::Scale::Axes(scale)) => scale.into(),
            },
        };
        if json.teleport { Key::teleport(json.time, pose) } else { Key::new(json.time, pose) }
    });
    Motion::new(keys.clone(), path).map_err(|error| {
        match keys
            .map(|key| Motion::new([key], bladetrace::Path::Screw).err())
            .position(|e| e == Some(error))
        {
            Some(index) => Error::invalid(error).at(format!("keys[{index}]")),
            None => Error::invalid(error),
        }
    })
}

/// A scene's clip plays from its beginning at time 0, also backwards.
fn playback(
    track: &Track,
    [start, from, speed]: [Option<f64>; 3],
    looped: bool,
) -> Result<Playback, Error> {
    let playback = Playback::new(track)
        .start(start.unwrap_or(0.0))
        .clip_start(from.unwrap_or(0.0))
        .speed(speed.unwrap_or(1.0))
        .looped(looped);
    playback.check().map_err(Error::invalid)?;
    Ok(playback)
}
