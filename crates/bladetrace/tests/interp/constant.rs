use bladetrace::interp::{
    InterpolateConstant, Rotator, interp_constant_to, interp_normal_rotation_to,
};
use bladetrace::{Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

/// `(dt, speed)`: no speed, no time, negative speed, negative time, both negative.
const EDGES: [(f64, f64); 5] = [(0.5, 0.0), (0.0, 4.0), (0.5, -4.0), (-0.5, 4.0), (-0.5, -4.0)];

fn at_edges<T: InterpolateConstant>(current: T, target: T) -> [T; 5] {
    EDGES.map(|(dt, speed)| interp_constant_to(current, target, dt, speed))
}

fn heading(degrees: f64) -> Vec3 {
    Vec3::new(degrees.to_radians().cos(), degrees.to_radians().sin(), 0.0)
}

#[test]
fn published_vectors() {
    assert_eq!(interp_constant_to(0.0, 10.0, 0.5, 4.0), 2.0);
    assert_eq!(interp_constant_to(9.5, 10.0, 0.5, 4.0), 10.0);
    assert_eq!(interp_constant_to(Vec3::ZERO, Vec3::X * 10.0, 0.5, 4.0), Vec3::X * 2.0);
    assert_eq!(interp_constant_to(Vec3::X * 9.0, Vec3::X * 10.0, 0.5, 4.0), Vec3::X * 10.0);
    assert_eq!(interp_constant_to(yaw(0.0), yaw(90.0), 0.5, 20.0), yaw(10.0));
    assert_near(interp_constant_to(Quat::IDENTITY, about_z(1.0), 0.5, 1.0), about_z(0.5), 1e-12);
}

#[test]
fn it_matches_godots_move_toward_except_for_a_negative_distance() {
    // Godot gives 1, 4.5 and 5.
    assert_eq!([-1.0, 2.5, 4.0].map(|by| interp_constant_to(2.0, 5.0, 1.0, by)), [3.0, 4.5, 5.0]);
}

#[test]
fn numbers_at_the_edges() {
    assert_eq!(at_edges(0.0_f64, 10.0), [0.0, 0.0, 2.0, 2.0, 2.0]);
    // Reversed bounds add, wherever the target is.
    assert_eq!(at_edges(0.0_f64, -10.0), [0.0, 0.0, 2.0, 2.0, -2.0]);
    assert_eq!(at_edges(0.0_f32, -10.0), [0.0, 0.0, 2.0, 2.0, -2.0]);
    assert_eq!(at_edges(0.0, 0.99e-4), [0.99e-4; 5]);
    assert_eq!(at_edges(0.0, 1.01e-4)[0], 0.0);
}

#[test]
fn vectors_at_the_edges() {
    let still = Vec3::ZERO;
    assert_eq!(at_edges(still, Vec3::Y * -10.0), [still, still, still, still, Vec3::Y * -2.0]);
    let still = [0.0_f32; 2];
    assert_eq!(at_edges(still, [0.0, -10.0]), [still, still, still, still, [0.0, -2.0]]);
}

#[test]
fn vectors_have_no_snap_distance() {
    assert_eq!(interp_constant_to(Vec3::ZERO, Vec3::X * 1e-9, 0.5, 0.0), Vec3::ZERO);
    assert_eq!(at_edges(Vec3::X, Vec3::X), [Vec3::X; 5]);
}

#[test]
fn rotators_at_the_edges() {
    let (current, target) = (yaw(400.0), yaw(270.0));
    // With negative time, even the axes with no gap drift.
    let drifted = Rotator::new(2.0, 42.0, 2.0);
    assert_eq!(at_edges(current, target), [target, current, target, drifted, target]);
    assert_eq!(at_edges(current, current), [current; 5]);
    assert_eq!(interp_constant_to(current, target, 0.0, 0.0), current);
}

#[test]
fn a_rotators_axes_arrive_apart_and_have_no_snap_distance() {
    let next = interp_constant_to(Rotator::ZERO, Rotator::new(5.0, 270.0, 180.0), 0.5, 20.0);
    assert_eq!(next, Rotator::new(5.0, -10.0, 10.0));
    assert!(interp_constant_to(Rotator::ZERO, yaw(1e-6), 1e-7, 1.0).yaw < 2e-7);
}

#[test]
fn quaternions_at_the_edges() {
    let (current, target) = (about_z(0.3), about_z(3.0));
    let expected = [target, current, target, current, target];
    assert_near(at_edges(current, target), expected, 1e-12);
    let close = negated(about_z(0.3001));
    assert_eq!(at_edges(current, close), [close; 5]);
}

#[test]
fn a_quaternion_turns_at_most_one_radian_in_a_call() {
    assert_near(interp_constant_to(Quat::IDENTITY, about_z(3.0), 1.0, 50.0), about_z(1.0), 1e-12);
}

#[test]
fn directions_at_the_edges() {
    let found = EDGES.map(|(dt, speed)| interp_normal_rotation_to(Vec3::X, Vec3::Y, dt, speed));
    assert_near(found, [0.0, 0.0, 2.0, 2.0, 2.0].map(heading), 1e-12);
    // Reversed bounds do not stop at the target.
    assert_near(interp_normal_rotation_to(Vec3::X, heading(1.0), -0.5, 4.0), heading(2.0), 1e-12);
    assert_eq!(interp_normal_rotation_to(Vec3::X, Vec3::X, -0.5, 4.0), Vec3::X);
}

#[test]
fn a_direction_keeps_its_length_until_it_arrives() {
    let turn = |dt| interp_normal_rotation_to(Vec3::X * 2.0, Vec3::Y * 5.0, dt, 60.0);
    assert_near(turn(1.0), heading(60.0) * 2.0, 1e-12);
    assert_eq!(turn(2.0), Vec3::Y * 5.0);
}

#[test]
fn a_zero_direction_has_arrived() {
    let other = -Vec3::ONE;
    assert_eq!(interp_normal_rotation_to(Vec3::ZERO, other, 0.1, 1.0), other);
    assert_eq!(interp_normal_rotation_to(other, Vec3::ZERO, 0.1, 1.0), Vec3::ZERO);
}

#[test]
fn opposite_directions_turn_about_a_fixed_axis() {
    let quarter = |from: Vec3| interp_normal_rotation_to(from, -from, 1.0, 90.0);
    assert_near(quarter(Vec3::X), Vec3::Y, 1e-12);
    assert_near(quarter(Vec3::Y), -Vec3::X, 1e-12);
    assert_near(quarter(Vec3::Z), -Vec3::X, 1e-12);
    assert_near(interp_normal_rotation_to([-1.0, 0.0], [1.0, 0.0], 1.0, 90.0), [0.0, -1.0], 1e-12);
}

for_each_type!(never_overshoots_and_arrives);
fn never_overshoots_and_arrives<T: InterpolateConstant + Sample>() {
    proptest!(seeded(), |(start in T::any(), target in T::any(), dt in 0.05..0.2, speed in 50.0..99.0)| {
        let mut current = start;
        for _ in 0..200 {
            let next = interp_constant_to(current, target, dt, speed);
            // A rotator's axes arrive apart, so its way is not straight.
            let (step, left) = (current.distance(next), next.distance(target));
            assert!(step.hypot(left) <= current.distance(target) + T::ROUNDING);
            current = next;
        }
        assert_near(current, target, 1e-12);
    });
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn vectors_and_quaternions_keep_their_speed(
        [a, b] in <[Vec3; 2]>::any(), [p, q] in <[Quat; 2]>::any(), dt in 0.0..1.0,
    ) {
        let next = interp_constant_to(a, b, dt, 100.0);
        assert_between(a, next, b);
        assert_near(a.distance(next), a.distance(b).min(100.0 * dt), 1e-4);
        let next = interp_constant_to(p, q, dt, 1.0);
        assert_between(p, next, q);
        assert_near(p.distance(next), p.distance(q).min(dt), 1e-5);
    }

    #[test]
    fn directions_keep_their_rate([from, to] in <[Vec3; 2]>::any(), degrees in 0.0..200.0) {
        let angle = |a: Vec3, b: Vec3| {
            (a.dot(b) / (a.length() * b.length())).clamp(-1.0, 1.0).acos().to_degrees()
        };
        let next = interp_normal_rotation_to(from, to, 1.0, degrees);
        assert_near(angle(from, next), angle(from, to).min(degrees), 1e-4);
        assert_near(angle(next, to), (angle(from, to) - degrees).max(0.0), 1e-4);
    }
}
