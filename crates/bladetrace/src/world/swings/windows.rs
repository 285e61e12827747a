//! Hit windows: swings that are authored in clip time.
//!
//! A window that opens within a step becomes a swing beforehand, so that it is searched with the rest.
//! Until that starts it is only a plan, which a change of the body's layers or clock throws away.

use std::sync::Arc;

use super::active::{Active, Opening};
use super::list::Swings;
use super::notifies::{Notifies, Signal};
use super::timer::Timer;
use super::timing::{Period, Timing};
use crate::animation::{Clips, Holder, Playing, Stack};
use crate::copying::{Shared, clone_in_place};
use crate::error::{Error, within};
use crate::motion::{INSTANT, MAX_TIME, NEVER};
use crate::world::store::Store;
use crate::world::terms::{ColliderId, EndReason, Event, Layer, Swing, SwingId};

#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub(super) weapon: ColliderId,

    pub(super) rules: Swing,
    pub period: Period,
    /// The lap in which it last opened, that swing, and the reading at which it closes. It never opens
    /// twice in one lap and direction.
    pub(super) pass: Option<(f64, SwingId, f64)>,
}

impl Window {
    pub(crate) fn new(
        (weapon, bone): (ColliderId, usize),
        rules: &Swing,
        clips: &Clips,
    ) -> Result<Self, Error> {
        let ([start, end], duration) = (rules.checked_times(0.0)?, clips.lead().duration());
        within("the window's start", start, 0.0, duration)?;

        let rules = Swing { end: rules.end.min(NEVER), ..rules.clone() };
        Ok(Self { weapon, rules, period: Period::new([start, end], Some(bone), clips), pass: None })
    }

    /// The lap in which it last opened.
    fn lap(&self) -> Option<f64> {
        self.pass.map(|pass| pass.0)
    }

    /// The view delay of its swings.
    fn delay(&self, store: &Store, slot: usize) -> f64 {
        self.rules.own_delay().unwrap_or(store.body(slot).view_delay)
    }
}

/// What a layer said of its windows. They are found again from that when its shares or its body's colliders change.
#[derive(Clone, Debug)]
pub(crate) struct Casting {
    pub has_windows: bool,
    pub rules: Swing,
    pub own_windows: Vec<(ColliderId, Swing)>,
    pub holders: Arc<[Holder]>,
}

impl Casting {
    pub(crate) fn of(layer: &Layer) -> Self {
        Self {
            has_windows: layer.has_windows,
            rules: layer.rules.clone(),
            own_windows: layer.own_windows.clone(),
            holders: layer.holders.clone(),
        }
    }
}

/// What one layer has in store.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// Its serial number.
    pub(super) layer: u64,
    pub(super) windows: Vec<Window>,
    /// If any of its clips has some.
    pub(super) notifies: Option<Box<Notifies>>,
    /// If any of its clips has windows or notifies.
    pub(super) casting: Option<Arc<Casting>>,
    /// The user value with which its end is reported, if it is.
    pub(super) end_user: Option<u64>,
    pub(super) has_ended: bool,
    /// If it was heard of late: the time from which its windows open, and when it was told.
    pub(super) late: Option<f64>,
    pub(super) told: f64,
}

impl Schedule {
    pub(crate) fn new(layer: u64, mut windows: Vec<Window>, end_user: Option<u64>) -> Self {
        windows.shrink_to_fit();
        Self {
            layer,
            windows,
            notifies: None,
            casting: None,
            end_user,
            has_ended: false,
            late: None,
            told: NEVER,
        }
    }

    pub(crate) fn cast_by(self, casting: Option<Casting>) -> Self {
        Self { casting: casting.map(Arc::new), ..self }
    }

    pub(crate) fn notifying(self, notifies: Option<Notifies>) -> Self {
        Self { notifies: notifies.map(Box::new), ..self }
    }

    /// Has its windows open from a time in the past, if there is one.
    pub(crate) fn late(self, late: Option<f64>, now: f64) -> Self {
        Self { late, told: now, ..self }
    }

