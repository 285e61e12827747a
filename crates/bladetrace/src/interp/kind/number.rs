use super::{ConstantRate, Kind, SMALL, clamp};

/// Each works in its own precision, so that `f32` rounds, and stalls, as it does in Unreal.
macro_rules! number {
    ($float:ty) => {
        impl Kind for $float {
            type Gap = f64;

            #[inline]
            fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
                let gap = target - self;
                if speed <= 0.0 || gap * gap < SMALL as Self {
                    return target;
                }
                self + gap * clamp(dt as Self * speed as Self, 0.0, 1.0)
            }
        }

        impl ConstantRate for $float {
            #[inline]
            fn interp_constant_to(self, target: Self, dt: f64, speed: f64) -> Self {
                let gap = target - self;
                if gap * gap < SMALL as Self {
                    return target;
                }
                let stride = dt as Self * speed as Self;
                self + clamp(gap, -stride, stride)
            }
        }
    };
}

number!(f32);
number!(f64);
