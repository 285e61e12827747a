//! What the colliders of one skeleton have in common.

use bevy::ecs::entity::EntityIndexMap;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bladetrace::{Affine, Pose, Swing};

use super::library::Clip;
use super::playhead::Playhead;
use crate::reading::Reading;

/// An entity that carries tracks, at both ends of the frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Base {
    pub poses: [Pose; 2],
    pub now: Affine3A,
}

impl Base {
    pub(super) fn travel(&self) -> f64 {
        (self.poses[1].position - self.poses[0].position).length()
    }

    fn move_to(&mut self, now: Affine3A, is_new: bool) {
        let is_still = !is_new && now == self.now;
        let pose = if is_still { self.poses[1] } else { Affine::from(now).to_pose() };
        *self = Self { poses: [if is_new { pose } else { self.poses[1] }, pose], now };
    }
}

/// A skeleton and what plays on it.
#[derive(Default)]
pub(super) struct Rig {
    pub player: Option<Entity>,
    is_placed: bool,
    /// The skeleton's top entity and, for clips that move that too, its parent.
    pub bases: [Base; 2],
    /// In the order of their nodes.
    pub playheads: Vec<Playhead>,
    /// Those that a transition took away during this frame.
    pub faded: Vec<Playhead>,
    pub graph: AssetId<AnimationGraph>,
    /// The entities do not show the clips' poses, so the clips are taken at their word.
    pub is_unposed: bool,
    /// How long after the frame's start the running transitions are over.
    pub fade_left: f64,
    /// The rules for the windows of a baked file.
    pub rules: Option<Swing>,
    takes: u64,
}

/// By their top entities. They keep the order of their colliders, which is that of memory.
#[derive(Resource, Default)]
pub(crate) struct Rigs(pub(super) EntityIndexMap<Rig>);

impl Rigs {
    pub(crate) fn add(&mut self, top: Entity, player: Entity) {
        self.0.entry(top).or_default().player = Some(player);
    }

    pub(super) fn get(&self, top: Entity) -> Option<&Rig> {
        self.0.get(&top)
    }
}

impl Rig {
    /// Begins a frame that ends with its top entity and that entity's parent in these places.
    pub(super) fn move_to(&mut self, places: [Affine3A; 2]) {
        for (base, place) in self.bases.iter_mut().zip(places) {
            base.move_to(place, !self.is_placed);
        }
        self.is_placed = true;
    }

    /// Carries a node's playhead on from those of the frame before, or begins a new one.
    pub(super) fn advance(
        &mut self,
        before: &[Playhead],
        (node, clip): (usize, Clip),
        reading: Reading,
        dt: f64,
        is_in_window: impl Fn(&Playhead) -> bool,
    ) -> &mut Playhead {
        self.takes += 1;
        let old = before.iter().find(|old| old.node == node && old.clip == clip);
        let mut playhead = old
            .and_then(|old| old.carried_on(reading, dt))
            .unwrap_or_else(|| Playhead::new(node, clip, reading, self.takes, dt));
        let must_wrap = reading.loops && reading.has_lapped;
        if playhead.looped != reading.loops
            && reading.duration > 0.0
            && (must_wrap || !is_in_window(&playhead))
        {
            playhead.reloop(self.takes, dt);
        }
        self.playheads.push_mut(playhead)
    }
}
