//! Windows and notifies from an animation's markers, such as `hit_end:Sword` and `notify:footstep`.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Clip;
use crate::contents::Marker;

/// What a window is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Purpose {
    Hit,
    Parry,
    Invulnerable,
}

impl Purpose {
    pub(super) const ALL: [Self; 3] = [Self::Hit, Self::Parry, Self::Invulnerable];

    /// Its key in a character file, and the beginning of its markers' names.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Hit => "hit",
            Self::Parry => "parry",
            Self::Invulnerable => "invulnerable",
        }
    }
}

/// The windows for each purpose, and for the collider that they name if they name one.
pub(super) type Marked<'a> = BTreeMap<(Purpose, Option<&'a str>), Vec<Range<f64>>>;

pub(super) fn mark_a_hit(clip: &Clip) -> bool {
    clip.markers.iter().any(|marker| matches!(parse(&marker.name), Some((Purpose::Hit, ..))))
}

/// The error says which marker is left over.
pub(super) fn windows(clip: &Clip) -> Result<Marked<'_>, String> {
    paired(clip.markers.iter().filter_map(|marker| {
        let (purpose, collider, is_start) = parse(&marker.name)?;
        Some(((purpose, collider), is_start, marker))
    }))
}

/// The spans and the instants of each notify, with an error as for [`windows`].
pub(super) fn notifies(clip: &Clip) -> Result<BTreeMap<&str, Vec<Range<f64>>>, String> {
    let (mut edges, mut instants) = (Vec::new(), Vec::new());
    for marker in &clip.markers {
        let (kind, Some(name)) = split(&marker.name) else { continue };
        let is_number = |end: &str| end.len() == 3 && end.bytes().all(|own| own.is_ascii_digit());
        let name = name.rsplit_once('.').filter(|own| is_number(own.1)).map_or(name, |own| own.0);
        match &*kind {
            "notify" => instants.push((name, time_of(marker)?)),
            "notifystart" => edges.push((name, true, marker)),
            "notifyend" => edges.push((name, false, marker)),
            _ => {}
        }
    }
    let mut all = paired(edges.into_iter())?;
    instants.into_iter().for_each(|(name, time)| all.entry(name).or_default().push(time..time));
    Ok(all)
}

/// Pairs each start with the next end that has its key.
fn paired<'a, K: Copy + Ord>(
    edges: impl Iterator<Item = (K, bool, &'a Marker)>,
) -> Result<BTreeMap<K, Vec<Range<f64>>>, String> {
    let timed =
        edges.map(|(key, is_start, marker)| Ok((key, time_of(marker)?, is_start, &marker.name)));
    let mut edges = timed.collect::<Result<Vec<_>, String>>()?;
    edges.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
    let mut marked = BTreeMap::<_, Vec<_>>::new();
    for pair in edges.chunk_by(|a, b| a.0 == b.0).flat_map(|own| own.chunks(2)) {
        let [(key, start, true, _), (_, end, false, _)] = *pair else {
            let (_, time, is_start, name) = pair[0];
            let (time, lacking) =
                (super::names::number(time), if is_start { "end" } else { "start" });
            return Err(format!("the marker {name:?} at {time} s has no {lacking}"));
        };
        marked.entry(key).or_default().push(start..end);
    }
    Ok(marked)
}

fn time_of(marker: &Marker) -> Result<f64, String> {
    let time = marker.time.filter(|&time| time >= 0.0);
    time.ok_or_else(|| format!("the marker {:?} needs a time in seconds", marker.name))
}

/// The letters before the colon, and what follows it. Blender tells namesakes apart by `.001`.
fn split(name: &str) -> (String, Option<&str>) {
    let (kind, rest) =
        name.split_once(':').map_or((name, None), |(kind, rest)| (kind, Some(rest.trim())));
    (crate::names::plain(kind.trim_end_matches(|c: char| !c.is_alphabetic())), rest)
}

/// The purpose, the collider, and whether it is a start.
fn parse(name: &str) -> Option<(Purpose, Option<&str>, bool)> {
    let (edge, collider) = split(name);
    Purpose::ALL.into_iter().find_map(|purpose| match edge.strip_prefix(purpose.key())? {
        "start" => Some((purpose, collider, true)),
        "end" => Some((purpose, collider, false)),
        _ => None,
    })
}
