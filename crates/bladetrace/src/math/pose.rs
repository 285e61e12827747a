use glam::DAffine3;

use super::{MAX_LENGTH, MAX_SCALE, Quat, Vec3};
use crate::error::Error;

/// Where something is. A point is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the local origin is.
    pub position: Vec3,
    /// How the local axes are turned.
    pub rotation: Quat,
    /// The factor along each local axis. A radius follows the largest.
    pub scale: Vec3,
}

impl Pose {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self =
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// An unscaled pose.
    #[inline]
    pub fn new(position: impl Into<Vec3>, rotation: impl Into<Quat>) -> Self {
        Self { position: position.into(), rotation: rotation.into(), scale: Vec3::ONE }
    }

    /// An unturned, unscaled pose.
    #[inline]
    pub fn at(position: impl Into<Vec3>) -> Self {
        Self::new(position, Quat::IDENTITY)
    }

    /// The same pose with one scale for all three axes.
    #[inline]
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale: Vec3::ONE * scale, ..self }
    }

    /// Takes a point from this pose's space to the space around it.
    #[inline]
    pub fn transform_point(&self, point: impl Into<Vec3>) -> Vec3 {
        self.position + self.rotation * Vec3::of(self.scale.glam() * point.into().glam())
    }

    /// Refuses a pose that is not finite, is out of range or has no rotation, as every call that
    /// takes one does. Coordinates go up to 10⁹ and scales up to 10⁶.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        // Sums let the usual pose pass in three comparisons, and keep a NaN.
        let [position, scale] =
            [self.position, self.scale].map(|own| own.glam().abs().element_sum());
        let is_usual = position <= MAX_LENGTH && scale <= MAX_SCALE;
        if is_usual && (0.5..2.0).contains(&self.rotation.glam().length_squared()) {
            Ok(())
        } else {
            self.check_each()
        }
    }

    #[cold]
    fn check_each(self) -> Result<(), Error> {
        self.position.within("the position", MAX_LENGTH)?;
        self.scale.within("the scale", MAX_SCALE)?;
        self.rotation.check()
    }

    /// The same pose with a unit rotation.
    #[inline]
    pub(crate) fn normalized(self) -> Self {
        Self { rotation: Quat::of(self.rotation.glam().normalize()), ..self }
    }

    /// The largest factor by which an axis is scaled.
    #[inline]
    pub(crate) fn stretch(&self) -> f64 {
        self.scale.glam().abs().max_element()
    }

    /// Whether the two scales differ in sign on an axis.
    #[inline]
    pub(crate) fn mirrors(&self, other: &Self) -> bool {
        (self.scale.glam() * other.scale.glam()).min_element() < 0.0
    }

    /// The pose as a matrix. The rotation must be a unit.
    #[inline]
    pub(crate) fn matrix(&self) -> DAffine3 {
        let Self { position, rotation, scale } = *self;
        DAffine3::from_scale_rotation_translation(scale.glam(), rotation.glam(), position.glam())
    }
}

/// `parent * child` applies `child` first. The shear that an uneven scale would give it is left out.
impl std::ops::Mul for Pose {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self {
            position: self.transform_point(child.position),
            rotation: self.rotation * child.rotation,
            scale: Vec3::of(self.scale.glam() * child.scale.glam()),
        }
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}
