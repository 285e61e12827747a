//! A body's life, its past, and its stored forms.

use super::*;

/// A body whose hand, with a small hurtbox, circles the fighter the other way.
fn victim(world: &mut World) -> BodyId {
    let fist = Collider::hurtbox(Sphere::new([0.5, 0.0, 0.0], 0.002).unwrap()).user(2).name("fist");
    let body = world.spawn(Body::new(&skeleton(), 2).with("hand", fist)).unwrap();
    world.play_on(body, 0, Layer::new(&turning(1, [100.0, 0.0], 1.0))).unwrap();
    body
}

#[test]
fn a_lagging_swing_meets_the_layers_that_played_then() {
    let (mut world, body) = arena(World::builder().history(0.4), &[]);
    let victim = victim(&mut world);
    world.play_on(body, 0, Layer::new(&cut()).rules(Swing::lasting(0.0).view_delay(0.4))).unwrap();
    assert_tells(&mut world, 0.45, "start 0.20");
    world.play_on(victim, 0, Layer::empty()).unwrap();
    world.teleport_body(victim, Pose::at([99.0, 0.0, 0.0])).unwrap();
    world.set_body_enabled(victim, false).unwrap();
    assert_tells(&mut world.clone(), 0.9, "hit 2 0.70, Finished 0.80");
    world = World::from_bytes(&world.to_bytes().unwrap()).unwrap();
    assert_tells(&mut world, 0.9, "hit 2 0.70, Finished 0.80");
}

#[test]
fn one_call_disables_or_removes_all_of_a_body() {
    let (mut world, body) = arena(World::builder(), &[]);
    let victim = victim(&mut world);
    world.play_on(body, 0, Layer::new(&cut())).unwrap();
    assert_tells(&mut world, 0.3, "start 0.20");
    type Call = fn(&mut World, BodyId) -> Result<(), Error>;
    let (disable, despawn): (Call, Call) =
        (|world, id| world.set_body_enabled(id, false), World::despawn);
    let cases = [
        (disable, victim, "Finished 0.80"),
        (disable, body, "Finished 0.80"),
        (despawn, victim, "Finished 0.80"),
        (despawn, body, "Removed 0.30"),
    ];
    for (call, id, expected) in cases {
        let mut world = world.clone();
        call(&mut world, id).unwrap();
        assert_tells(&mut world, 0.9, expected);
    }
    assert_tells(&mut world, 0.9, "hit 2 0.50, Finished 0.80");
}

#[test]
fn a_shield_that_is_taken_up_later_was_not_there_before() {
    for (delay, expected) in [(0.0, "blocked 9 0.30, Blocked 0.30"), (0.2, "Finished 0.80")] {
        let (mut world, body) = arena(World::builder().history(0.2), &[]);
        let guard = world.spawn(Body::new(&skeleton(), 2)).unwrap();
        world
            .play_on(body, 0, Layer::new(&cut()).rules(Swing::lasting(0.0).view_delay(delay)))
            .unwrap();
        world.step(0.25).unwrap();
        let shield = Sphere::new(about_z(30.0) * Vec3::X * 1.5, 0.002).unwrap();
        world.attach(guard, "hips", Collider::blocker(shield).user(9)).unwrap();
        assert_tells(&mut world, 0.9, expected);
    }
}

/// A fight with every kind of call, from one tick up to another.
fn fight(world: &mut World, ticks: std::ops::Range<u32>) -> Vec<Event> {
    let mut events = Vec::new();
    for tick in ticks {
        let bodies: Vec<_> = world.bodies().collect();
        let (body, time) = (bodies[0], f64::from(tick) / 10.0);
        world
            .set_root(body, Pose::new([0.0, 0.01 * time, 0.0], about_z(3.0 * time * time)))
            .unwrap();
        match tick {
            0 => world.play_on(
                body,
                0,
                Layer::blend([(&cut(), 1.0), (&turning(0, [0.0, 20.0], 2.0), 0.1)]).looped(true),
            ),
            1 => world.play_on(
                body,
                1,
                Layer::turn("spine", about_z(4.0)).mask("hips", 0.5).fade_in(0.7),
            ),
            2 => world.play_on(body, 0, Layer::new(&cut()).at(1.65).fade_in(0.1).speed(-1.0)),
            4 | 6 => world.set_rate(body, f64::from(tick - 4) / 2.0),
            8 => world.set_layer_shares(body, 0, &[1.0, 0.0], 0.3),
            9 => Ok(_ = victim(world)),
            19 => world.remove(world.find_collider(bodies[1], "fist").unwrap()),
            21 => world.despawn(bodies[1]),
            _ => Ok(()),
        }
        .unwrap();
        if (11..16).contains(&tick) {
            let nudge = 1e-3 * tick as f32;
            world
                .set_bone_poses(
                    bodies[1],
                    &[[0.7, 0.7 + nudge, 0.0, 0.0, 0.0, 0.4, 0.9, 1.0, 1.0, 1.0]; 4],
                )
                .unwrap();
        }
        events.extend_from_slice(world.step(0.1).unwrap());
    }
    events
}

