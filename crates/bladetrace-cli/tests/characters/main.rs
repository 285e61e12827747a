//! `inspect`, `bake` and baked files in scenes, through the program.

mod bake;
mod bodies;
mod character_file;
mod doubts;
mod fits;
mod geometry;
mod guesses;
mod inspect;
mod items;
mod joined;
mod manual;
mod markers;
mod notifies;
mod person;
mod pipelines;
mod probes;
mod projectiles;
mod reactions;
mod root_motion;
mod scenes;
mod shared;
mod squire;

use std::fmt::Write;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder in which the program runs.
struct Desk(TempDir);

impl Desk {
    /// It holds `fighter.gltf` and `mocap.bvh`.
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        let (gltf, buffer) = fighter();
        desk.write("fighter.gltf", gltf.to_string());
        desk.write("fighter.bin", buffer);
        desk.write("mocap.bvh", mocap(swing_after_t_pose));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn start(&self, args: &[&str]) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bladetrace"));
        command.args(args).current_dir(self.0.path()).output().unwrap()
    }

    #[track_caller]
    fn run(&self, args: &[&str]) -> String {
        let output = self.start(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refuses(&self, args: &[&str], status: i32, words: &str) {
        let output = self.start(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{args:?}: {message}");
        assert!(message.contains(words), "{args:?}: {message}");
    }

    #[track_caller]
    fn inspect(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[&["inspect", "--json"], args].concat())).unwrap()
    }

    #[track_caller]
    fn bake(&self, args: &[&str]) -> bladetrace::Baked {
        self.run(&[&["bake", "-o", "out.baked"], args].concat());
        bladetrace::Baked::from_bytes(&std::fs::read(self.path("out.baked")).unwrap()).unwrap()
    }

    /// What `run` makes of a scene, which is left as `scene.json`.
    #[track_caller]
    fn play(&self, scene: &Value, flags: &[&str]) -> Value {
        self.write("scene.json", scene.to_string());
        serde_json::from_str(&self.run(&[&["run", "scene.json", "--json"], flags].concat()))
            .unwrap()
    }

    #[track_caller]
    fn refuses_scene(&self, scene: &Value, words: &str) {
        self.write("scene.json", scene.to_string());
        self.refuses(&["run", "scene.json"], 1, words);
    }

    /// The target and the time of each event in a scene.
    #[track_caller]
    fn hits(&self, scene: &Value, fps: &str) -> Vec<(String, f64)> {
        let report = self.play(scene, &["--fps", fps]);
        let hit = |event: &Value| (text(&event["target"]).to_owned(), number(&event["time"]));
        list(&report["events"]).iter().map(hit).collect()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// One field of each object in a list.
fn each<'a>(objects: &'a Value, field: &str) -> Vec<&'a str> {
    list(objects).iter().map(|object| text(&object[field])).collect()
}

fn numbers(objects: &Value, field: &str) -> Vec<f64> {
    list(objects).iter().map(|object| number(&object[field])).collect()
}

/// An object with more fields, or others in their place.
fn merged(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

fn ball(center: [f64; 3], radius: f64) -> Value {
    json!({"type": "sphere", "center": center, "radius": radius})
}

/// A file of the repository's `assets`.
fn asset(name: &str) -> String {
    format!("{}/../../assets/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The starts and ends of windows or jumps, in one row.
fn edges(times: &Value) -> Vec<f64> {
    list(times).iter().flat_map(|t| [number(&t["start"]), number(&t["end"])]).collect()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], slack: f64) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= slack);
    assert!(is_near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

/// A body with a sword and a shield. In `Slash` its hand, at [0, 1, 0], winds up until 0.1 s, turns
/// the blade from +Y to +Z between 0.4 and 0.6 s, and recovers from 0.8 s.
fn fighter() -> (Value, Vec<u8>) {
    let ring = |y: f32, r: f32| [[r, y, 0.0], [-r, y, 0.0], [0.0, y, r / 2.0], [0.0, y, -r / 2.0]];
    let rings = |rings: &[(f32, f32)]| -> Vec<f32> {
        rings.iter().flat_map(|&(y, r)| ring(y, r)).flatten().collect()
    };
    let turns = [45.0_f32, 0.0, 0.0, 90.0, 90.0, 25.0].map(|degrees| degrees.to_radians() / 2.0);
    let arrays = [
        ("VEC3", rings(&[(0.0, 0.2), (1.8, 0.2)])),
        // Pommel, grip, guard, blade and tip.
        ("VEC3", rings(&[(-0.1, 0.02), (0.1, 0.02), (0.11, 0.15), (0.9, 0.04), (1.0, 0.0)])),
        ("SCALAR", vec![0.0, 0.1, 0.4, 0.6, 0.8, 1.0]),
        ("VEC4", turns.iter().flat_map(|half| [half.sin(), 0.0, 0.0, half.cos()]).collect()),
    ];
    let (mut buffer, mut views, mut accessors) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, numbers) in arrays {
        let count = numbers.len() / kind[3..].parse().unwrap_or(1);
        accessors.push(
            json!({"bufferView": views.len(), "componentType": 5126, "type": kind, "count": count}),
        );
        views.push(
            json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 4 * numbers.len()}),
        );
        buffer.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    let clip = |name: &str, interpolation: &str| {
        json!({"name": name, "samplers": [{"input": 2, "output": 3, "interpolation": interpolation}],
            "channels": [{"sampler": 0, "target": {"node": 1, "path": "rotation"}}]})
    };
    let mesh = |accessor: u32| json!({"primitives": [{"attributes": {"POSITION": accessor}}]});
    let gltf = json!({
        "asset": {"version": "2.0"},
        "nodes": [
            {"name": "Body", "mesh": 0, "children": [1, 2]},
            {"name": "Hand.R", "translation": [0, 1, 0], "children": [3]},
            {"name": "Hand.L", "translation": [0.5, 1, 0], "children": [4]},
            {"name": "Sword", "mesh": 1},
            {"name": "Shield", "mesh": 1}
        ],
        "skins": [{"joints": [0, 1, 2]}],
        "meshes": [mesh(0), mesh(1)],
        "animations": [clip("Idle", "LINEAR"), clip("Rig|Slash", "LINEAR"), clip("Twitch", "STEP")],
        "accessors": accessors, "bufferViews": views,
        "buffers": [{"uri": "fighter.bin", "byteLength": buffer.len()}]
    });
    (gltf, buffer)
}

/// Two seconds at 100 frames a second, in centimetres. `arm` gives each frame's angle in degrees.
fn mocap(arm: impl Fn(u32) -> f64) -> String {
    let mut bvh = "HIERARCHY
        ROOT Hips { OFFSET 0 0 0 CHANNELS 0
          JOINT RightArm { OFFSET -20 170 0 CHANNELS 1 Yrotation
            JOINT RightHand { OFFSET -60 0 0 CHANNELS 0
              JOINT RightThumb { OFFSET -2 0 4 CHANNELS 0 End Site { OFFSET 0 0 3 } } } } }
        MOTION\nFrames: 201\nFrame Time: 0.01\n"
        .to_owned();
    (0..=200).for_each(|frame| writeln!(bvh, "{}", arm(frame)).unwrap());
    bvh
}

/// Frame 0 is a T-pose. The arm swings from 1.0 to 1.3 s.
fn swing_after_t_pose(frame: u32) -> f64 {
    if frame == 0 { 0.0 } else { 90.0 - 4.0 * f64::from(frame.clamp(100, 130) - 100) }
}
