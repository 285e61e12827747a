//! A hull's corners, laid out for finding the farthest in a direction.

use glam::DVec3;

use crate::prefetch::prefetch_all;

const LANES: usize = 4;

/// Each group holds the x of four corners, then their y and their z, which compilers turn into
/// vector instructions. The last corner fills the last group.
#[derive(Debug, PartialEq)]
pub(crate) struct Corners {
    groups: Box<[[[f64; LANES]; 3]]>,
    last: u8,
}

impl Corners {
    /// From 1 to 256.
    pub(super) fn new(corners: &[DVec3]) -> Self {
        let group = |own: &[DVec3]| {
            [0, 1, 2].map(|axis| std::array::from_fn(|lane| own[lane.min(own.len() - 1)][axis]))
        };
        Self { groups: corners.chunks(LANES).map(group).collect(), last: (corners.len() - 1) as u8 }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn get(&self, corner: u8) -> DVec3 {
        let ([x, y, z], lane) =
            (&self.groups[usize::from(corner) / LANES], usize::from(corner) % LANES);
        DVec3::new(x[lane], y[lane], z[lane])
    }

    pub(crate) fn count(&self) -> u32 {
        u32::from(self.last) + 1
    }

    #[inline]
    pub(crate) fn prefetch(&self) {
        prefetch_all(&self.groups);
    }

    /// The corner whose product with `gains` is greatest.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn highest(&self, gains: DVec3) -> u8 {
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        let (mut highest, mut numbers) = ([f64::MIN; LANES], [0, 1, 2, 3]);
        for [x, y, z] in &self.groups {
            for lane in 0..LANES {
                let height = x[lane] * gains.x + y[lane] * gains.y + z[lane] * gains.z;
                highest[lane] = greater(tagged(height, numbers[lane]), highest[lane]);
                numbers[lane] += LANES as u64;
            }
        }
        let [a, b, c, d] = highest;
        self.last.min(greater(greater(a, c), greater(b, d)).to_bits() as u8)
    }
}

/// A height with a corner's number in place of its last byte, so that a maximum needs no branch to
/// say whose it is. That changes it by less than 10⁻¹³ of itself.
#[cfg_attr(not(unoptimized), inline(always))]
fn tagged(height: f64, corner: u64) -> f64 {
    // A tagged zero would be subnormal, and some games have the processor flush those.
    f64::from_bits((height + 1e-290).to_bits() & !0xFF | corner)
}
