//! Attaching to a bone by its name.

use bevy::animation::AnimatedBy;
use bevy::prelude::*;

use crate::baked::{BakedPart, Spawned};
use crate::fault::Faults;
use crate::{BakedCharacter, BakedItem, Blocker, FaultCause, Weapon};

/// Moves a child of a character onto the bone of this name, as soon as the character's scene has
/// one. Its `Transform` is then the offset from the bone. Until then it touches nothing.
///
/// Insert another to move it to another bone of the same character.
///
/// On a [`BakedCharacter`] it stays a child of that. A weapon or a blocker in a socket lies as the socket says, and
/// takes the place and the windows of the file's own gear there, which is despawned.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component)]
#[require(Transform)]
pub struct OnBone(String);

impl OnBone {
    /// On the bone with exactly this `Name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    /// The bone's name.
    pub fn name(&self) -> &str {
        &self.0
    }
}

/// Where an entity was attached, and below which character.
#[derive(Component)]
pub(crate) struct Attached {
    character: Entity,
    bone: Entity,
}

/// Its bone has not appeared yet.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Waiting {
    is_reported: bool,
}

pub(crate) fn attach(
    seekers: Query<
        (Entity, Ref<OnBone>, Option<&ChildOf>, Option<&Attached>, Option<&Waiting>),
        Or<(Changed<OnBone>, With<Waiting>)>,
    >,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    nodes: Query<(&Name, Has<AnimatedBy>, Has<Mesh3d>)>,
    (files, parts): (Query<&Spawned, With<BakedCharacter>>, Query<&BakedPart>),
    gear: Query<(), Or<(With<Weapon>, With<Blocker>, With<BakedItem>)>>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for (entity, name, parent, attached, waiting) in &seekers {
        let character = parent.map(ChildOf::parent).map(|parent| {
            attached.filter(|at| at.bone == parent).map_or(parent, |at| at.character)
        });
        let baked = character.and_then(|own| Some((own, files.get(own).ok()?.0.skeleton())));
        if let Some((character, skeleton)) = baked
            && let Ok(bone) = skeleton.find(&name.0)
        {
            let is_hand = skeleton.bones()[bone].grip().is_some() && gear.contains(entity);
            let is_displaced = |part: &BakedPart| {
                let mut upward =
                    std::iter::successors(part.bone, |&own| skeleton.bones().get(own)?.parent());
                is_hand
                    && part.collider.get_role() != bladetrace::Role::Hurtbox
                    && upward.any(|own| own == bone)
            };
            for &child in children.get(character).into_iter().flatten() {
                if child != entity && parts.get(child).is_ok_and(is_displaced) {
                    commands.entity(child).try_despawn();
                }
            }
            commands.entity(entity).try_remove::<(Waiting, Attached)>();
            continue;
        }
        let is_own = |e| e == entity || parents.iter_ancestors(e).any(|above| above == entity);
        let all = || {
            let below = character.into_iter().flat_map(|top| children.iter_descendants(top));
            character.into_iter().chain(below).filter_map(|e| Some((e, nodes.get(e).ok()?)))
        };
        // A mesh often shares its bone's name.
        let bone = all()
            .filter(|&(e, (found, ..))| found.as_str() == name.0 && !is_own(e))
            .min_by_key(|&(_, (_, is_animated, is_mesh))| (is_mesh, !is_animated));
        if let Some((character, (bone, _))) = character.zip(bone) {
            commands
                .entity(entity)
                .insert((ChildOf(bone), Attached { character, bone }))
                .remove::<Waiting>();
            continue;
        }
        let was_reported = !name.is_changed() && waiting.is_some_and(|w| w.is_reported);
        let is_reported = character.is_none()
            || baked.is_some()
            || all().any(|(_, (_, is_animated, _))| is_animated);
        if is_reported && !was_reported {
            faults.report(entity, FaultCause::NoSuchBone(name.0.clone()));
        }
        if waiting.is_none_or(|waiting| waiting.is_reported != is_reported) {
            commands.entity(entity).insert(Waiting { is_reported });
        }
    }
}
