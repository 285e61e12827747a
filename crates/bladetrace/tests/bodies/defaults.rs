//! The verdicts that a player would expect, on bodies.

use std::f64::consts::{PI, TAU};

use super::*;

const SWING: &str = "start 0.20, hit 50 0.50, Finished 0.80, end 0 1.00";

fn still(seconds: f64) -> Clip {
    turning(1, [0.0; 2], seconds)
}

fn tells(world: &mut World, seconds: f64) -> String {
    words(world.step(seconds).unwrap()).join(", ")
}

/// A defender on the blade's way at 50°, who holds a flat shield out towards a bearing from the attacker's.
fn shielded(bearing: f64, shield: impl Fn(Collider) -> Collider) -> Body {
    let plate = Cuboid::new([-0.1, 0.0, 0.0], [0.005, 0.3, 0.3]).unwrap();
    Body::new(&skeleton(), 2)
        .with("hips", Collider::hurtbox(Sphere::new([0.0; 3], 0.002).unwrap()).user(50))
        .with("hips", shield(Collider::blocker(plate).user(7)))
        .at(Pose::new(about_z(50.0) * Vec3::new(1.5, 0.0, 0.0), about_z(50.0 + bearing)))
}

#[test]
fn a_carried_shield_stops_only_attackers_within_its_arc() {
    for (bearing, arc, blocks) in [
        (0.0, PI, true),
        (40.0, PI, true),
        (40.0, 1.0, false),
        (180.0, PI, false),
        (180.0, TAU, true),
    ] {
        let (mut world, red) = arena(World::builder(), &[]);
        world.spawn(shielded(bearing, |own| own.arc(arc))).unwrap();
        world.play_on(red, ARMS, Layer::new(&cut())).unwrap();
        let told = tells(&mut world, 1.0);
        assert_eq!(
            (told.contains("blocked"), told.contains("hit")),
            (blocks, !blocks),
            "{bearing} {arc}: {told}"
        );
    }
}

#[test]
fn a_shield_that_has_just_been_raised_is_met_raised_on_the_root_of_the_past() {
    for delay in [0.0, 0.1, 0.25] {
        let (mut world, red) = arena(World::builder().history(0.25), &[]);
        let place = about_z(50.0) * Vec3::new(1.5, 0.0, 0.0);
        let blue = Body::new(&skeleton(), 2).at(Pose::at(place)).present_state(true);
        let blue = world.spawn(blue).unwrap();
        let shield = Collider::blocker(Sphere::new([0.0; 3], 0.002).unwrap()).user(7).arc(TAU);
        world.attach(blue, "leg", shield).unwrap();
        let lift = Channel::translation(
            3,
            Interpolation::Linear,
            [0.0, 0.04],
            [Vec3::Z * -5.0, Vec3::ZERO],
        );
        let raise = Clip::new(&skeleton(), 2.0, [lift.unwrap()]).unwrap();
        world.set_view_delay(red, delay).unwrap();
        world.play_on(red, ARMS, Layer::new(&cut())).unwrap();
        world.step(0.44).unwrap();
        world.play_on(blue, ARMS, Layer::new(&raise)).unwrap();
        // Only an attacker who sees the past still finds the defender there.
        world.teleport_body(blue, Pose::at(place * if delay > 0.0 { 9.0 } else { 1.0 })).unwrap();
        assert_tells(&mut world, 0.6, "blocked 7 0.50, Blocked 0.50");
    }
}

#[test]
fn a_blend_swings_as_its_heaviest_clip_also_after_its_shares_change() {
    let blend =
        |share: f64| Layer::blend([(&turning(1, [0.0, 100.0], 1.0), 1.0 - share), (&cut(), share)]);
    for (first, then, expected) in
        [(1.0, 1.0, SWING), (0.4, 0.4, "end 0 1.00"), (0.0, 0.7, SWING), (1.0, 0.0, "end 0 1.00")]
    {
        let (mut world, red) = arena(World::builder(), &[50]);
        world.play_on(red, ARMS, blend(first)).unwrap();
        world.step(0.1).unwrap();
        world.set_layer_shares(red, ARMS, &[1.0 - then, then], 0.05).unwrap();
        assert_tells(&mut world, 1.1, expected);
    }
}

#[test]
fn an_attack_swings_only_while_no_higher_slot_covers_its_arm() {
    let cover = || Layer::new(&still(9.0));
    let cases = [
        (cover(), "end 0 1.00"),
        (cover().mask("spine", 1.0), "end 0 1.00"),
        (cover().at(0.3).fade_in(0.1), "start 0.20, Cancelled 0.40, end 0 1.00"),
        (cover().weights([(0.6, 1.0), (0.7, 0.0)]), "start 0.60, Finished 0.80, end 0 1.00"),
        (cover().mask("hand", 1.0), "start 0.20, Finished 0.80, end 0 1.00"),
        (cover().additive(true), "start 0.20, Finished 0.80, end 0 1.00"),
    ];
    for (cover, expected) in cases {
        let (mut world, red) = arena(World::builder(), &[]);
        world.play_on(red, LEGS, Layer::new(&cut())).unwrap();
        world.play_on(red, ARMS, cover).unwrap();
        assert_tells(&mut world, 1.1, expected);
    }
}

