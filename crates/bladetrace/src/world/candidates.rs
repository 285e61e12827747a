//! Finds, for a stretch of time, the first contact of every pair that may touch.

use std::ops::Range;

use super::active::Active;
use super::extent::Extent;
use super::grid::Grid;
use super::settings::Settings;
use super::store::Store;
use super::ticks::Ticks;
use super::view::View;
use super::{ColliderId, Role};
use crate::motion::Piece;
use crate::shape::Bounds;
use crate::sweep::Outcome;
use crate::sweep::search::{Mover, Stroke, each_piece};

/// What searches read.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub store: &'a Store,
    pub ticks: &'a Ticks,
    pub settings: &'a Settings,
}

impl<'a> Stage<'a> {
    #[inline]
    pub(super) fn view(&self, index: usize) -> View<'a> {
        self.store.view(index, self.ticks)
    }
}

/// One weapon of one swing, while it is live.
#[derive(Debug)]
pub(super) struct Part {
    /// Its place in the list of swings.
    pub swing: usize,
    pub id: ColliderId,
    pub times: [f64; 2],
    pub delay: f64,
    /// Its motion outran the budget at `times[1]`.
    pub is_cut_short: bool,
    pieces: Range<usize>,
    /// Its whole curved sweep, and the start of its clear line.
    extent: Extent,
    /// Its hurtboxes and blockers, in [`Candidates::pairs`].
    pub targets: Range<usize>,
}

/// A part and a collider's slot; or, for a clash, another part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub part: u32,
    pub other: u32,
}

/// Its lists keep their memory from step to step.
#[derive(Debug, Default)]
pub(super) struct Candidates {
    pub parts: Vec<Part>,
    /// Those with a hurtbox or blocker, sorted by part; then the clashes.
    pub pairs: Vec<Pair>,
    pub first_clash: usize,
    /// The first contact of each pair, whatever the cooldowns that begin in this stretch.
    pub outcomes: Vec<Outcome>,
    pieces: Vec<Piece>,
    grid: Grid,
    found: Vec<u32>,
}

impl Candidates {
    pub(super) fn find(&mut self, stage: Stage, swings: &[Active], times: [f64; 2]) {
        self.follow_parts(stage, swings, times);
        self.pairs.clear();
        if !self.parts.is_empty() {
            self.grid.fill(self.parts.iter().map(|part| part.extent));
            self.pair_with_targets(stage, swings, times[1]);
        }
        self.first_clash = self.pairs.len();
        self.pair_with_each_other(stage);
        self.search_pairs(stage);
    }

    fn follow_parts(&mut self, stage: Stage, swings: &[Active], [start, end]: [f64; 2]) {
        let tolerance = stage.settings.tolerance;
        self.parts.clear();
        self.pieces.clear();
        swings.iter().for_each(|swing| stage.store.prefetch(swing.weapon.id.index()));
        for slot in swings.iter().filter_map(|swing| stage.store.slots.get(swing.weapon.id.index()))
        {
            slot.trail.prefetch();
        }
        for (index, swing) in swings.iter().enumerate() {
            let times = [swing.start.max(start), swing.end.min(end)];
            if times[0] >= times[1] {
                continue;
            }
            for id in swing.parts().filter(|&id| stage.store.index(id).is_ok()) {
                let (view, first) = (stage.view(id.index()), self.pieces.len());
                let mut bounds = Bounds::EMPTY;
                let followed = each_piece(&view, times, None, tolerance, |piece| {
                    bounds = bounds.union(piece.bounds());
                    self.pieces.push(piece);
                    true
                });
                if let Some(origin) = swing.rules.line_from {
                    bounds = bounds.union(travels(&stage.view(origin.index()), times));
                }
                self.parts.push(Part {
                    swing: index,
                    id,

                    times: [times[0], followed.err().unwrap_or(times[1])],
                    delay: swing.rules.view_delay,
                    is_cut_short: followed.is_err(),
                    pieces: first..self.pieces.len(),
                    extent: Extent::around(&bounds.grown(tolerance.get())),
                    targets: 0..0,
                });
            }
        }
    }

    /// Looks each owner's run of slots up once, so a fighter far from any swing costs one look.
    fn pair_with_targets(&mut self, stage: Stage, swings: &[Active], end: f64) {
        let (store, looks_back) = (stage.store, self.parts.iter().any(|part| part.delay > 0.0));
        store.each_run(looks_back, |run, extent| {
            self.grid.find(extent, &mut self.found);
            for &index in &self.found {
                let part = &self.parts[index as usize];
                // Most looks find only the fighter's own weapon.
                if run.contains(&part.id.index()) {
                    continue;
                }
                let is_near = |&i: &usize| {
                    store.extent(i, part.delay > 0.0).overlaps(&part.extent)
                        & store.summaries[i].is_target
                };
                for i in run.clone().filter(is_near) {
                    store.prefetch(i);
                    self.pairs.push(Pair { part: index, other: i as u32 });
                }
            }
        });
        self.pairs.retain(|pair| {
            let (part, slot) = (&self.parts[pair.part as usize], &store.slots[pair.other as usize]);
            let [weapon, target] = [part.id, slot.id].map(|id| &store.members[id.index()].collider);
            slot.trail.prefetch();
            // A blocker that the swing has passed through still blocks its clear line.
            let is_spent = target.role == Role::Hurtbox
                && swings[part.swing].free_from(slot.id, target) >= end;
            !is_spent && weapon.passes_through(target).is_none()
        });
        self.pairs.sort_unstable();
        let mut next = 0;
        for run in self.pairs.chunk_by(|a, b| a.part == b.part) {
            self.parts[run[0].part as usize].targets = next..next + run.len();
            next += run.len();
        }
    }

