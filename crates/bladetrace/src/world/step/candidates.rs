//! The broad phase: finds, for a stretch of time, the pairs that may touch.

use super::grid::Grid;
use super::part::{Part, Stage};
use crate::world::swings::Active;

/// How many colliders are asked for from memory at a time, before they are needed.
pub(super) const AHEAD: usize = 16;
/// The most bodies that share one look into the grid.
const MAX_HUDDLE: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub part: u32,
    /// A collider's slot; or, for a clash, another part.
    pub other: u32,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Target,
    Clash,
    /// A clash in which the part is met where the other's delay shows it.
    ClashWithPastPart,
    /// The same the other way round.
    ClashWithPastOther,
    /// A change has overtaken it.
    Stale,
}

/// Its lists keep their memory from step to step.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    pub parts: Vec<Part>,
    /// Those with a hurtbox or blocker, sorted by part; then the clashes; then any that changes add.
    pub pairs: Vec<Pair>,
    pub first_clash: usize,
    /// The stretch.
    pub times: [f64; 2],
    grid: Grid,
    clashes: Vec<Pair>,
    /// The parts that one huddle of bodies is near.
    visitors: Vec<u32>,
}

impl Candidates {
    pub(super) fn find(&mut self, stage: Stage, swings: &[Active], times: [f64; 2]) {
        self.times = times;
        self.parts.clear();
        for (index, swing) in swings.iter().enumerate() {
            if index % AHEAD == 0 {
                let soon = swings[index..].iter().skip(AHEAD).take(AHEAD);
                soon.for_each(|swing| stage.store.prefetch(swing.weapon.id.index()));
            }
            Part::cover(stage, index, swing, times, &mut self.parts);
        }
        self.pairs.clear();
        if !self.parts.is_empty() {
            self.grid.fill(self.parts.iter().map(|part| part.extent));
            self.pair_with_targets(stage, swings);
        }
        self.first_clash = self.pairs.len();
        self.pair_with_each_other(stage);
    }

    /// Looks each body up once, so a fighter far from any swing costs one look.
    fn pair_with_targets(&mut self, stage: Stage, swings: &[Active]) {
        let (store, looks_back) = (stage.store, self.parts.iter().any(|part| part.looks_back));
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
                    self.pairs.push(Pair { part: index, other, kind: Kind::Target });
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
        for index in 0..self.parts.len() as u32 {
            let (part, mut has_twin) = (&self.parts[index as usize], false);
            self.grid.find(&part.extent, |other| {
                let rival = &self.parts[other as usize];
                has_twin |= rival.id == part.id && other != index;
                if part.id < rival.id {
                    clashes(stage, &self.parts, [index, other], &mut self.clashes);
                }
            });
            self.parts[index as usize].has_twin = has_twin;
        }
        self.clashes.sort_unstable();
        self.clashes.dedup();
        self.pairs.append(&mut self.clashes);
    }

    #[inline]
    pub(super) fn part(&self, pair: usize) -> &Part {
        &self.parts[self.pairs[pair].part as usize]
    }

    /// The other part of a pair that is a clash.
    #[inline]
    pub(super) fn rival(&self, pair: usize) -> Option<&Part> {
        let Pair { other, kind, .. } = self.pairs[pair];
        (!matches!(kind, Kind::Target | Kind::Stale)).then(|| &self.parts[other as usize])
    }

    /// The places of all the pairs that a part is in, on either side.
    pub(super) fn pairs_of(&self, part: usize) -> impl Iterator<Item = usize> {
        let listed = self.parts[part].targets.clone().chain(self.first_clash..self.pairs.len());
        listed.filter(move |&pair| match self.pairs[pair] {
            Pair { kind: Kind::Stale, .. } => false,
            Pair { part: own, kind: Kind::Target, .. } => own as usize == part,
            Pair { part: own, other, .. } => [own, other].contains(&(part as u32)),
        })
    }
}

/// Adds the ways in which two parts may clash. The first must have the lower id.
#[inline]
pub(super) fn clashes(
    stage: Stage,
    parts: &[Part],
    [part, other]: [u32; 2],
    pairs: &mut Vec<Pair>,
) {
    let (a, b) = (&parts[part as usize], &parts[other as usize]);
    let is_clear = || {
        !(a.is_displaced || b.is_displaced)
            && a.sleeve.is_clear_of(&b.sleeve, stage.settings.tolerance.get())
    };
    let [first, second] = [a, b].map(|part| stage.collider(part.id.index()));
    if a.swing == b.swing || is_clear() || first.passes_through(second).is_some() {
        return;
    }
    let rewound = [first.present_state && b.delay > 0.0, second.present_state && a.delay > 0.0];
    let kinds = [
        (Kind::Clash, rewound != [true; 2]),
        (Kind::ClashWithPastPart, rewound[0]),
        (Kind::ClashWithPastOther, rewound[1]),
    ];
    pairs.extend(kinds.into_iter().filter(|way| way.1).map(|(kind, _)| Pair { part, other, kind }));
}
