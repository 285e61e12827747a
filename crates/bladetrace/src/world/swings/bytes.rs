//! Swings, windows and the journal, as they are stored. They differ little between versions.

use std::sync::Arc;

use super::active::{Active, PendingHit, Subject};
use super::journal::{Journal, Note, Record, Replaced};
use super::list::Swings;
use super::notifies::{Notifies, Watched};
use super::timer::Timer;
use super::timing::{Period, Timing};
use super::windows::{Casting, Schedule, Window, Windows};
use crate::error::Error;
use crate::motion::{MAX_TIME, NEVER};
use crate::stored::{Reader, Stored, Writer, stored};
use crate::world::store::{BodyState, Store};
use crate::world::terms::{ColliderId, Swing, SwingId};

stored!(enum Subject { 0 Owner(owner), 1 Collider(id), 2 Group(owner, group), 3 Pair(part, target) });
stored!(struct Timer { time, reading since 3 });
stored!(struct PendingHit { subject, settles, priority, strike, heirs since 3, rehit since 3, weapon_priority since 3 });
stored!(struct Window { weapon, rules, pass } with { period: Period::default() });
stored!(struct Watched { name, edges, lap, is_open, is_dropped });
stored!(struct Notifies { list, slot, user, overdue });
stored!(struct Casting { has_windows, rules, own_windows, holders });
stored!(Arc<Casting> as Casting, |own| Casting::clone(own), |casting| Ok(casting.into()));
stored!(struct Schedule { layer, windows, end_user, has_ended, late, casting since 3, notifies since 3 } with { told: NEVER });

impl Stored for Active {
    fn write(&self, out: &mut Writer) {
        out.put(&(self.id, self.weapon)).put(&self.rules).put(&(
            self.start,
            self.end,
            self.has_started,
            self.hits,
        ));
        // A recording has no ids for the colliders that it has forgotten, which no swing can meet again.
        let has_id = |id: ColliderId| out.numbered(id.to_bits()) != 0;
        let mut cooldowns = self.cooldowns.clone();
        cooldowns.retain(|&mut (subject, _)| match subject {
            Subject::Collider(id) => has_id(id),
            Subject::Pair(part, target) => has_id(part) && has_id(target),
            Subject::Owner(_) | Subject::Group(..) => true,
        });
        out.put(&cooldowns)
            .put(&(self.end_reason, self.is_closing))
            .put(&self.pending)
            .put(&self.left);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (id, weapon, rules, times) = input.take()?;
        let mut swing = Self { id, ..Self::new(weapon, rules, times, NEVER) };
        (swing.has_started, swing.hits, swing.cooldowns) = input.take()?;
        if input.version > 1 {
            (swing.end_reason, swing.is_closing) = input.take()?;
            // When it was told of.
            (input.version == 2).then(|| input.take::<Option<f64>>()).transpose()?;
            (swing.pending, swing.left) = (input.take()?, input.since(3)?);
        }
        Ok(swing)
    }
}

impl Stored for Note {
    fn write(&self, out: &mut Writer) {
        out.put(&(
            self.time,
            self.target,
            self.subject,
            self.until,
            self.is_hit,
            self.obstacle,
            self.is_rejected,
        ));
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (time, target, subject, until, is_hit, obstacle) = input.take()?;
        let is_rejected = match input.version {
            2 => input.take::<Option<(f64, bool)>>()?.is_some_and(|(_, rejects)| rejects),
            _ => input.since(3)?,
        };
        Ok(Self { time, target, subject, until, is_hit, obstacle, is_rejected })
    }
}

impl Stored for Record {
    fn write(&self, out: &mut Writer) {
        out.put(&self.weapon)
            .put(&self.rules)
            .put(&(self.start, self.ending))
            .put(&self.notes)
            .put(&self.delays);
    }

    fn read(input: &mut Reader) -> Result<Self, Error> {
        let (weapon, rules, start, ending, notes) = input.take()?;
        if input.version < 3 {
            // The hits whose notes are gone, and when it was told of.
            _ = (input.take::<u32>()?, input.since::<Option<f64>>(2)?);
        }
        Ok(Self { weapon, rules, start, ending, notes, delays: input.since(2)? })
    }
}

fn check_rules(rules: &Swing, history: f64, input: &Reader) -> Result<(), Error> {
    rules.checked_times(0.0)?;
    input.require(rules.view_delay <= history, "a swing looks back beyond the history")
}

impl Swings {
    pub(crate) fn write(&self, out: &mut Writer) {
        let Journal { records, departed, changes, .. } = &self.journal;
        out.put(&Vec::from_iter(self.list.iter().filter(|swing| !swing.is_over).cloned()));
        out.put(&self.begun)
            .put(&self.ended)
            .put(&Vec::from_iter(records.clone()))
            .put(&self.timers.list)
            .put(departed)
            .put(changes);
    }

