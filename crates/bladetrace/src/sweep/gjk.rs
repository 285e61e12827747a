//! The nearest points of two hulls' cores, by Gilbert, Johnson and Keerthi's method.

use glam::DVec3;

use crate::shape::{Form, Hull};

/// Eight corners against eight never need nearly this many.
const MAX_ITERATIONS: usize = 32;

/// A point of each core, and the way from the second to the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    /// In fractions of each hull's edges, so that their velocities follow.
    pub on_a: DVec3,
    pub on_b: DVec3,
    /// Zero where the cores overlap.
    pub between: DVec3,
}

impl Nearest {
    /// A weighted sum, with an exact `between` in place of the one that cancellation would give.
    fn blend<const N: usize>(points: [Self; N], weights: [f64; N], between: DVec3) -> Self {
        let mut sum = Self { on_a: DVec3::ZERO, on_b: DVec3::ZERO, between };
        for (point, weight) in points.iter().zip(weights) {
            sum.on_a += weight * point.on_a;
            sum.on_b += weight * point.on_b;
        }
        sum
    }
}

/// The point at `fractions` of the edges among `vectors`; or its velocity, from theirs.
#[inline]
pub(super) fn point([base, x, y, z]: [DVec3; 4], fractions: DVec3) -> DVec3 {
    base + x * fractions.x + y * fractions.y + z * fractions.z
}

/// The corner that lies farthest along `direction`.
#[inline]
fn support(hull: &Hull, direction: DVec3) -> DVec3 {
    let [_, x, y, z] = hull.vectors;
    let mut rise = DVec3::new(x.dot(direction), y.dot(direction), z.dot(direction));
    if hull.form == Form::Triangle {
        let lower = usize::from(rise.y < rise.x);
        rise[lower] = 0.0;
    }
    DVec3::select(rise.cmpgt(DVec3::ZERO), DVec3::ONE, DVec3::ZERO)
}

/// Stops once the plane across `between` leaves no corner more than `slack` nearer.
pub(super) fn nearest(a: &Hull, b: &Hull, slack: f64) -> Nearest {
    let corner = |direction: DVec3| {
        let (on_a, on_b) = (support(a, -direction), support(b, direction));
        Nearest { on_a, on_b, between: point(a.vectors, on_a) - point(b.vectors, on_b) }
    };
    let middle = DVec3::splat(0.5);
    let first = corner(point(a.vectors, middle) - point(b.vectors, middle));
    let mut best = Simplex::of(&[first], first);
    for _ in 0..MAX_ITERATIONS {
        let (between, distance_squared) = (best.nearest.between, best.distance_squared());
        let next = corner(between);
        let gain = distance_squared - between.dot(next.between);
        if distance_squared <= slack * slack || gain <= slack * distance_squared.sqrt() {
            break;
        }
        let [p, q, r] = best.corners;
        let closer = match best.len {
            1 => Simplex::on_segment(next, p),
            2 => Simplex::on_triangle(next, p, q),
            _ => Simplex::in_tetrahedron(next, p, q, r),
        };
        // A long edge that is nearly square to `between` gains less than rounding, yet turns it.
        if closer.distance_squared() > distance_squared * (1.0 + 1e-9) {
            break;
        }
        best = closer;
    }
    best.nearest
}

/// The fewest corners that hold the point nearest to the origin.
#[derive(Clone, Copy)]
struct Simplex {
    corners: [Nearest; 3],
    len: usize,
    nearest: Nearest,
}

impl Simplex {
    fn of(corners: &[Nearest], nearest: Nearest) -> Self {
        let len = corners.len();
        Self { corners: std::array::from_fn(|i| corners[i.min(len - 1)]), len, nearest }
    }

    fn distance_squared(&self) -> f64 {
        self.nearest.between.length_squared()
    }

    fn or_nearer(self, other: Self) -> Self {
        if other.distance_squared() < self.distance_squared() { other } else { self }
    }

    fn on_segment(p: Nearest, q: Nearest) -> Self {
        let edge = q.between - p.between;
        let (toward, length_squared) = (-p.between.dot(edge), edge.length_squared());
        if toward <= 0.0 {
            return Self::of(&[p], p);
        } else if toward >= length_squared {
            return Self::of(&[q], q);
        }
        let t = toward / length_squared;
        let between = edge.cross(p.between.cross(edge)) / length_squared;
        Self::of(&[p, q], Nearest::blend([p, q], [1.0 - t, t], between))
    }

    /// The newest corner `p` is always part of the answer, so only its edges are tried.
    fn on_triangle(p: Nearest, q: Nearest, r: Nearest) -> Self {
        let (a, b, c) = (p.between, q.between - p.between, r.between - p.between);
        let normal = b.cross(c);
        let area = normal.length_squared();
        let (at_q, at_r) = (normal.dot(c.cross(a)) / area, normal.dot(a.cross(b)) / area);
        let is_flat = area <= 1e-24 * b.length_squared() * c.length_squared();
        if !is_flat && at_q >= 0.0 && at_r >= 0.0 && at_q + at_r <= 1.0 {
            let (weights, between) =
                ([1.0 - at_q - at_r, at_q, at_r], normal * (normal.dot(a) / area));
            return Self::of(&[p, q, r], Nearest::blend([p, q, r], weights, between));
        }
        Self::on_segment(p, q).or_nearer(Self::on_segment(p, r))
    }

    fn in_tetrahedron(p: Nearest, q: Nearest, r: Nearest, s: Nearest) -> Self {
        let [b, c, d] = [q, r, s].map(|corner| corner.between - p.between);
        let volume = b.dot(c.cross(d));
        let [x, y, z] = [c.cross(d), d.cross(b), b.cross(c)].map(|n| -p.between.dot(n) / volume);
        let is_flat = volume.abs() <= 1e-12 * b.length() * c.length() * d.length();
        if !is_flat && x.min(y).min(z) >= 0.0 && x + y + z <= 1.0 {
            let weights = [1.0 - x - y - z, x, y, z];
            return Self::of(&[p], Nearest::blend([p, q, r, s], weights, DVec3::ZERO));
        }
        let faces = Self::on_triangle(p, q, r).or_nearer(Self::on_triangle(p, r, s));
        faces.or_nearer(Self::on_triangle(p, s, q))
    }
}
