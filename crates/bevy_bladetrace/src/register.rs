//! Keeps the world's colliders in step with the entities and their hierarchy.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Collider, Path, Role};

use crate::baked::{BakedPart, BakedPlayer};
use crate::bone::Waiting;
use crate::fault::Faults;
use crate::follow::{Link, Mount};
use crate::*;

/// The entities on or below which a collider may have changed.
#[derive(Resource, Default)]
pub(crate) struct Stale {
    entities: Vec<Entity>,
    /// Why each was last refused, so that a fault that lasts is reported once.
    refused: EntityHashMap<FaultCause>,
}

/// What a collider or the entities above it may gain or lose.
type Watched = (
    (Weapon, Hurtbox, Blocker, HitShape, BakedPart),
    (Fighter, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom),
    (ChildOf, Disabled, Waiting, AnimationPlayer, AnimatedBy, AnimationTargetId),
);

/// Those of them that can be edited in place.
type Edited = Or<(
    Changed<HitShape>,
    Changed<Fighter>,
    Changed<OwnedBy>,
    Changed<HitLayers>,
    Changed<ViewDelay>,
    Changed<LineFrom>,
)>;

pub(crate) fn plugin(app: &mut App) {
    fn mark<E: EntityEvent>(event: On<E, Watched>, mut stale: ResMut<Stale>) {
        stale.entities.push(event.event_target());
    }
    app.init_resource::<Stale>()
        .add_observer(mark::<Insert>)
        .add_observer(mark::<Remove>)
        .register_type::<(Weapon, Hurtbox, Blocker, HitShape, Tracing, Teleport, OnBone)>()
        .register_type::<(Fighter, OwnedBy, HitLayers, HitDisabled, ViewDelay, LineFrom)>()
        .register_type::<SkeletonHurtboxes>();
}

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    roles: Query<'w, 's, (Has<Weapon>, Has<Hurtbox>, Has<Blocker>)>,
    shapes: Query<'w, 's, (Option<&'static HitShape>, Option<&'static BakedPart>)>,
    owners: Query<'w, 's, AnyOf<(&'static OwnedBy, &'static Fighter)>>,
    players: Query<'w, 's, (), Or<(With<AnimationPlayer>, With<BakedPlayer>)>>,
    bones: Query<'w, 's, (&'static AnimationTargetId, &'static AnimatedBy)>,
    transforms: Query<'w, 's, &'static Transform>,
    names: Query<'w, 's, &'static Name>,
    layers: Query<'w, 's, &'static HitLayers>,
    disabled: Query<'w, 's, (), Or<(With<HitDisabled>, With<Waiting>)>>,
    delays: Query<'w, 's, &'static ViewDelay>,
    lines: Query<'w, 's, &'static LineFrom>,
}

impl Hierarchy<'_, '_> {
    /// An entity, and then its ancestors.
    fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// The collider that an entity asks for, if it asks for one.
    fn collider(&self, entity: Entity) -> Result<Option<Collider>, FaultCause> {
        let role = match self.roles.get(entity) {
            Err(_) | Ok((false, false, false)) => return Ok(None),
            Ok((true, false, false)) => Role::Weapon,
            Ok((false, true, false)) => Role::Hurtbox,
            Ok((false, false, true)) => Role::Blocker,
            Ok(_) => return Err(FaultCause::SeveralRoles),
        };
        let shape = match self.shapes.get(entity) {
            Ok((Some(shape), _)) => shape.to_core()?,
            Ok((None, Some(part))) => part.shape.clone(),
            _ => return Err(FaultCause::NoShape),
        };
        let layers = self.upward(entity).find_map(|e| self.layers.get(e).ok().copied());
        let HitLayers { layers, meets } = layers.unwrap_or_default();
        let owner = self.owner(entity);
        let team = self.owners.get(owner).ok().and_then(|(_, fighter)| fighter?.team);
        let collider = Collider::new(role, shape).user(entity.to_bits());
        Ok(Some(collider.layers(layers).meets(meets).owner(owner.to_bits()).team(team)))
    }

