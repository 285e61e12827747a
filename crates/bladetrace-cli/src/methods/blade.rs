//! Capsules in world space, with plain geometry that owes nothing to the solver.

use bladetrace::{Affine, Capsule};
use glam::DVec3;

/// A capsule at one moment. For a blade, `a` is the hilt and `b` the tip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub time: f64,
    pub a: DVec3,
    pub b: DVec3,
    pub radius: f64,
}

impl Placed {
    pub fn new(capsule: &Capsule, transform: Affine, time: f64) -> Self {
        let [a, b] = [capsule.a(), capsule.b()].map(|end| transform.transform_point(end).into());
        Self { time, a, b, radius: capsule.radius() * transform.stretch() }
    }

    pub fn lerp(&self, to: &Self, share: f64) -> Self {
        Self {
            time: self.time + (to.time - self.time) * share,
            a: self.a.lerp(to.a, share),
            b: self.b.lerp(to.b, share),
            radius: self.radius + (to.radius - self.radius) * share,
        }
    }

    /// The most that any point of the surface moves on the way to `to`.
    pub fn travel(&self, to: &Self) -> f64 {
        self.a.distance(to.a).max(self.b.distance(to.b)) + (to.radius - self.radius).abs()
    }

    /// The centre and radius of a ball around it.
    pub fn ball(&self) -> (DVec3, f64) {
        (self.a.midpoint(self.b), 0.5 * self.a.distance(self.b) + self.radius)
    }

    /// The distance between the surfaces, negative if they overlap, and the point of `other` that
    /// faces this capsule.
    pub fn gap(&self, other: &Self) -> (f64, DVec3) {
        let (mine, theirs) = (self.b - self.a, other.b - other.a);
        let normal = mine.cross(theirs);
        // Where the two lines come closest. For parallel ones, any start leads to a closest pair.
        let share = (other.a - self.a).cross(theirs).dot(normal) / normal.length_squared();
        let start = self.a + mine * if share > 0.0 { share.min(1.0) } else { 0.0 };
        let on_other = nearest([other.a, other.b], start);
        let between = nearest([self.a, self.b], on_other) - on_other;
        let gap = between.length() - self.radius - other.radius;
        (gap, on_other + between.clamp_length_max(other.radius))
    }
}

/// The point of a segment that is nearest to `point`.
pub fn nearest([a, b]: [DVec3; 2], point: DVec3) -> DVec3 {
    let share = (point - a).dot(b - a) / a.distance_squared(b);
    if share > 0.0 { a.lerp(b, share.min(1.0)) } else { a }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_is_that_of_the_closest_pair_of_points() {
        let mut random = fastrand::Rng::with_seed(1);
        // On so coarse a grid, many segments are parallel, crossing or mere points.
        let mut point = || DVec3::from_array([(); 3].map(|()| f64::from(random.i8(-1..=1))));
        for _ in 0..500 {
            let [p, q] =
                [0.1, 0.2].map(|r| Placed { time: 0.0, a: point(), b: point(), radius: r });
            let along = |c: Placed| (0..=60).map(move |i| c.a.lerp(c.b, f64::from(i) / 60.0));
            let distances = along(p).flat_map(|x| along(q).map(move |y| x.distance(y)));
            let excess = distances.fold(f64::MAX, f64::min) - 0.3 - p.gap(&q).0;
            assert!((-1e-12..0.04).contains(&excess), "{p:?} {q:?} {excess}");
        }
    }
}
