//! Moving roots, and giving bodies their final poses.

use glam::{Affine3A, Mat4, Vec3A};

use super::log::Call;
use super::world::World;
use crate::animation::Correction;
use crate::error::{Error, count, within};
use crate::math::{MAX_LENGTH, MAX_SCALE, Pose};
use crate::motion::{Leg, Motion, Path};
use crate::world::store::RootMove;
use crate::world::terms::{BodyId, ColliderId};

impl World {
    /// Says where a body's root will be at the end of the next step. It is swept there along its
    /// [path](crate::Body::path).
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn set_root(&mut self, body: BodyId, pose: Pose) -> Result<(), Error> {
        self.aim(self.store.slot(body)?, pose)
            .map(|()| self.note(move || Call::SetRoot(body, pose)))
    }

    /// Says where a free collider will be at the end of the next step. It is swept there along its
    /// [path](crate::Collider::path). Under a [track](Self::play), this is the root's pose.
    ///
    /// A collider's first pose places it, as a teleport does. So does its first after a step in which it
    /// was disabled and had none, as in a pool.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn set_pose(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        self.aim(self.store.free_slot(id)?, pose)
            .map(|()| self.note(move || Call::SetPose(id, pose)))
    }

    /// Puts a body's root somewhere now. Nothing is swept, not even by a swing that looks back.
    pub fn teleport_body(&mut self, body: BodyId, pose: Pose) -> Result<(), Error> {
        self.jump(self.store.slot(body)?, pose)
            .map(|()| self.note(|| Call::TeleportBody(body, pose)))
    }

    /// As [`Self::teleport_body`], for a free collider.
    pub fn teleport(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        self.jump(self.store.free_slot(id)?, pose).map(|()| self.note(|| Call::Teleport(id, pose)))
    }

    /// Makes a body's root follow keys in world time, until it is next given a pose.
    ///
    /// Keys in the past are caught up: within the world's history, the root is taken to have followed them.
    pub fn set_body_motion(&mut self, body: BodyId, motion: &Motion) -> Result<(), Error> {
        self.catch_up(self.store.slot(body)?, motion);
        self.note(|| Call::SetBodyMotion(body, motion.clone()));
        Ok(())
    }

    /// As [`Self::set_body_motion`], for a free collider.
    pub fn set_motion(&mut self, id: ColliderId, motion: &Motion) -> Result<(), Error> {
        self.catch_up(self.store.free_slot(id)?, motion);
        self.note(|| Call::SetMotion(id, motion.clone()));
        Ok(())
    }

    /// Where a body's root is now.
    pub fn root(&self, body: BodyId) -> Result<Pose, Error> {
        Ok(self.store.body(self.store.slot(body)?).trail.pose_at(self.now()))
    }

    /// The move that a body's layers make in the next `seconds`, in its own space, by their clips'
    /// [root motion](crate::Clip::with_root_motion).
    ///
    /// The world makes that move itself, unless you give the root a pose for the step or its keys are under way. So a
    /// controller of your own takes `root * root_motion`, resolves it against the level, and calls [`Self::set_root`].
    pub fn root_motion(&self, body: BodyId, seconds: f64) -> Result<Pose, Error> {
        let (rig, mut time) = (&self.store.body(self.store.slot(body)?).rig, self.now());
        let (end, mut whole) = (
            time + within("the seconds of root motion", seconds, 0.0, Self::MAX_STEP)?,
            Pose::IDENTITY,
        );
        while time < end {
            let (until, stride) = rig.stride_from(time);
            if let Some(stride) = stride {
                whole = whole
                    * Leg::new(time, until, Pose::IDENTITY, stride.normalized(), Path::Linear)
                        .pose_at(end);
            }
            time = until;
        }
        Ok(whole)
    }

    /// As [`Self::set_body_motion`], but only from now on.
    pub(in crate::world) fn follow_body(
        &mut self,
        body: BodyId,
        motion: Motion,
    ) -> Result<(), Error> {
        self.store.set_root(
            self.store.slot(body)?,
            self.now(),
            RootMove::Follow(motion.clone(), 0.0),
        );
        self.note(|| Call::FollowBody(body, motion));
        Ok(())
    }

    pub(in crate::world) fn follow(&mut self, id: ColliderId, motion: Motion) -> Result<(), Error> {
        self.store.set_root(
            self.store.free_slot(id)?,
            self.now(),
            RootMove::Follow(motion.clone(), 0.0),
        );
        self.note(|| Call::Follow(id, motion));
        Ok(())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn aim(&mut self, slot: usize, pose: Pose) -> Result<(), Error> {
        // Adding cannot fail, so a faulty path is refused when it is first needed.
        self.store.body(slot).trail.check_path()?;
        if self.store.body(slot).is_put_away(self.now()) {
            return self.jump(slot, pose);
        }
        pose.check()?;
        self.check_between_steps()?;
        self.store.aim(slot, pose.normalized());
        Ok(())
    }

    #[cold]
    fn jump(&mut self, slot: usize, pose: Pose) -> Result<(), Error> {
        pose.check()
            .map(|()| self.store.set_root(slot, self.now(), RootMove::Jump(pose.normalized())))
    }

    fn catch_up(&mut self, slot: usize, motion: &Motion) {
        let ([first, last], earliest) = (motion.times(), self.earliest_start(0.0));
        // A single key, or keys from before the history, say nothing of the way there.
        let since =
            if first.max(earliest) < last { first.clamp(earliest, self.now()) } else { self.now() };
        self.store.set_root(slot, since, RootMove::Follow(motion.clone(), 0.0));
    }

    /// Says where every bone will really be at the end of the next step, relative to the root and
    /// in the skeleton's order. Each is a position, a rotation with `w` last, and a scale.
    ///
    /// With no layers, the bones are swept there along the body's [path](crate::Body::path). With layers,
    /// they follow those, and only the difference is interpolated. The poses, or that difference, hold
    /// until the next call. The first call only places the bones.
    pub fn set_bone_poses(&mut self, body: BodyId, bones: &[[f32; 10]]) -> Result<(), Error> {
        let (slot, now) = (self.check_bones(body, bones.len())?, self.now());
        if !self.store.pose_rig(slot, false).try_poses(bones, now) {
            self.set_bones(slot, bones, |&[x, y, z, a, b, c, w, sx, sy, sz]| {
                // In f32, glam sums a length in an order that differs between processors.
                let rotation = glam::DQuat::from_array([a, b, c, w].map(f64::from));
                let unit = (rotation * rotation.length_recip()).as_quat();
                // A rotation of no length comes out as NaN.
                Affine3A::from_scale_rotation_translation(
                    [sx, sy, sz].into(),
                    unit,
                    [x, y, z].into(),
                )
            })?;
        }
        self.note(|| Call::SetBonePoses(body, bones.to_vec()));
        Ok(())
    }

    /// As [`Self::set_bone_poses`], from matrices, which can also hold shear. Each is the three axes
    /// and then the position, four numbers each, of which the fourth is not read.
    pub fn set_bone_matrices(&mut self, body: BodyId, bones: &[[f32; 16]]) -> Result<(), Error> {
        let slot = self.check_bones(body, bones.len())?;
        self.set_bones(slot, bones, |matrix| Affine3A::from_mat4(Mat4::from_cols_array(matrix)))?;
        self.note(|| Call::SetBoneMatrices(body, bones.to_vec()));
        Ok(())
    }

    /// As [`Self::set_bone_poses`], with each pose in its parent's space, as a clip has it.
    pub fn set_local_bone_poses(&mut self, body: BodyId, bones: &[[f32; 10]]) -> Result<(), Error> {
        let slot = self.check_bones(body, bones.len())?;
        let placed = self.store.body(slot).rig.skeleton.compose(bones);
        self.set_bones(slot, &placed, |bone| {
            Affine3A::from_cols_array(&bone.to_cols_array().map(|number| number as f32))
        })?;
        self.note(|| Call::SetLocalBonePoses(body, bones.to_vec()));
        Ok(())
    }

    /// Forgets a body's final poses. Its bones jump back to its layers.
    pub fn clear_bone_poses(&mut self, body: BodyId) -> Result<(), Error> {
        let (slot, now) = (self.store.slot(body)?, self.now());
        self.store.pose_rig(slot, true).clear_poses(now);
        self.note(|| Call::ClearBonePoses(body));
        Ok(())
    }

    /// The slot of a body that can now take poses for so many bones.
    fn check_bones(&self, body: BodyId, given: usize) -> Result<usize, Error> {
        let slot = self.check_between_steps().and(self.store.slot(body))?;
        let needed = self.store.body(slot).rig.skeleton.bones().len();
        count("the number of bones", given, needed, needed).map(|()| slot)
    }

    fn set_bones<T>(
        &mut self,
        slot: usize,
        bones: &[T],
        transform: impl Fn(&T) -> Affine3A,
    ) -> Result<(), Error> {
        let is_sound = |Affine3A { matrix3: m, translation }| {
            let is_within = |v: Vec3A, most: f64| v.abs().cmple(Vec3A::splat(most as f32)).all();
            [m.x_axis, m.y_axis, m.z_axis].into_iter().all(|axis| is_within(axis, MAX_SCALE))
                && is_within(translation, MAX_LENGTH)
        };
        if let Some(index) = bones.iter().position(|bone| !is_sound(transform(bone))) {
            let cause = "has a pose that is not finite, is out of range or has no rotation";
            return Err(Error::BadBone { index, cause });
        }
        let poses = bones.iter().map(|bone| Correction::new(transform(bone).as_daffine3(), None));
        let now = self.now();
        self.store.pose_rig(slot, false).set_poses(poses.collect(), now);
        Ok(())
    }
}
