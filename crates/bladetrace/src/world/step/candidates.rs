//! The broad phase and the narrow one: the pairs that may touch, each with its first contact.

use smallvec::SmallVec;

use super::grid::Grid;
use super::part::{Part, Stage};
use super::sharing::gather;
use super::sides::Sides;
use crate::sweep::{Outcome, first_contacts};
use crate::world::terms::ColliderId;

/// Fewer jobs than these are not worth handing to another thread.
const LEAST_SWINGS: usize = 64;
const LEAST_BODIES: usize = 512;
const LEAST_SEARCHES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub part: u32,
    pub kind: Kind,
    /// For a clash, the other part; or else the slot of the target's body.
    pub other: u32,
    pub target: ColliderId,
    /// Its next contact.
    pub outcome: Outcome,
    /// The place of the pair before it, for its part and for its rival.
    earlier: [Option<u32>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Its lists only grow within a stretch, and keep their memory from step to step.
#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    pub parts: Vec<Part>,
    pub pairs: Vec<Pair>,
    /// For each swing, the time before which its contacts have been judged.
    pub judged: Vec<f64>,
    grid: Grid,
    /// A part with a body's slot and a place on that; or with another part.
    near: Vec<[u32; 3]>,
    /// Where each part's entries begin in `near`.
    runs: Vec<usize>,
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
        for pair in pairs.iter_mut() {
            let is_other_stale = match pair.kind {
                Kind::Stale => true,
                Kind::Target => slots.binary_search(&(pair.other as usize)).is_ok(),
                _ => parts[pair.other as usize].is_stale,
            };
            if is_other_stale || parts[pair.part as usize].is_stale {
                pair.kind = Kind::Stale;
            }
        }
        let (first_part, first_pair) = (parts.len(), pairs.len());
        gather(0..swings.len(), LEAST_SWINGS, parts, &|range, parts| {
            swings[range]
                .iter()
                .for_each(|&swing| Part::cover(stage, swing, [judged[swing], end], parts));
        });
        self.grid.fill(self.parts[first_part..].iter().map(|part| part.extent));
        self.pair_with_targets(stage, first_part, slots);
        self.pair_with_each_other(stage, first_part);
        for (place, pair) in (first_pair as u32..).zip(&mut self.pairs[first_pair..]) {
            pair.earlier[0] = self.parts[pair.part as usize].last_pair.replace(place);
            if pair.kind != Kind::Target {
                pair.earlier[1] = self.parts[pair.other as usize].last_pair.replace(place);
            }
        }
    }

    /// The new parts are in the grid. Each body is looked up once, so one far from any swing costs one look.
    fn pair_with_targets(&mut self, stage: Stage, first_part: usize, slots: &[usize]) {
        let Self { parts, pairs, judged, grid, near, runs } = self;
        let meet = |part: usize, slot: usize, near: &mut Vec<_>| {
            parts[part].meet(stage, slot, |place| near.push([part, slot, place].map(|i| i as u32)));
        };
        near.clear();
        for part in (0..first_part).filter(|&part| !parts[part].is_stale) {
            slots.iter().for_each(|&slot| meet(part, slot, near));
        }
        let looks_back = parts[first_part..].iter().any(|part| part.looks_back);
        let bodies = if parts.len() > first_part { stage.store.slots().len() } else { 0 };
        gather(0..bodies, LEAST_BODIES, near, &|slots, near| {
            for slot in slots {
                grid.find(&stage.bounds.extent(slot, looks_back), |new| {
                    meet(first_part + new, slot, near)
                });
            }
        });
        near.sort_unstable();
        near.dedup();
        runs.clear();
        runs.extend(
            (0..=near.len()).filter(|&i| i == 0 || i == near.len() || near[i - 1][0] != near[i][0]),
        );
        gather(0..runs.len() - 1, LEAST_SEARCHES, pairs, &|range, pairs| {
            for own in range.map(|run| &near[runs[run]..runs[run + 1]]) {
                let part = &parts[own[0][0] as usize];
                search_targets(stage, part, own, judged[part.swing], pairs);
            }
        });
    }

    fn pair_with_each_other(&mut self, stage: Stage, first_part: usize) {
        let Self { parts, grid, near, .. } = self;
        near.clear();
        gather(0..parts.len(), 4 * LEAST_SWINGS, near, &|range, near| {
            for old in range.filter(|&old| !parts[old].is_stale) {
                grid.find(&parts[old].extent, |new| {
                    near.extend((old < first_part + new).then_some([
                        old as u32,
                        (first_part + new) as u32,
                        0,
                    ]));
                });
            }
        });
        near.retain(|&[a, b, _]| {
            let [a, b] = parts.get_disjoint_mut([a as usize, b as usize]).expect("two parts");
            (a.has_twin, b.has_twin) = (a.has_twin || a.id == b.id, b.has_twin || a.id == b.id);
            a.id != b.id && a.swing != b.swing
        });
        let mut pairs = std::mem::take(&mut self.pairs);
        gather(0..self.near.len(), LEAST_SEARCHES, &mut pairs, &|range, pairs| {
            self.near[range]
                .iter()
                .for_each(|&[a, b, _]| self.search_clashes(stage, [a, b], pairs));
        });
        self.pairs = pairs;
    }

    /// Adds the ways in which two parts may clash. The one that was added first leads.
    fn search_clashes(&self, stage: Stage, mut both: [u32; 2], pairs: &mut Vec<Pair>) {
        both.sort_by_key(|&part| self.parts[part as usize].id);
        let [a, b] = both.map(|part| &self.parts[part as usize]);
        let is_clear = !(a.is_displaced || b.is_displaced)
            && a.sleeve.is_clear_of(&b.sleeve, stage.settings.tolerance.get());
        let [first, second] = [a, b].map(|part| stage.view(part.id).collider());
        if is_clear || first.passes_through(second).is_some() {
            return;
        }
        let rewound = [
            first.get_present_state() && b.delay > 0.0,
            second.get_present_state() && a.delay > 0.0,
        ];
        let kinds = [
            (Kind::Clash, rewound != [true; 2]),
            (Kind::ClashWithPastPart, rewound[0]),
            (Kind::ClashWithPastOther, rewound[1]),
        ];
        for (kind, _) in kinds.into_iter().filter(|way| way.1) {
            let pair = Pair {
                part: both[0],
                kind,
                other: both[1],
                target: b.id,
                outcome: Outcome::Miss,
                earlier: [None; 2],
            };
            let from = self.judged[a.swing].max(self.judged[b.swing]);
            pairs.push(Pair { outcome: Sides::new(stage, self, pair).search_from(from), ..pair });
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
        places.map(|place| place as usize).filter(|&place| self.pairs[place].kind != Kind::Stale)
    }
}

/// Adds a part's pairs with some targets, each with its first contact from a time on, whatever the
/// cooldowns. Most weapons come near nothing, and are never cut into pieces.
fn search_targets(stage: Stage, part: &Part, near: &[[u32; 3]], from: f64, pairs: &mut Vec<Pair>) {
    let first = pairs.len();
    for &[index, other, place] in near {
        let target = stage.store.view_at(other as usize, place as usize);
        if part.minds(stage, target) {
            let (kind, target, outcome) = (Kind::Target, target.member.id, Outcome::Miss);
            pairs.push(Pair { part: index, kind, other, target, outcome, earlier: [None; 2] });
        }
    }
    let (own, times) = (&mut pairs[first..], [from.max(part.times[0]), part.times[1]]);
    if !own.is_empty() && times[0] < times[1] {
        let mut outcomes = SmallVec::<[_; 24]>::from_elem(Outcome::Miss, own.len());
        let target = |i: usize| stage.view(own[i].target).delayed(part.delay);
        let settings = (stage.settings.tolerance, stage.settings.vector_path);
        first_contacts(&part.wielded(stage), target, times, settings, &mut outcomes);
        own.iter_mut().zip(outcomes).for_each(|(pair, outcome)| pair.outcome = outcome);
    }
}
