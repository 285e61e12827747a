//! The nearest points of two convex cores, by Gilbert, Johnson and Keerthi's method.

use glam::DVec3;

use crate::shape::{Convex, Form};

/// The roundest hulls need about a third of this.
const MAX_ITERATIONS: usize = 64;
/// The share of a wide gap that a plane may fail to show.
const ROUGH: f64 = 0.3;

/// The fewest pairs of corners, one of each core, whose blend gives the nearest points.
///
/// Those of one step of a search are nearly right for the next, so they are kept as its start.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Simplex {
    pairs: [[u8; 2]; 4],
    weights: [f64; 4],
    len: usize,
}

/// How two cores stand to each other.
pub(super) struct Nearest {
    /// From the second's nearest point to the first's. It is zero where they overlap.
    pub between: DVec3,
    /// The least that any point of the first is above any of the second, along that and times its length.
    pub clearance: f64,
}

/// The point of up to four that is nearest to the origin, and their shares in it.
#[derive(Clone, Copy)]
struct Barycentric {
    point: DVec3,
    weights: [f64; 4],
}

impl Simplex {
    /// Stops once the plane across `between` leaves no corner more than `slack` nearer.
    ///
    /// Beyond the distance `far`, any plane that shows most of the distance will do.
    #[inline]
    pub(super) fn nearest(&mut self, [a, b]: [&Convex; 2], slack: f64, far: f64) -> Nearest {
        if !(1..=3).contains(&self.len) {
            self.guess(a, b);
        }
        let mut offsets = [DVec3::ZERO; 4];
        (0..self.len).for_each(|i| offsets[i] = offset(a, b, self.pairs[i]));
        let mut best = match self.len {
            1 => Barycentric::corner(&offsets, 0),
            2 => Barycentric::on_segment(&offsets, [0, 1]),
            _ => Barycentric::on_triangle::<false>(&offsets, [0, 1, 2]),
        };
        let mut iterations = 0;
        loop {
            self.keep(&best, &mut offsets);
            let (between, squared) = (best.point, best.point.length_squared());
            let pair = lowest(a, b, between);
            let next = offset(a, b, pair);
            let nearest = Nearest { between, clearance: between.dot(next) };
            let gain = squared - nearest.clearance;
            let is_done = gain <= 0.0 || gain * gain <= slack * slack * squared;
            let is_far = nearest.clearance > 0.0 && {
                let distance = squared.sqrt();
                gain < ROUGH * (distance - far) * distance
            };
            if is_done || is_far || squared <= slack * slack || iterations == MAX_ITERATIONS {
                return nearest;
            }
            (self.pairs[self.len], offsets[self.len]) = (pair, next);
            let closer = match self.len {
                1 => Barycentric::on_segment(&offsets, [1, 0]),
                2 => Barycentric::on_triangle::<true>(&offsets, [2, 0, 1]),
                _ => Barycentric::in_tetrahedron(&offsets),
            };
            // A long edge that is nearly square to `between` gains less than rounding, yet turns it.
            if closer.point.length_squared() > squared * (1.0 + 1e-9) {
                return nearest;
            }
            (best, self.len, iterations) = (closer, self.len + 1, iterations + 1);
        }
    }

