//! The timers that a game sets, on the world's clock or on a body's.

use super::timer::Timer;
use crate::copying::clone_in_place;
use crate::error::{Error, count};
use crate::motion::INSTANT;
use crate::world::store::BodyState;
use crate::world::terms::{BodyId, Timeout};

/// A timer's body and its key.
pub(crate) type TimerKey = (Option<BodyId>, u64);

#[derive(Debug, Default)]
pub(crate) struct GameTimers {
    /// In the order of their keys.
    pub(super) list: Vec<(TimerKey, Timer)>,
    /// Some were set or moved since they were last put on the agenda.
    has_changed: bool,
}

clone_in_place!(GameTimers { list, has_changed });

impl GameTimers {
    pub(crate) const MOST: usize = 1 << 16;

    /// With no timer, it stops the one that has this key.
    pub(crate) fn set(&mut self, key: TimerKey, timer: Option<Timer>) -> Result<(), Error> {
        match (self.list.binary_search_by_key(&key, |own| own.0), timer) {
            (Ok(place), Some(timer)) => self.list[place].1 = timer,
            (Ok(place), None) => _ = self.list.remove(place),
            (Err(place), Some(timer)) => {
                count("the number of timers", self.list.len() + 1, 0, Self::MOST)?;
                self.list.insert(place, (key, timer));
            }
            (Err(_), None) => {}
        }
        self.has_changed = true;
        Ok(())
    }

    fn of(&self, body: BodyId) -> std::ops::Range<usize> {
        self.list.partition_point(|own| own.0.0 < Some(body))
            ..self.list.partition_point(|own| own.0.0 <= Some(body))
    }

    pub(super) fn follow_clock(&mut self, body: &BodyState, now: f64) {
        for place in body.id.map_or(0..0, |id| self.of(id)) {
            self.list[place].1.follow(&body.rig, now);
            self.has_changed = true;
        }
    }

    pub(crate) fn lose_body(&mut self, body: BodyId) {
        self.list.drain(self.of(body));
    }

    /// Those that run out by the end of a stretch, and when. Unless that `is_new`, there are none if none has changed.
    pub(crate) fn plan(&mut self, end: f64, is_new: bool) -> impl Iterator<Item = (f64, TimerKey)> {
        let all =
            if std::mem::take(&mut self.has_changed) || is_new { &self.list[..] } else { &[] };
        all.iter()
            .filter(move |own| own.1.time <= end + INSTANT)
            .map(move |own| (own.1.time.min(end), own.0))
    }

    /// Ends one that was planned for a time, unless it has been changed since.
    pub(crate) fn take(&mut self, (body, key): TimerKey, time: f64) -> Option<Timeout> {
        let place = self.list.binary_search_by_key(&(body, key), |own| own.0).ok()?;
        (self.list[place].1.time <= time + INSTANT).then(|| self.list.remove(place))?;
        Some(Timeout { time, body, key })
    }
}
