//! A hash grid over the few things that swing, for the many that do not to look into.

use std::ops::Range;

use glam::{IVec3, Vec3A};
use smallvec::SmallVec;

use crate::world::bounds::Extent;

/// A box over more cells than this is compared with everything instead.
const MAX_CELLS: i32 = 64;
/// Up to this many boxes, comparing with each beats hashing.
const FEW: usize = 6;

/// Each box is entered wherever the middle of a typical body could touch it. So most look into one cell.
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
    /// Half the side of a typical body, with some to spare.
    margin: f32,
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
    /// About the geometric mean, which one giant does not sway.
    pub(super) fn typical_side(boxes: impl Iterator<Item = Extent>) -> f32 {
        let bits =
            boxes.map(|own| u64::from(own.longest_side().to_bits())).filter(|&bits| bits > 0);
        let (sum, count) = bits.fold((0, 0), |(sum, count), bits| (sum + bits, count + 1));
        f32::from_bits((sum / count.max(1)) as u32)
    }

    /// Sizes the cells by the boxes and by the side of what will look into them, so it works in any units.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Extent>, side: f32) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.loose.clear();
        self.entries.clear();

        if self.boxes.len() <= FEW {
            return self.loose.extend(0..self.boxes.len() as u32);
        }
        (self.cells, self.margin) = (Cells::around(&self.boxes, side), 0.55 * side);
        self.unsorted.clear();
        self.starts.clear();
        self.starts.resize((1 << self.cells.bucket_bits) + 1, 0);
        for (index, extent) in (0..).zip(&self.boxes) {
            let [low, high] = extent.corners();
            // A look is shrunk by a little less, to allow for rounding.
            let margin = 1.01 * self.margin + 1e-6 * low.abs().max(high.abs());
            let is_hashed = self.cells.each_bucket([low - margin, high + margin], |bucket| {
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
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn find(&self, extent: &Extent, mut visit: impl FnMut(usize)) {
        let overlaps = |index: u32| self.boxes[index as usize].overlaps(extent);
        let ([low, high], mut found) = (extent.corners(), SmallVec::<[u32; 16]>::new());
        let middle = 0.5 * (low + high);
        let is_hashed = self.entries.is_empty()
            || self.cells.each_bucket(
                [middle.min(low + self.margin), middle.max(high - self.margin)],
                #[cfg_attr(not(unoptimized), inline(always))]
                |bucket| {
                    for &index in &self.entries
                        [self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
                    {
                        if overlaps(index) && !found.contains(&index) {
                            found.push(index);
                        }
                    }
                },
            );
        match is_hashed {
            true => found.extend(self.loose.iter().copied().filter(|&index| overlaps(index))),
            false => found.extend((0..self.boxes.len() as u32).filter(|&index| overlaps(index))),
        }
        found.iter().for_each(|&index| visit(index as usize));
    }

    /// Visits each of some numbered extents with each box that it overlaps. Those that follow each other
    /// and lie together, as one fighter's free colliders do, share a look.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn find_all(
        &self,
        all: Range<usize>,
        extent: impl Fn(usize) -> Extent,
        mut visit: impl FnMut(usize, usize),
    ) {
        let (mut run, mut whole) = (all.start..all.start, Extent::EMPTY);
        for next in all.start..=all.end {
            let own = if next < all.end { extent(next) } else { Extent::EMPTY };
            if next == all.end
                || run.len() == 32
                || whole.union(own).longest_side() * self.cells.per_unit > 1.25
            {
                self.find(&whole, |index| {
                    let is_near =
                        |&own: &usize| run.len() == 1 || extent(own).overlaps(&self.boxes[index]);
                    run.clone().filter(is_near).for_each(|own| visit(own, index));
                });
                (run, whole) = (next..next, Extent::EMPTY);
            }
            (run.end, whole) = (next + 1, whole.union(own));
        }
    }
}

impl Cells {
    fn around(boxes: &[Extent], side: f32) -> Self {
        let per_unit = (1.5 * Grid::typical_side(boxes.iter().copied()) + side).max(1e-12).recip();
        let (mut origin, mut end) = (Vec3A::MAX, Vec3A::MIN);
        for [low, high] in boxes.iter().map(Extent::corners) {
            if (high - low).cmplt(Vec3A::splat(MAX_CELLS as f32 / per_unit)).all() {
                (origin, end) = (origin.min(low), end.max(high));
            }
        }
        let last = ((end - origin) * per_unit).clamp(Vec3A::ZERO, Vec3A::splat(1e9));
        Self { origin, last, per_unit, bucket_bits: (8 * boxes.len()).next_power_of_two().ilog2() }
    }

    /// Visits the bucket of each cell under a box, or returns false if those are too many.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn each_bucket(&self, corners: [Vec3A; 2], mut visit: impl FnMut(usize)) -> bool {
        let cell = |corner: Vec3A| {
            ((corner - self.origin) * self.per_unit).max(Vec3A::ZERO).min(self.last).as_ivec3()
        };
        let bucket = |x: i32, y: i32, z: i32| {
            let mixed = (y.wrapping_mul(19_349_663) ^ z.wrapping_mul(83_492_791)).wrapping_add(x);
            ((mixed as u32).wrapping_mul(0x9E37_79B9) >> (32 - self.bucket_bits)) as usize
        };
        let low = cell(corners[0]);
        if corners[0] == corners[1] {
            visit(bucket(low.x, low.y, low.z));
            return true;
        }
        let high = cell(corners[1]) + 1;
        if (high - low).clamp(IVec3::ZERO, IVec3::splat(MAX_CELLS + 1)).element_product()
            > MAX_CELLS
        {
            return false;
        }
        for y in low.y..high.y {
            for z in low.z..high.z {
                (low.x..high.x).for_each(|x| visit(bucket(x, y, z)));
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
        grid.fill((0..100).map(extent), 1.0);
        assert_eq!(grid.loose, [0]);
        for query in (0..300).map(|i| scattered(7 * i, [0.0, 0.5, 4.0, 80.0][i as usize % 4])) {
            let mut found = std::collections::BTreeSet::new();
            grid.find(&query, |index| assert!(found.insert(index as u32)));
            assert_eq!(found, (0..100).filter(|&i| extent(i).overlaps(&query)).collect());
        }
    }
}
