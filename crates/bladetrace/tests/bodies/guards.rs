//! Parries, dodges, lag and forecasts.

use super::*;

/// A defender whose shield and chest the sword meets at 30° and 50°.
fn defender(world: &mut World, present_state: bool) -> BodyId {
    let ball = |angle: f64| Sphere::new(about_z(angle) * Vec3::new(1.5, 0.0, 0.0), 0.002).unwrap();
    let shield = Collider::blocker(ball(30.0)).name("shield").user(30).dormant(true);
    let chest = Collider::hurtbox(ball(50.0)).user(50);
    let parts = [shield, chest].map(|part| part.present_state(present_state));
    let body = parts.into_iter().fold(Body::new(&skeleton(), 2), |b, part| b.with("hips", part));
    world.spawn(body).unwrap()
}

fn guard(name: &str, times: std::ops::Range<f64>) -> Layer {
    Layer::new(&turning(3, [0.0; 2], 5.0).window(name, times).unwrap())
}

fn duel(builder: WorldBuilder, present_state: bool) -> (World, [BodyId; 2]) {
    let (mut world, attacker) = arena(builder, &[]);
    let defender = defender(&mut world, present_state);
    world.play_on(attacker, ARMS, Layer::new(&cut())).unwrap();
    (world, [attacker, defender])
}

const HIT: &str = "start 0.20, hit 50 0.50, Finished 0.80";
const PARRIED: &str = "start 0.20, parried 30 0.30, Blocked 0.30";

#[test]
fn a_shield_parries_and_a_body_dodges_only_in_their_windows() {
    let cases = [
        (guard("shield", 0.29..0.31), PARRIED),
        (guard("shield", 0.31..0.4), HIT),
        (guard("shield", 0.58..0.62).speed(2.0), PARRIED),
        (guard(Clip::ALL_HURTBOXES, 0.49..0.51), "start 0.20, Finished 0.80"),
        (guard(Clip::ALL_HURTBOXES, 0.1..0.49), HIT),
    ];
    for (layer, expected) in cases {
        let (mut world, [_, defender]) = duel(World::builder(), false);
        world.play_on(defender, ARMS, layer).unwrap();
        assert_tells(&mut world, 0.9, expected);
    }
}

#[test]
fn a_clip_for_several_shields_needs_only_one_of_them() {
    let (mut world, [_, defender]) = duel(World::builder(), false);
    let block = turning(3, [0.0; 2], 5.0).window("buckler", 0.2..0.4).unwrap();
    let refused = world.play_on(defender, ARMS, Layer::new(&block));
    assert!(matches!(refused, Err(Error::Unarmed { .. })), "{refused:?}");
    world.play_on(defender, ARMS, Layer::new(&block.window("shield", 0.2..0.4).unwrap())).unwrap();
    assert_tells(&mut world, 0.9, PARRIED);
}

#[test]
fn a_late_parry_counts_against_a_lagged_swing_only_by_its_present_state() {
    for (present_state, expected) in [(false, HIT), (true, PARRIED)] {
        let (mut world, [attacker, defender]) = duel(World::builder().history(0.2), present_state);
        world.set_view_delay(attacker, 0.15).unwrap();
        world.play_on(defender, ARMS, guard("shield", 0.25..0.4)).unwrap();
        assert_tells(&mut world, 0.9, expected);
    }
}

#[test]
fn a_baked_file_keeps_guards_and_rules() {
    let ball = Sphere::new([0.0; 3], 0.1).unwrap();
    let mut colliders =
        [("shield", Role::Blocker), ("head", Role::Hurtbox), ("foot", Role::Weapon)]
            .map(|(name, role)| BakedCollider::new(name, "hips", role, ball));
    colliders[0].dormant = true;
    (colliders[1].priority, colliders[2].stopped_by) = (3, StoppedBy::OwnedBlockers);
    let mut baked = Baked::with_skeleton(0.001, &skeleton(), colliders).unwrap();
    let parry = turning(3, [0.0; 2], 1.0).window("shield", 0.25..0.5).unwrap();
    baked.add_animation("parry", &parry.window(Clip::ALL_HURTBOXES, 0.5..0.75).unwrap()).unwrap();
    let read = Baked::from_bytes(&baked.to_bytes().unwrap()).unwrap();
    assert_eq!(read, baked);

    let mut world = World::new();
    let body = world.spawn(read.body(2).unwrap()).unwrap();
    world.play_on(body, ARMS, read.layer("parry").unwrap()).unwrap();
    let spike = world.add(Collider::weapon(ball));
    let touches = [0.1, 0.3, 0.6].map(|time| {
        world.step_to(time).unwrap();
        world.swing(spike, Swing::lasting(0.01)).unwrap();
        words(world.step(0.02).unwrap()).swap_remove(1)
    });
    assert_eq!(touches, ["hit 0 0.10", "parried 0 0.30", "Finished 0.61"]);
}

