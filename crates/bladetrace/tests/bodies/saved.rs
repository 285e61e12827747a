//! Bodies that releases have stored. Neither a sample nor what is expected of it may ever change.

use super::*;

/// [`character`] as it was first written, with its "Chop" once more as "Tracks", a track for each collider.
const BAKED_2: &[u8] = include_bytes!("../baked/version-2.baked");
/// Every kind of layer, final poses, a guard and a hit-stop, in mid-swing with a history and a recording.
const WORLD_2: &[u8] = include_bytes!("../world/version-2.world");
/// The same, without what [`BAKED_2`] holds.
const BARE_WORLD_2: &[u8] = include_bytes!("../world/version-2-bare.world");

fn character() -> Baked {
    let corners = [[0.8, 0.0, 0.0], [1.0, 0.0, 0.1], [1.0, 0.0, -0.1], [0.9, -0.1, 0.0]];
    let haft = blade("", 0.0, 1.0).get_shape().clone();
    let head = Hull::new(corners, 0.01).unwrap().into();
    let mut axe =
        BakedCollider::new("axe", "hand", Role::Weapon, Compound::new([haft, head]).unwrap());
    axe.stopped_by = StoppedBy::OwnedBlockers;
    let ball = Sphere::new(Vec3::Z, 0.1).unwrap();
    let mut foot = BakedCollider::new("foot", "leg", Role::Hurtbox, ball);
    foot.priority = -3;
    let board = Cuboid::new([0.0, 0.0, 2.0], [0.2, 0.2, 0.02]).unwrap();
    let shield = BakedCollider::new("shield", "spine", Role::Blocker, board);
    let mut baked = Baked::with_skeleton(0.001, &skeleton(), [axe, foot, shield]).unwrap();

    let chop = turning(1, [0.0, 100.0], 1.0).window("axe", 0.2..0.8).unwrap();
    baked.add_animation("Chop", &chop).unwrap();
    let rules = Swing::lasting(0.0).rehit(0.7).max_hits(2).settle(0.01);
    baked.set_rules("Chop", &rules.through_blockers(true).through_clashes(true)).unwrap();
    let way = [0.0, 0.0, 0.3, 0.0, 0.1, 0.0].map(|z| Vec3::Z * z);
    let channels = [
        Channel::translation(0, Interpolation::Cubic, [0.0, 1.0], way).unwrap(),
        Channel::scale(1, Interpolation::Step, [0.0, 0.5], [[1.0; 3], [1.1; 3]]).unwrap(),
    ];
    let guard = Clip::new(&skeleton(), 1.0, channels).unwrap().window("shield", 0.1..0.9).unwrap();
    baked.add_animation("Guard", &guard.window(Clip::ALL_HURTBOXES, 0.3..0.6).unwrap()).unwrap();
    baked
}

#[test]
fn the_baked_file_of_version_2_is_whole() {
    let (kept, made) = (Baked::from_bytes(BAKED_2).unwrap(), character());
    assert!(kept.skeleton().bones().starts_with(made.skeleton().bones()));
    for (own, made) in kept.colliders().iter().zip(made.colliders()) {
        // Its shield has a window, which in this version makes it dormant.
        assert_eq!(own.collider(), made.collider().dormant(made.role == Role::Blocker));
        let bones = [own, made].map(|own| kept.skeleton().find(&own.bone).unwrap());
        for (name, like) in [("Chop", "Chop"), ("Guard", "Guard"), ("Tracks", "Chop")] {
            let [found, real] = [(name, bones[0]), (like, bones[1])].map(|(name, bone)| {
                kept.animation(name).unwrap().sample(bone, 0.7).unwrap().transform_point([0.5; 3])
            });
            assert!((found - real).length() < 0.001 / 8.0, "{name} {}", own.name);
        }
    }
    for made in made.clips() {
        let own = kept.clip(made.name()).unwrap();
        let clip = made.animation().for_skeleton(kept.skeleton()).unwrap();
        assert_eq!((own.animation(), own.rules()), (&clip, made.rules()));
    }
    assert_eq!(Baked::from_bytes(&kept.to_bytes().unwrap()).as_ref(), Ok(&kept));

    for (name, told) in [
        ("Chop", "start 0.20, hit 30 0.30, hit 50 0.50, MaxHits 0.50"),
        ("Tracks", "start 0.20, hit 30 0.30, hit 50 0.50, hit 70 0.70, Finished 0.80"),
    ] {
        let mut world = arena(World::builder(), &[30, 50, 70]).0;
        let body = world.spawn(kept.body(3).unwrap()).unwrap();
        world.play_on(body, 0, kept.layer(name).unwrap()).unwrap();
        assert_tells(&mut world, 0.9, told);
    }
}

#[test]
fn the_worlds_of_version_2_go_on_where_they_stopped() {
    let shared = SharedAssets::new().baked(&Baked::from_bytes(BAKED_2).unwrap());
    for world in [World::from_bytes(WORLD_2), World::from_bytes_with(BARE_WORLD_2, &shared)] {
        assert_goes_on(world.unwrap());
    }
}

