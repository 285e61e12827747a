//! The search between any two convex pieces, in f64.

use glam::{DVec2, DVec3};

use super::advance::{Corners, Plane, reluctance};
use super::contact::{Contact, Interval, Outcome};
use super::gjk::point;
use super::separation::Separation;
use crate::math::Vec3;
use crate::motion::Piece;
use crate::shape::{Form, Hull};

/// The budget for one pair of pieces. Sliding half a turn at the stopping gap takes some hundreds.
const MAX_STEPS: u32 = 4096;

/// A piece at one moment.
struct Snapshot<'a> {
    piece: &'a Piece,
    hull: Hull,
    velocities: [DVec3; 4],
}

/// Searches from `u` until `last`, both of which are fractions of the pieces' common time.
pub(super) fn search(
    weapon: &Piece,
    target: &Piece,
    interval: &Interval,
    [mut u, last]: [f64; 2],
) -> Outcome {
    let accelerations = [weapon.accelerations(), target.accelerations()];
    let origin = weapon.vectors[0].value;
    for _ in 0..MAX_STEPS {
        let [a, b] = [weapon, target].map(|piece| {
            let (mut hull, velocities) = piece.at(u);
            hull.vectors[0] -= origin;
            Snapshot { piece, hull, velocities }
        });
        let middle = DVec3::splat(0.5);
        let retreat = point(b.velocities, middle) - point(a.velocities, middle);
        let separation = Separation::of(&a.hull, &b.hull, interval.stop, retreat);
        if separation.gap < interval.stop {
            return interval.finish(contact(&a, &b, &separation, origin, u));
        }
        let step = safe_step(&a, &b, &separation, &accelerations);
        if step <= 0.0 {
            break;
        }
        u += step;
        if u >= last {
            return Outcome::Miss;
        }
    }
    Outcome::Unresolved { clear_until: interval.time(u) }
}

fn safe_step(
    a: &Snapshot,
    b: &Snapshot,
    separation: &Separation,
    accelerations: &[[f64; 8]; 2],
) -> f64 {
    let (n, radius) = (separation.normal, a.hull.radius + b.hull.radius);
    let m = turn(a, b, separation);
    let plane = Plane::new(m.length_squared(), radius, a.piece.growth + b.piece.growth);
    // Each corner's height, rate and swerve.
    let [(of_a, count_a), (of_b, count_b)] = [a, b].map(|Snapshot { hull, velocities, .. }| {
        hull.form.corners(std::array::from_fn(|i| {
            let (p, v) = (hull.vectors[i], velocities[i]);
            DVec3::new(n.dot(p), n.dot(v) + m.dot(p), m.dot(v))
        }))
    });
    let mut step = plane.horizon;
    for (corner_a, acceleration_a) in of_a[..count_a].iter().zip(accelerations[0]) {
        for (corner_b, acceleration_b) in of_b[..count_b].iter().zip(accelerations[1]) {
            let [height, rate, swerve] = (corner_a - corner_b).to_array();
            let acceleration = acceleration_a + acceleration_b;
            let time = plane.safe_time(Corners { height, rate, swerve, acceleration });
            if plane.gap(height) <= 0.0 || time.is_nan() {
                return 0.0;
            }
            step = step.min(time);
        }
    }
    step
}

/// The turn of the plane that keeps edges from tilting into it, by damped least squares.
/// An edge counts for less the more steeply it already rises from the plane.
fn turn(a: &Snapshot, b: &Snapshot, separation: &Separation) -> DVec3 {
    let Separation { normal: n, gap, .. } = *separation;
    let (right, up) = n.any_orthonormal_pair();
    let damping = reluctance(gap, a.hull.radius + b.hull.radius);
    let (mut xx, mut xy, mut yy, mut pull) = (damping, 0.0, damping, DVec2::ZERO);
    for Snapshot { hull, velocities, .. } in [a, b] {
        for (edge, velocity) in hull.form.edges(hull.vectors).zip(hull.form.edges(*velocities)) {
            let flat = DVec2::new(edge.dot(right), edge.dot(up));
            let weighted = flat / (n.dot(edge) * n.dot(edge) + gap * gap);
            (xx, xy, yy) =
                (xx + weighted.x * flat.x, xy + weighted.x * flat.y, yy + weighted.y * flat.y);
            pull -= weighted * n.dot(velocity);
        }
    }
    // Keeps the determinant positive beside an edge that is vastly longer than the gap.
    let floor = 1e-14 * (xx + yy);
    let (xx, yy) = (xx + floor, yy + floor);
    (right * (yy * pull.x - xy * pull.y) + up * (xx * pull.y - xy * pull.x)) / (xx * yy - xy * xy)
}

fn contact(a: &Snapshot, b: &Snapshot, separation: &Separation, origin: DVec3, u: f64) -> Contact {
    let Separation { normal: n, on_a, on_b, gap } = *separation;
    let spin = a.piece.spin * a.hull.radius + b.piece.spin * b.hull.radius;
    let between_cores = point(a.velocities, on_a) - point(b.velocities, on_b);
    let velocity = between_cores + n.cross(spin) - n * (a.piece.growth + b.piece.growth);
    let [_, x, y, z] = a.hull.vectors.map(DVec3::length_squared);
    Contact {
        triangle: None,
        time: u,
        point: Vec3::of(origin + point(b.hull.vectors, on_b) + n * b.hull.radius),
        normal: Vec3::of(n),
        closing_speed: 0.0 - velocity.dot(n),
        relative_velocity: Vec3::of(velocity),
        along: match a.hull.form {
            Form::Triangle => 0.0,
            // Among equal axes, rounding must not decide.
            _ => on_a[DVec3::new(x * (1.0 + 2e-6), y * (1.0 + 1e-6), z).max_position()]
                .clamp(0.0, 1.0),
        },
        started_inside: false,
        depth: -gap,
    }
}
