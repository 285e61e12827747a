//! A character at rest: its skeleton, what it holds, and its parts.

mod ends;
mod grip;
mod held;
mod hurtboxes;
mod islands;
mod overhang;
mod rig;
mod sticks;

use bladetrace_fit::{Anatomy, Limb};

pub(super) use ends::{End, Kind};
pub use held::Held;
pub use hurtboxes::Hurtbox;
pub use rig::Ancestors;
pub(super) use rig::{Rig, depth_first, whole_surface};

use super::names;
use crate::Model;

/// Joints are followed through every clip this often in a second, but through at most so many
/// places of nodes in all.
const POSE_RATE: f64 = 15.0;
const MOST_PLACES: f64 = 2e5;
/// Skin within this share of the character's size from a hurtbox counts as covered.
const SLACK: f64 = 0.02;

/// What a character's meshes are.
pub(super) struct Build {
    pub held: Vec<Held>,
    pub limbs: Vec<Limb>,
    /// The share of the skin that the limbs cover. With no skin there is none, and they are placeholders.
    pub coverage: Option<f64>,
}

impl Build {
    pub(super) fn new(model: &Model, rig: &Rig) -> Self {
        let parents = model.nodes().iter().map(|node| node.parent());
        let mut anatomy = Anatomy::new(parents.zip(model.rest_pose()));
        let held = held::sort_meshes(model, rig, &mut anatomy);
        for &node in &rig.order {
            if rig.is_finger(node) || rig.is_bone[node] && rig.words[node].has(names::TIP) {
                anatomy.fold(node);
            }
        }
        let seconds: f64 = model.clips().iter().map(|clip| clip.duration()).sum();
        let rate = POSE_RATE.min(MOST_PLACES / (seconds * rig.rest.len() as f64));
        let poses = model.clips().iter().flat_map(|clip| {
            let count = (clip.duration() * rate) as u32;
            (0..=count).map(move |step| model.pose(clip, f64::from(step) / rate))
        });
        let limbs = anatomy.limbs(poses);
        match anatomy.coverage(&limbs, SLACK * rig.size).filter(|_| !limbs.is_empty()) {
            None => Self { held, limbs: sticks::limbs(rig), coverage: None },
            coverage => Self { held, limbs, coverage },
        }
    }
}
