//! What an editor needs of a character: to try a character file before that is written.

use std::ops::Range;
use std::path::Path;

use bladetrace::Vec3;

use super::arms::Armoury;
use super::sheet::{self, Sheet};
use super::{Character, Options, Weapon, sources};
use crate::Error;

impl Character {
    /// The text of its character file, if it has one.
    pub fn text(&self) -> Option<&str> {
        self.sheet.text()
    }

    /// Gives a character that was loaded from a model a character file, which is not yet written.
    /// That names its files and its scale, and leaves the rest to guessing.
    pub fn begin_file(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        if self.text().is_some() || !sheet::is_named_like_one(path) {
            let cause = "a character file is begun for a model, under a name that ends in .toml";
            return Err(Error::invalid(cause).in_file(path));
        }
        self.sheet = Sheet::parse(path, self.first_text(path)?)?;
        self.options = Options::new(path);
        Ok(())
    }

    /// Takes this text in place of its character file's. An error changes nothing.
    ///
    /// The models are read and fitted anew only if the text names other ones.
    pub fn revise(&mut self, text: &str) -> Result<(), Error> {
        let sheet = Sheet::parse(self.file(), text.to_owned())?;
        if self.text().is_some() && sheet.has_sources_of(&self.sheet) {
            self.sheet = sheet;
        } else {
            let (model, sources) = sources::load(&self.options, &sheet)?;
            *self = Self { sources, ..Self::of(model, self.options.clone(), sheet) };
        }
        Ok(())
    }

    /// Takes its character file as that now is, as [`Self::revise`] does.
    pub fn reread(&mut self) -> Result<(), Error> {
        self.revise(Sheet::load(self.file())?.text().unwrap_or_default())
    }

    /// The weapons that it holds or that its file adds, swung or not. Those of a mesh have only their blade.
    pub fn armoury(&self) -> Result<Vec<Weapon>, Error> {
        Ok(Armoury::new(self)?.weapons)
    }

    /// The way that it faces at rest.
    pub fn forward(&self) -> Vec3 {
        self.rig.forward.into()
    }

    /// What its files say of a clip, beside the windows. It panics if there is no such clip.
    pub fn clip_notes(&self, clip: usize) -> Result<ClipNotes, Error> {
        let entries = self.clip_entries()?.remove(&clip).unwrap_or_default();
        Ok(ClipNotes {
            notifies: self.notifies(clip, &entries, &mut Vec::new())?,
            fps: self.fps(&entries),
            is_checked: entries.iter().rev().find_map(|own| own.1.check).unwrap_or(true),
        })
    }
}

/// See [`Character::clip_notes`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipNotes {
    /// In time order. An instant is an empty range.
    pub notifies: Vec<(String, Range<f64>)>,
    /// The rate of times that are given in frames.
    pub fps: Option<f64>,
    /// Whether a hit window that misses its stroke gets a warning.
    pub is_checked: bool,
}
