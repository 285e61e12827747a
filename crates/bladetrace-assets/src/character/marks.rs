//! A clip's markers, for an engine that makes its own windows of them.

use std::ops::Range;

use super::markers;
use crate::{Clip, Error};

/// A window or a notify that markers give.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// `hit`, `parry`, `invulnerable` or `notify`.
    pub kind: &'static str,
    /// The collider's or the notify's, if the markers give one.
    pub name: Option<String>,
    /// In clip time.
    pub times: Range<f64>,
}

impl Clip {
    /// The names and times of its markers.
    pub fn markers(&self) -> impl Iterator<Item = (&str, f64)> {
        let time = |marker| markers::time_of(marker, &self.markers, None).ok();
        self.markers
            .all
            .iter()
            .filter_map(move |marker| Some((marker.name.as_str(), time(marker)?)))
    }

    /// What its markers say. The error names one that lacks its partner.
    pub fn marks(&self) -> Result<Vec<Mark>, Error> {
        let windows = markers::windows(self, None).map_err(Error::invalid)?.into_iter();
        let notifies = markers::notifies(self, None).map_err(Error::invalid)?.into_iter();
        let all = (windows.map(|((purpose, name), times)| (purpose.key(), name, times)))
            .chain(notifies.map(|(name, times)| ("notify", Some(name), times)));
        let marks = all.flat_map(|(kind, name, times)| {
            times.into_iter().map(move |times| Mark { kind, name: name.map(str::to_owned), times })
        });
        Ok(marks.collect())
    }
}
