use bladetrace::{Capsule, Error, Shape, Vec3};

#[test]
fn a_half_height_runs_along_z_and_includes_the_cap() {
    let capsule = Capsule::from_half_height(34.0, 88.0).unwrap();
    assert_eq!(
        (capsule.a(), capsule.b(), capsule.radius()),
        (Vec3::Z * -54.0, Vec3::Z * 54.0, 34.0)
    );
    assert_eq!(Shape::from(capsule).reach(), 88.0);
}

#[test]
fn the_radius_may_equal_the_half_height_but_not_exceed_it() {
    let ball = Capsule::from_half_height(10.0, 10.0).unwrap();
    assert_eq!(ball.a(), ball.b());
    let refusal = Capsule::from_half_height(10.0, 9.0);
    assert!(matches!(refusal, Err(Error::OutOfRange { what: "the half-height", .. })));
}
