//! Small tracks from densely sampled clips.

use bladetrace::{Error, Track};
use bladetrace_assets::NodeMotion;

/// Keys that come more often than this in a second are samples of a curve, not its corners.
const DENSE: f64 = 150.0;

/// The whole clip as a track, for shapes of this reach in a world of this tolerance.
pub fn compact_track(motion: &NodeMotion, reach: f64, tolerance: f64) -> Result<Track, Error> {
    let baker = || Track::baker(reach).tolerance(tolerance);
    let keyed = motion.bake(baker())?;
    if motion.key_times().len() as f64 <= DENSE * motion.duration() {
        return Ok(keyed);
    }
    // The baker begins a segment at each key that it is told of, and finds the rest itself.
    let free = baker().keys(motion.jump_times().iter().copied());
    let free = free.bake(motion.duration(), |time| motion.sample(time)).ok();
    Ok(free.filter(|free| free.to_bytes().len() < keyed.to_bytes().len()).unwrap_or(keyed))
}
