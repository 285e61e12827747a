//! What a run leaves behind to be compared: its events and turns, in order.

use std::fmt;

use bladetrace::{EndReason, Event, Notify};

/// An event by user values alone, since ids may depend on the rate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label {
    pub kind: &'static str,
    /// The user value of a swing or a layer; a turn's number.
    pub cause: u64,
    /// The weapon and the target; for a clip, its owner and its slot.
    pub parties: [u64; 2],
}

impl Label {
    /// All but `Unresolved`: no fight here is wild enough to use up a budget.
    pub const KINDS: [&str; 15] = [
        "Notify",
        "NotifyBegan",
        "NotifyEnded",
        "Timeout",
        "Hit",
        "Blocked",
        "Clash",
        "SwingStarted",
        "ClipEnded",
        "SwingEnded(Finished)",
        "SwingEnded(Blocked)",
        "SwingEnded(Clashed)",
        "SwingEnded(MaxHits)",
        "SwingEnded(Cancelled)",
        "SwingEnded(Removed)",
    ];

    pub fn of(event: &Event) -> Self {
        let (kind, cause, parties) = match event {
            Event::Hit(s) => ("Hit", s.swing_user, [s.weapon.user, s.target.user]),
            Event::Blocked(s) => ("Blocked", s.swing_user, [s.weapon.user, s.target.user]),
            Event::Clash(s) => ("Clash", s.swing_user, [s.weapon.user, s.target.user]),
            Event::SwingStarted(at) => ("SwingStarted", at.swing_user, [at.weapon.user, 0]),
            Event::SwingEnded(at, reason) => (ending(*reason), at.swing_user, [at.weapon.user, 0]),
            Event::Unresolved(at, by) => ("Unresolved", at.swing_user, [at.weapon.user, by.user]),
            Event::ClipEnded(end) => ("ClipEnded", end.user, [end.owner, end.slot.into()]),
            Event::Notify(own) => ("Notify", own.user, notifier(own)),
            Event::NotifyBegan(own) => ("NotifyBegan", own.user, notifier(own)),
            Event::NotifyEnded(own) => ("NotifyEnded", own.user, notifier(own)),
            Event::Timeout(own) => ("Timeout", own.key, [0; 2]),
            _ => unimplemented!("{event:?}"),
        };
        Self { kind, cause, parties }
    }
}

fn notifier(notify: &Notify) -> [u64; 2] {
    [notify.owner, 100 * u64::from(notify.slot) + notify.name.as_str().len() as u64]
}

fn ending(reason: EndReason) -> &'static str {
    match reason {
        EndReason::Finished => "SwingEnded(Finished)",
        EndReason::Blocked => "SwingEnded(Blocked)",
        EndReason::Clashed => "SwingEnded(Clashed)",
        EndReason::MaxHits => "SwingEnded(MaxHits)",
        EndReason::Cancelled => "SwingEnded(Cancelled)",
        EndReason::Removed => "SwingEnded(Removed)",
        _ => unimplemented!("{reason:?}"),
    }
}

/// An event or a turn, with what the game did until the next.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: Label,
    /// A turn has none.
    pub event: Option<Event>,
    /// The world's time then. A late or a settled event's own is earlier.
    pub now: f64,
    /// Each call that could change the world, and whether it was accepted.
    pub calls: Vec<(&'static str, bool)>,
    /// Each getter, and a digest of its answer.
    pub answers: Vec<(&'static str, u64)>,
    /// The world as saved after a turn's calls, if the run is one that is compared bit for bit.
    pub bytes: Vec<u8>,
    /// How long the trace was before it.
    pub line: usize,
}

impl Entry {
    pub fn time(&self) -> f64 {
        self.event.map_or(self.now, |event| event.time())
    }

    pub fn has_changed_the_world(&self) -> bool {
        self.calls.iter().any(|&(_, is_accepted)| is_accepted)
    }

    pub fn is_rejected(&self) -> bool {
        self.calls.contains(&("reject", true))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Label { kind, cause, parties } = self.label;
        let Some(event) = self.event else { return write!(f, "turn {cause} at {:.9}", self.now) };
        write!(f, "{kind} {parties:?} of {cause} at {:.9}", event.time())?;
        if self.now != event.time() {
            write!(f, ", given at {:.9}", self.now)?;
        }
        match event.strike().map(|strike| strike.contact) {
            Some(contact) if contact.started_inside => write!(f, ", {:.2e} deep", contact.depth),
            Some(contact) => write!(f, ", closing at {:.2e}", contact.closing_speed),
            None => Ok(()),
        }
    }
}
