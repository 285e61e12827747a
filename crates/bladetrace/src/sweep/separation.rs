//! How two hulls stand to each other at one moment, apart or overlapping.

use glam::DVec3;

use super::gjk;
use crate::shape::Hull;

#[derive(Clone, Copy, Debug)]
pub(super) struct Separation {
    /// Between the surfaces; negative by the depth where they overlap.
    pub gap: f64,
    /// From `b` towards `a`.
    pub normal: DVec3,
    /// The nearest points of the cores, in fractions of each hull's edges.
    pub on_a: DVec3,
    pub on_b: DVec3,
}

impl Separation {
    /// `retreat` is the normal to prefer where the shapes do not decide it.
    pub(super) fn of(a: &Hull, b: &Hull, stop: f64, retreat: DVec3) -> Self {
        let slack = 1e-3 * stop;
        let mut nearest = gjk::nearest(a, b, slack);
        let mut distance = nearest.between.length();
        let mut normal = nearest.between / distance;
        if distance <= 16.0 * slack {
            (normal, distance) = shallowest_axis(a, b, retreat);
            // Lifted just clear, the cores show where they would last touch.
            let mut lifted = *a;
            lifted.vectors[0] += normal * (0.25 * stop - distance);
            nearest = gjk::nearest(&lifted, b, slack);
        }
        Self { gap: distance - a.radius - b.radius, normal, on_a: nearest.on_a, on_b: nearest.on_b }
    }
}

/// The direction in which `a`'s core leaves `b`'s soonest, and their signed distance along it.
/// For polytopes it is square to two edges.
fn shallowest_axis(a: &Hull, b: &Hull, retreat: DVec3) -> (DVec3, f64) {
    let edges = a.form.edges(a.vectors).chain(b.form.edges(b.vectors));
    let edges = edges.filter_map(DVec3::try_normalize);
    let crossings = edges
        .clone()
        .enumerate()
        .flat_map(|(i, first)| edges.clone().skip(i + 1).map(move |second| first.cross(second)));
    // Points and parallel segments leave a whole circle or sphere of directions.
    let along = edges.clone().next().unwrap_or(DVec3::ZERO);
    let aside = (retreat - along * along.dot(retreat))
        .try_normalize()
        .filter(|d| d.dot(along).abs() < 1e-6);
    let aside = aside.unwrap_or_else(|| along.normalize_or(DVec3::X).any_orthonormal_vector());

    let range = |hull: &Hull, axis: DVec3| {
        let heights = hull.corners().map(|corner| (corner - b.vectors[0]).dot(axis));
        heights.fold((f64::MAX, f64::MIN), |(low, high), h| (low.min(h), high.max(h)))
    };
    let mut best = (aside, f64::MIN);
    for axis in crossings.filter(|axis| axis.length_squared() > 1e-18).chain([aside]) {
        let axis = axis.normalize() * if axis.dot(retreat) < 0.0 { -1.0 } else { 1.0 };
        let ((a_low, a_high), (b_low, b_high)) = (range(a, axis), range(b, axis));
        for (normal, distance) in [(axis, a_low - b_high), (-axis, b_low - a_high)] {
            // The margin keeps rounding from overturning the preferred side.
            if distance > best.1 + 1e-12 {
                best = (normal, distance);
            }
        }
    }
    best
}
