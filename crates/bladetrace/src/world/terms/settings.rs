//! What is chosen once for a world.

use crate::error::{Error, within};
use crate::math::VectorPath;
use crate::motion::MAX_TIME;
use crate::tolerance::Tolerance;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub tolerance: Tolerance,
    pub history: f64,
    pub record: f64,
    pub vector_path: VectorPath,
}

impl Settings {
    pub(crate) const MAX_HISTORY: f64 = 60.0;
    pub(crate) const DEFAULT: Self = Self {
        tolerance: Tolerance::DEFAULT,
        history: 0.0,
        record: 0.0,
        vector_path: VectorPath::Widest,
    };

    pub(crate) fn check(&self) -> Result<(), Error> {
        Tolerance::new(self.tolerance.get())?;
        within("the history", self.history, 0.0, Self::MAX_HISTORY)?;
        within("the time to record", self.record, 0.0, MAX_TIME).map(drop)
    }

    /// How long motion is kept. A recorded swing may have looked back as well.
    pub(crate) fn memory(&self) -> f64 {
        self.history + self.record
    }
}
