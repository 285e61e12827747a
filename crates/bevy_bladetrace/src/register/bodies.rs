//! Puts colliders into the world and takes them out: on their characters' bodies, or loose.

use std::collections::btree_map::Entry;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Body, Collider, Error, Follower, Path, Skeleton};

use super::hierarchy::{Hierarchy, Place};
use crate::follow::character::{Character, Characters, Member};
use crate::follow::library::{Library, Link};
use crate::follow::loose::LooseColliders;
use crate::follow::poses::Below;
use crate::{Combat, PathSource, Weapon};

/// A collider that an entity asks for.
pub(super) type Wish = (Entity, Collider, Place);

#[derive(Resource, Default)]
pub(crate) struct Places(EntityHashMap<Place>);

#[derive(SystemParam)]
pub(crate) struct Registry<'w, 's> {
    pub combat: ResMut<'w, Combat>,
    pub characters: ResMut<'w, Characters>,
    pub loose: ResMut<'w, LooseColliders>,
    library: ResMut<'w, Library>,
    places: ResMut<'w, Places>,
    pub commands: Commands<'w, 's>,
}

impl Registry<'_, '_> {
    pub(crate) fn character(&mut self, collider: Entity) -> Option<&mut Character> {
        self.characters.get_mut(&self.places.0.get(&collider)?.home?.0)
    }

    /// Has a collider, with its whole character, not swept through this frame.
    pub(super) fn jump(&mut self, entity: Entity) {
        if let Some(character) = self.character(entity) {
            character.state.root.last = None;
        } else if let Some(loose) = self.loose.get_mut(&entity) {
            loose.root.last = None;
        }
    }

    /// Changes a collider in place if it can, which keeps its swings and its past.
    pub(super) fn change(
        &mut self,
        (entity, collider, place): &Wish,
        is_enabled: bool,
    ) -> Option<()> {
        let (id, old) = (self.combat.collider(*entity)?, self.places.0.get_mut(entity)?);
        let mount = |own: &Place| own.mount.as_ref().map(|own| (own.file.address(), own.bone));
        (old.home == place.home && old.bones == place.bones && mount(old) == mount(place))
            .then_some(())?;
        if old.above != place.above {
            old.above.clone_from(&place.above);
            self.jump(*entity);
        }
        if let Some(Character { body, state, .. }) = self.character(*entity) {
            state.is_stale = true;
            let body = *body;
            self.combat.world.set_side(body, collider.get_owner()?, collider.get_team()).ok()?;
        }
        self.combat.world.change(id, collider.clone()).ok()?;
        self.combat.world.set_enabled(id, is_enabled).ok()
    }

