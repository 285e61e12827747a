use std::ops::Mul;

use glam::{DAffine3, DMat3, DQuat};

use super::{MAX_LENGTH, MAX_SCALE, Pose, Quat, Vec3};
use crate::error::Error;

/// A bone's full transform. Unlike a [`Pose`], it can hold the shear of a stretched ancestor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// The local X, Y and Z axes with their scale: the columns of the matrix.
    pub axes: [Vec3; 3],
    /// Where the local origin is.
    pub position: Vec3,
}

impl Affine {
    /// Changes nothing.
    pub const IDENTITY: Self = Self { axes: [Vec3::X, Vec3::Y, Vec3::Z], position: Vec3::ZERO };

    /// Takes a point from this transform's space to the space around it.
    #[inline]
    pub fn transform_point(&self, point: impl Into<Vec3>) -> Vec3 {
        Vec3::of(self.glam().transform_point3(point.into().glam()))
    }

    /// The length of the longest axis, which is what a radius is scaled by.
    #[inline]
    pub fn stretch(&self) -> f64 {
        let [x, y, z] = self.axes.map(|axis| axis.dot(axis));
        x.max(y).max(z).sqrt()
    }

    /// The pose with this position and these lengths of axes. Shear is lost.
    ///
    /// A mirror shows as a negative X scale. Axes that span no plane give no rotation.
    pub fn to_pose(&self) -> Pose {
        let [x, y, z] = self.axes.map(Vec3::glam);
        let handedness = if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3::new(handedness * x.length(), y.length(), z.length());
        let x = x * handedness;
        // An axis that is scaled to nothing follows from the other two.
        let unit_x = x.try_normalize().or_else(|| y.cross(z).try_normalize());
        let rotation = unit_x.and_then(|x| {
            let z = x.cross(y).try_normalize().or_else(|| (z - x * x.dot(z)).try_normalize())?;
            Some(DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize())
        });
        Pose { position: self.position, rotation: rotation.map_or(Quat::IDENTITY, Quat::of), scale }
    }

    #[inline]
    pub(crate) fn glam(&self) -> DAffine3 {
        let [x, y, z] = self.axes;
        DAffine3::from_cols(x.glam(), y.glam(), z.glam(), self.position.glam())
    }

    #[inline]
    pub(crate) fn of(DAffine3 { matrix3: m, translation }: DAffine3) -> Self {
        Self { axes: [m.x_axis, m.y_axis, m.z_axis].map(Vec3::of), position: Vec3::of(translation) }
    }

    /// Refuses a transform that is not finite or is out of range.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.position.within("the position", MAX_LENGTH)?;
        self.axes.iter().try_for_each(|axis| axis.within("an axis", MAX_SCALE).map(drop))
    }
}

/// The most that a matrix lengthens any vector.
///
/// It is Gershgorin's bound on the largest singular value, which is exact without shear.
pub(crate) fn lengthening(matrix: &DMat3) -> f64 {
    let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis];
    let rows = axes.map(|a| axes.iter().map(|b| a.dot(*b).abs()).sum::<f64>());
    rows.into_iter().fold(0.0, f64::max).sqrt()
}

impl Default for Affine {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Pose> for Affine {
    #[inline]
    fn from(pose: Pose) -> Self {
        let rotation = pose.rotation.glam();
        Self::of(Pose { rotation: Quat::of(rotation / rotation.length()), ..pose }.matrix())
    }
}

/// `parent * child` applies `child` first.
impl Mul for Affine {
    type Output = Self;
    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::of(self.glam() * child.glam())
    }
}
