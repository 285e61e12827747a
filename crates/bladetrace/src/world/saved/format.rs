//! Version 1 of a saved world's body, in postcard's encoding. Nothing here may change or move.
//!
//! It holds what the world was told and has decided. Bounds and indices are worked out on loading.

use serde::{Deserialize, Serialize};

use crate::stored::Shape;

/// The bits of a collider's or a swing's id.
type Id = u64;
/// Values, each with the step from which it holds.
type Changes<T> = Vec<(u64, T)>;
/// A position, a rotation and a scale.
pub(super) type Pose = ([f64; 3], [f64; 4], [f64; 3]);

#[derive(Serialize, Deserialize)]
pub(super) struct World {
    pub tolerance: f64,
    pub history: f64,
    pub record: f64,
    /// When each remembered step begins, from step `first_step` on.
    pub step_starts: Vec<f64>,
    pub first_step: u64,
    pub oldest_needed_step: u64,
    pub tracks: Vec<Vec<u8>>,
    pub slots: Vec<Option<Member>>,
    /// The empty slots. The last is filled next.
    pub free_slots: Vec<u32>,
    pub colliders_added: u64,
    pub swings: Vec<Active>,
    pub swings_begun: u64,
    pub unreported: Vec<Interruption>,
    pub records: Vec<Record>,
    /// Recorded colliders, each with the time at which it was removed.
    pub departed: Vec<(Member, f64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    pub id: Id,
    pub collider: Collider,
    pub is_placed: bool,
    /// Each stamp is twice its step, and one more for a glide.
    pub trail: Vec<(u64, Place)>,
    pub enabled: Changes<bool>,
    pub plays: Changes<Option<Play>>,
    pub heads_backwards: bool,
    pub windows: Vec<Window>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Collider {
    pub shape: Shape,
    pub role: u8,
    pub owner: Option<u64>,
    pub team: Option<u32>,
    pub layers: u32,
    pub meets: u32,
    pub user: u64,
    pub name: Option<Box<str>>,
    pub path: Path,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Path {
    Screw,
    Linear,
    Bezier { up: [f64; 3] },
    Curve,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Place {
    Compact {
        position: [f64; 3],
        rotation: [f32; 4],
        scale: [f32; 3],
    },
    Exact(Pose),
    /// Each key has a time, a pose, and whether it is a teleport.
    Motion {
        path: Path,
        keys: Vec<(f64, Pose, bool)>,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct Play {
    /// Its place in [`World::tracks`].
    pub track: u32,
    pub time: f64,
    pub clip_time: f64,
    pub speed: f64,
    pub looped: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Window {
    pub rules: Swing,
    /// The lap in which it last opened, its swing, and when it is left.
    pub pass: Option<(f64, Id, f64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Swing {
    pub start: Option<f64>,
    pub end: f64,
    pub rehit: Option<f64>,
    pub max_hits: Option<u32>,
    pub view_delay: f64,
    pub through_blockers: bool,
    pub through_clashes: bool,
    pub line_from: Option<Id>,
    pub parts: Vec<Id>,
    pub ignored: Vec<(Id, f64)>,
    pub user: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Party {
    pub id: Id,
    pub owner: Option<u64>,
    pub user: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Subject {
    Owner(u64),
    Collider(Id),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Active {
    pub id: Id,
    pub weapon: Party,
    pub rules: Swing,
    pub start: f64,
    pub end: f64,
    pub has_started: bool,
    pub hits: u32,
    pub cooldowns: Vec<(Subject, f64)>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum EndReason {
    Finished,
    Blocked,
    Clashed,
    MaxHits,
    Cancelled,
    Removed,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Interruption {
    pub time: f64,
    pub swing: Id,
    pub swing_user: u64,
    pub weapon: Party,
    pub reason: EndReason,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub swing: Id,
    pub weapon: Id,
    pub rules: Swing,
    pub start: f64,
    /// When it ended, why, and when it was to end.
    pub ending: Option<(f64, EndReason, f64)>,
    pub notes: Vec<Note>,
    pub forgotten_hits: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Note {
    pub time: f64,
    pub target: Id,
    pub subject: Subject,
    pub until: f64,
    pub is_hit: bool,
    pub obstacle: Option<Id>,
}