    /// Refuses its layer, which began at `since`, if a window closed too long ago to be caught up.
    pub(crate) fn check_reach(
        &self,
        (layer, stack): (&Playing, &Stack),
        (store, slot): (&Store, usize),
        since: f64,
        history: f64,
    ) -> Result<(), Error> {
        let Some(clips) = layer.clips() else { return Ok(()) };
        let (now, timing) = (
            store.times().now,
            Timing { layer, clips, until: NEVER, stack, skeleton: &store.body(slot).rig.skeleton },
        );
        for window in &self.windows {
            let delay = window.delay(store, slot);
            let earliest = store.body(slot).rig.reading_at(now - (history - delay));
            if timing
                .passes(&window.period, window.lap(), [layer.since; 2])
                .any(|(_, [_, exit], _)| exit < earliest)
            {
                return Err(Error::HistoryTooShort { delay: now - since + delay, history });
            }
        }
        Ok(())
    }

    /// The time in the past from which its windows are still to open. The world stands still until they have.
    pub(super) fn late_at(&self, now: f64) -> Option<f64> {
        self.late.filter(|_| self.told == now)
    }
}

/// One body's schedules, in the order of their layers.
#[derive(Debug, Default)]
pub(super) struct Schedules {
    pub list: Shared<Vec<Schedule>>,
    /// As things stand, nothing happens in them before then. With none, they have changed.
    wakes_at: Option<f64>,
}
clone_in_place!(Schedules { list, wakes_at });

/// By a body's slot, as far as any has a schedule.
#[derive(Debug, Default)]
pub(crate) struct Windows {
    pub(super) bodies: Vec<Schedules>,
}
clone_in_place!(Windows { bodies });

impl Windows {
    pub(super) fn of(&self, slot: usize) -> &[Schedule] {
        self.bodies.get(slot).map_or(&[], |own| &own.list)
    }

    fn edit(&mut self, slot: usize) -> &mut Vec<Schedule> {
        self.bodies.resize_with(self.bodies.len().max(slot + 1), Schedules::default);
        self.bodies[slot].wakes_at = None;
        self.bodies[slot].list.edit()
    }

    /// Adds the schedule of a body's newest layer.
    pub(crate) fn insert(&mut self, slot: usize, schedule: Schedule) {
        if !schedule.windows.is_empty()
            || schedule.end_user.is_some()
            || schedule.casting.is_some()
            || schedule.notifies.is_some()
        {
            let list = self.edit(slot);
            list.reserve_exact(1);
            list.push(schedule);
        }
    }

    /// The serial number of each of a body's layers whose clips have windows, with what it said of those.
    pub(crate) fn castings(&self, slot: usize) -> Vec<(u64, Arc<Casting>)> {
        self.of(slot).iter().filter_map(|own| Some((own.layer, own.casting.clone()?))).collect()
    }

    /// Gives a layer other windows. A weapon's first keeps the pass of its first, and so on. Other swings are cancelled.
    pub(crate) fn recast(
        &mut self,
        (slot, layer): (usize, u64),
        (mut windows, clips): (Vec<Window>, Option<&Clips>),
        swings: &mut Swings,
        times: [f64; 2],
    ) {
        let Some(schedule) = self.edit(slot).iter_mut().find(|own| own.layer == layer) else {
            return;
        };
        for new in &mut windows {
            let old = schedule.windows.iter().position(|old| old.weapon == new.weapon);
            new.pass = old.and_then(|place| schedule.windows.remove(place).pass);
        }
        cancel(schedule, swings, times);
        schedule.windows = windows;
        if let Some((notifies, clips)) = schedule.notifies.as_mut().zip(clips) {
            notifies.recast(clips);
        }
    }

    /// Drops a body's schedules, and cancels the swings that they opened.
    pub(crate) fn clear(&mut self, slot: usize, swings: &mut Swings, times: [f64; 2]) {
        if !self.of(slot).is_empty() {
            self.edit(slot).drain(..).for_each(|schedule| cancel(&schedule, swings, times));
        }
    }

