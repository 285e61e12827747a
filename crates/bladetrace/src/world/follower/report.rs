//! What an engine says of one clip.

use crate::animation::GraphNode;
use crate::error::{Error, count, within};
use crate::motion::MAX_TIME;
use crate::world::terms::Layer;

/// The most that an added clip may weigh, either way.
const MOST_ADDED: f64 = 8.0;

/// Where one of an engine's clips is at the end of a frame, for a [`Follower`](super::Follower).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Report<'a> {
    pub(super) id: u64,
    pub(super) layer: &'a Layer,
    pub(super) time: f64,
    pub(super) from: Option<f64>,
    pub(super) speed: f64,
    pub(super) weight: f64,
    pub(super) weights: &'a [(f64, f64)],
    pub(super) looped: bool,
    pub(super) is_restarted: bool,
    pub(super) is_leaving: bool,
}

impl<'a> Report<'a> {
    /// A clip is now at a clip time. The `id` tells it from the player's others, and stays the same from frame to frame.
    ///
    /// The layer holds that one clip with all that does not change each frame: its mask, its rules and windows, and
    /// how it blends. Make it once. Its own times, speed, weights and fades are not used.
    pub fn new(id: u64, layer: &'a Layer, time: f64) -> Self {
        Self {
            id,
            layer,
            time,
            from: None,
            speed: 1.0,
            weight: 1.0,
            weights: &[],
            looped: layer.looped,
            is_restarted: false,
            is_leaving: false,
        }
    }

    /// Its clip seconds per second; 1 by default. It is 0 while the clip is paused, even if the game sets its time, but
    /// not because it has come to its end.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Its weight now; 1 by default. That of an [added](Layer::additive) clip may be from −8 to 8.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// In place of that, if the engine knows: its weight by the seconds since the frame began, linear between keys and held
    /// outside them.
    pub fn weights(self, keys: &'a [(f64, f64)]) -> Self {
        Self { weights: keys, ..self }
    }

    /// Whether it repeats; by default as its layer says.
    pub fn looped(self, looped: bool) -> Self {
        Self { looped, ..self }
    }

    /// If the engine knows: the clip time from which it played in this frame, after any seek.
    pub fn from(self, clip_time: impl Into<Option<f64>>) -> Self {
        Self { from: clip_time.into(), ..self }
    }

    /// If the engine knows: that the game has started it anew in this frame, however little its time has changed.
    pub fn restarted(self, is_restarted: bool) -> Self {
        Self { is_restarted, ..self }
    }

    /// Whether the game has gone on to another clip, so that this one only fades out. Its hit windows are then over.
    pub fn leaving(self, is_leaving: bool) -> Self {
        Self { is_leaving, ..self }
    }

    /// Checks its numbers, and gives its clip's duration.
    pub(super) fn check(&self) -> Result<f64, Error> {
        let clip = self.layer.only_clip();
        count("the number of clips in a reported layer", usize::from(clip.is_some()), 1, 1)?;
        for time in
            [self.time].into_iter().chain(self.from).chain(self.weights.iter().map(|key| key.0))
        {
            within("a reported time", time, -MAX_TIME, MAX_TIME)?;
        }
        within("a reported speed", self.speed, -1000.0, 1000.0)?;
        let [least, most] = match self.layer {
            Layer { branch: Some(_), .. } => [0.0, GraphNode::MAX_WEIGHT],
            Layer { is_additive: true, .. } => [-MOST_ADDED, MOST_ADDED],
            _ => [0.0, 1.0],
        };
        self.all_weights()
            .try_for_each(|weight| within("a reported weight", weight, least, most).map(drop))?;
        match self.weights.windows(2).position(|two| two[1].0 < two[0].0) {
            Some(index) => Err(Error::KeyOutOfOrder { index: index + 1 }),
            None => Ok(clip.map_or(0.0, |clip| clip.duration())),
        }
    }

    pub(super) fn all_weights(&self) -> impl Iterator<Item = f64> {
        self.weights.iter().map(|key| key.1).chain(self.weights.is_empty().then_some(self.weight))
    }
}
