//! A world whose every call is counted, logged and, if it is refused, checked to change nothing.

use std::collections::BTreeMap;
use std::fmt::Debug;

use bladetrace::{ColliderId, Error, Event, World};

use crate::log::{Entry, Label};
use crate::plan::{Run, digest};
use crate::trace::Trace;

/// Some fifty times what a fight has.
const MAX_ENTRIES: usize = 10_000;

/// Calls a method that changes the world: `call!(watched, set_rate(body, 0.5))`.
macro_rules! call {
    ($watched:ident, $method:ident($($argument:expr),*)) => {
        call!(@ $watched, $method, [] $($argument),*)
    };
    (@ $watched:ident, $method:ident, [$($bound:ident)*] $next:expr $(, $rest:expr)*) => {
        match $next {
            value => call!(@ $watched, $method, [$($bound)* value] $($rest),*),
        }
    };
    (@ $watched:ident, $method:ident, [$($bound:ident)*]) => {{
        $watched.trace.call(stringify!($method), &[$(&$bound),*]);
        $watched.attempt(stringify!($method), |world| world.$method($($bound),*))
    }};
}

/// Ends the run with a fault. Unlike a panic, it prints nothing.
pub fn fail(fault: String) -> ! {
    std::panic::resume_unwind(Box::new(fault))
}

pub trait Answer: Debug {
    fn is_accepted(&self) -> bool;
}

impl<T: Debug> Answer for Result<T, Error> {
    fn is_accepted(&self) -> bool {
        self.is_ok()
    }
}

impl Answer for ColliderId {
    fn is_accepted(&self) -> bool {
        true
    }
}

/// A `cancel` that finds nothing to end must change nothing either.
impl Answer for bool {
    fn is_accepted(&self) -> bool {
        *self
    }
}

/// How often each method or kind of event came to each end.
#[derive(Default)]
pub struct Tally(BTreeMap<(&'static str, Count), u64>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Count {
    Accepted,
    AcceptedAtAnEvent,
    Refused,
    Happened,
    ReactedTo,
}

impl Tally {
    pub fn note(&mut self, name: &'static str, count: Count) {
        *self.0.entry((name, count)).or_default() += 1;
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&key, count)| *self.0.entry(key).or_default() += count);
    }

    pub fn get(&self, name: &str, count: Count) -> u64 {
        self.0.iter().find(|(key, _)| **key == (name, count)).map_or(0, |(_, &times)| times)
    }
}

pub struct Watched {
    pub run: Run,
    pub world: World,
    /// Where the step ends that is under way.
    pub step_end: Option<f64>,
    pub log: Vec<Entry>,
    pub tally: Tally,
    pub trace: Trace,
}

impl Watched {
    pub fn new(run: Run, trace: Trace) -> Self {
        let (world, mut tally) = (run.world().expect("valid settings"), Tally::default());
        tally.note("builder", Count::Accepted);
        Self { run, world, step_end: None, log: Vec::new(), tally, trace }
    }

    pub fn attempt<T: Answer>(
        &mut self,
        name: &'static str,
        call: impl FnOnce(&mut World) -> T,
    ) -> T {
        let before = self.run.meddling.undoes.then(|| self.world.clone());
        let answer = call(&mut self.world);
        self.trace.answer(&answer);
        self.count(name, answer.is_accepted());
        self.entry().calls.push((name, answer.is_accepted()));
        if let Some(before) = before.filter(|_| !answer.is_accepted()) {
            if self.step_end.is_none() && before.to_bytes() != self.world.to_bytes() {
                fail(format!("a refused call changed the world's bytes: {name} gave {answer:?}"));
            }
            self.world = before;
        }
        answer
    }

    /// Keeps a getter's answer, to be compared with another run's.
    pub fn saw(&mut self, name: &'static str, is_accepted: bool, answer: String) {
        self.count(name, is_accepted);
        self.entry().answers.push((name, digest(answer)));
    }

    pub fn count(&mut self, name: &'static str, is_accepted: bool) {
        self.tally.note(name, if is_accepted { Count::Accepted } else { Count::Refused });
        if is_accepted && self.step_end.is_some() {
            self.tally.note(name, Count::AcceptedAtAnEvent);
        }
    }

    pub fn begin_entry(&mut self, label: Label, event: Option<Event>, now: f64) {
        if let Some(last) = self.log.last().filter(|last| now < last.now - 1e-6 || now.is_nan()) {
            fail(format!("the world's time went back: to {now} after {last}"));
        } else if self.log.len() == MAX_ENTRIES {
            fail(format!("the events do not end: {label:?} at {now}"));
        }
        let (calls, answers, bytes, line) = (Vec::new(), Vec::new(), Vec::new(), self.trace.len());
        let entry = Entry { label, event, now, calls, answers, bytes, line };
        self.trace.say(|| format!("#{} {entry}", self.log.len()));
        self.tally.note(label.kind, Count::Happened);
        self.log.push(entry);
    }

    pub fn entry(&mut self) -> &mut Entry {
        self.log.last_mut().expect("a fight begins with a turn")
    }
}
