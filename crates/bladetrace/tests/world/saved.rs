//! Worlds that releases have saved. Neither a sample nor what is expected of it may ever change.

use bladetrace::{ColliderId, Error, Explanation, Pose, Rule, SwingId, World};

use crate::tell;

/// Every kind of shape, path, motion and rule, saved in mid-swing with a history and a recording.
const VERSION_1: &[u8] = include_bytes!("version-1.world");

fn named(world: &World, name: &str) -> ColliderId {
    world.colliders().find(|&id| world.collider(id).unwrap().get_name() == Some(name)).unwrap()
}

#[test]
fn version_1_goes_on_where_it_stopped() {
    let mut world = World::from_bytes(VERSION_1).unwrap();
    assert_eq!((world.time(), world.tolerance(), world.colliders().count()), (0.5, 0.002, 12));
    let runner = named(&world, "runner");
    let collider = world.collider(runner).unwrap();
    assert_eq!((collider.get_owner(), collider.get_team()), (Some(7), Some(3)));
    assert_eq!((collider.get_layers(), collider.get_meets()), (6, 5));
    assert_eq!(world.clip_time(named(&world, "flail")), Ok(0.5));
    assert_eq!(world.recording().unwrap().actors.len(), 13);
    let spared = world.explain(SwingId::from_bits(1), named(&world, "spared"));
    assert!(matches!(spared, Ok(Explanation::Dropped { rule: Rule::Ignored, .. })), "{spared:?}");

    world.set_pose(runner, Pose::at([0.0, 9.0, 0.0])).unwrap();
    assert_eq!(
        tell(&mut world, 1.0, 10),
        "Cancelled 0.50, blocked 4 0.69, hit 8 0.70, MaxHits 0.70, hit 2 0.90, start 1.00, \
         Finished 1.10, blocked 5 1.20, start 1.30, hit 2 1.35, Finished 1.40"
    );
}

#[test]
fn a_loaded_world_saves_all_that_it_was_given() {
    let saved = World::from_bytes(VERSION_1).unwrap().to_bytes().unwrap();
    assert_eq!(World::from_bytes(&saved).unwrap().to_bytes().unwrap(), saved);
    let [mut first, mut second] =
        [VERSION_1, &saved].map(|bytes| World::from_bytes(bytes).unwrap());
    assert_eq!(first.step(1.0), second.step(1.0));
}

#[test]
fn other_bytes_are_refused_with_the_cause() {
    let cause = |bytes: &[u8]| World::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(cause(&VERSION_1[..100]), "the saved world is damaged: it is cut short");
    assert!(cause(include_bytes!("../baked/version-1.baked")).contains("another kind of file"));
    let newer = [&VERSION_1[..8], &[99], &VERSION_1[9..]].concat();
    assert!(matches!(World::from_bytes(&newer), Err(Error::UnknownVersion { version: 99, .. })));
}
