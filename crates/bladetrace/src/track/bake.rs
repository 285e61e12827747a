//! Turns any function of time into a track.

use glam::DAffine3;

use super::cubic::{distance, grid};
use super::{Cubic, Matrix, Track};
use crate::animation::Clip;
use crate::error::{Error, within};
use crate::math::{Affine, MAX_LENGTH};
use crate::motion::cubic::NODES;
use crate::tolerance::Tolerance;

/// The longest time between two probes, so the briefest twitch that is sure to be seen.
const PROBE_SPACING: f64 = 0.001;
/// A motion that no cubic follows over this short a time has jumped.
const JUMP_TIME: f64 = 1e-11;
/// Only noise needs more.
const CUBICS_PER_SECOND: f64 = 8000.0;
const MAX_CUBICS: usize = 1 << 20;

/// The settings for baking a [`Track`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Baker {
    reach: f64,
    tolerance: f64,
    keys: Vec<f64>,
}

impl Baker {
    pub(super) fn new(reach: f64) -> Self {
        Self { reach, tolerance: Tolerance::DEFAULT.get(), keys: Vec::new() }
    }

    /// The tolerance of the world that will play the track; 0.001 by default.
    ///
    /// The track then serves under a root scaled by up to 2. For a larger scale, divide by it.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// The times at which the motion may kink or jump: an animation's keys.
    ///
    /// The baker finds them by itself, but the track is several times smaller when it is told.
    pub fn keys(self, times: impl IntoIterator<Item = f64>) -> Self {
        Self { keys: times.into_iter().collect(), ..self }
    }

    /// Bakes `motion` from time 0 to `duration`. It returns a [`Pose`](crate::Pose) or an [`Affine`].
    ///
    /// The fit is checked at least every millisecond. A jump stays a jump, and is not swept.
    pub fn bake<T: Into<Affine>>(
        &self,
        duration: f64,
        mut motion: impl FnMut(f64) -> T,
    ) -> Result<Track, Error> {
        let duration = within("the track's duration", duration, 0.0, Track::MAX_DURATION)?;
        let tolerance = Tolerance::new(self.tolerance)?;
        let reach = checked_reach(self.reach, tolerance)?;
        let mut ends = vec![duration];
        for &key in &self.keys {
            if within("a key's time", key, f64::MIN, f64::MAX)? > 0.0 && key < duration {
                ends.push(key);
            }
        }
        ends.sort_by(f64::total_cmp);
        let mut fitter = Baking {
            motion: &mut |time| motion(time).into(),
            reach,
            // The rest of the share covers a peak that lies between two probes.
            allowed: 0.75 * tolerance.bake(),
            grid: grid(reach, tolerance),
            allowance: 4096 + 16 * ends.len(),
            starts: Vec::new(),
            cubics: Vec::new(),
        };
        let mut start = 0.0;
        for end in ends {
            while start < end {
                start = fitter.fit_until_jump(start, end)?;
            }
        }
        let last = fitter.snapped(duration)?;
        fitter.push(duration, Cubic([last; 4]))?;
        let track = Track::new(reach, tolerance, fitter.starts, fitter.cubics);
        track.check_clip().map(|()| track)
    }
}

impl Clip {
    /// One bone's motion as a track, for a collider that is on no body.
    pub fn track(&self, bone: usize, baker: Baker) -> Result<Track, Error> {
        /// Keys that come more often than this in a second are samples of a curve, not its corners.
        const DENSE: f64 = 150.0;
        let bake = |keys: Vec<f64>| {
            baker
                .clone()
                .keys(keys)
                .bake(self.duration(), |time| Affine::of(self.place(bone, time)))
        };
        let keys = self.key_times(bone)?;
        if keys.len() as f64 <= DENSE * self.duration() {
            return bake(keys);
        }
        // The baker begins a cubic at each key that it is told of, and finds the rest itself.
        let (keyed, free) = (bake(keys)?, bake(self.jump_times(bone)?).ok());
        Ok(free.filter(|free| free.to_bytes().len() < keyed.to_bytes().len()).unwrap_or(keyed))
    }
}

