//! What recent swings did and which colliders have gone, kept only by a world that records.

use std::collections::{BTreeMap, VecDeque};

use super::subject::Subject;
use crate::motion::{NEVER, Timeline};
use crate::world::store::{Member, Remains, Store, Ticks, Trail, View};
use crate::world::terms::{BodyId, Collider, ColliderId, EndReason, Swing, SwingId};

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
    pub reaction: Option<Reaction>,
}

/// What the game did about a contact, in the middle of a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reaction {
    /// From when its changes counted.
    pub time: f64,
    pub rejects: bool,
}

impl Note {
    /// That a subject is passed through from the start.
    fn ignoring(&(subject, until): &(Subject, f64)) -> Self {
        Self { subject, ..Self::passing(-NEVER, ColliderId::NONE, until) }
    }

    /// That one collider is passed through.
    pub(crate) fn passing(time: f64, target: ColliderId, until: f64) -> Self {
        let subject = Subject::Collider(target);
        Self { time, target, subject, until, is_hit: false, obstacle: None, reaction: None }
    }

    pub(crate) fn is_ignoring(&self) -> bool {
        self.target == ColliderId::NONE
    }

    pub(crate) fn is_rejected(&self) -> bool {
        self.reaction.is_some_and(|reaction| reaction.rejects)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    pub weapon: ColliderId,
    pub rules: Swing,
    pub start: f64,
    /// When the world was told of it, if that was later.
    pub told: Option<f64>,
    /// Its view delay, where that is not the one in its rules.
    pub delays: Timeline<f64>,
    pub ending: Option<Ending>,
    pub notes: Vec<Note>,
    /// Hits whose notes are gone.
    pub forgotten_hits: u32,
}

impl Record {
    pub(crate) fn new(weapon: ColliderId, rules: Swing, start: f64, told: Option<f64>) -> Self {
        let (delays, notes) = Default::default();
        Self { weapon, rules, start, told, delays, ending: None, notes, forgotten_hits: 0 }
    }

    /// Its view delay at a time, and when that changes.
    pub(crate) fn delay_at(&self, time: f64) -> (f64, f64) {
        let (delay, until) = self.delays.at(time);
        (*delay.unwrap_or(&self.rules.view_delay), until)
    }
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
    /// What each changed collider was until a time, in time order.
    pub changes: VecDeque<(f64, ColliderId, Collider)>,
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

    /// Begins a swing's record, unless the world keeps none. `ignored` are its first cooldowns.
    pub(crate) fn open(
        &mut self,
        swing: SwingId,
        record: impl FnOnce() -> Record,
        ignored: &[(Subject, f64)],
    ) {
        if self.is_on {
            let notes = ignored.iter().map(Note::ignoring).collect();
            self.records.insert(swing, Record { notes, ..record() });
        }
    }

    pub(crate) fn note(&mut self, swing: SwingId, note: Note) {
        if let Some(record) = self.records.get_mut(&swing) {
            record.notes.push(note);
        }
    }

    pub(crate) fn note_delay(&mut self, swing: SwingId, time: f64, delay: f64) {
        if let Some(record) =
            self.records.get_mut(&swing).filter(|record| record.delay_at(time).0 != delay)
        {
            record.delays.set(time, delay);
        }
    }

    pub(crate) fn close(&mut self, swing: SwingId, ending: Ending) {
        if let Some(record) = self.records.get_mut(&swing) {
            record.ending.get_or_insert(ending);
        }
    }

    /// Drops what no longer bears on anything from `horizon` on.
    pub(crate) fn forget(&mut self, horizon: f64) {
        let mut gone = Vec::new();
        while let Some(departed) = self.departed.pop_front_if(|departed| departed.time < horizon) {
            gone.push(Subject::Collider(departed.member.id));
        }
        gone.sort_unstable();
        while self.changes.pop_front_if(|(time, ..)| *time < horizon).is_some() {}
        while self.despawned.pop_front_if(|(time, _)| *time < horizon).is_some() {}
        self.records.retain(|_, record| {
            let spent = record.notes.extract_if(.., |note| {
                note.until < horizon || gone.binary_search(&note.subject).is_ok()
            });
            record.delays.forget(horizon);
            let hits = spent.filter(|note| note.is_hit).count() as u32;
            record.forgotten_hits = record.forgotten_hits.saturating_add(hits);
            record.ending.is_none_or(|ending| ending.time >= horizon)
        });
    }
}
