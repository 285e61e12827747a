//! What recent swings did and which colliders have gone, kept only by a world that records.

use std::collections::{BTreeMap, VecDeque};

use super::subject::Subject;
use crate::world::store::{Member, Remains, Store, Ticks, Trail, View};
use crate::world::terms::{BodyId, ColliderId, EndReason, Swing, SwingId};

/// A contact that began a cooldown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Note {
    pub time: f64,
    pub target: ColliderId,
    pub subject: Subject,
    pub until: f64,
    pub is_hit: bool,
    /// What blocked the clear line, so that there was no event.
    pub obstacle: Option<ColliderId>,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub weapon: ColliderId,
    pub rules: Swing,
    pub start: f64,
    pub ending: Option<Ending>,
    pub notes: Vec<Note>,
    /// Hits whose notes are gone.
    pub forgotten_hits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ending {
    pub time: f64,
    pub reason: EndReason,
    /// When it would have ended if nothing had stopped it.
    pub planned: f64,
}

/// A collider that was removed.
#[derive(Clone, Debug)]
pub(crate) struct Departed {
    pub time: f64,
    pub member: Member,
    pub home: Home,
}

/// The body that a removed collider was on.
#[derive(Clone, Debug)]
pub(crate) enum Home {
    /// It was free, and its body went with it.
    Own(Remains),
    On(BodyId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal {
    pub is_on: bool,
    pub records: BTreeMap<SwingId, Record>,
    /// In the order of leaving.
    pub departed: VecDeque<Departed>,
    pub despawned: VecDeque<(f64, Remains)>,
}

impl Journal {
    /// A removed collider, as it moved while it was there.
    pub(crate) fn view<'a>(
        &'a self,
        Departed { member, home, .. }: &'a Departed,
        store: &'a Store,
        ticks: &'a Ticks,
    ) -> Option<View<'a>> {
        let Remains { trail, state } = match *home {
            Home::Own(ref remains) => remains,
            Home::On(id) if store.figure(id).is_ok() => {
                return Some(View::new(
                    store.trail(id.index()),
                    store.body(id.index()),
                    member,
                    ticks,
                ));
            }
            Home::On(id) => {
                let mut bodies = self.despawned.iter().map(|(_, remains)| remains);
                bodies.find(|gone| gone.state.figure().is_some_and(|figure| figure.id == id))?
            }
        };
        Some(View::new(Trail::of(trail), state, member, ticks))
    }

    pub(crate) fn open(&mut self, swing: SwingId, weapon: ColliderId, rules: &Swing, start: f64) {
        if self.is_on {
            let (rules, notes) = (rules.clone(), Vec::new());
            let record = Record { weapon, rules, start, ending: None, notes, forgotten_hits: 0 };
            self.records.insert(swing, record);
        }
    }

    pub(crate) fn note(&mut self, swing: SwingId, note: Note) {
        if let Some(record) = self.records.get_mut(&swing) {
            record.notes.push(note);
        }
    }

    pub(crate) fn close(&mut self, swing: SwingId, ending: Ending) {
        if let Some(record) = self.records.get_mut(&swing) {
            record.ending = Some(ending);
        }
    }

    /// Drops what no longer bears on anything from `horizon` on.
    pub(crate) fn forget(&mut self, horizon: f64) {
        while self.departed.pop_front_if(|departed| departed.time < horizon).is_some() {}
        while self.despawned.pop_front_if(|(time, _)| *time < horizon).is_some() {}
        self.records.retain(|_, record| {
            let spent = record.notes.extract_if(.., |note| note.until < horizon);
            let hits = spent.filter(|note| note.is_hit).count() as u32;
            record.forgotten_hits = record.forgotten_hits.saturating_add(hits);
            record.ending.is_none_or(|ending| ending.time >= horizon)
        });
    }
}
