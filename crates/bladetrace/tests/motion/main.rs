//! Queries, paths and tracks, on cases whose answers are known by hand.

mod queries;
mod tracks;

use bladetrace::{Capsule, Pose, Quat, Vec3};

fn turned(degrees: f64) -> Pose {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, degrees.to_radians()))
}

fn blade() -> Capsule {
    Capsule::new([0.2, 0.0, 0.0], [1.2, 0.0, 0.0], 0.02).unwrap()
}

#[track_caller]
fn assert_near(got: Vec3, want: [f64; 3], slack: f64) {
    assert!((got - want.into()).length() <= slack, "{got:?} is not {want:?}");
}
