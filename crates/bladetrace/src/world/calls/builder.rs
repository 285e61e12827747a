//! Choosing a world's settings.

use super::world::World;
use crate::error::{Error, within};
use crate::math::VectorPath;
use crate::motion::MAX_TIME;
use crate::tolerance::Tolerance;
use crate::world::terms::Settings;

/// The settings for a [`World`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WorldBuilder {
    settings: Settings,
    start_time: f64,
}

impl World {
    /// Begins a world with other settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder { settings: Settings::DEFAULT, start_time: 0.0 }
    }
}

impl WorldBuilder {
    /// The tolerance in world units, from 10⁻⁶ to 1000. The default of 0.001 is a millimetre where
    /// the unit is a metre; for centimetres use 0.1.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.settings.tolerance = Tolerance::unchecked(tolerance);
        self
    }

    /// How many seconds of past motion to keep: the longest `view_delay`. None by default.
    pub fn history(mut self, seconds: f64) -> Self {
        self.settings.history = seconds;
        self
    }

    /// How many seconds to keep for [`World::explain`] and [`World::recording`]. None by default.
    pub fn record(mut self, seconds: f64) -> Self {
        self.settings.record = seconds;
        self
    }

    /// The world's first [time](World::time); 0 by default.
    pub fn start_time(self, start_time: f64) -> Self {
        Self { start_time, ..self }
    }

    /// The instructions that searches use. Only their speed changes.
    #[doc(hidden)]
    pub fn vector_path(mut self, vector_path: VectorPath) -> Self {
        self.settings.vector_path = vector_path;
        self
    }

    /// An empty world with these settings.
    pub fn build(self) -> Result<World, Error> {
        self.settings.check()?;
        within("the start time", self.start_time, -MAX_TIME, MAX_TIME)?;
        let mut world = World::with(Settings { record: 0.0, ..self.settings }, self.start_time);
        world.record(self.settings.record);
        Ok(world)
    }
}
