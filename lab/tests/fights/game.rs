//! Plays one run of a fight: moves at each turn, steps between them, and reacts to events.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{LazyLock, mpsc};
use std::time::Duration;

use bladetrace::Event;

use crate::chooser::{Chooser, Topic, generation};
use crate::copies::Copier;
use crate::log::Label;
use crate::moves::{self, MOVES, Move, OPENING};
use crate::plan::{Run, dice};
use crate::poses;
use crate::roster::{Known, Roster};
use crate::trace::Trace;
use crate::watched::{Count, Watched, fail};

/// Reactions make events. Those of this generation get none, so that a chain of them ends.
const LAST_GENERATION: u64 = 3;
/// Some thousand times what a run takes.
const PATIENCE: Duration = Duration::from_secs(60);

static SKIPPED: LazyLock<String> = LazyLock::new(|| std::env::var("SKIP").unwrap_or_default());

/// A run, as far as it got.
pub struct Played {
    pub watched: Watched,
    pub fault: Option<String>,
}

/// Plays on a thread of its own. If that hangs it cannot be stopped, so the whole process ends.
pub fn play(run: Run, trace: Trace) -> Played {
    let ((sender, receiver), lines) = (mpsc::channel(), trace.clone());
    std::thread::spawn(move || {
        let (w, copier) = (Watched::new(run, trace), Copier::new(run.seed));
        let mut game = Game { w, copier, roster: Roster::default(), counts: BTreeMap::new() };
        let fault = catch_unwind(AssertUnwindSafe(|| game.fight())).err().map(message);
        sender.send(Played { watched: game.w, fault }).ok();
    });
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|error| {
        // The test's own output would be lost.
        let text =
            format!("{}seed {} hangs ({error}): {run:?}\n", lines.lines(0, usize::MAX), run.seed);
        std::io::Write::write_all(&mut std::io::stderr(), text.as_bytes()).ok();
        std::process::exit(1)
    })
}

pub fn message(panic: Box<dyn std::any::Any + Send>) -> String {
    let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
    text.or_else(|| panic.downcast_ref().cloned()).unwrap_or_else(|| "a panic".into())
}

struct Game {
    w: Watched,
    copier: Copier,
    roster: Roster,
    /// How often each event has happened.
    counts: BTreeMap<Label, u64>,
}

impl Game {
    /// There is no answer once it has halted.
    fn fight(&mut self) -> Option<()> {
        let (run, turns) = (self.w.run, self.w.run.turns());
        let mut ticks = (1..).map(|tick| turns[0] + f64::from(tick) / run.rate).peekable();
        for (number, &next) in turns[1..].iter().enumerate() {
            let dice = &mut dice((run.seed, "stretch", number));
            self.turn(number, dice.pick(&[1, 2, 3, 5]));
            // Until the next turn, the game takes its events one at a time or a step at a time.
            let is_reacting = dice.chance(0.85);
            if dice.chance(0.1) {
                self.whole_step(self.w.world.time(), true)?;
            }
            while let Some(end) = ticks.next_if(|&end| end < next) {
                self.step(end, is_reacting, true)?;
            }
            self.step(next, is_reacting, false)?;
        }
        self.turn(turns.len() - 1, 0);
        Some(())
    }

    fn turn(&mut self, number: usize, moves: usize) {
        let label = Label { kind: "turn", cause: number as u64, parties: [0; 2] };
        self.w.begin_entry(label, None, self.w.world.time());
        let opening = if number == 0 { &OPENING[..] } else { &[] };
        for (place, &chosen) in opening.iter().enumerate() {
            self.make(Some(chosen), ("opening", place), &Topic::default(), true);
            self.roster.refresh(&self.w.world);
        }
        for place in 0..moves {
            self.roster.refresh(&self.w.world);
            self.make(None, (label, place), &Topic::default(), false);
            self.copier.meddle(&mut self.w, 0.2);
        }
        self.roster.refresh(&self.w.world);
        if self.w.run.is_posed {
            let bytes = self.w.world.to_bytes();
            self.w.entry().bytes =
                bytes.unwrap_or_else(|error| fail(format!("saving fails: {error}")));
        }
    }

    /// Makes a move, by default a random one. It has its own dice, so leaving it out changes no other.
    fn make(&mut self, chosen: Option<Move>, key: impl Hash, topic: &Topic, is_careful: bool) {
        let mut dice = dice((self.w.run.seed, key));
        let place = dice.index(MOVES.iter().map(|(weight, ..)| weight).sum());
        let mut all = MOVES.iter().flat_map(|row| std::iter::repeat_n(row, row.0));
        let &(_, name, random) = all.nth(place).expect("a place within the weights");
        if chosen.is_none() && SKIPPED.split(',').any(|skipped| skipped == name) {
            return;
        }
        let (roster, now, history) = (&mut self.roster, self.w.world.time(), self.w.run.history);
        let chooser = &mut Chooser { dice, roster, topic, now, history, is_careful };
        chosen.unwrap_or(random)(&mut self.w, chooser);
    }

