//! The bones above a collider, as one of Bevy's clips moves them.

use bevy::animation::animation_curves::{AnimatableProperty, AnimatedField, AnimationCurve};
use bevy::animation::{AnimationTargetId, animated_field};
use bevy::math::DAffine3;
use bevy::prelude::*;
use bladetrace::{Error, Track};

/// Bevy hides a curve's keys. Most lie on this grid or halve it, and the baker finds the rest.
const LIKELY_KEY_RATE: f64 = 30.0;

/// One entity between a collider and the top of its skeleton.
pub(crate) struct Link {
    pub entity: Entity,
    pub bone: Option<AnimationTargetId>,
    /// Its transform wherever a clip leaves it alone.
    pub rest: Transform,
    pub name: Option<Name>,
}

/// One link under one clip: the curves that drive it, and its values where none does.
struct Joint<'a> {
    bone: Option<AnimationTargetId>,
    /// For the translation, the rotation and the scale.
    curves: [Option<&'a dyn AnimationCurve>; 3],
    rest: Transform,
}

impl<'a> Joint<'a> {
    fn new(
        link: &Link,
        clip: &'a AnimationClip,
        fields: &[&dyn Fn(&dyn AnimationCurve) -> bool; 3],
    ) -> Self {
        let all = link.bone.and_then(|bone| clip.curves_for_target(bone));
        let all = || all.into_iter().flatten().map(|curve| &*curve.0);
        let curves = fields.map(|is_field| all().find(|&curve| is_field(curve)));
        // What the clip overwrites must not tell two tracks apart.
        let rest = Transform {
            translation: curves[0].map_or(link.rest.translation, |_| Vec3::ZERO),
            rotation: curves[1].map_or(link.rest.rotation, |_| Quat::IDENTITY),
            scale: curves[2].map_or(link.rest.scale, |_| Vec3::ONE),
        };
        Self { bone: link.bone.filter(|_| curves.iter().any(Option::is_some)), curves, rest }
    }

    fn sample(&self, time: f32) -> Sample {
        fn value<T: 'static>(curve: Option<&dyn AnimationCurve>, time: f32) -> Option<T> {
            Some(*curve?.sample_clamped(time).downcast().ok()?)
        }
        (value(self.curves[0], time), value(self.curves[1], time), value(self.curves[2], time))
    }

    fn at(&self, time: f32) -> DAffine3 {
        let ((translation, rotation, scale), rest) = (self.sample(time), self.rest);
        matrix(
            translation.unwrap_or(rest.translation),
            rotation.unwrap_or(rest.rotation),
            scale.unwrap_or(rest.scale),
        )
    }

    fn key(&self) -> JointKey {
        let Transform { translation: t, rotation: r, scale: s } = self.rest;
        (self.bone, [t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z].map(f32::to_bits))
    }
}

/// A translation, a rotation and a scale, each if a curve drives it.
type Sample = (Option<Vec3>, Option<Quat>, Option<Vec3>);

pub(super) fn matrix(translation: Vec3, rotation: Quat, scale: Vec3) -> DAffine3 {
    let (translation, scale) = (translation.as_dvec3(), scale.as_dvec3());
    DAffine3::from_scale_rotation_translation(scale, rotation.as_dquat(), translation)
}

pub(super) type JointKey = (Option<AnimationTargetId>, [u32; 10]);

/// The links from a collider up to its base, under one clip.
pub(super) struct Chain<'a> {
    joints: Vec<Joint<'a>>,
    duration: f64,
    /// The clip moves the skeleton's top entity, so the base is that entity's parent.
    pub moves_top: bool,
}

impl<'a> Chain<'a> {
    pub(super) fn new(links: &[Link], clip: &'a AnimationClip) -> Self {
        let translation = animated_field!(Transform::translation);
        let rotation = animated_field!(Transform::rotation);
        let scale = animated_field!(Transform::scale);
        let fields: [&dyn Fn(&dyn AnimationCurve) -> bool; 3] = [
            &|curve| curve.evaluator_id() == translation.evaluator_id(),
            &|curve| curve.evaluator_id() == rotation.evaluator_id(),
            &|curve| curve.evaluator_id() == scale.evaluator_id(),
        ];
        let mut joints: Vec<_> = links.iter().map(|link| Joint::new(link, clip, &fields)).collect();
        let moves_top = joints.pop_if(|top| top.bone.is_none()).is_none();
        Self { joints, duration: clip.duration().into(), moves_top }
    }

    pub(super) fn is_driven(&self) -> bool {
        self.joints.iter().any(|joint| joint.bone.is_some())
    }

    pub(super) fn sample(&self, link: usize, time: f32) -> Sample {
        self.joints.get(link).map_or_else(default, |joint| joint.sample(time))
    }

    /// Two chains under one clip move alike if these are equal.
    pub(super) fn key(&self) -> Vec<JointKey> {
        self.joints.iter().map(Joint::key).collect()
    }

    pub(super) fn bake(&self, reach: f64, tolerance: f64) -> Result<Track, Error> {
        let count = (self.duration.min(Track::MAX_DURATION) * LIKELY_KEY_RATE) as u32;
        let keys = (1..=count).map(|i| f64::from((f64::from(i) / LIKELY_KEY_RATE) as f32));
        Track::baker(reach).tolerance(tolerance).keys(keys).bake(self.duration, |time| {
            let joints = self.joints.iter().map(|joint| joint.at(time as f32));
            joints.fold(DAffine3::IDENTITY, |child, parent| parent * child)
        })
    }
}