    /// Reads the swings and their records. They are of use only after [`Self::restore`].
    pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
        let (list, begun, ended, records): (Vec<Active>, _, _, Vec<_>) = input.take()?;
        let journal = Journal { records: records.into_iter().collect(), ..Journal::default() };
        let mut swings =
            Self { sorted: list.len(), list, begun, ended, journal, ..Self::default() };
        swings.timers.list = input.since(3)?;
        Ok(swings)
    }

    /// Checks them against their bodies, and completes their journal.
    pub(crate) fn restore(
        &mut self,
        (store, history): (&Store, f64),
        (departed, changes): (Vec<(f64, BodyState)>, Vec<Replaced>),
        input: &Reader,
    ) -> Result<(), Error> {
        (self.journal.departed, self.journal.changes) = (departed.into(), changes.into());
        let ids = self
            .list
            .iter()
            .map(|swing| swing.id)
            .chain([SwingId::from_bits(self.begun.wrapping_add(1))]);
        input.require(
            self.begun < 1 << 60 && ids.is_sorted_by(|a, b| a < b),
            "its swings are out of order",
        )?;
        let (timers, now) = (&self.timers.list, store.times().now);
        let is_sound = |((body, _), timer): &(_, Timer)| {
            timer.time >= now
                && !timer.reading.is_nan()
                && Option::iter(body).all(|&id| store.slot(id).is_ok())
        };
        input.require(
            timers.is_sorted_by(|a, b| a.0 < b.0) && timers.iter().all(is_sound),
            "its timers are unsound",
        )?;
        for swing in &mut self.list {
            swing.restore(store, history, input)?;
        }
        self.journal.records.values().try_for_each(|record| {
            let is_within = record.delays.iter().all(|(_, delay)| (0.0..=history).contains(delay));
            input.require(
                is_within && record.start.abs() <= MAX_TIME,
                "a recorded swing is out of range",
            )?;
            check_rules(&record.rules, history, input)
        })
    }
}

impl Active {
    fn restore(&mut self, store: &Store, history: f64, input: &Reader) -> Result<(), Error> {
        check_rules(&self.rules, history, input)?;
        self.rules.line_from.map(|id| store.locate(id)).transpose()?;
        let (now, weapon) = (store.times().now, store.view(self.weapon.id).ok());
        for hit in &mut self.pending {
            (hit.strike.swing, hit.strike.swing_user) = (self.id, self.rules.user);
            if input.version < 3 {
                hit.rehit.time =
                    self.rules.rehit.map_or(NEVER, |rehit| hit.strike.contact.time + rehit);
            }
        }
        let cooldowns = self.cooldowns.iter_mut().map(|(_, until)| until);
        let pending = self.pending.iter_mut().flat_map(|hit| [&mut hit.settles, &mut hit.rehit]);
        for timer in cooldowns.chain(pending).chain([&mut self.start, &mut self.end]) {
            if input.version < 3 {
                *timer = weapon.map_or(Timer::fixed(timer.time), |own| {
                    Timer::adopted(&own.body.rig, timer.time)
                });
            }
            input.require(
                !(timer.time.is_nan() || timer.reading.is_nan()),
                "a swing's times are unsound",
            )?;
        }
        // Only a swing that is heard of late begins in the past.
        self.start.time =
            if self.has_started { self.start.time } else { self.start.time.max(now - history) };
        self.told = now;

        input.require(
            self.cooldowns.is_sorted_by(|a, b| a.0 < b.0),
            "a swing's hits are out of order",
        )
    }
}

impl Windows {
    pub(crate) fn write(&self, out: &mut Writer, now: f64) {
        let all = self
            .bodies
            .iter()
            .enumerate()
            .flat_map(|(slot, own)| own.list.iter().map(move |own| (slot, own)));
        let stored = |(slot, own): (usize, &Schedule)| {
            (slot, Schedule { late: own.late_at(now), ..own.clone() })
        };
        out.put(&Vec::from_iter(all.map(stored)));
    }

    /// From each schedule with the slot of its body.
    pub(crate) fn restore(
        all: Vec<(usize, Schedule)>,
        (store, history): (&Store, f64),
        input: &Reader,
    ) -> Result<Self, Error> {
        let (mut windows, now) = (Self::default(), store.times().now);
        for (slot, mut schedule) in all {
            let rig = &store.slots().get(slot).and_then(Option::as_ref).ok_or(input.garbled())?.rig;
            let timing = Timing::of(rig, schedule.layer);
            let is_new = windows.of(slot).iter().all(|old| old.layer != schedule.layer);
            input.require(
                is_new && (timing.is_some() || schedule.windows.is_empty()),
                "a window has no clip",
            )?;
            for (window, timing) in schedule.windows.iter_mut().zip(timing.iter().cycle()) {
                check_rules(&window.rules, history, input)?;
                input.require(
                    store.locate(window.weapon).ok().is_none_or(|home| home.0 == slot),
                    "a window is for another body",
                )?;
                let reading = |exit: f64| {
                    if input.version < 3 && exit < NEVER { rig.reading_at(exit) } else { exit }
                };
                let pass = window.pass.map(|(lap, swing, exit)| (lap, swing, reading(exit)));
                let bone = store.view(window.weapon).map_or(0, |view| view.member.bone);
                *window = Window {
                    pass,
                    ..Window::new((window.weapon, bone), &window.rules, timing.clips)?
                };
            }
            for own in schedule.notifies.iter().flat_map(|all| {
                all.list
                    .iter()
                    .flat_map(|own| own.edges.into_iter().chain(own.lap))
                    .chain(all.overdue.into_iter().flatten())
            }) {
                input.require(own.abs() <= 1e4 * MAX_TIME, "a notify is out of range")?;
            }
            (schedule.late, schedule.told) =
                (schedule.late.map(|since| since.max(now - history).min(now)), now);
            windows.insert(slot, schedule);
        }
        Ok(windows)
    }
}

impl Window {
    /// As files before version 3 hold a window of a track.
    pub(crate) fn stored(
        weapon: ColliderId,
        (rules, pass): (Swing, Option<(f64, SwingId, f64)>),
    ) -> Self {
        Self { weapon, rules, period: Period::default(), pass }
    }
}
