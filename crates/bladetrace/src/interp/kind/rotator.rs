use super::{ConstantRate, KINDA_SMALL, Kind, clamp, share, stride};
use crate::interp::Rotator;
use crate::interp::components::Components;

impl Kind for Rotator {
    type Gap = Self;

    /// Measured from this end, so that closing a gap of half a turn goes the positive way.
    #[inline]
    fn gap_from(self, origin: Self) -> Self {
        (origin - self).normalized() * -1.0
    }

    #[inline]
    fn displaced(self, gap: Self) -> Self {
        (self + gap).normalized()
    }

    #[inline]
    fn written_like(self, other: Self) -> Self {
        self + (other - self).map(|degrees| 360.0 * (degrees / 360.0).round())
    }

    #[inline]
    fn blend(self, to: Self, fraction: f64) -> Self {
        self + (to - self).normalized() * fraction
    }

    #[inline]
    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if dt == 0.0 || self == target {
            return self;
        }
        let gap = (target - self).normalized();
        if speed <= 0.0 || gap.all_components(|degrees| degrees.abs() <= KINDA_SMALL) {
            return target;
        }
        self.displaced(gap * share(dt, speed))
    }
}

impl ConstantRate for Rotator {
    #[inline]
    fn interp_constant_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if dt == 0.0 || self == target {
            return self;
        }
        if speed <= 0.0 {
            return target;
        }
        let stride = stride(dt, speed);
        self.displaced((target - self).normalized().map(|degrees| clamp(degrees, -stride, stride)))
    }
}
