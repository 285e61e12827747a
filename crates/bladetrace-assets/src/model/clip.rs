use std::collections::BTreeMap;

use super::{Curve, Local, Trs};
use crate::error::Error;
use crate::limits::{MAX_DURATION, too_many};

/// One animation of a model. Its time runs from 0 to its duration.
#[derive(Clone, Debug)]
pub struct Clip {
    name: String,
    duration: f64,
    curves: BTreeMap<usize, NodeCurves>,
}

impl Clip {
    pub(crate) fn new(
        name: impl Into<String>,
        duration: f64,
        curves: BTreeMap<usize, NodeCurves>,
    ) -> Result<Self, Error> {
        if duration > MAX_DURATION {
            return Err(too_many("seconds in a clip", MAX_DURATION));
        }
        Ok(Self { name: name.into(), duration: duration.max(0.0), curves })
    }

    /// The name in the file. A BVH clip has its file's name, and an unnamed one `#` and its index.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in seconds, which is 0 for a single pose.
    pub fn duration(&self) -> f64 {
        self.duration
    }

    pub(super) fn name_if_unnamed(&mut self, index: usize) {
        if self.name.is_empty() {
            self.name = format!("#{index}");
        }
    }

    /// Each node whose scale is animated, with a bound on that scale.
    pub(super) fn scales(&self) -> impl Iterator<Item = (usize, f64)> {
        self.curves.iter().filter_map(|(&node, all)| Some((node, all.scale.as_ref()?.bound())))
    }

    pub(super) fn curves(&self, node: usize) -> Option<&NodeCurves> {
        self.curves.get(&node)
    }
}

/// What a clip does to one node. A property with no curve keeps its rest value.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeCurves {
    pub translation: Option<Curve<3>>,
    pub rotation: Option<Curve<4>>,
    pub scale: Option<Curve<3>>,
}

impl NodeCurves {
    pub(super) fn sample(&self, rest: &Local, time: f64) -> Local {
        let rest = rest.trs();
        Local::Trs(Trs {
            translation: self.translation.as_ref().map_or(rest.translation, |c| c.vector(time)),
            rotation: self.rotation.as_ref().map_or(rest.rotation, |c| c.rotation(time)),
            scale: self.scale.as_ref().map_or(rest.scale, |c| c.vector(time)),
        })
    }

    pub(super) fn key_times(&self) -> impl Iterator<Item = &[f64]> {
        self.vectors().map(Curve::key_times).chain(self.rotation.iter().map(Curve::key_times))
    }

    pub(super) fn jump_times(&self) -> impl Iterator<Item = f64> {
        let turns = self.rotation.iter().flat_map(Curve::jump_times);
        self.vectors().flat_map(Curve::jump_times).chain(turns)
    }

    fn vectors(&self) -> impl Iterator<Item = &Curve<3>> {
        self.translation.iter().chain(&self.scale)
    }
}
