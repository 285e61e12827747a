//! Decides what happens next.
//!
//! Every start and end of a swing or a clip is on one agenda, and so is the first moment at which each
//! pair may touch. The referee takes the earliest. Only then does the solver search a pair, unless the
//! swing has that target on its hit list, and what it finds goes back on the agenda. A contact gives way to
//! [ties](super::ties) that rank higher, and then goes to the swing's rules. The game sees that event, and
//! the next call begins with [`Referee::revise`].

use super::agenda::{Agenda, Due, Task, are_together};
use super::candidates::{Candidates, PairKind};
use super::part::Stage;
use super::sides::Sides;
use crate::motion::NEVER;
use crate::sweep::{Contact, Outcome};
use crate::world::bounds::BodyBounds;
use crate::world::store::{Change, Store};
use crate::world::swings::{Signal, SignalKind, Swings, Windows};
use crate::world::terms::{BodyId, ColliderId, Event, Settings};

/// How far a stretch of a step has been settled. Between steps it is only working memory, kept so that
/// a steady step allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    /// Where the stretch ends.
    pub(super) end: f64,
    pub(super) candidates: Candidates,
    agenda: Agenda,
    /// The time of the last thing on the agenda. While a late swing is caught up, it is before `revised`.
    reached: f64,
    revised: f64,
    /// The notifies and clips' ends in the stretch, unless a change has called them off.
    signals: Vec<Option<Signal>>,
    /// The places of the swings and the slots of the bodies that are being searched afresh.
    changed: [Vec<usize>; 2],
    /// Each weapon that swung in the last step, and when, for drawing.
    swept: Vec<(ColliderId, [f64; 2])>,
}

impl Progress {
    pub(crate) fn end(&self) -> f64 {
        self.end
    }

    pub(crate) fn swept(&self) -> &[(ColliderId, [f64; 2])] {
        &self.swept
    }

    pub(crate) fn forget_swept(&mut self) {
        self.swept.clear();
    }
}

pub(crate) struct Referee<'a> {
    pub settings: &'a Settings,
    pub store: &'a mut Store,
    pub bounds: &'a mut BodyBounds,
    pub swings: &'a mut Swings,
    pub windows: &'a mut Windows,
    pub progress: &'a mut Progress,
}

