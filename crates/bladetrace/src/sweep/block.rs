//! One step of the search between a rod and a block, without branches, on one number or on many lanes.
//!
//! It only brings the two together. The contact itself, and any hull inside the block, are left to f64.

use super::advance::{CornerPair, Plane, SHORT};
use super::kernel::turn;
use super::rod::{Fields, Flanks, State};
use crate::math::{Real, V3, inlined};

/// A step of u, and whether it holds. It does not where they touch, or rounding has tilted the plane.
/// The rod or the block is still unless it `MOVES`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn step<R: Real, const ROD_MOVES: bool, const BLOCK_MOVES: bool>(
    rod: &Fields<R>,
    (axis, flanks): (&Fields<R>, &Flanks<R>),
    u: R,
    stop: R,
) -> (R, R::Mask) {
    let (zero, one) = (u.constant(0.0), u.constant(1.0));
    let a = if ROD_MOVES { rod.at(u) } else { rod.at_start() };
    let (b, [p, q]) = match BLOCK_MOVES {
        true => (axis.at(u), flanks.at(axis, u)),
        false => (axis.at_start(), flanks.at_start()),
    };
    let edges = [[b.edge, b.edge_velocity], p, q];
    let half = u.constant(0.5);
    let offset = a.base - (b.base + b.edge * half);
    let between = nearest(offset, a.edge, [b.edge, p[0], q[0]]);
    let distance = between.dot(between).sqrt();
    let (n, growth) = (between * (one / distance), rod.growth + axis.growth);
    let radius = a.radius + flanks.radius + axis.growth * u + stop.times(SHORT as f32);
    let gap = distance - radius;

    // The plane follows the rod, and the block's edge that lies flattest against it.
    let (mut flattest, mut steepness) = (edges[0], u.constant(f32::MAX));
    for own @ [edge, _] in edges {
        let steep = (n.dot(edge) * n.dot(edge) + gap * gap) / edge.dot(edge);
        let is_flatter = steep.below(steepness);
        flattest = [
            V3::select(is_flatter, own[0], flattest[0]),
            V3::select(is_flatter, own[1], flattest[1]),
        ];
        steepness = steep.lesser(steepness);
    }
    let gram = [a.edge.dot(a.edge), a.edge.dot(flattest[0]), flattest[0].dot(flattest[0])];
    let slopes = [n.dot(a.edge), n.dot(flattest[0]), n.dot(a.edge_velocity), n.dot(flattest[1])];
    let m = turn::<R, true>(n, [a.edge, flattest[0]], gram, slopes, [gap, radius]);

    // A vector's height, rate and swerve.
    let terms = inlined(
        #[cfg_attr(not(unoptimized), inline(always))]
        |[p, v]: [V3<R>; 2]| V3(n.dot(p), n.dot(v) + m.dot(p), m.dot(v)),
    );
    let State { base, base_velocity, .. } = a;
    let hilt = terms([base - b.base, base_velocity - b.base_velocity]);
    let (along, p, q) = (terms(edges[0]), terms(p) * half, terms(q) * half);
    let plane = Plane::new(m.dot(m), radius, growth);
    let (mut step, mut lowest) = (plane.horizon, distance);
    for (end, own) in
        [hilt, hilt + terms([a.edge, a.edge_velocity])].into_iter().zip(rod.accelerations)
    {
        for (end, other) in [end, end - along].into_iter().zip(axis.accelerations) {
            let acceleration = own + other + flanks.acceleration;
            for V3(height, rate, swerve) in [end + p + q, end + p - q, end - p + q, end - p - q] {
                lowest = lowest.lesser(height);
                step =
                    step.lesser(plane.safe_time(CornerPair { height, rate, swerve, acceleration }));
            }
        }
    }
    let is_apart = stop.times(1.0 - SHORT as f32).below(gap);
    (step, is_apart & zero.below(plane.gap(lowest)) & zero.below(step))
}

/// The way from a block about the origin to the nearest point of a segment, if the block's edges are
/// square to each other. Under shear it is only a guess, which costs steps and never a hit.
///
/// The slope of the squared distance along the segment only rises, and is linear between the six
/// places at which the segment crosses a face's plane.
#[cfg_attr(not(unoptimized), inline(always))]
fn nearest<R: Real>(start: V3<R>, way: V3<R>, edges: [V3<R>; 3]) -> V3<R> {
    let (zero, half, one) = (way.0.constant(0.0), way.0.constant(0.5), way.0.constant(1.0));
    let [mut places, mut gains, mut pulls] = [[zero; 3]; 3];
    for (i, edge) in edges.into_iter().enumerate() {
        let per = one / (edge.dot(edge) + one.times(1e-30));
        (places[i], pulls[i]) = (start.dot(edge) * per + half, way.dot(edge));
        gains[i] = pulls[i] * per;
    }
    let within = inlined(
        #[cfg_attr(not(unoptimized), inline(always))]
        |i: usize, s: R| (places[i] + gains[i] * s).fraction() - half,
    );
    let (at_start, length) = (start.dot(way), way.dot(way));
    let slope = inlined(
        #[cfg_attr(not(unoptimized), inline(always))]
        |s: R| {
            at_start + length * s
                - (within(0, s) * pulls[0] + within(1, s) * pulls[1] + within(2, s) * pulls[2])
        },
    );
    let (mut low, mut high) = ([zero, slope(zero)], [one, slope(one)]);
    for i in 0..3 {
        let per = one / gains[i];
        for s in [((zero - places[i]) * per).fraction(), ((one - places[i]) * per).fraction()] {
            let own = slope(s);
            let (raises, lowers) =
                (own.below(zero) & low[0].below(s), !own.below(zero) & s.below(high[0]));
            low = [R::select(raises, s, low[0]), R::select(raises, own, low[1])];
            high = [R::select(lowers, s, high[0]), R::select(lowers, own, high[1])];
        }
    }
    let s = low[0]
        + (high[0] - low[0]) * (low[1] / (low[1] - high[1]).lesser(one.times(-1e-30))).fraction();
    start + way * s - (edges[0] * within(0, s) + edges[1] * within(1, s) + edges[2] * within(2, s))
}
