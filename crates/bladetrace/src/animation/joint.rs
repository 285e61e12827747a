//! A bone's transform in its parent's space, and how it combines with the parent's own.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use crate::math::Pose;

/// What a parent's scale does to a bone's axes. Only FBX has more than the first way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScaleInheritance {
    /// The matrices multiply, so an uneven scale shears the bones below it.
    #[default]
    Full,
    /// The parent's scale acts along the bone's own axes, so there is no shear. Unreal does this.
    PerAxis,
    /// The parent's own scale does nothing: Maya's segment scale compensation.
    SkipParent,
}

/// A bone relative to its parent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Joint {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Joint {
    /// What an additive layer adds at no weight.
    pub(super) const NO_CHANGE: Self =
        Self { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ZERO };

    pub(super) fn of(Pose { position, rotation, scale }: Pose) -> Self {
        Self { translation: position.glam(), rotation: rotation.glam(), scale: scale.glam() }
    }
}

/// The most that each part of a [`Joint`] changes in a second.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    pub translation: f64,
    /// In radians.
    pub rotation: f64,
    pub scale: f64,
}

/// A bone in the body's space, with its scale kept apart for children that do not inherit it in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    unscaled: DAffine3,
    scale: DVec3,
    inherited_scale: DVec3,
}

impl Placement {
    /// What the bones with no parent hang from.
    pub(super) fn top(scale: f64) -> Self {
        let unscaled = DAffine3::from_scale(DVec3::splat(scale));
        Self { unscaled, scale: DVec3::ONE, inherited_scale: DVec3::ONE }
    }

    #[inline]
    pub(super) fn matrix(&self) -> DAffine3 {
        DAffine3 { matrix3: self.unscaled.matrix3.mul_diagonal_scale(self.scale), ..self.unscaled }
    }

    #[inline]
    pub(super) fn child(
        &self,
        Joint { translation, rotation, scale }: Joint,
        inheritance: ScaleInheritance,
        shear: Option<&DMat3>,
    ) -> Self {
        let (base, translation, inherited_scale) = match inheritance {
            ScaleInheritance::Full => (self.matrix(), translation, DVec3::ONE),
            ScaleInheritance::PerAxis => (self.unscaled, translation * self.scale, self.scale),
            ScaleInheritance::SkipParent => {
                (self.unscaled, translation * self.scale, self.inherited_scale)
            }
        };
        let mut unscaled = base * DAffine3::from_rotation_translation(rotation, translation);
        if let Some(shear) = shear {
            unscaled.matrix3 *= *shear;
        }
        Self { unscaled, scale: scale * inherited_scale, inherited_scale }
    }
}
