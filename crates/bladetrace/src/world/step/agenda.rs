//! What is still to happen in a stretch, in order.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::world::terms::ColliderId;

/// What can be due, in the order that settles equal times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// A swing reports the hit that it has been watching.
    Settle,
    End,
    ClipEnd,
    Start,
    /// A pair comes out of a cooldown.
    Search,
    Stop,
    Hit,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Due {
    pub time: f64,
    pub task: Task,
    /// The weapon and the target, since colliders go in the order of adding.
    pub order: [ColliderId; 2],
    /// The place of its swing, its clip's end or its pair.
    pub index: usize,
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

/// Nothing is taken out of it early. What a change has overtaken is passed over when it comes up.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda(BinaryHeap<Reverse<Due>>);

impl Agenda {
    pub(super) fn push(&mut self, due: Due) {
        self.0.push(Reverse(due));
    }

    pub(super) fn pop(&mut self) -> Option<Due> {
        self.0.pop().map(|Reverse(due)| due)
    }
}
