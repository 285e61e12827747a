use super::*;

#[track_caller]
fn assert_says<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn faulty_skeletons_and_clips_name_their_cause() {
    let bone = |name: &str, parent: Option<usize>| Bone::new(name, parent, Pose::IDENTITY);
    let cycle = Skeleton::new([bone("a", None), bone("b", Some(2)), bone("c", Some(1))]);
    assert_eq!(cycle, Err(Error::BoneCycle { index: 1 }));
    assert_says(Skeleton::new([bone("a", Some(1))]), "bone 0 has a parent that the skeleton lacks");
    assert_says(Skeleton::new([bone("a", None), bone("a", None)]), "bone 1 has the name");
    assert_says(Skeleton::new([Bone::new("a", None, Pose::at([f64::NAN; 3]))]), "not finite");
    let chain =
        |count: usize| Skeleton::new((0..count).map(|i| bone(&i.to_string(), i.checked_sub(1))));
    assert_says(chain(Skeleton::MAX_DEPTH + 1), "levels of bones");
    assert_says(Skeleton::new(std::iter::repeat(bone("a", None))), "the number of bones");
    let deepest = Clip::new(&chain(Skeleton::MAX_DEPTH).unwrap(), 0.0, []).unwrap();
    assert_eq!(deepest.sample(Skeleton::MAX_DEPTH - 1, 0.0), Ok(Affine::IDENTITY));

    let moves = |bone, times: &[f64]| {
        Channel::translation(bone, Interpolation::Linear, times, [Vec3::X, Vec3::Y])
    };
    assert_says(moves(0, &[1.0, 0.0]), "key 1 of a translation is earlier");
    assert_says(moves(0, &[1.0]), "values for the key times is 2, but must be 1");
    assert_says(Channel::rotation(0, Interpolation::Step, [0.0], [[0.0; 4]]), "no length");
    assert_says(
        Clip::new(&skeleton(), 1.0, moves(4, &[0.0, 1.0])),
        "bone 4 is not in the skeleton",
    );
    assert_says(cut().window("sword", 2.0..3.0), "the window's start");
    assert_says(cut().for_skeleton(&chain(2).unwrap()), "no bone is named \"hips\"");
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let (mut world, body) = arena(World::builder(), &[30]);
    let sword = world.find_collider(body, "sword").unwrap();
    world.play_on(body, ARMS, Layer::new(&cut())).unwrap();
    world.step(0.25).unwrap();
    let before = world.to_bytes();
    let (cutting, stranger) = (|| Layer::new(&cut()), skeleton().scaled(2.0).unwrap());
    let far = Channel::translation(0, Interpolation::Step, [0.0], [Vec3::X * 1e12]).unwrap();
    let layers = [
        (Layer::new(&cut().for_skeleton(&stranger).unwrap()), "another skeleton"),
        (cutting().mask("spnie", 1.0), "no bone is named \"spnie\""),
        (cutting().mask("spine", f64::NAN), "a mask's factor is not a finite number"),
        (cutting().weight(f64::NAN), "a weight is not a finite number"),
        (cutting().weight(1.5), "a weight is 1.5"),
        (cutting().weights([(1.0, 0.0), (0.0, 1.0)]), "key 1 of a weight is earlier"),
        (cutting().fade_in(-1.0), "`fade_in`"),
        (cutting().fade_out(f64::NAN), "`fade_out`"),
        (cutting().at(f64::INFINITY), "at which a layer begins"),
        (cutting().speed(f64::NAN), "the speed"),
        (cutting().rules(Swing::lasting(0.0).view_delay(1.0)), "history"),
        (Layer::blend([]), "the number of clips"),
        (Layer::blend([(&cut(), 0.0)]), "the sum of the shares"),
        (Layer::turn("spine", [0.0; 4]), "no length"),
        (
            Layer::new(&turning(1, [0.0; 2], 1.0).window("axe", 0.0..1.0).unwrap()),
            "window for \"axe\"",
        ),
        (Layer::new(&Clip::new(&skeleton(), 1.0, [far]).unwrap()), "the body's reach"),
    ];
    layers
        .into_iter()
        .for_each(|(layer, cause)| assert_says(world.play_on(body, ARMS, layer), cause));
    assert_says(world.set_rate(body, -1.0), "the rate");
    assert_says(world.set_layer_weight(body, ARMS, f64::NAN, 0.0), "a weight");
    assert_says(world.set_layer_weight(body, LEGS, 1.0, 0.0), "slot 0 plays no layer");
    assert_says(world.set_layer_turn(body, ARMS, Quat::IDENTITY, 0.0), "slot 1 plays no turn");
    assert_says(world.set_layer_shares(body, ARMS, &[1.0, 1.0], 0.0), "the number of shares");
    assert_says(world.set_layer_speed(body, ARMS, 1e9), "the speed");
    assert_says(world.set_root(body, Pose::at([f64::NAN; 3])), "the position");
    assert_says(
        world.set_bone_poses(body, &[[1.0; 10]; 3]),
        "the number of bones is 3, but must be 4",
    );
    assert_says(
        world.set_bone_poses(body, &[[1.0; 10], [1.0; 10], [0.0; 10], [1.0; 10]]),
        "bone 2 has a pose",
    );
    assert_says(world.set_bone_matrices(body, &[[f32::NAN; 16]; 4]), "bone 0 has a pose");
    assert_says(world.attach(body, "tail", blade("whip", 0.0, 1.0)), "no bone is named \"tail\"");
    assert_says(world.spawn(fighter().equip(["axe"])), "no collider of the body is named \"axe\"");
    assert_says(world.spawn(fighter().with("tail", blade("whip", 0.0, 1.0))), "\"tail\"");
    assert_eq!(world.set_pose(sword, Pose::IDENTITY), Err(Error::OnABody));
    assert_eq!(world.to_bytes(), before);
}

#[test]
fn too_many_layers_are_refused_until_some_have_faded() {
    let (mut world, body) = arena(World::builder(), &[]);
    let fading = || Layer::new(&cut()).fade_in(1.0);
    (0..Body::MAX_LAYERS).for_each(|_| world.play_on(body, 0, fading()).unwrap());
    assert_says(world.play_on(body, 0, fading()), "the number of a body's layers is 65");
    world.step(1.0).unwrap();
    world.play_on(body, 0, fading()).unwrap();
}

#[test]
fn a_despawned_body_stays_stale_when_its_slot_is_reused() {
    let (mut world, body) = arena(World::builder(), &[]);
    let sword = world.find_collider(body, "sword").unwrap();
    world.despawn(body).unwrap();
    let next = world.spawn(fighter()).unwrap();
    assert_eq!(world.set_root(body, Pose::IDENTITY), Err(Error::StaleBody));
    assert_eq!(world.play_on(body, 0, Layer::empty()), Err(Error::StaleBody));
    assert_eq!(world.body_of(sword), Err(Error::StaleCollider));
    assert!(world.bodies().eq([next]));
}

#[test]
fn a_long_name_is_cut_between_two_letters() {
    let Err(Error::UnknownName { name, .. }) = skeleton().find(&"é".repeat(99)) else { panic!() };
    assert_eq!(name.as_str(), "é".repeat(19));
}
