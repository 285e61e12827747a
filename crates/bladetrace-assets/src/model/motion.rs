use bladetrace::{Affine, Baker, Track};

/// One node's motion through one clip, with all its ancestors. It does not borrow its model.
#[derive(Clone, Debug)]
pub struct NodeMotion {
    clip: bladetrace::Clip,
    node: usize,
    scale: f64,
    key_times: Vec<f64>,
    jump_times: Vec<f64>,
}

impl NodeMotion {
    pub(super) fn new(clip: bladetrace::Clip, node: usize) -> Result<Self, bladetrace::Error> {
        let (key_times, jump_times) = (clip.key_times(node)?, clip.jump_times(node)?);
        Ok(Self { clip, node, scale: 1.0, key_times, jump_times })
    }

    /// The same motion with the whole model scaled, as by 100 for a game in centimetres.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The length of the clip in seconds.
    pub fn duration(&self) -> f64 {
        self.clip.duration()
    }

    /// The times within the clip at which the motion may kink or jump, in order, each once.
    ///
    /// They are the keys of every property that changes, on the node or on an ancestor.
    pub fn key_times(&self) -> &[f64] {
        &self.key_times
    }

    /// The key times at which a stepped property changes. Nothing is swept across them.
    pub fn jump_times(&self) -> &[f64] {
        &self.jump_times
    }

    /// The node's transform in model space. The first and last poses hold outside the clip.
    ///
    /// At the very time of a jump, this is the pose after it.
    pub fn sample(&self, time: f64) -> Affine {
        // The node was checked when this was made.
        let Affine { axes, position } = self.clip.sample(self.node, time).unwrap_or_default();
        Affine { axes: axes.map(|axis| axis * self.scale), position: position * self.scale }
    }

    /// The whole clip as a track. The baker is told of the [key times](Self::key_times).
    pub fn bake(&self, baker: Baker) -> Result<Track, bladetrace::Error> {
        baker.keys(self.key_times.iter().copied()).bake(self.duration(), |time| self.sample(time))
    }
}