#[test]
fn a_mirror_is_not_swept_and_what_is_scaled_to_nothing_is_not_touched() {
    let scaled = |interpolation, keys: &[[f64; 3]]| {
        Clip::new(
            &skeleton(),
            2.0,
            [Channel::scale(0, interpolation, [0.3, 0.4], keys.to_vec()).unwrap()],
        )
        .unwrap()
    };
    let [one, flipped, flat] = [[1.0; 3], [-1.0, 1.0, 1.0], [0.0; 3]];
    let cubic = scaled(Interpolation::Cubic, &[flat, one, flat, flat, flipped, flat]);
    for flip in [scaled(Interpolation::Linear, &[one, flipped]), cubic] {
        let (mut world, red) = arena(World::builder(), &[]);
        world.add(Collider::hurtbox(Sphere::new([0.0; 3], 0.5).unwrap()));
        world.play_on(red, ARMS, Layer::new(&flip.window("sword", 0.2..0.8).unwrap())).unwrap();
        assert_tells(&mut world, 1.0, "start 0.20, Finished 0.80");
        assert_near(world.bone_at(red, HAND, 1.0).unwrap().position, [-1.0, 0.0, 0.0]);
    }

    let (mut world, red) = arena(World::builder(), &[]);
    let blue = world.spawn(shielded(0.0, |own| own)).unwrap();
    world.play_on(blue, ARMS, Layer::new(&scaled(Interpolation::Linear, &[flat; 2]))).unwrap();
    world.play_on(red, ARMS, Layer::new(&cut())).unwrap();
    assert_tells(&mut world, 0.9, "start 0.20, Finished 0.80");
}

#[test]
fn a_misspelt_hit_window_is_refused_beside_a_parry() {
    let (mut world, red) = arena(World::builder(), &[]);
    let shield = Collider::blocker(Sphere::new([0.0; 3], 0.1).unwrap()).name("shield");
    world.attach(red, "hand", shield).unwrap();
    let clip = still(1.0).window("shield", 0.0..0.2).unwrap().window("swrod", 0.2..0.8).unwrap();
    let refusal = world.play_on(red, ARMS, Layer::new(&clip)).unwrap_err();
    assert!(refusal.to_string().contains("swrod"), "{refusal}");
}

#[test]
fn a_weapon_that_is_swapped_while_its_attack_is_queued_swings() {
    let (mut world, red) = arena(World::builder(), &[50]);
    world.play_on(red, ARMS, Layer::new(&cut()).at(1.0)).unwrap();
    world.remove(world.find_collider(red, "sword").unwrap()).unwrap();
    world.attach(red, "hand", blade("sword", 0.0, 0.8)).unwrap();
    let mut world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_tells(&mut world, 1.9, "start 1.20, hit 50 1.50, Finished 1.80");
}

#[test]
fn a_weapons_parts_are_disabled_and_removed_with_it() {
    for removes in [false, true] {
        let (mut world, red) = arena(World::builder(), &[50]);
        world.attach(red, "hand", blade("sword/tip", 0.0, 1.0)).unwrap();
        world.play_on(red, ARMS, Layer::new(&cut())).unwrap();
        let sword = world.find_collider(red, "sword").unwrap();
        if removes { world.remove(sword) } else { world.set_enabled(sword, false) }.unwrap();
        assert!(!tells(&mut world, 1.0).contains("hit"));
        assert_eq!(world.colliders_of(red).unwrap().count(), if removes { 0 } else { 2 });
    }
}

#[test]
fn rules_add_to_a_layers_and_a_swing_can_see_the_present() {
    let (mut world, red) = arena(World::builder().history(0.25), &[]);
    world.set_view_delay(red, 0.2).unwrap();
    let layer = Layer::new(&cut()).rules(Rules::new().rehit(0.3).through_blockers(true));
    let mut rules_of = |layer: Layer| {
        world.play_on(red, ARMS, layer).unwrap();
        world.step(0.3).unwrap();
        let swing = world.swings().next().unwrap();
        (
            swing.rules().get_rehit(),
            swing.rules().get_through_blockers(),
            swing.rules().get_user(),
            swing.view_delay(),
        )
    };
    assert_eq!(
        rules_of(layer.clone().rules(Swing::lasting(0.0).user(25))),
        (Some(0.3), true, 25, 0.2)
    );
    let other = Rules::new().through_blockers(false).view_delay(0.0);
    assert_eq!(rules_of(layer.rules(other)), (Some(0.3), false, 0, 0.0));
}

#[test]
fn a_scene_may_remove_a_weapon_and_then_its_part() {
    let mut scene = scene::Scene::new();
    scene.performers.push(scene::Performer::new(&skeleton(), ATTACKER, Mix::Slerp, []).unwrap());
    let [whole, _] = ["tail", "tail/tip"].map(|name| {
        let mut actor = scene::Actor::new(blade(name, 0.0, 1.0)).on(0, "hand");
        actor.cues.push((0.5, scene::Cue::Remove));
        scene.add(actor)
    });
    scene.swings.push((whole, Swing::during(0.0..1.0)));
    assert_eq!(words(&scene.run(10.0).unwrap()), ["start 0.00", "Removed 0.50"]);
}
