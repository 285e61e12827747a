//! What a contact does to a swing.
//!
//! A contact is first reported, as a [`Ruling`]. The game may reject it or react to it, and only then
//! is it [concluded](Swings::conclude): put on the hit list, and perhaps the end of the swing.

use super::active::{Active, PendingHit, Subject};
use super::journal::Note;
use super::list::Swings;
use super::timer::Timer;
use crate::error::Error;
use crate::motion::{GLANCE, NEVER, instant_at};
use crate::world::store::{Member, Store};
use crate::world::terms::{Collider, ColliderId, EndReason, Event, Role, Strike};

/// Why a contact does not count for now.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Waiver {
    /// This blocker lies before the hurtbox.
    Obstructed(ColliderId),
    /// The weapon is on its way out of the blocker.
    Leaving,
    /// The blocker faces away from the attacker.
    Aside,
    /// One of the two is scaled to nothing.
    Vanished,
    /// It is below the swing's least speed.
    Slow,
    /// The weapon has not left the owner since its last hit.
    Inside,
}

impl Waiver {
    /// When the contact is tried again, on the world's clock and not on its steps.
    fn retry_after(self, time: f64) -> f64 {
        // A fighter turns slowly, and each try inside a shield is dear.
        let per_second = if self == Self::Aside { 8.0 } else { 256.0 };
        ((time * per_second).floor() + 1.0) / per_second
    }
}

/// The seconds for which a swing waits for a sweet spot, unless it says otherwise.
const SWEET_SPOT: f64 = 1.0 / 30.0;

#[derive(Clone, Debug)]
pub(super) struct Ruling {
    /// The place of the swing and, in a clash, of the other.
    pub swing: usize,
    rival: Option<usize>,
    role: Role,
    /// A block or a clash is kept like a hit that never allows another.
    pub hit: PendingHit,
    /// When it was given. For a hit that had to settle, that is after its contact.
    time: f64,
    is_rejected: bool,
}

impl Swings {
    /// Begins a swing whose time has come.
    pub(super) fn start(&mut self, index: usize, store: &Store) -> Event {
        if self.list[index].opening.take().is_some() {
            self.list[index].id = self.next_id();
            self.list[index].ignore(store);
        }
        let swing = &mut self.list[index];
        swing.has_started = true;
        self.journal.open(swing, swing.delay(store));
        Event::SwingStarted(swing.moment(swing.start.time))
    }

    /// Ends a swing whose time is up.
    pub(crate) fn finish(&mut self, index: usize, time: f64) {
        let swing = &self.list[index];
        if swing.has_started && !swing.is_over && swing.end.time == time {
            self.close(index, [time; 2], swing.end_reason);
        }
    }

    /// Has a swing pass through a target for a moment.
    pub(crate) fn waive(
        &mut self,
        index: usize,
        time: f64,
        (part, member): (ColliderId, &Member),
        waiver: Waiver,
    ) {
        let (until, target) = (waiver.retry_after(time), member.id);
        let Active { left, rules, .. } = &mut self.list[index];
        left.extend(
            (waiver == Waiver::Leaving && !rules.through_blockers && !left.contains(&target))
                .then_some(target),
        );
        let (subject, obstacle) = match waiver {
            Waiver::Inside => {
                return self.list[index].cool_down(Subject::of(member), Timer::fixed(until));
            }
            Waiver::Slow => (Subject::Pair(part, target), target),
            Waiver::Obstructed(obstacle) => (Subject::Collider(target), obstacle),
            _ => (Subject::Collider(target), target),
        };
        self.cool_down(
            index,
            Note { subject, obstacle: Some(obstacle), ..Note::passing(time, target, until) },
            Timer::fixed(until),
        );
    }

