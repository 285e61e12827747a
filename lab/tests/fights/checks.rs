//! What is demanded of one fight.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bladetrace::{ColliderId, Event};

use crate::game::{message, play};
use crate::log::{Entry, Label};
use crate::plan::{Meddling, Run, dice};
use crate::trace::Trace;
use crate::watched::{Tally, Watched};
use crate::{rates, ties};

pub struct Fault {
    /// The kind of fault, a colon, and the first difference.
    pub summary: String,
    /// The calls and events that led to it, if they were traced.
    pub story: String,
}

/// One fight under one check.
pub struct Trial {
    pub seed: u64,
    pub is_traced: bool,
    pub tally: Tally,
    /// The near-tie that explains a difference.
    pub excuse: Option<&'static str>,
}

impl Trial {
    fn play(&mut self, run: Run) -> Result<Watched, Fault> {
        let played = play(run, Trace::new(self.is_traced));
        self.tally.add(&played.watched.tally);
        match played.fault {
            Some(summary) => Err(Fault { summary, story: story(&played.watched, 0, usize::MAX) }),
            None => Ok(played.watched),
        }
    }

    pub fn rates(&mut self) -> Result<(), Fault> {
        let [slow, others @ ..] = Run::at_three_rates(self.seed);
        let slow = self.play(slow)?;
        for other in others {
            let other = self.play(other)?;
            let Some(difference) = rates::first_difference([&slow, &other]) else { continue };
            let Some(excuse) = ties::excuse([&slow, &other], &difference) else {
                let [a, b] = [&slow, &other].map(|watched| watched.run.rate);
                let summary = format!(
                    "the events depend on the rate: at {a:.2} and {b:.2} Hz, {}",
                    difference.text
                );
                return Err(Fault { summary, story: stories([&slow, &other], difference.places) });
            };
            self.excuse = Some(excuse);
            if self.is_traced {
                println!("excused as {excuse}: {}", difference.text);
            }
        }
        Ok(())
    }

    /// One run has both kinds of meddling, and only a fault is put down to one of them.
    pub fn copies_and_refusals(&mut self) -> Result<(), Fault> {
        let plain = self.play(Run::posed(self.seed))?;
        let mut unseen = |what: &str, undoes, copies| {
            let named =
                |fault: Fault| Fault { summary: format!("{what}, {}", fault.summary), ..fault };
            self.unseen(&plain, Meddling { undoes, copies }).map_err(named)
        };
        unseen("after copies and refused calls", true, true).or_else(|fault| {
            unseen("after copies", false, true)?;
            unseen("in a clone from before a refused call", true, false).and(Err(fault))
        })
    }

    /// The same events, answers and bytes as without the meddling.
    fn unseen(&mut self, plain: &Watched, meddling: Meddling) -> Result<(), Fault> {
        let meddled = self.play(Run { meddling, ..plain.run })?;
        // Each log ends with the last turn, so a shorter one differs within its length.
        let mut pairs = plain.log.iter().zip(&meddled.log).enumerate();
        match pairs.find_map(|(place, (a, b))| Some((place, difference(a, b)?))) {
            Some((place, summary)) => {
                Err(Fault { summary, story: stories([plain, &meddled], [place; 2]) })
            }
            None => Ok(()),
        }
    }

    pub fn recording(&mut self) -> Result<(), Fault> {
        let dice = &mut dice((self.seed, "recording"));
        let (record, fps) = (dice.pick(&[0.2, 0.5, 9.0]), dice.pick(&[0.6, 11.0, 30.0, 144.0]));
        let live = self.play(Run { record, ..Run::posed(self.seed) })?;
        let fault = |summary, place| Fault { summary, story: story(&live, 0, place) };
        let replayed = catch_unwind(AssertUnwindSafe(|| live.world.recording()?.run(fps)))
            .map_err(|panic| fault(format!("the replay panics: {}", message(panic)), usize::MAX))?
            .map_err(|error| fault(format!("the replay fails: {error}"), usize::MAX))?;
        let is_recorded = |event: &Event| event.time() >= live.world.time() - record;
        let mut replayed = replayed.into_iter().filter(is_recorded);
        for (place, entry) in live.log.iter().enumerate().filter(|(_, entry)| !entry.is_rejected())
        {
            let Some(event) = entry.event.filter(is_recorded) else { continue };
            let summary = match replayed.next() {
                Some(other) if bits(other) == bits(event) => continue,
                Some(other) if Label::of(&other) == entry.label => {
                    format!(
                        "the replay has other bits: #{place} is {event:?}, replayed as {other:?}"
                    )
                }
                other => {
                    let other = other.map(|other| (Label::of(&other), other.time()));
                    format!("the replay has other events: for #{place} {entry}, {other:?}")
                }
            };
            return Err(fault(summary, place));
        }
        let extra =
            |event| fault(format!("the replay has other events: it adds {event:?}"), usize::MAX);
        replayed.next().map(extra).map_or(Ok(()), Err)
    }
}

fn difference(a: &Entry, b: &Entry) -> Option<String> {
    fn first<T: PartialEq + Copy>(a: &[T], b: &[T]) -> Option<usize> {
        (0..a.len().max(b.len())).find(|&i| a.get(i) != b.get(i))
    }
    let [left, right] = [a, b].map(|entry| format!("{:?}", (entry.label, entry.event, entry.now)));
    if a.label != b.label {
        Some(format!("it goes on to other events: {a} against {b}"))
    } else if left != right {
        Some(format!("it goes on to other bits: {left} against {right}"))
    } else if let Some(i) = first(&a.calls, &b.calls) {
        Some(format!(
            "it accepts other calls: {:?} against {:?} after {a}",
            a.calls.get(i),
            b.calls.get(i)
        ))
    } else if let Some(i) = first(&a.answers, &b.answers) {
        Some(format!(
            "a getter answers otherwise: {:?} after {a}",
            a.answers.get(i).map(|answer| answer.0)
        ))
    } else {
        // The header's length and checksum would always differ first.
        let [left, right] = [a, b].map(|entry| entry.bytes.get(20..).unwrap_or_default());
        let (place, sizes) = (20 + first(left, right)?, [a.bytes.len(), b.bytes.len()]);
        Some(format!("it goes on to other bytes: from byte {place} of {sizes:?}, after {a}"))
    }
}

/// All of an event but for its colliders' ids, which a recording gives anew.
fn bits(mut event: Event) -> String {
    let parties = match &mut event {
        Event::Hit(s) | Event::Blocked(s) | Event::Clash(s) => vec![&mut s.weapon, &mut s.target],
        Event::SwingStarted(at) | Event::SwingEnded(at, _) => vec![&mut at.weapon],
        Event::Unresolved(at, target) => vec![&mut at.weapon, target],
        _ => vec![],
    };
    parties.into_iter().for_each(|party| party.id = ColliderId::from_bits(0));
    format!("{event:?}")
}

/// The trace from one entry to a little past another.
fn story(watched: &Watched, from: usize, to: usize) -> String {
    let line = |place: usize| watched.log.get(place).map_or(usize::MAX, |entry| entry.line);
    let lines =
        watched.trace.lines(line(from).min(watched.trace.len()), line(to.saturating_add(3)));
    format!("\n{:?}\n{lines}", watched.run)
}

/// Two runs make the same moves until they differ, so the second is told from shortly before.
fn stories([a, b]: [&Watched; 2], places: [usize; 2]) -> String {
    let from = if b.run.meddling == Meddling::default() { places[1].saturating_sub(6) } else { 0 };
    story(a, 0, places[0]) + &story(b, from, places[1])
}
