//! Keeps the world's colliders in step with the entities and their hierarchy.

mod bodies;
mod hierarchy;
mod sides;

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;

use crate::baked::{BakedPart, Spawned};
use crate::bone::{Attached, Waiting};
use crate::fault::Faults;
use crate::*;
pub(crate) use bodies::Registry;
pub(crate) use hierarchy::Hierarchy;
pub(crate) use sides::Sides;

/// The entities on or below which a collider may have changed.
#[derive(Resource, Default)]
pub(crate) struct Stale {
    pub entities: Vec<Entity>,
    /// Those that were to get a collider in the middle of a step.
    later: Vec<Entity>,
    /// Why each was last refused, so that a fault that lasts is reported once.
    refused: EntityHashMap<FaultCause>,
}

/// What a collider or the entities above it may gain or lose.
type Watched = (
    (Weapon, Hurtbox, Blocker, Parry, HitShape, HitPriority, BakedPart),
    (HitMargin, HitGroup, BlockArc, NoClash, PresentState, Projectile, OnBone, Spawned),
    (Owner, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom),
    (ChildOf, Name, Disabled, Waiting, AnimationPlayer, AnimatedBy, AnimationTargetId),
);

/// Those of them that can be edited in place.
type Edited = Or<(
    Changed<HitShape>,
    Changed<HitPriority>,
    Changed<Owner>,
    Changed<OwnedBy>,
    Changed<HitLayers>,
    Changed<ViewDelay>,
    Changed<LineFrom>,
    Changed<Name>,
    Or<(Changed<HitMargin>, Changed<HitGroup>, Changed<BlockArc>, Changed<OnBone>)>,
    // On a baked character, its offset is part of its shape.
    (Changed<Transform>, With<OnBone>, Without<Attached>),
)>;

pub(crate) fn plugin(app: &mut App) {
    fn mark<E: EntityEvent>(event: On<E, Watched>, mut stale: ResMut<Stale>) {
        stale.entities.push(event.event_target());
    }
    app.init_resource::<Stale>()
        .init_resource::<bodies::Places>()
        .add_observer(mark::<Insert>)
        .add_observer(mark::<Remove>)
        .register_type::<(Weapon, Hurtbox, Blocker, HitShape, PathSource, Teleport, OnBone)>()
        .register_type::<(Owner, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom)>()
        .register_type::<(SkeletonHurtboxes, Parry, HitPriority, HitStop, Projectile)>()
        .register_type::<(HitMargin, HitGroup, BlockArc, NoClash, PresentState)>();
}

pub(crate) fn note_edits(mut stale: ResMut<Stale>, edited: Query<Entity, Edited>) {
    let Stale { entities, later, .. } = &mut *stale;
    entities.extend(later.drain(..).chain(&edited));
}

/// In the middle of a step it only changes and removes colliders, as a new one has no path yet.
pub(crate) fn refresh<const IS_MID_STEP: bool>(
    mut registry: Registry,
    mut stale: ResMut<Stale>,
    owned: Query<(Entity, &OwnedBy)>,
    hierarchy: Hierarchy,
    mut faults: Faults,
) {
    let Stale { entities, later, refused } = &mut *stale;
    if entities.is_empty() {
        return;
    }
    // What is owned from afar is on its owner's team.
    let marked: EntityHashSet = entities.iter().copied().collect();
    entities.extend(owned.iter().filter(|(_, by)| marked.contains(&by.0)).map(|(e, _)| e));
    // Depth first and in order, so that a character's colliders come together.
    entities.reverse();
    let (mut seen, mut new) = (EntityHashSet::default(), Vec::new());
    while let Some(entity) = entities.pop() {
        if !seen.insert(entity) {
            continue;
        }
        entities.extend(hierarchy.children.get(entity).into_iter().flatten().rev());
        let old_cause = refused.remove(&entity);
        if hierarchy.flies(entity) {
            let id = registry.combat.collider(entity);
            _ = id.map(|id| registry.combat.world.set_enabled(id, hierarchy.is_enabled(entity)));
            continue;
        }
        match hierarchy.wish(entity) {
            Ok(Some(own)) if registry.change(&own, hierarchy.is_enabled(entity)).is_some() => {
                continue;
            }
            Ok(Some(_)) if IS_MID_STEP => later.push(entity),
            Ok(own) => new.extend(own),
            Err(cause) if old_cause.as_ref() == Some(&cause) => _ = refused.insert(entity, cause),
            Err(cause) => faults.report(entity, refused.entry(entity).or_insert(cause).clone()),
        }
        registry.remove(entity);
    }
    let mut new = new.into_iter().peekable();
    while let Some(&(first, _, hierarchy::Place { home, .. })) = new.peek() {
        let together = std::iter::from_fn(|| new.next_if(|next| next.2.home == home)).collect();
        registry.add(together, &hierarchy).unwrap_or_else(|error| faults.report(first, error));
    }
    for (weapon, _) in hierarchy.lines.iter().filter(|(_, line)| seen.contains(&line.0)) {
        registry
            .character(weapon)
            .into_iter()
            .for_each(|character| character.state.is_stale = true);
    }
}

pub(crate) fn note_teleports(
    mut registry: Registry,
    teleported: Query<Entity, With<Teleport>>,
    hierarchy: Hierarchy,
) {
    for top in &teleported {
        registry.commands.entity(top).try_remove::<Teleport>();
        hierarchy.downward(top).for_each(|entity| registry.jump(entity));
    }
}
