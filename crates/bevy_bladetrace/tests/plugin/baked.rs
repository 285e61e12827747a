//! Characters from baked files.

use bevy::prelude::*;
use bevy_bladetrace::bladetrace::{self, Baked, BakedCollider, BakedTrack, Pose, Role, Track};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{BakedCharacter, BakedFile, BakedPlayer, Combat, FaultCause};

use crate::stage::*;

fn swordsman(stage: &mut Stage) -> Entity {
    let blade = bladetrace::Capsule::new(Vec3::X * 0.5, Vec3::X * 1.5, 0.01).unwrap();
    let mut baked =
        Baked::new(0.001, [BakedCollider::new("blade", "arm", Role::Weapon, blade)]).unwrap();
    let turn =
        |time| Pose::new(Vec3::ZERO, bladetrace::Quat::from_axis_angle(Vec3::Y, 10.0 * time));
    let track = Track::baker(1.51).bake(0.5, turn).unwrap();
    baked.add_clip("slash", [BakedTrack::new(&track).window(0.0..0.4)]).unwrap();
    let file = stage.add(BakedFile::from(baked));
    stage.spawn(BakedCharacter(file))
}

#[test]
fn a_baked_character_attacks_with_the_files_windows() {
    let laps = [0.2 + slash_time(3.0), 1.0 + slash_time(3.0) / 2.0, 1.25 + slash_time(3.0) / 2.0];
    assert_hits(&laps, |stage| {
        let fighter = swordsman(stage);
        stage.ball(3.0);
        stage.ball(4.5);
        stage.run_to(0.2);
        stage.get::<BakedPlayer>(fighter).start("slash");
        stage.run_to(1.0);
        let mut player = stage.get::<BakedPlayer>(fighter);
        assert!(player.is_finished());
        player.start("slash").looped = true;
        player.speed = 2.0;
        stage.run_to(1.5);
        assert_eq!(stage.all::<Hit>()[0].attacker, fighter);
    });
}

#[test]
fn an_unknown_clip_is_reported_once() {
    let mut stage = Stage::new(30.0);
    let fighter = swordsman(&mut stage);
    stage.get::<BakedPlayer>(fighter).start("stab");
    stage.ball(0.0);
    stage.run_to(0.5);
    assert_eq!(stage.faults(), [FaultCause::NoSuchClip("stab".into())]);
    assert_eq!(stage.all::<Hit>(), []);
}

#[test]
fn a_file_loads_as_an_asset() {
    let mut stage = Stage::new(30.0);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../bladetrace/tests/baked/version-1.baked");
    let file = stage.world().resource::<AssetServer>().load(path);
    let fighter = stage.spawn(BakedCharacter(file));
    let count = |world: &World| world.resource::<Combat>().world().colliders().count();
    stage.wait_until(|world| count(world) > 0);
    let expected = Baked::from_bytes(&std::fs::read(path).unwrap()).unwrap().colliders().len();
    assert_eq!(count(stage.world()), expected);
    stage.entity(fighter).remove::<BakedCharacter>();
    stage.advance(0.1);
    assert_eq!(count(stage.world()), 0);
}
