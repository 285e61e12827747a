//! Hulls and compounds in a world.

use bladetrace::*;

fn head() -> Hull {
    let points = [[0.9, 0.0, 0.0], [1.2, 0.0, 0.0], [0.8, 0.3, 0.0], [1.3, 0.3, 0.0]];
    Hull::new(points, 0.01).unwrap()
}

fn axe() -> Compound {
    let haft = Capsule::new(Vec3::ZERO, [1.2, 0.0, 0.0], 0.02).unwrap();
    Compound::new([Shape::from(haft), head().into()]).unwrap()
}

fn turned(degrees: f64) -> Pose {
    Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Z, degrees.to_radians()))
}

#[test]
fn an_event_says_which_shapes_touched_at_any_rate_and_after_loading() {
    for steps in [1, 3, 40] {
        let mut world = World::new();
        let weapon = world.add(Collider::weapon(axe()));
        let ball = |x: f64, y: f64| Sphere::new([x, y, 0.0], 0.05).unwrap();
        world.add(Collider::hurtbox(ball(0.3, 0.3)));
        world.add(Collider::hurtbox(Compound::new([ball(9.0, 9.0), ball(-0.3, 1.1)]).unwrap()));
        let keys = [Key::new(0.0, turned(0.0)), Key::new(1.0, turned(150.0))];
        world.set_motion(weapon, &Motion::new(keys, Path::Screw).unwrap()).unwrap();
        world.swing(weapon, Swing::lasting(1.0).settle(0.05)).unwrap();
        let mut contacts = Vec::new();
        for step in 1..=steps {
            world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
            let events = world.step_to(f64::from(step) / f64::from(steps)).unwrap();
            contacts.extend(events.iter().filter_map(|event| Some(event.strike()?.contact)));
        }
        let shapes: Vec<_> = contacts.iter().map(|c| (c.weapon_shape, c.target_shape)).collect();
        assert_eq!(shapes, [(0, 0), (1, 1)]);
        assert!((0.25..0.4).contains(&contacts[0].along) && contacts[1].along > 0.7);
        assert_eq!(world.collider(weapon).unwrap().get_shape(), &axe().into());
    }
}

#[test]
fn outlines_reach_as_far_as_the_shape() {
    let shape = Shape::from(axe());
    let reach = |outline| match outline {
        Outline::Capsule { a, b, radius } => a.length().max(b.length()) + radius,
        Outline::Triangle(corners) => corners.map(Vec3::length).into_iter().fold(0.0, f64::max),
        _ => unreachable!(),
    };
    let farthest = shape.outlines(turned(30.0)).map(reach).fold(0.0, f64::max);
    assert!((farthest - shape.reach()).abs() < 1e-9 && (farthest - 1.344).abs() < 1e-3);
}

#[test]
fn faulty_hulls_and_compounds_are_refused_with_the_cause() {
    let hull = |points: Vec<[f64; 3]>, radius| Hull::new(points, radius).unwrap_err().to_string();
    assert_eq!(hull(vec![[0.0, f64::NAN, 0.0]], 0.0), "a vertex is not a finite number");
    assert!(hull(vec![], 0.0).ends_with("vertices is 0, but must be from 1 to 256"));
    assert!(hull(vec![[0.0; 3]; 257], 0.0).ends_with("is 257, but must be from 1 to 256"));
    assert!(hull(vec![[0.0; 3]], -1.0).starts_with("the radius is -1"));
    let nested = Compound::new([Shape::from(head()), axe().into()]);
    assert_eq!(nested, Err(Error::NotConvex { index: 1 }));
    assert!(matches!(Compound::new(vec![head(); 65]), Err(Error::OutOfRange { .. })));
}

#[test]
fn a_shape_can_be_placed_and_a_collider_checked_before_they_are_added() {
    use bladetrace::{Collider, Pose, Shape, Sphere};
    let ball = Shape::from(Sphere::new([1.0, 0.0, 0.0], 0.5).unwrap());
    let moved = Sphere::new([2.0, 3.0, 0.0], 1.0).unwrap();
    assert_eq!(ball.placed(Pose::at([0.0, 3.0, 0.0]).with_scale(2.0)), Ok(moved.into()));
    assert!(ball.placed(Pose::new([0.0; 3], [0.0; 4])).is_err());
    assert!(Collider::weapon(moved).margin(0.1).check().is_ok());
    assert!(Collider::weapon(moved).margin(-0.1).check().is_err());
}
