//! The program on files that earlier releases stored.
//!
//! The files in the `version-` folders are never edited. Those in `commands` follow the program.

mod version_3;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A copy of a release's files, in which the program runs.
struct Release(TempDir);

impl Release {
    fn new(name: &str) -> Self {
        let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compatibility").join(name);
        let copy = TempDir::new().unwrap();
        for file in fs::read_dir(kept).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        Self(copy)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bladetrace"));
        command.current_dir(&self.0).args(line.split_whitespace()).output().unwrap()
    }
}

fn printed(output: &Output) -> Value {
    let errors = String::from_utf8_lossy(&output.stderr);
    serde_json::from_slice(&output.stdout).unwrap_or_else(|error| panic!("{error}: {errors}"))
}

/// The values at a path such as `events.*.time`, where `*` is every item of a list.
fn select<'a>(root: &'a Value, path: &str) -> Vec<&'a Value> {
    path.split('.').fold(vec![root], |values, step| match step {
        "*" => values.into_iter().filter_map(Value::as_array).flatten().collect(),
        _ => values.into_iter().filter_map(|value| value.get(step)).collect(),
    })
}

fn fits(value: &Value, expected: &str) -> bool {
    match expected {
        "number" => value.is_number(),
        "integer" => value.is_u64(),
        "text" => value.is_string(),
        "boolean" => value.is_boolean(),
        "list" => value.is_array(),
        json => *value == serde_json::from_str::<Value>(json).unwrap(),
    }
}

#[test]
fn commands_give_their_statuses_and_fields() {
    assert_commands_hold(&Release::new("version-1"), include_str!("commands/colliders.txt"));
    assert_commands_hold(&Release::new("version-2"), include_str!("commands/bodies.txt"));
    assert_commands_hold(&Release::new("version-3"), include_str!("commands/moves.txt"));
}

fn assert_commands_hold(release: &Release, text: &str) {
    let cases: Vec<_> = text.split("\n$ ").skip(1).collect();
    assert!(!cases.is_empty());
    for case in cases {
        let mut lines = case.lines().filter(|line| !line.is_empty());
        let command = lines.next().unwrap();
        let output = release.run(command);
        for line in lines {
            let holds = match line.trim().split_once(' ').unwrap() {
                ("exits", status) => output.status.code() == Some(status.parse().unwrap()),
                ("writes", file) => fs::remove_file(release.0.path().join(file)).is_ok(),
                (path, expected) => {
                    select(&printed(&output), path).into_iter().any(|value| fits(value, expected))
                }
            };
            assert!(holds, "{command}\n{line}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }
}

/// A number as a list of one, or a vector.
fn numbers(value: &Value) -> Vec<f64> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(|item| item.as_f64().unwrap()).collect()
}

/// By weapon and target, as events at nearly one time may swap places.
fn sorted_events(report: &Value) -> Vec<&Value> {
    let mut events = select(report, "events.*");
    events.sort_by_key(|event| (event["weapon"].as_str(), event["target"].as_str()));
    events
}

fn assert_same_event(found: &Value, kept: &Value, tolerance: f64) {
    let speed = numbers(&kept["closing_speed"])[0];
    // Each of two right answers may be off by the tolerance. Deep inside, only the time is certain.
    let slacks = match kept["started_inside"] == true {
        true => vec![("time", 0.002)],
        false => vec![
            ("time", 2.0 * tolerance / speed),
            ("point", 5.0 * tolerance),
            ("normal", 0.03),
            ("closing_speed", 0.03 * speed),
            ("along", 0.03),
        ],
    };
    let is_near = |(field, slack): (&str, f64)| {
        let pairs = numbers(&found[field]).into_iter().zip(numbers(&kept[field]));
        pairs.map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt() <= slack
    };
    let exact = ["kind", "weapon", "target", "started_inside"];
    let is_same = exact.iter().all(|field| found[field] == kept[field]);
    assert!(is_same && slacks.into_iter().all(is_near), "found {found}\n kept {kept}");
}

#[test]
fn scenes_keep_their_events_also_when_saved_again() {
    assert_events_hold(&Release::new("version-1"), "scene.json");
    for file in ["scene.json", "recording.json"] {
        assert_events_hold(&Release::new("version-2"), file);
    }
}

fn assert_events_hold(release: &Release, file: &str) {
    let scene = bladetrace_assets::scene::load(release.0.path().join(file)).unwrap().scene;
    bladetrace_assets::scene::save(&scene, release.0.path().join("again.json")).unwrap();
    let kept: Value = serde_json::from_str(&release.read("events.json")).unwrap();
    for arguments in [file, &format!("{file} --fps 3"), &format!("{file} --fps 144"), "again.json"]
    {
        let found = printed(&release.run(&format!("run {arguments} --json")));
        assert_same_events(&found, &kept, scene.tolerance, arguments);
    }
}

fn assert_same_events(found: &Value, kept: &Value, tolerance: f64, arguments: &str) {
    let (found, kept) = (sorted_events(found), sorted_events(kept));
    for (found, kept) in found.iter().zip(&kept) {
        assert_same_event(found, kept, tolerance);
    }
    assert_eq!(found.len(), kept.len(), "{arguments}");
}
