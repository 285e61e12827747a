//! The broad phase: finds, for a stretch of time, the pairs that may touch.

use std::ops::Range;

use super::active::Active;
use super::extent::Extent;
use super::grid::Grid;
use super::settings::Settings;
use super::store::Store;
use super::ticks::Ticks;
use super::view::View;
use super::{Collider, ColliderId};
use crate::shape::{Bounds, Sleeve};
use crate::sweep::search::cover;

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

    #[inline]
    pub(super) fn collider(&self, index: usize) -> &'a Collider {
        &self.store.members[index].collider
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
    owner: Option<u64>,
    /// Its swing needs a clear line, so blockers count that it does not come near.
    has_line: bool,
    /// Its whole curved sweep.
    pub sleeve: Sleeve,
    /// The same, and the start of its clear line.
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
    grid: Grid,
    clashes: Vec<Pair>,
    /// A part, and the first slot and the end of a run that it is near.
    visits: Vec<[u32; 3]>,
}

impl Candidates {
    pub(super) fn find(&mut self, stage: Stage, swings: &[Active], times: [f64; 2]) {
        self.cover_parts(stage, swings, times);
        self.pairs.clear();
        if !self.parts.is_empty() {
            self.grid.fill(self.parts.iter().map(|part| part.extent));
            self.find_visits(stage);
            self.pair_with_targets(stage);
        }
        self.first_clash = self.pairs.len();
        self.pair_with_each_other(stage);
    }

    fn cover_parts(&mut self, stage: Stage, swings: &[Active], [start, end]: [f64; 2]) {
        self.parts.clear();
        for (index, swing) in swings.iter().enumerate() {
            if let Some(soon) = swings.get(index + 4) {
                stage.store.prefetch(soon.weapon.id.index());
            }
            let times = [swing.start.max(start), swing.end.min(end)];
            if times[0] >= times[1] {
                continue;
            }
            let origin = swing.rules.line_from.map(|id| stage.view(id.index()).even_if_disabled());
            let line = origin
                .and_then(|origin| cover(&origin, times))
                .map_or(Bounds::EMPTY, |cover| cover.bounds);
            for id in swing.parts().filter(|&id| stage.store.index(id).is_ok()) {
                let Some(cover) = cover(&stage.view(id.index()), times) else { continue };
                self.parts.push(Part {
                    swing: index,
                    id,
                    times,
                    delay: swing.rules.view_delay,
                    owner: stage.collider(id.index()).owner,
                    has_line: origin.is_some(),
                    sleeve: cover.sleeve,
                    extent: Extent::around(
                        &cover.bounds.union(line).grown(stage.settings.tolerance.get()),
                    ),
                    targets: 0..0,
                });
            }
        }
    }

    /// Looks each owner's run of slots up once, so a fighter far from any swing costs one look.
    fn find_visits(&mut self, stage: Stage) {
        let looks_back = self.parts.iter().any(|part| part.delay > 0.0);
        self.visits.clear();
        for (run, run_owner) in stage.store.runs.list() {
            self.grid.find(&stage.store.extent(run.clone(), looks_back), |index| {
                // Most looks find only the fighter's own weapon.
                let owner = self.parts[index as usize].owner;
                if owner.is_none() || owner != run_owner {
                    self.visits.push([index, run.start as u32, run.end as u32]);
                }
            });
        }
        self.visits
            .sort_unstable_by_key(|&[part, start, _]| u64::from(part) << 32 | u64::from(start));
        self.visits.dedup();
    }

    fn pair_with_targets(&mut self, stage: Stage) {
        for visits in self.visits.chunk_by(|a, b| a[0] == b[0]) {
            let (part, first) = (&mut self.parts[visits[0][0] as usize], self.pairs.len());
            let (looks_back, margin) = (part.delay > 0.0, stage.settings.tolerance.get());
            for &[index, start, end] in visits {
                for slot in start as usize..end as usize {
                    let extent = stage.store.extent(slot..slot + 1, looks_back);
                    if extent.overlaps(&part.extent)
                        && (part.has_line || !part.sleeve.is_clear_of_box(&extent.bounds(), margin))
                    {
                        self.pairs.push(Pair { part: index, other: slot as u32 });
                    }
                }
            }
            part.targets = first..self.pairs.len();
        }
    }

    fn pair_with_each_other(&mut self, stage: Stage) {
        let collider = |part: &Part| stage.collider(part.id.index());
        for (index, part) in (0..).zip(&self.parts) {
            self.grid.find(&part.extent, |other| {
                let (rival, pair) = (&self.parts[other as usize], Pair { part: index, other });
                if part.id < rival.id
                    && part.swing != rival.swing
                    && !part.sleeve.is_clear_of(&rival.sleeve, stage.settings.tolerance.get())
                    && collider(part).passes_through(collider(rival)).is_none()
                {
                    self.clashes.push(pair);
                }
            });
        }
        self.clashes.sort_unstable();
        self.clashes.dedup();
        self.pairs.append(&mut self.clashes);
    }

    /// The other part of a pair that is a clash.
    #[inline]
    pub(super) fn rival(&self, pair: usize) -> Option<&Part> {
        (pair >= self.first_clash).then(|| &self.parts[self.pairs[pair].other as usize])
    }
}
