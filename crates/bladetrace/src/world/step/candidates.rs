//! The broad phase: the pairs that may touch, each with the times between which it may.

use super::grid::Grid;
use super::part::{Part, Stage};
use super::sharing::gather;
use crate::sweep::Outcome;
use crate::world::bounds::BodyBounds;
use crate::world::terms::{ColliderId, Role};

/// Fewer jobs than these are not worth handing to another thread.
const LEAST_SWINGS: usize = 64;
const LEAST_BODIES: usize = 512;
const LEAST_SEARCHES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub part: u32,
    pub kind: PairKind,
    /// For a clash, the other part; or else the slot of the target's body.
    pub other: u32,
    pub target: ColliderId,
    /// Outside these times they are more than the tolerance apart.
    pub doubt: [f64; 2],
    /// Its next contact, once the solver has been asked.
    pub outcome: Option<Outcome>,
    /// When that is, or when it is to be searched.
    pub due: f64,
    /// The place of the pair before it, for its part and for its rival.
    earlier: [Option<u32>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PairKind {
    Hit,
    Block,
    Clash,
    /// A clash in which the part is met where the other's delay shows it.
    ClashWithPastPart,
    /// The same the other way round.
    ClashWithPastOther,
    /// A change has overtaken it.
    Stale,
}

/// Its lists only grow within a stretch, and keep their memory from step to step.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    pub parts: Vec<Part>,
    pub pairs: Vec<Pair>,
    /// For each swing, the time before which its contacts have been judged.
    pub judged: Vec<f64>,
    grid: Grid,
    /// Pairs of parts whose boxes overlap.
    rivals: Vec<[u32; 2]>,
}

impl PairKind {
    pub(super) fn is_clash(self) -> bool {
        !matches!(self, Self::Hit | Self::Block | Self::Stale)
    }
}

impl Pair {
    fn new([part, other]: [usize; 2], kind: PairKind, target: ColliderId, doubt: [f64; 2]) -> Self {
        let (part, other) = (part as u32, other as u32);
        Self { part, kind, other, target, doubt, outcome: None, due: doubt[0], earlier: [None; 2] }
    }
}

