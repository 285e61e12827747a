//! The swings that are under way or still to come, and what each has touched.

use super::journal::Journal;
use super::store::Store;
use super::{Collider, ColliderId, EndReason, Moment, Party, Role, Swing, SwingId};

/// What a swing keeps a cooldown for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Owner(u64),
    Collider(ColliderId),
}

impl Subject {
    /// A hurtbox stands for its whole owner.
    #[inline]
    pub(super) fn of(id: ColliderId, collider: &Collider) -> Self {
        match (collider.role, collider.owner) {
            (Role::Hurtbox, Some(owner)) => Self::Owner(owner),
            _ => Self::Collider(id),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Active {
    pub id: SwingId,
    pub weapon: Party,
    pub rules: Swing,
    pub start: f64,
    pub end: f64,
    pub has_started: bool,
    pub is_over: bool,
    pub hits: u32,
    /// Until when each subject is passed through, sorted by subject.
    pub cooldowns: Vec<(Subject, f64)>,
}

impl Active {
    /// The weapon and the other parts, each once.
    #[inline]
    pub(super) fn parts(&self) -> impl Iterator<Item = ColliderId> {
        parts(self.weapon.id, &self.rules)
    }

    pub(super) fn moment(&self, time: f64) -> Moment {
        Moment { time, swing: self.id, swing_user: self.rules.user, weapon: self.weapon }
    }

    /// The time from which a collider can be touched.
    #[inline]
    pub(super) fn free_from(&self, id: ColliderId, collider: &Collider) -> f64 {
        self.cooldown(Subject::of(id, collider)).max(self.cooldown(Subject::Collider(id)))
    }

    /// Until when a subject is passed through.
    #[inline]
    pub(super) fn cooldown(&self, subject: Subject) -> f64 {
        self.find(subject).map_or(f64::MIN, |i| self.cooldowns[i].1)
    }

    pub(super) fn cool_down(&mut self, subject: Subject, until: f64) {
        match self.find(subject) {
            Ok(i) => self.cooldowns[i].1 = self.cooldowns[i].1.max(until),
            Err(i) => self.cooldowns.insert(i, (subject, until)),
        }
    }

    /// Makes room, so that a trap which swings for hours does not keep everyone it ever hit.
    pub(super) fn drop_cooldowns_before(&mut self, time: f64) {
        if self.cooldowns.len() == self.cooldowns.capacity() {
            self.cooldowns.retain(|&(_, until)| until > time);
        }
    }

    #[inline]
    fn find(&self, subject: Subject) -> Result<usize, usize> {
        self.cooldowns.binary_search_by_key(&subject, |&(subject, _)| subject)
    }
}

#[inline]
pub(super) fn parts(weapon: ColliderId, rules: &Swing) -> impl Iterator<Item = ColliderId> {
    let is_new = move |&(i, part): &(usize, &ColliderId)| {
        *part != weapon && !rules.parts[..i].contains(part)
    };
    std::iter::once(weapon)
        .chain(rules.parts.iter().enumerate().filter(is_new).map(|(_, &part)| part))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Swings {
    /// In the order of their ids.
    pub list: Vec<Active>,
    pub begun: u64,
    /// Swings that ended between two steps, for the next to report.
    pub unreported: Vec<(Moment, EndReason)>,
    /// The emptied lists of past swings, so that a steady fight allocates nothing.
    spare: Vec<Vec<(Subject, f64)>>,
}

impl Swings {
    pub(super) fn add(
        &mut self,
        store: &Store,
        weapon: Party,
        rules: Swing,
        [start, end]: [f64; 2],
    ) -> SwingId {
        self.begun += 1;
        let (id, cooldowns) =
            (SwingId(self.begun), self.spare.pop().unwrap_or_else(|| Vec::with_capacity(8)));
        let ignored = rules.ignored.clone();
        let mut swing = Active {
            id,
            weapon,
            rules,
            start,
            end,
            has_started: false,
            is_over: false,
            hits: 0,
            cooldowns,
        };
        for &(target, until) in ignored.iter() {
            if let Ok(index) = store.index(target) {
                swing.cool_down(Subject::of(target, &store.members[index].collider), until);
            }
        }
        self.list.push(swing);
        id
    }

    /// A swing that is not over.
    pub(super) fn get_mut(&mut self, id: SwingId) -> Option<&mut Active> {
        let index = self.list.binary_search_by_key(&id, |swing| swing.id).ok()?;
        Some(&mut self.list[index]).filter(|swing| !swing.is_over)
    }

    /// Ends a swing between two steps, and says whether there was one to end.
    pub(super) fn interrupt(
        &mut self,
        id: SwingId,
        now: f64,
        reason: EndReason,
        journal: &mut Journal,
    ) -> bool {
        let Some(swing) = self.get_mut(id) else { return false };
        swing.is_over = true;
        if swing.has_started {
            journal.close(swing, now, reason);
            let moment = swing.moment(now);
            self.unreported.push((moment, reason));
        }
        true
    }

    pub(super) fn drop_finished(&mut self) {
        self.list.retain_mut(|swing| {
            if swing.is_over {
                swing.cooldowns.clear();
                self.spare.push(std::mem::take(&mut swing.cooldowns));
            }
            !swing.is_over
        });
    }
}