#[test]
fn a_clone_and_a_saved_world_go_on_with_the_same_bits_from_any_tick() {
    let (mut world, _) = arena(World::builder().history(0.3).record(1.0), &[30, 50, 70]);
    let whole = fight(&mut world.clone(), 0..30);
    assert!(whole.iter().filter_map(Event::strike).any(|hit| hit.target.user == 2), "{whole:?}");
    let mut told = 0;
    for tick in 0..30 {
        let bytes = world.to_bytes().unwrap();
        let mut loaded = World::from_bytes(&bytes).unwrap();
        assert_eq!(loaded.to_bytes().unwrap(), bytes);
        assert_eq!(loaded.recording(), world.recording());
        assert_eq!(fight(&mut loaded, tick..30), whole[told..], "from tick {tick}");
        told += fight(&mut world, tick..tick + 1).len();
    }
}

#[test]
fn a_recording_replays_the_same_hits_at_any_rate_also_from_its_bytes() {
    let (mut world, _) = arena(World::builder().record(9.0), &[30, 50, 70]);
    let hits = |events: Vec<Event>| {
        words(&events).into_iter().filter(|word| word.starts_with("hit")).collect::<Vec<_>>()
    };
    let (live, mut scene) = (hits(fight(&mut world, 0..30)), world.recording().unwrap());
    assert!(live.len() > 6, "{live:?}");
    let parts = scene::Performer::parts_to_bytes(&scene.performers).unwrap();
    for fps in [3.0, 144.0] {
        assert_eq!(hits(scene.run(fps).unwrap()), live, "at {fps} fps");
        for (own, mut read) in
            scene.performers.iter_mut().zip(scene::Performer::parts_from_bytes(&parts).unwrap())
        {
            (read.owner, read.motion) = (own.owner, own.motion.clone());
            *own = read;
        }
    }
}

