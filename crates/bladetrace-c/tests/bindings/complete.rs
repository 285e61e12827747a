//! Each public call of the core's `World` and `Follower` is in C, and each of C's is in C++ and C#.

use std::collections::BTreeSet;
use std::path::Path;

use crate::{parsed, path};

/// The calls that C has under another name.
const RENAMED: [(&str, &str); 8] = [
    ("blt_follower_new", "blt_follower_create"),
    ("blt_world_builder", "blt_world_create"),
    ("blt_world_new", "blt_world_create"),
    ("blt_world_recording", "blt_world_save_recording"),
    ("blt_world_set_bone_matrices", "blt_world_set_bones"),
    ("blt_world_set_bone_poses", "blt_world_set_bones"),
    ("blt_world_set_local_bone_poses", "blt_world_set_bones"),
    ("blt_world_transform_at", "blt_world_pose_at"),
];

/// The text of all hand-written files with this extension, in a folder and below it.
fn sources(folder: &Path, extension: &str) -> String {
    let text = |file: &Path| match file.extension() {
        _ if file.is_dir() => sources(file, extension),
        Some(own) if own == extension && !file.ends_with("Generated.cs") => {
            std::fs::read_to_string(file).unwrap()
        }
        _ => String::new(),
    };
    folder.read_dir().unwrap().map(|entry| text(&entry.unwrap().path())).collect()
}

/// The public methods of a type, in code that rustfmt has laid out.
fn methods<'a>(code: &'a str, of: &str) -> Vec<&'a str> {
    let is_own = |line: &str| {
        let name = line.strip_prefix("impl ").and_then(|rest| rest.strip_suffix(" {"));
        name.is_some_and(|name| !name.contains(' ') && name.rsplit("::").next() == Some(of))
    };
    let mut is_inside = false;
    let method = |line: &'a str| {
        is_inside = is_own(line) || (is_inside && line != "}");
        let rest = line.strip_prefix("    pub fn ").or(line.strip_prefix("    pub const fn "))?;
        rest.split(['(', '<']).next().filter(|_| is_inside)
    };
    code.lines().filter_map(method).collect()
}

fn functions() -> BTreeSet<String> {
    parsed().functions.iter().map(|function| function.path.name().to_owned()).collect()
}

#[test]
fn c_has_every_call_of_the_core() {
    let (core, functions) = (sources(&path("../bladetrace/src"), "rs"), functions());
    for (of, known) in [("World", "from_bytes"), ("Follower", "report")] {
        let methods = methods(&core, of);
        assert!(methods.contains(&known), "the methods of {of} were not found");
        let names = methods.iter().map(|method| format!("blt_{}_{method}", of.to_lowercase()));
        let missing = Vec::from_iter(names.filter(|name| {
            !functions
                .contains(RENAMED.iter().find(|pair| pair.0 == name).map_or(&**name, |pair| pair.1))
        }));
        assert!(missing.is_empty(), "C lacks {missing:?}");
    }
}

#[test]
fn the_wrappers_use_every_function_of_c() {
    let functions = functions();
    // C++ has the header's own `blt_version` and `blt_default_*`.
    for (folder, extension, unwrapped) in [
        ("include", "hpp", &["blt_init", "blt_version"][..]),
        ("csharp/Runtime", "cs", &["blt_version"]),
    ] {
        let text = sources(&path(folder), extension);
        let code = text.lines().filter_map(|line| line.split("//").next());
        let words =
            code.flat_map(|line| line.split(|own: char| !own.is_alphanumeric() && own != '_'));
        let used = BTreeSet::from_iter(words.map(String::from));
        assert_eq!(Vec::from_iter(functions.difference(&used)), unwrapped, "unused in {folder}");
    }
}
