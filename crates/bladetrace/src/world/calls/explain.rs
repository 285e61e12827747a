//! Why did that miss?

use super::world::World;
use crate::error::Error;
use crate::sweep::{closest_approach, first_contact};
use crate::world::store::View;
use crate::world::swings::{Record, Subject};
use crate::world::terms::{ColliderId, EndReason, Explanation, Role, Rule, SwingId};

impl World {
    /// Says how close a swing came to a target and when, or which rule dropped their contact.
    ///
    /// It covers as much of the swing as has been stepped and is still
    /// [recorded](super::WorldBuilder::record).
    pub fn explain(&self, swing: SwingId, target: ColliderId) -> Result<Explanation, Error> {
        let record = self.journal.records.get(&swing).ok_or(Error::NotRecorded)?;
        let mut seen = self.recorded(target).ok_or(Error::StaleCollider)?;
        if seen.collider().role != Role::Weapon {
            seen = seen.delayed(record.rules.view_delay);
        }
        if let Some(note) = record.notes.iter().find(|n| n.target == target && n.obstacle.is_none())
        {
            return Ok(Explanation::Struck { time: note.time });
        }
        let start = record.start.max(self.time() - self.settings.record);
        let times = [start, self.planned_end(record).max(start)];
        let tolerance = self.settings.tolerance;
        let parts = || record.rules.all_parts(record.weapon).filter_map(|id| self.recorded(id));
        let ghost = seen.even_if_disabled();
        let dropped = parts().filter_map(|part| {
            let touch = |a: &View, b: &View| first_contact(a, b, times, tolerance).time();
            let Some(time) = touch(&part, &seen) else {
                return Some((Rule::Disabled, touch(&part.even_if_disabled(), &ghost)?));
            };
            Some((self.rule_against(record, &part, target, &seen, time)?, time))
        });
        if let Some((rule, time)) = dropped.min_by(|a, b| a.1.total_cmp(&b.1)) {
            return Ok(Explanation::Dropped { rule, time });
        }
        let approaches = parts()
            .map(|part| closest_approach(&part.even_if_disabled(), &ghost, times, tolerance));
        let (distance, time) =
            approaches.min_by(|a, b| a.0.total_cmp(&b.0)).ok_or(Error::NotRecorded)?;
        Ok(Explanation::Missed { distance, time })
    }

    /// The rule that dropped a contact at `time`. There is none for a graze within the tolerance.
    fn rule_against(
        &self,
        record: &Record,
        part: &View,
        id: ColliderId,
        target: &View,
        time: f64,
    ) -> Option<Rule> {
        let has = |record: &Record| record.rules.all_parts(record.weapon).any(|part| part == id);
        let is_live =
            |r: &Record| r.start <= time && r.ending.is_none_or(|ending| time < ending.time);
        let subject = Subject::of(id, target.collider());
        let is_ignored = |&(other, until): &(ColliderId, f64)| {
            until > time
                && self.recorded(other).is_some_and(|v| Subject::of(other, v.collider()) == subject)
        };
        // This search was cut otherwise than the steps were, so its time can be a little earlier.
        // A note or an early end that was not the cause would have left the target a note of its own.
        let obstacle =
            record.notes.iter().find(|note| note.target == id).and_then(|note| note.obstacle);
        let earlier_hit = record
            .notes
            .iter()
            .find(|note| note.subject == subject && note.is_hit && note.until > time);
        let early_end = record.ending.filter(|ending| ending.reason != EndReason::Finished);
        let is_idle = || !self.journal.records.values().any(|other| has(other) && is_live(other));
        let is_gone = self
            .journal
            .departed
            .iter()
            .any(|departed| departed.member.id == id && departed.time <= time);
        (has(record).then_some(Rule::SameOwner))
            .or(part.collider().passes_through(target.collider()))
            .or(record.rules.ignored.iter().any(is_ignored).then_some(Rule::Ignored))
            .or(obstacle.map(Rule::LineBlocked))
            .or(is_gone.then_some(Rule::Disabled))
            .or(early_end
                .filter(|ending| ending.time <= time)
                .map(|ending| Rule::SwingOver(ending.reason)))
            .or((target.collider().role == Role::Weapon && is_idle()).then_some(Rule::NotSwinging))
            .or(earlier_hit.map(|note| Rule::AlreadyHit(note.target)))
            .or(early_end.map(|ending| Rule::SwingOver(ending.reason)))
    }

    /// When a swing would have ended if nothing had stopped it, or now if that is sooner.
    pub(in crate::world) fn planned_end(&self, record: &Record) -> f64 {
        record.ending.map_or(self.time(), |ending| ending.planned.min(self.time()))
    }

    /// A collider that is in the world, or was within the recording.
    pub(in crate::world) fn recorded(&self, id: ColliderId) -> Option<View<'_>> {
        if self.store.find(id).is_ok() {
            return Some(self.store.view(id.index(), &self.ticks));
        }
        let departed = self.journal.departed.iter().find(|departed| departed.member.id == id)?;
        self.journal.view(departed, &self.store, &self.ticks)
    }
}