    /// A segment usually touches somewhere between its ends, so both begin.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn guess(&mut self, a: &Convex, b: &Convex) {
        let middle = DVec3::splat(0.5);
        let mut way = a.cage.point(middle) - b.cage.point(middle);
        let segment = [a, b].iter().position(|side| side.cage.form == Form::Segment);
        if let Some(side) = segment {
            let edge = [a, b][side].cage.vectors[1];
            way -= edge * (way.dot(edge) / (edge.dot(edge) + f64::MIN_POSITIVE)).clamp(-0.5, 0.5);
        }
        (self.pairs, self.len) = ([lowest(a, b, way); 4], 1);
        if let Some(side) = segment {
            (self.pairs[0][side], self.pairs[1][side], self.len) = (0, 1, 2);
        }
    }

    /// Drops the pairs that have no share.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn keep(&mut self, blend: &Barycentric, offsets: &mut [DVec3; 4]) {
        let mut kept = 0;
        for i in 0..self.len {
            (self.pairs[kept], offsets[kept]) = (self.pairs[i], offsets[i]);
            self.weights[kept] = blend.weights[i];
            kept += usize::from(blend.weights[i] != 0.0);
        }
        self.len = kept;
    }

    #[inline]
    pub(super) fn pairs(&self) -> &[[u8; 2]] {
        &self.pairs[..self.len]
    }

    /// A corner of each core that touches the plane between them.
    #[inline]
    pub(super) fn corners(&self) -> [u8; 2] {
        self.pairs[0]
    }

    /// The nearest points, in fractions of each cage's edges so that their velocities follow.
    pub(super) fn fractions(&self, sides: [&Convex; 2]) -> [DVec3; 2] {
        [0, 1].map(|side| {
            let corner = |i: usize| sides[side].corner(self.pairs[i][side]);
            (0..self.len).map(|i| self.weights[i] * corner(i)).sum()
        })
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn offset(a: &Convex, b: &Convex, [i, j]: [u8; 2]) -> DVec3 {
    a.point(i) - b.point(j)
}

/// The corners that reach farthest towards each other, across a direction from `b` to `a`.
#[cfg_attr(not(unoptimized), inline(always))]
fn lowest(a: &Convex, b: &Convex, direction: DVec3) -> [u8; 2] {
    [a.support(-direction), b.support(direction)]
}

/// Each works out its point from cross products, which keep the digits that a weighted sum would lose.
impl Barycentric {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn of<const N: usize>(point: DVec3, places: [usize; N], shares: [f64; N]) -> Self {
        let mut weights = [0.0; 4];
        (0..N).for_each(|i| weights[places[i]] = shares[i]);
        Self { point, weights }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn corner(points: &[DVec3; 4], p: usize) -> Self {
        Self::of(points[p], [p], [1.0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn or_nearer(self, other: Self) -> Self {
        if other.point.length_squared() < self.point.length_squared() { other } else { self }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn on_segment(points: &[DVec3; 4], [p, q]: [usize; 2]) -> Self {
        let edge = points[q] - points[p];
        let (toward, length_squared) = (-points[p].dot(edge), edge.length_squared());
        if toward <= 0.0 {
            return Self::corner(points, p);
        } else if toward >= length_squared {
            return Self::corner(points, q);
        }
        let per = length_squared.recip();
        let t = toward * per;
        Self::of(edge.cross(points[p].cross(edge)) * per, [p, q], [1.0 - t, t])
    }

    /// If `p` has `JUST_COME`, it is part of the answer, so only its own edges are tried.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn on_triangle<const JUST_COME: bool>(points: &[DVec3; 4], [p, q, r]: [usize; 3]) -> Self {
        let (a, b, c) = (points[p], points[q] - points[p], points[r] - points[p]);
        let normal = b.cross(c);
        let area = normal.length_squared();
        let (at_q, at_r) = (normal.dot(c.cross(a)), normal.dot(a.cross(b)));
        let at_p = area - at_q - at_r;
        let is_flat = area <= 1e-24 * b.length_squared() * c.length_squared();
        if !is_flat && at_p >= 0.0 && at_q >= 0.0 && at_r >= 0.0 {
            let per = area.recip();
            let shares = [at_p * per, at_q * per, at_r * per];
            return Self::of(normal * (normal.dot(a) * per), [p, q, r], shares);
        }
        // The answer is on an edge that the origin lies beyond.
        let mut best = Self::corner(points, p);
        if is_flat || at_r < 0.0 {
            best = Self::on_segment(points, [p, q]);
        }
        if is_flat || at_q < 0.0 {
            best = Self::on_segment(points, [p, r]).or_nearer(best);
        }
        if !JUST_COME && (is_flat || at_p < 0.0) {
            best = best.or_nearer(Self::on_segment(points, [q, r]));
        }
        best
    }

    /// The last corner has just come.
    #[inline]
    fn in_tetrahedron(points: &[DVec3; 4]) -> Self {
        let (b, c, d) = (points[0] - points[3], points[1] - points[3], points[2] - points[3]);
        let volume = b.dot(c.cross(d));
        let toward = points[3] * -volume.recip();
        let shares @ [x, y, z] =
            [toward.dot(c.cross(d)), toward.dot(d.cross(b)), toward.dot(b.cross(c))];
        let lengths = b.length_squared() * c.length_squared() * d.length_squared();
        let is_flat = volume * volume <= 1e-24 * lengths;
        if !is_flat && x >= 0.0 && y >= 0.0 && z >= 0.0 && x + y + z <= 1.0 {
            return Self { point: DVec3::ZERO, weights: [x, y, z, 1.0 - x - y - z] };
        }
        let mut best = Self::corner(points, 3);
        for i in (0..3).filter(|&i| is_flat || shares[i] < 0.0) {
            best = Self::on_triangle::<true>(points, [3, (i + 1) % 3, (i + 2) % 3]).or_nearer(best);
        }
        best
    }
}
