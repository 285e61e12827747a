//! A game that is put together by hand, without the stage that the other tests share.

use std::time::Duration;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bladetrace::bladetrace::{self, Baked, BakedCollider, Pose, Role};
use bevy_bladetrace::bladetrace::{Bone, Channel, Clip, Interpolation, Skeleton};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{BakedCharacter, BakedFile, BakedPlayer, Combat, Fault, FaultCause};
use bevy_bladetrace::{Contact, EndReason, Strike, SwingId};

#[derive(Resource)]
struct Log<M>(Vec<M>);

fn keep<M: Message + Clone>(app: &mut App) {
    let keep =
        |mut new: MessageReader<M>, mut log: ResMut<Log<M>>| log.0.extend(new.read().cloned());
    app.insert_resource(Log::<M>(Vec::new()))
        .add_systems(PostUpdate, keep.after(BladetraceSystems::Detect));
}

fn all<M: Message>(app: &App) -> &[M] {
    &app.world().resource::<Log<M>>().0
}

/// A headless game at 5 fps.
fn game() -> App {
    let plugin = BladetracePlugin::default().tolerance(0.001).history(0.25).record(2.0);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), AnimationPlugin))
        .add_plugins(plugin.teleport_speed(100.0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)))
        .add_plugins((keep::<Hit>, keep::<Blocked>, keep::<Clash>, keep::<Fault>))
        .add_plugins((keep::<SwingStarted>, keep::<SwingEnded>));
    app
}

/// Runs for a second.
fn run(app: &mut App) {
    (0..6).for_each(|_| app.update());
}

/// A blade turns about Y at 10 radians a second, and passes through this place.
fn at(angle: f32) -> Transform {
    Transform::from_translation(Quat::from_rotation_y(angle) * Vec3::X)
}

fn ball(angle: f32) -> (HitShape, Transform) {
    (HitShape::sphere(Vec3::ZERO, 0.05), at(angle))
}

#[track_caller]
fn assert_touches_ball(strike: &Strike, angle: f64) {
    let contact: Contact = strike.contact;
    assert!((contact.time - (angle - 0.06) / 10.0).abs() < 1e-3, "{contact:?}");
    let center = at(angle as f32).translation;
    assert!(strike.point().distance(center + 0.05 * strike.normal()) < 2e-3, "{contact:?}");
}

/// A fighter on team 1 who has just begun an attack, and its sword.
fn knight(world: &mut World) -> [Entity; 2] {
    let arm = AnimationTargetId::from_iter(["arm"]);
    let keys =
        (0..=50_u8).map(f32::from).map(|key| (key / 100.0, Quat::from_rotation_y(key / 10.0)));
    let curve = AnimatableKeyframeCurve::new(keys).unwrap();
    let mut clip = AnimationClip::default();
    clip.add_curve_to_target(
        arm,
        AnimatableCurve::new(animated_field!(Transform::rotation), curve),
    );
    let clip = world.add_asset(clip);
    let mut windows = world.resource_mut::<HitWindows>();
    windows.add(&clip, Swing::during(0.0..0.5)).clear(&clip);
    windows.add_on(&clip, "arm", Swing::during(0.05..0.45).user(7));

    let (graph, node) = AnimationGraph::from_clip(clip);
    let (graph, mut player) =
        (AnimationGraphHandle(world.add_asset(graph)), AnimationPlayer::default());
    player.play(node);
    let knight = world.spawn((Owner::on_team(1), Transform::default(), player, graph)).id();
    world.spawn((Name::new("arm"), Transform::default(), arm, AnimatedBy(knight), ChildOf(knight)));
    let blade = HitShape::capsule(Vec3::X * 0.5, Vec3::X * 1.5, 0.01);
    [knight, world.spawn((Weapon, blade, OnBone::new("arm"), ChildOf(knight))).id()]
}

