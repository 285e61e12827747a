//! The swings that are under way or still to come, and what each has touched.

use super::journal::{Ending, Journal};
use super::subject::Subject;
use crate::world::store::Store;
use crate::world::terms::{Collider, ColliderId, EndReason, Moment, Party, Swing, SwingId};

#[derive(Clone, Debug)]
pub(crate) struct Active {
    pub id: SwingId,
    pub weapon: Party,
    pub rules: Swing,
    pub start: f64,
    pub end: f64,
    /// Why it ends then, if nothing stops it sooner.
    pub end_reason: EndReason,
    pub has_started: bool,
    pub is_over: bool,
    pub hits: u32,
    /// Until when each subject is passed through, sorted by subject.
    pub cooldowns: Vec<(Subject, f64)>,
}

impl Active {
    /// The weapon and the other parts, each once.
    #[inline]
    pub(crate) fn parts(&self) -> impl Iterator<Item = ColliderId> {
        self.rules.all_parts(self.weapon.id)
    }

    pub(crate) fn moment(&self, time: f64) -> Moment {
        Moment { time, swing: self.id, swing_user: self.rules.user, weapon: self.weapon }
    }

    /// The time from which a collider can be touched.
    #[inline]
    pub(crate) fn free_from(&self, id: ColliderId, collider: &Collider) -> f64 {
        self.cooldown(Subject::of(id, collider)).max(self.cooldown(Subject::Collider(id)))
    }

    /// Until when a subject is passed through.
    #[inline]
    pub(crate) fn cooldown(&self, subject: Subject) -> f64 {
        self.find(subject).map_or(f64::MIN, |i| self.cooldowns[i].1)
    }

    pub(crate) fn cool_down(&mut self, subject: Subject, until: f64) {
        match self.find(subject) {
            Ok(i) => self.cooldowns[i].1 = self.cooldowns[i].1.max(until),
            Err(i) => self.cooldowns.insert(i, (subject, until)),
        }
    }

    /// Makes room, so that a trap which swings for hours does not keep everyone it ever hit.
    pub(crate) fn drop_cooldowns_before(&mut self, time: f64) {
        if self.cooldowns.len() == self.cooldowns.capacity() {
            self.cooldowns.retain(|&(_, until)| until > time);
        }
    }

    #[inline]
    fn find(&self, subject: Subject) -> Result<usize, usize> {
        self.cooldowns.binary_search_by_key(&subject, |&(subject, _)| subject)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Swings {
    /// In the order of their ids.
    pub list: Vec<Active>,
    pub begun: u64,
    /// Swings that ended between two steps, for the next to report.
    pub unreported: Vec<(Moment, EndReason)>,
    /// The emptied lists of past swings, so that a steady fight allocates nothing.
    spare: Vec<Vec<(Subject, f64)>>,
}

impl Swings {
    pub(crate) fn add(
        &mut self,
        store: &Store,
        weapon: Party,
        rules: Swing,
        [start, end]: [f64; 2],
    ) -> &mut Active {
        self.begun += 1;
        let (id, cooldowns) = (
            SwingId::from_bits(self.begun),
            self.spare.pop().unwrap_or_else(|| Vec::with_capacity(8)),
        );
        let ignored = rules.ignored.clone();
        let mut swing = Active {
            id,
            weapon,
            rules,
            start,
            end,
            end_reason: EndReason::Finished,
            has_started: false,
            is_over: false,
            hits: 0,
            cooldowns,
        };
        for &(target, until) in ignored.iter() {
            if let Ok(member) = store.find(target) {
                swing.cool_down(Subject::of(target, &member.collider), until);
            }
        }
        let place = self.list.len();
        self.list.push(swing);
        &mut self.list[place]
    }

    /// A swing that is not over.
    pub(crate) fn get_mut(&mut self, id: SwingId) -> Option<&mut Active> {
        let index = self.list.binary_search_by_key(&id, |swing| swing.id).ok()?;
        Some(&mut self.list[index]).filter(|swing| !swing.is_over)
    }

    /// Ends a swing between two steps, and says whether there was one to end.
    pub(crate) fn interrupt(
        &mut self,
        id: SwingId,
        now: f64,
        reason: EndReason,
        journal: &mut Journal,
    ) -> bool {
        let Some(swing) = self.get_mut(id) else { return false };
        swing.is_over = true;
        if swing.has_started {
            journal.close(id, Ending { time: now, reason, planned: swing.end });
            let moment = swing.moment(now);
            self.unreported.push((moment, reason));
        }
        true
    }

    pub(crate) fn drop_finished(&mut self) {
        self.list.retain_mut(|swing| {
            if swing.is_over {
                swing.cooldowns.clear();
                self.spare.push(std::mem::take(&mut swing.cooldowns));
            }
            !swing.is_over
        });
    }
}
