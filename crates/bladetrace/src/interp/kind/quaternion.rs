use super::{ConstantRate, KINDA_SMALL, Kind, SMALL, clamp, share};
use crate::interp::components::Components;
use crate::{Quat, Vec3};

/// From this cosine on (about 1.62° of rotation), Unreal's Slerp blends linearly.
const NEARLY_PARALLEL: f64 = 0.9999;

impl Kind for Quat {
    /// The axis times the angle in radians.
    type Gap = Vec3;

    #[inline]
    fn gap_from(self, origin: Self) -> Vec3 {
        let turn = self.written_like(origin).glam() * origin.glam().conjugate();
        let sin = turn.xyz().length();
        if sin == 0.0 {
            return Vec3::ZERO;
        }
        Vec3::of(turn.xyz()) * (2.0 * libm::atan2(sin, turn.w) / sin)
    }

    #[inline]
    fn displaced(self, gap: Vec3) -> Self {
        let radians = gap.length();
        if radians == 0.0 { self } else { Self::from_axis_angle(gap, radians) * self }
    }

    #[inline]
    fn written_like(self, other: Self) -> Self {
        if self.glam().dot(other.glam()) < 0.0 { Self::of(-self.glam()) } else { self }
    }

    fn blend(self, to: Self, fraction: f64) -> Self {
        let cos = self.glam().dot(to.glam()).abs();
        let mut weights = [1.0 - fraction, fraction];
        if cos < NEARLY_PARALLEL {
            let angle = libm::acos(cos);
            let sin = libm::sin(angle);
            weights = weights.map(|weight| libm::sin(weight * angle) / sin);
        }
        mix(self, to, weights)
    }

    #[inline]
    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if speed <= 0.0 || snaps(self, target) {
            return target;
        }
        self.blend(target, share(dt, speed))
    }
}

impl ConstantRate for Quat {
    #[inline]
    fn interp_constant_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if speed <= 0.0 || snaps(self, target) {
            return target;
        }
        let cos = self.glam().dot(target.glam());
        let radians = libm::acos(clamp(2.0 * cos * cos - 1.0, -1.0, 1.0));
        // Using the share, not the stride, is what limits a call to one radian.
        self.blend(target, (share(dt, speed) / radians.max(SMALL)).min(1.0))
    }
}

/// The normalised weighted sum, on the shorter arc.
pub(super) fn mix(a: Quat, b: Quat, [weight_a, weight_b]: [f64; 2]) -> Quat {
    let sum = a.glam() * weight_a + b.written_like(a).glam() * weight_b;
    if sum.length_squared() < SMALL { Quat::IDENTITY } else { Quat::of(sum / sum.length()) }
}

fn snaps(current: Quat, target: Quat) -> bool {
    let gap = Quat::of(current.glam() - target.written_like(current).glam());
    gap.all_components(|component| component.abs() <= KINDA_SMALL)
}
