use std::ops::{Add, Mul, Sub};

use crate::{Quat, Vec3};

/// Half the sine of the pitch (about 89.919°) past which Unreal takes a rotation as vertical.
const UNREAL_POLE: f64 = 0.499_999_5;

/// Unreal's rotation in degrees, where X is forward, Y is right and Z is up.
///
/// It applies yaw, then pitch, then roll, each about the axes that the one before left.
/// Construction and arithmetic do not wrap the angles. It converts into a [`Quat`], so it
/// serves wherever a rotation is asked for.
///
/// ```
/// use bladetrace::{Pose, Vec3, interp::Rotator};
///
/// let facing_right = Pose::new([0.0, 0.0, 90.0], Rotator::new(0.0, 90.0, 0.0));
/// let ahead = facing_right.transform_point([100.0, 0.0, 0.0]);
/// assert!((ahead - Vec3::new(0.0, 100.0, 90.0)).length() < 1e-9);
/// ```
#[doc(alias("FRotator", "TRotator", "MakeRotator"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rotator {
    /// About Y. Positive raises the nose: X towards Z.
    pub pitch: f64,
    /// About Z. Positive turns right: X towards Y.
    pub yaw: f64,
    /// About X. Positive is clockwise, looking forward: Z towards Y.
    pub roll: f64,
}

impl Rotator {
    /// No rotation.
    #[doc(alias = "ZeroRotator")]
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);

    /// A rotator, in the order of Unreal's C++. Blueprint's Make Rotator has roll first.
    #[inline]
    pub const fn new(pitch: f64, yaw: f64, roll: f64) -> Self {
        Self { pitch, yaw, roll }
    }

    /// The same angle above −180 and up to 180.
    #[doc(alias = "NormalizeAxis")]
    #[inline]
    pub fn normalize_axis(degrees: f64) -> f64 {
        match degrees % 360.0 {
            rest if rest > 180.0 => rest - 360.0,
            rest if rest <= -180.0 => rest + 360.0,
            rest => rest,
        }
    }

    /// The same angle from 0 and below 360.
    #[doc(alias = "ClampAxis")]
    #[inline]
    pub fn clamp_axis(degrees: f64) -> f64 {
        // A tiny negative angle rounds up to a whole turn.
        degrees.rem_euclid(360.0) % 360.0
    }

    /// The same rotation with every angle above −180 and up to 180.
    #[doc(alias = "GetNormalized")]
    #[inline]
    #[must_use]
    pub fn normalized(self) -> Self {
        self.map(Self::normalize_axis)
    }

    /// The unit direction that X is turned to.
    #[doc(alias = "GetForwardVector")]
    pub fn forward(self) -> Vec3 {
        self.to_quat() * Vec3::X
    }

    /// The same rotation as a quaternion, whose `w` may be negative.
    #[doc(alias = "Quaternion")]
    pub fn to_quat(self) -> Quat {
        let about = |axis, degrees: f64| Quat::from_axis_angle(axis, degrees.to_radians());
        about(Vec3::Z, self.yaw) * about(Vec3::Y, -self.pitch) * about(Vec3::X, -self.roll)
    }

    /// The angles of a unit quaternion, with pitch from −90 to 90.
    ///
    /// Within 0.081° of straight up or down, pitch is exactly ±90 and roll is 0.
    pub fn from_quat(rotation: impl Into<Quat>) -> Self {
        Self::with_pole(rotation.into(), UNREAL_POLE)
    }

    /// Like [`Self::from_quat`], but takes as vertical only what is within a microradian of it.
    pub(super) fn from_quat_exactly(rotation: Quat) -> Self {
        Self::with_pole(rotation, 0.5 - 1e-13)
    }

    fn with_pole(Quat { x, y, z, w }: Quat, pole: f64) -> Self {
        let half_sin_pitch = z * x - w * y;
        let angles = if half_sin_pitch.abs() > pole {
            let sign = half_sin_pitch.signum();
            Self::new(90.0 * sign, (2.0 * sign * libm::atan2(x, w)).to_degrees(), 0.0)
        } else {
            let pitch = libm::asin(2.0 * half_sin_pitch);
            let yaw = libm::atan2(2.0 * (w * z + x * y), 1.0 - 2.0 * (y * y + z * z));
            let roll = libm::atan2(-2.0 * (w * x + y * z), 1.0 - 2.0 * (x * x + y * y));
            Self::new(pitch, yaw, roll).map(f64::to_degrees)
        };
        angles.normalized()
    }

    #[inline]
    pub(super) fn map(self, angle: impl Fn(f64) -> f64) -> Self {
        Self::new(angle(self.pitch), angle(self.yaw), angle(self.roll))
    }

    #[inline]
    pub(super) const fn to_array(self) -> [f64; 3] {
        [self.pitch, self.yaw, self.roll]
    }
}

impl From<Rotator> for Quat {
    fn from(rotator: Rotator) -> Self {
        rotator.to_quat()
    }
}

/// Adds angle to angle. To apply one rotation after another, multiply quaternions.
impl Add for Rotator {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.pitch + other.pitch, self.yaw + other.yaw, self.roll + other.roll)
    }
}

impl Sub for Rotator {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.pitch - other.pitch, self.yaw - other.yaw, self.roll - other.roll)
    }
}

impl Mul<f64> for Rotator {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        self.map(|degrees| degrees * factor)
    }
}
