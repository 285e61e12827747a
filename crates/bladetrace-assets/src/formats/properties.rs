//! Markers in custom properties: glTF's extras and FBX's user properties.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::contents::{Contents, Marker, Take};
use crate::error::Error;
use crate::limits::too_many;

/// The property of a node that holds each clip's properties, as Blender writes none of an action to FBX.
const BY_CLIP: &str = "clip_markers";
/// How the properties begin that may be meant for a clip, and those that surely are. Nodes have many others.
const WORDS: &[&str] = &["hit", "parry", "invulnerable", "notify", "fps", "firstframe"];
const STARTS: &[&str] = &["hitstart", "parrystart", "invulnerablestart"];
/// Any number of clips may have one name, and each gets a copy.
const MAX_BYTES: usize = 1 << 24;

/// The list called `markers`, and each other property.
pub(super) fn markers(properties: &Value) -> Vec<Marker> {
    let text = |value: &Value| match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    let item = |item: &Value| {
        let value = match item.get("frame").filter(|_| item["time"].is_null()) {
            Some(frame) => text(frame) + "f",
            None => text(&item["time"]),
        };
        Some(Marker { name: item["name"].as_str()?.to_owned(), value })
    };
    let list = parsed(&properties["markers"]).unwrap_or_default();
    let own = properties.as_object().into_iter().flatten();
    let own = own.map(|(name, value)| Marker { name: name.clone(), value: text(value) });
    list.as_array().into_iter().flatten().filter_map(item).chain(own).collect()
}

/// Gives the clips the markers that nodes hold for them. Those replace a clip's own of the same name.
pub(super) fn share_out(
    nodes: impl Iterator<Item = (String, Value)>,
    Contents { takes, warnings, .. }: &mut Contents,
) -> Result<(), Error> {
    let (mut by_clip, mut lone) = (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new());
    for (node, properties) in nodes.filter(|_| !takes.is_empty()) {
        let own = markers(&properties);
        if takes.len() == 1 {
            lone.extend(own.into_iter().filter(|own| begins_with(&own.name, WORDS)));
        } else if let Some(Marker { name, .. }) =
            own.iter().find(|own| begins_with(&own.name, STARTS))
        {
            warnings.push(format!(
                "the marker {name:?} of the node {node:?} is not used, as there are several clips; \
                 put it on its animation, or in {BY_CLIP:?}"
            ));
        }
        match properties.get(BY_CLIP).map(parsed) {
            Some(Some(Value::Object(table))) => table
                .into_iter()
                .for_each(|(clip, own)| by_clip.entry(clip).or_default().extend(markers(&own))),
            Some(_) => warnings.push(format!("{BY_CLIP:?} of the node {node:?} is no JSON object")),
            None => {}
        }
    }
    let (mut is_used, mut bytes) = (by_clip.is_empty(), 0);
    for Take { name, markers, .. } in takes {
        // Blender's FBX has the armature's name in front.
        let ends = name.match_indices('|').map(|(bar, _)| &name[bar + 1..]);
        let found = [&**name].into_iter().chain(ends).find_map(|name| by_clip.get(name));
        is_used |= found.is_some();
        let given: BTreeSet<_> = found.into_iter().flatten().chain(&lone).collect();
        bytes += given.iter().map(|own| own.name.len() + own.value.len() + 1).sum::<usize>();
        if bytes > MAX_BYTES {
            return Err(too_many("bytes of markers on nodes", MAX_BYTES));
        }
        let names: BTreeSet<_> = given.iter().map(|marker| &marker.name).collect();
        markers.all.retain(|own| !names.contains(&own.name));
        markers.all.extend(given.into_iter().cloned());
    }
    warnings.extend((!is_used).then(|| format!("{BY_CLIP:?} names none of the file's clips")));
    Ok(())
}

/// FBX has no lists or tables, so they may be JSON in a text.
fn parsed(value: &Value) -> Option<Value> {
    value.as_str().map_or_else(|| Some(value.clone()), |text| serde_json::from_str(text).ok())
}

fn begins_with(name: &str, words: &[&str]) -> bool {
    let name = crate::names::plain(name);
    words.iter().any(|word| name.starts_with(word))
}
