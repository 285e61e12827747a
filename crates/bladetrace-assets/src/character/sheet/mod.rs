//! The character file, in TOML. In the code it is the *sheet*, to tell it from a model's file.

mod correct;
mod entries;
mod values;
mod write;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml_edit::{Document, Item};

pub use correct::{Correction, Gear, Timed};
pub(super) use entries::{ClipEntry, GearEntry, HurtboxEntry, Rules};
pub(super) use values::{RootMotion, edge};

use crate::{Error, ErrorKind, file};

const VERSION: i64 = 1;
const MAX_BYTES: u64 = 4 << 20;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Sheet {
    version: i64,
    model: Option<String>,
    #[serde(deserialize_with = "values::names")]
    animations: Vec<String>,
    #[serde(deserialize_with = "values::factor")]
    pub scale: Option<f64>,
    #[serde(deserialize_with = "values::factor")]
    pub fps: Option<f64>,
    pub keep_leaps: bool,
    pub present_state: bool,
    pub root_motion: Option<RootMotion>,
    #[serde(deserialize_with = "values::names")]
    pub also: Vec<String>,
    pub rules: Rules,
    pub weapons: BTreeMap<String, GearEntry>,
    pub shields: BTreeMap<String, GearEntry>,
    pub clips: BTreeMap<String, ClipEntry>,
    pub hurtboxes: BTreeMap<String, HurtboxEntry>,
    /// The file, and its text with the place of every key.
    #[serde(skip)]
    source: Option<(PathBuf, Document<String>)>,
}

pub(super) fn is_named_like_one(file: &Path) -> bool {
    file.extension().is_some_and(|end| end.eq_ignore_ascii_case("toml"))
}

pub(super) fn is_pattern(key: &str) -> bool {
    key.contains(['*', '?'])
}

/// A table's entries in the order in which they apply: patterns, from the shortest, and then names.
pub(super) fn general_first<T>(table: &BTreeMap<String, T>) -> Vec<(&str, &T)> {
    let mut entries: Vec<_> = table.iter().map(|(key, entry)| (key.as_str(), entry)).collect();
    entries.sort_by_key(|(key, _)| if is_pattern(key) { key.len() } else { usize::MAX });
    entries
}

impl Sheet {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::parse(path, file::text(&file::read(path, MAX_BYTES)?).into_owned())
    }

    pub fn parse(path: &Path, text: String) -> Result<Self, Error> {
        file::check_size(text.len() as u64, MAX_BYTES).map_err(|error| error.in_file(path))?;
        let at_line = |error: Error, span: Option<Range<usize>>| match span {
            Some(span) => {
                error.at(format_args!("line {}", line_of(&text, span.start))).in_file(path)
            }
            None => error.in_file(path),
        };
        let document = Document::parse(text.clone()).map_err(|error| {
            let line =
                error.span().and_then(|span| text.lines().nth(line_of(&text, span.start) - 1));
            let line: String = line.unwrap_or_default().trim().chars().take(60).collect();
            let line = line.replace('\u{a0}', "<no-break space>");
            let hint =
                if line.contains('\\') { "; write a path with / or in single quotes" } else { "" };
            at_line(
                Error::invalid(format!("`{line}` is not valid TOML: {}{hint}", error.message())),
                error.span(),
            )
        })?;
        let blank = Self { source: Some((path.to_owned(), document.clone())), ..Self::default() };
        // A later version may have keys that this one would refuse, so it is looked at first.
        match document.get("version").map(Item::as_integer) {
            Some(Some(VERSION)) => {}
            Some(Some(later)) if later > VERSION => {
                let cause = format!("this release reads version {VERSION}, not {later}");
                return Err(blank.fault(&["version"], Error::new(ErrorKind::Unsupported, cause)));
            }
            _ => {
                return Err(blank.fault(
                    &["version"],
                    Error::invalid(format!("a character file needs `version = {VERSION}`")),
                ));
            }
        }
        let sheet: Self = serde_path_to_error::deserialize(toml_edit::de::Deserializer::from(
            document,
        ))
        .map_err(|error| {
            at_line(Error::invalid(error.inner().message()).at(error.path()), error.inner().span())
        })?;
        let sheet = Self { source: blank.source, ..sheet };
        sheet.check()?;
        Ok(sheet)
    }

    fn check(&self) -> Result<(), Error> {
        if self.model.is_none() {
            return Err(self.fault(
                &["model"],
                Error::invalid("a character file needs a model, as in `model = \"Knight.glb\"`"),
            ));
        }
        for (table, entries) in [("weapons", &self.weapons), ("shields", &self.shields)] {
            for (name, entry) in entries {
                let is_twice = table == "shields"
                    && !entry.remove
                    && self.weapons.get(name).is_some_and(|own| !own.remove);
                let twice = is_twice.then_some(("", "a weapon has this name too"));
                if let Some((key, cause)) = entry.conflict(table == "weapons").or(twice) {
                    let path = [table, name, key];
                    return Err(
                        self.fault(&path[..3 - usize::from(key.is_empty())], Error::invalid(cause))
                    );
                }
            }
        }
        Ok(())
    }

    /// Makes an error that of a key, with its line.
    pub fn fault(&self, keys: &[&str], error: Error) -> Error {
        let Some((file, document)) = &self.source else { return error };
        if error.file() == Some(file) {
            return error;
        }
        let (mut item, mut start) = (document.as_item(), 0);
        for key in keys {
            let Some((key, value)) =
                item.as_table_like().and_then(|table| table.get_key_value(key))
            else {
                break;
            };
            (item, start) = (value, key.span().or(value.span()).map_or(start, |span| span.start));
        }
        let path: Vec<_> = keys.iter().map(|&key| toml_edit::Key::new(key).to_string()).collect();
        let line = line_of(document.raw(), start);
        error.into_cause().at(path.join(".")).at(format_args!("line {line}")).in_file(file)
    }

    /// A path in the file is relative to its folder, and may have either kind of slash.
    pub fn path(&self, written: &str) -> PathBuf {
        let folder = self.source.as_ref().and_then(|(file, _)| file.parent());
        folder.unwrap_or(Path::new("")).join(written.replace('\\', "/"))
    }

    pub fn text(&self) -> Option<&str> {
        self.source.as_ref().map(|(_, document)| document.raw())
    }

    /// Whether it names the same models, at the same scale.
    pub fn has_sources_of(&self, other: &Self) -> bool {
        self.model == other.model
            && self.animations == other.animations
            && self.scale == other.scale
    }

    pub fn model_file(&self) -> Option<PathBuf> {
        self.model.as_ref().map(|model| self.path(model))
    }

    pub fn animation_files(&self) -> impl Iterator<Item = PathBuf> {
        self.animations.iter().map(|file| self.path(file))
    }

    pub fn gear_files(&self) -> impl Iterator<Item = PathBuf> {
        let entries = self.weapons.values().chain(self.shields.values());
        entries.filter_map(|entry| Some(self.path(entry.file.as_ref()?)))
    }
}

fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
