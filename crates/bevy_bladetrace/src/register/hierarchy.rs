//! What a collider is, read from its entity and those above it.

use bevy::animation::{AnimatedBy, AnimationTargetId};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Collider, Pose, Role};

use super::Sides;
use crate::baked::{BakedPart, Spawned};
use crate::bone::Waiting;
use crate::follow::library::pose;
use crate::windows::Window;
use crate::*;

/// Where a collider hangs.
pub(crate) struct Place {
    /// Its character's key, and that one's player.
    pub home: Option<([Entity; 2], Entity)>,
    /// Itself and its ancestors: those up to its character's top, and the others.
    pub bones: Vec<Entity>,
    pub above: Vec<Entity>,
    pub mount: Option<Mount>,
}

/// A place on a baked character, whose bones are no entities.
pub(crate) struct Mount {
    pub file: BakedFile,
    pub bone: usize,
    /// From the bone, unless the collider is the file's own.
    pub offset: Option<Pose>,
}

/// What a collider may have besides its role.
type Settings = (
    Option<&'static HitShape>,
    (
        Option<&'static HitPriority>,
        Option<&'static HitMargin>,
        Option<&'static HitGroup>,
        Option<&'static BlockArc>,
    ),
    (Has<Parry>, Has<NoClash>),
);

#[derive(SystemParam)]
pub(crate) struct Hierarchy<'w, 's> {
    pub(crate) sides: Sides<'w, 's>,
    pub(super) children: Query<'w, 's, &'static Children>,
    roles: Query<'w, 's, (Has<Weapon>, Has<Hurtbox>, Has<Blocker>)>,
    settings: Query<'w, 's, Settings>,
    parts: Query<'w, 's, &'static BakedPart>,
    files: Query<'w, 's, &'static Spawned, With<BakedCharacter>>,
    held: Query<'w, 's, &'static OnBone>,
    pub(crate) items: Query<'w, 's, (), With<BakedItem>>,
    pub(crate) projectiles: Query<'w, 's, &'static Projectile>,
    present: Query<'w, 's, (), With<PresentState>>,
    #[cfg(feature = "fit")]
    unfitted: Query<'w, 's, (), With<FittedShape>>,
    bones: Query<'w, 's, (&'static AnimationTargetId, &'static AnimatedBy)>,
    pub(super) transforms: Query<'w, 's, &'static Transform>,
    names: Query<'w, 's, &'static Name>,
    layers: Query<'w, 's, &'static HitLayers>,
    disabled: Query<'w, 's, (), Or<(With<HitDisabled>, With<Waiting>)>>,
    pub(super) lines: Query<'w, 's, (Entity, &'static LineFrom)>,
}

impl Hierarchy<'_, '_> {
    /// An entity, and then its ancestors.
    pub(super) fn upward(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.sides.upward(entity)
    }

