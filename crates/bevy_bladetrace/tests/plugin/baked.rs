//! Characters from baked files.

use bevy::prelude::*;
use bevy_bladetrace::bladetrace::{self, Baked, BakedCollider, Pose, Role};
use bevy_bladetrace::bladetrace::{Bone, Channel, Clip, Interpolation, Skeleton};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{BakedCharacter, BakedFile, BakedPlayer, Combat, FaultCause};

use crate::stage::*;

/// A file with a [`slash`] at some speed.
fn file(speed: f64) -> Baked {
    let blade = bladetrace::Capsule::new(Vec3::X * 0.5, Vec3::X * 1.5, 0.01).unwrap();
    let blade = [BakedCollider::new("blade", "arm", Role::Weapon, blade)];
    let turn = |time| bladetrace::Quat::from_axis_angle(Vec3::Y, 10.0 * speed * time);
    let skeleton = Skeleton::new([Bone::new("arm", None, Pose::IDENTITY)]).unwrap();
    let times = [0.0, 0.25, 0.5];
    let keys = Channel::rotation(0, Interpolation::Linear, times, times.map(turn)).unwrap();
    let clip = Clip::new(&skeleton, 0.5, [keys]).unwrap().window("blade", 0.0..0.4).unwrap();
    let mut baked = Baked::with_skeleton(0.001, &skeleton, blade).unwrap();
    baked.add_animation("slash", &clip).unwrap();
    baked
}

fn swordsman(stage: &mut Stage) -> Entity {
    let file = stage.add(BakedFile::from(file(1.0)));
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
        let bodies = stage.world().resource::<Combat>().world().bodies().count();
        assert_eq!(bodies, 1);
    });
}

#[test]
fn a_baked_character_takes_a_hit_stop() {
    assert_hits(&[slash_time(1.0), 0.13 + slash_time(3.9)], |stage| {
        let fighter = swordsman(stage);
        stage.get::<BakedPlayer>(fighter).start("slash");
        stage.ball(1.0);
        stage.ball(3.9);
        stage.freeze_attackers(0.13);
        stage.run_to(0.7);
        let player = stage.get::<BakedPlayer>(fighter);
        assert_times(&[player.clip_time], &[0.7 - 0.26]);
        assert!(!player.is_finished());
    });
}

#[test]
fn a_character_follows_its_file_when_that_is_reloaded() {
    let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/reloaded.baked");
    let mut stage = Stage::new(30.0);
    let server = stage.world().resource::<AssetServer>().clone();
    std::fs::write(path, file(1.0).to_bytes().unwrap()).unwrap();
    let fighter = stage.spawn(BakedCharacter(server.load(path)));
    stage.ball(1.0);
    let blade = |world: &World| world.get::<Children>(fighter).map(|parts| parts[0]);
    let mut last = None;
    for end in [0.6, 1.2] {
        stage.wait_until(|world| blade(world) != last);
        last = blade(stage.world());
        stage.get::<BakedPlayer>(fighter).start("slash");
        stage.run_to(end);
        std::fs::write(path, file(0.5).to_bytes().unwrap()).unwrap();
        // Bevy's `file_watcher` makes this call.
        server.reload(path);
    }
    assert_times(&stage.hit_times(), &[slash_time(1.0), 0.6 + 2.0 * slash_time(1.0)]);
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
    assert_eq!(stage.world().resource::<Combat>().world().bodies().count(), 1);
    stage.entity(fighter).remove::<BakedCharacter>();
    stage.advance(0.1);
    assert_eq!(count(stage.world()), 0);
}

#[test]
fn a_whole_weapon_takes_its_parts_along_only_if_it_is_despawned() {
    for (is_despawned, left) in [(true, 1), (false, 2)] {
        let (mut stage, ball) = (Stage::new(30.0), bladetrace::Sphere::new(Vec3::X, 0.1).unwrap());
        let colliders = ["axe", "axe/head", "axel"]
            .map(|name| BakedCollider::new(name, "arm", Role::Weapon, ball));
        let file = stage.add(BakedFile::from(
            Baked::with_skeleton(0.001, file(1.0).skeleton(), colliders).unwrap(),
        ));
        let fighter = stage.spawn(BakedCharacter(file));
        stage.advance(0.1);
        let parts = stage.get::<Children>(fighter).to_vec();
        match is_despawned {
            true => stage.entity(parts[0]).despawn(),
            false => _ = stage.entity(parts[0]).remove::<Weapon>(),
        }
        stage.run_to(0.3);
        let combat = stage.world().resource::<Combat>();
        let ids = Vec::from_iter(parts.iter().filter_map(|&part| combat.collider(part)));
        assert!(ids.iter().all(|&id| combat.world().collider(id).is_ok()));
        assert_eq!((ids.len(), combat.world().colliders().count()), (left, left));
        assert_eq!(stage.world().get_entity(parts[1]).is_err(), is_despawned);
        assert_eq!(stage.faults(), []);
    }
}