    fn pair_with_each_other(&mut self, stage: Stage) {
        let collider = |part: &Part| &stage.store.members[part.id.index()].collider;
        for (index, part) in self.parts.iter().enumerate() {
            self.grid.find(&part.extent, &mut self.found);
            for &other in &self.found {
                let rival = &self.parts[other as usize];
                let are_rivals = part.id < rival.id && part.swing != rival.swing;
                if are_rivals && collider(part).passes_through(collider(rival)).is_none() {
                    self.pairs.push(Pair { part: index as u32, other });
                }
            }
        }
    }

    fn search_pairs(&mut self, stage: Stage) {
        let mut outcomes = std::mem::take(&mut self.outcomes);
        outcomes.clear();
        outcomes.resize(self.pairs.len(), Outcome::Miss);
        let (with_targets, clashes) = outcomes.split_at_mut(self.first_clash);
        self.search_targets(stage, 0, with_targets);
        for (i, outcome) in clashes.iter_mut().enumerate() {
            *outcome = self.search_from(stage, self.first_clash + i, f64::MIN);
        }
        self.outcomes = outcomes;
    }

    /// Fills in the outcomes of the pairs from `first` on. No pair depends on another or on how
    /// they are split, so threads change nothing.
    fn search_targets(&self, stage: Stage, first: usize, outcomes: &mut [Outcome]) {
        #[cfg(feature = "rayon")]
        if outcomes.len() > 256 {
            let half = outcomes.len() / 2;
            let (left, right) = outcomes.split_at_mut(half);
            rayon::join(
                || self.search_targets(stage, first, left),
                || self.search_targets(stage, first + half, right),
            );
            return;
        }
        let Settings { tolerance, vector_path, .. } = *stage.settings;
        let mut next = 0;
        for run in self.pairs[first..first + outcomes.len()].chunk_by(|a, b| a.part == b.part) {
            let (part, outcomes) =
                (&self.parts[run[0].part as usize], &mut outcomes[next..next + run.len()]);
            let shape = &stage.store.members[part.id.index()].collider.shape;
            let target = |i: usize| stage.view(run[i].other as usize).delayed(part.delay);
            for piece in &self.pieces[part.pieces.clone()] {
                Stroke::new(piece, shape, tolerance).search_many(outcomes, target, vector_path);
            }
            next += run.len();
        }
    }

    /// The other part of a pair that is a clash.
    #[inline]
    pub(super) fn rival(&self, pair: usize) -> Option<&Part> {
        (pair >= self.first_clash).then(|| &self.parts[self.pairs[pair].other as usize])
    }

    /// A pair's first contact at or after `time`.
    pub(super) fn search_from(&self, stage: Stage, pair: usize, time: f64) -> Outcome {
        let Pair { part, other } = self.pairs[pair];
        let part = &self.parts[part as usize];
        let (target, [start, end]) = match self.rival(pair) {
            Some(rival) => (stage.view(rival.id.index()), rival.times),
            None => (stage.view(other as usize).delayed(part.delay), part.times),
        };
        let (start, pieces) = (start.max(time), &self.pieces[part.pieces.clone()]);
        let shape = &stage.store.members[part.id.index()].collider.shape;
        let later = pieces[pieces.partition_point(|piece| piece.end <= start)..].iter();
        later
            .take_while(|piece| piece.start.max(start) < end)
            .map(|piece| piece.during(piece.start.max(start), piece.end.min(end)))
            .map(|piece| Stroke::new(&piece, shape, stage.settings.tolerance).search(&target))
            .find(|outcome| *outcome != Outcome::Miss)
            .unwrap_or(Outcome::Miss)
    }
}

/// Loose bounds around a mover from one time to another.
fn travels(mover: &impl Mover, [mut time, end]: [f64; 2]) -> Bounds {
    let (mut bounds, hull) = (Bounds::EMPTY, mover.hull());
    for _ in 0..crate::sweep::search::MAX_PIECES {
        let span = mover.span_at(time);
        (bounds, time) = (bounds.union(span.ball(&hull).bounds()), span.end);
        if time >= end {
            return bounds;
        }
    }
    Bounds::EVERYWHERE
}
