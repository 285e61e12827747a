//! Hurtboxes for a whole skeleton.

use std::collections::HashMap;

use bevy::animation::AnimatedBy;
use bevy::ecs::entity::EntityIndexSet;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::mesh::{PrimitiveTopology, VertexAttributeValues};
use bevy::prelude::*;
use bladetrace::{Affine, Capsule, Error};
use bladetrace_fit::{Anatomy, Limb, Skin, Surface};

use crate::fault::Faults;
use crate::{HitShape, Hurtbox};

/// Gives the skeleton below this entity a capsule on each bone, once its scene has loaded.
///
/// Each is fitted to the part of the skin that its bone moves most. With no skinned mesh, capsules
/// run from joint to joint. They are ordinary [`Hurtbox`] children of their bones, named after
/// them as in `"head hurtbox"`. This component is removed when they are spawned.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
#[must_use]
pub struct SkeletonHurtboxes {
    skipped: Vec<String>,
    smallest: f32,
}

impl Default for SkeletonHurtboxes {
    fn default() -> Self {
        Self { skipped: Vec::new(), smallest: 0.15 }
    }
}

impl SkeletonHurtboxes {
    /// The names of bones that get none, and nor do those below them: a cape, a tail.
    pub fn skipped(self, bones: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { skipped: bones.into_iter().map(Into::into).collect(), ..self }
    }

    /// A capsule shorter than this share of the longest is left out, as fingers are. It is from 0
    /// to 1, and 0.15 by default.
    pub fn smallest(self, share: f32) -> Self {
        Self { smallest: share, ..self }
    }
}

pub(crate) fn surface(mesh: &Mesh) -> Option<Surface> {
    let points = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
    let corners: Vec<u32> = match mesh.try_indices() {
        Ok(indices) => indices.iter().map(|index| index as u32).collect(),
        Err(_) => (0..points.len() as u32).collect(),
    };
    let triangles = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
        PrimitiveTopology::TriangleStrip => corners.array_windows().copied().collect(),
        _ => Vec::new(),
    };
    Some(Surface::new(points.iter().copied().map(Vec3::from), triangles))
}

fn skin(mesh: &Mesh, joints: impl Iterator<Item = (usize, Affine)>) -> Option<Skin> {
    use VertexAttributeValues::{Float32x4, Uint16x4};
    let wanted = [Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT];
    let [Ok(Uint16x4(movers)), Ok(Float32x4(weights))] =
        wanted.map(|attribute| mesh.try_attribute(attribute))
    else {
        return None;
    };
    let movers =
        movers.iter().zip(weights).map(|(own, &w)| own[Vec4::from(w).max_position()].into());
    Some(Skin::new(surface(mesh)?, joints, movers))
}

#[derive(SystemParam)]
pub(crate) struct Skeletons<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    skins: Query<'w, 's, (&'static SkinnedMesh, &'static Mesh3d)>,
    joints: Query<'w, 's, (&'static ChildOf, &'static Transform), With<AnimatedBy>>,
    animated: Query<'w, 's, (), With<AnimatedBy>>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
    /// A fit takes several frames' time, so characters with the same meshes share one.
    fitted:
        Local<'s, HashMap<Vec<(AssetId<Mesh>, AssetId<SkinnedMeshInverseBindposes>)>, Vec<Limb>>>,
}

impl Skeletons<'_, '_> {
    /// A character's capsules after their bones, once it has any and its skins have loaded.
    fn limbs(&mut self, character: Entity) -> Option<Vec<(Entity, Capsule)>> {
        let below = || self.children.iter_descendants(character);
        let worn: Vec<_> = self.skins.iter_many(below()).collect();
        let bones: EntityIndexSet = worn.iter().flat_map(|(own, _)| own.joints.clone()).collect();
        let key =
            Vec::from_iter(worn.iter().map(|(own, mesh)| (mesh.id(), own.inverse_bindposes.id())));
        if !self.fitted.contains_key(&key) {
            let mut skins = Vec::new();
            for (own, mesh) in worn {
                let matrices = self.bind_poses.as_ref()?.get(&own.inverse_bindposes)?.iter();
                let joints = own.joints.iter().filter_map(|joint| bones.get_index_of(joint));
                let joints = joints.zip(matrices.map(|&to| Affine3A::from_mat4(to).into()));
                skins.extend(skin(self.meshes.as_ref()?.get(mesh)?, joints));
            }
            let parent =
                |&bone| self.parents.iter_ancestors(bone).find_map(|up| bones.get_index_of(&up));
            let anatomy = Anatomy::of_skins(bones.iter().map(parent), &skins).one_capsule_a_bone();
            self.fitted.insert(key.clone(), anatomy.limbs([]));
        }
        let on_bone = |limb: &Limb| Some((*bones.get_index(limb.node)?, limb.capsule));
        let mut limbs: Vec<_> = self.fitted[&key].iter().filter_map(on_bone).collect();
        if limbs.is_empty() {
            let tips =
                self.joints.iter_many(below()).filter(|(up, _)| self.animated.contains(up.0));
            limbs.extend(
                tips.filter_map(|(up, tip)| Some((up.0, Limb::bare(0, tip.translation)?.capsule))),
            );
        }
        Some(limbs).filter(|limbs| !limbs.is_empty())
    }
}

pub(crate) fn fit_out(
    (characters, names): (Query<(Entity, &SkeletonHurtboxes)>, Query<&Name>),
    (mut skeletons, mut commands, mut faults): (Skeletons, Commands, Faults),
    mut changes: Option<MessageReader<AssetEvent<Mesh>>>,
) {
    for change in changes.iter_mut().flat_map(|reader| reader.read()) {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = change {
            skeletons.fitted.retain(|skins, _| skins.iter().all(|(mesh, _)| mesh != id));
        }
    }
    for (character, SkeletonHurtboxes { skipped, smallest }) in &characters {
        let (what, value) = ("the share of the smallest hurtbox", f64::from(*smallest));
        if !(0.0..=1.0).contains(&value) {
            faults.report(character, Error::OutOfRange { what, value, min: 0.0, max: 1.0 });
            commands.entity(character).remove::<SkeletonHurtboxes>();
            continue;
        }
        let Some(mut limbs) = skeletons.limbs(character) else { continue };
        limbs.retain(|&(bone, _)| {
            let upward = std::iter::once(bone).chain(skeletons.parents.iter_ancestors(bone));
            !names.iter_many(upward).any(|name| skipped.iter().any(|own| own == name.as_str()))
        });
        let length = |(_, own): &(_, Capsule)| (own.a() - own.b()).length() + 2.0 * own.radius();
        let shortest = value * limbs.iter().map(length).fold(0.0, f64::max);
        for &(bone, own) in limbs.iter().filter(|limb| length(limb) >= shortest) {
            let name = format!("{} hurtbox", names.get(bone).map_or("bone", Name::as_str));
            let shape = HitShape::capsule(own.a().into(), own.b().into(), own.radius() as f32);
            commands.spawn((Hurtbox, shape, Name::new(name), ChildOf(bone)));
        }
        commands.entity(character).remove::<SkeletonHurtboxes>();
    }
}
