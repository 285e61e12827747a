//! glam's own types follow the same rules as ours.

#![cfg(any(feature = "glam032", feature = "glam033", feature = "glam034"))]

macro_rules! tests {
    ($module:ident, $glam:ident) => {
        mod $module {
            use ::$glam::{DQuat, DVec2, DVec3, Quat, Vec2, Vec3, Vec3A};
            use bladetrace::interp::*;
            use proptest::prelude::*;

            use crate::support::{Sample, seeded};

            #[test]
            fn vectors_go_in_and_come_out_as_they_are() {
                assert_eq!(interp_to(Vec2::ZERO, Vec2::Y, 0.1_f32, 5.0), Vec2::Y * 0.5);
                assert_eq!(interp_to(DVec2::ZERO, DVec2::Y * 0.009, 0.1, 5.0), DVec2::Y * 0.009);
                assert_eq!(interp_constant_to(Vec3::ZERO, Vec3::Z * 9.0, 0.5, 4.0), Vec3::Z * 2.0);
                assert_eq!(damp(Vec3A::ZERO, Vec3A::X, 1.0, 1.0), Vec3A::X * 0.5);
                let aim = interp_normal_rotation_to(DVec3::X, DVec3::Z, 1.0, 30.0);
                assert!((aim.z - 0.5).abs() < 1e-12);
            }

            #[test]
            fn quaternions_go_in_and_come_out_as_they_are() {
                let half = interp_to(Quat::IDENTITY, Quat::from_rotation_z(1.0), 0.1, 5.0);
                assert!(half.abs_diff_eq(Quat::from_rotation_z(0.5), 1e-6));
                let half = slerp(DQuat::IDENTITY, DQuat::from_rotation_x(1.0), 0.5);
                assert!(half.abs_diff_eq(DQuat::from_rotation_x(0.5), 1e-12));
                let spinning = Spring::new(Quat::IDENTITY).with_velocity(Vec3::Y);
                assert_eq!(spinning.velocity(), Vec3::Y);
            }

            proptest! {
                #![proptest_config(ProptestConfig { cases: 64, ..seeded() })]

                #[test]
                fn a_damped_f32_quaternion_arrives(ends in <[bladetrace::Quat; 2]>::any()) {
                    let [start, target] = ends.map(Quat::from);
                    let end = (0..2400).fold(start, |q, _| damp(q, target, 1.0 / 60.0, 1.0));
                    assert_eq!(end, target);
                }
            }
        }
    };
}

#[cfg(feature = "glam032")]
tests!(version_032, glam032);
#[cfg(feature = "glam033")]
tests!(version_033, glam);
#[cfg(feature = "glam034")]
tests!(version_034, glam034);
