//! All the swings, and what calls do to them.

use std::collections::VecDeque;

use super::active::{Active, PendingHit, Subject};
use super::game_timers::GameTimers;
use super::journal::Journal;
use super::rules::Ruling;
use super::timer::Timer;
use crate::copying::clone_in_place;
use crate::error::Error;
use crate::math::Vec3;
use crate::world::store::{Member, Store};
use crate::world::terms::{ColliderId, EndReason, Moment, Party, Swing, SwingId};

#[derive(Debug, Default)]
pub(crate) struct Swings {
    /// Through a step each keeps its place. The first `sorted` are in the order of their ids.
    pub(super) list: Vec<Active>,
    pub(super) sorted: usize,
    pub(super) begun: u64,
    /// Those that have ended, and are still to be reported.
    pub(super) ended: VecDeque<(Moment, EndReason)>,
    /// The contact that was reported last. Its rules apply once the game has had its say.
    pub(super) ruling: Option<Ruling>,
    pub(super) journal: Journal,
    pub timers: GameTimers,
}
clone_in_place!(Swings { list, sorted, begun, ended, ruling, journal, timers });

impl Swings {
    #[inline]
    pub(crate) fn all(&self) -> &[Active] {
        &self.list
    }

    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn journal_mut(&mut self) -> &mut Journal {
        &mut self.journal
    }

    /// Adds a swing that a game asked for.
    pub(crate) fn add(
        &mut self,
        store: &Store,
        weapon: Party,
        rules: Swing,
        times: [Timer; 2],
    ) -> SwingId {
        let mut swing = Active::new(weapon, rules, times, store.times().now);
        swing.id = self.next_id();
        swing.ignore(store);
        self.list.push(swing);
        SwingId::from_bits(self.begun)
    }

    /// The id that the next swing gets.
    pub(crate) fn upcoming_id(&self) -> SwingId {
        SwingId::from_bits(self.begun + 1)
    }

    pub(super) fn next_id(&mut self) -> SwingId {
        self.begun += 1;
        SwingId::from_bits(self.begun)
    }

    /// The place of a swing that has not been ended.
    pub(crate) fn find(&self, id: SwingId) -> Result<usize, Error> {
        let found = self.list[..self.sorted].binary_search_by_key(&id, |swing| swing.id).ok();
        let found =
            found.or_else(|| (self.sorted..self.list.len()).find(|&i| self.list[i].id == id));
        found.filter(|&index| self.list[index].is_listed()).ok_or(Error::SwingOver)
    }

    /// The one way to change when or what a swing meets. It is then searched afresh.
    pub(super) fn edit(&mut self, index: usize) -> &mut Active {
        self.list[index].is_dirty = true;
        &mut self.list[index]
    }

    /// Whether a swing was changed since this was last asked.
    pub(crate) fn take_change(&mut self, index: usize) -> bool {
        std::mem::take(&mut self.list[index].is_dirty)
    }

    pub(crate) fn set_end(&mut self, index: usize, end: Timer, reason: EndReason) {
        let swing = self.edit(index);
        (swing.end, swing.end_reason) =
            (if end.time < swing.start.time { swing.start } else { end }, reason);
    }

    pub(crate) fn set_delay(&mut self, index: usize, seconds: f64) {
        let rules = &mut self.edit(index).rules;
        (rules.view_delay, rules.has_own_delay) = (seconds, true);
    }

    /// As [`Self::close`], for a call.
    pub(crate) fn interrupt(&mut self, index: usize, times: [f64; 2], reason: EndReason) {
        self.edit(index);
        self.close(index, times, reason);
    }

    /// Ends a swing at `time`, once its pending hits are reported. Its event has the time `shown`.
    pub(super) fn close(&mut self, index: usize, [shown, time]: [f64; 2], reason: EndReason) {
        let swing = &mut self.list[index];
        self.journal.close(swing.id, time, reason, swing.end.time);
        (swing.end, swing.end_reason) = (Timer::fixed(time), reason);
        (swing.is_over, swing.is_closing) = (swing.pending.is_empty(), true);
        if swing.is_over && swing.has_started {
            self.ended.push_back((swing.moment(shown), reason));
        }
    }

    /// The next swing whose end is to be reported.
    pub(crate) fn take_ended(&mut self) -> Option<(Moment, EndReason)> {
        self.ended.pop_front()
    }

    /// Has the swings of a body's weapons follow its clock, which has just been changed.
    pub(crate) fn follow_clock(&mut self, store: &Store, slot: usize) {
        let (rig, now) = (&store.body(slot).rig, store.times().now);
        self.timers.follow_clock(store.body(slot), now);
        for index in 0..self.list.len() {
            if store.locate(self.list[index].weapon.id).is_ok_and(|home| home.0 == slot) {
                let swing = &mut self.list[index];
                let cooldowns = swing.cooldowns.iter_mut().map(|(_, until)| until);
                cooldowns
                    .chain([&mut swing.start, &mut swing.end])
                    .for_each(|t| t.follow(rig, now));
                let timers =
                    self.pending_mut(index).flat_map(|hit| [&mut hit.settles, &mut hit.rehit]);
                timers.for_each(|timer| timer.follow(rig, now));
            }
        }
    }