    /// Moves a layer's passes to those windows of its heir that begin alike, whose laps count `laps` fewer.
    pub(crate) fn hand_over(&mut self, slot: usize, layer: u64, heir: &mut Schedule, laps: f64) {
        let Some(schedule) = self.edit(slot).iter_mut().find(|own| own.layer == layer) else {
            return;
        };
        if let Some((old, new)) = schedule.notifies.as_mut().zip(heir.notifies.as_mut()) {
            old.hand_over(new, laps);
        }
        for new in &mut heir.windows {
            let is_alike = |old: &&mut Window| {
                (old.weapon, old.period.edges[0]) == (new.weapon, new.period.edges[0])
            };
            let pass = schedule.windows.iter_mut().filter(is_alike).find_map(|old| old.pass.take());
            new.pass = pass.map(|(lap, swing, exit)| (lap - laps, swing, exit));
        }
    }

    /// Brings a body's windows into line with what it plays from now on. The layer `turned` has just turned back.
    pub(crate) fn retime(
        &mut self,
        (store, slot): (&Store, usize),
        swings: &mut Swings,
        shown: f64,
        turned: Option<u64>,
    ) {
        if self.of(slot).is_empty() {
            return;
        }
        let (rig, now) = (&store.body(slot).rig, store.times().now);
        let reading = rig.reading_at(now);
        self.edit(slot).retain_mut(|schedule| {
            let is_wanted =
                rig.stack().find(schedule.layer).is_some() || schedule.late_at(now).is_some();
            let Some(timing) = Timing::of(rig, schedule.layer).filter(|_| is_wanted) else {
                cancel(schedule, swings, [shown, now]);
                // It stays only to report the end of its open spans.
                (schedule.windows, schedule.casting, schedule.end_user) = (Vec::new(), None, None);
                return schedule.notifies.as_mut().is_some_and(|own| own.cut_off());
            };
            let turns_back = turned == Some(schedule.layer);
            schedule.has_ended &= !turns_back;
            schedule.notifies.iter_mut().filter(|_| turns_back).for_each(|own| own.turn_back());
            for window in &mut schedule.windows {
                window.pass.take_if(|pass| turns_back && pass.2 <= reading);
                let Some((lap, swing, _)) = window.pass.filter(|pass| pass.2 > reading) else {
                    continue;
                };
                let (exit, reason) = timing.exit(&window.period, lap, reading);
                window.pass = Some((lap, swing, exit));
                if let Ok(index) = swings.find(swing) {
                    swings.set_end(index, Timer::at_reading(rig, exit, now), reason);
                }
            }
            true
        });
    }

    /// Plans a swing for each window that opens from now until `end`, and hands `signals` each clip's end and
    /// notify by then, or none to call a body's off. Unless the stretch `is_new`, that is only where something changed.
    pub(crate) fn plan(
        &mut self,
        (store, history): (&Store, f64),
        swings: &mut Swings,
        (end, is_new): (f64, bool),
        mut signals: impl FnMut(usize, Option<Signal>),
    ) {
        let now = store.times().now;
        for (slot, Schedules { list, wakes_at }) in self.bodies.iter_mut().enumerate() {
            if wakes_at.is_some_and(|time| !is_new || time > end) {
                continue;
            } else if !is_new {
                let is_own = |id| store.locate(id).is_ok_and(|home| home.0 == slot);
                let plans = swings
                    .list
                    .iter_mut()
                    .filter(|own| own.opening.is_some() && is_own(own.weapon.id));
                plans.for_each(|plan| plan.is_over = true);
                signals(slot, None);
            }
            let wakes_at = wakes_at.insert(NEVER);
            for schedule in list.iter() {
                let body = store.body(slot);
                let timing = Timing::of(&body.rig, schedule.layer);
                let from = schedule.late_at(now).unwrap_or(now);
                let mut plan = |signal: Signal| {
                    *wakes_at = wakes_at.min(signal.time - 2.0 * INSTANT);
                    if signal.is_due_by(end) {
                        signals(
                            slot,
                            Some(Signal { time: signal.time.clamp(from, end), ..signal }),
                        );
                    }
                };
                for place in 0..schedule.notifies.as_ref().map_or(0, |own| own.list.len()) {
                    plan(schedule.next_notify((body, slot), timing.as_ref(), place, [from, end]));
                }
                let Some(timing) = timing else { continue };
                if let Some(reading) =
                    timing.end().filter(|_| schedule.end_user.is_some() && !schedule.has_ended)
                {
                    plan(Signal::clip_end(
                        body.rig.time_of(reading).max(now),
                        slot,
                        (timing.layer.slot, schedule.layer),
                    ));
                }
                for (place, window) in schedule.windows.iter().enumerate() {
                    let from = from.max(now - (history - window.delay(store, slot)));
                    let opening = Opening { layer: schedule.layer, window: place, lap: 0.0 };
                    *wakes_at =
                        wakes_at.min(window.plan(&timing, opening, store, [from, end], swings));
                }
            }
        }
    }

