//! Root motion, aim in the body's space, and forecasts of what moves.

use super::*;

/// The hips go this far in a second, and bob.
fn travelling(way: [f64; 3]) -> Clip {
    let keys = [Vec3::ZERO, Vec3::from(way) * 0.5 + Vec3::Z * 0.1, way.into()];
    let hips = Channel::translation(0, Interpolation::Linear, [0.0, 0.5, 1.0], keys).unwrap();
    Clip::new(&skeleton(), 1.0, [hips]).unwrap().with_root_motion("hips", Some(Vec3::Z)).unwrap()
}

/// Demands that the root gets to a place, however the time is cut and though the world is saved on the way.
#[track_caller]
fn assert_arrives(world: &mut World, body: BodyId, end: f64, expected: [f64; 3]) {
    let (before, start) = (world.clone(), world.time());
    for steps in [1, 7, 64] {
        *world = before.clone();
        for step in 1..=steps {
            *world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
            world.step_to(start + (end - start) * f64::from(step) / f64::from(steps)).unwrap();
        }
        assert_near(world.root(body).unwrap().position, expected);
    }
}

#[test]
fn a_dodge_moves_the_body_and_does_not_slide_back() {
    let (mut world, body) = arena(World::builder(), &[]);
    world.teleport_body(body, Pose::new(Vec3::X, about_z(90.0)).with_scale(2.0)).unwrap();
    world.play_on(body, ARMS, Layer::new(&travelling([0.8, 0.0, 0.0])).at(0.2)).unwrap();
    world.play_on(body, ARMS, Layer::empty().at(1.5).fade_in(0.2)).unwrap();
    assert_arrives(&mut world, body, 0.7, [1.0, 0.8, 0.0]);
    assert_near(world.bone_at(body, 0, 0.7).unwrap().position, [1.0, 0.8, 0.2]);
    assert_arrives(&mut world, body, 3.0, [1.0, 1.6, 0.0]);
}

#[test]
fn it_goes_on_through_loops_blends_and_fades() {
    let (mut world, body) = arena(World::builder(), &[]);
    let (forward, sideways) = (travelling([2.0, 0.0, 0.0]), travelling([0.0, 1.0, 0.0]));
    world
        .play_on(body, LEGS, Layer::blend([(&forward, 3.0), (&sideways, 1.0)]).looped(true))
        .unwrap();
    assert_arrives(&mut world, body, 3.0, [4.5, 0.75, 0.0]);
    // Half of the fade's 0.4 s counts for each.
    world.play_on(body, LEGS, Layer::new(&forward).looped(true).speed(-1.0).fade_in(0.4)).unwrap();
    assert_arrives(&mut world, body, 5.0, [4.5 + 0.3 - 3.6, 0.8, 0.0]);
    // An attack on the upper body leaves it alone, and one on the whole body stops it.
    world.play_on(body, ARMS, Layer::new(&sideways).mask("spine", 1.0)).unwrap();
    assert_arrives(&mut world, body, 5.5, [0.2, 0.8, 0.0]);
    world.play_on(body, ARMS, Layer::new(&cut())).unwrap();
    assert_arrives(&mut world, body, 6.0, [0.2, 0.8, 0.0]);
}

#[test]
fn a_root_bone_also_turns_the_body() {
    let way =
        Channel::translation(0, Interpolation::Linear, [0.0, 1.0], [Vec3::ZERO, Vec3::X]).unwrap();
    let turn =
        Channel::rotation(0, Interpolation::Linear, [0.0, 1.0], [0.0, 90.0].map(about_z)).unwrap();
    let original = Clip::new(&skeleton(), 1.0, [way, turn]).unwrap();
    let (mut world, body) = arena(World::builder(), &[]);
    world
        .play_on(
            body,
            LEGS,
            Layer::new(&original.with_root_motion("hips", None).unwrap()).looped(true),
        )
        .unwrap();
    world.step(0.4).unwrap();
    assert_near(
        world.bone_at(body, HAND, 0.4).unwrap().position,
        original.sample(HAND, 0.4).unwrap().position,
    );
    assert_arrives(&mut world, body, 3.0, [0.0, 1.0, 0.0]);
}

