//! A client of version 1. Never edit this file: if it fails, mend the library.

use bladetrace::interp::{self, Move, MoveTo, Rotator, Spring};
use bladetrace::scene::{Actor, Cue, Scene};
use bladetrace::{
    Baked, BakedCollider, BakedTrack, Capsule, Collider, ColliderId, Cuboid, Drawing, EndReason,
    Event, Explanation, Key, Mesh, Motion, Outcome, Path, Playback, Pose, Quat, Query, Role, Rule,
    Shape, Sphere, Sweep, Swing, Track, Vec3, World,
};
use bladetrace_assets::{ErrorKind, Model, scene};

type Fallible = Result<(), Box<dyn std::error::Error + Send + Sync>>;

/// A hand that slides along X, ten units in a second.
const SLIDE: &str = "HIERARCHY
ROOT Hips { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition
  JOINT Hand { OFFSET 0 1 0 CHANNELS 0 End Site { OFFSET 0 1 0 } } }
MOTION
Frames: 2
Frame Time: 1
0 0 0
10 0 0
";

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-3, "{found} is not {expected}");
}

fn slide(time: f64) -> Pose {
    Pose::at([10.0 * time, 0.0, 0.0])
}

/// It meets a [`ball`] when it is half a unit away.
fn dart() -> Sphere {
    Sphere::new(Vec3::ZERO, 0.1).unwrap()
}

fn ball(x: f64) -> Sphere {
    Sphere::new([x, 0.0, 0.0], 0.4).unwrap()
}

#[track_caller]
fn assert_strikes(events: &[Event], expected: &[(ColliderId, f64)]) {
    let strikes: Vec<_> = events.iter().filter_map(Event::strike).collect();
    assert_eq!(strikes.len(), expected.len(), "{strikes:?}");
    for (strike, &(target, time)) in strikes.iter().zip(expected) {
        assert_eq!(strike.target.id, target);
        assert_near(strike.contact.time, time);
    }
}

#[test]
fn a_world_applies_the_rules_and_explains_them() -> Fallible {
    let mut world = World::builder().tolerance(0.001).history(0.2).record(2.0).build()?;
    let weapon = Collider::weapon(dart()).owner(1).team(1).user(7).name("dart").path(Path::Linear);
    let weapon = world.add(weapon);
    let friend = world.add(Collider::hurtbox(ball(1.0)).team(1));
    let foe = world.add(Collider::hurtbox(ball(3.0)).owner(2).layers(2).meets(u32::MAX));
    let far = world.add(Collider::hurtbox(Capsule::new([4.0, 2.0, 0.0], [5.0, 2.0, 0.0], 0.4)?));
    let corners = [[7.0, -1.0, -1.0], [7.0, 1.0, -1.0], [7.0, 0.0, 1.0]];
    let wall = world.add(Collider::blocker(Mesh::new(corners, [[0, 1, 2]])?));
    world.set_pose(weapon, slide(0.0))?;
    let swing = world.swing(weapon, Swing::lasting(1.0).max_hits(3).user(9))?;

    let (mut events, mut contacts_drawn) = (Vec::new(), 0);
    for frame in 1..=4 {
        world.set_pose(weapon, slide(0.25 * f64::from(frame)))?;
        events.extend_from_slice(world.step(0.25)?);
        world.draw(0.5, |drawing| {
            contacts_drawn += matches!(drawing, Drawing::Contact { .. }) as u32
        });
    }
    assert_strikes(&events, &[(foe, 0.25), (wall, 0.69)]);
    assert_eq!(contacts_drawn, 2);
    let [Event::SwingStarted(_), Event::Hit(hit), Event::Blocked(_), Event::SwingEnded(_, reason)] =
        events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!((hit.swing, hit.swing_user, hit.weapon.user), (swing, 9, 7));
    assert_eq!((hit.target.owner, reason), (Some(2), EndReason::Blocked));
    assert_near(hit.contact.point.x, 2.6);
    assert_near(hit.contact.normal.dot(Vec3::X), -1.0);
    assert_near(hit.contact.closing_speed, 10.0);

    let dropped = world.explain(swing, friend)?;
    assert!(matches!(dropped, Explanation::Dropped { rule: Rule::SameTeam, .. }));
    assert!(
        matches!(world.explain(swing, far)?, Explanation::Missed { distance, .. } if distance > 1.4)
    );
    assert_eq!(world.recording()?.run(30.0)?.iter().filter_map(Event::strike).count(), 2);

    assert_eq!(world.collider(weapon)?.get_name(), Some("dart"));
    assert_eq!(ColliderId::from_bits(foe.to_bits()), foe);
    world.remove(foe)?;
    assert!(world.teleport(foe, Pose::IDENTITY).is_err() && !world.cancel(swing));
    Ok(())
}

#[test]
fn a_delayed_swing_meets_the_past_and_a_clone_rolls_back() -> Fallible {
    let mut world = World::builder().history(0.5).start_time(-1.0).build()?;
    let (weapon, runner) =
        (world.add(Collider::weapon(ball(0.0))), world.add(Collider::hurtbox(dart())));
    let keys = [Key::new(-1.0, slide(-1.0)), Key::new(1.0, slide(1.0))];
    world.set_motion(runner, &Motion::new(keys, Path::Screw)?)?;
    world.step(1.0)?;
    world.swing(weapon, Swing::during(0.0..1.0).view_delay(0.25))?;
    let mut saved = world.clone();
    assert_strikes(world.step_to(1.0)?, &[(runner, 0.2)]);
    assert_eq!(saved.step(1.0)?, world.events());
    Ok(())
}

