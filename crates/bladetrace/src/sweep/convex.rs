//! The search between any two convex elements, in f64.
//!
//! All that the bound needs of a corner is linear in its place within the cage. So the corner that
//! limits a step is found like the one that lies farthest in a direction, and no pairs are tried.

use glam::{DVec2, DVec3, DVec4};

use super::advance::{CornerPair, Plane, SHORT, reluctance};
use super::contact::{Contact, Interval};
use super::gjk::Simplex;
use super::separation::Separation;
use crate::math::Vec3;
use crate::motion::Piece;
use crate::shape::{Cage, Convex, Polytope};

/// The budget for one pair of pieces. Sliding half a turn at the stopping gap takes some hundreds.
const MAX_STEPS: u32 = 4096;

/// Until a search has taken this many steps, it minds only those of a hull's edges that are nearest.
const QUICK_STEPS: u32 = 8;

/// An element's piece, and the hull inside that if there is one.
pub(super) type Moving<'a> = (&'a Piece, Option<&'a Polytope>);

/// Where a search stopped, in fractions of the pieces' common time.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// For [`Interval::finish`].
    Contact(Contact),
    OutOfBudget(f64),
}

/// A piece at one moment, about a nearby origin.
struct Snapshot<'a> {
    piece: &'a Piece,
    convex: Convex<'a>,
    /// Its vectors are the velocities of the cage's.
    velocities: Cage,
}

impl<'a> Snapshot<'a> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn new((piece, polytope): Moving<'a>, u: f64, origin: DVec3) -> Self {
        let (cage, vectors) = piece.at(u);
        let convex = Convex { cage, polytope }.moved(-origin);
        Self { piece, convex, velocities: Cage { vectors, ..cage } }
    }
}

/// Searches from `u` until `last`, both of which are fractions of the pieces' common time.
pub(super) fn search(
    [weapon, target]: [Moving; 2],
    interval: &Interval,
    [mut u, last]: [f64; 2],
) -> Option<Stop> {
    let is_still = target.0.is_still();
    let accelerations = [
        weapon.0.acceleration_bound(),
        if is_still { [0.0; 4] } else { target.0.acceleration_bound() },
    ];
    let (origin, mut simplex) = (weapon.0.vectors[0].value, Simplex::default());
    let (mut a, mut b) = (Snapshot::new(weapon, u, origin), Snapshot::new(target, u, origin));
    for steps in 0..MAX_STEPS {
        if steps > 0 {
            a = Snapshot::new(weapon, u, origin);
            if !is_still {
                b = Snapshot::new(target, u, origin);
            }
        }
        let middle = DVec3::splat(0.5);
        let retreat = || b.velocities.point(middle) - a.velocities.point(middle);
        let separation =
            Separation::of([&a.convex, &b.convex], &mut simplex, interval.stop, retreat);
        if separation.gap < interval.stop {
            return Some(Stop::Contact(contact([&a, &b], &separation, &simplex, origin, u)));
        }
        let turn = turn([&a, &b], &separation, &simplex, steps >= QUICK_STEPS);
        let step = safe_step(
            [&a, &b],
            (&separation, turn),
            simplex.corners(),
            &accelerations,
            interval.stop,
        );
        if step <= 0.0 {
            break;
        }
        u += step;
        if u >= last {
            return None;
        }
    }
    Some(Stop::OutOfBudget(u))
}

