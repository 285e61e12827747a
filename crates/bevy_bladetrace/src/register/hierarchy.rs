//! What a collider is, read from its entity and those above it.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Collider, Path, Role};

use crate::baked::BakedPart;
use crate::bone::Waiting;
use crate::windows::Window;
use crate::*;

/// Where a collider hangs.
pub(super) struct Place {
    /// Its character's key, and that one's player.
    pub home: Option<([Entity; 2], Entity)>,
    /// Itself and its ancestors: those up to its character's top, and the others.
    pub bones: Vec<Entity>,
    pub above: Vec<Entity>,
}

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf>,
    pub(super) children: Query<'w, 's, &'static Children>,
    roles: Query<'w, 's, (Has<Weapon>, Has<Hurtbox>, Has<Blocker>)>,
    shapes: Query<'w, 's, (Option<&'static HitShape>, Option<&'static HitPriority>, Has<Parry>)>,
    pub(super) parts: Query<'w, 's, &'static BakedPart>,
    owners: Query<'w, 's, AnyOf<(&'static OwnedBy, &'static Owner)>>,
    players: Query<'w, 's, Has<AnimationPlayer>, Or<(With<AnimationPlayer>, With<BakedCharacter>)>>,
    bones: Query<'w, 's, (&'static AnimationTargetId, &'static AnimatedBy)>,
    pub(super) transforms: Query<'w, 's, &'static Transform>,
    names: Query<'w, 's, &'static Name>,
    layers: Query<'w, 's, &'static HitLayers>,
    disabled: Query<'w, 's, (), Or<(With<HitDisabled>, With<Waiting>)>>,
    delays: Query<'w, 's, &'static ViewDelay>,
    pub(super) lines: Query<'w, 's, (Entity, &'static LineFrom)>,
}

impl Hierarchy<'_, '_> {
    /// An entity, and then its ancestors.
    pub(super) fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// An entity, and then all below it.
    pub(crate) fn downward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.children.iter_descendants(entity))
    }

    fn role(&self, entity: Entity) -> Result<Option<Role>, FaultCause> {
        match self.roles.get(entity) {
            Err(_) | Ok((false, false, false)) => Ok(None),
            Ok((true, false, false)) => Ok(Some(Role::Weapon)),
            Ok((false, true, false)) => Ok(Some(Role::Hurtbox)),
            Ok((false, false, true)) => Ok(Some(Role::Blocker)),
            Ok(_) => Err(FaultCause::SeveralRoles),
        }
    }

    /// The collider that an entity asks for, if it asks for one.
    pub(super) fn collider(&self, entity: Entity) -> Result<Option<Collider>, FaultCause> {
        let Some(role) = self.role(entity)? else { return Ok(None) };
        let (shape, priority, parries) = self.shapes.get(entity).unwrap_or_default();
        // The parts of a baked character go in a line with it, but a loose weapon swings about a pivot.
        let collider = match (shape, self.parts.get(entity).map(|part| part.collider.clone())) {
            (None, Err(_)) => return Err(FaultCause::NoShape),
            (Some(shape), Err(_)) => Collider::new(role, shape.to_core()?).dormant(parries),
            (None, Ok(part)) => part.path(Path::Linear),
            (Some(shape), Ok(part)) => part.path(Path::Linear).shape(shape.to_core()?),
        };
        let priority = priority.map_or(collider.get_priority(), |priority| priority.0);
        let layers = self.upward(entity).find_map(|e| self.layers.get(e).ok().copied());
        let (HitLayers { layers, meets }, owner) = (layers.unwrap_or_default(), self.owner(entity));
        let team = self.owners.get(owner).ok().and_then(|(_, owner)| owner?.team);
        let collider = collider.user(entity.to_bits()).priority(priority);
        Ok(Some(collider.layers(layers).meets(meets).owner(owner.to_bits()).team(team)))
    }

    pub(super) fn owner(&self, entity: Entity) -> Entity {
        let named = |e| Some(self.owners.get(e).ok()?.0.map_or(e, |owned_by| owned_by.0));
        let owner = self.upward(entity).find_map(named);
        owner.or_else(|| self.upward(entity).find(|&e| self.players.contains(e))).unwrap_or(entity)
    }

    /// The highest weapon above a weapon.
    pub(super) fn leader(&self, entity: Entity) -> Option<Entity> {
        let is_weapon = |&e: &Entity| self.roles.get(e).is_ok_and(|(weapon, ..)| weapon);
        self.parents.iter_ancestors(entity).filter(is_weapon).last().filter(|_| is_weapon(&entity))
    }

    /// A collider's character is that of the nearest skeleton above it.
    pub(super) fn place(&self, entity: Entity) -> Place {
        let mut bones = Vec::from_iter(self.upward(entity));
        let player_of = |&e: &Entity| match (self.parts.get(entity), self.bones.get(e)) {
            (Ok(_), _) => (bones.get(1) == Some(&e)).then_some(e),
            (_, Ok((_, by))) => Some(by.0),
            _ => (self.players.get(e) == Ok(true)).then_some(e),
        };
        let player = bones.iter().find_map(player_of);
        let top = bones.iter().rposition(|e| player.is_some() && player_of(e) == player);
        let home = top.map(|top| [bones[top], self.owner(entity)]).zip(player);
        Place { home, above: bones.split_off(top.map_or(0, |top| top + 1)), bones }
    }

    /// What a player's clips call an entity.
    pub(super) fn target(&self, entity: Entity, player: Entity) -> Option<AnimationTargetId> {
        self.bones.get(entity).ok().filter(|(_, by)| by.0 == player).map(|(&id, _)| id)
    }

    pub(crate) fn is_enabled(&self, entity: Entity) -> bool {
        !self.upward(entity).any(|e| self.disabled.contains(e))
    }

    /// Whether a window is for a collider. A part of a weapon swings with its leader.
    pub(crate) fn takes(&self, entity: Entity, window: &Window) -> bool {
        let is_above = |name| self.names.iter_many(self.upward(entity)).any(|own| own == name);
        self.role(entity) == Ok(Some(window.role))
            && self.leader(entity).is_none()
            && window.only_on.as_ref().is_none_or(is_above)
    }

    /// A swing with all that a weapon's components add to it.
    pub(crate) fn complete(&self, weapon: Entity, mut swing: Swing, combat: &Combat) -> Swing {
        if let Some(&ViewDelay(delay)) = self.delays.iter_many(self.upward(weapon)).next() {
            // With no history at all the world refuses the delay, which tells the user why.
            let is_kept = combat.history > 0.0;
            swing =
                swing.view_delay(if is_kept { delay.clamp(0.0, combat.history) } else { delay });
        }
        let line_from = self.lines.get(weapon).ok().and_then(|(_, line)| combat.collider(line.0));
        let line_from = line_from.or(swing.get_line_from());
        let below = self.downward(weapon).filter(|&e| self.leader(e) == Some(weapon));
        let mut parts = swing.get_parts().to_vec();
        parts.extend(below.filter_map(|e| combat.collider(e)));
        swing.line_from(line_from).parts(parts)
    }
}
