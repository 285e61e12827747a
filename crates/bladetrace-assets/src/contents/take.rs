use bladetrace::{Channel, Clip};

use crate::error::Error;
use crate::limits::too_many;

/// An animation as it was read, before the skeleton that it is for has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    pub name: String,
    pub duration: f64,
    pub channels: Vec<Channel>,
    pub markers: Markers,
}

/// An animation's named times, and what its file knows of its frames.
#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "character"), allow(dead_code))]
pub(crate) struct Markers {
    /// It also holds `fps` and `first_frame`, and properties that are no markers.
    pub all: Vec<Marker>,
    pub fps: Option<f64>,
    /// The clip's times of the file's frame 0, and of the clip's own first frame.
    pub origin: f64,
    pub start: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Marker {
    pub name: String,
    /// As it was written, such as `0.4` or `12f`.
    pub value: String,
}

impl Take {
    pub(crate) fn new(name: &str, duration: f64, channels: Vec<Channel>) -> Result<Self, Error> {
        if duration > Clip::MAX_DURATION {
            return Err(too_many("seconds in a clip", Clip::MAX_DURATION));
        }
        Ok(Self {
            name: name.to_owned(),
            duration: duration.max(0.0),
            channels,
            markers: Markers::default(),
        })
    }
}
