//! What the game can choose among, by user values and never by ids.
//!
//! It changes only at turns. So a choice at an event does not depend on whether another event of the
//! same moment came before it.

use std::collections::BTreeMap;

use bladetrace::{BodyId, ColliderId, Role, SwingId, World};

#[derive(Clone, Copy)]
pub struct Known {
    pub id: ColliderId,
    pub role: Role,
    pub body: Option<BodyId>,
    pub is_on_a_track: bool,
}

impl Known {
    pub fn of(world: &World, id: ColliderId) -> Option<Self> {
        let (role, body) = (world.collider(id).ok()?.get_role(), world.body_of(id).ok()?);
        Some(Self { id, role, body, is_on_a_track: world.speed(id).is_ok() })
    }
}

/// Things of one kind, with those that are gone.
pub struct List<K, T> {
    pub live: BTreeMap<K, T>,
    pub gone: Vec<T>,
    /// Those that are new since the last turn.
    pub new: BTreeMap<K, T>,
}

impl<K, T> Default for List<K, T> {
    fn default() -> Self {
        Self { live: BTreeMap::new(), gone: Vec::new(), new: BTreeMap::new() }
    }
}

impl<K: Ord, T: Copy> List<K, T> {
    fn refresh(&mut self, is_live: impl Fn(&T) -> bool) {
        self.live.append(&mut self.new);
        self.gone.extend(self.live.values().filter(|thing| !is_live(thing)));
        self.live.retain(|_, thing| is_live(thing));
    }
}

#[derive(Default)]
pub struct Roster {
    pub colliders: List<u64, Known>,
    /// By a number that the game gave each.
    pub bodies: List<u64, BodyId>,
    /// By their own user values and their weapons'. A window's is known once it has begun.
    pub swings: List<[u64; 2], SwingId>,
    /// Where the middle of the arena lies, since the origin can shift.
    pub middle: [f64; 3],
}

impl Roster {
    pub fn refresh(&mut self, world: &World) {
        let known = |id| Some((world.collider(id).ok()?.get_user(), Known::of(world, id)?));
        self.colliders.new.extend(world.colliders().filter_map(known));
        self.colliders.refresh(|known| world.collider(known.id).is_ok());
        self.bodies.refresh(|&body| world.rate(body).is_ok());
        self.swings.refresh(|&id| world.swings().any(|swing| swing.id() == id));
    }
}