/// A reach of zero, for a point on the bone itself, still needs a grid for the axes.
pub(super) fn checked_reach(reach: f64, tolerance: Tolerance) -> Result<f64, Error> {
    Ok(within("the reach", reach, 0.0, MAX_LENGTH)?.max(1e-3 * tolerance.get()))
}

struct Baking<'a> {
    motion: &'a mut dyn FnMut(f64) -> Affine,
    reach: f64,
    allowed: f64,
    grid: Matrix,
    /// The cubics that may be spent beyond [`CUBICS_PER_SECOND`].
    allowance: usize,
    starts: Vec<f64>,
    cubics: Vec<Cubic>,
}

impl Baking<'_> {
    /// Fits from `start` to `end` or to the first jump, and returns where it stopped.
    fn fit_until_jump(&mut self, start: f64, end: f64) -> Result<f64, Error> {
        let kept = self.starts.len();
        // A key's own value belongs to the time after it.
        let (mut last, mut end) = (end.next_down(), end);
        while let Some(jump) = self.bisect(start, last)? {
            // Closing in on a jump leaves dozens of slivers, so begin again and stop short of it.
            self.starts.truncate(kept);
            self.cubics.truncate(kept);
            (last, end) = jump;
        }
        Ok(end)
    }

    /// Adds cubics from `start` to `last`, or returns the times just before and after a jump.
    fn bisect(&mut self, start: f64, last: f64) -> Result<Option<(f64, f64)>, Error> {
        if let Some(cubic) = self.fit(start, last)? {
            self.push(start, cubic)?;
            return Ok(None);
        }
        if last - start < JUMP_TIME {
            return Ok(Some((start, last.max(start.next_up()))));
        }
        let middle = 0.5 * (start + last);
        match self.bisect(start, middle)? {
            None => self.bisect(middle, last),
            jump => Ok(jump),
        }
    }

    fn fit(&mut self, start: f64, last: f64) -> Result<Option<Cubic>, Error> {
        let time = |u: f64| (start + u * (last - start)).min(last);
        let mut cubic = Cubic([[0.0; 12]; 4]);
        for (matrix, u) in cubic.0.iter_mut().zip(NODES) {
            *matrix = self.snapped(time(u))?;
        }
        let probes = (((last - start) / PROBE_SPACING) as u32).max(10);
        // A kink can hide beside an end, so both get a probe close to them.
        let spread = (0..probes).map(|i| (f64::from(i) + 0.5) / f64::from(probes));
        for u in [0.5, 0.01, 0.99].into_iter().chain(spread) {
            if distance(self.sample(time(u))?, cubic.at(u), self.reach) > self.allowed {
                return Ok(None);
            }
        }
        Ok(Some(cubic))
    }

    fn push(&mut self, start: f64, cubic: Cubic) -> Result<(), Error> {
        let budget = self.allowance + (CUBICS_PER_SECOND * start) as usize;
        if self.cubics.len() >= budget.min(MAX_CUBICS) {
            return Err(Error::TooRoughToBake { time: start });
        }
        self.starts.push(start);
        self.cubics.push(cubic);
        Ok(())
    }

    fn sample(&mut self, time: f64) -> Result<DAffine3, Error> {
        let transform = (self.motion)(time);
        transform.check().map_err(|_| Error::BadSample { time })?;
        Ok(transform.glam())
    }

    fn snapped(&mut self, time: f64) -> Result<Matrix, Error> {
        let matrix = self.sample(time)?.to_cols_array();
        // Through an integer, as in the bytes, which have no negative zero.
        Ok(std::array::from_fn(|i| (matrix[i] / self.grid[i]).round() as i64 as f64 * self.grid[i]))
    }
}