    /// An entity's transform in the space of an ancestor, or else of the world.
    pub(crate) fn relative(&self, entity: Entity, to: Option<Entity>) -> Transform {
        let below = self.upward(entity).take_while(|&e| Some(e) != to);
        self.transforms.iter_many(below).fold(Transform::IDENTITY, |all, &own| own * all)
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
    pub(crate) fn collider(&self, entity: Entity) -> Result<Option<Collider>, FaultCause> {
        let (Some(role), Ok(settings)) = (self.role(entity)?, self.settings.get(entity)) else {
            return Ok(None);
        };
        let (shape, (priority, margin, group, arc), (parries, never_clashes)) = settings;
        let own = match (shape, self.parts.get(entity).map(|part| part.collider.clone())) {
            #[cfg(feature = "fit")]
            (None, Err(_)) if self.unfitted.contains(entity) => return Ok(None),
            (None, Err(_)) if self.items.contains(entity) => return Ok(None),
            (None, Err(_)) => return Err(FaultCause::NoShape),
            (Some(shape), Err(_)) => Collider::new(role, shape.to_core()?),
            (None, Ok(part)) => part,
            (Some(shape), Ok(part)) => part.shape(shape.to_core()?),
        };
        // What is not set stays as it was baked.
        let own = priority.into_iter().fold(own, |own, priority| own.priority(priority.0));
        let own = margin.into_iter().fold(own, |own, margin| own.margin(margin.0));
        let own = group.into_iter().fold(own, |own, group| own.group(group.0));
        let own = arc.into_iter().fold(own, |own, arc| own.arc(arc.0));
        let own = if parries { own.dormant(true) } else { own };
        let own = if never_clashes { own.clashes(false) } else { own };
        let own = if self.upward(entity).any(|e| self.present.contains(e)) {
            own.present_state(true)
        } else {
            own
        };
        own.check()?;
        let layers = self.upward(entity).find_map(|e| self.layers.get(e).ok().copied());
        let (HitLayers { layers, meets }, owner) =
            (layers.unwrap_or_default(), self.sides.owner(entity));
        let own = own.user(entity.to_bits()).layers(layers).meets(meets);
        Ok(Some(own.owner(owner.to_bits()).team(self.sides.team(owner))))
    }

    /// That collider as the world is to have it, and its place.
    pub(super) fn wish(
        &self,
        entity: Entity,
    ) -> Result<Option<(Entity, Collider, Place)>, FaultCause> {
        let Some(mut own) = self.collider(entity)? else { return Ok(None) };
        let place = self.place(entity);
        if let Some(offset) =
            place.mount.as_ref().and_then(|mount| mount.offset).filter(|&own| own != Pose::IDENTITY)
        {
            own = own.clone().shape(own.get_shape().placed(offset)?);
        }
        Ok(Some((entity, own, place)))
    }

    /// Whether it is a projectile, or a part of one.
    pub(super) fn flies(&self, entity: Entity) -> bool {
        self.role(entity) == Ok(Some(Role::Weapon))
            && self.upward(entity).any(|e| self.projectiles.contains(e))
    }

    /// The highest weapon above a weapon.
    pub(super) fn leader(&self, entity: Entity) -> Option<Entity> {
        let is_weapon = |&e: &Entity| self.roles.get(e).is_ok_and(|(weapon, ..)| weapon);
        self.upward(entity).skip(1).filter(is_weapon).last().filter(|_| is_weapon(&entity))
    }

    /// A collider's character is that of the nearest skeleton above it.
    pub(crate) fn place(&self, entity: Entity) -> Place {
        let mut bones = Vec::from_iter(self.upward(entity));
        let mount = self.mount(&bones);
        let player_of = |&e: &Entity| match (&mount, self.bones.get(e)) {
            (Some((character, _)), _) => (*character == e).then_some(e),
            (_, Ok((_, by))) => Some(by.0),
            _ => (self.sides.players.get(e) == Ok(true)).then_some(e),
        };
        let player = bones.iter().find_map(player_of);
        let top = bones.iter().rposition(|e| player.is_some() && player_of(e) == player);
        let home = top.map(|top| [bones[top], self.sides.owner(entity)]).zip(player);
        let above = bones.split_off(top.map_or(0, |top| top + 1));
        Place { home, above, bones, mount: mount.map(|own| own.1) }
    }

    /// The baked character that the first of these hangs on, and where. The others are its ancestors.
    fn mount(&self, line: &[Entity]) -> Option<(Entity, Mount)> {
        let top = line.iter().position(|&e| self.sides.players.contains(e))?;
        let (Spawned(file), holder) = (self.files.get(line[top]).ok()?, line[top.checked_sub(1)?]);
        let offset = |to| pose(self.relative(line[0], Some(to)));
        let (bone, offset) = match self.parts.get(holder).ok().and_then(|part| part.bone) {
            Some(bone) => (bone, (top > 1).then(|| offset(holder))),
            None => {
                let bone = file.skeleton().find(self.held.get(holder).ok()?.name()).ok()?;
                (
                    bone,
                    Some(
                        file.skeleton().bones()[bone].grip().unwrap_or_default()
                            * offset(line[top]),
                    ),
                )
            }
        };
        (bone < file.skeleton().bones().len())
            .then(|| (line[top], Mount { file: file.clone(), bone, offset }))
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
        if let Some(delay) = self.sides.delay(weapon, combat) {
            swing = swing.view_delay(delay);
        }
        let line_from = self.lines.get(weapon).ok().and_then(|(_, line)| combat.collider(line.0));
        let line_from = line_from.or(swing.get_line_from());
        let below = self.downward(weapon).filter(|&e| self.leader(e) == Some(weapon));
        let mut parts = swing.get_parts().to_vec();
        parts.extend(below.filter_map(|e| combat.collider(e)));
        swing.line_from(line_from).parts(parts)
    }
}