#[test]
fn an_attack_hits_a_foe_and_ends_at_a_wall() {
    let mut app = game();
    let world = app.world_mut();
    let [knight, sword] = knight(world);
    let chest = world.spawn((Hurtbox, HitShape::from(Sphere::new(0.1)), ChildOf(knight))).id();
    world.entity_mut(sword).insert((LineFrom(chest), ViewDelay(0.0)));
    world.spawn((Hurtbox, ball(1.0), OwnedBy(knight)));
    world.spawn((Hurtbox, ball(1.3), Owner::on_team(1)));
    world.spawn((Hurtbox, ball(1.6), HitDisabled));
    world.spawn((Hurtbox, ball(1.9), HitLayers::new(1, 0)));
    let foe = world.spawn((Owner::default(), Transform::default(), Teleport)).id();
    let head = world.spawn((Hurtbox, ball(2.5), ChildOf(foe))).id();
    let wall = world.spawn((Blocker, ball(3.0))).id();
    let behind = world.spawn((Hurtbox, ball(3.5))).id();
    app.add_observer(|hit: On<Hit>, mut commands: Commands| {
        commands.entity(hit.event_target()).insert(Name::new("hurt"));
    });
    run(&mut app);

    let ([hit], [block]) = (all::<Hit>(&app), all::<Blocked>(&app)) else { panic!() };
    assert_eq!([hit.attacker, hit.weapon, hit.victim, hit.target], [knight, sword, foe, head]);
    assert_eq!((hit.swing_user, block.target), (7, wall));
    assert_touches_ball(hit, 2.5);
    assert_touches_ball(block, 3.0);
    assert!(app.world().entity(foe).contains::<Name>());
    let ([started], [ended]) = (all::<SwingStarted>(&app), all::<SwingEnded>(&app)) else {
        panic!()
    };
    let swing: SwingId = hit.swing;
    assert_eq!((started.attacker, started.weapon, started.swing), (knight, sword, swing));
    assert_eq!((ended.reason, ended.time), (EndReason::Blocked, block.contact.time));
    assert_eq!(app.world().get(sword), Some(&PathSource::Clip));

    let combat = app.world().resource::<Combat>();
    let id = combat.collider(behind).unwrap();
    assert_eq!(combat.entity(id), Some(behind));
    assert!(combat.world().explain(swing, id).is_ok());
    assert_eq!(all::<Fault>(&app), []);
}

#[test]
fn a_swing_by_hand_parries() {
    let mut app = game();
    let world = app.world_mut();
    knight(world);
    let [dropped, raised] = [1.0, 2.0].map(|angle| {
        let staff = (Weapon, HitShape::from(Capsule3d::new(0.05, 1.0)), at(angle));
        world.commands().spawn(staff).swing(Swing::lasting(1.0)).id()
    });
    world.flush();
    world.entity_mut(dropped).cancel_swings();
    run(&mut app);
    let [clash] = all::<Clash>(&app) else { panic!() };
    assert!([clash.weapon, clash.target].contains(&raised));
    assert!((clash.contact.time - 0.194).abs() < 1e-3);
}

#[test]
fn a_server_plays_a_baked_file() {
    let blade = bladetrace::Capsule::new(Vec3::X * 0.5, Vec3::X * 1.5, 0.01).unwrap();
    let blade = BakedCollider::new("blade", "arm", Role::Weapon, blade);
    let skeleton = Skeleton::new([Bone::new("arm", None, Pose::IDENTITY)]).unwrap();
    let mut baked = Baked::with_skeleton(0.001, &skeleton, [blade]).unwrap();
    let (times, turn) =
        ([0.0, 0.5, 1.0], |time| bladetrace::Quat::from_axis_angle(Vec3::Y, 5.0 * time));
    let keys = Channel::rotation(0, Interpolation::Linear, times, times.map(turn)).unwrap();
    let clip = Clip::new(&skeleton, 1.0, [keys]).unwrap().window("blade", 0.0..0.8).unwrap();
    baked.add_animation("slash", &clip).unwrap();
    let file = BakedFile::from(baked);
    assert_eq!(file.clips().len(), 1);

    let mut app = game();
    let world = app.world_mut();
    let mut player = BakedPlayer::default();
    player.rules = Some(Swing::lasting(0.0).max_hits(1));
    player.start("slash");
    (player.speed, player.looped, player.clip_time) = (2.0, false, 0.0);
    let character = BakedCharacter(world.add_asset(file));
    let fighter = world.spawn((character, player)).id();
    world.spawn_batch([1.0, 2.0].map(|angle| (Hurtbox, ball(angle))));
    run(&mut app);
    let [hit] = all::<Hit>(&app) else { panic!() };
    assert_touches_ball(hit, 1.0);
    let player = app.world().get::<BakedPlayer>(fighter).unwrap();
    assert_eq!((player.clip(), player.is_finished()), (Some("slash"), true));
}

#[test]
fn a_collider_without_a_shape_is_a_fault() {
    let mut app = game();
    let world = app.world_mut();
    let triangle = HitShape::mesh(Vec3::AXES.into(), vec![[0, 1, 2]]);
    let slab = HitShape::cuboid(Vec3::Y, Vec3::ONE, Quat::IDENTITY);
    world.spawn_batch([triangle, slab, Cuboid::default().into()].map(|shape| (Blocker, shape)));
    world.spawn(SkeletonHurtboxes::default().skipped(["cape"]).smallest(0.1));
    let bare = world.spawn(Hurtbox).id();
    run(&mut app);
    let [fault] = all::<Fault>(&app) else { panic!() };
    assert_eq!((fault.entity, &fault.cause), (bare, &FaultCause::NoShape));
}
