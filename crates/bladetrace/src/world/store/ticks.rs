//! The times of recent steps.

use std::collections::VecDeque;

/// When each remembered step begins. The last is the pending step, which begins now.
#[derive(Clone, Debug)]
pub(crate) struct Ticks {
    pub starts: VecDeque<f64>,
    /// The number of the step that begins at `starts[0]`.
    pub first: u64,
    /// Nothing from before this step will be asked for, except to bend a curve.
    pub oldest: u64,
    pending: u64,
}

impl Ticks {
    pub(crate) fn new(time: f64) -> Self {
        let mut starts = VecDeque::with_capacity(8);
        starts.push_back(time);
        Self::resume(starts, 0, 0)
    }

    /// `starts` must not be empty.
    pub(crate) fn resume(starts: VecDeque<f64>, first: u64, oldest: u64) -> Self {
        Self { pending: first + starts.len() as u64 - 1, starts, first, oldest }
    }

    #[inline]
    pub(crate) fn now(&self) -> f64 {
        self.starts[self.starts.len() - 1]
    }

    #[inline]
    pub(crate) fn pending(&self) -> u64 {
        self.pending
    }

    #[inline]
    pub(crate) fn earliest(&self) -> f64 {
        self.starts[0]
    }

    /// When a step begins, if it is remembered.
    #[inline]
    pub(crate) fn start(&self, step: u64) -> Option<f64> {
        self.starts.get(usize::try_from(step.checked_sub(self.first)?).ok()?).copied()
    }

    /// The step under way at `time`, or the first that is remembered.
    #[inline]
    pub(crate) fn step_at(&self, time: f64) -> u64 {
        // Nearly every call is about the step that is being settled.
        if self.starts.len() > 1 && (self.starts[self.starts.len() - 2]..self.now()).contains(&time)
        {
            return self.pending() - 1;
        }
        self.first + self.starts.partition_point(|&start| start <= time).saturating_sub(1) as u64
    }

    /// Ends the pending step at `end`, and forgets what lies more than `memory` before it began.
    pub(crate) fn advance(&mut self, end: f64, memory: f64) {
        while self.first + 1 < self.oldest {
            self.starts.pop_front();
            self.first += 1;
        }
        self.starts.push_back(end);
        self.pending += 1;
        self.oldest = self.step_at(end - memory);
    }
}
