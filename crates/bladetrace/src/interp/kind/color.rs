use glam::DVec4;

use super::{KINDA_SMALL, Kind, share};
use crate::interp::LinearColor;

impl Kind for LinearColor {
    type Gap = [f64; 4];

    #[inline]
    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if speed <= 0.0 || DVec4::from(target.gap_from(self)).length() < KINDA_SMALL {
            return target;
        }
        self.blend(target, share(dt, speed))
    }
}
