//! The fights must not pass by being idle.

use std::path::Path;

use crate::game::play;
use crate::log::Label;
use crate::plan::{Meddling, Run};
use crate::trace::Trace;
use crate::watched::{Count, Tally};

const FIGHTS: u64 = 200;
const OFTEN: u64 = 3;

/// These are refused while a step is under way, or are no calls on a world that could be in one.
const BETWEEN_STEPS: [&str; 15] = [
    "builder",
    "events",
    "from_bytes",
    "from_bytes_with",
    "grow",
    "set_bone_matrices",
    "set_bone_poses",
    "set_local_bone_poses",
    "set_pose",
    "set_root",
    "shift_origin",
    "step",
    "step_to",
    "to_bytes",
    "to_bytes_without",
];

/// Each public method in an `impl World`, and whether it can refuse.
fn methods(path: &Path, found: &mut Vec<(String, bool)>) {
    if let Ok(entries) = path.read_dir() {
        return entries.for_each(|entry| methods(&entry.unwrap().path(), found));
    }
    let source = std::fs::read_to_string(path).unwrap_or_default();
    for block in source.split("\nimpl World {").skip(1) {
        let block = block.split("\n}").next().unwrap().replace("pub const fn", "pub fn");
        for method in block.split("\n    pub fn ").skip(1) {
            let name = method.split(['(', '<']).next().unwrap();
            found.push((name.into(), method.split('{').next().unwrap().contains("-> Result")));
        }
    }
}

#[test]
fn fights_have_every_method_and_every_event() {
    let (mut tally, mut found, mut wanted) = (Tally::default(), Vec::new(), Vec::new());
    for seed in 0..FIGHTS {
        let meddling = Meddling { undoes: false, copies: seed % 10 == 0 };
        tally.add(&play(Run { meddling, ..Run::posed(seed) }, Trace::new(false)).watched.tally);
    }
    methods(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/bladetrace/src"), &mut found);
    assert!(found.len() > 60, "only {found:?} were found in the source");
    // `new` is a `builder` with the defaults.
    for (name, can_refuse) in found.iter().filter(|(name, _)| name != "new") {
        wanted.push((name.as_str(), Count::Accepted));
        wanted.extend(can_refuse.then_some((name.as_str(), Count::Refused)));
        if !BETWEEN_STEPS.contains(&name.as_str()) {
            wanted.push((name, Count::AcceptedAtAnEvent));
        }
    }
    wanted.extend(Label::KINDS.map(|kind| (kind, Count::ReactedTo)));
    let counts = wanted.into_iter().map(|(name, count)| (name, count, tally.get(name, count)));
    let rare: Vec<_> = counts.filter(|&(.., times)| times < OFTEN).collect();
    assert!(rare.is_empty(), "too rare in {FIGHTS} fights; add to `moves` or `getters`: {rare:?}");
}
