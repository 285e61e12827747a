//! Advancing the world: a step at a time, or an event at a time.

use super::log::Call;
use super::world::{UnderWay, World};
use crate::error::{Error, within};
use crate::motion::{MAX_TIME, instant_at};
use crate::world::step::Referee;
use crate::world::terms::Event;

/// A long step is searched in stretches of this many seconds, which bounds its memory.
const STRETCH: f64 = 1.0;
/// A reaction counts from this many instants after its contact, so the past keeps both.
const REACTION_TIME: f64 = 8.0;

impl World {
    /// The longest step, in seconds.
    pub const MAX_STEP: f64 = 3600.0;

    /// Advances by `dt` seconds, and returns what happened, in time order.
    ///
    /// In a step of zero nothing moves or touches. Poses that were set wait for the next step,
    /// so their motion is not lost.
    pub fn step(&mut self, dt: f64) -> Result<&[Event], Error> {
        self.check_between_steps()?;
        let end = self.time() + within("the step", dt, 0.0, Self::MAX_STEP)?;
        self.run_to(within("the world's time", end, -MAX_TIME, MAX_TIME)?)
    }

    /// Advances to a time. Unlike a sum of [steps](Self::step), this gathers no rounding.
    ///
    /// It can also finish a step that [`Self::next_event`] began, and then returns all its events.
    pub fn step_to(&mut self, time: f64) -> Result<&[Event], Error> {
        self.run_to(self.checked_end(time)?)
    }

    /// Advances towards `end` as far as the next event, and stands at its instant. There is none once
    /// the step is over; until then, pass the same `end`.
    ///
    /// Whatever you change takes effect there, so a kill, a hit-stop or a new clip has the same result
    /// at any frame rate. Only the poses for the next step, saving and shifting the origin must wait.
    pub fn next_event(&mut self, end: f64) -> Result<Option<Event>, Error> {
        Ok(self.take_event(self.checked_end(end)?))
    }

    /// Makes the hit, block or clash that [`Self::next_event`] has just given count for nothing. The
    /// swing goes on through that collider, and can still hit its owner's others.
    pub fn reject(&mut self) -> Result<(), Error> {
        if self.swings.reject()? {
            self.events.pop();
            self.log(Call::Reject);
        }
        Ok(())
    }

    /// The events of the last step, or so far of the one under way, less those that were rejected.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    fn checked_end(&self, end: f64) -> Result<f64, Error> {
        if self.step.is_some_and(|step| step.end == end) {
            return Ok(end);
        }
        self.check_between_steps()?;
        within("the time to step to", end, self.now(), (self.now() + Self::MAX_STEP).min(MAX_TIME))
    }

    fn run_to(&mut self, end: f64) -> Result<&[Event], Error> {
        while self.take_event(end).is_some() {}
        Ok(&self.events)
    }

    fn take_event(&mut self, end: f64) -> Option<Event> {
        let step = match self.step {
            None => self.begin_step(end),
            Some(step) => {
                let ended = self.events.last().and_then(|last| {
                    if let Event::SwingEnded(at, _) = last { Some(*at) } else { None }
                });
                let has_spent = ended.is_some_and(|at| self.spend(at.weapon.id, at.swing));
                if has_spent {
                    self.drop_unlaunched();
                }
                if step.start < end {
                    self.referee().revise(step.has_reacted || has_spent);
                }
                step
            }
        };
        let Some((event, shown)) = self.find_event(step) else {
            self.step = None;
            self.swings.tidy();
            self.log(Call::EndStep);
            self.end_log();
            return None;
        };
        self.step = Some(UnderWay { shown: step.shown.max(shown), has_reacted: false, ..step });
        self.events.push(event);
        let (swing, target) = Call::of_event(&event);
        self.log(|| Call::Event(swing, target));
        Some(event)
    }

    fn begin_step(&mut self, end: f64) -> UnderWay {
        let start = self.now();
        self.events.clear();
        self.log(|| Call::BeginStep(end));
        if start < end {
            self.store.begin_step(end);
            self.bounds.begin_step(start, self.settings.history);
            self.progress.forget_swept();
            self.referee().begin(end.min(start + STRETCH));
        }
        UnderWay { start, end, shown: start, has_reacted: false }
    }

    /// The next event, and the time that the world shows at it.
    fn find_event(&mut self, step: UnderWay) -> Option<(Event, f64)> {
        if step.start == step.end {
            return self
                .swings
                .take_ended()
                .map(|(at, why)| (Event::SwingEnded(at, why), step.end));
        }
        loop {
            let stretch_end = self.progress.end();
            if let Some((event, time)) = self.referee().next() {
                let pause = event.strike().map_or(0.0, |_| REACTION_TIME * instant_at(time));
                self.store.advance((time + pause).min(stretch_end));
                // A hit that has settled is told of long after its own time.
                return Some((
                    event,
                    if time - event.time() < pause { event.time() } else { time },
                ));
            }
            self.store.advance(stretch_end);
            if stretch_end == step.end {
                return None;
            }
            self.referee().begin(step.end.min(stretch_end + STRETCH));
        }
    }

    fn referee(&mut self) -> Referee<'_> {
        let Self { settings, store, bounds, swings, windows, progress, .. } = self;
        Referee { settings, store, bounds, swings, windows, progress }
    }
}
