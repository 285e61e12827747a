//! Applies the rules to contacts in time order, across all weapons.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::candidates::{Candidates, Pair, Part, Stage};
use super::searches::search_from;
use crate::math::Pose;
use crate::motion::{Leg, NEVER};
use crate::shape::{Capsule, Shape};
use crate::sweep::{Contact, Mover, Outcome, Span, first_contact};
use crate::world::swings::{Active, Ending, Journal, Note, Subject};
use crate::world::terms::{ClipEnd, ColliderId, EndReason, Event, Role, Strike};

/// How often an obstructed contact is tried again, on the world's clock and not on its steps.
const LINE_CHECKS_PER_SECOND: f64 = 256.0;

/// What can be due, in the order that settles equal times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    End,
    ClipEnd,
    Start,
    Stop,
    Hit,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Due {
    time: f64,
    task: Task,
    /// The weapon and the target, since colliders go in the order of adding.
    order: [ColliderId; 2],
    /// A swing for a start or an end, a place in the list for a clip's end, and otherwise a pair.
    index: usize,
}

impl Ord for Due {
    fn cmp(&self, other: &Self) -> Ordering {
        // Adding zero makes -0 and 0 the same time.
        let rest = |due: &Self| (due.task, due.order, due.index);
        (self.time + 0.0).total_cmp(&(other.time + 0.0)).then_with(|| rest(self).cmp(&rest(other)))
    }
}

impl PartialOrd for Due {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Due {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Due {}

pub(super) type Agenda = BinaryHeap<Reverse<Due>>;

pub(super) struct Referee<'a> {
    pub stage: Stage<'a>,
    pub candidates: &'a Candidates,
    /// The next contact of each pair.
    pub outcomes: &'a mut [Outcome],
    pub agenda: &'a mut Agenda,
    pub clip_ends: &'a [ClipEnd],
    pub swings: &'a mut [Active],
    pub journal: &'a mut Journal,
    pub events: &'a mut Vec<Event>,
    /// Where the stretch of time ends.
    pub end: f64,
}

impl Referee<'_> {
    pub(super) fn run(&mut self) {
        for index in 0..self.swings.len() {
            self.plan_swing(index);
        }
        for pair in 0..self.candidates.pairs.len() {
            self.plan_pair(pair);
        }
        for (index, &ClipEnd { time, .. }) in self.clip_ends.iter().enumerate() {
            let order = [ColliderId::NONE; 2];
            self.agenda.push(Reverse(Due { time, task: Task::ClipEnd, order, index }));
        }
        while let Some(Reverse(Due { time, task, index, .. })) = self.agenda.pop() {
            match task {
                Task::Start => {
                    let swing = &mut self.swings[index];
                    swing.has_started = true;
                    self.journal.open(swing.id, swing.weapon.id, &swing.rules, swing.start);
                    self.events.push(Event::SwingStarted(swing.moment(time)));
                    self.plan_swing(index);
                }
                Task::End => self.finish(index, time, self.swings[index].end_reason),
                Task::ClipEnd => self.events.push(Event::ClipEnded(self.clip_ends[index])),
                Task::Stop | Task::Hit => self.judge(index, time),
            }
        }
    }

    fn plan_swing(&mut self, index: usize) {
        let swing = &self.swings[index];
        let (time, task) = match swing.has_started {
            false if swing.start < self.end => (swing.start, Task::Start),
            true if swing.end <= self.end => (swing.end, Task::End),
            _ => return,
        };
        self.agenda.push(Reverse(Due { time, task, order: [swing.weapon.id; 2], index }));
    }

    fn plan_pair(&mut self, pair: usize) {
        let Some(time) = self.outcomes[pair].time() else { return };
        let (part, target) = self.sides(pair);
        let is_hit = self.stage.view(target.index()).collider().role == Role::Hurtbox;
        let task = if is_hit { Task::Hit } else { Task::Stop };
        self.agenda.push(Reverse(Due { time, task, order: [part.id, target], index: pair }));
    }

    fn search_again(&mut self, pair: usize, time: f64) {
        if time < self.end {
            self.outcomes[pair] = search_from(self.stage, self.candidates, pair, time);
            self.plan_pair(pair);
        }
    }

    fn sides(&self, pair: usize) -> (&Part, ColliderId) {
        let Pair { part, other } = self.candidates.pairs[pair];
        let rival = self.candidates.rival(pair).map(|rival| rival.id);
        (
            &self.candidates.parts[part as usize],
            rival.unwrap_or_else(|| self.stage.store.member(other as usize).id),
        )
    }