    /// Keeps hurtboxes on the hit lists that they were on, and renames their swings' weapons. They are some of
    /// one body's colliders, in order, and were the subjects `old`.
    pub(crate) fn change_side(&mut self, old: &[Subject], members: &[Member]) {
        let left = old
            .iter()
            .zip(members)
            .filter(|&(old, member)| old.owner().is_some() && *old != Subject::of(member));
        for index in 0..self.list.len() {
            let swing = &mut self.list[index];
            if let Ok(place) = members.binary_search_by_key(&swing.weapon.id, |member| member.id) {
                swing.weapon = members[place].party();
            }
            for (&subject, member) in left.clone() {
                let swing = &mut self.list[index];
                if let Ok(place) = swing.find(subject) {
                    swing.cool_down(Subject::Collider(member.id), swing.cooldowns[place].1);
                }
                self.pending_mut(index)
                    .filter(|hit| hit.subject == subject)
                    .for_each(|hit| hit.heirs.push(member.id));
            }
        }
    }

    /// Ends the swings that need a collider which has just been removed, and forgets such colliders.
    pub(crate) fn lose_colliders(&mut self, store: &Store, times: [f64; 2]) {
        let (is_gone, mut ending) = (|id: ColliderId| store.locate(id).is_err(), Vec::new());
        for (index, swing) in self.list.iter_mut().enumerate() {
            swing.cooldowns.retain(
                |own| !matches!(own.0, Subject::Collider(id) | Subject::Pair(_, id) if is_gone(id)),
            );
            swing.left.retain(|&id| !is_gone(id));
            let has_lost_line = swing.rules.line_from.take_if(|id| is_gone(*id)).is_some();
            if (has_lost_line || is_gone(swing.weapon.id)) && !(swing.is_over || swing.is_closing) {
                ending.push((swing.id, index));
            }
        }
        // The older first. A window's place in the list depends on the step in which it was planned.
        ending.sort_unstable();
        ending.into_iter().for_each(|(_, index)| self.interrupt(index, times, EndReason::Removed));
    }

    /// Takes the owners that no body has any more off all hit lists, so that a trap which swings for
    /// hours does not keep everyone it ever hit.
    pub(crate) fn forget_absent_owners(&mut self, store: &Store) {
        let subjects = self.list.iter().flat_map(|swing| &swing.cooldowns).map(|own| own.0);
        let mut absent: Vec<_> =
            subjects.filter_map(Subject::owner).map(|own| (own, true)).collect();
        absent.sort_unstable();
        absent.dedup();
        let find = |absent: &[(u64, bool)], owner: Option<u64>| {
            absent.binary_search_by_key(&owner?, |own| own.0).ok()
        };
        for body in
            store.slots().iter().take(if absent.is_empty() { 0 } else { usize::MAX }).flatten()
        {
            find(&absent, body.owner).into_iter().for_each(|place| absent[place].1 = false);
        }
        for swing in &mut self.list {
            swing
                .cooldowns
                .retain(|own| find(&absent, own.0.owner()).is_none_or(|place| !absent[place].1));
        }
    }

    /// Moves the contacts that are still to be reported, and the bodies in the journal.
    pub(crate) fn shift(&mut self, offset: Vec3) {
        for hit in self.list.iter_mut().flat_map(|swing| &mut swing.pending) {
            hit.strike.contact.point = hit.strike.contact.point + offset;
        }
        self.journal.shift(offset);
    }

    /// Drops those that are over. Places in the list are no longer what they were.
    pub(crate) fn tidy(&mut self) {
        self.list.retain(|swing| !swing.is_over);
        self.list.sort_unstable_by_key(|swing| swing.id);
        self.sorted = self.list.len();
    }

    /// Drops from the journal what does not bear on anything from `horizon` on, and the colliders that
    /// left before `departed`.
    pub(crate) fn forget(&mut self, horizon: f64, departed: f64) {
        let list = &self.list[..self.sorted];
        self.journal.forget(horizon, departed, |id, subject| {
            let found = list.binary_search_by_key(&id, |swing| swing.id);
            found.ok().is_none_or(|index| list[index].find(subject).is_ok())
        });
    }

    /// A swing's pending hits, with the one that the game is looking at.
    fn pending_mut(&mut self, index: usize) -> impl Iterator<Item = &mut PendingHit> {
        let shown = self.ruling.iter_mut().filter(move |own| own.swing == index);
        self.list[index].pending.iter_mut().chain(shown.map(|own| &mut own.hit))
    }
}