    /// Begins a swing whose time has come. For a window's, that is this lap's pass.
    pub(crate) fn start(&mut self, store: &Store, swings: &mut Swings, index: usize) -> Event {
        let Active { opening, weapon, end, .. } = swings.list[index];
        let event = swings.start(index, store);
        if let (Some(Opening { layer, window, lap }), Ok((slot, _))) =
            (opening, store.locate(weapon.id))
        {
            self.schedule(slot, layer).windows[window].pass =
                Some((lap, swings.list[index].id, end.reading));
        }
        event
    }

    pub(super) fn schedule(&mut self, slot: usize, layer: u64) -> &mut Schedule {
        let mut schedules = self.bodies[slot].list.edit().iter_mut();
        schedules.find(|own| own.layer == layer).expect("plans go when their schedule does")
    }

    /// When one of a weapon's windows is next live after now, as things stand.
    pub(crate) fn next(&self, store: &Store, weapon: ColliderId) -> Option<[f64; 2]> {
        let (now, mut next) = (store.times().now, None);
        for (slot, schedule) in
            (0..self.bodies.len()).flat_map(|slot| self.of(slot).iter().map(move |own| (slot, own)))
        {
            let rig = &store.body(slot).rig;
            for window in schedule
                .windows
                .iter()
                .filter(|own| own.rules.all_parts(own.weapon).any(|id| id == weapon))
            {
                let Some(timing) = Timing::of(rig, schedule.layer) else { continue };
                let reading = rig.reading_at(now);
                for lap in timing.laps([timing.layer.since.clamp(reading, MAX_TIME); 2]) {
                    let (readings, _) = timing.live(&window.period, lap, reading);
                    let [enter, exit] = readings.map(|own| Timer::at_reading(rig, own, now).time);
                    if now < enter
                        && enter < exit
                        && next.is_none_or(|sooner| [enter, exit] < sooner)
                    {
                        next = Some([enter, exit]);
                    }
                }
            }
        }
        next
    }
}

impl Window {
    /// Plans its passes between two times, and says when it must be looked at again.
    fn plan(
        &self,
        timing: &Timing,
        opening: Opening,
        store: &Store,
        [from, end]: [f64; 2],
        swings: &mut Swings,
    ) -> f64 {
        let has_line = self.rules.line_from.is_none_or(|id| store.locate(id).is_ok());
        let Some(weapon) = store.view(self.weapon).ok().filter(|_| has_line) else { return NEVER };
        let rig = &weapon.body.rig;
        let readings = [from, end].map(|time| rig.reading_at(time));
        // A loop that was set back may have its next pass beyond the laps that are looked at.
        let mut wakes_at =
            (timing.clips.playhead.looped && timing.until > readings[0]).then_some(from);
        let mut next = NEVER;
        for (lap, live, end_reason) in timing.passes(&self.period, self.lap(), readings) {
            let times @ [enter, exit] = live.map(|reading| Timer::at_reading(rig, reading, from));
            (next, wakes_at) = (next.min(enter.time - 2.0 * INSTANT), None);
            if enter.time < end && enter.time < exit.time {
                let swing = Active::new(
                    weapon.member.party(),
                    self.rules.clone(),
                    times,
                    store.times().now,
                );
                swings.list.push(Active {
                    end_reason,
                    opening: Some(Opening { lap, ..opening }),
                    ..swing
                });
            }
        }
        wakes_at.unwrap_or(next)
    }
}

fn cancel(schedule: &Schedule, swings: &mut Swings, times: [f64; 2]) {
    for (_, swing, _) in schedule.windows.iter().filter_map(|window| window.pass) {
        if let Ok(index) = swings.find(swing) {
            swings.interrupt(index, times, EndReason::Cancelled);
        }
    }
}
