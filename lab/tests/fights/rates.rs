//! Finds the first difference between one fight's logs at two rates.
//!
//! A contact's time is only certain to within the time to close the tolerance, and a reaction carries
//! that on. So times may differ by what the tolerance and the drift measured so far can explain.

use crate::chooser::hides_contacts;
use crate::log::Entry;
use crate::watched::Watched;

/// Times this close are one instant, or a chain of reactions from one. Their order is not in doubt.
pub const INSTANT: f64 = 2e-7;
/// Times further apart always differ, however slow the contact.
const MOST_DRIFT: f64 = 1e-3;
/// About the speed of the fastest tip, in metres a second.
const TOP_SPEED: f64 = 30.0;
/// A touch that is slower than this needs evidence that it is a graze.
const SLOW_TOUCH: f64 = 0.1;
/// How much a slow rate and speed after fast ones can stretch a difference in time.
const MOST_STRETCH: f64 = 24.0;

/// How far two runs can be apart through no fault.
#[derive(Clone, Copy)]
pub struct Doubt {
    tolerance: f64,
    /// The greatest difference so far between the times of an event.
    drift: f64,
}

impl Doubt {
    pub fn distance(&self) -> f64 {
        self.tolerance + TOP_SPEED * self.drift
    }

    /// For anything that was timed from an earlier event.
    pub fn seconds(&self) -> f64 {
        (INSTANT + MOST_STRETCH * self.drift).min(MOST_DRIFT)
    }

    /// Whether the entry's time comes from a search, and not from a start, an end or a jump.
    pub fn is_searched(&self, entry: &Entry) -> bool {
        let contact = entry.event.and_then(|event| event.strike().map(|strike| strike.contact));
        contact.is_some_and(|contact| !contact.started_inside || contact.depth <= self.distance())
    }

    pub fn seconds_of(&self, entry: &Entry) -> f64 {
        let closing = entry.event.and_then(|event| event.strike().map(|s| s.contact.closing_speed));
        let own =
            closing.filter(|_| self.is_searched(entry)).map(|speed| self.distance() / speed.abs());
        (self.seconds() + own.unwrap_or(0.0)).min(MOST_DRIFT)
    }

    fn is_same(&self, a: &Entry, b: &Entry) -> bool {
        let seconds = self.seconds_of(a).max(self.seconds_of(b));
        // A settled hit is given some time after a first touch, whose speed is not known.
        let is_settled = hides_contacts(a.label.cause) && a.label.kind == "Hit" && a.now > a.time();
        let first_touch = if is_settled { self.distance() / SLOW_TOUCH } else { 0.0 };
        a.label == b.label
            && (a.time() - b.time()).abs() <= seconds
            && (a.now - b.now).abs() <= (seconds + first_touch).min(MOST_DRIFT)
    }
}

pub struct Difference {
    /// In each log.
    pub places: [usize; 2],
    pub doubt: Doubt,
    /// Whether two entries had changed places before, in a near-tie, and the game had acted on one.
    pub follows_a_tie: bool,
    pub text: String,
}

pub fn first_difference([a, b]: [&Watched; 2]) -> Option<Difference> {
    let mut doubt = Doubt { tolerance: a.run.tolerance, drift: 0.0 };
    let (mut rest, mut follows_a_tie, mut note) =
        (Vec::from_iter(0..b.log.len()), false, String::new());
    for (place, entry) in a.log.iter().enumerate() {
        let (first, head) = (rest[0], &b.log[rest[0]]);
        // Entries of one moment may change places, as long as nothing comes of it.
        let seconds = doubt.seconds_of(entry) + doubt.seconds_of(head);
        let is_near = |other: &Entry| other.now - head.now <= seconds;
        let mut near = rest.iter().map(|&other| &b.log[other]).take_while(|other| is_near(other));
        let found = near.position(|other| doubt.is_same(entry, other));
        let twin = found.and_then(|_| a.log[place..].iter().find(|own| doubt.is_same(own, head)));
        let text = match found.zip(twin) {
            None => format!("#{place} {entry} against #{first} {head}"),
            Some((found, twin)) => {
                let other = &b.log[rest.remove(found)];
                if found > 0 && (entry.has_changed_the_world() || head.has_changed_the_world()) {
                    let gap = (twin.now - entry.now).max(other.now - head.now);
                    follows_a_tie |= gap > INSTANT || is_open_order(doubt, entry, head);
                    note = format!(", after #{place} {entry} changed places with {head}");
                }
                let drift = (entry.now - other.now).abs().max((entry.time() - other.time()).abs());
                doubt.drift = doubt.drift.max(drift);
                if entry.calls == other.calls {
                    continue;
                }
                let text =
                    format!("at #{place} {entry}, {:?} against {:?}", entry.calls, other.calls);
                return Some(Difference {
                    places: [place, first],
                    doubt,
                    follows_a_tie,
                    text: text + &note,
                });
            }
        };
        return Some(Difference {
            places: [place, first],
            doubt,
            follows_a_tie,
            text: text + &note,
        });
    }
    None
}

/// Whether the guarantee leaves open which comes first. For one weapon's two swings at one target, for
/// times that no search gave, and for late events that are merely given together, it does not.
fn is_open_order(doubt: Doubt, a: &Entry, b: &Entry) -> bool {
    let seconds = doubt.seconds_of(a) + doubt.seconds_of(b);
    let may_move = |own: &Entry, other: &Entry| {
        let is_close = |time: f64| (time - own.time()).abs() <= seconds;
        doubt.is_searched(own) && (is_close(other.time()) || is_close(other.now))
    };
    a.label.parties != b.label.parties && (may_move(a, b) || may_move(b, a))
}