    fn step(&mut self, end: f64, is_reacting: bool, may_round: bool) -> Option<()> {
        if self.w.run.is_posed {
            poses::for_step(&mut self.w, &self.roster, end);
        }
        let probability = 3.0 / self.w.run.rate;
        self.copier.meddle(&mut self.w, probability);
        match is_reacting {
            true => self.event_by_event(end, true),
            false => self.whole_step(end, may_round),
        }
    }

    fn whole_step(&mut self, end: f64, may_round: bool) -> Option<()> {
        if self.w.run.halt_at.is_some() {
            return self.event_by_event(end, false);
        }
        let (name, seconds) =
            (if may_round { "step" } else { "step_to" }, end - self.w.world.time());
        self.w.trace.call(name, &[if may_round { &seconds } else { &end }]);
        let events = if may_round { self.w.world.step(seconds) } else { self.w.world.step_to(end) };
        let events =
            events.unwrap_or_else(|error| fail(format!("a step is refused: {error}"))).to_vec();
        self.w.count(name, true);
        events.into_iter().for_each(|event| self.note(event, None));
        Some(())
    }

    fn event_by_event(&mut self, end: f64, is_reacting: bool) -> Option<()> {
        self.w.trace.say(|| format!("  events until {end}"));
        let refused = |error| fail(format!("a step is refused: {error}"));
        let mut kept = Vec::new();
        while let Some(event) = self.w.world.next_event(end).unwrap_or_else(refused) {
            self.w.count("next_event", true);
            self.w.step_end = Some(end);
            self.note(event, is_reacting.then(|| self.w.world.time()));
            if self.w.run.halt_at == Some(self.w.log.len() - 1) {
                return None;
            }
            self.copier.meddle(&mut self.w, 0.05);
            if is_reacting {
                self.react(&event);
            }
            kept.extend((!self.w.entry().is_rejected()).then_some(event));
            // Which events go without a reaction then depends on the rate.
            if self.w.run.is_posed && dice((self.w.run.seed, self.w.log.len())).chance(0.01) {
                self.w.trace.call("step_to", &[&end]);
                let all = self.w.world.step_to(end).map(<[_]>::to_vec);
                let all = all.unwrap_or_else(|error| fail(format!("a step is refused: {error}")));
                for &event in all.iter().skip(kept.len()) {
                    self.note(event, None);
                    kept.push(event);
                }
                break;
            }
        }
        self.w.step_end = None;
        self.w.count("events", true);
        if self.w.world.events() != kept {
            fail(format!("`events` differs from what was given: in the step to {end}"));
        }
        Some(())
    }

    /// After a whole step, the time at which the world stood at an event is not known.
    fn note(&mut self, event: Event, now: Option<f64>) {
        let label = Label::of(&event);
        let now = now.unwrap_or_else(|| self.w.entry().now.max(event.time()));
        self.w.begin_entry(label, Some(event), now);
        *self.counts.entry(label).or_default() += 1;
        if let Event::SwingStarted(moment) = event {
            self.w.trace.answer(&moment.swing);
            self.roster.swings.new.insert([moment.swing_user, moment.weapon.user], moment.swing);
        }
    }

    /// The choice depends on the event's label and on how often that has happened.
    fn react(&mut self, event: &Event) {
        let label = Label::of(event);
        let (key, topic) = ((label, self.counts[&label]), self.topic(event));
        if topic.generation > LAST_GENERATION {
            return;
        }
        let dice = &mut dice((self.w.run.seed, key));
        let moves = match event.strike() {
            Some(_) => dice.pick(&[0, 0, 1, 1, 2, 3]),
            None => dice.pick(&[0, 0, 0, 0, 0, 1, 1, 2]),
        };
        let rejection =
            (event.strike().is_some() && dice.chance(0.1)).then(|| dice.index(moves + 1));
        for place in 0..=moves {
            if rejection == Some(place) {
                self.make(Some(moves::reject), key, &topic, false);
            }
            if place < moves {
                self.make(None, (key, place), &topic, false);
                self.copier.meddle(&mut self.w, 0.1);
            }
        }
        if self.w.entry().has_changed_the_world() {
            self.w.tally.note(label.kind, Count::ReactedTo);
        }
    }

    fn topic(&self, event: &Event) -> Topic {
        let (ids, swing, mut bodies) = match event {
            Event::SwingStarted(at) | Event::SwingEnded(at, _) => {
                (vec![at.weapon.id], Some(at.swing), vec![])
            }
            Event::ClipEnded(end) => (vec![], None, vec![end.body]),
            Event::Notify(own) | Event::NotifyBegan(own) | Event::NotifyEnded(own) => {
                (vec![], None, vec![own.body])
            }
            Event::Timeout(own) => (vec![], None, Vec::from_iter(own.body)),
            _ => match event.strike() {
                Some(strike) => {
                    (vec![strike.weapon.id, strike.target.id], Some(strike.swing), vec![])
                }
                None => Default::default(),
            },
        };
        let colliders: Vec<_> =
            ids.into_iter().filter_map(|id| Known::of(&self.w.world, id)).collect();
        bodies.extend(colliders.iter().filter_map(|known| known.body));
        let generation = generation(Label::of(event).cause) + 1;
        Topic { colliders, bodies, swing, generation }
    }
}
