//! Keeps the world's colliders in step with the entities and their hierarchy.

mod hierarchy;

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Collider, Path, Role};

use crate::baked::BakedPart;
use crate::bone::Waiting;
use crate::fault::Faults;
use crate::follow::{Bodies, Rigs};
use crate::*;
use hierarchy::Hierarchy;

/// The entities on or below which a collider may have changed.
#[derive(Resource, Default)]
pub(crate) struct Stale {
    entities: Vec<Entity>,
    /// Why each was last refused, so that a fault that lasts is reported once.
    refused: EntityHashMap<FaultCause>,
}

/// What a collider or the entities above it may gain or lose.
type Watched = (
    (Weapon, Hurtbox, Blocker, HitShape, BakedPart, PathSource),
    (Owner, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom),
    (ChildOf, Name, Disabled, Waiting, AnimationPlayer, AnimatedBy, AnimationTargetId),
);

/// Those of them that can be edited in place.
type Edited = Or<(
    Changed<HitShape>,
    Changed<Owner>,
    Changed<OwnedBy>,
    Changed<HitLayers>,
    Changed<ViewDelay>,
    Changed<LineFrom>,
    Changed<Name>,
)>;

pub(crate) fn plugin(app: &mut App) {
    fn mark<E: EntityEvent>(event: On<E, Watched>, mut stale: ResMut<Stale>) {
        stale.entities.push(event.event_target());
    }
    app.init_resource::<Stale>()
        .add_observer(mark::<Insert>)
        .add_observer(mark::<Remove>)
        .register_type::<(Weapon, Hurtbox, Blocker, HitShape, PathSource, Teleport, OnBone)>()
        .register_type::<(Owner, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom)>()
        .register_type::<SkeletonHurtboxes>();
}

/// Where colliders are kept.
#[derive(SystemParam)]
pub(crate) struct Registry<'w> {
    combat: ResMut<'w, Combat>,
    bodies: ResMut<'w, Bodies>,
    rigs: ResMut<'w, Rigs>,
}

impl Registry<'_> {
    fn put(&mut self, entity: Entity, collider: Collider, hierarchy: &Hierarchy) {
        let mount = hierarchy.mount(entity);
        // A character walks in a line while it turns, but a loose weapon swings about a pivot.
        let collider = collider.path(if mount.is_some() { Path::Linear } else { Path::Curve });
        if let Some(mount) = &mount {
            self.rigs.add(mount.top, mount.player);
        }
        if !self.combat.has(entity, &collider) {
            self.remove(entity);
        }
        let (role, reach) = (collider.get_role(), collider.get_shape().reach());
        let body = self.bodies.put(entity, self.combat.put(entity, collider), reach);
        body.hang(hierarchy.upward(entity).skip(1).collect(), mount);
        body.is_enabled = hierarchy.is_enabled(entity);
        body.rules = (role == Role::Weapon).then(|| Box::new(hierarchy.rules(entity)));
    }

    fn remove(&mut self, entity: Entity) {
        if let Some(id) = self.combat.remove(entity) {
            self.bodies.remove(id);
        }
    }

    /// The weapon that an entity was a part of when it was last put here.
    fn leader(&mut self, entity: Entity) -> Option<Entity> {
        self.bodies.get_mut(self.combat.collider(entity)?)?.rules.as_ref()?.leader
    }
}

pub(crate) fn refresh(
    mut registry: Registry,
    mut stale: ResMut<Stale>,
    edited: Query<Entity, Edited>,
    owned: Query<(Entity, &OwnedBy)>,
    hierarchy: Hierarchy,
    mut faults: Faults,
) {
    stale.entities.extend(&edited);
    if stale.entities.is_empty() {
        return;
    }
    // What is owned from afar is on its owner's team.
    let marked: EntityHashSet = stale.entities.iter().copied().collect();
    stale.entities.extend(owned.iter().filter(|(_, by)| marked.contains(&by.0)).map(|(e, _)| e));
    // Depth first and in order, so that one owner's colliders lie side by side in the world.
    stale.entities.reverse();
    let mut seen = EntityHashSet::default();
    while let Some(entity) = stale.entities.pop() {
        if !seen.insert(entity) {
            continue;
        }
        stale.entities.extend(registry.leader(entity));
        stale.entities.extend(hierarchy.leader(entity));
        stale.entities.extend(hierarchy.children.get(entity).into_iter().flatten().rev());
        let old_cause = stale.refused.remove(&entity);
        match hierarchy.collider(entity) {
            Ok(Some(collider)) => registry.put(entity, collider, &hierarchy),
            Ok(None) => registry.remove(entity),
            Err(cause) => {
                registry.remove(entity);
                if old_cause.as_ref() != Some(&cause) {
                    faults.report(entity, cause.clone());
                }
                stale.refused.insert(entity, cause);
            }
        }
    }
}

pub(crate) fn note_teleports(
    combat: Res<Combat>,
    mut bodies: ResMut<Bodies>,
    teleported: Query<Entity, With<Teleport>>,
    children: Query<&Children>,
    mut commands: Commands,
) {
    for top in &teleported {
        commands.entity(top).try_remove::<Teleport>();
        for entity in std::iter::once(top).chain(children.iter_descendants(top)) {
            if let Some(body) = combat.collider(entity).and_then(|id| bodies.get_mut(id)) {
                body.has_jumped = true;
            }
        }
    }
}
