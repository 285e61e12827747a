use super::*;

/// The hand's angle at each of these times, after playing these layers.
fn angles<const N: usize>(
    layers: impl IntoIterator<Item = (u32, Layer)>,
    times: [f64; N],
) -> [f64; N] {
    let (mut world, body) = arena(World::builder(), &[]);
    layers.into_iter().for_each(|(slot, layer)| world.play_on(body, slot, layer).unwrap());
    times.map(|time| {
        world.step_to(time).unwrap();
        angle(&world, body)
    })
}

fn held(bone: usize, degrees: f64) -> Layer {
    Layer::new(&turning(bone, [degrees; 2], 1.0))
}

#[test]
fn a_cross_fade_on_an_upper_slot_shows_nothing_of_the_slot_below() {
    let layers =
        [(LEGS, held(1, -90.0)), (ARMS, held(1, 20.0)), (ARMS, held(1, 60.0).at(1.0).fade_in(1.0))];
    assert_eq!(angles(layers, [0.5, 1.5, 3.0]), [20.0, 40.0, 60.0]);
}

#[test]
fn a_mask_leaves_the_bones_above_it_to_the_slots_before() {
    let layers = |mask: Layer| [(ARMS, mask), (LEGS, held(0, 30.0))];
    assert_eq!(angles(layers(held(1, 40.0)), [1.0]), [40.0]);
    assert_eq!(angles(layers(held(1, 40.0).mask("spine", 1.0)), [1.0]), [70.0]);
    assert_eq!(angles(layers(held(1, 40.0).mask("hips", 0.5).mask("spine", 0.25)), [1.0]), [25.0]);
}

#[test]
fn additive_clips_and_turns_come_on_top() {
    let flinch = Layer::new(&turning(1, [50.0, 70.0], 1.0)).additive(true).weight(0.5);
    let layers = [(0, held(1, 10.0)), (1, flinch), (2, Layer::turn("spine", about_z(5.0)))];
    assert_eq!(angles(layers, [0.0, 1.0]), [15.0, 25.0]);
}

#[test]
fn a_layer_fades_out_before_its_end_or_holds_or_is_cleared() {
    let cut = || Layer::new(&cut());
    assert_eq!(angles([(0, cut())], [2.0]), [100.0]);
    assert_eq!(angles([(0, cut().fade_out(0.4))], [0.6, 0.8, 2.0]), [60.0, 40.0, 0.0]);
    assert_eq!(
        angles([(0, cut()), (0, Layer::empty().at(2.0).fade_in(1.0))], [2.25, 4.0]),
        [75.0, 0.0]
    );
}

#[test]
fn nlerp_takes_the_chord() {
    let mut world = World::new();
    let body = world.spawn(fighter().mix(Mix::Nlerp)).unwrap();
    world.play_on(body, 0, held(1, 120.0).weight(0.25)).unwrap();
    let expected = 2.0 * (0.25 * 60_f64.to_radians().sin()).atan2(0.875).to_degrees();
    assert!((angle(&world, body) - expected).abs() < 1e-3);
}

#[test]
fn a_later_call_replaces_what_was_queued_after_it_and_one_in_the_past_catches_up() {
    let layers =
        [(0, held(1, 10.0).at(1.0)), (0, held(1, 30.0).at(3.0)), (0, held(1, 20.0).at(2.0))];
    assert_eq!(angles(layers, [0.5, 1.5, 2.5, 3.5]), [0.0, 10.0, 20.0, 20.0]);
    assert_eq!(angles([(0, Layer::new(&cut()).at(-0.4).fade_in(0.8))], [0.0]), [20.0]);
}

#[test]
fn a_blend_runs_in_step_and_keeps_its_place_when_its_shares_change() {
    let (walk, run) = (turning(1, [0.0, 40.0], 3.0), turning(1, [0.0, 80.0], 1.0));
    let (mut world, body) = arena(World::builder(), &[]);
    world.play_on(body, LEGS, Layer::blend([(&walk, 2.0), (&run, 2.0)]).looped(true)).unwrap();
    world.step(1.0).unwrap();
    assert_eq!((angle(&world, body), world.layer_time(body, LEGS)), (30.0, Ok(1.5)));
    world.set_layer_shares(body, LEGS, &[0.0, 4.0], 0.25).unwrap();
    assert_eq!(angle(&world, body), 30.0);
    world.step(0.25).unwrap();
    assert_eq!(angle(&world, body), 60.0);
}

#[test]
fn weights_turns_and_speeds_change_in_place_from_where_they_are() {
    let (mut world, body) = arena(World::builder(), &[]);
    world.play_on(body, 0, Layer::new(&cut())).unwrap();
    world.play_on(body, 1, Layer::turn("hips", Quat::IDENTITY)).unwrap();
    world.step(0.4).unwrap();
    world.set_layer_speed(body, 0, 0.0).unwrap();
    world.set_layer_weight(body, 0, 0.0, 1.0).unwrap();
    world.set_layer_turn(body, 1, about_z(8.0), 2.0).unwrap();
    world.step(0.5).unwrap();
    assert_eq!(angle(&world, body), 22.0);
    world.set_layer_weight(body, 0, 1.0, 1.0).unwrap();
    world.step(0.5).unwrap();
    assert_eq!(angle(&world, body), 34.0);
}

#[test]
fn a_blend_that_passes_half_a_turn_jumps_and_is_not_swept() {
    // Half way between 0° and a clip that runs from 170° to 190°, the hand leaps from 90° to -90°.
    let (mut world, body) = arena(World::builder(), &[0, 88, 180, 272]);
    world.play_on(body, 0, Layer::new(&turning(1, [170.0, 190.0], 1.0)).weight(0.5)).unwrap();
    world.swing(world.find_collider(body, "sword").unwrap(), Swing::lasting(1.0)).unwrap();
    assert_tells(
        &mut world,
        1.0,
        "start 0.00, hit 88 0.29, hit 272 0.69, Finished 1.00, end 0 1.00",
    );
}

#[test]
fn aiming_at_every_tick_keeps_a_bounded_past() {
    let size_after = |ticks: u32| {
        let (mut world, body) = arena(World::builder().history(0.1), &[]);
        for tick in 0..ticks {
            world
                .play_on(body, 0, Layer::turn("spine", about_z(tick.into())).fade_in(0.05))
                .unwrap();
            world
                .set_bone_poses(body, &[[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0]; 4])
                .unwrap();
            world.step(1.0 / 64.0).unwrap();
        }
        world.to_bytes().unwrap().len()
    };
    assert!(size_after(1000) < size_after(100) * 11 / 10);
}