#[test]
fn a_changed_byte_in_a_saved_fight_gives_an_error_or_a_world_that_steps() {
    let (mut world, _) = arena(World::builder().history(0.1).record(0.1), &[30]);
    fight(&mut world, 0..13);
    let (bytes, mut refused) = (world.to_bytes().unwrap(), 0);
    for (place, change) in (20..bytes.len()).flat_map(|place| [(place, 0x01), (place, 0x7f)]) {
        let mut forged = bytes.clone();
        forged[place] ^= change;
        let checksum = crc32fast::hash(&forged[20..]).to_le_bytes();
        forged[16..20].copy_from_slice(&checksum);
        match World::from_bytes(&forged) {
            Ok(mut world) => _ = (world.step(0.05).map(drop), world.recording()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500, "{refused}");
}

#[test]
fn a_swing_of_a_body_is_explained_and_drawn() {
    let (mut world, body) = arena(World::builder().record(5.0), &[90]);
    world.play_on(body, 0, Layer::new(&cut())).unwrap();
    let Event::SwingStarted(start) = world.step(1.0).unwrap()[0] else { panic!() };
    let mut times = Vec::new();
    world.draw(0.1, |drawing| {
        if let Drawing::Sweep { time, .. } = drawing {
            times.push(time);
        }
    });
    assert!(times.len() > 20 && times.iter().all(|time| (0.2..=0.8).contains(time)), "{times:?}");
    let target = world.colliders().last().unwrap();
    world.despawn(body).unwrap();
    let Ok(Explanation::Missed { distance, .. }) = world.explain(start.swing, target) else {
        panic!()
    };
    assert!((distance - (1.5 * 10_f64.to_radians().sin() - 0.002)).abs() < 1e-3, "{distance}");
}

#[test]
fn a_baked_character_makes_bodies() {
    let sword =
        BakedCollider::new("sword", "hand", Role::Weapon, blade("", 0.0, 1.0).get_shape().clone());
    let mut baked = Baked::with_skeleton(0.001, &skeleton(), [sword]).unwrap();
    baked.add_animation("Cut", &cut()).unwrap();
    let stray = baked.add_animation("Chop", &cut().window("axe", 0.0..0.1).unwrap());
    assert_eq!(stray.unwrap_err().to_string(), "no collider is named \"axe\"");
    let read = Baked::from_bytes(&baked.to_bytes().unwrap()).unwrap();
    assert_eq!(read, baked);

    let (mut world, _) = arena(World::builder(), &[30]);
    let body = world.spawn(read.body(3).unwrap()).unwrap();
    world.play_on(body, 0, read.layer("Cut").unwrap()).unwrap();
    assert_tells(&mut world, 0.9, "start 0.20, hit 30 0.30, Finished 0.80");
}

#[test]
fn a_world_is_saved_without_what_both_sides_have() {
    let keys: Vec<_> = (0..=2000).map(|i| f64::from(i) / 2000.0).collect();
    let turns = keys.iter().map(|time| about_z(100.0 * time));
    let turn = Channel::rotation(1, Interpolation::Linear, &keys[..], turns).unwrap();
    let clip = Clip::new(&skeleton(), 1.0, [turn]).unwrap().window("sword", 0.2..0.8).unwrap();
    let floor =
        Mesh::new(keys.iter().map(|&x| [x, x * x, -9.0]), (0..1999).map(|i| [i, i + 1, i + 2]))
            .unwrap();
    let (mut world, body) = arena(World::builder(), &[50]);
    world.add(Collider::blocker(floor.clone()));
    world.play_on(body, 0, Layer::new(&clip)).unwrap();
    world
        .spawn(fighter())
        .and_then(|other| world.play_on(other, 0, Layer::new(&turning(3, [0.0, 9.0], 1.0))))
        .unwrap();
    world.step(0.3).unwrap();

    let shared = || SharedAssets::new().shape(floor.clone()).clip(&clip);
    let (whole, bare) = (world.to_bytes().unwrap(), world.to_bytes_without(&shared()).unwrap());
    assert!(whole.len() > 100_000 && bare.len() < 3000, "{} and {}", whole.len(), bare.len());
    for bytes in [&whole, &bare] {
        let mut loaded = World::from_bytes_with(bytes, &shared()).unwrap();
        assert_eq!(loaded.to_bytes().unwrap(), whole);
        assert_tells(&mut loaded, 0.9, "hit 50 0.50, Finished 0.80");
    }
    assert_eq!(World::from_bytes(&bare).err(), Some(Error::WrongAssets));
    assert_eq!(
        World::from_bytes_with(&bare, &shared().clip(&cut())).err(),
        Some(Error::WrongAssets)
    );
}

#[test]
fn a_copy_over_any_other_world_goes_on_as_the_original_does() {
    let (mut world, body) = arena(World::builder().history(0.1), &[30, 60]);
    world.play_on(body, 0, Layer::new(&cut())).unwrap();
    let mut versions = vec![World::new(), arena(World::builder(), &[1, 2, 3]).0];
    for step in 1..=9 {
        world.step_to(0.1 * f64::from(step)).unwrap();
        (step == 5).then(|| victim(&mut world));
        versions.push(world.clone());
    }
    for (source, old) in versions.iter().flat_map(|a| versions.iter().map(move |b| (a, b))) {
        let mut copy = old.clone();
        copy.step(0.05).unwrap();
        copy.clone_from(source);
        assert_eq!(copy.to_bytes(), source.to_bytes());
        assert_eq!(copy.step(1.0), source.clone().step(1.0));
    }
}

#[test]
fn a_layer_of_full_weight_is_recorded_as_one_that_was_given_none() {
    let saved = |layer: Layer| {
        let (mut world, body) = arena(World::builder().record(1.0), &[]);
        world.play_on(body, 0, layer).unwrap();
        world.to_bytes().unwrap()
    };
    let cut = Layer::new(&cut());
    assert_eq!(saved(cut.clone().weight(0.5).weight(1.0)), saved(cut.clone()));
    assert_ne!(saved(cut.clone().weight(0.5)), saved(cut));
}
