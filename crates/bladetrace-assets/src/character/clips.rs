//! Choosing clips: by pattern or by the character file; and what their names say.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use wildmatch::WildMatch;

use super::Character;
use super::names::{self, Words};
use super::sheet::{ClipEntry, general_first, is_pattern};
use crate::{Clip, Error, ErrorKind};

/// The character file's entries for one clip, each after its key. Later ones overrule earlier ones.
pub(super) type Entries<'a> = Vec<(&'a str, &'a ClipEntry)>;

impl Character {
    /// The clips that any of these names or patterns match, in the model's order. Each must match one.
    ///
    /// A pattern has `*` or `?`. Letter case and a prefix such as `Armature|` do not matter.
    pub fn find_clips(&self, patterns: &[impl AsRef<str>]) -> Result<Vec<usize>, Error> {
        let mut found = BTreeSet::new();
        for pattern in patterns {
            found.extend(self.matching(pattern.as_ref())?);
        }
        Ok(found.into_iter().collect())
    }

    pub(super) fn matching(&self, pattern: &str) -> Result<Vec<usize>, Error> {
        let (clips, by_name) = (self.model.clips(), self.model.clip_index(Some(pattern)));
        let glob = WildMatch::new_case_insensitive(pattern);
        let fits = |&index: &usize| {
            let name = clips[index].name();
            glob.matches(name) || name.split('|').any(|part| glob.matches(part))
        };
        let found = by_name
            .as_ref()
            .map_or_else(|_| (0..clips.len()).filter(fits).collect(), |&one| vec![one]);
        match by_name {
            Err(_) if found.is_empty() && is_pattern(pattern) && !clips.is_empty() => {
                let cause =
                    format!("no clip matches {pattern:?}; there are {}", self.all_clip_names());
                Err(Error::new(ErrorKind::NotFound, cause))
            }
            Err(error) if found.is_empty() => Err(error.without_file()),
            _ => Ok(found),
        }
    }

    pub(super) fn all_clip_names(&self) -> String {
        names::list(self.model.clips().iter().map(Clip::name))
    }

    /// The words of a clip's name or, if that says nothing, of its file's.
    pub(super) fn clip_words(&self, clip: usize) -> Words {
        let words = Words::of(self.model.clips()[clip].name());
        let stem = self.model.file().file_stem().unwrap_or_default().to_string_lossy();
        if words.is_filler() && self.model.clips().len() == 1 { Words::of(&stem) } else { words }
    }

    /// The clips that the character file names.
    pub(super) fn clip_entries(&self) -> Result<BTreeMap<usize, Entries<'_>>, Error> {
        let mut entries = BTreeMap::<_, Entries>::new();
        for (key, entry) in general_first(&self.sheet.clips) {
            let clips =
                self.matching(key).map_err(|error| self.sheet.fault(&["clips", key], error))?;
            clips.into_iter().for_each(|clip| entries.entry(clip).or_default().push((key, entry)));
        }
        Ok(entries)
    }

    /// The rate of a clip's times that are given in frames.
    pub(super) fn fps(&self, entries: &Entries) -> Option<f64> {
        entries.iter().rev().find_map(|(_, entry)| entry.fps).or(self.sheet.fps)
    }

    /// What `--window` gives each of the attacks, in order. A pattern's windows replace general ones.
    pub(super) fn flagged_windows(&self, attacks: &[usize]) -> Result<Vec<Vec<Range<f64>>>, Error> {
        let (mut given, mut general) = (vec![Vec::new(); attacks.len()], Vec::new());
        for (pattern, times) in &self.options.windows {
            if !(0.0 <= times.start && times.start < times.end) {
                return Err(Error::invalid(format!(
                    "--window {} is no span of time",
                    names::times(times)
                )));
            }
            let Some(pattern) = pattern else {
                general.push(times.clone());
                continue;
            };
            let clips = self.matching(pattern)?;
            let places: Vec<_> =
                clips.iter().filter_map(|clip| attacks.binary_search(clip).ok()).collect();
            if places.is_empty() {
                return Err(Error::invalid(format!(
                    "--window: {pattern:?} is no attack; add it with --clip"
                )));
            }
            places.into_iter().for_each(|place| given[place].push(times.clone()));
        }
        for (windows, &clip) in given.iter_mut().zip(attacks) {
            if windows.is_empty() {
                windows.clone_from(&general);
            }
            windows.sort_by(|a, b| a.start.total_cmp(&b.start));
            let (name, duration) =
                (self.model.clips()[clip].name(), self.model.clips()[clip].duration());
            for window in windows {
                if window.start >= duration {
                    let cause = format!(
                        "--window {}: {name:?} ends at {duration:.3} s",
                        names::times(window)
                    );
                    return Err(Error::invalid(cause));
                }
                window.end = window.end.min(duration);
            }
        }
        Ok(given)
    }
}
