//! Where each of a body's targets is for an eighth of a second, in the body's space.
//!
//! One look at the whole skeleton serves every swing that comes near in that time. It only skips work:
//! what it rules out, the swing's own look would too.

use std::sync::{Mutex, PoisonError};

use crate::animation::{Load, Rig};
use crate::math::Eight;
use crate::motion::Cuts;
use crate::shape::{SleeveRows, Sleeves};

const PER_SECOND: f64 = 8.0;
/// How many eighths are kept, for swings with different view delays.
const MOST: usize = 4;

/// Searches on several threads fill it in. A copy begins empty.
#[derive(Debug, Default)]
pub(super) struct LimbCache(Mutex<Eighths>);

#[derive(Debug, Default)]
struct Eighths {
    count: usize,
    /// Which eighth each is, and the start of the step in which it was last used.
    tags: [(i64, f64); MOST],
    /// For each of those, a sleeve for each target, eight at a time.
    rows: Vec<SleeveRows>,
}

impl Clone for LimbCache {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.clear();
    }
}

impl LimbCache {
    pub(super) fn clear(&mut self) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).count = 0;
    }

    /// Visits the number of each target that may come into some sleeves between two times, some more
    /// than once. `steps` are the starts of the last step and of this one.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn near<R: Eight>(
        &self,
        (rig, targets): (&Rig, &[Load]),
        sleeves: &Sleeves<R>,
        [times, steps]: [[f64; 2]; 2],
        mut visit: impl FnMut(usize),
    ) {
        let (like, groups) = (sleeves.0[0].slack, targets.len().div_ceil(8));
        let (whole, own) = (
            Sleeves::all(like, &sleeves.around()),
            &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner),
        );
        let [first, last] = times.map(|time| (time * PER_SECOND).floor() as i64);
        for eighth in first..=last {
            let (place, is_known) = own.place_of(eighth, steps);
            if !is_known {
                own.rows.reserve_exact((own.count * groups).saturating_sub(own.rows.len()));
                own.rows.resize(own.count * groups, SleeveRows::default());
                fill(like, (rig, targets), eighth, &mut own.rows[place * groups..][..groups]);
            }
            for (group, rows) in own.rows[place * groups..][..groups].iter().enumerate() {
                let mut near = !R::bits(whole.are_clear_of(&rows.load(like)));
                while near != 0 {
                    let lane = near.trailing_zeros() as usize;
                    near &= near - 1;
                    if 8 * group + lane < targets.len()
                        && R::bits(sleeves.are_clear_of(&Sleeves::all(like, &rows.get(lane))))
                            != u8::MAX
                    {
                        visit(8 * group + lane);
                    }
                }
            }
        }
    }
}

impl Eighths {
    /// Where an eighth is kept, and whether it was already.
    #[inline]
    fn place_of(&mut self, eighth: i64, [last_step, step]: [f64; 2]) -> (usize, bool) {
        let tags = &self.tags[..self.count];
        let known = tags.iter().position(|tag| tag.0 == eighth);
        let idle = || tags.iter().position(|tag| tag.1 < last_step);
        let place = known.or_else(idle).unwrap_or(self.count.min(MOST - 1));
        (self.tags[place], self.count) = ((eighth, step), self.count.max(place + 1));
        (place, known.is_some())
    }
}

#[inline(never)]
fn fill<R: Eight>(like: R, (rig, targets): (&Rig, &[Load]), eighth: i64, rows: &mut [SleeveRows]) {
    like.vectorize(
        #[cfg_attr(not(unoptimized), inline(always))]
        || {
            let times = [eighth, eighth + 1].map(|edge| edge as f64 / PER_SECOND);
            let mut cuts = Cuts::new(like, times, f64::MIN);
            while let Some(time) = cuts.next() {
                let (excerpt, end) = rig.excerpt_at(0, time, true);
                let cut = cuts.until(end);
                let poser = &mut excerpt.poser(time, &cut.slices);
                poser.mix(targets.iter().map(|load| load.bone));
                for (number, load) in targets.iter().enumerate() {
                    let placed = Sleeves::all(like, &load.sleeve).placed(poser.place(load.bone));
                    let (rows, own) = (&mut rows[number / 8], placed.checked().around());
                    rows.set(
                        number % 8,
                        &if cut.is_first { own } else { own.union(rows.get(number % 8)) },
                    );
                }
            }
            if cuts.has_given_up() {
                rows.fill(Sleeves::everywhere(like).store());
            }
        },
    );
}
