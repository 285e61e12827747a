//! The times of recent steps, and values that change from step to step.

use std::collections::VecDeque;

/// When each remembered step begins. The last is the pending step, which begins now.
#[derive(Clone, Debug)]
pub(super) struct Ticks {
    pub starts: VecDeque<f64>,
    /// The number of the step that begins at `starts[0]`.
    pub first: u64,
    /// Nothing from before this step will be asked for, except to bend a curve.
    pub oldest: u64,
    pending: u64,
}

impl Ticks {
    pub(super) fn new(time: f64) -> Self {
        let mut starts = VecDeque::with_capacity(8);
        starts.push_back(time);
        Self::resume(starts, 0, 0)
    }

    /// `starts` must not be empty.
    pub(super) fn resume(starts: VecDeque<f64>, first: u64, oldest: u64) -> Self {
        Self { pending: first + starts.len() as u64 - 1, starts, first, oldest }
    }

    #[inline]
    pub(super) fn now(&self) -> f64 {
        self.starts[self.starts.len() - 1]
    }

    #[inline]
    pub(super) fn pending(&self) -> u64 {
        self.pending
    }

    #[inline]
    pub(super) fn earliest(&self) -> f64 {
        self.starts[0]
    }

    /// When a step begins, if it is remembered.
    #[inline]
    pub(super) fn start(&self, step: u64) -> Option<f64> {
        self.starts.get(usize::try_from(step.checked_sub(self.first)?).ok()?).copied()
    }

    /// The step under way at `time`, or the first that is remembered.
    #[inline]
    pub(super) fn step_at(&self, time: f64) -> u64 {
        // Nearly every call is about the step that is being settled.
        if self.starts.len() > 1 && (self.starts[self.starts.len() - 2]..self.now()).contains(&time)
        {
            return self.pending() - 1;
        }
        self.first + self.starts.partition_point(|&start| start <= time).saturating_sub(1) as u64
    }

    /// Ends the pending step at `end`, and forgets what lies more than `memory` before it began.
    pub(super) fn advance(&mut self, end: f64, memory: f64) {
        while self.first + 1 < self.oldest {
            self.starts.pop_front();
            self.first += 1;
        }
        self.starts.push_back(end);
        self.pending += 1;
        self.oldest = self.step_at(end - memory);
    }
}

/// A value that changes at the start of some steps.
#[derive(Clone, Debug)]
pub(super) struct Changes<T>(pub VecDeque<(u64, T)>);

impl<T> Changes<T> {
    pub(super) const fn new() -> Self {
        Self(VecDeque::new())
    }

    /// Changes the value from the pending step on.
    pub(super) fn set(&mut self, ticks: &Ticks, value: T) {
        self.0.pop_back_if(|(step, _)| *step == ticks.pending());
        while self.0.get(1).is_some_and(|&(step, _)| step < ticks.oldest) {
            self.0.pop_front();
        }
        self.0.push_back((ticks.pending(), value));
    }

    /// The value in a step, if it has been set by then, and the step in which it next changes.
    #[inline]
    pub(super) fn at(&self, step: u64) -> (Option<&T>, Option<u64>) {
        let next = self.0.partition_point(|&(since, _)| since <= step);
        (next.checked_sub(1).map(|i| &self.0[i].1), self.0.get(next).map(|&(since, _)| since))
    }

    pub(super) fn latest(&self) -> Option<&T> {
        self.0.back().map(|(_, value)| value)
    }
}
