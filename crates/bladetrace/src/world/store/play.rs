//! A track that a free collider plays.

use std::sync::Arc;

use crate::animation::{Envelopes, Load, Rig};
use crate::motion::Playhead;
use crate::shape::{Ball, Sleeve};
use crate::track::{Playback, Track};

#[derive(Clone, Debug)]
pub(crate) struct Play {
    pub track: Track,
    pub playhead: Playhead,
    pub rig: Arc<Rig>,
    /// Where the bone's origin goes, and the most that it lengthens anything.
    origin: Ball,
    lengthening: f64,
}

impl PartialEq for Play {
    fn eq(&self, other: &Self) -> bool {
        (&self.track, self.playhead) == (&other.track, other.playhead)
    }
}

impl Play {
    pub(crate) fn new(track: &Track, playhead: Playhead) -> Self {
        let rig = track.rig(playhead);
        let [origin, far] = [0.0, 1e6].map(|reach| {
            let sleeve = Sleeve([Ball { center: glam::DVec3::ZERO, radius: reach }; 2]);
            let (bone, place) = (Track::BONE, 0);
            let load = Load { bone, place, is_target: true, is_blocker: false, sleeve, reach };
            Envelopes::default().get(&rig.skeleton, rig.all_stacks(), [load].into()).ball
        });
        let lengthening = far.radius / 1e6;
        Self { track: track.clone(), playhead, rig: rig.into(), origin, lengthening }
    }

    /// Holds a shape of this reach all through the clip.
    pub(crate) fn ball(&self, reach: f64) -> Ball {
        Ball { radius: self.origin.radius + self.lengthening * reach, ..self.origin }
    }

    /// The playback that begins this play again.
    pub(crate) fn playback(&self) -> Playback {
        let Playhead { time, clip_time, speed, looped } = self.playhead;
        Playback::new(&self.track).start(time).clip_start(clip_time).speed(speed).looped(looped)
    }

    /// The clip time at `time`, wrapped or held.
    pub(crate) fn clip_time_at(&self, time: f64) -> f64 {
        self.playhead.clip_time_at(time, self.track.duration())
    }
}
