//! One weapon against many rods, on SIMD lanes.
//!
//! Every pair takes one step per pass, and those that are done are squeezed out. So lanes stay
//! full.

use fearless_simd::prelude::*;

use super::block;
use super::contact::Interval;
use super::kernel::{MAX_STEPS, Probe, Verdict, outcome};
use super::rod::{FIELDS, Fields, Flanks, Rod, STILL_FIELDS, STILL_FLANK_FIELDS};
use super::wide::{Lanes, Twin, Wide};
use crate::math::{VectorPath, inlined, on_lanes};

const CAPACITY: usize = 64;
const MAX_LANES: usize = 16;
const LANE_NUMBERS: [f32; MAX_LANES] =
    [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 10.0, 11.0, 12.0, 13.0, 14.0, 15.0];
type Row = [f32; CAPACITY];

pub(super) type StillBatch = Batch<STILL_FIELDS, false>;
/// For still blocks, whose flanks follow their other fields.
pub(super) type BlockBatch = Batch<BLOCK_ROWS, false>;
pub(super) const BLOCK_ROWS: usize = STILL_FIELDS + STILL_FLANK_FIELDS;
pub(super) type MovingBatch = Batch<FIELDS, true>;

/// Targets that wait for their search, a row for each field and a column for each target.
#[repr(C, align(32))]
pub(super) struct Batch<const ROWS: usize, const MOVING: bool> {
    fields: [Row; ROWS],
    u: Row,
    /// Each column's place in `tags`. As a float, it is squeezed along with the rest.
    places: Row,
    tags: [usize; CAPACITY],
    /// A bit for each place whose rod is loose.
    loose: u64,
    len: usize,
}

impl<const ROWS: usize, const MOVING: bool> Batch<ROWS, MOVING> {
    #[inline]
    pub(super) fn new() -> Self {
        let row = [0.0; CAPACITY];
        Self { fields: [row; ROWS], u: row, places: row, tags: [0; CAPACITY], loose: 0, len: 0 }
    }

    /// Adds a target, and says whether the batch is now full.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn push(&mut self, tag: usize, target: &Rod, offset: [f32; 3]) -> bool {
        let column = self.len % CAPACITY;
        for (i, row) in self.fields.iter_mut().enumerate() {
            row[column] = match i {
                ..3 => offset[i],
                STILL_FIELDS.. if ROWS == BLOCK_ROWS => target.flanks[i - STILL_FIELDS],
                _ => target.fields[i],
            };
        }
        (self.u[column], self.places[column], self.tags[column]) = (0.0, column as f32, tag);
        self.loose = self.loose & !(1 << column) | u64::from(target.is_loose) << column;
        self.len += 1;
        self.len == CAPACITY
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn search<S: Simd, const HAS_BLOCK: bool>(
        &mut self,
        simd: S,
        weapon: &Rod,
        interval: &Interval,
        decide: &mut dyn FnMut(usize, Verdict),
    ) {
        for steps in 0..MAX_STEPS {
            if self.len == 0 {
                return;
            }
            let (mut at, mut kept) = (0, 0);
            while at < self.len {
                let pass = Pass { simd, weapon, interval, is_first: steps == 0 };
                if HAS_BLOCK {
                    kept += self.approach::<S, Wide<S>>(pass, [at, kept], decide);
                    at += Wide::<S>::COUNT;
                    continue;
                }
                kept += match self.len - at > Wide::<S>::COUNT {
                    true => self.step::<S, Twin<Wide<S>>>(pass, [at, kept], decide),
                    false => self.step::<S, Wide<S>>(pass, [at, kept], decide),
                };
                at += 2 * Wide::<S>::COUNT;
            }
            self.len = kept;
        }
        for column in 0..std::mem::take(&mut self.len) {
            decide(self.tags[self.places[column] as usize], Verdict::HandOver(self.u[column]));
        }
    }

