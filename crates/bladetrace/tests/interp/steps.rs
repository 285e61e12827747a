use bladetrace::interp::{bezier_steps, quadratic_bezier, slerp};
use bladetrace::{Error, Pose, Vec3};
use proptest::prelude::*;

use crate::support::*;

fn count(distance: f64, spacing: f64) -> Result<usize, Error> {
    bezier_steps(Pose::IDENTITY, Pose::at(Vec3::X * distance), Vec3::Z, spacing)
        .map(Iterator::count)
}

#[test]
fn the_steps_are_the_distance_over_the_spacing_rounded_up_even_from_the_origin() {
    assert_eq!(
        [1.0, 30.0, 30.1, 90.0].map(|distance| count(distance, 30.0).unwrap()),
        [2, 2, 3, 4]
    );
}

#[test]
fn a_weapon_that_stands_still_or_only_turns_gives_its_two_poses() {
    let from = Pose::at([1.0, 2.0, 3.0]);
    for to in [from, Pose { rotation: about_z(2.0), ..from }] {
        let poses: Vec<_> = bezier_steps(from, to, Vec3::Z, 30.0).unwrap().collect();
        assert_near(poses.try_into().unwrap(), [from, to], 1e-12);
    }
}

#[test]
fn the_number_of_steps_is_limited() {
    assert_eq!(count(100_000.0, 1.0), Ok(100_001));
    let refusal = count(100_001.0, 1.0);
    assert!(matches!(refusal, Err(Error::OutOfRange { what: "the number of steps", .. })));
}

#[test]
fn bad_input_is_refused_by_name() {
    for spacing in [0.0, -30.0] {
        assert!(matches!(count(1.0, spacing), Err(Error::OutOfRange { what: "the spacing", .. })));
    }
    assert_eq!(count(1.0, f64::NAN), Err(Error::NotFinite { what: "the spacing" }));
    assert_eq!(count(f64::NAN, 1.0), Err(Error::NotFinite { what: "the position" }));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_poses_follow_the_recipe([from, to] in <[Pose; 2]>::any(), spacing in 5.0..100.0) {
        let travel = to.position - from.position;
        let travel_cross_up = Vec3::new(travel.y, -travel.x, 0.0);
        let control = from.position + (travel + travel_cross_up) * 0.5;
        let last = f64::ceil(travel.length() / spacing);
        let poses = bezier_steps(from, to, Vec3::Z, spacing).unwrap();
        assert_eq!(poses.len(), last as usize + 1);
        for (step, pose) in poses.enumerate() {
            let u = step as f64 / last;
            assert_near(pose.position, quadratic_bezier(from.position, control, to.position, u), 1e-9);
            assert_near(pose.rotation, slerp(from.rotation, to.rotation, u), 1e-6);
        }
    }
}
