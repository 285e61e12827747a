//! The engine's final poses, kept as what they add to the layers.

use std::collections::VecDeque;

use glam::{DAffine3, DMat3, Mat3};

use super::poses::Poses;
use crate::math::{Affine, Pose, Quat, Vec3, lengthening};
use crate::motion::{Leg, Path};

/// A final bone is `rigid · layered · stretch`. With no layers, `layered` is left out.
///
/// The rigid part acts in the body's space. So a turn of the spine or a shift of the hips is nearly
/// the same correction from frame to frame, however fast the hand below it spins.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Correction {
    pub position: [f32; 3],
    pub rotation: [f32; 4],
    /// Scale and shear.
    pub stretch: [f32; 9],
}

impl Correction {
    pub(crate) fn new(real: DAffine3, layered: Option<DAffine3>) -> Self {
        let rotation = |of: DAffine3| Affine::of(of).to_pose().rotation.glam();
        let turn = layered.map_or(rotation(real), |own| rotation(real) * rotation(own).conjugate());
        let own = layered.unwrap_or(DAffine3::IDENTITY);
        let stretch = own.matrix3.inverse() * DMat3::from_quat(turn.conjugate()) * real.matrix3;
        // No factor brings back a bone that its layers scale to nothing.
        let stretch = Some(stretch.as_mat3()).filter(Mat3::is_finite).unwrap_or(Mat3::IDENTITY);
        Self {
            position: (real.translation - turn * own.translation).as_vec3().to_array(),
            rotation: turn.as_quat().to_array(),
            stretch: stretch.to_cols_array(),
        }
    }

    pub(crate) fn rigid(&self) -> Pose {
        Pose::new(Vec3::from(self.position), Quat::from(self.rotation))
    }

    pub(super) fn stretch(&self) -> DMat3 {
        Mat3::from_cols_array(&self.stretch).as_dmat3()
    }

    pub(super) fn apply(&self, layered: DAffine3) -> DAffine3 {
        self.rigid().normalized().matrix() * layered * DAffine3::from_mat3(self.stretch())
    }
}

/// One call's poses. They are reached at `end`, and hold until the next frame starts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    pub start: f64,
    pub end: f64,
    /// It is jumped to at its start, and not swept to.
    pub is_cut: bool,
    pub is_layered: bool,
    /// There are none once the final poses have been cleared.
    pub bones: Poses,
}

/// The frames that shape one stretch of time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glide<'a> {
    pub to: &'a Frame,
    /// With none, `to` is held.
    from: Option<&'a Frame>,
    /// What a curve bends by, and how long before `to` starts it was reached.
    before: Option<(&'a Frame, f64)>,
}

impl<'a> Glide<'a> {
    /// The glide under way at `time` if there are final poses then, and when that changes.
    #[inline]
    pub(super) fn at(frames: &'a VecDeque<Frame>, time: f64) -> (Option<Self>, f64) {
        let made = match frames.back() {
            Some(last) if last.start > time => frames.partition_point(|frame| frame.start <= time),
            _ => frames.len(),
        };
        let next = frames.get(made).map_or(f64::INFINITY, |frame| frame.start);
        let back = |age: usize| frames.get(made.checked_sub(age + 1)?);
        let Some(to) = back(0).filter(|frame| !frame.bones.is_empty()) else { return (None, next) };
        let Some(from) = back(1).filter(|_| !to.is_cut && time < to.end) else {
            return (Some(Self { to, from: None, before: None }), next);
        };
        let before = match from.end < to.start {
            true => Some((from, to.start - from.end)),
            false => back(2).filter(|_| !from.is_cut).map(|frame| (frame, from.end - from.start)),
        };
        (Some(Self { to, from: Some(from), before }), to.end.min(next))
    }

    /// How the rigid part of a bone's correction moves.
    pub(super) fn leg(&self, bone: usize, path: Path) -> Leg {
        let pose = |frame: &Frame| frame.bones.get(bone).rigid().normalized();
        let [from, to] = self.ends(bone);
        if std::ptr::eq(from, to) {
            return Leg::held(pose(to));
        }
        // Only a screw does not depend on its pivot, and a correction has none.
        let path = if self.to.is_layered { Path::Curve } else { path };
        let mut leg = Leg::new(self.to.start, self.to.end, pose(from), pose(self.to), path);
        let before = self.before.filter(|_| path == Path::Curve);
        let before = before.filter(|(before, _)| !before.bones.mirrors(&from.bones, bone));
        leg.before = before.map(|(frame, earlier_by)| (pose(frame), earlier_by));
        leg
    }

    /// The stretch at both ends of the leg. It blends linearly.
    pub(super) fn stretches(&self, bone: usize) -> [DMat3; 2] {
        self.ends(bone).map(|frame| frame.bones.get(bone).stretch())
    }

    /// The frames that a bone goes between. One that is about to be mirrored holds, and then jumps.
    fn ends(&self, bone: usize) -> [&'a Frame; 2] {
        let from = self.from.unwrap_or(self.to);
        [from, if from.bones.mirrors(&self.to.bones, bone) { from } else { self.to }]
    }

    /// Every bone's correction at a time.
    pub(super) fn sample(&self, time: f64, path: Path) -> Poses {
        let sample = |bone| {
            let (leg, [from, to]) = (self.leg(bone, path), self.stretches(bone));
            let (pose, u) =
                (leg.pose_at(time), ((time - leg.start) / leg.duration).clamp(0.0, 1.0));
            Correction {
                position: pose.position.glam().as_vec3().to_array(),
                rotation: pose.rotation.glam().as_quat().to_array(),
                stretch: (from + (to - from) * u).as_mat3().to_cols_array(),
            }
        };
        (0..self.to.bones.len()).map(sample).collect()
    }

    /// The frames at its ends, and what a curve bends by.
    #[inline]
    pub(super) fn poses(&self) -> [&'a Poses; 3] {
        let from = self.from.unwrap_or(self.to);
        [&self.to.bones, &from.bones, &self.before.map_or(from, |(before, _)| before).bones]
    }

    /// The most that a bone's stretch lengthens anything on the way.
    pub(super) fn growth(&self, bone: usize) -> f64 {
        self.stretches(bone).iter().map(lengthening).fold(0.0, f64::max)
    }
}