#[test]
fn it_follows_the_bodys_clock_and_a_teleport() {
    let (mut world, body) = arena(World::builder(), &[]);
    world.play_on(body, LEGS, Layer::new(&travelling([1.0, 0.0, 0.0])).looped(true)).unwrap();
    world.step(0.205).unwrap();
    world.hit_stop(world.find_collider(body, "sword").unwrap(), 0.3).unwrap();
    world.set_rate(body, 2.0).unwrap();
    assert_arrives(&mut world, body, 0.605, [0.405, 0.0, 0.0]);
    world.teleport_body(body, Pose::new(Vec3::ZERO, about_z(90.0))).unwrap();
    assert_arrives(&mut world, body, 1.105, [0.0, 1.0, 0.0]);
}

#[test]
fn the_games_own_poses_and_keys_overrule_it() {
    let (mut world, body) = arena(World::builder(), &[]);
    world.teleport_body(body, Pose::IDENTITY).unwrap();
    world
        .play_on(body, LEGS, Layer::new(&travelling([1.0, 0.0, 0.0])).looped(true).fade_in(0.2))
        .unwrap();
    for _ in 0..11 {
        let root = world.root(body).unwrap() * world.root_motion(body, 0.1).unwrap();
        world.set_root(body, root).unwrap();
        world.step(0.1).unwrap();
    }
    assert_near(world.root(body).unwrap().position, [1.0, 0.0, 0.0]);
    let keys = [Key::new(1.1, Pose::at(Vec3::X)), Key::new(1.6, Pose::at(Vec3::Y))];
    world.set_body_motion(body, &Motion::new(keys, Path::Linear).unwrap()).unwrap();
    assert_arrives(&mut world, body, 2.0, [0.4, 1.0, 0.0]);
}

#[test]
fn a_late_lunge_is_judged_where_it_was() {
    let (mut world, body) = arena(World::builder().history(0.5), &[]);
    world.add(Collider::hurtbox(Sphere::new([2.4, 0.0, 0.04], 0.1).unwrap()).user(7));
    world.step(1.0).unwrap();
    world
        .play_on(
            body,
            ARMS,
            Layer::new(&travelling([1.5, 0.0, 0.0]).window("sword", 0.0..0.6).unwrap()).at(0.6),
        )
        .unwrap();
    assert_near(world.root(body).unwrap().position, [0.6, 0.0, 0.0]);
    assert_tells(&mut world, 1.3, "start 0.60, hit 7 0.80, Finished 1.20");
}

#[test]
fn an_aim_in_the_bodys_space_keeps_its_axis_in_mid_swing() {
    let pitch = Quat::from_axis_angle(Vec3::X, 0.5);
    let (mut world, body) = arena(World::builder(), &[]);
    world.play_on(body, LEGS, Layer::new(&turning(0, [0.0, 100.0], 1.0))).unwrap();
    world.play_on(body, ARMS, Layer::turn("spine", pitch).in_body_space(true)).unwrap();
    let tip = pitch * (about_z(70.0) * Vec3::new(1.5, 0.0, 0.0));
    world.add(Collider::hurtbox(Sphere::new(tip, 0.002).unwrap()).user(7));
    world.swing(world.find_collider(body, "sword").unwrap(), Swing::lasting(0.9)).unwrap();
    world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_tells(&mut world, 0.8, "start 0.00, hit 7 0.70");
    assert_near(
        world.bone_at(body, HAND, 0.8).unwrap().position,
        pitch * (about_z(80.0) * Vec3::X),
    );
}

#[test]
fn a_forecast_carries_runners_on() {
    let runner = Body::new(&skeleton(), 2)
        .with("hips", Collider::hurtbox(Sphere::new([0.0; 3], 0.1).unwrap()));
    let at = |time: f64| Pose::at([1.0, 1.0 + 10.0 * (0.65 - time), 0.0]);
    for is_posed in [true, false] {
        let (mut world, body) = arena(World::builder(), &[]);
        let runner = world.spawn(runner.clone().at(at(0.0))).unwrap();
        if !is_posed {
            world.play_on(runner, LEGS, Layer::new(&travelling([0.0, -10.0, 0.0]))).unwrap();
        }
        let (mut foreseen, mut real) = (Vec::new(), Vec::new());
        for step in 1..=12 {
            if step == 3 {
                foreseen = words(&world.forecast(body, ARMS, Layer::new(&cut()), 1.0).unwrap());
                world.play_on(body, ARMS, Layer::new(&cut())).unwrap();
            }
            if is_posed {
                world.set_root(runner, at(0.1 * f64::from(step))).unwrap();
            }
            real.extend(
                words(world.step(0.1).unwrap()).into_iter().filter(|word| word.starts_with("hit")),
            );
        }
        assert_eq!((foreseen.len(), &foreseen), (1, &real));
    }
}
