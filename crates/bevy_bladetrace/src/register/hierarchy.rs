//! What a collider is, read from its entity and those above it.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Collider, Role};

use crate::baked::BakedPart;
use crate::bone::Waiting;
use crate::follow::{Link, Mount};
use crate::rules::Rules;
use crate::*;

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    pub(super) children: Query<'w, 's, &'static Children>,
    roles: Query<'w, 's, (Has<Weapon>, Has<Hurtbox>, Has<Blocker>)>,
    shapes: Query<'w, 's, (Option<&'static HitShape>, Option<&'static BakedPart>)>,
    owners: Query<'w, 's, AnyOf<(&'static OwnedBy, &'static Owner)>>,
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
    pub(super) fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// The collider that an entity asks for, if it asks for one.
    pub(super) fn collider(&self, entity: Entity) -> Result<Option<Collider>, FaultCause> {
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
        let team = self.owners.get(owner).ok().and_then(|(_, owner)| owner?.team);
        let collider = Collider::new(role, shape).user(entity.to_bits());
        Ok(Some(collider.layers(layers).meets(meets).owner(owner.to_bits()).team(team)))
    }

    fn owner(&self, entity: Entity) -> Entity {
        let named = |e| Some(self.owners.get(e).ok()?.0.map_or(e, |owned_by| owned_by.0));
        let owner = self.upward(entity).find_map(named);
        owner.or_else(|| self.upward(entity).find(|&e| self.players.contains(e))).unwrap_or(entity)
    }

    /// The highest weapon above a weapon.
    pub(super) fn leader(&self, entity: Entity) -> Option<Entity> {
        let is_weapon = |&e: &Entity| self.roles.get(e).is_ok_and(|(weapon, ..)| weapon);
        self.parents.iter_ancestors(entity).filter(is_weapon).last().filter(|_| is_weapon(&entity))
    }

    /// How a collider hangs from the nearest thing that plays clips.
    pub(super) fn mount(&self, entity: Entity) -> Option<Mount> {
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
        let links: Vec<_> =
            self.upward(entity).take_while(|&e| e != top).chain([top]).map(link).collect();
        let part = self.shapes.get(entity).ok().and_then(|(_, part)| Some(part?.index));
        let bone = links.iter().find_map(|link| link.bone);
        Some(Mount { player, top, links, part, bone })
    }

    pub(super) fn is_enabled(&self, entity: Entity) -> bool {
        !self.upward(entity).any(|e| self.disabled.contains(e))
    }

    pub(super) fn rules(&self, weapon: Entity) -> Rules {
        let is_part = |&e: &Entity| self.leader(e) == Some(weapon);
        Rules {
            leader: self.leader(weapon),
            parts: self.children.iter_descendants(weapon).filter(is_part).collect(),
            line_from: self.lines.get(weapon).ok().map(|line| line.0),
            line_collider: None,
            view_delay: self.upward(weapon).find_map(|e| Some(self.delays.get(e).ok()?.0)),
            are_new: true,
        }
    }
}
