//! A node's transform, and how it combines with its parent's.

use bladetrace::Affine;
use glam::{DAffine3, DMat3, DQuat, DVec3};

/// Translation, rotation and scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trs {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Trs {
    pub(crate) fn at(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }
}

/// A node's transform in its parent's space.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Local {
    Trs(Trs),
    Matrix(DAffine3),
}

impl Local {
    pub(super) fn trs(&self) -> Trs {
        match *self {
            Self::Trs(trs) => trs,
            Self::Matrix(matrix) => {
                let pose = Affine::from(matrix).to_pose();
                let (rotation, scale) = (pose.rotation.into(), pose.scale.into());
                Trs { translation: matrix.translation, rotation, scale }
            }
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        match self {
            Self::Trs(t) => {
                t.translation.is_finite() && t.rotation.is_finite() && t.scale.is_finite()
            }
            Self::Matrix(matrix) => matrix.is_finite(),
        }
    }
}

/// What a parent's scale does to a node's axes. Only FBX has more than the first way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScaleInheritance {
    /// The matrices multiply.
    Full,
    /// The parent's scale acts along the node's own axes, so there is no shear.
    PerAxis,
    /// The parent's own scale does nothing: Maya's segment scale compensation.
    SkipParent,
}

/// A node in model space, with its scale kept apart for children that do not inherit it in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    unscaled: DAffine3,
    scale: DVec3,
    inherited_scale: DVec3,
}

impl Placement {
    pub(super) const ORIGIN: Self =
        Self { unscaled: DAffine3::IDENTITY, scale: DVec3::ONE, inherited_scale: DVec3::ONE };

    pub(super) fn matrix(&self) -> DAffine3 {
        let (m, s) = (self.unscaled.matrix3, self.scale);
        let matrix3 = DMat3::from_cols(m.x_axis * s.x, m.y_axis * s.y, m.z_axis * s.z);
        DAffine3 { matrix3, translation: self.unscaled.translation }
    }

    pub(super) fn child(&self, local: &Local, inheritance: ScaleInheritance) -> Self {
        let Trs { translation, rotation, scale } = match *local {
            Local::Trs(trs) => trs,
            Local::Matrix(m) => return Self { unscaled: self.matrix() * m, ..Self::ORIGIN },
        };
        let (base, translation, inherited_scale) = match inheritance {
            ScaleInheritance::Full => (self.matrix(), translation, DVec3::ONE),
            ScaleInheritance::PerAxis => (self.unscaled, translation * self.scale, self.scale),
            ScaleInheritance::SkipParent => {
                (self.unscaled, translation * self.scale, self.inherited_scale)
            }
        };
        let unscaled = base * DAffine3::from_rotation_translation(rotation, translation);
        Self { unscaled, scale: scale * inherited_scale, inherited_scale }
    }
}
