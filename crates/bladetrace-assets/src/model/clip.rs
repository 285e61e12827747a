use bladetrace::Skeleton;

use crate::contents::{Markers, Take};
use crate::error::Error;

/// One animation of a model, with its name. Its time runs from 0 to its duration.
#[derive(Clone, Debug)]
pub struct Clip {
    pub(super) name: String,
    animation: bladetrace::Clip,
    #[cfg_attr(not(feature = "character"), allow(dead_code))]
    pub(crate) markers: Markers,
}

impl Clip {
    pub(super) fn new(index: usize, take: Take, skeleton: &Skeleton) -> Result<Self, Error> {
        let name = if take.name.is_empty() { format!("#{index}") } else { take.name };
        let animation = bladetrace::Clip::new(skeleton, take.duration, take.channels);
        Ok(Self { name, animation: animation.map_err(Error::invalid)?, markers: take.markers })
    }

    /// The name in the file. A BVH clip has its file's name, and an unnamed one `#` and its index.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The length in seconds, which is 0 for a single pose.
    pub fn duration(&self) -> f64 {
        self.animation.duration()
    }

    /// The clip for a body with the model's [skeleton](super::Model::skeleton) to play.
    pub fn animation(&self) -> &bladetrace::Clip {
        &self.animation
    }
}
