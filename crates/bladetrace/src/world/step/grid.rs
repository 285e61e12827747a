//! A hash grid over the few things that swing, for the many that do not to look into.

use glam::{IVec3, Vec3A};
use smallvec::SmallVec;

use crate::world::bounds::Extent;

/// A box over more cells than this is compared with everything instead.
const MAX_CELLS: i32 = 64;
/// Up to this many boxes, comparing with each beats hashing.
const FEW: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    boxes: Vec<Extent>,
    /// The boxes that are in no cell.
    loose: Vec<u32>,
    /// Where each bucket begins in `entries`, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
    /// Each entry's bucket and box, before they are sorted.
    unsorted: Vec<[u32; 2]>,
    cells: Cells,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cells {
    origin: Vec3A,
    /// The last cell. Those at the rim reach to infinity, so a flat world has one layer.
    last: Vec3A,
    per_unit: f32,
    bucket_bits: u32,
}

impl Grid {
    /// Sizes the cells by the boxes, so it works in any units.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Extent>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.loose.clear();
        self.entries.clear();

        if self.boxes.len() <= FEW {
            return self.loose.extend(0..self.boxes.len() as u32);
        }
        self.cells = Cells::around(&self.boxes);
        self.unsorted.clear();
        self.starts.clear();
        self.starts.resize((1 << self.cells.bucket_bits) + 1, 0);
        for (index, extent) in (0..).zip(&self.boxes) {
            let is_hashed = self.cells.each_bucket(extent, |bucket| {
                self.starts[bucket] += 1;
                self.unsorted.push([bucket as u32, index]);
            });
            if !is_hashed {
                self.loose.push(index);
            }
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(self.unsorted.len(), 0);
        for &[bucket, index] in &self.unsorted {
            self.starts[bucket as usize] -= 1;
            self.entries[self.starts[bucket as usize] as usize] = index;
        }
    }

    /// Visits each box that overlaps `extent`, once.
    #[inline(always)]
    pub(super) fn find(&self, extent: &Extent, mut visit: impl FnMut(usize)) {
        let overlaps = |index: u32| self.boxes[index as usize].overlaps(extent);
        let mut found = SmallVec::<[u32; 16]>::new();
        let is_hashed = self.entries.is_empty()
            || self.cells.each_bucket(
                extent,
                #[inline(always)]
                |bucket| {
                    for &index in &self.entries
                        [self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
                    {
                        if overlaps(index) && !found.contains(&index) {
                            found.push(index);
                            visit(index as usize);
                        }
                    }
                },
            );
        let visit = |index: u32| visit(index as usize);
        match is_hashed {
            true => self.loose.iter().copied().filter(|&index| overlaps(index)).for_each(visit),
            false => (0..self.boxes.len() as u32).filter(|&index| overlaps(index)).for_each(visit),
        }
    }
}

impl Cells {
    fn around(boxes: &[Extent]) -> Self {
        // The mean of the bits is about the geometric mean, which one giant does not sway.
        let bits: u64 = boxes.iter().map(|b| u64::from(b.longest_side().to_bits())).sum();
        let per_unit = 0.25 / f32::from_bits((bits / boxes.len() as u64) as u32).max(1e-12);
        let (mut origin, mut end) = (Vec3A::MAX, Vec3A::MIN);
        for [low, high] in boxes.iter().map(Extent::corners) {
            if (high - low).cmplt(Vec3A::splat(MAX_CELLS as f32 / per_unit)).all() {
                (origin, end) = (origin.min(low), end.max(high));
            }
        }
        let last = ((end - origin) * per_unit).clamp(Vec3A::ZERO, Vec3A::splat(1e9));
        Self { origin, last, per_unit, bucket_bits: (4 * boxes.len()).next_power_of_two().ilog2() }
    }

    /// Visits the bucket of each cell under `extent`, or returns false if those are too many.
    #[inline(always)]
    fn each_bucket(&self, extent: &Extent, mut visit: impl FnMut(usize)) -> bool {
        let cell = |corner: Vec3A| {
            ((corner - self.origin) * self.per_unit).max(Vec3A::ZERO).min(self.last).as_ivec3()
        };
        let [low, high] = extent.corners();
        let (low, high) = (cell(low), cell(high) + 1);
        if (high - low).clamp(IVec3::ZERO, IVec3::splat(MAX_CELLS + 1)).element_product()
            > MAX_CELLS
        {
            return false;
        }
        for y in low.y..high.y {
            for z in low.z..high.z {
                let row = y.wrapping_mul(19_349_663) ^ z.wrapping_mul(83_492_791);
                for x in low.x..high.x {
                    let mixed = (row.wrapping_add(x) as u32).wrapping_mul(0x9E37_79B9);
                    visit((mixed >> (32 - self.bucket_bits)) as usize);
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered(i: u32, half: f32) -> Extent {
        let along = |step: u32| (i * step % 101) as f32 * 0.6 - 30.0;
        let center = Vec3A::new(along(17), along(29) * 0.1, along(53)).as_dvec3();
        Extent::around(&crate::shape::Ball { center, radius: half.into() }.bounds())
    }

    #[test]
    fn it_finds_what_a_scan_finds_and_only_giants_go_unhashed() {
        let extent = |i: u32| match i {
            0 => scattered(i, 1e6),
            _ => scattered(i, 0.5),
        };
        let mut grid = Grid::default();
        grid.fill((0..100).map(extent));
        assert_eq!(grid.loose, [0]);
        for query in (0..300).map(|i| scattered(7 * i, [0.0, 4.0, 80.0][i as usize % 3])) {
            let mut found = std::collections::BTreeSet::new();
            grid.find(&query, |index| assert!(found.insert(index as u32)));
            assert_eq!(found, (0..100).filter(|&i| extent(i).overlaps(&query)).collect());
        }
    }
}
