//! A hash grid over the few things that swing, for the many that do not to look into.

use super::extent::Extent;

/// A box over more cells than this is compared with everything instead.
const MAX_CELLS: u64 = 64;
/// Up to this many boxes, comparing with each beats hashing.
const FEW: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Grid {
    boxes: Vec<Extent>,
    /// The boxes that are in no cell.
    loose: Vec<u32>,
    /// Where each bucket begins in `entries`, and where the last ends.
    starts: Vec<u32>,
    entries: Vec<u32>,
    cells_per_unit: f32,
}

impl Grid {
    /// Sizes the cells by the boxes, so it works in any units.
    pub(super) fn fill(&mut self, boxes: impl Iterator<Item = Extent>) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        let count = self.boxes.len();
        self.loose.clear();
        self.entries.clear();
        if count <= FEW {
            return self.loose.extend(0..count as u32);
        }
        // The mean of the bits is about the geometric mean, which one giant does not sway.
        // A disabled weapon's box is empty, and has no say.
        let sides = self
            .boxes
            .iter()
            .map(|b| u64::from(b.longest_side().to_bits()))
            .filter(|&bits| bits > 0);
        let (sum, sized) = sides.fold((0, 0), |(sum, sized), bits| (sum + bits, sized + 1));
        self.cells_per_unit = 0.25 / f32::from_bits((sum / sized.max(1)) as u32);
        let mut starts = std::mem::take(&mut self.starts);
        let buckets = (4 * count).next_power_of_two();
        starts.clear();
        starts.resize(buckets + 1, 0);
        for (i, extent) in self.boxes.iter().enumerate() {
            if !each_bucket(extent, self.cells_per_unit, buckets, |bucket| starts[bucket] += 1) {
                self.loose.push(i as u32);
            }
        }
        for i in 0..buckets {
            starts[i + 1] += starts[i];
        }
        self.entries.resize(starts[buckets] as usize, 0);
        for (i, extent) in self.boxes.iter().enumerate() {
            each_bucket(extent, self.cells_per_unit, buckets, |bucket| {
                starts[bucket] -= 1;
                self.entries[starts[bucket] as usize] = i as u32;
            });
        }
        self.starts = starts;
    }

    /// Replaces `found` with the boxes that overlap `extent`, in order.
    #[inline]
    pub(super) fn find(&self, extent: &Extent, found: &mut Vec<u32>) {
        let overlaps = |&i: &u32| self.boxes[i as usize].overlaps(extent);
        found.clear();
        let look_in = |bucket: usize| {
            let entries =
                &self.entries[self.starts[bucket] as usize..self.starts[bucket + 1] as usize];
            found.extend(entries.iter().copied().filter(overlaps));
        };
        if self.entries.is_empty()
            || each_bucket(extent, self.cells_per_unit, self.starts.len() - 1, look_in)
        {
            found.extend(self.loose.iter().copied().filter(overlaps));
        } else {
            found.extend((0..self.boxes.len() as u32).filter(overlaps));
        }
        if found.len() > 1 {
            found.sort_unstable();
            found.dedup();
        }
    }
}

/// Visits the bucket of each cell under `extent`, or returns false if those are too many.
#[inline]
fn each_bucket(
    extent: &Extent,
    cells_per_unit: f32,
    buckets: usize,
    mut visit: impl FnMut(usize),
) -> bool {
    // Any rounding that never decreases will do. This one needs no `floor`, which SSE2 lacks.
    let cell = |x: f32| i64::from((x * cells_per_unit) as i32) - i64::from(x < 0.0);
    let [low, high] = extent.corners();
    let (low, high) =
        ([cell(low[0]), cell(low[1]), cell(low[2])], [cell(high[0]), cell(high[1]), cell(high[2])]);
    let sides = [0, 1, 2].map(|i| (high[i] - low[i] + 1).clamp(0, 1 << 20) as u64);
    if sides[0] * sides[1] * sides[2] > MAX_CELLS {
        return false;
    }
    for x in low[0]..low[0] + sides[0] as i64 {
        for y in low[1]..low[1] + sides[1] as i64 {
            for z in low[2]..low[2] + sides[2] as i64 {
                let mixed = (x * 73_856_093) ^ (y * 19_349_663) ^ (z * 83_492_791);
                visit(
                    ((mixed as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize
                        & (buckets - 1),
                );
            }
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::shape::Bounds;

    fn scattered(i: u32, half: f32) -> Extent {
        let along = |step: u32| f64::from(i * step % 101) * 0.3 - 15.0;
        Extent::cube(DVec3::new(along(17), along(29) * 0.1, along(53)), half)
    }

    #[test]
    fn it_finds_what_a_scan_finds_and_only_giants_go_unhashed() {
        let extent = |i: u32| match i {
            0 => scattered(i, 1e6),
            _ if i.is_multiple_of(3) => Extent::around(&Bounds::EMPTY),
            _ => scattered(i, 0.5),
        };
        let (mut grid, mut found) = (Grid::default(), Vec::new());
        grid.fill((0..100).map(extent));
        assert_eq!(grid.loose, [0]);
        for query in (0..300).map(|i| scattered(7 * i, [0.0, 2.0, 40.0][i as usize % 3])) {
            grid.find(&query, &mut found);
            assert_eq!(found, (0..100).filter(|&i| extent(i).overlaps(&query)).collect::<Vec<_>>());
        }
    }
}
