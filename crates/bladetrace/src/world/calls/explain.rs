//! Why did that miss?

use super::recall::is_rewound;
use super::world::World;
use crate::error::Error;
use crate::sweep::{closest_approach, first_contact};
use crate::world::step::Wielded;
use crate::world::store::View;
use crate::world::swings::{Note, Record, Subject};
use crate::world::terms::{ColliderId, EndReason, Explanation, Role, Rule, SwingId};

impl World {
    /// Says how close a swing came to a target and when, or which rule dropped their contact.
    ///
    /// It covers as much of the swing as has been stepped and is still
    /// [recorded](super::WorldBuilder::record).
    pub fn explain(&self, swing: SwingId, target: ColliderId) -> Result<Explanation, Error> {
        let record = self.record_of(swing)?;
        let plain = self.recorded(target).ok_or(Error::StaleCollider)?;
        let is_struck =
            |note: &&Note| note.target == target && note.obstacle.is_none() && !note.is_rejected;
        if let Some(note) = record.notes.iter().find(is_struck) {
            return Ok(Explanation::Struck { time: note.time });
        }
        let start = record.start.max(self.time() - self.settings.record);
        let (end, tolerance) =
            (record.planned_end(self.time()).max(start), self.settings.tolerance);
        let is_rewound = is_rewound(&plain);
        let frame = record.rules.view_frame.and_then(|id| self.recorded(id));
        // Each part of the swing, for each stretch in which its delay stayed the same.
        let starts = std::iter::successors(Some(start), |&time| {
            Some(record.delay_at(time).1).filter(|&next| next < end)
        });
        let looks = starts.flat_map(|time| {
            let (delay, until) = record.delay_at(time);
            let parts = record.rules.all_parts(record.weapon).filter_map(|id| self.recorded(id));
            parts.map(move |part| {
                (part, if is_rewound { delay } else { 0.0 }, [time, until.min(end)])
            })
        });
        let (mut dropped, mut closest) = (Vec::new(), Vec::new());
        for (part, delay, times) in looks {
            let (seen, wielded) = (plain.delayed(delay), |view| {
                Wielded::new(view, frame, delay).against(plain.collider(), &record.rules)
            });
            let (ghost, ghostly_part) = (seen.even_if_disabled(), wielded(part.even_if_disabled()));
            dropped.extend(match first_contact(&wielded(part), &seen, times, tolerance).time() {
                Some(time) => {
                    self.rule_against(record, &part, &seen, time).map(|rule| (rule, time))
                }
                None => first_contact(&ghostly_part, &ghost, times, tolerance)
                    .time()
                    .map(|time| (Rule::Disabled, time)),
            });
            if dropped.is_empty() {
                closest.push(closest_approach(&ghostly_part, &ghost, times, tolerance));
            }
        }
        if let Some((rule, time)) = dropped.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Ok(Explanation::Dropped { rule, time });
        }
        let closest = closest.into_iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
        let closest = closest.ok_or(Error::NotRecorded)?;
        Ok(Explanation::Missed { distance: closest.distance, time: closest.time })
    }

    /// The rule that dropped a contact at `time`. There is none for a graze within the tolerance.
    fn rule_against(&self, record: &Record, part: &View, target: &View, time: f64) -> Option<Rule> {
        let id = target.member.id;
        let has = |record: &Record| record.rules.all_parts(record.weapon).any(|part| part == id);
        let is_live = |r: &Record| r.start <= time && r.ending.is_none_or(|(end, ..)| time < end);
        let subject = Subject::of(target.member);

        // This search was cut otherwise than the steps were, so its time can be a little earlier.
        // A note or an early end that was not the cause would have left the target a note of its own.
        let note = record.notes.iter().find(|note| note.target == id);
        let obstacle = note.and_then(|note| note.obstacle);
        let earlier_hit = record
            .notes
            .iter()
            .find(|note| note.subject == subject && note.is_hit && note.until > time);
        let early_end = record.ending.filter(|ending| ending.1 != EndReason::Finished);
        let is_idle =
            || !self.swings.journal().records().values().any(|other| has(other) && is_live(other));
        let is_gone = self.removal(id).is_some_and(|(removed, _)| removed <= time);
        let mut notes = record.notes.iter();
        let is_rejected = notes.clone().any(|note| note.target == id && note.is_rejected);
        let was_ignored =
            notes.any(|note| note.is_ignoring() && note.subject == subject && note.until > time);
        let is_ignored = |&(other, until): &(ColliderId, f64)| {
            let is_along = |own: Subject| {
                own == subject || (own.owner().is_some() && own.owner() == subject.owner())
            };
            until > time
                && self.recorded(other).is_some_and(|own| is_along(Subject::of(own.member)))
        };
        let was_ignored = was_ignored || record.rules.ignored.iter().any(is_ignored);
        let is_passed = target.collider().get_role() == Role::Blocker
            && !part.collider().get_stopped_by().covers(target.collider());
        let lost_to = |hit: &Note| {
            let priority = self.recorded(hit.target).map(|own| own.collider().get_priority());
            let is_outranked =
                priority > Some(target.collider().get_priority()) && hit.time >= time;
            if is_outranked { Rule::Outranked(hit.target) } else { Rule::AlreadyHit(hit.target) }
        };
        (has(record).then_some(Rule::SameOwner))
            .or(part.collider().passes_through(target.collider()))
            .or(was_ignored.then_some(Rule::Ignored))
            .or(is_passed.then_some(Rule::NotStopped))
            .or(is_rejected.then_some(Rule::Rejected))
            .or(note
                .is_some_and(|note| matches!(note.subject, Subject::Pair(..)))
                .then_some(Rule::TooSlow))
            .or(obstacle.map(|by| {
                if by != id {
                    Rule::LineBlocked(by)
                } else if target.collider().get_role() == Role::Blocker {
                    Rule::NotStopped
                } else {
                    Rule::Disabled
                }
            }))
            .or(is_gone.then_some(Rule::Disabled))
            .or(early_end.filter(|ending| ending.0 <= time).map(|ending| Rule::SwingOver(ending.1)))
            .or((target.collider().get_role() == Role::Weapon && is_idle())
                .then_some(Rule::NotSwinging))
            .or(earlier_hit.map(lost_to))
            .or(early_end.map(|ending| Rule::SwingOver(ending.1)))
    }

    pub(super) fn record_of(&self, swing: SwingId) -> Result<&Record, Error> {
        self.swings.journal().records().get(&swing).ok_or(Error::NotRecorded)
    }

    /// A collider that is in the world, or was within the recording.
    pub(in crate::world) fn recorded(&self, id: ColliderId) -> Option<View<'_>> {
        self.store.view(id).ok().or_else(|| Some(self.removal(id)?.1))
    }

    /// When a collider was removed, and how it had moved until then.
    pub(super) fn removal(&self, id: ColliderId) -> Option<(f64, View<'_>)> {
        self.swings.journal().departed().find_map(|(time, body)| {
            let place = body.members.binary_search_by_key(&id, |member| member.id).ok()?;
            Some((*time, View::new(body, place, self.store.times().began)))
        })
    }
}