#[test]
fn a_query_needs_no_world() -> Fallible {
    let weapon = Sweep::between(dart(), slide(0.0), slide(1.0), Path::Screw)?;
    let quarter_turn = Quat::from_axis_angle(Vec3::Y, std::f64::consts::FRAC_PI_2);
    let cuboid = Cuboid::new([8.0, 0.0, 0.0], [2.0, 1.0, 0.9])?.with_rotation(quarter_turn)?;
    let targets = [Sweep::still(cuboid), Sweep::still(ball(20.0))];
    let (query, mut outcomes) = (Query::new().tolerance(0.0005)?.during(0.0..1.0)?, Vec::new());
    query.first_contacts(&weapon, &targets, &mut outcomes);
    assert_near(outcomes[0].contact().ok_or("no contact")?.time, 0.7);
    assert_eq!(outcomes[1], Outcome::Miss);
    assert!(matches!(query.first_contact(&weapon, &targets[0]), Outcome::Contact(_)));
    assert!(Sphere::new(Vec3::ZERO, -1.0).is_err());
    Ok(())
}

#[test]
fn an_animation_is_baked_stored_and_played() -> Fallible {
    let model = Model::from_bytes("slide.bvh", SLIDE.as_bytes())?;
    let (clip, hand) = (model.find_clip("slide")?, model.find_node("Hips/Hand")?);
    assert_eq!((model.find_clip(None)?.name(), clip.duration()), ("slide", 1.0));
    assert_eq!((model.nodes()[hand].name(), model.nodes()[hand].parent()), ("Hand", Some(0)));
    assert_eq!(model.node_label(hand).as_deref(), Some("Hand"));
    assert!(model.rigid_meshes().is_empty() && model.skinned_meshes().is_empty());
    assert!(
        model.warnings().is_empty() && model.up().is_none() && model.metres_per_unit().is_none()
    );
    assert_near(model.pose(clip, 0.5)[hand].position.x, 5.0);
    assert_near(model.rest_pose()[hand].position.y, 1.0);
    assert_eq!(model.find_node("Foot").unwrap_err().kind(), ErrorKind::NotFound);

    let motion = model.node_motion(clip, hand)?;
    assert_near(motion.clone().scaled(100.0).sample(0.5).position.x, 500.0);
    assert!(motion.key_times() == [0.0, 1.0] && motion.jump_times().is_empty());
    let track = motion.bake(Track::baker(Shape::from(dart()).reach()))?;
    let track = Track::from_bytes(&track.to_bytes())?;
    let mut baked = Baked::new(0.001, [BakedCollider::new("fist", "Hand", Role::Weapon, dart())])?;
    baked.add_clip("Jab", [BakedTrack::new(&track).window(0.3..0.8)])?;
    let baked = Baked::from_bytes(&baked.to_bytes()?)?;

    let mut world = World::new();
    let fist = world.add(baked.colliders()[0].collider());
    let [_too_early, target] = [2.0, 5.5].map(|x| world.add(Collider::hurtbox(ball(x))));
    let jab = &baked.clip("Jab").ok_or("no clip")?.tracks()[0];
    world.set_pose(fist, Pose::at([0.0, -1.0, 0.0]))?;
    world.play(fist, &Playback::new(&jab.track).speed(2.0))?;
    world.set_windows(fist, &jab.swings())?;
    assert_strikes(world.step(0.45)?, &[(target, 0.25)]);
    assert_near(world.clip_time(fist)?, 0.9);
    Ok(())
}

#[test]
fn a_scene_is_saved_and_loaded() -> Fallible {
    let mut fight = Scene::new();
    let track = Track::baker(0.1).tolerance(0.001).bake(1.0, slide)?;
    let weapon = fight.add(Actor::new(Collider::weapon(dart())).playing(Playback::new(&track)));
    let target = fight.add(Actor::new(Collider::hurtbox(ball(3.0))));
    let mut coward = Actor::new(Collider::hurtbox(ball(6.0)));
    coward.cues.push((0.4, Cue::Remove));
    fight.add(coward);
    fight.swings.push((weapon, Swing::during(0.0..1.0)));

    let folder = tempfile::tempdir()?;
    scene::save(&fight, folder.path().join("fight.json"))?;
    let loaded = scene::load(folder.path().join("fight.json"))?;
    assert!(loaded.warnings.is_empty() && loaded.clip_source(weapon).is_none());
    assert_strikes(&loaded.scene.run(7.0)?, &[(target, 0.25)]);
    let mut replay = loaded.scene.replay(10.0).sampled(Path::Linear).start()?;
    assert_strikes(&replay.finish()?, &[(target, 0.25)]);

    let error = scene::load(folder.path().join("absent.json")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.file().is_some() && error.to_string().ends_with(error.cause()));
    Ok(())
}

#[test]
fn values_are_interpolated() -> Fallible {
    assert_near(interp::interp_to(0.0, 10.0, 0.1, 5.0), 5.0);
    assert_near(interp::interp_constant_to(0.0, 10.0, 0.1, 5.0), 0.5);
    assert_near(interp::damp(Vec3::ZERO, Vec3::X, 0.2, 0.1).x, 0.75);
    assert_near(interp::half_life_from_speed(5.0, 10.0)?, 0.1);
    assert_near(f64::from(interp::lerp(2.0_f32, 4.0, 0.25)), 2.5);
    assert_near(Spring::new(0.0).update(1.0, 10.0, 0.1)?, 1.0);
    assert_near(Rotator::new(0.0, 90.0, 0.0).forward().y, 1.0);

    let mut gate = MoveTo::new(Pose::IDENTITY)?;
    gate.start(Move::to(slide(1.0)).over(2.0))?;
    assert!(!gate.update(0.5)? && gate.is_running());
    assert_near(gate.pose().position.x, 2.5);
    Ok(())
}
