use std::f64::consts::PI;

use bladetrace::interp::{ease_in, ease_in_out, ease_out, lerp, quadratic_bezier, slerp};
use bladetrace::{Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn easing_follows_its_three_formulas() {
    let fractions = [0.0, 0.25, 0.5, 0.75, 1.0];
    assert_eq!(fractions.map(|a| ease_in(1.0, 65.0, a, 3.0)), [1.0, 2.0, 9.0, 28.0, 65.0]);
    assert_eq!(fractions.map(|a| ease_out(1.0, 65.0, a, 3.0)), [1.0, 38.0, 57.0, 64.0, 65.0]);
    assert_eq!(fractions.map(|a| ease_in_out(1.0, 65.0, a, 3.0)), [1.0, 5.0, 33.0, 61.0, 65.0]);
}

#[test]
fn easing_limits_neither_fraction_nor_exponent() {
    assert_eq!(ease_in(0.0, 1.0, 2.0, 2.0), 4.0);
    assert_eq!(ease_in(0.0, 1.0, 0.5, -1.0), 2.0);
    assert_eq!(ease_out(0.0, 1.0, -1.0, 2.0), -3.0);
    assert_eq!(ease_in_out(0.0, 1.0, 2.0, 2.0), -1.0);
    assert!(ease_in(0.0_f64, 1.0, -0.5, 1.5).is_nan());
    assert!(ease_out(0.0_f64, 1.0, 1.5, 1.5).is_nan());
}

#[test]
fn rotators_blend_the_short_way_and_are_not_wrapped() {
    assert_eq!(lerp(yaw(170.0), yaw(-170.0), 0.75), yaw(185.0));
}

#[test]
fn slerp_takes_the_shorter_arc_and_may_end_on_the_negated_target() {
    let far = negated(about_z(1.0));
    assert_near(slerp(Quat::IDENTITY, far, 0.25), about_z(0.25), 1e-12);
    assert_near(slerp(Quat::IDENTITY, far, 1.0).to_array(), about_z(1.0).to_array(), 1e-12);
}

#[test]
fn slerp_does_not_flip_at_exactly_half_a_turn() {
    for sign in [1.0, -1.0] {
        let half_turn = Quat::from_xyzw(0.0, 0.0, sign, 0.0);
        assert_near(slerp(Quat::IDENTITY, half_turn, 0.5), about_z(sign * PI / 2.0), 1e-12);
    }
}

#[test]
fn slerp_is_linear_within_1_62_degrees_and_its_fraction_is_not_limited() {
    let far_beyond = |degrees: f64| slerp(Quat::IDENTITY, about_z(degrees.to_radians()), 50.0);
    assert_near(far_beyond(1.63), about_z(81.5_f64.to_radians()), 1e-9);
    let (sin, cos) = (1.61_f64.to_radians() / 2.0).sin_cos();
    assert_near(far_beyond(1.61), about_z(2.0 * f64::atan2(50.0 * sin, 50.0 * cos - 49.0)), 1e-9);
}

#[test]
fn slerp_normalises_and_gives_no_rotation_for_no_length() {
    let long = Quat::from_xyzw(0.0, 0.0, 2.0, 0.0);
    assert_eq!(slerp(long, long, 0.5), Quat::from_xyzw(0.0, 0.0, 1.0, 0.0));
    let zero = Quat::from([0.0; 4]);
    assert_eq!(slerp(zero, zero, 0.5), Quat::IDENTITY);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn slerp_turns_at_a_steady_rate([a, b] in <[Quat; 2]>::any(), u in 0.0..1.0) {
        assert_between(a, slerp(a, b, u), b);
        assert_near(a.distance(slerp(a, b, u)), u * a.distance(b), 1e-6);
    }

    #[test]
    fn the_bezier_is_the_bernstein_polynomial([a, b, c] in <[Vec3; 3]>::any(), u in -1.0..2.0) {
        let v = 1.0 - u;
        let expected = a * (v * v) + b * (2.0 * u * v) + c * (u * u);
        assert_near(quadratic_bezier(a, b, c, u), expected, 1e-10);
    }
}
