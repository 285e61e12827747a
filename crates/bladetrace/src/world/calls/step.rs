//! Advancing the world.

use super::world::World;
use crate::error::{Error, within};
use crate::motion::MAX_TIME;
use crate::world::step::Stage;
use crate::world::terms::Event;

/// A long step is searched in stretches of this many seconds, which bounds its memory.
const STRETCH: f64 = 1.0;

impl World {
    /// The longest step, in seconds.
    pub const MAX_STEP: f64 = 3600.0;

    /// Advances by `dt` seconds, and returns what happened, in time order.
    ///
    /// In a step of zero nothing moves or touches. Poses that were set wait for the next step,
    /// so their motion is not lost.
    pub fn step(&mut self, dt: f64) -> Result<&[Event], Error> {
        let end = self.time() + within("the step", dt, 0.0, Self::MAX_STEP)?;
        self.advance(within("the world's time", end, -MAX_TIME, MAX_TIME)?)
    }

    /// Advances to a time. Unlike a sum of [steps](Self::step), this gathers no rounding.
    pub fn step_to(&mut self, time: f64) -> Result<&[Event], Error> {
        let latest = (self.time() + Self::MAX_STEP).min(MAX_TIME);
        self.advance(within("the time to step to", time, self.time(), latest)?)
    }

    /// What the last step returned.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn advance(&mut self, end: f64) -> Result<&[Event], Error> {
        let mut start = self.time();
        self.events.clear();
        self.events
            .extend(self.swings.unreported.drain(..).map(|(at, why)| Event::SwingEnded(at, why)));
        self.swings.drop_finished();
        if end == start {
            return Ok(&self.events);
        }
        self.scratch.swept.clear();
        self.ticks.advance(end, self.settings.memory());
        self.journal.forget(start - self.settings.record);
        self.store.advance_figures([start, end], &self.ticks);
        let has_history = self.settings.history > 0.0;
        let is_quiet = self.windows.schedules().is_empty()
            && self.swings.list.iter().all(|swing| swing.start >= end);
        if has_history || !is_quiet {
            self.store.bound_restless([start, end], &self.ticks);
        }
        if has_history {
            self.store.remember_extents(start, self.settings.history);
        }
        while !is_quiet && start < end {
            let stretch = [start, end.min(start + STRETCH)];
            self.settle(stretch);
            start = stretch[1];
        }
        Ok(&self.events)
    }

    fn settle(&mut self, times: [f64; 2]) {
        let Self { settings, ticks, store, swings, windows, journal, events, scratch } = self;
        windows.open((store, ticks), swings, times, &mut scratch.clip_ends);
        scratch.settle(Stage { store, ticks, settings }, (swings, journal), times, events);
        self.swings.drop_finished();
    }
}
