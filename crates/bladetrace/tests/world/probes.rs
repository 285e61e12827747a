//! Rays, casts and areas. `lab/tests/world` checks random ones against a reference.

use bladetrace::*;

fn ball(x: f64, y: f64) -> Sphere {
    Sphere::new([x, y, 0.0], 0.5).unwrap()
}

/// Each touch's user value and distance.
fn tell(world: &World, probe: Probe) -> String {
    let touches = world.probe(&probe).unwrap();
    Vec::from_iter(touches.iter().map(|own| format!("{} at {:.2}", own.target.user, own.distance)))
        .join(", ")
}

/// Foes at 8 and 3 m, a wall at 10, and one more behind that.
fn range() -> (World, [ColliderId; 5]) {
    let mut world = World::builder().history(0.5).record(2.0).build().unwrap();
    let foe = |x: f64, owner| {
        Collider::hurtbox(ball(x, 0.0)).owner(owner).team(owner as u32).user(x as u64)
    };
    let all = [
        foe(8.0, 1),
        foe(3.0, 2),
        foe(4.0, 2),
        Collider::blocker(ball(10.0, 0.0)).user(10),
        foe(12.0, 3),
    ];
    let ids = all.map(|own| world.add(own));
    (world, ids)
}

fn ray() -> Probe {
    Probe::ray(Vec3::ZERO, [100.0, 0.0, 0.0])
}

#[test]
fn a_ray_gives_the_nearest_first_and_ends_at_a_wall() {
    let (mut world, ids) = range();
    for _ in ["before any step", "after one"] {
        assert_eq!(tell(&world, ray()), "3 at 2.50, 8 at 7.50, 10 at 9.50");
        assert_eq!(tell(&world, ray().max_hits(1)), "3 at 2.50");
        assert_eq!(
            tell(&world, ray().owner(2).team(1).through_blockers(true)),
            "10 at 9.50, 12 at 11.50"
        );
        assert_eq!(
            tell(&world, ray().ignored([ids[2]]).stopped_by(StoppedBy::Nothing)),
            "8 at 7.50, 12 at 11.50"
        );
        assert_eq!(tell(&world, ray().meets(0)), "");
        assert_eq!(
            tell(&world, Probe::cast(ball(0.0, 0.0), Pose::at([0.0, 0.8, 0.0]), [5.0, 0.8, 0.0])),
            "3 at 2.40"
        );
        world.step(0.1).unwrap();
    }
}

#[test]
fn it_is_explained_and_recorded() {
    let (mut world, [_, near, again, wall, behind]) = range();
    let aside = world.add(Collider::hurtbox(ball(5.0, 0.7)));
    world.step(0.5).unwrap();
    let answer = world.probe(&ray()).unwrap();
    world.step(0.25).unwrap();
    world.teleport(near, Pose::at([0.0, 9.0, 0.0])).unwrap();
    world.remove(wall).unwrap();
    world.step(0.25).unwrap();

    let why = |target| world.explain_probe(&ray(), 0.5, target).unwrap();
    assert_eq!(why(near), Explanation::Struck { time: 0.5 });
    assert_eq!(why(again), Explanation::Dropped { rule: Rule::AlreadyHit(near), time: 0.5 });
    assert_eq!(why(behind), Explanation::Dropped { rule: Rule::LineBlocked(wall), time: 0.5 });
    assert!(
        matches!(why(aside), Explanation::Missed { distance, .. } if (distance - 0.2).abs() < 0.001)
    );

    let scene = world.recording().unwrap();
    let mut replay = scene.replay(60.0).start().unwrap();
    replay.finish().unwrap();
    assert_eq!((&scene.probes[..], replay.answer(0)), (&[(0.5, ray())][..], Some(&answer[..])));
}