impl Referee<'_> {
    /// Begins a stretch from now until `end`, in which every swing is new.
    pub(crate) fn begin(&mut self, end: f64) {
        let now = self.store.times().now;
        (self.progress.end, self.progress.reached, self.progress.revised) = (end, now, now);
        self.progress.candidates.clear();
        self.progress.signals.clear();
        // A world that was put back in mid-step leaves some.
        self.progress.agenda.clear();
        self.swings.tidy();
        self.search(true);
    }

    /// Takes in what the game has made of the last event.
    pub(crate) fn revise(&mut self, has_reacted: bool) {
        let concluded = self.swings.conclude(self.store);
        if has_reacted {
            self.search(false);
        }
        // One that this has ended may have hits to report first.
        concluded.into_iter().flatten().for_each(|index| self.plan_swing(index));
    }

    /// The one pass over what has changed: rebuilds what is derived from it, and searches it afresh.
    fn search(&mut self, is_new: bool) {
        let Progress {
            end, candidates, signals, changed: [swings, slots], reached, revised, ..
        } = &mut *self.progress;
        let (now, history, mut most) =
            (self.store.times().now, self.settings.history, Change::State);
        slots.clear();
        self.bounds.rebuild(self.store, history, |slot, change| {
            slots.extend((!is_new).then_some(slot));
            most = most.max(change);
        });
        if most == Change::Colliders {
            self.swings.forget_absent_owners(self.store);
        }
        let first_signal = signals.len();
        self.windows.plan(
            (self.store, history),
            self.swings,
            (*end, is_new),
            |slot, new| match new {
                Some(_) => signals.push(new),
                None => signals.iter_mut().for_each(|old| _ = old.take_if(|old| old.body == slot)),
            },
        );

        let judged = if *reached < *revised { *reached } else { now };
        candidates.judged.resize(self.swings.all().len(), -NEVER);
        swings.clear();
        for index in 0..self.swings.all().len() {
            let (is_changed, swing) = (self.swings.take_change(index), &self.swings.all()[index]);
            let others = [swing.rules.line_from, swing.rules.view_frame].into_iter().flatten();
            // A collider that is gone may have been on any of them.
            let has_changed = |id| {
                self.store.locate(id).ok().is_none_or(|home| slots.binary_search(&home.0).is_ok())
            };
            if is_new
                || is_changed
                || (!slots.is_empty() && swing.parts().chain(others).any(has_changed))
            {
                swings.push(index);
            }
            if swing.has_started {
                let (id, delay) = (swing.id, swing.delay(self.store));
                candidates.judged[index] = candidates.judged[index].max(judged);
                self.swings.journal_mut().note_delay(id, now, delay);
            }
        }
        *revised = now;

        let first_pair = candidates.pairs.len();
        if !(swings.is_empty() && slots.is_empty()) {
            let stage = Stage {
                store: self.store,
                bounds: self.bounds,
                swings: self.swings.all(),
                settings: self.settings,
            };
            candidates.revise(stage, swings, slots, *end);
        }
        (0..self.progress.changed[0].len())
            .for_each(|i| self.plan_swing(self.progress.changed[0][i]));
        (first_pair..self.progress.candidates.pairs.len())
            .for_each(|pair| self.plan_search(pair, -NEVER));
        (first_signal..self.progress.signals.len()).for_each(|index| self.plan_signal(index));
        for (time, (body, key)) in self.swings.timers.plan(self.progress.end, is_new) {
            self.progress.agenda.push(Due {
                time,
                task: Task::Timeout,
                order: [body.map_or(0, BodyId::to_bits), key, 0],
                index: 0,
            });
        }
    }

    fn plan_signal(&mut self, index: usize) {
        let Some(Signal { time, kind, body, layer: (slot, layer) }) = self.progress.signals[index]
        else {
            return;
        };
        let (task, place) = match kind {
            SignalKind::End(place) => (Task::SpanEnd, place),
            SignalKind::Begin(place, _) => (Task::Notify, place),
            _ => (Task::ClipEnd, 0),
        };
        let body = self.store.body(body).id.map_or(0, BodyId::to_bits);
        self.progress.agenda.push(Due {
            time,
            task,
            order: [body, slot.into(), layer << 20 | place as u64],
            index,
        });
    }

    fn give_signal(&mut self, index: usize) -> Option<Event> {
        let (event, next) = self.windows.give(
            self.store,
            self.progress.signals[index].take()?,
            self.progress.end,
        )?;
        self.progress.signals[index] = next;
        self.plan_signal(index);
        Some(event)
    }

    /// The next event of the stretch, and when it comes. With none, the stretch is over.
    pub(crate) fn next(&mut self) -> Option<(Event, f64)> {
        loop {
            if let Some((moment, reason)) = self.swings.take_ended() {
                return Some((Event::SwingEnded(moment, reason), moment.time));
            }
            let Some(due @ Due { time, index, .. }) = self.progress.agenda.pop() else { break };
            // Contacts that begin together need not be in the order of their rounding errors.
            let reached = self.progress.reached;
            self.progress.reached =
                if are_together(time, reached) { time.max(reached) } else { time };
            let event = match due.task {
                Task::Settle => self.swings.settle(index, time),
                Task::End => {
                    self.swings.finish(index, time);
                    None
                }
                Task::SpanEnd | Task::Notify | Task::ClipEnd => self.give_signal(index),
                Task::Timeout => {
                    let [body, key, _] = due.order;
                    self.swings
                        .timers
                        .take(((body != 0).then_some(BodyId::from_bits(body)), key), time)
                        .map(Event::Timeout)
                }
                Task::Start => self.start(index, time),
                Task::Stop | Task::Hit => self.judge(due),
            };
            if let Some(event) = event {
                return Some((event, self.progress.reached));
            }
        }
        let Progress { candidates, swept, .. } = &mut *self.progress;
        let ends = |swing: usize| self.swings.all()[swing].end.time;
        swept.extend(
            candidates
                .parts
                .iter()
                .map(|own| (own.id, [own.times[0], own.times[1].min(ends(own.swing))])),
        );
        None
    }

    pub(super) fn stage(&self) -> Stage<'_> {
        Stage {
            store: self.store,
            bounds: self.bounds,
            swings: self.swings.all(),
            settings: self.settings,
        }
    }

    pub(super) fn sides(&self, pair: usize) -> Sides<'_> {
        Sides::new(self.stage(), &self.progress.candidates, self.progress.candidates.pairs[pair])
    }

    fn plan_swing(&mut self, index: usize) {
        let (swing, end) = (&self.swings.all()[index], self.progress.end);
        let mut plan = |time, task, target: ColliderId| {
            let order = [swing.weapon.id.to_bits(), target.to_bits(), swing.seniority()];
            self.progress.agenda.push(Due { time, task, order, index });
        };
        match swing.has_started {
            false if swing.start.time < end => plan(swing.start.time, Task::Start, swing.weapon.id),
            true if swing.end.time <= end => plan(swing.end.time, Task::End, swing.weapon.id),
            _ => {}
        }
        for (time, target) in swing.settling().filter(|&(time, _)| time <= end) {
            plan(time, Task::Settle, target);
        }
    }

    /// Has a pair searched from a time on, if it may still touch then.
    fn plan_search(&mut self, index: usize, from: f64) {
        let pair = &mut self.progress.candidates.pairs[index];
        let time = pair.doubt[0].max(from);
        pair.outcome = None;
        if time < pair.doubt[1] {
            self.plan_pair(index, time);
        }
    }

    pub(super) fn plan_outcome(&mut self, index: usize, outcome: Outcome) {
        self.progress.candidates.pairs[index].outcome = Some(outcome);
        if let Some(time) = outcome.time() {
            self.plan_pair(index, time);
        }
    }

    /// A search waits where its contact would, so a reaction to one that goes first can spare it.
    fn plan_pair(&mut self, index: usize, time: f64) {
        let Candidates { pairs, parts, .. } = &mut self.progress.candidates;
        let pair = &mut pairs[index];
        let task = if pair.kind == PairKind::Hit { Task::Hit } else { Task::Stop };
        let order = [parts[pair.part as usize].id.to_bits(), pair.target.to_bits(), 0];
        pair.due = time;
        self.progress.agenda.push(Due { time, task, order, index });
    }

    fn start(&mut self, index: usize, time: f64) -> Option<Event> {
        let swing = &self.swings.all()[index];
        (!swing.has_started && !swing.is_over && swing.start.time == time).then(|| {
            let event = self.windows.start(self.store, self.swings, index);
            self.plan_swing(index);
            event
        })
    }

    fn judge(&mut self, due @ Due { time, index: pair, .. }: Due) -> Option<Event> {
        let own = &self.progress.candidates.pairs[pair];
        let outcome = (own.kind != PairKind::Stale && own.due == time).then_some(own.outcome)?;
        let sides = self.sides(pair);
        let free = sides.free_from(time);
        if free > time {
            self.plan_search(pair, free);
            return None;
        }
        let contact = match outcome {
            None => {
                self.plan_outcome(pair, sides.search_from(time));
                return None;
            }
            Some(Outcome::Miss) => return None,
            Some(Outcome::Contact(contact)) => contact,
            Some(Outcome::Unresolved { .. }) => {
                return Some(Event::Unresolved(
                    sides.swing().moment(time),
                    sides.target.member.party(),
                ));
            }
        };
        // Whatever comes of this contact or of one that goes first, the pair is looked at again.
        self.progress.agenda.push(due);
        let (pair, contact) = self.first_of_ties(pair, contact);
        self.align_twins(pair, time);
        self.touch(pair, contact)
    }

    fn touch(&mut self, pair: usize, mut contact: Contact) -> Option<Event> {
        let (sides, time) = (self.sides(pair), contact.time);
        // A weapon that is inside from the swing's start was found just after that.
        let parts = [sides.part].into_iter().chain(sides.rival);
        let starts = parts
            .filter(|own| own.is_first && own.times[0] == time)
            .map(|own| self.swings.all()[own.swing].start.time);
        contact.time = starts.reduce(f64::max).unwrap_or(time.max(self.progress.reached));
        let transforms = sides.transforms(&contact);
        let (strike, swings) = (
            sides.strike(contact, transforms),
            (sides.part.swing, sides.rival.map(|rival| rival.swing)),
        );
        if let Some(waiver) = sides.waiver(&contact, &transforms) {
            let [weapon, target] = [strike.weapon.id, strike.target.id]
                .map(|id| self.store.view(id).map(|view| view.member));
            let (weapon, target) = (weapon.ok()?, target.ok()?);
            self.swings.waive(swings.0, time, (weapon.id, target), waiver);
            if let Some(rival) = swings.1 {
                self.swings.waive(rival, time, (target.id, weapon), waiver);
            }
            return None;
        }
        let event = self.swings.touch(swings, strike, time, self.store);
        if event.is_none() {
            self.plan_swing(swings.0);
        }
        event
    }
}
