use bladetrace::interp::Rotator;
use bladetrace::{Quat, Vec3};
use proptest::prelude::*;

use crate::support::*;

#[test]
fn quaternions_logged_by_the_engine() {
    let rolled = Rotator::new(0.0, 0.0, 170.0).to_quat();
    assert_near(rolled.to_array(), [-0.996195, 0.0, 0.0, 0.087156], 1e-6);
    assert_near(yaw(80.0).to_quat().to_array(), [0.0, 0.0, 0.642788, 0.766044], 1e-6);
}

#[test]
fn angles_wrap_into_their_half_open_ranges() {
    assert_eq!([270.0, -180.0, 540.0].map(Rotator::normalize_axis), [-90.0, 180.0, 180.0]);
    assert_eq!([-90.0, 360.0, 725.0, -1e-20].map(Rotator::clamp_axis), [270.0, 0.0, 5.0, 0.0]);
}

#[test]
fn construction_and_addition_do_not_wrap() {
    assert_eq!((yaw(400.0) + yaw(100.0)).yaw, 500.0);
}

#[test]
fn each_angle_turns_the_way_unreal_does() {
    assert_near(yaw(90.0).forward(), Vec3::Y, 1e-12);
    assert_near(Rotator::new(90.0, 0.0, 0.0).forward(), Vec3::Z, 1e-12);
    assert_near(Rotator::new(0.0, 0.0, 90.0).to_quat() * Vec3::Z, Vec3::Y, 1e-12);
}

#[test]
fn the_sign_of_w_is_not_adjusted() {
    assert!(yaw(270.0).to_quat().w < 0.0);
}

#[test]
fn a_nearly_vertical_rotation_has_exact_pitch_and_no_roll() {
    for sign in [1.0, -1.0] {
        let vertical = Rotator::new(89.92 * sign, 30.0, 50.0).to_quat();
        let angles = Rotator::from_quat(vertical);
        assert_eq!((angles.pitch, angles.roll), (90.0 * sign, 0.0));
        assert_near(angles.to_quat(), vertical, 0.1_f64.to_radians());

        let steep = Rotator::new(89.918 * sign, 30.0, 50.0);
        assert_near(Rotator::from_quat(steep.to_quat()), steep, 1e-6);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn angles_survive_a_quaternion_of_either_sign(
        pitch in -89.9..89.9, yaw in -180.0..180.0, roll in -180.0..180.0,
    ) {
        let angles = Rotator::new(pitch, yaw, roll);
        assert_near(Rotator::from_quat(Quat::from(angles)), angles, 1e-8);
        assert_near(Rotator::from_quat(negated(angles.into())), angles, 1e-8);
    }

    #[test]
    fn forward_depends_on_pitch_and_yaw_alone(angles in Rotator::any()) {
        let (pitch, yaw) = (angles.pitch.to_radians(), angles.yaw.to_radians());
        let expected = Vec3::new(pitch.cos() * yaw.cos(), pitch.cos() * yaw.sin(), pitch.sin());
        assert_near(angles.forward(), expected, 1e-12);
    }
}