fn assert_goes_on(mut world: World) {
    let bodies = Vec::from_iter(world.bodies());
    assert_eq!((world.time(), world.recording().unwrap().performers.len()), (0.5, 4));
    let axe = world.collider(world.find_collider(bodies[1], "axe").unwrap()).unwrap();
    assert_eq!((axe.get_team(), axe.get_stopped_by()), (Some(4), StoppedBy::OwnedBlockers));
    let hands = |world: &World, time| {
        let hand = |&body| world.bone_at(body, HAND, time).unwrap().position;
        let hands =
            bodies.iter().map(hand).map(|at| format!("{:.3} {:.3} {:.3}", at.x, at.y, at.z));
        Vec::from_iter(hands).join(", ")
    };
    assert_eq!(
        hands(&world, 0.33),
        "0.872 0.490 0.000, 0.941 0.339 0.000, 10.307 1.214 1.069, 0.329 1.209 0.161"
    );
    assert_tells(
        &mut world,
        2.4,
        "hit 60 0.63, hit 6 0.69, hit 70 0.72, hit 30 0.75, Finished 0.82, start 1.22, hit 60 \
         1.25, MaxHits 1.25, hit 30 1.30, hit 60 1.60, Cancelled 1.65, start 1.85, end 0 1.92, \
         hit 70 1.97, hit 6 1.99, hit 60 2.07, hit 30 2.37",
    );
    assert_eq!(
        hands(&world, 2.4),
        "0.891 0.454 0.000, 1.000 0.000 0.000, 10.165 1.876 1.100, 0.500 1.200 0.001"
    );
}

/// [`lunger`], as it was first written.
const BAKED_3: &[u8] = include_bytes!("../baked/version-3.baked");
/// The lunger at 0.55 s, with an item in his hand, in an open notify and a hit-stop that ends at 0.6 s. He has a
/// timer, and so has the world. An arrow is in flight, and a second body plays a graph and an aim offset.
const WORLD_3: &[u8] = include_bytes!("../world/version-3.world");
/// The same, without what [`BAKED_3`] holds.
const BARE_WORLD_3: &[u8] = include_bytes!("../world/version-3-bare.world");

/// All that version 3 of the baked file added.
fn lunger() -> Baked {
    let skeleton = skeleton().with_socket("hand", Pose::at([0.1, 0.0, 0.0])).unwrap();
    let edge = blade("", 0.0, 1.0).get_shape().clone();
    let mut sword = BakedCollider::new("sword", "hand", Role::Weapon, edge);
    (sword.margin, sword.clashes) = (0.002, false);
    let ball = Sphere::new(Vec3::Z, 0.1).unwrap();
    let mut foot = BakedCollider::new("foot", "leg", Role::Hurtbox, ball);
    (foot.group, foot.present_state) = (2, true);
    let mut shield = BakedCollider::new("shield", "leg", Role::Blocker, ball);
    (shield.arc, shield.dormant) = (2.0, true);
    let mut baked = Baked::with_skeleton(0.001, &skeleton, [sword, foot, shield]).unwrap();

    let channels = [
        Channel::translation(0, Interpolation::Linear, [0.0, 1.0], [Vec3::ZERO, Vec3::Z]).unwrap(),
        Channel::rotation(1, Interpolation::Linear, [0.0, 1.0], [0.0, 100.0].map(about_z)).unwrap(),
    ];
    let lunge = Clip::new(&skeleton, 1.0, channels).unwrap().window("sword", 0.2..0.8).unwrap();
    let lunge = lunge.notify("shout", 0.6).unwrap().notify_span("cancel", 0.4..0.9).unwrap();
    baked.add_animation("Lunge", &lunge.with_root_motion("hips", None).unwrap()).unwrap();
    let rules = Swing::lasting(0.0).margin(0.001).min_speed(0.5).per_entry(true);
    baked.set_rules("Lunge", &rules).unwrap();
    baked
}

#[test]
fn the_baked_file_of_version_3_is_whole() {
    assert_eq!(Baked::from_bytes(BAKED_3), Ok(lunger()));
}

#[test]
fn the_worlds_of_version_3_go_on_where_they_stopped() {
    let shared = SharedAssets::new().baked(&Baked::from_bytes(BAKED_3).unwrap());
    for world in [World::from_bytes(WORLD_3), World::from_bytes_with(BARE_WORLD_3, &shared)] {
        let mut world = world.unwrap();
        let bodies = Vec::from_iter(world.bodies());
        assert_eq!(world.time(), 0.55);
        assert!(world.open_notifies(bodies[0]).unwrap().eq(["cancel"]));
        assert!(world.find_collider(bodies[0], "spear").is_ok());
        assert_eq!(
            words(&world.recording().unwrap().run(60.0).unwrap()).join(", "),
            "start 0.00, start 0.20, hit 30 0.30, +cancel 0.40"
        );
        assert_tells(
            &mut world,
            1.5,
            "shout 0.70, hit 70 0.80, timer 7 0.85, Finished 0.90, -cancel 1.00, end 0 1.10, \
             timer 8 1.20, hit 99 1.30, MaxHits 1.30",
        );
        assert_near(world.root(bodies[0]).unwrap().position, Vec3::Z);
        // Half of the graph's 100°, and the aim offset's 10°.
        let hand = world.bone_at(bodies[1], HAND, 1.5).unwrap().position;
        assert_near(hand - Vec3::X * 20.0, about_z(60.0) * Vec3::X);
    }
}
