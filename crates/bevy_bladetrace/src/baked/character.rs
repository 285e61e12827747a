//! The colliders of a baked file, as entities.

use std::sync::Arc;

use bevy::prelude::*;
use bladetrace::{Baked, Collider, Role};

use super::{BakedFile, BakedPlayer};
use crate::{Blocker, Hurtbox, Weapon};

/// Gives this entity the colliders of a baked file, as named children that its [`BakedPlayer`]
/// moves. Their `Transform`s stay unused.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Transform, BakedPlayer)]
pub struct BakedCharacter(pub Handle<BakedFile>);

/// One collider of a baked file.
#[derive(Component)]
pub(crate) struct BakedPart {
    pub bone: String,
    pub collider: Collider,
    pub file: BakedFile,
}

/// The file that a character's parts were spawned from.
#[derive(Component)]
pub(crate) struct Spawned(Arc<Baked>);

/// Spawns the parts once a file has loaded, and again when it is reloaded or swapped.
pub(crate) fn spawn_parts(
    characters: Query<
        (Entity, Option<&BakedCharacter>, Option<&Spawned>, Option<&Children>),
        Or<(With<BakedCharacter>, With<Spawned>)>,
    >,
    parts: Query<(), With<BakedPart>>,
    files: Option<Res<Assets<BakedFile>>>,
    mut commands: Commands,
) {
    for (entity, character, spawned, children) in &characters {
        let file = character.and_then(|character| files.as_ref()?.get(&character.0));
        if file.map(|file| Arc::as_ptr(&file.0)) == spawned.map(|file| Arc::as_ptr(&file.0)) {
            continue;
        }
        for &old in children.into_iter().flatten().filter(|&&child| parts.contains(child)) {
            commands.entity(old).despawn();
        }
        commands.entity(entity).remove::<Spawned>();
        let Some(file) = file else { continue };
        commands.entity(entity).insert(Spawned(file.0.clone()));
        for (index, (bone, collider)) in file.carried().enumerate() {
            let (name, role) =
                (Name::new(file.colliders()[index].name.clone()), collider.get_role());
            let part = BakedPart { bone: bone.into(), collider, file: file.clone() };
            let mut part = commands.spawn((part, name, ChildOf(entity)));
            match role {
                Role::Weapon => part.insert(Weapon),
                Role::Blocker => part.insert(Blocker),
                _ => part.insert(Hurtbox),
            };
        }
    }
}
