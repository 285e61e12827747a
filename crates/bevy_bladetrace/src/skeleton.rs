//! Hurtboxes for a whole skeleton.

use bevy::animation::AnimatedBy;
use bevy::ecs::system::SystemParam;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bladetrace::Error;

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

/// The radius of a capsule between two joints, as a share of its length.
const LIMB_THICKNESS: f32 = 0.2;

/// A capsule in the space of its bone.
struct Limb {
    bone: Entity,
    ends: [Vec3; 2],
    radius: f32,
}

impl Limb {
    /// The capsule along the longest side of a box.
    fn filling(bone: Entity, [min, max]: [Vec3; 2]) -> Self {
        let (center, half) = (min.midpoint(max), (max - min) / 2.0);
        let radius = (half.element_sum() - half.max_element()) / 2.0;
        let arm = Vec3::AXES[half.max_position()] * (half.max_element() - radius);
        Self { bone, ends: [center - arm, center + arm], radius }
    }

    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1]) + 2.0 * self.radius
    }
}

#[derive(SystemParam)]
pub(crate) struct Skeletons<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    skins: Query<'w, 's, (&'static SkinnedMesh, &'static Mesh3d)>,
    joints: Query<'w, 's, (&'static ChildOf, &'static Transform), With<AnimatedBy>>,
    animated: Query<'w, 's, (), With<AnimatedBy>>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
}

impl Skeletons<'_, '_> {
    /// Hands `visit` each vertex in the space of the bone that moves it most. It gives `None` while
    /// the skin is loading.
    fn each_vertex(
        &self,
        (skin, mesh): (&SkinnedMesh, &Mesh3d),
        mut visit: impl FnMut(Entity, Vec3),
    ) -> Option<()> {
        use VertexAttributeValues::{Float32x3, Float32x4, Uint16x4};
        let mesh = self.meshes.as_ref()?.get(mesh)?;
        let bind_poses = self.bind_poses.as_ref()?.get(&skin.inverse_bindposes)?;
        let wanted =
            [Mesh::ATTRIBUTE_POSITION, Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT];
        if let [Ok(Float32x3(points)), Ok(Uint16x4(joints)), Ok(Float32x4(weights))] =
            wanted.map(|attribute| mesh.try_attribute(attribute))
        {
            for ((&point, joints), &weights) in points.iter().zip(joints).zip(weights) {
                let joint = usize::from(joints[Vec4::from(weights).max_position()]);
                if let Some((&bone, to_bone)) = skin.joints.get(joint).zip(bind_poses.get(joint)) {
                    visit(bone, to_bone.transform_point3(point.into()));
                }
            }
        }
        Some(())
    }

    /// A character's limbs, once it has any.
    fn limbs(&self, character: Entity) -> Option<Vec<Limb>> {
        let below = || self.children.iter_descendants(character);
        let mut boxes = bevy::ecs::entity::EntityIndexMap::<[Vec3; 2]>::default();
        for skin in self.skins.iter_many(below()) {
            self.each_vertex(skin, |bone, point| {
                let [min, max] = boxes.entry(bone).or_insert([point; 2]);
                (*min, *max) = (min.min(point), max.max(point));
            })?;
        }
        let mut limbs: Vec<_> = boxes.iter().map(|(&bone, &b)| Limb::filling(bone, b)).collect();
        if limbs.is_empty() {
            limbs.extend(self.joints.iter_many(below()).filter_map(|(parent, joint)| {
                let (bone, tip) = (parent.parent(), joint.translation);
                let radius = LIMB_THICKNESS * tip.length();
                self.animated.contains(bone).then_some(Limb {
                    bone,
                    ends: [Vec3::ZERO, tip],
                    radius,
                })
            }));
        }
        Some(limbs).filter(|limbs| !limbs.is_empty())
    }
}

pub(crate) fn fit_out(
    characters: Query<(Entity, &SkeletonHurtboxes)>,
    skeletons: Skeletons,
    parents: Query<&ChildOf>,
    names: Query<&Name>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for (character, settings) in &characters {
        if !(0.0..=1.0).contains(&settings.smallest) {
            let value = settings.smallest.into();
            let what = "the share of the smallest hurtbox";
            faults.report(character, Error::OutOfRange { what, value, min: 0.0, max: 1.0 });
            commands.entity(character).remove::<SkeletonHurtboxes>();
            continue;
        }
        let Some(mut limbs) = skeletons.limbs(character) else { continue };
        limbs.retain(|limb| {
            let upward = std::iter::once(limb.bone).chain(parents.iter_ancestors(limb.bone));
            !names.iter_many(upward).any(|name| settings.skipped.iter().any(|s| s == name.as_str()))
        });
        let shortest = settings.smallest * limbs.iter().map(Limb::length).fold(0.0, f32::max);
        for Limb { bone, ends: [a, b], radius } in limbs.extract_if(.., |l| l.length() >= shortest)
        {
            let name =
                Name::new(format!("{} hurtbox", names.get(bone).map_or("bone", Name::as_str)));
            commands.spawn((Hurtbox, HitShape::capsule(a, b, radius), name, ChildOf(bone)));
        }
        commands.entity(character).remove::<SkeletonHurtboxes>();
    }
}
