//! Which of the contacts that begin together comes first. Their times differ by rounding and by where
//! the steps fall, so those must not decide it.

use std::cmp::Reverse;

use super::referee::Referee;
use super::sides::Sides;
use crate::motion::{GLANCE, instant_at};
use crate::sweep::{Contact, Outcome};
use crate::world::terms::{Collider, ColliderId, Role};

/// A contact this soon after the stretch has not been looked for yet, in seconds.
const UNSEEN: f64 = 1e-3;

/// A swing's start, its user value and its seniority.
type Age = (f64, u64, u64);
/// The priorities of a hit's weapon and hurtbox, the weapon, the target, and the swings.
type Precedence = (Option<Reverse<[i32; 2]>>, ColliderId, ColliderId, Age, Option<Age>);

impl Referee<'_> {
    /// Of all that the same weapon is within the tolerance of at this contact's time, what goes first.
    pub(super) fn first_of_ties(&self, pair: usize, contact: Contact) -> (usize, Contact) {
        let (candidates, time) = (&self.progress.candidates, contact.time);
        let (mut first, mut best) = ((pair, contact), self.rank(&self.sides(pair)));
        let all = candidates.pairs_of_twins(candidates.pairs[pair].part as usize);
        for other in all.filter(|&other| other != pair) {
            let sides = self.sides(other);
            let rank = self.rank(&sides);
            if rank < best
                && self.may_tie(other, &sides, time)
                && let Outcome::Contact(found) = sides.within_tolerance_at(time)
            {
                (first, best) = ((other, Contact { time, ..found }), rank);
            }
        }
        first
    }

    /// Gives this very time to the contacts that the weapon's other swings make with the same target.
    pub(super) fn align_twins(&mut self, pair: usize, time: f64) {
        let own = self.sides(pair);
        if !(own.part.has_twin || own.rival.is_some_and(|rival| rival.has_twin)) {
            return;
        }
        let (target, candidates) = (own.target.member.id, &self.progress.candidates);
        let aligned =
            candidates.pairs_of_twins(candidates.pairs[pair].part as usize).filter_map(|other| {
                let (sides, found) = (
                    self.sides(other),
                    self.progress.candidates.pairs[other].outcome?.contact().copied()?,
                );
                let is_tie = found.time > time
                    && sides.target.member.id == target
                    && self.may_tie(other, &sides, time);
                let outcome = is_tie.then(|| sides.within_tolerance_at(time))?;
                Some((other, Contact { time, ..*outcome.contact()? }))
            });
        for (other, contact) in aligned.collect::<Vec<_>>() {
            self.plan_outcome(other, Outcome::Contact(contact));
        }
    }

    /// Blocks and clashes, then hurtboxes by priority; then the order of adding, and the older swing.
    fn rank(&self, sides: &Sides) -> Precedence {
        let age = |index: usize| {
            let swing = &self.swings.all()[index];
            (swing.start.time, swing.rules.user, swing.seniority())
        };
        let target = sides.target.collider();
        let priority = (target.get_role() == Role::Hurtbox).then(|| {
            Reverse(
                [self.stage().view(sides.part.id).collider(), target].map(Collider::get_priority),
            )
        });
        (
            priority,
            sides.part.id,
            sides.target.member.id,
            age(sides.part.swing),
            sides.rival.map(|r| age(r.swing)),
        )
    }

    fn may_tie(&self, pair: usize, sides: &Sides, time: f64) -> bool {
        // A late swing is caught up through a past in which the weapon's other swings were judged already.
        let is_open = |index: usize| {
            self.swings.all()[index].has_started
                && self.progress.candidates.judged[index] <= time + GLANCE * instant_at(time)
        };
        // A hurtbox's own search says enough to spare most of these looks.
        let is_close = match self.progress.candidates.pairs[pair].outcome {
            _ if sides.target.collider().get_role() != Role::Hurtbox => true,
            None => true,
            Some(Outcome::Contact(own)) => {
                (own.time - time) * own.relative_velocity.length()
                    <= 4.0 * self.settings.tolerance.get()
            }
            _ => self.progress.end - time < UNSEEN,
        };
        is_close
            && is_open(sides.part.swing)
            && sides.rival.is_none_or(|rival| is_open(rival.swing))
            && sides.free_from(time) <= time
    }
}
