use bladetrace::{Channel, Clip};

use crate::error::Error;
use crate::limits::too_many;

/// An animation as it was read, before the skeleton that it is for has been checked.
#[derive(Clone, Debug)]
pub(crate) struct Take {
    pub name: String,
    pub duration: f64,
    pub channels: Vec<Channel>,
}

impl Take {
    pub(crate) fn new(name: &str, duration: f64, channels: Vec<Channel>) -> Result<Self, Error> {
        if duration > Clip::MAX_DURATION {
            return Err(too_many("seconds in a clip", Clip::MAX_DURATION));
        }
        Ok(Self { name: name.to_owned(), duration: duration.max(0.0), channels })
    }
}
