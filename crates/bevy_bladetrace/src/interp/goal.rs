//! Where a component of this module takes its entity.

use bevy::prelude::*;

/// Where an entity is to go, relative to its parent. What is `None` is left alone.
///
/// Make one from a `Vec3`, a `Quat`, or a `Transform`, whose scale is not used.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Default)]
#[non_exhaustive]
pub struct Goal {
    /// The translation to reach.
    pub translation: Option<Vec3>,
    /// The rotation to reach.
    pub rotation: Option<Quat>,
}

impl From<Vec3> for Goal {
    fn from(translation: Vec3) -> Self {
        Self { translation: Some(translation), rotation: None }
    }
}

impl From<Quat> for Goal {
    fn from(rotation: Quat) -> Self {
        Self { translation: None, rotation: Some(rotation) }
    }
}

impl From<Transform> for Goal {
    fn from(Transform { translation, rotation, .. }: Transform) -> Self {
        Self { translation: Some(translation), rotation: Some(rotation) }
    }
}

impl Goal {
    pub(super) fn step(
        self,
        from: Transform,
        slide: impl FnOnce(Vec3, Vec3) -> Vec3,
        turn: impl FnOnce(Quat, Quat) -> Quat,
    ) -> Transform {
        let Transform { translation, rotation, scale } = from;
        let translation = self.translation.map_or(translation, |goal| slide(translation, goal));
        let rotation = self.rotation.map_or(rotation, |goal| turn(rotation, goal));
        Transform { translation, rotation, scale }
    }
}