    /// The colliders of an entity's character that the world has dropped, as parts of a whole.
    pub(crate) fn orphans(&self, entity: Entity) -> Vec<Entity> {
        let character =
            self.places.0.get(&entity).and_then(|own| self.characters.get(&own.home?.0));
        let members = character.into_iter().flat_map(|own| &own.members);
        members
            .filter(|own| self.combat.world.collider(own.id).is_err())
            .map(|own| own.entity)
            .collect()
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<()> {
        let id = self.combat.collider(entity)?;
        _ = self.combat.world.remove(id);
        // Parts whose entities stay are added anew, which an insert brings about.
        for part in self.orphans(entity).into_iter().filter(|&part| part != entity) {
            self.commands.entity(part).queue_silenced(|mut own: EntityWorldMut| {
                own.get().copied().into_iter().for_each(|role: Weapon| _ = own.insert(role));
            });
            self.forget(part);
        }
        self.forget(entity)
    }

    fn forget(&mut self, entity: Entity) -> Option<()> {
        let id = self.combat.ids.remove(&entity)?;
        // A swing that is yet to begin ends with no event.
        self.combat.swings.retain(|_, &mut weapon| weapon != entity);
        self.combat.flights.swap_remove(&entity);
        self.loose.swap_remove(&entity);
        let key = self.places.0.remove(&entity)?.home?.0;
        let character = self.characters.get_mut(&key)?;
        character.members.retain(|member| member.id != id);
        character.state.is_stale = true;
        let body = character.members.is_empty().then_some(character.body)?;
        self.characters.remove(&key);
        for own in key {
            if self.combat.bodies.get(&own) == Some(&body) {
                self.combat.bodies.remove(&own);
            }
        }
        self.combat.world.despawn(body).ok()
    }

    /// Adds colliders that have the same home. Their character may be new, or need more bones.
    pub(super) fn add(&mut self, new: Vec<Wish>, hierarchy: &Hierarchy) -> Result<(), Error> {
        let (Combat { world, ids, bodies, .. }, (_, sample, place)) = (&mut *self.combat, &new[0]);
        let (mut character, mut bones) = (None, Vec::new());
        if let Some((key @ [top, owner], player)) = place.home {
            if let Entry::Vacant(entry) = self.characters.entry(key) {
                let file = place.mount.as_ref().map(|mount| mount.file.clone());
                let skeleton = (
                    0,
                    file.as_ref()
                        .map_or_else(|| Skeleton::new([]), |own| Ok(own.skeleton().clone()))?,
                );
                // A character walks in a line while it turns.
                let body = Body::new(&skeleton.1, owner.to_bits()).path(Path::Linear);
                let (body, (links, members, state)) =
                    (world.spawn(body.team(sample.get_team()))?, default());
                let follower = Follower::new(body);
                entry.insert(Character {
                    body,
                    follower,
                    player,
                    skeleton,
                    file,
                    links,
                    members,
                    state,
                });
                bodies.insert(top, body);
                bodies.entry(owner).or_insert(body);
            }
            let own = character.insert(self.characters.get_mut(&key).ok_or(Error::StaleBody)?);
            (own.state.is_stale, own.state.posing.has_new_members) = (true, true);
            let mut links = own.links.clone();
            for (_, _, place) in &new {
                let join = |parent, &entity| {
                    self.commands.entity(entity).try_insert(Below(top));
                    Some(link(
                        &mut links,
                        Link { entity, parent, target: hierarchy.target(entity, player) },
                        hierarchy,
                    ))
                };
                bones.push(match &place.mount {
                    Some(mount) => {
                        own.skeleton.1.find(mount.file.skeleton().bones()[mount.bone].name())?
                    }
                    None => place.bones.iter().rev().fold(None, join).unwrap_or(0),
                });
            }
            if links.len() > own.links.len() {
                let grown = self.library.grown(&own.skeleton, &links, &hierarchy.transforms)?;
                own.skeleton = world.grow(own.body, &grown.1).map(|()| grown)?;
            }
            own.links = links;
        }
        for (index, (entity, collider, place)) in new.into_iter().enumerate() {
            let id = if let Some(Character { body, skeleton, members, .. }) = &mut character {
                let id = world.attach(*body, skeleton.1.bones()[bones[index]].name(), collider)?;
                members.push_mut(Member { entity, id, bone: bones[index] }).id
            } else {
                self.loose.insert(entity, default());
                self.commands.entity(entity).try_insert(PathSource::Live).try_remove::<Below>();
                world.add(collider)
            };
            self.places.0.insert(entity, place);
            ids.insert(entity, id);
            world.set_enabled(id, hierarchy.is_enabled(entity))?;
        }
        Ok(())
    }
}

/// A link's place among the others. The bone of something that was dropped serves again.
fn link(links: &mut Vec<Link>, new: Link, hierarchy: &Hierarchy) -> usize {
    let above = new.parent.map(|parent| links[parent].entity);
    let is_dropped = |old: &Link| above.is_some() && hierarchy.upward(old.entity).nth(1) != above;
    let is_free = |old: &Link| Link { entity: new.entity, ..*old } == new && is_dropped(old);
    let known = links.iter().position(|old| *old == new).or_else(|| links.iter().position(is_free));
    match known {
        Some(bone) => links[bone] = new,
        None => links.push(new),
    }
    known.unwrap_or(links.len() - 1)
}
