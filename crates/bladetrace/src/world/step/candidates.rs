//! The broad phase: finds, for a stretch of time, the pairs that may touch.

use std::ops::Range;

use super::grid::Grid;
use crate::shape::{Bounds, Sleeve};
use crate::sweep::cover;
use crate::world::store::{Extent, Store, Ticks, View};
use crate::world::swings::{Active, Subject};
use crate::world::terms::{Collider, ColliderId, Role, Settings};

/// How many colliders are asked for from memory at a time, before they are needed.
pub(super) const AHEAD: usize = 16;

/// The most bodies that share one look into the grid.
const MAX_HUDDLE: usize = 32;

/// What searches read.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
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
        &self.store.member(index).collider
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

impl Part {
    /// Hands `meet` the slot of each hurtbox or blocker of these bodies that it may touch.
    #[inline(always)]
    fn visit(&self, stage: Stage, swing: &Active, bodies: Range<usize>, mut meet: impl FnMut(u32)) {
        for index in bodies {
            // Most looks find only the fighter's own weapon.
            let body = stage.store.body(index);
            let is_foe = body.has_targets && (body.owner.is_none() || body.owner != self.owner);
            if !(is_foe && self.is_near(stage, index)) {
                continue;
            }
            let is_spent = |owner| swing.cooldown(Subject::Owner(owner)) >= self.times[1];
            let is_spent = body.owner.is_some_and(is_spent);
            let is_open = |slot: u32| match stage.collider(slot as usize).role {
                Role::Weapon => false,
                Role::Hurtbox => !is_spent,
                Role::Blocker => true,
            };
            match body.members() {
                // This spares reading the collider before it has been asked for from memory.
                &[only] if !is_spent && body.figure().is_none() => meet(only),
                members => {
                    members.iter().filter(|&&slot| is_open(slot)).for_each(|&slot| meet(slot))
                }
            }
        }
    }

    /// Judges by a body's extent alone.
    #[inline(always)]
    fn is_near(&self, Stage { store, settings, .. }: Stage, body: usize) -> bool {
        let (looks_back, margin) = (self.delay > 0.0, settings.tolerance.get());
        store.extent(body, looks_back).overlaps(&self.extent)
            && (self.has_line || !store.is_clear_of(body, looks_back, &self.sleeve, margin))
    }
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
    /// The parts that one huddle of bodies is near.
    visitors: Vec<u32>,
}

impl Candidates {
    pub(super) fn find(&mut self, stage: Stage, swings: &[Active], times: [f64; 2]) {
        self.cover_parts(stage, swings, times);
        self.pairs.clear();
        if !self.parts.is_empty() {
            self.grid.fill(self.parts.iter().map(|part| part.extent));
            self.pair_with_targets(stage, swings);
        }
        self.first_clash = self.pairs.len();
        self.pair_with_each_other(stage);
    }

    fn cover_parts(&mut self, stage: Stage, swings: &[Active], [start, end]: [f64; 2]) {
        self.parts.clear();
        for (index, swing) in swings.iter().enumerate() {
            if index % AHEAD == 0 {
                let soon = swings[index..].iter().skip(AHEAD).take(AHEAD);
                soon.for_each(|swing| stage.store.prefetch(swing.weapon.id.index()));
            }
            let times = [swing.start.max(start), swing.end.min(end)];
            if times[0] >= times[1] {
                continue;
            }
            let origin = swing.rules.line_from.map(|id| stage.view(id.index()).even_if_disabled());
            let line = origin
                .and_then(|origin| cover(&origin, times))
                .map_or(Bounds::EMPTY, |cover| cover.bounds);
            for id in swing.parts().filter(|&id| stage.store.find(id).is_ok()) {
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

    /// Looks each body up once, so a fighter far from any swing costs one look.
    fn pair_with_targets(&mut self, stage: Stage, swings: &[Active]) {
        let (store, looks_back) = (stage.store, self.parts.iter().any(|part| part.delay > 0.0));
        let (mut next, widest) = (0, 0.5 * self.grid.cell_size());
        while next < store.body_count() {
            // Bodies that were added together tend to lie together, and then share a look.
            let (first, mut huddle) = (next, store.extent(next, looks_back));
            next += 1;
            while next < store.body_count().min(first + MAX_HUDDLE) {
                let wider = huddle.union(store.extent(next, looks_back));
                if !wider.fits_in(widest) {
                    break;
                }
                (huddle, next) = (wider, next + 1);
            }
            self.visitors.clear();
            self.grid.find(&huddle, |index| self.visitors.push(index));
            if self.visitors.len() > 1 {
                self.visitors.sort_unstable();
                self.visitors.dedup();
            }
            for &index in &self.visitors {
                let part = &self.parts[index as usize];
                part.visit(stage, &swings[part.swing], first..next, |other| {
                    self.pairs.push(Pair { part: index, other });
                });
            }
        }
        self.pairs.sort_unstable_by_key(|pair| u64::from(pair.part) << 32 | u64::from(pair.other));
        let mut next = 0;
        for own in self.pairs.chunk_by(|a, b| a.part == b.part) {
            self.parts[own[0].part as usize].targets = next..next + own.len();
            next += own.len();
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