    /// Steps the columns from `at`, moves those that go on to `to`, and counts them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn step<S: Simd, L: Lanes<S>>(
        &mut self,
        Pass { simd, weapon, interval, is_first }: Pass<S>,
        columns: [usize; 2],
        decide: &mut dyn FnMut(usize, Verdict),
    ) -> usize {
        // They are in range already. Saying so spares a check for each row.
        let last = CAPACITY - L::COUNT;
        let (at, to) = (columns[0].min(last), columns[1].min(last));
        let u = L::load(simd, &self.u[at..]);
        let (stop, one) = (u.constant(interval.stop as f32), u.constant(1.0));
        let a = Fields::load(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i| u.constant(weapon.fields[i]),
        );
        let b = Fields::load(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i| if i < ROWS { L::load(simd, &self.fields[i][at..]) } else { u.constant(0.0) },
        );
        let in_use = L::load(simd, &LANE_NUMBERS).below(u.constant((self.len - at) as f32));
        let probe = Probe::<_, MOVING>::new(&a, &b, u, is_first);
        let touches = probe.touches(stop);
        let (step, holds) = probe.safe_step();
        let advanced = in_use & !touches & holds;
        let goes_on = advanced & (u + step).below(one);

        let place = |lane: usize| self.places[at + lane] as usize % CAPACITY;
        let tag = |lane: usize| self.tags[place(lane)];
        let mut hits = L::bits(in_use & touches & probe.has_normal(stop));
        if MOVING && self.loose != 0 {
            set_bits(hits).for_each(|lane| hits &= !((self.loose >> place(lane) & 1) << lane));
        }
        if hits != 0 {
            let mut report = [[0.0; MAX_LANES]; 13];
            for (row, values) in report.iter_mut().zip(probe.report(u)) {
                values.store(row);
            }
            for lane in set_bits(hits) {
                decide(tag(lane), Verdict::Decided(outcome(|i| report[i][lane], weapon, interval)));
            }
        }
        for lane in set_bits(L::bits(in_use & !advanced) & !hits) {
            decide(tag(lane), Verdict::HandOver(self.u[at + lane]));
        }

        self.keep(simd, u + step, goes_on, [at, to])
    }

    /// As [`Self::step`], where the weapon or else each target is a block.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn approach<S: Simd, L: Lanes<S>>(
        &mut self,
        Pass { simd, weapon, interval, .. }: Pass<S>,
        columns: [usize; 2],
        decide: &mut dyn FnMut(usize, Verdict),
    ) -> usize {
        let [at, to] = columns.map(|column| column.min(CAPACITY - L::COUNT));
        let u = L::load(simd, &self.u[at..]);
        let row = inlined(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i: usize, rows: usize| {
                if i < rows { L::load(simd, &self.fields[i % ROWS][at..]) } else { u.constant(0.0) }
            },
        );
        let a = Fields::load(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i| u.constant(weapon.fields[i]),
        );
        let b = Fields::load(
            #[cfg_attr(not(unoptimized), inline(always))]
            |i| row(i, if MOVING { FIELDS } else { STILL_FIELDS }),
        );
        let stop = u.constant(interval.stop as f32);
        let (step, holds) = if ROWS == BLOCK_ROWS {
            let flanks = Flanks::load(
                #[cfg_attr(not(unoptimized), inline(always))]
                |i| row(STILL_FIELDS + i, ROWS),
            );
            block::step::<_, true, false>(&a, (&b, &flanks), u, stop)
        } else {
            let flanks = Flanks::load(
                #[cfg_attr(not(unoptimized), inline(always))]
                |i| u.constant(weapon.flanks[i]),
            );
            block::step::<_, MOVING, true>(&b, (&a, &flanks), u, stop)
        };
        let in_use = L::load(simd, &LANE_NUMBERS).below(u.constant((self.len - at) as f32));
        for lane in set_bits(L::bits(in_use & !holds)) {
            let tag = self.tags[self.places[at + lane] as usize % CAPACITY];
            decide(tag, Verdict::HandOver(self.u[at + lane]));
        }
        self.keep(simd, u + step, in_use & holds & (u + step).below(u.constant(1.0)), [at, to])
    }

    /// Moves the columns from `at` that go on to `to`, with their new `u`, and counts them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn keep<S: Simd, L: Lanes<S>>(
        &mut self,
        simd: S,
        u: L,
        goes_on: L::Mask,
        [at, to]: [usize; 2],
    ) -> usize {
        u.store_kept(goes_on, &mut self.u[to..]);
        for row in self.fields.iter_mut().chain([&mut self.places]) {
            L::load(simd, &row[at..]).store_kept(goes_on, &mut row[to..]);
        }
        L::bits(goes_on).count_ones() as usize
    }
}

/// What every step of one pass over a batch has in common.
#[derive(Clone, Copy)]
struct Pass<'a, S> {
    simd: S,
    weapon: &'a Rod,
    interval: &'a Interval,
    is_first: bool,
}

#[cfg_attr(not(unoptimized), inline(always))]
fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize % MAX_LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

impl<const ROWS: usize, const MOVING: bool> Batch<ROWS, MOVING> {
    /// Gives `decide` every pair that is no miss, and is left empty.
    ///
    /// `decide` is `dyn` so that this, which is slow to compile, is compiled once.
    pub(super) fn search_on(
        &mut self,
        path: VectorPath,
        weapon: &Rod,
        interval: &Interval,
        decide: &mut dyn FnMut(usize, Verdict),
    ) {
        match ROWS == BLOCK_ROWS || weapon.is_loose {
            true => on_lanes!(path, simd => self.search::<_, true>(simd, weapon, interval, decide)),
            false => {
                on_lanes!(path, simd => self.search::<_, false>(simd, weapon, interval, decide))
            }
        }
    }
}
