//! The colliders of a baked file, as entities.

use bevy::prelude::*;
use bladetrace::{Collider, Role};

use super::{BakedFile, BakedPlayer};
use crate::{Blocker, Hurtbox, OnBone, Weapon};

/// Gives this entity the colliders of a baked file, as named children that its [`BakedPlayer`]
/// moves. Their `Transform`s stay unused.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Transform, BakedPlayer)]
pub struct BakedCharacter(pub Handle<BakedFile>);

/// Makes this entity the weapon or the shield in a file of `bladetrace bake --item`. Put it in a hand with [`OnBone`].
///
/// If the file has more colliders than one, the others become its children.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Transform)]
pub struct BakedItem(pub Handle<BakedFile>);

/// One collider of a baked file.
#[derive(Component)]
pub(crate) struct BakedPart {
    /// An item's have none.
    pub bone: Option<usize>,
    pub collider: Collider,
}

/// The file that an entity's parts were spawned from.
#[derive(Component)]
pub(crate) struct Spawned(pub BakedFile);

/// Spawns the parts once a file has loaded, and again when it is reloaded or swapped.
pub(crate) fn spawn_parts(
    wholes: Query<
        (Entity, Option<&BakedCharacter>, Option<&BakedItem>, Option<&Spawned>, Option<&Children>),
        Or<(With<BakedCharacter>, With<BakedItem>, With<Spawned>)>,
    >,
    (parts, mut held): (Query<Has<Spawned>, With<BakedPart>>, Query<&mut OnBone>),
    files: Option<Res<Assets<BakedFile>>>,
    mut commands: Commands,
) {
    for (entity, character, item, spawned, children) in &wholes {
        let handle = character.map(|own| &own.0).or(item.map(|own| &own.0));
        let file = handle.and_then(|handle| files.as_ref()?.get(handle));
        if file.map(BakedFile::address) == spawned.map(|own| own.0.address()) {
            continue;
        }
        for &child in children.into_iter().flatten() {
            if parts.get(child) == Ok(false) {
                commands.entity(child).try_despawn();
            }
            held.get_mut(child).into_iter().for_each(|mut own| own.set_changed());
        }
        commands.entity(entity).remove::<Spawned>();
        if parts.contains(entity) {
            commands.entity(entity).remove::<(BakedPart, Weapon, Blocker)>();
        }
        let Some(file) = file else { continue };
        commands.entity(entity).insert(Spawned(file.clone()));
        let colliders =
            file.colliders().iter().filter(|own| character.is_some() || own.role != Role::Hurtbox);
        for (index, own) in colliders.enumerate() {
            let mut part = match (character, index) {
                (None, 0) => commands.entity(entity),
                _ => commands.spawn((Name::new(own.name.clone()), ChildOf(entity))),
            };
            let bone = character.and(file.skeleton().find(&own.bone).ok());
            let baked = BakedPart { bone, collider: own.collider() };
            match own.role {
                Role::Weapon => part.insert((baked, Weapon)),
                Role::Blocker => part.insert((baked, Blocker)),
                _ => part.insert((baked, Hurtbox)),
            };
        }
    }
}

/// A weapon called `axe` takes `axe/head` with it.
pub(crate) fn despawn_parts(
    despawn: On<Despawn, BakedPart>,
    (parts, children): (Query<(&BakedPart, &ChildOf), With<Weapon>>, Query<&Children>),
    mut commands: Commands,
) {
    let name =
        |entity| parts.get(entity).ok().filter(|own| own.0.bone.is_some())?.0.collider.get_name();
    let (Some(whole), Ok((_, above))) = (name(despawn.entity), parts.get(despawn.entity)) else {
        return;
    };
    for &other in children.get(above.parent()).into_iter().flatten() {
        if name(other)
            .and_then(|own| own.strip_prefix(whole))
            .is_some_and(|rest| rest.starts_with('/'))
        {
            commands.entity(other).try_despawn();
        }
    }
}
