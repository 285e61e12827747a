//! What recent swings did and which colliders have gone, for explaining a miss. Only a world that
//! records keeps it.

use std::collections::{BTreeMap, VecDeque};

use super::active::{Active, Subject};
use crate::math::Vec3;
use crate::motion::{NEVER, Timeline};
use crate::world::store::BodyState;
use crate::world::terms::{Collider, ColliderId, EndReason, Swing, SwingId};

/// What a collider that was changed had been until a time.
pub(super) type Replaced = (f64, ColliderId, Collider);

/// A contact that began a cooldown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    pub time: f64,
    pub target: ColliderId,
    pub subject: Subject,
    pub until: f64,
    pub is_hit: bool,
    /// If the contact was waived: what blocked the clear line, or else the target itself.
    pub obstacle: Option<ColliderId>,
    pub is_rejected: bool,
}

impl Note {
    /// That one collider is passed through.
    pub(super) fn passing(time: f64, target: ColliderId, until: f64) -> Self {
        let subject = Subject::Collider(target);
        Self { time, target, subject, until, is_hit: false, obstacle: None, is_rejected: false }
    }

    /// Whether its subject was passed through from the start.
    pub(crate) fn is_ignoring(&self) -> bool {
        self.time == -NEVER
    }
}

/// What one swing did.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub weapon: ColliderId,
    pub rules: Swing,
    pub start: f64,
    /// When it ended, why, and when it would have if nothing had stopped it.
    pub ending: Option<(f64, EndReason, f64)>,
    pub notes: Vec<Note>,
    /// Its view delay, where that is not the one in its rules.
    pub delays: Timeline<f64>,
}

impl Record {
    /// Its view delay at a time, and when that changes.
    pub(crate) fn delay_at(&self, time: f64) -> (f64, f64) {
        let (delay, until) = self.delays.at(time);
        (*delay.unwrap_or(&self.rules.view_delay), until)
    }

    /// When it would have ended if nothing had stopped it, or `now` if that is sooner.
    pub(crate) fn planned_end(&self, now: f64) -> f64 {
        self.ending.map_or(now, |(_, _, planned)| planned.min(now))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    pub(super) is_on: bool,
    pub(super) records: BTreeMap<SwingId, Record>,
    /// The colliders that were removed at a time, on a copy of their body; in time order.
    pub(super) departed: VecDeque<(f64, BodyState)>,
    /// In time order.
    pub(super) changes: VecDeque<Replaced>,
}

impl Journal {
    pub(crate) fn records(&self) -> &BTreeMap<SwingId, Record> {
        &self.records
    }

    pub(crate) fn departed(&self) -> impl Iterator<Item = &(f64, BodyState)> {
        self.departed.iter()
    }

    /// What a collider was until each time at which it was changed.
    pub(crate) fn forms(&self, id: ColliderId) -> impl Iterator<Item = (f64, &Collider)> + Clone {
        self.changes.iter().filter(move |change| change.1 == id).map(|change| (change.0, &change.2))
    }

    pub(crate) fn turn_on(&mut self) {
        self.is_on = true;
    }

    pub(crate) fn note_removal(&mut self, time: f64, body: BodyState) {
        self.departed.extend(self.is_on.then_some((time, body)));
    }

    pub(crate) fn note_change(&mut self, time: f64, id: ColliderId, old: Collider) {
        self.changes.extend(self.is_on.then_some((time, id, old)));
    }

    pub(crate) fn note_delay(&mut self, swing: SwingId, time: f64, delay: f64) {
        if let Some(record) =
            self.records.get_mut(&swing).filter(|own| own.delay_at(time).0 != delay)
        {
            record.delays.set(time, delay);
        }
    }

    pub(super) fn open(&mut self, swing: &Active, delay: f64) {
        if self.is_on {
            let ignored = swing.cooldowns.iter().map(|&(subject, until)| Note {
                subject,
                ..Note::passing(-NEVER, ColliderId::NONE, until.time)
            });
            let (weapon, rules, start) = (swing.weapon.id, swing.rules.clone(), swing.start.time);
            let (notes, delays) = (ignored.collect(), Timeline::default());
            self.records
                .insert(swing.id, Record { weapon, rules, start, ending: None, notes, delays });
            self.note_delay(swing.id, start, delay);
        }
    }

    pub(super) fn note(&mut self, swing: SwingId, note: Note) {
        self.records.entry(swing).and_modify(|record| record.notes.push(note));
    }

    pub(super) fn close(&mut self, swing: SwingId, time: f64, reason: EndReason, planned: f64) {
        self.records
            .entry(swing)
            .and_modify(|own| _ = own.ending.get_or_insert((time, reason, planned)));
    }

    /// One that this would take out of range is forgotten.
    pub(super) fn shift(&mut self, offset: Vec3) {
        self.departed.retain_mut(|(_, body)| body.moved(offset).map(|moved| *body = moved).is_ok());
    }

    /// `is_kept` says whether a swing still has a subject on its hit list.
    pub(super) fn forget(
        &mut self,
        horizon: f64,
        departed: f64,
        is_kept: impl Fn(SwingId, Subject) -> bool,
    ) {
        while self.departed.pop_front_if(|(time, _)| *time < departed).is_some() {}
        while self.changes.pop_front_if(|(time, ..)| *time < horizon).is_some() {}
        self.records.retain(|&id, record| {
            record.notes.retain(|note| {
                note.time >= horizon || (note.until >= horizon && is_kept(id, note.subject))
            });
            record.delays.forget(horizon);
            record.ending.is_none_or(|(time, ..)| time >= horizon)
        });
    }
}
