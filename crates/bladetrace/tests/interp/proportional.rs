use bladetrace::interp::{Interpolate, LinearColor, Rotator, interp_to};
use bladetrace::{Pose, Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn published_vectors() {
    assert_eq!(interp_to(0.0_f32, 10.0, 0.1_f32, 5.0_f32), 5.0);
    assert_eq!(interp_to(0.0_f64, 10.0, 0.1, 5.0), 5.0);
    assert_eq!(interp_to(0.0, 10.0, 0.1, 0.0), 10.0);
    assert_eq!(interp_to(yaw(170.0), yaw(-170.0), 0.1, 5.0), yaw(180.0));
    assert_near(interp_to(Quat::IDENTITY, about_z(1.0), 0.1, 5.0), about_z(0.5), 1e-12);
}

/// A step that is far too short to arrive by itself.
fn snaps<T: Interpolate>(current: T, target: T) -> bool {
    interp_to(current, target, 0.001, 1.0) == target
}

#[test]
fn numbers_snap_within_a_ten_thousandth() {
    assert!(snaps(0.0_f64, 0.99e-4) && !snaps(0.0_f64, 1.01e-4));
    assert!(snaps(0.0_f32, -0.99e-4) && !snaps(0.0_f32, -1.01e-4));
    // The constant is 1e-8 in f32, which is a little less than 1e-8.
    assert!(!snaps(0.0_f64, 0.999_999_999e-4));
}

#[test]
fn vectors_snap_within_a_hundredth() {
    assert!(snaps([0.0, 0.0], [0.007, 0.007]) && !snaps([0.0, 0.0], [0.0071, 0.0071]));
    assert!(snaps(Vec3::ZERO, Vec3::ONE * 0.0057) && !snaps(Vec3::ZERO, Vec3::ONE * 0.0058));
}

#[test]
fn colours_snap_by_unsquared_distance_over_four_channels() {
    let grey = |level| LinearColor::from([level; 4]);
    assert!(snaps(grey(0.0), grey(0.49e-4)) && !snaps(grey(0.0), grey(0.51e-4)));
}

#[test]
fn rotators_snap_when_every_wrapped_axis_is_close() {
    let limit = f64::from(1e-4_f32);
    assert!(snaps(Rotator::ZERO, Rotator::new(limit, -limit, limit)));
    assert!(snaps(Rotator::ZERO, yaw(360.000_09)));
    assert!(!snaps(Rotator::ZERO, Rotator::new(0.0, 0.0, 1.01e-4)));
}

#[test]
fn quaternions_snap_by_components_of_either_sign() {
    let at_limit = Quat::from_xyzw(1e-4_f32.into(), 0.0, 0.0, 1.0);
    assert!(snaps(Quat::IDENTITY, at_limit) && snaps(Quat::IDENTITY, negated(at_limit)));
    assert!(!snaps(Quat::IDENTITY, about_z(2.02e-4)));
}

#[test]
fn transforms_never_snap() {
    assert!(!snaps(Pose::IDENTITY, Pose::at([1e-12, 0.0, 0.0])));
}

#[test]
fn the_snap_tests_the_gap_before_the_step() {
    let first = interp_to(0.0, 1.5e-4, 0.1, 5.0);
    assert_eq!(first, 0.75e-4);
    assert_eq!(interp_to(first, 1.5e-4, 0.1, 5.0), 1.5e-4);
}

#[test]
fn snapping_needs_no_time() {
    for dt in [0.0, -1.0] {
        assert_eq!(interp_to(0.0, 1e-5, dt, 5.0), 1e-5);
        assert_eq!(interp_to([0.0, 0.0], [0.0, 1e-3], dt, 5.0), [0.0, 1e-3]);
        assert_eq!(interp_to(Quat::IDENTITY, about_z(1e-5), dt, 5.0), about_z(1e-5));
    }
}

#[test]
fn the_product_is_limited_and_not_the_speed() {
    assert_eq!(interp_to(0.0, 8.0, 1.0 / 1024.0, 256.0), 2.0);
}

#[test]
fn vectors_form_their_share_in_single_precision_and_numbers_in_their_own() {
    assert_eq!(interp_to([0.0, 0.0], [1.0, 0.0], 0.1, 1.0), [f64::from(0.1_f32), 0.0]);
    assert_eq!(interp_to(0.0, 1.0, 0.1, 1.0), 0.1);
}

#[test]
fn colour_channels_are_not_limited() {
    let bright = LinearColor::new(8.0, -2.0, 0.0, 4.0);
    let half = interp_to(LinearColor::default(), bright, 0.1, 5.0);
    assert_eq!(half, LinearColor::new(4.0, -1.0, 0.0, 2.0));
}

#[test]
fn a_transform_blends_its_rotation_linearly_on_the_short_arc() {
    let target = Pose::new([8.0, 0.0, 0.0], negated(about_z(2.0))).with_scale(5.0);
    let radians = 2.0 * f64::atan2(0.25 * 1.0_f64.sin(), 0.75 + 0.25 * 1.0_f64.cos());
    let expected = Pose::new([2.0, 0.0, 0.0], about_z(radians)).with_scale(2.0);
    assert_near(interp_to(Pose::IDENTITY, target, 0.25, 1.0), expected, 1e-12);
}

#[test]
fn a_rotator_is_untouched_by_no_time_but_wrapped_by_negative_time() {
    assert_eq!(interp_to(yaw(400.0), yaw(10.0), 0.0, 0.0), yaw(400.0));
    assert_eq!(interp_to(yaw(400.0), yaw(400.0), 0.1, 5.0), yaw(400.0));
    assert_eq!(interp_to(yaw(400.0), yaw(10.0), -0.1, 5.0), yaw(40.0));
}

#[test]
fn a_rotator_is_approached_wrapped_and_returned_as_given() {
    let there = interp_to(Rotator::ZERO, yaw(270.0), 1.0, 1.0);
    assert_eq!(there, yaw(-90.0));
    assert_eq!(interp_to(there, yaw(270.0), 0.1, 1.0), yaw(270.0));
}

#[test]
fn half_a_turn_goes_the_positive_way() {
    for target in [180.0, -180.0] {
        assert_eq!(interp_to(Rotator::ZERO, yaw(target), 0.1, 5.0), yaw(90.0));
    }
}

#[test]
fn what_is_left_after_a_second_depends_on_the_frame_rate() {
    for (fps, left) in [(30, 0.004213), (60, 0.005404), (144, 0.006165)] {
        let found = (0..fps).fold(1.0, |x, _| interp_to(x, 0.0, 1.0 / f64::from(fps), 5.0));
        assert_near(found, left, 5e-7);
    }
}

#[test]
fn single_precision_stalls_short_of_the_target() {
    let step = |x: f32| interp_to(x, 1000.0, 1.0 / 60.0, 1.0);
    let stalled = (0..3600).fold(0.0, |x, _| step(x));
    assert_eq!(step(stalled), stalled);
    assert_near(1000.0 - stalled, 0.002, 0.0003);
}

#[test]
fn a_share_that_is_nan_covers_the_gap() {
    assert_eq!(interp_to(0.0, 10.0, f64::NAN, 5.0), 10.0);
    assert_eq!(interp_to(Vec3::ZERO, Vec3::X, 0.1, f64::NAN), Vec3::X);
}

for_every_type!(edge_cases);
fn edge_cases<T: Interpolate + Sample>() {
    proptest!(seeded(), |(current in T::any(), target in T::any())| {
        prop_assume!(current.distance(target) > 0.02);
        for (dt, speed) in [(0.1, 0.0), (0.1, -5.0), (-0.1, -5.0)] {
            assert_eq!(interp_to(current, target, dt, speed), target);
        }
        for dt in [0.0, -0.1] {
            assert_near(interp_to(current, target, dt, 5.0), current, T::ROUNDING);
        }
        assert_near(interp_to(current, target, 3.0, 5.0), target, T::ROUNDING);
    });
}

for_every_type!(never_overshoots);
fn never_overshoots<T: Interpolate + Sample>() {
    proptest!(seeded(), |(current in T::any(), target in T::any(), dt in 0.0..0.2, speed in 0.0..20.0)| {
        assert_between(current, interp_to(current, target, dt, speed), target);
    });
}
