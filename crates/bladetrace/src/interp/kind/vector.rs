use super::{ConstantRate, KINDA_SMALL, Kind, share, stride};
use crate::Vec3;

impl Kind for Vec3 {
    type Gap = Self;

    #[inline]
    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
        let gap = target - self;
        if speed <= 0.0 || gap.dot(gap) < KINDA_SMALL {
            return target;
        }
        self + gap * share(dt, speed)
    }
}

impl ConstantRate for Vec3 {
    #[inline]
    fn interp_constant_to(self, target: Self, dt: f64, speed: f64) -> Self {
        let gap = target - self;
        let (distance, stride) = (gap.length(), stride(dt, speed));
        if distance <= stride {
            target
        } else if stride <= 0.0 {
            self
        } else {
            self + Self::of(gap.glam() / distance) * stride
        }
    }
}
