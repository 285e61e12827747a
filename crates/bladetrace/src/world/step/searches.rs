//! The narrow phase: the first contact of each candidate pair.

use super::candidates::{AHEAD, Candidates, Pair, Part, Stage};
use crate::sweep::{Outcome, cover, first_contact, first_contacts};

/// Fewer pairs than this are not worth handing to another thread.
#[cfg(feature = "rayon")]
const LEAST_SHARE: usize = 256;

/// Gives each pair its first contact, whatever the cooldowns that begin in this stretch.
/// It reorders the pairs of each part.
pub(super) fn search_all(stage: Stage, candidates: &mut Candidates, outcomes: &mut Vec<Outcome>) {
    let Candidates { parts, pairs, first_clash, .. } = candidates;
    outcomes.clear();
    outcomes.resize(*first_clash, Outcome::Miss);
    Search { stage, parts }.parts(&mut pairs[..*first_clash], outcomes);
    let clashes = candidates.first_clash..candidates.pairs.len();
    outcomes.extend(clashes.map(|pair| search_from(stage, candidates, pair, f64::MIN)));
}

/// A pair's first contact at or after `time`.
pub(super) fn search_from(
    stage: Stage,
    candidates: &Candidates,
    pair: usize,
    time: f64,
) -> Outcome {
    let Pair { part, other } = candidates.pairs[pair];
    let part = &candidates.parts[part as usize];
    let (target, [start, end]) = match candidates.rival(pair) {
        Some(rival) => (stage.view(rival.id.index()), rival.times),
        None => (stage.view(other as usize).delayed(part.delay), part.times),
    };
    let times = [start.max(part.times[0]).max(time), end.min(part.times[1])];
    match times[0] < times[1] {
        true => {
            first_contact(&stage.view(part.id.index()), &target, times, stage.settings.tolerance)
        }
        false => Outcome::Miss,
    }
}

#[derive(Clone, Copy)]
struct Search<'a> {
    stage: Stage<'a>,
    parts: &'a [Part],
}

impl Search<'_> {
    /// No part depends on another, so threads change nothing.
    fn parts(self, pairs: &mut [Pair], outcomes: &mut [Outcome]) {
        #[cfg(feature = "rayon")]
        if pairs.len() > LEAST_SHARE {
            let middle = pairs[pairs.len() / 2].part;
            let half = pairs.partition_point(|pair| pair.part < middle);
            if half > 0 {
                let (pairs, outcomes) = (pairs.split_at_mut(half), outcomes.split_at_mut(half));
                rayon::join(|| self.parts(pairs.0, outcomes.0), || self.parts(pairs.1, outcomes.1));
                return;
            }
        }
        let (mut next, mut loaded) = (0, 0);
        while let Some(pair) = pairs.get(next) {
            let part = &self.parts[pair.part as usize];
            let own = next..next + part.targets.len();
            if loaded < own.end + AHEAD / 2 {
                let soon = pairs.iter().take(own.end + AHEAD).skip(loaded);
                soon.for_each(|pair| self.stage.store.prefetch(pair.other as usize));
                loaded = own.end + AHEAD;
            }
            next = own.end;
            self.part(part, &mut pairs[own.clone()], &mut outcomes[own]);
        }
    }

    /// Most weapons come near nothing, and are never cut into pieces.
    fn part(self, part: &Part, pairs: &mut [Pair], outcomes: &mut [Outcome]) {
        let mut near = 0;
        for i in 0..pairs.len() {
            if self.may_touch(part, pairs[i].other as usize) {
                pairs.swap(near, i);
                near += 1;
            }
        }
        if near > 0 {
            let (weapon, settings) = (self.stage.view(part.id.index()), self.stage.settings);
            let target = |i: usize| self.stage.view(pairs[i].other as usize).delayed(part.delay);
            let settings = (settings.tolerance, settings.vector_path);
            first_contacts(&weapon, target, part.times, settings, &mut outcomes[..near]);
        }
    }

    #[inline]
    fn may_touch(self, part: &Part, slot: usize) -> bool {
        let (stage, target) = (self.stage, self.stage.collider(slot));
        let is_near = || {
            cover(&stage.view(slot).delayed(part.delay), part.times).is_some_and(|cover| {
                !part.sleeve.is_clear_of(&cover.sleeve, stage.settings.tolerance.get())
            })
        };
        stage.collider(part.id.index()).passes_through(target).is_none() && is_near()
    }
}