    fn owner(&self, entity: Entity) -> Entity {
        let named = |e| Some(self.owners.get(e).ok()?.0.map_or(e, |owned_by| owned_by.0));
        let owner = self.upward(entity).find_map(named);
        owner.or_else(|| self.upward(entity).find(|&e| self.players.contains(e))).unwrap_or(entity)
    }

    /// The highest weapon above a weapon.
    fn leader(&self, entity: Entity) -> Option<Entity> {
        let is_weapon = |&e: &Entity| self.roles.get(e).is_ok_and(|(weapon, ..)| weapon);
        self.parents.iter_ancestors(entity).filter(is_weapon).last().filter(|_| is_weapon(&entity))
    }

    /// How a collider hangs from the nearest thing that plays clips.
    fn mount(&self, entity: Entity) -> Option<Mount> {
        let player_of = |e| match self.bones.get(e) {
            Ok((_, by)) => Some(by.0),
            Err(_) => self.players.contains(e).then_some(e),
        };
        let player = self.upward(entity).find_map(player_of)?;
        let top = self.upward(entity).filter(|&e| player_of(e) == Some(player)).last()?;
        let link = |entity| Link {
            entity,
            bone: self.bones.get(entity).ok().filter(|(_, by)| by.0 == player).map(|(&id, _)| id),
            rest: self.transforms.get(entity).copied().unwrap_or_default(),
            name: self.names.get(entity).ok().cloned(),
        };
        let links = self.upward(entity).take_while(|&e| e != top).chain([top]).map(link).collect();
        let part = self.shapes.get(entity).ok().and_then(|(_, part)| Some(part?.index));
        Some(Mount { player, top, links, part })
    }

    fn register(&self, entity: Entity, collider: Collider, combat: &mut Combat) {
        let mount = self.mount(entity);
        // A character walks in a line while it turns, but a loose weapon swings about a pivot.
        let collider = collider.path(if mount.is_some() { Path::Linear } else { Path::Curve });
        let is_enabled = !self.upward(entity).any(|e| self.disabled.contains(e));
        if let Some(mount) = &mount {
            combat.rigs.add(mount.top, mount.player);
        }
        let body = combat.put(entity, collider);
        body.hang(self.parents.iter_ancestors(entity).collect(), mount);
        body.is_enabled = is_enabled;
        body.rules.leader = self.leader(entity);
        body.rules.line_from = self.lines.get(entity).ok().map(|line| line.0);
        body.rules.view_delay = self.upward(entity).find_map(|e| Some(self.delays.get(e).ok()?.0));
        body.rules.are_new = true;
        let is_part = |&e: &Entity| self.leader(e) == Some(entity);
        body.rules.parts = self.children.iter_descendants(entity).filter(is_part).collect();
    }
}

pub(crate) fn refresh(
    mut combat: ResMut<Combat>,
    mut stale: ResMut<Stale>,
    edited: Query<Entity, Edited>,
    teleported: Query<Entity, With<Teleport>>,
    hierarchy: Hierarchy,
    mut commands: Commands,
    mut faults: Faults,
) {
    stale.entities.extend(&edited);
    // Depth first and in order, so that one owner's colliders lie side by side in the world.
    stale.entities.reverse();
    let mut seen = EntityHashSet::default();
    while let Some(entity) = stale.entities.pop() {
        if !seen.insert(entity) {
            continue;
        }
        stale.entities.extend(combat.body_mut(entity).and_then(|body| body.rules.leader));
        stale.entities.extend(hierarchy.leader(entity));
        stale.entities.extend(hierarchy.children.get(entity).into_iter().flatten().rev());
        let old_cause = stale.refused.remove(&entity);
        match hierarchy.collider(entity) {
            Ok(Some(collider)) => hierarchy.register(entity, collider, &mut combat),
            Ok(None) => combat.remove(entity),
            Err(cause) => {
                combat.remove(entity);
                if old_cause.as_ref() != Some(&cause) {
                    faults.report(entity, cause.clone());
                }
                stale.refused.insert(entity, cause);
            }
        }
    }
    for top in &teleported {
        commands.entity(top).try_remove::<Teleport>();
        for entity in std::iter::once(top).chain(hierarchy.children.iter_descendants(top)) {
            if let Some(body) = combat.body_mut(entity) {
                body.has_jumped = true;
            }
        }
    }
}