#[test]
fn an_attack_that_is_heard_of_late_lands_its_past_hits() {
    let (mut world, body) = arena(World::builder().history(0.5), &[10, 30, 70]);
    (1..=4).for_each(|tick| _ = world.step_to(0.1 * f64::from(tick)).unwrap());
    world.play_on(body, ARMS, Layer::new(&cut()).at(0.0)).unwrap();
    assert_tells(&mut world, 0.9, "start 0.20, hit 30 0.30, hit 70 0.70, Finished 0.80");
}

#[test]
fn a_clip_that_is_put_back_keeps_its_hit_list_and_tells_its_next_window() {
    let (mut world, body) = arena(World::builder(), &[30, 70]);
    world.play_on(body, ARMS, Layer::new(&cut()).speed(2.0)).unwrap();
    let sword = world.find_collider(body, "sword").unwrap();
    assert_eq!(world.next_window(sword), Ok(Some(0.1..0.4)));
    assert_tells(&mut world, 0.2, "start 0.10, hit 30 0.15");
    world.set_layer_time(body, ARMS, 0.24).unwrap();
    assert_eq!((world.layer_speed(body, ARMS), world.rate(body)), (Ok(2.0), Ok(1.0)));
    assert_tells(&mut world, 0.5, "hit 70 0.43, Finished 0.48");
    assert_eq!(world.next_window(sword), Ok(None));
}

#[test]
fn a_window_that_ends_at_the_seam_never_sees_the_next_lap() {
    for fps in [20.0, 30.0, 60.0, 128.0] {
        let (mut world, body) = arena(World::builder(), &[0]);
        let lap = turning(1, [0.0, 100.0], 0.5).window("sword", 0.25..0.5).unwrap();
        world.play_on(body, ARMS, Layer::new(&lap).looped(true).speed(1.3)).unwrap();
        let events = (0..(60.0 * fps) as u32).flat_map(|_| words(world.step(1.0 / fps).unwrap()));
        let (hits, others): (Vec<_>, Vec<_>) = events.partition(|word| word.starts_with("hit"));
        assert!(hits.is_empty() && others.len() > 300, "at {fps} fps: {hits:?}");
    }
}

#[test]
fn a_forecast_tells_what_the_attack_then_does_and_changes_nothing() {
    for (parry, expected) in
        [(0.0..0.1, "hit 20 0.60, hit 50 0.90"), (0.6..0.8, "hit 20 0.60, parried 30 0.70")]
    {
        let (mut world, attacker) = arena(World::builder(), &[20, 90]);
        let defender = defender(&mut world, false);
        world.play_on(defender, ARMS, guard("shield", parry)).unwrap();
        world.step(0.4).unwrap();
        let (before, attack) = (world.to_bytes().unwrap(), Layer::new(&cut()));
        let forecast = world.forecast(attacker, ARMS, attack.clone(), 1.0).unwrap();
        assert_eq!(words(&forecast).join(", "), expected);
        assert_eq!(world.to_bytes().unwrap(), before);
        world.play_on(attacker, ARMS, attack).unwrap();
        let pairs = |events: &[Event]| -> Vec<_> {
            events.iter().filter_map(Event::strike).map(|s| (s.weapon, s.target)).collect()
        };
        assert_eq!(pairs(world.step(1.0).unwrap()), pairs(&forecast));
    }
}