impl Candidates {
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.pairs.clear();
        self.judged.clear();
    }

    /// Searches until `end` for these swings against everything, and for the others against the bodies
    /// in these slots. What was found for them before goes stale. Both lists are in order.
    pub(super) fn revise(&mut self, stage: Stage, swings: &[usize], slots: &[usize], end: f64) {
        let Self { parts, pairs, judged, .. } = self;
        for part in parts.iter_mut().filter(|part| swings.binary_search(&part.swing).is_ok()) {
            (part.is_stale, part.times[1]) = (true, part.times[1].min(judged[part.swing]));
        }
        // What lay ahead when a part was made may be history by now.
        parts.iter_mut().for_each(|part| part.epochs = stage.epochs(part.times, part.delay));
        for pair in pairs.iter_mut() {
            let is_other_stale = match pair.kind {
                PairKind::Stale => true,
                PairKind::Hit | PairKind::Block => {
                    slots.binary_search(&(pair.other as usize)).is_ok()
                }
                _ => parts[pair.other as usize].is_stale,
            };
            if is_other_stale || parts[pair.part as usize].is_stale {
                pair.kind = PairKind::Stale;
            }
        }
        let (first_part, first_pair) = (parts.len(), pairs.len());
        gather(0..swings.len(), LEAST_SWINGS, parts, &|range, parts| {
            swings[range]
                .iter()
                .for_each(|&swing| Part::cover(stage, swing, [judged[swing], end], parts));
        });

        self.pair_with_targets(stage, first_part, slots);
        self.pair_with_each_other(stage, first_part);
        for (place, pair) in (first_pair as u32..).zip(&mut self.pairs[first_pair..]) {
            pair.earlier[0] = self.parts[pair.part as usize].last_pair.replace(place);
            if pair.kind.is_clash() {
                pair.earlier[1] = self.parts[pair.other as usize].last_pair.replace(place);
            }
        }
    }

    /// The new parts are in the grid. Each body is looked up once, so one far from any swing costs one look.
    fn pair_with_targets(&mut self, stage: Stage, first_part: usize, slots: &[usize]) {
        let Self { parts, pairs, judged, grid, .. } = self;
        let meet = |part: usize, slot: usize, pairs: &mut Vec<Pair>| {
            let (first, from) = (pairs.len(), judged[parts[part].swing]);
            parts[part].meet(stage, slot, &mut |place, [start, end]| {
                let member = &stage.store.body(slot).members[place];
                let (target, kind) = (
                    member.id,
                    if member.role() == Role::Hurtbox { PairKind::Hit } else { PairKind::Block },
                );
                match pairs[first..].iter_mut().find(|pair| pair.target == target) {
                    Some(pair) => pair.doubt[1] = end,
                    None if end > from => {
                        pairs.push(Pair::new([part, slot], kind, target, [start.max(from), end]))
                    }
                    None => {}
                }
            });
        };
        for part in (0..first_part).filter(|&part| !parts[part].is_stale) {
            slots.iter().for_each(|&slot| meet(part, slot, pairs));
        }
        let new = &parts[first_part..];
        // The last epoch holds the present too.
        let epochs = new.iter().map(|part| part.epochs.clone()).reduce(|a, b| {
            match (a.is_empty(), b.is_empty()) {
                (true, true) => a,
                (false, false) => a.start.min(b.start)..a.end.max(b.end),
                _ => (a.start + b.start)..BodyBounds::EPOCHS,
            }
        });
        let Some(epochs) = epochs else { return grid.fill([].into_iter(), 0.0) };
        let (bodies, extent) =
            (stage.store.slots().len(), |slot| stage.bounds.extent(slot, epochs.clone()));
        let sample = (0..bodies).step_by(1 + bodies / 32).map(extent);
        grid.fill(new.iter().map(|part| part.extent), Grid::typical_side(sample));
        gather(0..bodies, LEAST_BODIES, pairs, &|slots, pairs| {
            grid.find_all(slots, extent, |slot, new| meet(first_part + new, slot, pairs));
        });
    }

    fn pair_with_each_other(&mut self, stage: Stage, first_part: usize) {
        let Self { parts, grid, rivals, .. } = self;
        rivals.clear();
        gather(0..parts.len(), 4 * LEAST_SWINGS, rivals, &|range, rivals| {
            for old in range.filter(|&old| !parts[old].is_stale) {
                grid.find(&parts[old].extent, |new| {
                    rivals.extend(
                        (old < first_part + new).then_some([old as u32, (first_part + new) as u32]),
                    );
                });
            }
        });
        rivals.retain(|&[a, b]| {
            let [a, b] = parts.get_disjoint_mut([a as usize, b as usize]).expect("two parts");
            (a.has_twin, b.has_twin) = (a.has_twin || a.id == b.id, b.has_twin || a.id == b.id);
            a.id != b.id && a.swing != b.swing
        });
        let mut pairs = std::mem::take(&mut self.pairs);
        gather(0..self.rivals.len(), LEAST_SEARCHES, &mut pairs, &|range, pairs| {
            self.rivals[range].iter().for_each(|&[a, b]| self.pair_rivals(stage, [a, b], pairs));
        });
        self.pairs = pairs;
    }

    /// Adds the ways in which two parts may clash. The one that was added first leads.
    fn pair_rivals(&self, stage: Stage, mut both: [u32; 2], pairs: &mut Vec<Pair>) {
        both.sort_by_key(|&part| self.parts[part as usize].id);
        let [a, b] = both.map(|part| &self.parts[part as usize]);
        let is_displaced = a.is_displaced || b.is_displaced;
        if !is_displaced && a.sleeve.is_clear_of(&b.sleeve, 0.0) {
            return;
        }
        let [first, second] = [a, b].map(|part| stage.view(part.id).collider());
        let doubt = match first.passes_through(second) {
            Some(_) => None,
            None if is_displaced => Some([a.times[0].max(b.times[0]), a.times[1].min(b.times[1])]),
            None => a.doubt_of(stage, b),
        };
        let Some([start, end]) = doubt else { return };
        // A late swing meets other weapons only from when it was heard of.
        let known = |part: &Part| self.judged[part.swing].max(stage.swings[part.swing].told);
        let doubt = [start.max(known(a)).max(known(b)), end];
        let rewound = [
            first.get_present_state() && b.delay > 0.0,
            second.get_present_state() && a.delay > 0.0,
        ];
        let kinds = [
            (PairKind::Clash, rewound != [true; 2]),
            (PairKind::ClashWithPastPart, rewound[0]),
            (PairKind::ClashWithPastOther, rewound[1]),
        ];
        for (kind, _) in kinds.into_iter().filter(|way| way.1) {
            pairs.push(Pair::new(both.map(|part| part as usize), kind, b.id, doubt));
        }
    }

    /// The places of all the pairs that the same weapon is in, under any of its swings.
    pub(super) fn pairs_of_twins(&self, part: usize) -> impl Iterator<Item = usize> {
        let all = if self.parts[part].has_twin { 0..self.parts.len() } else { part..part + 1 };
        let twins = all.filter(move |&twin| self.parts[twin].id == self.parts[part].id);
        twins.flat_map(|twin| self.pairs_of(twin))
    }

    /// The places of all the pairs that a part is in, on either side.
    pub(super) fn pairs_of(&self, part: usize) -> impl Iterator<Item = usize> {
        let places = std::iter::successors(self.parts[part].last_pair, move |&place| {
            let pair = &self.pairs[place as usize];
            pair.earlier[usize::from(pair.part as usize != part)]
        });
        places
            .map(|place| place as usize)
            .filter(|&place| self.pairs[place].kind != PairKind::Stale)
    }
}