    /// Takes a contact of a swing with a target, or with a rival's weapon. There is no event yet for a
    /// hit that must settle. The search `found` it up to two instants after its time.
    pub(crate) fn touch(
        &mut self,
        (index, rival): (usize, Option<usize>),
        strike: Strike,
        found: f64,
        store: &Store,
    ) -> Option<Event> {
        let target = store.view(strike.target.id).ok()?;
        let (swing, time, role) =
            (&mut self.list[index], strike.contact.time, target.member.role());
        let (rig, weapon) =
            (&store.view(swing.weapon.id).ok()?.body.rig, store.view(strike.weapon.id).ok()?);
        let after = |seconds| match swing.rules.keeps_world_time {
            true => Timer::fixed(time + seconds),
            false => Timer::after(rig, time, seconds),
        };
        let rehit = match (swing.rules.rehit, swing.rules.per_entry) {
            (Some(seconds), _) if role == Role::Hurtbox => after(seconds),
            (None, true) if role == Role::Hurtbox => {
                Timer::fixed(Waiver::Inside.retry_after(found.max(time)))
            }
            _ => Timer::fixed(NEVER),
        };
        let weapon_priority = weapon.collider().get_priority();
        let is_sweetest = swing
            .parts()
            .flat_map(|id| store.view(id))
            .all(|part| part.collider().get_priority() <= weapon_priority);
        let has_own_wait = swing.rules.settle > 0.0;
        let new = PendingHit {
            subject: Subject::of(target.member),
            heirs: Vec::new(),
            settles: after(if has_own_wait { swing.rules.settle } else { SWEET_SPOT }),
            strike,
            priority: target.collider().get_priority(),
            weapon_priority,
            rehit,
        };
        let is_same =
            |old: &PendingHit| old.subject == new.subject || old.heirs.contains(&strike.target.id);
        let is_best = || {
            is_sweetest
                && !(has_own_wait && is_outranked(target.collider(), weapon.collider(), store))
        };
        if role != Role::Hurtbox || is_best() {
            let old = swing
                .pending
                .iter()
                .position(is_same)
                .filter(|_| role == Role::Hurtbox)
                .map(|place| swing.pending.remove(place));
            let hit = match old {
                Some(old) if old.rank() >= new.rank() => old,
                Some(old) => PendingHit { subject: old.subject, heirs: old.heirs, ..new },
                None => new,
            };
            return Some(self.announce(Ruling {
                swing: index,
                rival,
                role,
                hit,
                time,
                is_rejected: false,
            }));
        }
        let settles = match swing.pending.iter_mut().find(|old| is_same(old)) {
            Some(old) => {
                if new.rank() > old.rank() {
                    (old.strike, old.rehit) = (strike, rehit);
                    (old.weapon_priority, old.priority) = new.rank();
                }
                old.settles
            }
            None => {
                let settles = new.settles;
                swing.pending.push(new);
                settles
            }
        };
        let until = if settles.time > found.max(time) {
            settles
        } else {
            Timer::fixed(found.max(time).next_up())
        };
        swing.cool_down(Subject::Pair(strike.weapon.id, strike.target.id), until);
        None
    }

    /// Reports the first of a swing's pending hits that has settled by a time.
    pub(crate) fn settle(&mut self, index: usize, time: f64) -> Option<Event> {
        let place = self.list[index].settling().position(|(due, _)| due <= time)?;
        let (hit, role) = (self.list[index].pending.remove(place), Role::Hurtbox);
        Some(self.announce(Ruling {
            swing: index,
            rival: None,
            role,
            hit,
            time,
            is_rejected: false,
        }))
    }

    fn announce(&mut self, ruling: Ruling) -> Event {
        let Ruling { role, hit: PendingHit { strike, .. }, .. } = *self.ruling.insert(ruling);
        match role {
            Role::Hurtbox => Event::Hit(strike),
            Role::Blocker => Event::Blocked(strike),
            Role::Weapon => Event::Clash(strike),
        }
    }

