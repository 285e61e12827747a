//! A scene's bodies, and the colliders and swings that those from baked files bring.

use base64::prelude::{BASE64_STANDARD, Engine};
use bladetrace::scene::{Performer, Scene};
use bladetrace::{Body, Collider, Mix};

use super::characters::ENDLESS;
use super::files::Files;
use super::layers::{Layers, Wardrobe};
use super::rehearsal::Rehearsal;
use super::source::{Source, find_bone};
use super::{keys, schema};
use crate::error::Error;

/// A body as it was read. It has no owner or team yet.
pub(super) struct Read {
    pub performer: Performer,
    /// With none, it was recorded or is a character.
    pub source: Option<Source>,
    /// The colliders of its baked file, and their swings, as in a scene of their own.
    pub brought: Scene,
}

impl Read {
    /// The skeleton's name for the bone that `name` stands for.
    pub(super) fn bone<'a>(&'a self, name: &'a str) -> Result<&'a str, Error> {
        match &self.source {
            Some(source) => source.bone(name),
            None => find_bone(self.performer.skeleton(), name).map(|_| name),
        }
    }
}

pub(super) struct Bodies<'a> {
    recorded: Vec<Performer>,
    wardrobe: Wardrobe<'a>,
}

impl<'a> Bodies<'a> {
    pub(super) fn new(recorded: Option<&str>) -> Result<Self, Error> {
        let decode = |text| {
            let bytes = BASE64_STANDARD.decode(text).map_err(Error::invalid)?;
            Performer::parts_from_bytes(&bytes).map_err(Error::invalid)
        };
        let recorded = recorded.map(decode).transpose().map_err(|error| error.at("parts"))?;
        Ok(Self { recorded: recorded.unwrap_or_default(), wardrobe: Wardrobe::default() })
    }

    pub(super) fn read(
        &mut self,
        json: &'a schema::Body,
        files: &mut Files,
    ) -> Result<Read, Error> {
        let mut read = match (&json.file, json.part) {
            (Some(file), None) => self.layered(json, file, files)?,
            (None, Some(part)) => {
                Read { performer: self.part(json, part)?, source: None, brought: Scene::new() }
            }
            _ => return Err(Error::invalid("a body needs a `file` or a `part`, and not both")),
        };
        read.performer.name = Some(json.name.clone());
        read.performer.motion = keys::root(json.root.as_ref())?;
        for (index, change) in json.changes.iter().enumerate() {
            let root =
                keys::root(Some(&change.root)).map_err(|e| e.at(format!("changes[{index}]")))?;
            read.performer.later_motions.extend(root.map(|root| (change.time, root)));
        }
        Ok(read)
    }

    fn part(&self, json: &schema::Body, part: usize) -> Result<Performer, Error> {
        if !json.layers.is_empty()
            || json.scale.is_some()
            || json.mix.is_some()
            || json.equip.is_some()
            || !json.hold.is_empty()
        {
            return Err(Error::invalid(
                "a recorded `part` takes no `layers`, `scale`, `mix`, `equip` or `hold`",
            ));
        }
        let (found, count) = (self.recorded.get(part).cloned(), self.recorded.len());
        found.ok_or_else(|| {
            Error::invalid(format!("there is no part {part}; `parts` holds {count}"))
        })
    }

    fn layered(
        &mut self,
        json: &'a schema::Body,
        file: &'a str,
        files: &mut Files,
    ) -> Result<Read, Error> {
        if json.layers.len() > Body::MAX_LAYERS {
            return Err(crate::limits::too_many("layers on a body", Body::MAX_LAYERS));
        }
        let (source, scale) = (Source::load(file, files)?, json.scale.unwrap_or(1.0));
        let mut reader = Layers { file, scale, source: &source, wardrobe: &mut self.wardrobe };
        let skeleton = reader.skeleton()?;
        let mix = if let Some(schema::Mix::Nlerp) = json.mix { Mix::Nlerp } else { Mix::Slerp };
        let mut rehearsal = match (&source, json.equip.as_deref()) {
            (Source::Baked(baked), equip) => {
                let items = items(json, &source, files).map_err(|error| error.at("hold"))?;
                Some(Rehearsal::new(baked, &skeleton, equip, &items)?)
            }
            _ if !json.hold.is_empty() => {
                return Err(Error::invalid("`hold` needs the sockets of a baked file"));
            }
            (_, None) => None,
            _ => return Err(Error::invalid("`equip` chooses among the colliders of a baked file")),
        };
        let mut layers = Vec::new();
        for (slot, layer) in (0..).zip(&json.layers) {
            let mut read = || {
                let (read, has_windows) = reader.read(layer, files)?;
                // Alone first, so that a fault is found while its place in the file is known.
                let _ = Performer::new(&skeleton, 0, mix, [(slot, read.clone())])
                    .map_err(Error::invalid)?;
                if let Some(rehearsal) = &mut rehearsal
                    && has_windows
                    && json.windows != Some(false)
                {
                    if layer.looped || layer.speed == Some(0.0) {
                        return Err(Error::invalid(ENDLESS));
                    }
                    rehearsal.play(&read, layer.start.unwrap_or(0.0))?;
                }
                Ok((slot, read))
            };
            layers.push(read().map_err(|error: Error| error.at(format!("layers[{slot}]")))?);
        }
        let performer = Performer::new(&skeleton, 0, mix, layers).map_err(Error::invalid)?;
        let brought = rehearsal.map(Rehearsal::finish).unwrap_or_default();
        Ok(Read { performer, source: Some(source), brought })
    }
}

/// The colliders that each bone is to hold.
fn items<'a>(
    json: &schema::Body,
    source: &'a Source,
    files: &mut Files,
) -> Result<Vec<(&'a str, Vec<Collider>)>, Error> {
    let item = |(bone, file): (&String, &Option<String>)| {
        let baked = file.as_ref().map(|file| files.baked(file)).transpose()?;
        if baked
            .as_ref()
            .is_some_and(|own| own.skeleton().bones().len() > 1 || !own.clips().is_empty())
        {
            let file = file.as_deref().unwrap_or_default();
            return Err(Error::invalid(format!(
                "{file:?} is a character; bake an item with --item"
            )));
        }
        Ok((source.bone(bone)?, baked.iter().flat_map(|own| own.item()).collect()))
    };
    json.hold.iter().map(item).collect()
}
