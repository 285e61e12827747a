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
        /// Keys that come more often than this in a second are samples of a curve, not its corners.
        const DENSE: f64 = 150.0;
        let bake = |keys: &[f64]| {
            let baker = Track::baker(reach).tolerance(tolerance).keys(keys.iter().copied());
            baker.bake(self.duration(), |time| self.sample(time))
        };
        let keyed = bake(self.key_times())?;
        if self.key_times().len() as f64 <= DENSE * self.duration() {
            return Ok(keyed);
        }
        // The baker begins a segment at each key that it is told of, and finds the rest itself.
        let free = bake(self.step_times()).ok();
        Ok(free.filter(|free| free.to_bytes().len() < keyed.to_bytes().len()).unwrap_or(keyed))
    }
}
