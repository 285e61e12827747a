//! Timers, and the spans that a body is in.

use super::log::Call;
use super::world::World;
use crate::error::{Error, Name, within};
use crate::motion::MAX_TIME;
use crate::world::swings::{GameTimers, Timer};
use crate::world::terms::BodyId;

impl World {
    /// The most timers that run at once.
    pub const MAX_TIMERS: usize = GameTimers::MOST;

    /// Gives a [`Timeout`](crate::Event::Timeout) after some seconds of a body's [clock](Self::set_rate) or, with no
    /// body, of the world's. A body's timers wait through its hit-stops, and go when it does.
    ///
    /// It replaces that clock's timer with the same key. With no seconds, it only stops that.
    pub fn set_timer(
        &mut self,
        body: impl Into<Option<BodyId>>,
        key: u64,
        seconds: impl Into<Option<f64>>,
    ) -> Result<(), Error> {
        let (body, seconds, now) = (body.into(), seconds.into(), self.now());
        let rig = body
            .map(|body| self.store.slot(body))
            .transpose()?
            .map(|slot| &self.store.body(slot).rig);
        within("the seconds of a timer", seconds.unwrap_or(0.0), 0.0, MAX_TIME)?;
        let timer = seconds.map(|seconds| {
            rig.map_or(Timer::fixed(now + seconds), |rig| Timer::after(rig, now, seconds))
        });
        self.swings.timers.set((body, key), timer)?;
        self.note(|| Call::SetTimer(body, key, seconds));
        Ok(())
    }

    /// The [spans](crate::Clip::notify_span) whose beginning a body's layers have reported, and not yet their end.
    pub fn open_notifies(&self, body: BodyId) -> Result<impl Iterator<Item = Name>, Error> {
        Ok(self.windows.open_spans(self.store.slot(body)?))
    }
}
