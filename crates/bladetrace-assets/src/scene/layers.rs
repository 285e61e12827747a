//! A body's layers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use bladetrace::{Clip, Layer, Quat, Skeleton, Vec3};

use super::files::Files;
use super::schema::{self, Mode, Weight};
use super::source::Source;
use crate::error::Error;
use crate::root_motion;

/// The skeletons and clips that bodies of one file and scale share.
#[derive(Default)]
pub(super) struct Wardrobe<'a> {
    skeletons: HashMap<(&'a str, u64), Skeleton>,
    /// Also by the clip's file, its name, the bone that is kept in place, and the one that moves the root.
    clips: HashMap<(&'a str, u64, [Option<&'a str>; 4]), Clip>,
}

/// Reads the layers of one body.
pub(super) struct Layers<'a, 'b> {
    pub file: &'a str,
    pub scale: f64,
    pub source: &'b Source,
    pub wardrobe: &'b mut Wardrobe<'a>,
}

impl<'a> Layers<'a, '_> {
    pub(super) fn skeleton(&mut self) -> Result<Skeleton, Error> {
        Ok(match self.wardrobe.skeletons.entry((self.file, self.scale.to_bits())) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => {
                let scaled = self.source.skeleton().scaled(self.scale);
                slot.insert(scaled.map_err(|error| Error::invalid(error).at("scale"))?).clone()
            }
        })
    }

    /// The layer, and whether it has windows.
    pub(super) fn read(
        &mut self,
        json: &'a schema::Layer,
        files: &mut Files,
    ) -> Result<(Layer, bool), Error> {
        let (mut layer, has_windows) = match json.mode {
            Mode::Turn => (self.turn(json)?, false),
            Mode::Blend | Mode::Add => self.clips(json, files)?,
        };
        for (bone, &factor) in json.mask.iter().flatten() {
            layer = layer.mask(self.source.bone(bone).map_err(|error| error.at("mask"))?, factor);
        }
        let is_masked_out = json.mask.as_ref().is_some_and(|mask| mask.is_empty());
        let layer = match &json.weight {
            _ if is_masked_out => layer.weight(0.0),
            None => layer,
            Some(Weight::Constant(weight)) => layer.weight(*weight),
            Some(Weight::Keys(keys)) if keys.is_empty() => {
                return Err(Error::invalid(
                    "`weight` needs a number, or at least one [time, weight]",
                ));
            }
            Some(Weight::Keys(keys)) => layer.weights(keys.iter().copied()),
        };
        Ok((layer, has_windows))
    }

    fn turn(&self, json: &schema::Layer) -> Result<Layer, Error> {
        let names = [&json.clip, &json.file, &json.in_place, &json.root_motion];
        let plays = names.iter().any(|name| name.is_some())
            || [json.start, json.clip_start, json.speed] != [None; 3]
            || json.looped
            || !json.notifies.is_empty()
            || !json.blend.is_empty();
        match &json.bone {
            _ if plays => Err(Error::invalid("a `turn` plays no clip; it has a `bone` and `keys`")),
            None => Err(Error::invalid("a `turn` needs a `bone`")),
            Some(bone) => {
                let keys = json.keys.iter().map(|key| (key.time, Quat::from(key.rotation)));
                Ok(Layer::turning(self.source.bone(bone)?, keys).in_body_space(json.in_body_space))
            }
        }
    }

    fn clips(
        &mut self,
        json: &'a schema::Layer,
        files: &mut Files,
    ) -> Result<(Layer, bool), Error> {
        if json.bone.is_some() || !json.keys.is_empty() || json.in_body_space {
            return Err(Error::invalid(
                "`bone`, `keys` and `in_body_space` are for a layer whose `mode` is `turn`",
            ));
        } else if json.in_place.is_some() && json.root_motion.is_some() {
            return Err(Error::invalid("a layer has `in_place` or `root_motion`, not both"));
        } else if !json.notifies.is_empty() && !json.blend.is_empty() {
            return Err(Error::invalid("`notifies` are for a layer with one `clip`"));
        }
        let shares: Vec<_> = match (&json.clip, &json.blend[..]) {
            (clip, []) => vec![(clip.as_deref(), 1.0)],
            (None, blend) => blend.iter().map(|part| (Some(&*part.clip), part.share)).collect(),
            (Some(_), _) => {
                return Err(Error::invalid("a layer has a `clip` or a `blend`, not both"));
            }
        };
        let clips = shares.iter().map(|&(name, share)| Ok((self.clip(json, name, files)?, share)));
        let mut clips = clips.collect::<Result<Vec<_>, Error>>()?;
        for (index, schema::Notify { name, time, end }) in json.notifies.iter().enumerate() {
            let marked = clips[0].0.clone().notify_span(name, *time..end.unwrap_or(*time));
            clips[0].0 =
                marked.map_err(|error| Error::invalid(error).at(format!("notifies[{index}]")))?;
        }
        let layer = Layer::blend(clips.iter().map(|(clip, share)| (clip, *share)))
            .additive(matches!(json.mode, Mode::Add))
            .start(json.start.unwrap_or(0.0))
            .clip_start(json.clip_start.unwrap_or(0.0))
            .speed(json.speed.unwrap_or(1.0))
            .looped(json.looped)
            .rules(self.source.rules(shares[0].0.filter(|_| json.file.is_none())));
        Ok((layer, clips.iter().any(|(clip, _)| clip.windows().next().is_some())))
    }

    fn clip(
        &mut self,
        json: &'a schema::Layer,
        name: Option<&'a str>,
        files: &mut Files,
    ) -> Result<Clip, Error> {
        let key = (
            self.file,
            self.scale.to_bits(),
            [json.file.as_deref(), name, json.in_place.as_deref(), json.root_motion.as_deref()],
        );
        if let Some(known) = self.wardrobe.clips.get(&key) {
            return Ok(known.clone());
        }
        let other = json.file.as_ref().map(|file| Source::load(file, files)).transpose()?;
        let clip =
            other.as_ref().unwrap_or(self.source).clip(name)?.for_skeleton(&self.skeleton()?);
        let mut clip = clip.map_err(|error| {
            Error::invalid(format!("the clip shares no bone with the body: {error}"))
        })?;
        let up = if let Source::Model(model) = self.source { model.up() } else { None }
            .unwrap_or(Vec3::Y);
        if let Some(bone) = &json.in_place {
            clip = clip
                .without_root_motion(self.source.bone(bone)?, Some(up))
                .map_err(Error::invalid)?;
        } else if let Some(bone) = &json.root_motion {
            let extract = || match clip.root_motion(0.0) {
                Some(_) => Err(Error::invalid("the clip was baked with root motion")),
                None => root_motion::extract(&clip, self.source.bone(bone)?, up.into())
                    .map_err(Error::invalid),
            };
            clip = extract().map_err(|error| error.at("root_motion"))?;
        }
        self.wardrobe.clips.insert(key, clip.clone());
        Ok(clip)
    }
}

/// A layer in a few words.
pub(super) fn title(json: &schema::Layer) -> String {
    let clips = json.clip.iter().chain(json.blend.iter().map(|part| &part.clip));
    let clips = clips.map(String::as_str).collect::<Vec<_>>().join(" + ");
    let clips = if clips.is_empty() { "its clip" } else { &clips };
    let what = match json.mode {
        Mode::Blend => clips.to_owned(),
        Mode::Add => format!("{clips}, added"),
        Mode::Turn => format!("turn of {}", json.bone.as_deref().unwrap_or_default()),
    };
    let masked = json.mask.iter().flatten().filter(|(_, factor)| **factor > 0.0);
    match masked.map(|(bone, _)| &**bone).collect::<Vec<_>>().join(", ") {
        bones if bones.is_empty() => what,
        bones => format!("{what} on {bones}"),
    }
}
