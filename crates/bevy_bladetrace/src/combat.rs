//! The core's world, and which entity is which of its colliders.

use std::collections::BTreeMap;

use bevy::ecs::entity::{EntityHashMap, EntityIndexSet};
use bevy::prelude::*;
use bladetrace::{Affine, BodyId, ColliderId, Error, Pose, SwingId};

/// A shorter frame is allowed the move of one this long, so that fixed ticks are no teleports.
const SHORTEST_FRAME: f64 = 1.0 / 60.0;

/// The [`bladetrace::World`] behind the plugin, for looking into.
#[derive(Resource)]
pub struct Combat {
    pub(crate) world: bladetrace::World,
    pub(crate) ids: EntityHashMap<ColliderId>,
    /// The swings that are under way or were ordered, with their weapons.
    pub(crate) swings: BTreeMap<SwingId, Entity>,
    /// By their top entities, and by their owners.
    pub(crate) bodies: EntityHashMap<BodyId>,
    /// The projectiles in flight.
    pub(crate) flights: EntityIndexSet,
    /// When each entity's hit-stop ends.
    pub(crate) stops: BTreeMap<Entity, f64>,
    /// The entity and the clock of each running timer, by its key in the world.
    pub(crate) timers: BTreeMap<u64, (Entity, Option<BodyId>)>,
    pub(crate) history: f64,
    /// When the present frame ends.
    pub(crate) end: f64,
    teleport_speed: f64,
}

impl Combat {
    pub(crate) fn new(world: bladetrace::World, history: f64, teleport_speed: f64) -> Self {
        let (ids, swings, bodies, flights, stops, timers) = default();
        Self {
            world,
            ids,
            swings,
            bodies,
            flights,
            stops,
            timers,
            history,
            end: 0.0,
            teleport_speed,
        }
    }

    /// The world. Its time is virtual time, and its owners and user values are the bits of entities.
    pub fn world(&self) -> &bladetrace::World {
        &self.world
    }

    /// An entity's collider, from the end of the frame in which the entity got it.
    pub fn collider(&self, entity: Entity) -> Option<ColliderId> {
        self.ids.get(&entity).copied()
    }

    /// The entity that a collider stands for.
    pub fn entity(&self, collider: ColliderId) -> Option<Entity> {
        Some(Entity::from_bits(self.world.collider(collider).ok()?.get_user()))
    }

    /// Whether a character or its owner is in a [span](crate::HitWindows::add_notify) of this name.
    pub fn is_in_notify(&self, character: Entity, name: &str) -> bool {
        let open =
            self.bodies.get(&character).and_then(|&body| self.world.open_notifies(body).ok());
        open.is_some_and(|mut all| all.any(|own| own == name))
    }

    /// The length of the frame that is yet to be stepped.
    pub(crate) fn seconds(&self) -> f64 {
        self.end - self.world.time()
    }

    pub(crate) fn pose(place: &GlobalTransform) -> Result<Pose, Error> {
        let place = Some(place.affine()).filter(|place| place.is_finite());
        Ok(Affine::from(place.ok_or(Error::NotFinite { what: "its transform" })?).to_pose())
    }

    /// Whether a move in that frame is too fast to be swept.
    pub(crate) fn is_jump(&self, from: Pose, to: Pose) -> bool {
        let longest = self.teleport_speed * self.seconds().max(SHORTEST_FRAME);
        (to.position - from.position).length() > longest || (self.seconds() == 0.0 && from != to)
    }
}

pub(crate) fn begin_frame(mut combat: ResMut<Combat>, time: Res<Time>) {
    combat.end = combat.world.time() + time.delta_secs_f64().min(bladetrace::World::MAX_STEP);
}
