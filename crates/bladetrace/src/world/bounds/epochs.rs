//! Every body's extent through the history, in a few parts of it.

use std::ops::Range;

use super::extent::Extent;
use crate::copying::clone_in_place;

pub(super) const COUNT: usize = 8;

/// The oldest comes first, and the last is under way. All but that one span the history.
#[derive(Debug)]
pub(super) struct Epochs {
    starts: [f64; COUNT],
    /// For each, an extent for each slot.
    rows: [Vec<Extent>; COUNT],
}
clone_in_place!(Epochs { starts, rows });

impl Default for Epochs {
    fn default() -> Self {
        Self { starts: [f64::MIN; COUNT], rows: Default::default() }
    }
}

impl Epochs {
    pub(super) fn resize(&mut self, slots: usize) {
        self.rows.iter_mut().for_each(|row| row.resize(slots, Extent::EMPTY));
    }

    /// Begins another if one is due. The bodies have these extents unless they change.
    pub(super) fn begin_step(&mut self, start: f64, history: f64, extents: &Vec<Extent>) {
        if history > 0.0 && (start - self.starts[COUNT - 1]) * (COUNT - 1) as f64 > history {
            self.starts.rotate_left(1);
            self.rows.rotate_left(1);
            self.starts[COUNT - 1] = start;
            self.rows[COUNT - 1].clone_from(extents);
        }
    }

    /// Takes in a body's extent for the step that begins at `start`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn extend(&mut self, slot: usize, start: f64, extent: Extent) {
        let own = &mut self.rows[COUNT - 1][slot];
        *own = if start <= self.starts[COUNT - 1] { extent } else { own.union(extent) };
    }

    /// Takes in what a body does from `since` on. `around` bounds it between two times, of which the
    /// second is infinite for the end of the step.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn update(&mut self, slot: usize, since: f64, around: impl Fn([f64; 2]) -> Extent) {
        let mut end = f64::INFINITY;
        for (&start, row) in self.starts.iter().zip(&mut self.rows).rev() {
            let own = around([start.max(since), end]);
            row[slot] = if since <= start { own } else { row[slot].union(own) };
            if since >= start && start > f64::MIN {
                return;
            }
            end = start;
        }
    }

    /// Those that some times lie in.
    pub(super) fn during(&self, times: [f64; 2]) -> Range<usize> {
        let [first, last] =
            times.map(|time| self.starts[1..].partition_point(|&start| start <= time));
        first..last + 1
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn extent(&self, slot: usize, epochs: Range<usize>) -> Extent {
        self.rows[epochs].iter().fold(Extent::EMPTY, |all, row| all.union(row[slot]))
    }
}
