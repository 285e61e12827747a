//! The core's world, and which entity is which of its colliders.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bladetrace::{Collider, ColliderId, SwingId};

use crate::follow::{Body, Rigs, Tracks};

/// The [`bladetrace::World`] behind the plugin, for looking into.
#[derive(Resource)]
pub struct Combat {
    pub(crate) world: bladetrace::World,
    pub(crate) ids: EntityHashMap<ColliderId>,
    /// By [`ColliderId::index`].
    pub(crate) bodies: Vec<Option<Body>>,
    pub(crate) rigs: Rigs,
    pub(crate) tracks: Tracks,
    /// The swings that are under way or were ordered, with their weapons.
    pub(crate) swings: Vec<(Entity, SwingId)>,
    pub(crate) history: f64,
    pub(crate) teleport_speed: f32,
}

impl Combat {
    pub(crate) fn new(world: bladetrace::World, history: f64, teleport_speed: f32) -> Self {
        let (ids, bodies, rigs, tracks, swings) = default();
        Self { world, ids, bodies, rigs, tracks, swings, history, teleport_speed }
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

    pub(crate) fn body_mut(&mut self, entity: Entity) -> Option<&mut Body> {
        self.bodies[self.ids.get(&entity)?.index()].as_mut()
    }

    /// The entity's body. It keeps its swings and its past if its collider is as it was.
    pub(crate) fn put(&mut self, entity: Entity, collider: Collider) -> &mut Body {
        let kept = self.collider(entity).filter(|&id| self.world.collider(id) == Ok(&collider));
        let (role, reach) = (collider.get_role(), collider.get_shape().reach());
        let id = kept.unwrap_or_else(|| {
            self.remove(entity);
            self.world.add(collider)
        });
        self.ids.insert(entity, id);
        if self.bodies.len() <= id.index() {
            self.bodies.resize_with(id.index() + 1, || None);
        }
        self.bodies[id.index()].get_or_insert_with(|| Body::new(entity, id, role, reach))
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.ids.remove(&entity)
            && self.world.remove(id).is_ok()
        {
            self.bodies[id.index()] = None;
        }
    }
}
