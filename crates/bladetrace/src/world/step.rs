//! Advancing the world.

use super::candidates::{Candidates, Stage};
use super::referee::{Agenda, Referee};
use super::{ColliderId, Event, World, searches, windows};
use crate::error::{Error, within};
use crate::motion::MAX_TIME;
use crate::sweep::Outcome;

/// A long step is searched in stretches of this many seconds, which bounds its memory.
const STRETCH: f64 = 1.0;

/// Working memory, kept so that a steady step allocates nothing. It is no part of the state.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    candidates: Candidates,
    outcomes: Vec<Outcome>,
    agenda: Agenda,
    /// Each weapon that swung in the last step, and when, for drawing.
    pub swept: Vec<(ColliderId, [f64; 2])>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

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
        let has_history = self.settings.history > 0.0;
        let is_quiet =
            self.armed.is_empty() && self.swings.list.iter().all(|swing| swing.start >= end);
        if has_history || !is_quiet {
            self.store.follow_scripts([start, end]);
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
        for &id in &self.armed {
            let weapon = self.store.view(id.index(), &self.ticks).party(id);
            windows::open(&mut self.store, weapon, &mut self.swings, times);
        }
        self.store.runs.update(&self.store.members);
        let stage = Stage { store: &self.store, ticks: &self.ticks, settings: &self.settings };
        let Scratch { candidates, outcomes, agenda, swept } = &mut self.scratch;
        candidates.find(stage, &self.swings.list, times);
        searches::search_all(stage, candidates, outcomes);
        let (swings, journal, events) =
            (&mut self.swings.list[..], &mut self.journal, &mut self.events);
        Referee { stage, candidates, outcomes, agenda, swings, journal, events, end: times[1] }
            .run();
        let swings = &self.swings.list;
        swept.extend(
            candidates
                .parts
                .iter()
                .map(|part| (part.id, [part.times[0], part.times[1].min(swings[part.swing].end)])),
        );
        self.swings.drop_finished();
    }
}