#[test]
fn it_sees_the_past_and_the_instant_of_an_event() {
    let mut world = World::builder().history(0.5).build().unwrap();
    let runner = world.add(Collider::hurtbox(ball(3.0, 0.0)).user(3));
    let deck = world.add(Collider::blocker(ball(0.0, -9.0)));
    for id in [runner, deck] {
        world
            .set_motion(
                id,
                &Motion::between(
                    Pose::at([0.0, -5.0, 0.0]),
                    Pose::at([0.0, 5.0, 0.0]),
                    Path::Linear,
                )
                .unwrap(),
            )
            .unwrap();
    }
    world.set_timer(None, 0, 0.5).unwrap();
    world.next_event(0.9).unwrap();
    assert_eq!(tell(&world, ray()), "3 at 2.50");
    world.step_to(0.9).unwrap();
    assert_eq!([tell(&world, ray()), tell(&world, ray().view_delay(0.4))], ["", "3 at 2.50"]);
    assert_eq!(tell(&world, ray().view_delay(0.4).view_frame(deck)), "");
    assert!(matches!(world.probe(&ray().view_delay(0.6)), Err(Error::HistoryTooShort { .. })));
}

#[test]
fn a_slam_on_the_floor_hits_all_who_are_not_behind_a_wall() {
    let floor = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [9.0, 0.0, 9.0], [-9.0, 0.0, 9.0]];
    let wall = [[-1.0, 0.0, -9.0], [-1.0, 0.0, 9.0], [-1.0, 9.0, 0.0]];
    let mesh = Mesh::new(floor.into_iter().chain(wall), [[0, 1, 2], [0, 2, 3], [4, 5, 6]]).unwrap();
    let boxes = [
        Cuboid::new([0.0, -1.0, 0.0], [9.0, 1.02, 9.0]).unwrap(),
        Cuboid::new([-1.0, 0.0, 0.0], [0.01, 9.0, 9.0]).unwrap(),
    ];
    for level in [vec![Shape::from(mesh)], boxes.map(Shape::from).to_vec()] {
        let mut world = World::new();
        level.into_iter().for_each(|shape| _ = world.add(Collider::blocker(shape)));
        for (user, owner, x, y, priority) in [
            (1, 1, 3.0, 0.5, 0),
            (2, 1, 3.0, 4.0, 1),
            (3, 2, 1.2, 0.5, 0),
            (4, 3, -2.0, 1.5, 0),
            (5, 4, 7.0, 0.5, 0),
        ] {
            world.add(Collider::hurtbox(ball(x, y)).owner(owner).user(user).priority(priority));
        }
        let slam = Probe::overlap(Sphere::new([0.0; 3], 5.0).unwrap(), Pose::IDENTITY);
        assert_eq!(tell(&world, slam.clone()), "3 at 0.80, 4 at 2.00, 2 at 4.50");
        assert_eq!(tell(&world, slam.line_from(Vec3::ZERO)), "3 at 0.80, 2 at 4.50");
    }
}

#[test]
fn a_bad_probe_is_refused() {
    let (world, _) = range();
    let bad = [
        Probe::ray([f64::NAN; 3], Vec3::X),
        Probe::ray(Vec3::X, [f64::INFINITY; 3]),
        ray().max_hits(0),
        ray().view_delay(-1.0),
        ray().line_from([f64::NAN; 3]),
        ray().by(BodyId::from_bits(7)),
        ray().view_frame(ColliderId::from_bits(7)),
    ];
    assert!(bad.iter().all(|probe| world.probe(probe).is_err()));
    assert_eq!(tell(&world, Probe::ray([3.0, 0.0, 0.0], [3.0, 0.0, 0.0])), "3 at 0.00");
}

#[test]
fn what_was_removed_at_a_hit_is_gone_from_the_explanation_too() {
    let (mut world, [far, near, behind, ..]) = range();
    let fist = world.add(Collider::weapon(ball(3.0, 0.0)));
    world.swing(fist, Swing::during(0.1..0.2)).unwrap();
    while !matches!(world.next_event(1.0).unwrap().unwrap(), Event::Hit(_)) {}
    [near, behind].into_iter().for_each(|id| world.remove(id).unwrap());

    let shot = Probe::ray([0.0; 3], [20.0, 0.0, 0.0]).max_hits(1);
    let why = world.explain_probe(&shot, world.time(), far);
    assert_eq!(tell(&world, shot), "8 at 7.50");
    assert!(matches!(why, Ok(Explanation::Struck { .. })), "{why:?}");
}
