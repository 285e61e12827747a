//! The core's world, and which entity is which of its colliders.

use std::collections::BTreeMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bladetrace::{Collider, ColliderId, Role, SwingId};

/// The [`bladetrace::World`] behind the plugin, for looking into.
#[derive(Resource)]
pub struct Combat {
    pub(crate) world: bladetrace::World,
    pub(crate) ids: EntityHashMap<ColliderId>,
    /// The swings that are under way or were ordered, with their weapons.
    pub(crate) swings: BTreeMap<SwingId, Entity>,
    pub(crate) history: f64,
}

impl Combat {
    pub(crate) fn new(world: bladetrace::World, history: f64) -> Self {
        Self { world, ids: default(), swings: default(), history }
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

    /// When the frame that is yet to be stepped begins and ends.
    pub(crate) fn frame(&self, time: &Time) -> [f64; 2] {
        let start = self.world.time();
        [start, start + time.delta_secs_f64().min(bladetrace::World::MAX_STEP)]
    }

    /// Whether an entity's collider is just this one, so that it can keep its swings and its past.
    pub(crate) fn has(&self, entity: Entity, collider: &Collider) -> bool {
        self.collider(entity).is_some_and(|id| self.world.collider(id) == Ok(collider))
    }

    /// An entity's collider, which is this one if it had none.
    pub(crate) fn put(&mut self, entity: Entity, collider: Collider) -> ColliderId {
        *self.ids.entry(entity).or_insert_with(|| self.world.add(collider))
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<ColliderId> {
        let id = self.ids.remove(&entity)?;
        if self.world.collider(id).ok()?.get_role() == Role::Weapon {
            // A swing that is yet to begin ends with no event.
            self.swings.retain(|_, &mut weapon| weapon != entity);
        }
        self.world.remove(id).ok().map(|()| id)
    }
}
