//! A character as a game's own animation system has it: skeleton and clips as data in f32, with a key
//! search for each channel, and slerp. It shares no code with our evaluator.

use bladetrace::{Affine, Clip, Role, Shape};
use glam::{DAffine3, DVec3, Quat, Vec3A};
use parry3d::math::Pose;

use super::army::FRAME;
use super::cast::Character;
use super::moves::{self, Moves};
use super::peer::Solid;

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: Vec3A,
    pub rotation: Quat,
    pub scale: Vec3A,
}

impl Transform {
    fn towards(self, to: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(to.position, share),
            rotation: self.rotation.slerp(to.rotation, share),
            scale: self.scale.lerp(to.scale, share),
        }
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.position.into(), self.rotation)
    }
}

/// One that never changes has one key, as importers leave it.
struct Keys<T>(Vec<f32>, Vec<T>);

impl<T: Copy> Keys<T> {
    fn new(times: &[f64], mut values: Vec<T>, is_same: impl Fn(T, T) -> bool) -> Self {
        if values.iter().all(|&own| is_same(own, values[0])) {
            values.truncate(1);
        }
        Self(times[..values.len()].iter().map(|&time| time as f32).collect(), values)
    }

    fn at(&self, time: f32, between: impl Fn(T, T, f32) -> T) -> T {
        let (Self(times, values), next) = (self, self.0.partition_point(|&own| own <= time));
        if next == 0 || next == times.len() {
            return values[next.saturating_sub(1)];
        }
        between(
            values[next - 1],
            values[next],
            (time - times[next - 1]) / (times[next] - times[next - 1]),
        )
    }
}

/// Its duration, and each bone's positions, rotations and scales.
struct Animation(f32, Vec<(Keys<Vec3A>, Keys<Quat>, Keys<Vec3A>)>);

impl Animation {
    fn of(clip: &Clip) -> Self {
        let matrix = |own: Affine| {
            let [x, y, z] = own.axes.map(DVec3::from);
            DAffine3::from_cols(x, y, z, own.transform_point([0.0; 3]).into())
        };
        let channels = clip.skeleton().bones().iter().enumerate().map(|(index, bone)| {
            let times = Some(clip.key_times(index).expect("a bone")).filter(|own| !own.is_empty());
            let (times, at) = (times.unwrap_or(vec![0.0]), |bone, time| {
                matrix(clip.sample(bone, time).expect("a bone"))
            });
            let local = |&time: &f64| {
                let parent = bone.parent().map_or(DAffine3::IDENTITY, |parent| at(parent, time));
                (parent.inverse() * at(index, time)).to_scale_rotation_translation()
            };
            let (keys, is_same) = (times.iter().map(local), |a: Vec3A, b| a.abs_diff_eq(b, 1e-5));
            (
                Keys::new(&times, keys.clone().map(|key| key.2.as_vec3a()).collect(), is_same),
                Keys::new(&times, keys.clone().map(|key| key.1.as_quat()).collect(), |a, b| {
                    a.abs_diff_eq(b, 1e-6)
                }),
                Keys::new(&times, keys.map(|key| key.0.as_vec3a()).collect(), is_same),
            )
        });
        Self(clip.duration() as f32, channels.collect())
    }

    fn joint(&self, bone: usize, time: f32) -> Transform {
        let (positions, rotations, scales) = &self.1[bone];
        Transform {
            position: positions.at(time, Vec3A::lerp),
            rotation: rotations.at(time, Quat::slerp),
            scale: scales.at(time, Vec3A::lerp),
        }
    }
}

pub struct Puppet {
    parents: Vec<Option<usize>>,
    /// Whether the attack shows on each bone.
    mask: Vec<bool>,
    /// The walk, the run and the attack.
    clips: [Animation; 3],
    /// The convex shapes of its hurtboxes and of its weapon, each after its bone.
    pub solids: [Vec<(usize, Solid)>; 2],
    /// The bones that carry those, parents first.
    carriers: [Vec<usize>; 2],
    /// In frames of the cycle.
    pub window: [f64; 2],
}

pub const HURTBOXES: usize = 0;
pub const WEAPON: usize = 1;

impl Puppet {
    pub fn of(own: &Character) -> Self {
        let (bones, find) =
            (own.skeleton.bones(), |name: &str| own.skeleton.find(name).expect("a bone"));
        let lineage =
            |bone| std::iter::successors(Some(bone), |&bone: &usize| bones[bone].parent());
        let solids = [Role::Hurtbox, Role::Weapon].map(|role| {
            let carried = own.carried.iter().filter(|(_, collider)| collider.get_role() == role);
            let each = carried.flat_map(|(bone, collider)| {
                let shapes = match collider.get_shape() {
                    Shape::Compound(compound) => compound.shapes(),
                    shape => std::slice::from_ref(shape),
                };
                shapes.iter().map(|shape| (find(bone), Solid::of(shape)))
            });
            each.collect::<Vec<_>>()
        });
        let carriers = solids.each_ref().map(|solids| {
            let mut all: Vec<_> = solids.iter().flat_map(|own| lineage(own.0)).collect();
            all.sort_by_key(|&bone| (lineage(bone).count(), bone));
            all.dedup();
            all
        });
        Self {
            parents: bones.iter().map(|bone| bone.parent()).collect(),
            mask: (0..bones.len())
                .map(|bone| lineage(bone).any(|own_bone| own_bone == find(&own.spine)))
                .collect(),
            clips: [&own.legs[0], &own.legs[1], &own.attack].map(Animation::of),
            solids,
            carriers,
            window: [own.window().start / FRAME, own.window().end / FRAME],
        }
    }

    /// Puts the bones that carry its hurtboxes or its weapon in the world, some frames into its cycle.
    pub fn pose(
        &self,
        what: usize,
        (fighter, frames): (usize, f64),
        root: Transform,
        pose: &mut Vec<Transform>,
    ) {
        let ([walk, run, attack], time) = (&self.clips, frames * FRAME);
        let stride = (Moves::first_stride(fighter) + time / moves::LAP).fract() as f32;
        let weight = (time / moves::FADE_IN)
            .min((f64::from(attack.0) - time) / moves::FADE_OUT)
            .clamp(0.0, 1.0);
        pose.resize(self.parents.len(), root);
        for &bone in &self.carriers[what] {
            let legs =
                || walk.joint(bone, stride * walk.0).towards(run.joint(bone, stride * run.0), 0.5);
            let own = match if self.mask[bone] { weight } else { 0.0 } {
                0.0 => legs(),
                1.0 => attack.joint(bone, time as f32),
                weight => legs().towards(attack.joint(bone, time as f32), weight as f32),
            };
            let above = self.parents[bone].map_or(root, |parent| pose[parent]);
            pose[bone] = Transform {
                position: above.position + above.rotation * (above.scale * own.position),
                rotation: above.rotation * own.rotation,
                scale: above.scale * own.scale,
            };
        }
    }
}
