//! The windows that an animator gave a clip, by markers or in the character file.

use std::ops::Range;

use super::Basis;
use crate::Error;
use crate::character::clips::Entries;
use crate::character::markers::{self, Purpose};
use crate::character::{Character, names};

/// The windows of one purpose, for one collider or for whichever applies.
pub(super) struct Given {
    pub purpose: Purpose,
    pub collider: Option<String>,
    /// In seconds, in order, and within the clip.
    pub windows: Vec<Range<f64>>,
    clip: usize,
    /// The clip's key in the character file. Markers have none.
    key: Option<String>,
}

impl Given {
    pub fn basis(&self) -> Basis {
        if self.key.is_some() { Basis::Given } else { Basis::Marked }
    }

    /// Says where the windows were given.
    pub fn fault(&self, character: &Character, error: Error) -> Error {
        let Some(key) = &self.key else {
            return error.at(format_args!("the markers of {:?}", character.clip_label(self.clip)));
        };
        let path = ["clips", key, self.purpose.key()].into_iter().chain(self.collider.as_deref());
        character.sheet.fault(&Vec::from_iter(path), error)
    }
}

impl Character {
    /// The colliders that windows of a purpose are given for. `None` is whichever applies.
    pub(in crate::character) fn colliders_given(
        &self,
        clip: usize,
        entries: &Entries,
        purpose: Purpose,
    ) -> Result<Vec<Option<String>>, Error> {
        let all = self.given_windows(clip, entries, &mut Vec::new())?.into_iter();
        Ok(all.filter(|own| own.purpose == purpose).map(|own| own.collider).collect())
    }

    /// Those for no collider in particular come before those that overrule them for one.
    pub(super) fn given_windows(
        &self,
        clip: usize,
        entries: &Entries,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<Given>, Error> {
        let (own, mut all) = (&self.model.clips()[clip], Vec::<Given>::new());
        let marked = markers::windows(own, self.fps(entries)).unwrap_or_else(|cause| {
            warnings.push(format!("{:?}: {cause}, so its markers are not used", own.name()));
            Default::default()
        });
        for ((purpose, collider), windows) in marked {
            all.push(Given {
                purpose,
                collider: collider.map(str::to_owned),
                windows,
                clip,
                key: None,
            });
        }
        let fps = self.fps(entries);
        for (&(key, entry), purpose) in
            entries.iter().flat_map(|own| Purpose::ALL.map(|purpose| (own, purpose)))
        {
            for (collider, spans) in
                entry.windows(purpose).into_iter().flat_map(|windows| &windows.0)
            {
                let (collider, key) = (collider.clone(), Some(key.to_owned()));
                let mut given = Given { purpose, collider, windows: Vec::new(), clip, key };
                let windows = spans.iter().map(|span| span.seconds(fps)).collect::<Result<_, _>>();
                given.windows =
                    windows.map_err(|cause| given.fault(self, Error::invalid(cause)))?;
                all.retain(|old| {
                    old.purpose != purpose
                        || given.collider.is_some() && old.collider != given.collider
                });
                all.push(given);
            }
        }
        for given in &mut all {
            given.windows.sort_by(|a, b| a.start.total_cmp(&b.start));
            // A written window may end a rounding later than its clip.
            if let Some(late) =
                given.windows.iter().find(|window| window.end > own.duration() + 0.001)
            {
                let cause = format!(
                    "the window {} passes the clip's end at {:.3} s",
                    names::times(late),
                    own.duration()
                );
                warnings.push(given.fault(self, Error::invalid(cause)).to_string());
            }
            given.windows.retain(|window| window.start < own.duration());
            given.windows.iter_mut().for_each(|window| window.end = window.end.min(own.duration()));
        }
        Ok(all)
    }
}
