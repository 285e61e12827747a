//! Tracks: a bone's real motion through a clip, baked once and shared.

mod bake;
mod bytes;
mod clip;
mod cubic;
mod factors;
mod play;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use bake::Baker;
use cubic::{Cubic, Matrix};
pub use play::Playback;

use crate::animation::Clip;
use crate::error::Error;
use crate::math::Affine;
use crate::tolerance::Tolerance;

/// A bone's motion through a clip. Bake it once; clones share their data.
///
/// ```
/// use bladetrace::{Pose, Quat, Track, Vec3};
///
/// // An accelerating half turn, for shapes that reach up to 1.5 m from the bone.
/// let turn = |time: f64| Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, 12.0 * time * time));
/// let track = Track::baker(1.5).bake(0.5, turn)?;
///
/// let tip = [1.5, 0.0, 0.0];
/// let error = track.sample(0.3).transform_point(tip) - turn(0.3).transform_point(tip);
/// assert!(error.length() < 0.001 / 8.0);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track(Arc<Data>);

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&*self.0, &*other.0);
        (a.reach, a.tolerance, &a.starts, &a.cubics) == (b.reach, b.tolerance, &b.starts, &b.cubics)
    }
}

#[derive(Debug)]
struct Data {
    reach: f64,
    tolerance: Tolerance,
    /// When each cubic starts. The last starts at the duration, and holds the final transform.
    starts: Vec<f64>,
    cubics: Vec<Cubic>,
    /// Made at the first use, so that reading bytes costs little.
    clip: OnceLock<(Clip, Result<(), Error>)>,
}

impl Track {
    /// The longest track, in seconds.
    pub const MAX_DURATION: f64 = 3600.0;

    /// Begins a track for shapes that [reach](crate::Shape::reach) this far from the bone, in the
    /// bone's own units.
    pub fn baker(reach: f64) -> Baker {
        Baker::new(reach)
    }

    fn new(reach: f64, tolerance: Tolerance, starts: Vec<f64>, cubics: Vec<Cubic>) -> Self {
        Self(Arc::new(Data { reach, tolerance, starts, cubics, clip: OnceLock::new() }))
    }

    /// Its length in seconds.
    #[inline]
    pub fn duration(&self) -> f64 {
        self.0.starts[self.0.starts.len() - 1]
    }

    /// The reach that it was baked for.
    pub fn reach(&self) -> f64 {
        self.0.reach
    }

    /// The tolerance that it was baked for. It strays by at most an eighth of this.
    pub fn tolerance(&self) -> f64 {
        self.0.tolerance.get()
    }

    /// The bone's transform at a clip time, held at both ends.
    pub fn sample(&self, clip_time: f64) -> Affine {
        let Data { starts, cubics, .. } = &*self.0;
        let index = starts.partition_point(|&start| start <= clip_time).saturating_sub(1);
        let length = starts.get(index + 1).map_or(f64::INFINITY, |next| next - starts[index]);
        let u = (clip_time.clamp(0.0, self.duration()) - starts[index]) / length;
        Affine::of(cubics[index].at(u))
    }

    /// The same motion in the space of `parent`. Its numbers are off the grid, so it is not for bytes.
    pub(crate) fn within(&self, parent: &Affine) -> Result<Self, Error> {
        let (data, inverse) = (&*self.0, parent.glam().inverse());
        Affine::of(inverse).check()?;
        let moved = |node| (inverse * glam::DAffine3::from_cols_array(&node)).to_cols_array();
        let cubics = data.cubics.iter().map(|cubic| Cubic(cubic.0.map(moved))).collect();
        let tolerance = Tolerance::unchecked(self.tolerance() / parent.stretch());
        Ok(Self::new(data.reach, tolerance, data.starts.clone(), cubics))
    }

    /// Its segments and its clip's keys, in sum.
    pub(crate) fn size(&self) -> usize {
        self.0.starts.len() + self.clip().key_times(Self::BONE).map_or(0, |times| times.len())
    }

    /// Refuses a track that cannot be played with this reach, root scale and tolerance.
    pub(crate) fn check_use(
        &self,
        reach: f64,
        scale: f64,
        tolerance: Tolerance,
    ) -> Result<(), Error> {
        self.check_error(reach, scale, tolerance).and_then(|()| self.check_clip())
    }

    /// Refuses a use in which the track's error would outgrow its share of `tolerance`.
    pub(crate) fn check_error(
        &self,
        reach: f64,
        scale: f64,
        tolerance: Tolerance,
    ) -> Result<(), Error> {
        let error = self.0.tolerance.bake() * (reach / self.0.reach).max(1.0) * scale;
        // A scale of 2 that was rounded on its way here still passes.
        if error <= tolerance.track() * (1.0 + 1e-6) {
            return Ok(());
        }
        Err(Error::TrackTooCoarse { reach, tolerance: tolerance.get() / scale })
    }

    /// The same for all clones of one track, and for no other.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}
