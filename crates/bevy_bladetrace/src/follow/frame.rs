//! What all bodies share in one frame.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use bladetrace::ColliderId;

use super::library::Library;
use super::tracks::Tracks;
use crate::{FaultCause, HitWindows};

pub(super) struct Frame<'a, 'w, 's> {
    /// When it begins and ends.
    pub times: [f64; 2],
    /// Anything that moved farther has teleported.
    pub longest_move: f64,
    pub history: f64,
    pub world: &'a mut bladetrace::World,
    pub ids: &'a EntityHashMap<ColliderId>,
    /// The weapons that are swinging, or were ordered to.
    pub swinging: EntityHashSet,
    pub tracks: &'a mut Tracks,
    pub library: &'a Library<'w>,
    pub windows: &'a HitWindows,
    pub are_windows_new: bool,
    pub transforms: &'a Query<'w, 's, &'static Transform>,
    pub faults: Vec<(Entity, FaultCause)>,
}
