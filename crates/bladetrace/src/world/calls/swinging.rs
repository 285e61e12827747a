//! Beginning, changing, ending and reading swings.

use std::ops::Range;

use super::log::Call;
use super::world::World;
use crate::error::{Error, within};
use crate::motion::{MAX_TIME, NEVER};
use crate::world::swings::{Active, Subject, Timer};
use crate::world::terms::{BodyId, ColliderId, EndReason, Party, Role, Swing, SwingId};

/// A swing that is under way or still to come.
#[derive(Clone, Copy, Debug)]
pub struct LiveSwing<'a> {
    swing: &'a Active,
    now: f64,
    delay: f64,
}

impl<'a> LiveSwing<'a> {
    /// Its id.
    pub fn id(&self) -> SwingId {
        self.swing.id
    }

    /// The weapon that it was asked of.
    pub fn weapon(&self) -> Party {
        self.swing.weapon
    }

    /// When it is live, in world time, as things stand.
    pub fn times(&self) -> Range<f64> {
        self.swing.start.time..self.swing.end.time
    }

    /// Its rules, as they were given.
    pub fn rules(&self) -> &'a Swing {
        &self.swing.rules
    }

    /// Its own view delay, or its body's.
    pub fn view_delay(&self) -> f64 {
        self.delay
    }

    /// How many hits it has landed.
    pub fn hits(&self) -> u32 {
        self.swing.hits
    }

    /// The owners that it now passes through, having hit or been told to ignore them.
    pub fn spent_owners(&self) -> impl Iterator<Item = u64> + use<'a> {
        self.swing.spent(self.now).filter_map(|subject| {
            if let Subject::Owner(owner) = subject { Some(owner) } else { None }
        })
    }

    /// The same for single colliders: blockers, weapons, and hurtboxes that have no owner.
    pub fn spent_colliders(&self) -> impl Iterator<Item = ColliderId> + use<'a> {
        self.swing
            .spent(self.now)
            .filter_map(|subject| if let Subject::Collider(id) = subject { Some(id) } else { None })
    }
}

impl World {
    /// Makes a weapon live for a time.
    ///
    /// A start in the past is caught up, as far as the history reaches beyond the view delay. The next
    /// events are then those of that past. Other weapons are met only from now on. A swing that was over
    /// before that reach is refused.
    ///
    /// Its times are the world's now, and from then on run on its body's [clock](Self::set_rate).
    pub fn swing(&mut self, weapon: ColliderId, swing: Swing) -> Result<SwingId, Error> {
        let (now, [start, end]) = (self.now(), swing.checked_times(self.now())?);
        let (party, body) = (self.check_swing(weapon, &swing)?, self.store.view(weapon)?.body);
        let [start, end] = self.reachable(
            [start, Swing::end_of([start, end])],
            swing.own_delay().unwrap_or(body.view_delay),
        )?;
        let timer = |time| {
            if swing.keeps_world_time {
                Timer::fixed(time)
            } else {
                Timer::at(&body.rig, time, now)
            }
        };
        let times = [start, end].map(timer);
        self.note(|| Call::Swing(weapon, swing.clone().into()));
        Ok(self.swings.add(&self.store, party, swing.times(start..end), times))
    }

    /// Ends a swing now, and says whether it was still to end. One that is over is no error, since
    /// a block can end it at any time.
    pub fn cancel(&mut self, swing: SwingId) -> bool {
        let Ok(index) = self.swings.find(swing) else { return false };
        self.swings.interrupt(index, [self.time(), self.now()], EndReason::Cancelled);
        self.drop_unlaunched();
        self.note(|| Call::Cancel(swing));
        true
    }

    /// Moves a swing's end, and keeps its hit list. A time that has passed counts as now.
    pub fn set_swing_end(&mut self, swing: SwingId, end: f64) -> Result<(), Error> {
        let (end, now) =
            (within("the swing's end", end.clamp(-NEVER, NEVER), -NEVER, NEVER)?, self.now());
        let index = self.swings.find(swing)?;
        let rig = &self.store.view(self.swings.all()[index].weapon.id)?.body.rig;
        self.swings.set_end(index, Timer::at(rig, end.max(now), now), EndReason::Finished);
        self.note(|| Call::SetSwingEnd(swing, end));
        Ok(())
    }

    /// Changes a swing's [view delay](Swing::view_delay), and keeps its hit list.
    pub fn set_swing_delay(&mut self, id: SwingId, seconds: f64) -> Result<(), Error> {
        self.check_delay(seconds)?;
        self.swings.set_delay(self.swings.find(id)?, seconds);
        self.note(|| Call::SetSwingDelay(id, seconds));
        Ok(())
    }

    /// Sets the [view delay](Swing::view_delay) of all a body's swings that have none of their own, live
    /// or to come. It can be changed at any tick.
    pub fn set_view_delay(&mut self, body: BodyId, seconds: f64) -> Result<(), Error> {
        let slot = self.check_delay(seconds).and(self.store.slot(body))?;
        if self.store.body(slot).view_delay != seconds {
            self.store.set_view_delay(slot, seconds);
            self.note(|| Call::SetViewDelay(body, seconds));
        }
        Ok(())
    }

    /// The swings that are under way or still to come. A window's is listed once it opens.
    pub fn swings(&self) -> impl Iterator<Item = LiveSwing<'_>> {
        let live = self.swings.all().iter().filter(|swing| swing.is_listed());
        live.map(|swing| LiveSwing { swing, now: self.now(), delay: swing.delay(&self.store) })
    }

    /// When a weapon's next hit window opens and closes, in world time, as things stand.
    pub fn next_window(&self, weapon: ColliderId) -> Result<Option<Range<f64>>, Error> {
        self.store.locate(weapon)?;
        Ok(self.windows.next(&self.store, weapon).map(|[start, end]| start..end))
    }

    /// How far back a swing with this delay can begin.
    pub(super) fn earliest_start(&self, delay: f64) -> f64 {
        (self.now() - (self.settings.history - delay)).max(self.store.times().began)
    }

    /// What of a swing's times can be caught up.
    pub(super) fn reachable(&self, [start, end]: [f64; 2], delay: f64) -> Result<[f64; 2], Error> {
        match self.earliest_start(delay) {
            earliest if end < earliest => Err(Error::HistoryTooShort {
                delay: self.now() - start + delay,
                history: self.settings.history,
            }),
            earliest => Ok([start.max(earliest), end]),
        }
    }

    /// Checks what a swing asks of this world.
    pub(super) fn check_swing(&self, weapon: ColliderId, swing: &Swing) -> Result<Party, Error> {
        self.check_weapon(weapon).and(self.check_rules(swing))?;
        Ok(self.store.view(weapon)?.member.party())
    }

    pub(super) fn check_rules(&self, swing: &Swing) -> Result<(), Error> {
        swing.parts.iter().try_for_each(|&part| self.check_weapon(part))?;
        let mut others = [swing.line_from, swing.view_frame].into_iter().flatten();
        others.try_for_each(|id| self.store.locate(id).map(drop))?;
        self.check_delay(swing.view_delay)
    }

    fn check_weapon(&self, id: ColliderId) -> Result<(), Error> {
        let weapon = self.collider(id)?;
        if weapon.get_role() == Role::Weapon { weapon.check() } else { Err(Error::NotAWeapon) }
    }

    pub(super) fn check_delay(&self, delay: f64) -> Result<(), Error> {
        let (delay, history) =
            (within("`view_delay`", delay, 0.0, MAX_TIME)?, self.settings.history);
        if delay > history { Err(Error::HistoryTooShort { delay, history }) } else { Ok(()) }
    }
}
