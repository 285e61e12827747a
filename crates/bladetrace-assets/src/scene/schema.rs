//! The JSON of a scene file, field for field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::json;

pub(super) const VERSION: u32 = 1;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[serde_with::skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a scene")]
pub(super) struct Scene {
    #[serde(deserialize_with = "json::integer")]
    pub version: u32,
    pub tolerance: Option<f64>,
    pub begins: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub bodies: Vec<Body>,
    /// Only a scene with bodies may leave it out.
    pub colliders: Option<Vec<Collider>>,
    #[serde(default, skip_serializing)]
    pub characters: Vec<Character>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swings: Vec<Swing>,
    #[serde(default, skip_serializing)]
    pub probes: Vec<Probe>,
    #[serde(default, skip_serializing)]
    pub projectiles: Vec<Projectile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub timers: Vec<Timer>,
    /// In Base64.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tracks: Vec<String>,
    /// What recorded bodies play, in Base64.
    pub parts: Option<String>,
    /// A world's state and the calls since, in Base64.
    pub recording: Option<String>,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a collider")]
pub(super) struct Collider {
    pub name: String,
    pub role: Role,
    pub owner: Option<String>,
    pub team: Option<String>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub layers: Option<u32>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub meets: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "json::integer")]
    pub user: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "json::signed")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped_by: StoppedBy,
    #[serde(default, skip_serializing_if = "is_default")]
    pub present_state: bool,
    pub clashes: Option<bool>,
    /// In degrees.
    pub arc: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "json::integer")]
    pub group: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dormant: bool,
    pub shape: Shape,
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    #[serde(alias = "Weapon", alias = "WEAPON")]
    Weapon,
    #[serde(alias = "Hurtbox", alias = "HURTBOX")]
    Hurtbox,
    #[serde(alias = "Blocker", alias = "BLOCKER")]
    Blocker,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoppedBy {
    #[default]
    #[serde(alias = "All_Blockers", alias = "ALL_BLOCKERS")]
    AllBlockers,
    #[serde(alias = "Owned_Blockers", alias = "OWNED_BLOCKERS")]
    OwnedBlockers,
    #[serde(alias = "Nothing", alias = "NOTHING")]
    Nothing,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase", deny_unknown_fields, expecting = "a shape")]
pub(crate) enum Shape {
    #[serde(alias = "Sphere", alias = "SPHERE")]
    Sphere { center: [f64; 3], radius: f64 },
    #[serde(alias = "Capsule", alias = "CAPSULE")]
    Capsule { a: [f64; 3], b: [f64; 3], radius: f64 },
    #[serde(alias = "Box", alias = "BOX")]
    Box { center: [f64; 3], half_extents: [f64; 3], rotation: Option<[f64; 4]> },
    #[serde(alias = "Mesh", alias = "MESH")]
    Mesh { vertices: Vec<[f64; 3]>, triangles: Vec<[u32; 3]> },
    #[serde(alias = "Hull", alias = "HULL")]
    Hull {
        vertices: Vec<[f64; 3]>,
        #[serde(default)]
        radius: f64,
    },
    #[serde(alias = "Compound", alias = "COMPOUND")]
    Compound { shapes: Vec<Shape> },
}

#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase", expecting = "a motion")]
pub(super) enum Motion {
    #[serde(alias = "Keys", alias = "KEYS")]
    Keys(Keys),
    #[serde(alias = "Clip", alias = "CLIP")]
    Clip(Clip),
    #[serde(alias = "Track", alias = "TRACK")]
    Track(Track),
    #[serde(alias = "Bone", alias = "BONE")]
    Bone(Bone),
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bone {
    pub body: String,
    pub bone: String,
}

/// A motion that must be of keys.
#[derive(Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "lowercase", expecting = "a motion of keys")]
pub(super) enum Root {
    #[serde(alias = "Keys", alias = "KEYS")]
    Keys(Keys),
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Keys {
    #[serde(default)]
    pub path: Path,
    pub up: Option<[f64; 3]>,
    pub keys: Vec<Key>,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Path {
    #[default]
    #[serde(alias = "Screw", alias = "SCREW")]
    Screw,
    #[serde(alias = "Linear", alias = "LINEAR")]
    Linear,
    #[serde(alias = "Bezier", alias = "BEZIER")]
    Bezier,
    #[serde(alias = "Curve", alias = "CURVE")]
    Curve,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a key")]
pub(super) struct Key {
    pub time: f64,
    pub position: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<Scale>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub teleport: bool,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(untagged, expecting = "a scale must be one number, or three")]
pub(super) enum Scale {
    Uniform(f64),
    Axes([f64; 3]),
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clip {
    pub file: String,
    pub clip: Option<String>,
    pub bone: String,
    pub scale: Option<f64>,
    pub start: Option<f64>,
    pub clip_start: Option<f64>,
    pub speed: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub looped: bool,
    pub root: Option<Root>,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Track {
    #[serde(deserialize_with = "json::integer")]
    pub track: usize,
    pub start: Option<f64>,
    pub clip_start: Option<f64>,
    pub speed: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub looped: bool,
    pub root: Option<Root>,
}

#[serde_with::skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a change")]
pub(super) struct Change {
    pub time: f64,
    pub motion: Option<Motion>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop_playing: bool,
    pub enabled: Option<bool>,
    pub becomes: Option<Box<Collider>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remove: bool,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a swing")]
pub(super) struct Swing {
    pub weapon: String,
    pub start: f64,
    pub end: f64,
    pub rehit: Option<f64>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub max_hits: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view_delay: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub through_blockers: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub through_clashes: bool,
    pub line_from: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<Ignored>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(deserialize_with = "json::integer")]
    pub user: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settle: f64,
    pub view_frame: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub margin: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_speed: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub per_entry: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lethal: bool,
    pub hit_stop: Option<f64>,
    pub told: Option<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<DelayChange>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reactions: Vec<Reaction>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `time` and a `view_delay`")]
pub(super) struct DelayChange {
    pub time: f64,
    pub view_delay: f64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `time` and a `target`")]
pub(super) struct Reaction {
    pub time: f64,
    pub target: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rejects: bool,
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `target`")]
pub(super) struct Ignored {
    pub target: String,
    pub until: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a probe")]
pub(super) struct Probe {
    pub r#type: ProbeType,
    pub time: f64,
    pub from: Option<[f64; 3]>,
    pub to: Option<[f64; 3]>,
    pub at: Option<[f64; 3]>,
    pub shape: Option<Shape>,
    pub rotation: Option<[f64; 4]>,
    pub by: Option<String>,
    pub owner: Option<String>,
    pub team: Option<String>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub layers: Option<u32>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub meets: Option<u32>,
    #[serde(default)]
    pub stopped_by: StoppedBy,
    #[serde(default)]
    pub view_delay: f64,
    pub view_frame: Option<String>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub max_hits: Option<u32>,
    #[serde(default)]
    pub through_blockers: bool,
    pub line_from: Option<[f64; 3]>,
    #[serde(default)]
    pub ignored: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum ProbeType {
    #[serde(alias = "Ray", alias = "RAY")]
    Ray,
    #[serde(alias = "Cast", alias = "CAST")]
    Cast,
    #[serde(alias = "Overlap", alias = "OVERLAP")]
    Overlap,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a projectile")]
pub(super) struct Projectile {
    pub time: f64,
    pub collider: Option<Collider>,
    pub from: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub thrown: Option<String>,
    pub velocity: [f64; 3],
    #[serde(default)]
    pub gravity: [f64; 3],
    #[serde(default)]
    pub spin: [f64; 3],
    pub lifetime: Option<f64>,
    /// `null` is no limit.
    #[serde(default = "one_hit", deserialize_with = "json::optional_integer")]
    pub max_hits: Option<u32>,
    pub rehit: Option<f64>,
    #[serde(default)]
    pub settle: f64,
    #[serde(default)]
    pub margin: f64,
    #[serde(default)]
    pub min_speed: f64,
    #[serde(default)]
    pub per_entry: bool,
    #[serde(default)]
    pub view_delay: f64,
    pub view_frame: Option<String>,
    #[serde(default)]
    pub through_blockers: bool,
    #[serde(default)]
    pub through_clashes: bool,
    #[serde(default)]
    pub ignored: Vec<Ignored>,
}

fn one_hit() -> Option<u32> {
    Some(1)
}

#[serde_with::skip_serializing_none]
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a timer")]
pub(super) struct Timer {
    pub time: f64,
    pub seconds: f64,
    #[serde(deserialize_with = "json::integer")]
    pub key: u64,
    pub body: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a character")]
pub(super) struct Character {
    pub name: String,
    pub team: Option<String>,
    pub file: String,
    pub clip: Option<String>,
    pub start: Option<f64>,
    pub clip_start: Option<f64>,
    pub speed: Option<f64>,
    #[serde(default)]
    pub looped: bool,
    pub root: Option<Root>,
    pub windows: Option<bool>,
}

#[serde_with::skip_serializing_none]
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a body")]
pub(super) struct Body {
    pub name: String,
    pub file: Option<String>,
    #[serde(default, deserialize_with = "json::optional_integer")]
    pub part: Option<usize>,
    pub owner: Option<String>,
    pub team: Option<String>,
    pub scale: Option<f64>,
    pub root: Option<Root>,
    #[serde(skip_serializing)]
    pub mix: Option<Mix>,
    #[serde(default, skip_serializing)]
    pub layers: Vec<Layer>,
    pub equip: Option<Vec<String>>,
    /// An item's baked file, or none, by its bone.
    #[serde(default, skip_serializing)]
    pub hold: BTreeMap<String, Option<String>>,
    pub windows: Option<bool>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<RootChange>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mix {
    #[serde(alias = "Slerp", alias = "SLERP")]
    Slerp,
    #[serde(alias = "Nlerp", alias = "NLERP")]
    Nlerp,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `time` and a `root`")]
pub(super) struct RootChange {
    pub time: f64,
    pub root: Root,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer")]
pub(super) struct Layer {
    #[serde(default)]
    pub mode: Mode,
    pub clip: Option<String>,
    #[serde(default)]
    pub blend: Vec<Share>,
    pub file: Option<String>,
    pub start: Option<f64>,
    pub clip_start: Option<f64>,
    pub speed: Option<f64>,
    #[serde(default)]
    pub looped: bool,
    pub in_place: Option<String>,
    pub root_motion: Option<String>,
    #[serde(default)]
    pub notifies: Vec<Notify>,
    pub weight: Option<Weight>,
    pub mask: Option<BTreeMap<String, f64>>,
    pub bone: Option<String>,
    #[serde(default)]
    pub keys: Vec<TurnKey>,
    #[serde(default)]
    pub in_body_space: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `name` and a `time`")]
pub(super) struct Notify {
    pub name: String,
    pub time: f64,
    pub end: Option<f64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Mode {
    #[default]
    #[serde(alias = "Blend", alias = "BLEND")]
    Blend,
    #[serde(alias = "Add", alias = "ADD")]
    Add,
    #[serde(alias = "Turn", alias = "TURN")]
    Turn,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `clip` and a `share`")]
pub(super) struct Share {
    pub clip: String,
    pub share: f64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a weight must be a number, or a list of [time, weight]")]
pub(super) enum Weight {
    Constant(f64),
    Keys(Vec<(f64, f64)>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `time` and a `rotation`")]
pub(super) struct TurnKey {
    pub time: f64,
    pub rotation: [f64; 4],
}