/// The contact at the start of two pieces, which a move of the weapon by `way_out` just parts.
pub(super) fn contact_when_moved(
    [weapon, target]: [Moving; 2],
    way_out: DVec3,
    stop: f64,
) -> Contact {
    let (origin, mut simplex) = (weapon.0.vectors[0].value, Simplex::default());
    let (a, b) = (Snapshot::new(weapon, 0.0, origin), Snapshot::new(target, 0.0, origin));
    let (moved, normal) = (a.convex.moved(way_out), way_out.normalize());
    let there = Separation::of([&moved, &b.convex], &mut simplex, stop, || normal);
    let point = contact([&a, &b], &there, &simplex, origin, 0.0).point;
    let whole = Separation { gap: -way_out.length(), normal, ..there };
    Contact { point, ..contact([&a, &b], &whole, &simplex, origin, 0.0) }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn safe_step(
    sides: [&Snapshot; 2],
    (separation, m): (&Separation, DVec3),
    mut corners: [u8; 2],
    accelerations: &[[f64; 4]; 2],
    stop: f64,
) -> f64 {
    let [a, b] = sides;
    let n = separation.normal;
    let radius = a.convex.cage.radius + b.convex.cage.radius + SHORT * stop;
    let plane = Plane::new(m.length_squared(), radius, a.piece.growth + b.piece.growth);
    // What each of a cage's vectors adds to the height, rate, swerve and acceleration of a pair.
    let terms = |side: usize, sign: f64| -> [DVec4; 4] {
        let (Snapshot { convex, velocities, .. }, n, m) = (sides[side], sign * n, sign * m);
        std::array::from_fn(|i| {
            let (p, v) = (convex.cage.vectors[i], velocities.vectors[i]);
            DVec4::new(n.dot(p), n.dot(v) + m.dot(p), m.dot(v), accelerations[side][i])
        })
    };
    let terms = [terms(0, 1.0), terms(1, -1.0)];
    let lowest = |weights: DVec4| {
        [0, 1].map(|side| {
            let [_, x, y, z] = terms[side];
            sides[side].convex.highest(-DVec3::new(x.dot(weights), y.dot(weights), z.dot(weights)))
        })
    };
    // If every pair's bound bends downwards, one that holds now and after a step holds in between.
    let bend = |term: &DVec4| plane.bend(term.w, term.z);
    let edges = terms.iter().flat_map(|side| &side[1..]).map(|term| bend(term).min(0.0));
    let upwards = (bend(&(terms[0][0] + terms[1][0])) + edges.sum::<f64>()).min(0.0);

    let mut step = if separation.clearance > SHORT * stop { plane.horizon } else { 0.0 };
    loop {
        let at = |side: usize| {
            let ([base, x, y, z], f) = (terms[side], sides[side].convex.corner(corners[side]));
            base + x * f.x + y * f.y + z * f.z
        };
        let [height, rate, swerve, acceleration] = (at(0) + at(1)).to_array();
        let time =
            plane.safe_time(CornerPair { height, rate, swerve: swerve + upwards, acceleration });
        if plane.gap(height) <= 0.0 || time.is_nan() {
            return 0.0;
        }
        // No piece lasts beyond 1.
        let shorter = step.min(time).min(1.0);
        let next = lowest(DVec4::from(plane.weights(shorter)));
        if next == corners || (shorter == step && step < plane.horizon) {
            return shorter;
        }
        (step, corners) = (shorter, next);
    }
}

/// The turn of the plane that keeps edges from tilting into it, by damped least squares.
/// An edge counts for less the more steeply it already rises from the plane.
#[cfg_attr(not(unoptimized), inline(always))]
fn turn(sides: [&Snapshot; 2], separation: &Separation, simplex: &Simplex, is_slow: bool) -> DVec3 {
    let Separation { normal: n, gap, .. } = *separation;
    let (right, up) = n.any_orthonormal_pair();
    let damping = reluctance(gap, sides[0].convex.cage.radius + sides[1].convex.cage.radius);
    let (mut xx, mut xy, mut yy, mut pull) = (damping, 0.0, damping, DVec2::ZERO);
    let mut mind = |term: DVec4| {
        let (flat, rise, tilt) = (DVec2::new(term.x, term.y), term.z, term.w);
        let weighted = flat * (rise * rise + gap * gap).recip();
        (xx, xy, yy) =
            (xx + weighted.x * flat.x, xy + weighted.x * flat.y, yy + weighted.y * flat.y);
        pull -= weighted * tilt;
    };
    for (side, Snapshot { convex, velocities, .. }) in sides.into_iter().enumerate() {
        let term = |i: usize| {
            let edge = convex.cage.vectors[i];
            DVec4::new(edge.dot(right), edge.dot(up), edge.dot(n), n.dot(velocities.vectors[i]))
        };
        let terms @ [_, x, y, z] = [DVec4::ZERO, term(1), term(2), term(3)];
        let Some(polytope) = convex.polytope else {
            convex.cage.form.edges(terms).for_each(&mut mind);
            continue;
        };
        let from = simplex.corners()[side];
        let mut mind_edge = |to: u8| {
            let f = convex.corner(to) - convex.corner(from);
            mind(x * f.x + y * f.y + z * f.z);
        };
        match is_slow {
            true => polytope.edges_from(from).iter().for_each(|edge| mind_edge(edge.to)),
            false => simplex.pairs()[1..].iter().for_each(|pair| mind_edge(pair[side])),
        }
    }
    // Keeps the determinant positive beside an edge that is vastly longer than the gap.
    let floor = 1e-14 * (xx + yy);
    let (xx, yy) = (xx + floor, yy + floor);
    (right * (yy * pull.x - xy * pull.y) + up * (xx * pull.y - xy * pull.x))
        * (xx * yy - xy * xy).recip()
}

fn contact(
    [a, b]: [&Snapshot; 2],
    &Separation { normal: n, gap, .. }: &Separation,
    simplex: &Simplex,
    origin: DVec3,
    u: f64,
) -> Contact {
    let ([on_a, on_b], [weapon, target]) =
        (simplex.fractions([&a.convex, &b.convex]), [&a.convex.cage, &b.convex.cage]);
    let spin = a.piece.spin * weapon.radius + b.piece.spin * target.radius;
    let between_cores = a.velocities.point(on_a) - b.velocities.point(on_b);
    let velocity = between_cores + n.cross(spin) - n * (a.piece.growth + b.piece.growth);
    Contact {
        time: u,
        point: Vec3::of(origin + target.point(on_b) + n * target.radius),
        normal: Vec3::of(n),
        closing_speed: 0.0 - velocity.dot(n),
        relative_velocity: Vec3::of(velocity),
        along: if a.convex.polytope.is_some() {
            on_a.x.clamp(0.0, 1.0)
        } else {
            weapon.along(on_a)
        },
        started_inside: false,
        depth: -gap,
        triangle: None,
        weapon_shape: 0,
        target_shape: 0,
    }
}
