use super::*;

fn playing(layers: impl IntoIterator<Item = Layer>) -> (World, BodyId) {
    let (mut world, body) = arena(World::builder(), &[10, 30, 70]);
    layers.into_iter().for_each(|layer| world.play_on(body, ARMS, layer).unwrap());
    (world, body)
}

fn cutting() -> Layer {
    Layer::new(&cut())
}

#[test]
fn a_clip_brings_its_windows_and_its_end_with_the_layers_rules() {
    let (mut world, body) = playing([cutting().rules(Swing::lasting(0.0).max_hits(1).user(7))]);
    let events = world.clone().step(2.0).unwrap().to_vec();
    let Some(Event::ClipEnded(end)) = events.last() else { panic!("{events:?}") };
    assert_eq!((end.body, end.owner, end.slot), (body, ATTACKER, ARMS));
    assert_tells(&mut world, 2.0, "start 0.20, hit 30 0.30, MaxHits 0.30, end 7 1.00");
}

#[test]
fn loops_swing_in_each_lap_and_never_end_and_reverse_play_ends_at_the_beginning() {
    let (mut world, _) = playing([cutting().looped(true).speed(2.0)]);
    let laps = "start 0.10, hit 30 0.15, hit 70 0.35, Finished 0.40, start 0.60, hit 30 0.65";
    assert_tells(&mut world, 0.7, laps);
    let (mut world, _) = playing([cutting().speed(-1.0)]);
    assert_tells(
        &mut world,
        2.0,
        "start 0.20, hit 70 0.30, hit 30 0.70, Finished 0.80, end 0 1.00",
    );
}

#[test]
fn a_window_is_live_while_its_layer_fades_in() {
    // The angle is 100°·t² / 0.9.
    let (mut world, _) = playing([cutting().fade_in(0.9)]);
    assert_tells(
        &mut world,
        0.9,
        "start 0.20, hit 10 0.30, hit 30 0.52, hit 70 0.79, Finished 0.80",
    );
}

#[test]
fn a_queued_clip_cancels_the_window_only_when_it_takes_over() {
    let (mut world, _) = playing([cutting(), cutting().at(0.5).fade_in(9.0).windows(false)]);
    assert_tells(&mut world, 2.0, "start 0.20, hit 30 0.30, Cancelled 0.50, end 0 1.50");
    let (mut world, _) = playing([cutting(), Layer::empty().at(0.2)]);
    assert_tells(&mut world, 2.0, "");
}

#[test]
fn a_clip_that_is_followed_at_its_very_end_has_ended() {
    let (mut world, _) =
        playing([cutting().at(0.1).speed(3.0).windows(false), Layer::empty().at(0.1 + 1.0 / 3.0)]);
    assert_tells(&mut world, 1.0, "end 0 0.43");
}

#[test]
fn taking_over_at_once_or_sooner_than_was_queued_cancels_then() {
    for next in [Layer::empty(), Layer::empty().fade_in(5.0)] {
        let (mut world, body) = playing([cutting()]);
        assert_tells(&mut world, 0.4, "start 0.20, hit 30 0.30");
        world.play_on(body, ARMS, next).unwrap();
        assert_tells(&mut world, 2.0, "Cancelled 0.40");
    }
    let (mut world, body) = playing([cutting(), Layer::empty().at(0.6)]);
    assert_tells(&mut world, 0.4, "start 0.20, hit 30 0.30");
    world.play_on(body, ARMS, Layer::empty().at(0.5)).unwrap();
    assert_tells(&mut world, 2.0, "Cancelled 0.50");
}

#[test]
fn a_window_needs_weight_at_its_weapons_bone() {
    let (mut world, _) = playing([cutting().mask("leg", 1.0)]);
    assert_tells(&mut world, 0.9, "");
    let (mut world, _) =
        playing([cutting().weights([(0.25, 0.0), (0.26, 1.0), (0.5, 1.0), (0.5, 0.0)])]);
    assert_tells(&mut world, 0.9, "start 0.25, hit 10 0.25, hit 30 0.30, Cancelled 0.50");
    let (mut world, body) = playing([cutting()]);
    assert_tells(&mut world, 0.4, "start 0.20, hit 30 0.30");
    world.set_layer_weight(body, ARMS, 0.0, 0.0).unwrap();
    assert_tells(&mut world, 0.9, "Cancelled 0.40");
}

#[test]
fn a_hit_stop_holds_the_window_the_hit_list_and_all_that_is_queued() {
    let (mut world, body) = playing([cutting(), cutting().at(1.0)]);
    assert_tells(&mut world, 0.3, "start 0.20, hit 30 0.30");
    world.set_rate(body, 0.0).unwrap();
    assert_tells(&mut world, 5.3, "");
    world.set_rate(body, 2.0).unwrap();
    assert_tells(&mut world, 5.78, "hit 70 5.50, Finished 5.55, end 0 5.65, start 5.75");
    // A time is the world's, whatever the body's clock has been through.
    world.play_on(body, ARMS, Layer::empty().at(5.9)).unwrap();
    assert_tells(&mut world, 7.0, "hit 30 5.80, Cancelled 5.90");
}

#[test]
fn turning_back_opens_the_window_and_ends_the_clip_again() {
    let (mut world, body) = playing([cutting()]);
    world.step(3.0).unwrap();
    world.set_layer_speed(body, ARMS, -1.0).unwrap();
    assert_tells(
        &mut world,
        5.0,
        "start 3.20, hit 70 3.30, hit 30 3.70, Finished 3.80, end 0 4.00",
    );
}

#[test]
fn the_parts_of_a_weapon_swing_as_one_and_equipment_chooses_among_weapons() {
    let armoury = Body::new(&skeleton(), ATTACKER)
        .with("hand", blade("sword/hilt", 0.0, 0.4))
        .with("hand", blade("sword/point", 0.4, 1.0))
        .with("hand", blade("swordfish", 1.0, 9.0))
        .with("hips", Collider::hurtbox(Sphere::new([0.0; 3], 5.0).unwrap()).name("trunk"));
    let mut world = World::new();
    let body = world.spawn(armoury.equip(["sword"])).unwrap();
    let name = |id| world.collider(id).unwrap().get_name().unwrap().to_owned();
    assert!(world.colliders_of(body).unwrap().map(name).eq(["sword/hilt", "sword/point", "trunk"]));
    for (angle, distance) in [(30.0, 1.8), (50.0, 1.2)] {
        let ball = Sphere::new(about_z(angle) * Vec3::X * distance, 0.002).unwrap();
        world.add(Collider::hurtbox(ball).owner(2));
    }
    world.play_on(body, ARMS, cutting()).unwrap();
    assert_tells(&mut world, 0.9, "start 0.20, hit 0 0.30, Finished 0.80");
}
