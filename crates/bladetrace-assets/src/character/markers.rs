//! Windows and notifies from an animation's markers, such as `hit_end:Sword` and `notify:footstep`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::sheet::edge;
use crate::Clip;
use crate::contents::{Marker, Markers};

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
    clip.markers.all.iter().any(|marker| matches!(parse(&marker.name), Some((Purpose::Hit, ..))))
}

/// `fps` is the character file's. The error says which marker is left over, or has no time.
pub(super) fn windows(clip: &Clip, fps: Option<f64>) -> Result<Marked<'_>, String> {
    let mut edges = Vec::new();
    for marker in &clip.markers.all {
        let Some((purpose, collider, is_start)) = parse(&marker.name) else { continue };
        let time = time_of(marker, &clip.markers, fps)?;
        if is_start && time >= clip.duration() && marker.value.parse() == Ok(time.round()) {
            return Err(format!(
                "the marker {:?} at {time} s is past the clip's end (a frame is written \"{time}f\")",
                marker.name
            ));
        }
        edges.push(((purpose, collider), time, is_start, &*marker.name));
    }
    paired(edges)
}

/// The spans and the instants of each notify, with an error as for [`windows`].
pub(super) fn notifies(
    clip: &Clip,
    fps: Option<f64>,
) -> Result<BTreeMap<&str, Vec<Range<f64>>>, String> {
    let (mut edges, mut instants) = (Vec::new(), Vec::new());
    for marker in &clip.markers.all {
        let (kind, Some(name)) = split(&marker.name) else { continue };
        let is_number = |end: &str| end.len() == 3 && end.bytes().all(|own| own.is_ascii_digit());
        let name = name.rsplit_once('.').filter(|own| is_number(own.1)).map_or(name, |own| own.0);
        let time = || time_of(marker, &clip.markers, fps);
        match &*kind {
            "notify" => instants.push((name, time()?)),
            "notifystart" => edges.push((name, time()?, true, &*marker.name)),
            "notifyend" => edges.push((name, time()?, false, &*marker.name)),
            _ => {}
        }
    }
    let mut all = paired(edges)?;
    instants.into_iter().for_each(|(name, time)| all.entry(name).or_default().push(time..time));
    Ok(all)
}

/// Pairs each start with the next end that has its key. An edge has a time, whether it is a start, and a name.
fn paired<K: Copy + Ord>(
    mut edges: Vec<(K, f64, bool, &str)>,
) -> Result<BTreeMap<K, Vec<Range<f64>>>, String> {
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

/// In the clip's seconds. A rate that came with the markers overrules the character file's.
pub(super) fn time_of(marker: &Marker, markers: &Markers, fps: Option<f64>) -> Result<f64, String> {
    let fault = |cause| format!("the marker {:?} {cause}", marker.name);
    let (value, is_frame) = edge(&marker.value)
        .ok_or_else(|| fault("needs a time in seconds, or a frame such as \"12f\""))?;
    if !is_frame {
        return Ok(value);
    }
    let fps = setting(markers, "fps", 1e-3..1e6)?.or(markers.fps).or(fps).ok_or_else(|| {
        fault("is a frame, and needs an `fps` beside it or in the character file")
    })?;
    let time = match setting(markers, "first_frame", -1e9..1e9)? {
        Some(first) => markers.start + (value - first) / fps,
        None => markers.origin + value / fps,
    };
    // A marker on the first frame may come out a rounding before it.
    if time < -1e-6 { Err(fault("is before the clip's first frame")) } else { Ok(time.max(0.0)) }
}

/// A number that stands among the markers.
fn setting(markers: &Markers, name: &str, range: Range<f64>) -> Result<Option<f64>, String> {
    let plain = crate::names::plain(name);
    let found = markers.all.iter().find(|own| crate::names::plain(&own.name) == plain);
    let number = |own: &Marker| {
        let number = own.value.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("the markers' `{name}` cannot be \"{:.40}\"", own.value))
    };
    found.map(number).transpose()
}

/// The letters before the colon, and what follows it. Blender tells namesakes apart by `.001`.
fn split(name: &str) -> (String, Option<&str>) {
    let (kind, rest) =
        name.split_once(':').map_or((name, None), |(kind, rest)| (kind, Some(rest.trim())));
    (crate::names::plain(kind.trim_end_matches(|c: char| !c.is_alphabetic())), rest)
}

/// The purpose, the collider, and whether it is a start.
fn parse(name: &str) -> Option<(Purpose, Option<&str>, bool)> {
    let (kind, collider) = split(name);
    Purpose::ALL.into_iter().find_map(|purpose| match kind.strip_prefix(purpose.key())? {
        "start" => Some((purpose, collider, true)),
        "end" => Some((purpose, collider, false)),
        _ => None,
    })
}
