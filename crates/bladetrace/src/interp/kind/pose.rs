use super::quaternion::mix;
use super::{Kind, share};
use crate::{Pose, Vec3};

impl Kind for Pose {
    type Gap = [Vec3; 3];

    #[inline]
    fn gap_from(self, origin: Self) -> [Vec3; 3] {
        let turn = self.rotation.gap_from(origin.rotation);
        [self.position - origin.position, turn, self.scale - origin.scale]
    }

    #[inline]
    fn displaced(self, [shift, turn, growth]: [Vec3; 3]) -> Self {
        Self {
            position: self.position + shift,
            rotation: self.rotation.displaced(turn),
            scale: self.scale + growth,
        }
    }

    #[inline]
    fn written_like(self, other: Self) -> Self {
        Self { rotation: self.rotation.written_like(other.rotation), ..self }
    }

    /// Unreal blends a transform's rotation linearly, not by Slerp.
    #[inline]
    fn blend(self, to: Self, fraction: f64) -> Self {
        Self {
            position: self.position.blend(to.position, fraction),
            rotation: mix(self.rotation, to.rotation, [1.0 - fraction, fraction]),
            scale: self.scale.blend(to.scale, fraction),
        }
    }

    #[inline]
    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self {
        if speed <= 0.0 { target } else { self.blend(target, share(dt, speed)) }
    }
}