    fn judge(&mut self, pair: usize, time: f64) {
        let (part, target_id) = self.sides(pair);
        let (index, rival) = (part.swing, self.candidates.rival(pair).map(|rival| rival.swing));
        let (weapon, target) =
            (self.stage.view(part.id.index()), self.stage.view(target_id.index()));
        let swing = &self.swings[index];
        if swing.is_over || rival.is_some_and(|rival| self.swings[rival].is_over) {
            return;
        }
        let mut free = swing.free_from(target_id, target.collider());
        if let Some(rival) = rival {
            // A new swing of either weapon is a new clash.
            free = free.min(self.swings[rival].free_from(part.id, weapon.collider()));
        }
        if free > time {
            return self.search_again(pair, free);
        }
        let Outcome::Contact(contact) = self.outcomes[pair] else {
            return self.events.push(Event::Unresolved(swing.moment(time), target.party()));
        };
        let strike = Strike {
            swing: swing.id,
            swing_user: swing.rules.user,
            weapon: weapon.party(),
            target: target.party(),
            contact,
        };
        match (target.collider().role, rival) {
            (_, Some(rival)) => {
                self.events.push(Event::Clash(strike));
                self.stop(index, &strike, target_id, EndReason::Clashed);
                self.stop(rival, &strike, strike.weapon.id, EndReason::Clashed);
            }
            (Role::Hurtbox, _) => self.hit(pair, &strike),
            _ => {
                self.events.push(Event::Blocked(strike));
                self.stop(index, &strike, target_id, EndReason::Blocked);
            }
        }
    }

    fn hit(&mut self, pair: usize, strike: &Strike) {
        let (part, target) = self.sides(pair);
        let (index, time) = (part.swing, strike.contact.time);
        let obstacle = self.obstacle(part, &strike.contact);
        let swing = &mut self.swings[index];
        let (subject, until) = if obstacle.is_some() {
            let next_check =
                ((time * LINE_CHECKS_PER_SECOND).floor() + 1.0) / LINE_CHECKS_PER_SECOND;
            (Subject::Collider(target), next_check)
        } else {
            self.events.push(Event::Hit(*strike));
            swing.hits = swing.hits.saturating_add(1);
            let until = swing.rules.rehit.map_or(NEVER, |rehit| time + rehit);
            (Subject::of(target, self.stage.view(target.index()).collider()), until)
        };
        swing.drop_cooldowns_before(time);
        swing.cool_down(subject, until);
        self.journal.note(
            swing.id,
            Note { time, target, subject, until, is_hit: obstacle.is_none(), obstacle },
        );
        if swing.rules.max_hits.is_some_and(|most| swing.hits >= most) {
            self.finish(index, time, EndReason::MaxHits);
        } else {
            self.search_again(pair, until);
        }
    }

    /// Ends a swing at a blocker or a clash, or lets it carry on through `target`.
    fn stop(&mut self, index: usize, strike: &Strike, target: ColliderId, reason: EndReason) {
        let (swing, time, subject) =
            (&mut self.swings[index], strike.contact.time, Subject::Collider(target));
        swing.cool_down(subject, NEVER);
        self.journal.note(
            swing.id,
            Note { time, target, subject, until: NEVER, is_hit: false, obstacle: None },
        );
        let carries_on = match reason {
            EndReason::Clashed => swing.rules.through_clashes,
            _ => swing.rules.through_blockers,
        };
        if !carries_on {
            self.finish(index, time, reason);
        }
    }

    fn finish(&mut self, index: usize, time: f64, reason: EndReason) {
        let swing = &mut self.swings[index];
        if !std::mem::replace(&mut swing.is_over, true) {
            self.journal.close(swing.id, Ending { time, reason, planned: swing.end });
            swing.end = time;
            self.events.push(Event::SwingEnded(swing.moment(time), reason));
        }
    }

    /// A blocker between the attacker and the weapon's touching point, if the swing minds.
    fn obstacle(&self, part: &Part, contact: &Contact) -> Option<ColliderId> {
        let (attacker, time) =
            (self.stage.view(self.swings[part.swing].rules.line_from?.index()), contact.time);
        let from = attacker
            .span_at(time)
            .transform_at(time)
            .transform_point3(attacker.hull().ball().center);
        let line = Line(
            Capsule::line(from, (contact.point - contact.normal * contact.depth).glam()).into(),
        );
        let slots =
            self.candidates.pairs[part.targets.clone()].iter().map(|pair| pair.other as usize);
        let in_the_way = slots.filter(|&slot| {
            let view = self.stage.view(slot).delayed(part.delay);
            view.collider().role == Role::Blocker
                && self.stage.collider(part.id.index()).passes_through(view.collider()).is_none()
                && first_contact(&line, &view, [time; 2], self.stage.settings.tolerance)
                    != Outcome::Miss
        });
        in_the_way.map(|slot| self.stage.store.member(slot).id).min()
    }
}

struct Line(Shape);

impl Mover for Line {
    fn shape(&self) -> &Shape {
        &self.0
    }

    fn span_at(&self, time: f64) -> Span<'_> {
        Span::new(Leg::held(Pose::IDENTITY), f64::INFINITY, None, time)
    }
}
