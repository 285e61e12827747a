//! A clip's notifies, from its markers and the character file.

use std::collections::BTreeMap;
use std::ops::Range;

use bladetrace::Name;

use super::clips::Entries;
use super::{Character, markers, names};
use crate::Error;

/// A time that is written down may be this much later than the clip's end, by rounding.
const ROUNDING: f64 = 0.001;

impl Character {
    /// In time order, and within the clip. The file's times for a name replace those of its markers.
    pub(super) fn notifies(
        &self,
        clip: usize,
        entries: &Entries,
        warnings: &mut Vec<String>,
    ) -> Result<Vec<(String, Range<f64>)>, Error> {
        let own = &self.model.clips()[clip];
        let fault = |key: Option<&str>, name: &str, cause: String| match key {
            Some(key) => self.sheet.fault(&["clips", key, "notify", name], Error::invalid(cause)),
            None => Error::invalid(cause).at(format_args!("the markers of {:?}", own.name())),
        };
        let marked = markers::notifies(own, self.fps(entries)).unwrap_or_else(|cause| {
            warnings.push(format!("{:?}: {cause}, so its notify markers are not used", own.name()));
            Default::default()
        });
        let mut given =
            BTreeMap::from_iter(marked.into_iter().map(|(name, times)| (name, (None, times))));
        for &(key, entry) in entries {
            for (name, spans) in &entry.notify {
                let times = spans.0.iter().map(|span| span.seconds(self.fps(entries)));
                let times = times
                    .collect::<Result<_, _>>()
                    .map_err(|cause| fault(Some(key), name, cause.into()))?;
                given.insert(name, (Some(key), times));
            }
        }
        let (mut all, end) = (Vec::new(), own.duration());
        for (name, (key, times)) in given {
            if !(1..=Name::MAX_BYTES).contains(&name.len()) && !times.is_empty() {
                let cause = format!(
                    "a notify's name has 1 to {} bytes, and {name:?} has not",
                    Name::MAX_BYTES
                );
                return Err(fault(key, name, cause));
            }
            for at in times {
                if at.end > end + ROUNDING {
                    let late = names::number(at.end);
                    let cause = format!(
                        "the notify {name:?} at {late} s passes the clip's end at {end:.3} s"
                    );
                    warnings.push(fault(key, name, cause).to_string());
                }
                if at.start <= end + ROUNDING {
                    all.push((name.to_owned(), at.start.min(end)..at.end.min(end)));
                }
            }
        }
        all.sort_by(|a, b| a.1.start.total_cmp(&b.1.start));
        Ok(all)
    }
}
