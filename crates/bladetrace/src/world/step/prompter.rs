//! Keeps a replay to its recording, where the recorded game reacted to a contact. The replay finds
//! that contact a little sooner or later, but the game's changes come at their recorded time.

use crate::world::swings::{Active, Watch};
use crate::world::terms::{ColliderId, SwingId};

/// A hit may settle this many seconds later than the recording has it.
const SLACK: f64 = 1e-3;

/// It is empty outside a replay.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prompter {
    /// The swing, the weapon and the target of each contact that must come by the step's end.
    pub awaited: Vec<(SwingId, ColliderId, ColliderId)>,
    /// The slots of bodies whose other contacts wait for a reaction, with its time.
    pub hushed: Vec<(u32, f64)>,
}

impl Prompter {
    /// Whether these two touch by the step's end, if they are within the tolerance then.
    pub(super) fn expects(&self, weapon: ColliderId, target: ColliderId) -> bool {
        self.awaited.iter().any(|awaited| (awaited.1, awaited.2) == (weapon, target))
    }

    /// When a swing reports a hit that it watches, in a stretch that lasts until `end`.
    pub(super) fn settles_at(&self, swing: &Active, watch: &Watch, end: f64) -> f64 {
        let time = watch.until.min(swing.end);
        let is_due = time - end < SLACK && self.awaits(swing.id, watch.strike.target.id);
        if is_due { time.min(end) } else { time }
    }

    fn awaits(&self, swing: SwingId, target: ColliderId) -> bool {
        self.awaited.iter().any(|awaited| (awaited.0, awaited.2) == (swing, target))
    }

    /// The time from which a contact between two bodies counts.
    pub(super) fn free_from(&self, swing: SwingId, target: ColliderId, bodies: [u32; 2]) -> f64 {
        let is_awaited = self.awaits(swing, target);
        let own = self.hushed.iter().filter(|(body, _)| !is_awaited && bodies.contains(body));
        own.fold(f64::MIN, |latest, &(_, until)| latest.max(until))
    }
}
