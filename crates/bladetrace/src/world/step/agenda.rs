//! What is still to happen in a stretch, in order.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// What can be due, in the order that settles equal times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// A swing reports a hit that has settled.
    Settle,
    End,
    ClipEnd,
    Start,
    /// A pair may begin to touch, or comes out of a cooldown.
    Search,
    Stop,
    Hit,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Due {
    pub time: f64,
    pub task: Task,
    /// The ids of the weapon and the target, which go in the order of adding; and the swing's seniority.
    pub order: [u64; 3],
    /// The place of its swing, its clip's end or its pair.
    pub index: usize,
}

/// Times are told apart down to 2⁻³² s. Adding zero makes -0 and 0 the same.
fn coarse(time: f64) -> f64 {
    (time * 4_294_967_296.0).round() + 0.0
}

pub(super) fn are_together(a: f64, b: f64) -> bool {
    coarse(a) == coarse(b)
}

impl Ord for Due {
    fn cmp(&self, other: &Self) -> Ordering {
        let fine = |due: &Self| if due.task < Task::Stop { due.time + 0.0 } else { f64::INFINITY };
        let rest = |due: &Self| (due.task, due.order, due.index);
        coarse(self.time)
            .total_cmp(&coarse(other.time))
            .then_with(|| fine(self).total_cmp(&fine(other)))
            .then_with(|| rest(self).cmp(&rest(other)))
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

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn pop(&mut self) -> Option<Due> {
        self.0.pop().map(|Reverse(due)| due)
    }
}
