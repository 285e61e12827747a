use bladetrace::{
    Capsule, Contact, Cuboid, Error, Key, Mesh, Motion, Outcome, Path, Playback, Pose, Query,
    Shape, Sphere, Sweep, Track, Vec3,
};

use crate::{assert_near, blade, turned};

fn contact(weapon: &Sweep, target: impl Into<Shape>) -> Contact {
    *Query::new().first_contact(weapon, &Sweep::still(target)).contact().expect("a contact")
}

#[test]
fn a_contact_has_the_velocity_of_the_touching_point_on_every_route() {
    let (from, to, spin) = (turned(-60.0), turned(60.0), 120_f64.to_radians());
    let thick = Capsule::new([0.2, 0.0, 0.0], [1.2, 0.0, 0.0], 0.1).unwrap();
    let track = Track::baker(1.5).bake(1.0, |time| turned(120.0 * time - 60.0)).unwrap();
    let weapons = [
        Sweep::between(thick, from, to, Path::Screw).unwrap(),
        Sweep::still(thick).playing(&Playback::new(&track)).unwrap(),
    ];
    let targets: [Shape; 2] = [
        Sphere::new([0.9, 0.2, 0.0], 0.1).unwrap().into(),
        Cuboid::new([1.0, 0.2, 0.0], [0.1; 3]).unwrap().into(),
    ];
    for weapon in &weapons {
        for target in &targets {
            let contact = contact(weapon, target.clone());
            let (p, axis) = (contact.point, turned(120.0 * contact.time - 60.0).rotation * Vec3::X);
            assert_near(contact.relative_velocity, [-spin * p.y, spin * p.x, 0.0], 0.01);
            assert!((contact.closing_speed - spin * p.dot(axis)).abs() < 0.01);
            assert!((contact.along - (p.dot(axis) - 0.2)).abs() < 0.002);
            assert!(!contact.started_inside && contact.depth == 0.0);
        }
    }
}

#[test]
fn a_growing_radius_closes_in() {
    let ball = Sphere::new(Vec3::ZERO, 1.0).unwrap();
    let swelling =
        Sweep::between(ball, Pose::IDENTITY, Pose::IDENTITY.with_scale(3.0), Path::Linear).unwrap();
    let contact = contact(&swelling, Sphere::new([2.5, 0.0, 0.0], 0.5).unwrap());
    assert!((contact.time - 0.5).abs() < 0.001 && (contact.closing_speed - 2.0).abs() < 0.001);
}

#[test]
fn coincident_shapes_get_a_normal_and_a_depth() {
    let ball = Sphere::new([0.7, 0.0, 0.0], 0.1).unwrap();
    let pairs: [(Shape, Shape, f64); 4] = [
        (ball.into(), ball.into(), 0.2),
        (blade().into(), blade().into(), 0.04),
        (blade().into(), ball.into(), 0.12),
        (ball.into(), Cuboid::new([0.7, 0.0, 0.0], [1.0, 0.3, 1.0]).unwrap().into(), 0.4),
    ];
    for (weapon, target, depth) in pairs {
        let contact = contact(&Sweep::still(weapon), target);
        assert!(contact.started_inside && (contact.depth - depth).abs() < 1e-6, "{contact:?}");
        assert!((contact.normal.length() - 1.0).abs() < 1e-9 && contact.closing_speed == 0.0);
    }
}

#[test]
fn a_trace_with_no_radius_meets_a_triangle_from_either_side() {
    let wall =
        Mesh::new([[0.0, -1.0, -1.0], [0.0, 1.0, -1.0], [0.0, 0.0, 2.0]], [[0, 1, 2]]).unwrap();
    for side in [-1.0, 1.0] {
        let [from, to] = [100.0 * side, -300.0 * side].map(|x| Pose::at([x, 0.0, 0.0]));
        let contact = contact(
            &Sweep::between(Sphere::new(Vec3::ZERO, 0.0).unwrap(), from, to, Path::Linear).unwrap(),
            wall.clone(),
        );
        assert!((contact.time - 0.25).abs() < 3e-6);
        assert_near(contact.normal, [side, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn half_a_turn_goes_the_same_way_for_both_signs_of_its_quaternion() {
    let pose = |z: f64| {
        Motion::between(Pose::IDENTITY, Pose::new(Vec3::ZERO, [0.0, 0.0, z, 0.0]), Path::Screw)
            .unwrap()
            .pose_at(0.5)
    };
    assert_eq!(pose(1.0), pose(-1.0));
}

#[test]
fn a_curve_follows_a_parabola_through_uneven_keys_and_is_calm_over_a_hitch() {
    let curve = |keys: [(f64, f64); 3]| {
        Motion::new(keys.map(|(time, x)| Key::new(time, Pose::at([x, 0.0, 0.0]))), Path::Curve)
            .unwrap()
    };
    assert_near(
        curve([(0.0, 0.0), (2.0, 4.0), (3.0, 9.0)]).pose_at(2.5).position,
        [6.25, 0.0, 0.0],
        1e-9,
    );
    // At 100 m/s, and then a frame that is a hundred times as long.
    assert!(curve([(0.0, 0.0), (0.01, 1.0), (1.01, 2.0)]).pose_at(0.51).position.x < 2.0);
    assert_near(
        curve([(0.0, 0.0), (1.0, 1.0), (2.0, 1.0)]).pose_at(1.5).position,
        [1.0, 0.0, 0.0],
        0.0,
    );
}

#[test]
fn a_search_that_runs_out_of_budget_is_not_a_miss() {
    let track = Track::baker(1.5).bake(1.0, |time| turned(360.0 * time)).unwrap();
    let rotor =
        Sweep::still(blade()).playing(&Playback::new(&track).speed(900.0).looped(true)).unwrap();
    let (query, far) = (
        Query::new().during(0.0..100.0).unwrap(),
        Sweep::still(Sphere::new([9.0; 3], 0.1).unwrap()),
    );
    let outcome = query.first_contact(&rotor, &far);
    assert!(
        matches!(outcome, Outcome::Unresolved { clear_until } if clear_until > 0.0 && clear_until < 100.0)
    );
    let mut outcomes = Vec::new();
    query.first_contacts(&rotor, &[far], &mut outcomes);
    assert_eq!(outcomes, [outcome]);
}

#[test]
fn bad_input_names_its_cause() {
    assert_eq!(
        Sphere::new([f64::NAN, 0.0, 0.0], 1.0),
        Err(Error::NotFinite { what: "the centre" })
    );
    assert!(matches!(
        Capsule::new(Vec3::ZERO, Vec3::X, -0.1),
        Err(Error::OutOfRange { what: "the radius", .. })
    ));
    assert_eq!(
        Mesh::new([Vec3::ZERO], [[0, 0, 0], [0, 1, 0]]),
        Err(Error::NoSuchVertex { triangle: 1, index: 1 })
    );
    assert_eq!(
        Motion::between(Pose::new(Vec3::ZERO, [0.0; 4]), Pose::IDENTITY, Path::Screw),
        Err(Error::ZeroRotation)
    );
    assert_eq!(
        Motion::new([Key::new(1.0, Pose::IDENTITY); 2], Path::Screw),
        Err(Error::KeyOutOfOrder { index: 1 })
    );
    assert_eq!(Motion::new([], Path::Screw), Err(Error::NoKeys));
    assert!(Query::new().tolerance(0.0).is_err() && Query::new().during(1.0..0.0).is_err());
}
