//! What is still to happen in a stretch, in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What can be due, in the order that settles equal times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Task {
    /// A swing reports a hit that has settled.
    Settle,
    End,
    /// A notify's span ends; a notify begins; a clip ends.
    SpanEnd,
    Notify,
    ClipEnd,
    Timeout,
    Start,
    /// A pair with a blocker or a weapon touches, or may begin to.
    Stop,
    /// The same with a hurtbox.
    Hit,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Due {
    pub time: f64,
    pub task: Task,
    /// The ids of the weapon and the target, which go in the order of adding; and the swing's seniority.
    pub order: [u64; 3],
    /// The place of its swing, its signal or its pair.
    pub index: usize,
}

/// Times are told apart down to 2⁻³² s.
fn coarse(time: f64) -> f64 {
    (time * 4_294_967_296.0).round() + 0.0
}

pub(super) fn are_together(a: f64, b: f64) -> bool {
    coarse(a) == coarse(b)
}

/// Orders what is due. Times are given by bits that sort as they do.
type Rank = ([i64; 2], Task, [u64; 3], usize);

fn sortable(time: f64) -> i64 {
    let bits = (time + 0.0).to_bits() as i64;
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// Nothing is taken out of it early. What a change has overtaken is passed over when it comes up.
#[derive(Clone, Debug, Default)]
pub(super) struct Agenda(BinaryHeap<Reverse<(Rank, u64)>>);

impl Agenda {
    pub(super) fn push(&mut self, Due { time, task, order, index }: Due) {
        let times =
            [coarse(time), if task < Task::Stop { time } else { f64::INFINITY }].map(sortable);
        self.0.push(Reverse(((times, task, order, index), time.to_bits())));
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    pub(super) fn pop(&mut self) -> Option<Due> {
        let Reverse(((_, task, order, index), time)) = self.0.pop()?;
        Some(Due { time: f64::from_bits(time), task, order, index })
    }
}
