//! What recent swings did and which colliders have gone, kept only by a world that records.

use std::collections::{BTreeMap, VecDeque};

use super::active::{Active, Subject};
use super::store::Member;
use super::ticks::Ticks;
use super::trail::{Entry, Trail};
use super::view::View;
use super::{ColliderId, EndReason, Swing, SwingId};

/// A contact that began a cooldown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Note {
    pub time: f64,
    pub target: ColliderId,
    pub subject: Subject,
    pub until: f64,
    pub is_hit: bool,
    /// What blocked the clear line, so that there was no event.
    pub obstacle: Option<ColliderId>,
}

#[derive(Clone, Debug)]
pub(super) struct Record {
    pub weapon: ColliderId,
    pub rules: Swing,
    pub start: f64,
    pub ending: Option<Ending>,
    pub notes: Vec<Note>,
    /// Hits whose notes are gone.
    pub forgotten_hits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub time: f64,
    pub reason: EndReason,
    /// When it would have ended if nothing had stopped it.
    pub planned: f64,
}

/// A collider that was removed.
#[derive(Clone, Debug)]
pub(super) struct Departed {
    pub id: ColliderId,
    pub time: f64,
    pub trail: Vec<Entry>,
    pub member: Member,
}

impl Departed {
    pub(super) fn view<'a>(&'a self, ticks: &'a Ticks) -> View<'a> {
        View::new(Trail::of(&self.trail), &self.member, ticks)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Journal {
    pub is_on: bool,
    pub records: BTreeMap<SwingId, Record>,
    /// In the order of leaving.
    pub departed: VecDeque<Departed>,
}

impl Journal {
    pub(super) fn open(&mut self, swing: &Active) {
        if self.is_on {
            let (weapon, rules, start) = (swing.weapon.id, swing.rules.clone(), swing.start);
            let record =
                Record { weapon, rules, start, ending: None, notes: Vec::new(), forgotten_hits: 0 };
            self.records.insert(swing.id, record);
        }
    }

    pub(super) fn note(&mut self, swing: SwingId, note: Note) {
        if let Some(record) = self.records.get_mut(&swing) {
            record.notes.push(note);
        }
    }

    pub(super) fn close(&mut self, swing: &Active, time: f64, reason: EndReason) {
        if let Some(record) = self.records.get_mut(&swing.id) {
            record.ending = Some(Ending { time, reason, planned: swing.end });
        }
    }

    /// Drops what no longer bears on anything from `horizon` on.
    pub(super) fn forget(&mut self, horizon: f64) {
        while self.departed.pop_front_if(|departed| departed.time < horizon).is_some() {}
        self.records.retain(|_, record| {
            let spent = record.notes.extract_if(.., |note| note.until < horizon);
            let hits = spent.filter(|note| note.is_hit).count() as u32;
            record.forgotten_hits = record.forgotten_hits.saturating_add(hits);
            record.ending.is_none_or(|ending| ending.time >= horizon)
        });
    }
}
