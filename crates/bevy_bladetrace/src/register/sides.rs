//! Whom an entity fights for, and how late it sees the others.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::{BakedCharacter, Combat, OwnedBy, Owner, ViewDelay};

#[derive(SystemParam)]
pub(crate) struct Sides<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    owners: Query<'w, 's, AnyOf<(&'static OwnedBy, &'static Owner)>>,
    pub(super) players:
        Query<'w, 's, Has<AnimationPlayer>, Or<(With<AnimationPlayer>, With<BakedCharacter>)>>,
    delays: Query<'w, 's, &'static ViewDelay>,
}

impl Sides<'_, '_> {
    /// An entity, and then its ancestors.
    pub(super) fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    pub(crate) fn owner(&self, entity: Entity) -> Entity {
        let named = |e| Some(self.owners.get(e).ok()?.0.map_or(e, |owned_by| owned_by.0));
        let owner = self.upward(entity).find_map(named);
        owner.or_else(|| self.upward(entity).find(|&e| self.players.contains(e))).unwrap_or(entity)
    }

    pub(crate) fn team(&self, owner: Entity) -> Option<u32> {
        self.owners.get(owner).ok()?.1?.team
    }

    /// The nearest above it, or else above its owner.
    pub(crate) fn delay(&self, entity: Entity, combat: &Combat) -> Option<f64> {
        let above = |entity| self.delays.iter_many(self.upward(entity)).next().copied();
        let ViewDelay(delay) = above(entity).or_else(|| above(self.owner(entity)))?;
        // With no history at all the world refuses the delay, which tells the user why.
        Some(if combat.history > 0.0 { delay.clamp(0.0, combat.history) } else { delay })
    }
}
