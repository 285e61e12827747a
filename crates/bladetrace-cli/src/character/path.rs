//! A bone's true motion in world units.

use bladetrace::{Affine, Error, Track};
use bladetrace_assets::BoneMotion;

/// One bone through one clip, exactly as the file defines it, with the model's scale applied.
#[derive(Clone, Debug)]
pub struct BonePath {
    motion: BoneMotion,
    scale: f64,
}

impl BonePath {
    pub(super) fn new(motion: BoneMotion, scale: f64) -> Self {
        Self { motion, scale }
    }

    /// The bone's transform, held outside the clip.
    pub fn sample(&self, time: f64) -> Affine {
        let Affine { axes, position } = self.motion.sample(time);
        Affine { axes: axes.map(|axis| axis * self.scale), position: position * self.scale }
    }

    pub fn duration(&self) -> f64 {
        self.motion.duration()
    }

    /// When the motion may kink or jump.
    pub fn key_times(&self) -> &[f64] {
        self.motion.key_times()
    }

    /// When a stepped key takes effect.
    pub fn step_times(&self) -> &[f64] {
        self.motion.jump_times()
    }

    /// The whole clip as a track, for shapes of this reach in a world of this tolerance.
    pub fn bake(&self, reach: f64, tolerance: f64) -> Result<Track, Error> {
        let baker = Track::baker(reach).tolerance(tolerance).keys(self.key_times().iter().copied());
        baker.bake(self.duration(), |time| self.sample(time))
    }
}
