use bladetrace::{Affine, Baker, Track};

use super::transform::Placement;
use super::{Clip, Local, Node, NodeCurves, ScaleInheritance};

/// One node's motion through one clip, with all its ancestors. It does not borrow its model.
#[derive(Clone, Debug)]
pub struct NodeMotion {
    /// From the root down to the node.
    chain: Vec<Link>,
    scale: f64,
    duration: f64,
    key_times: Vec<f64>,
    jump_times: Vec<f64>,
}

#[derive(Clone, Debug)]
struct Link {
    rest: Local,
    inheritance: ScaleInheritance,
    curves: Option<NodeCurves>,
}

impl NodeMotion {
    pub(super) fn new<'a>(lineage: impl Iterator<Item = (usize, &'a Node)>, clip: &Clip) -> Self {
        let link = |(index, node): (usize, &Node)| Link {
            rest: node.rest,
            inheritance: node.inheritance,
            curves: clip.curves(index).cloned(),
        };
        let mut chain: Vec<Link> = lineage.map(link).collect();
        chain.reverse();

        let duration = clip.duration();
        let curves = || chain.iter().filter_map(|link| link.curves.as_ref());
        // Most curves of a clip share their times, which need sorting only once.
        let mut lists: Vec<&[f64]> = curves().flat_map(NodeCurves::key_times).collect();
        lists.retain(|times| !times.is_empty());
        lists.dedup();
        let keys = lists.into_iter().flatten().copied();
        let key_times = sorted(keys.filter(|time| (0.0..=duration).contains(time)));
        let jumps = curves().flat_map(NodeCurves::jump_times);
        let jump_times = sorted(jumps.filter(|&time| 0.0 < time && time <= duration));
        Self { chain, scale: 1.0, duration, key_times, jump_times }
    }

    /// The same motion with the whole model scaled, as by 100 for a game in centimetres.
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The length of the clip in seconds.
    pub fn duration(&self) -> f64 {
        self.duration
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
        let time = time.clamp(0.0, self.duration);
        let placed = self.chain.iter().fold(Placement::ORIGIN, |parent, link| match &link.curves {
            Some(curves) => parent.child(&curves.sample(&link.rest, time), link.inheritance),
            None => parent.child(&link.rest, link.inheritance),
        });
        let Affine { axes, position } = placed.matrix().into();
        Affine { axes: axes.map(|axis| axis * self.scale), position: position * self.scale }
    }

    /// The whole clip as a track. The baker is told of the [key times](Self::key_times).
    pub fn bake(&self, baker: Baker) -> Result<Track, bladetrace::Error> {
        baker.keys(self.key_times.iter().copied()).bake(self.duration, |time| self.sample(time))
    }
}

fn sorted(times: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut times: Vec<f64> = times.collect();
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}