    /// Makes the contact that was reported last count for nothing, and says whether it still did.
    pub(crate) fn reject(&mut self) -> Result<bool, Error> {
        let ruling = self.ruling.as_mut().ok_or(Error::NothingToReject)?;
        Ok(!std::mem::replace(&mut ruling.is_rejected, true))
    }

    /// Applies the rules to the contact that was reported last, if there is one, and gives the
    /// places of its swings.
    pub(crate) fn conclude(&mut self, store: &Store) -> [Option<usize>; 2] {
        let Some(Ruling { swing: index, rival, role, mut hit, time, is_rejected }) =
            self.ruling.take()
        else {
            return [None; 2];
        };
        let Strike { weapon, target, contact, .. } = hit.strike;
        // Whether the weapon has come out is only looked at from now on.
        if self.list[index].rules.per_entry && hit.rehit.time <= time {
            hit.rehit = Timer::fixed(Waiver::Inside.retry_after(time));
        }
        let passing =
            |other| Note { is_rejected, ..Note::passing(contact.time, other, hit.rehit.time) };
        if role == Role::Hurtbox && !is_rejected {
            self.cool_down(
                index,
                Note { subject: hit.subject, is_hit: true, ..passing(target.id) },
                hit.rehit,
            );
            let swing = &mut self.list[index];
            hit.heirs.iter().for_each(|&heir| swing.cool_down(Subject::Collider(heir), hit.rehit));
            swing.hits = swing.hits.saturating_add(1);
            if swing.rules.max_hits.is_some_and(|most| swing.hits >= most) {
                swing.pending.clear();
                self.stop(index, time, EndReason::MaxHits);
            }
        } else {
            if let (Role::Blocker, false, Some(owner)) = (role, is_rejected, target.owner) {
                self.list[index].pending.retain(|hit| hit.subject.owner() != Some(owner));
            }
            for (index, other) in [(index, target.id)].into_iter().chain(rival.zip(Some(weapon.id)))
            {
                self.cool_down(index, passing(other), hit.rehit);
                let rules = &self.list[index].rules;
                match role {
                    _ if is_rejected => {}
                    Role::Blocker if !rules.through_blockers => {
                        self.stop(index, time, EndReason::Blocked)
                    }
                    Role::Weapon if !rules.through_clashes => {
                        self.stop(index, time, EndReason::Clashed)
                    }
                    _ => {}
                }
            }
        }
        // The game may have removed what was touched, or given it another owner.
        if !hit.heirs.is_empty()
            || [weapon, target].iter().any(|party| store.locate(party.id).is_err())
        {
            self.lose_colliders(store, [time; 2]);
            self.forget_absent_owners(store);
        }
        [Some(index), rival]
    }

    /// Ends a swing early, unless something else has already.
    fn stop(&mut self, index: usize, time: f64, reason: EndReason) {
        if !(self.list[index].is_over || self.list[index].is_closing) {
            self.close(index, [time; 2], reason);
        }
    }

    fn cool_down(&mut self, index: usize, note: Note, until: Timer) {
        let swing = &mut self.list[index];
        // One that ends at this very time may be about to find the weapon still inside.
        swing
            .cooldowns
            .retain(|(_, until)| until.time >= note.time - GLANCE * instant_at(note.time));
        swing.cool_down(note.subject, until);
        self.journal.note(swing.id, note);
    }
}

/// Whether a weapon could meet a hurtbox of the same owner that has a higher priority than this one.
fn is_outranked(hurtbox: &Collider, weapon: &Collider, store: &Store) -> bool {
    let bodies = store
        .slots()
        .iter()
        .flatten()
        .filter(|body| body.owner.is_some() && body.owner == hurtbox.owner);
    bodies.flat_map(|body| body.carried()).any(|(_, other)| {
        other.get_role() == Role::Hurtbox
            && other.get_group() == hurtbox.get_group()
            && other.get_priority() > hurtbox.get_priority()
            && weapon.passes_through(other).is_none()
    })
}
