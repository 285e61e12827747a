//! The squire's baked file: blends, root motion, items and notifies. The bare core is the reference.

use std::time::Duration;

use bevy::prelude::*;
use bevy_bladetrace::bladetrace::{self, Baked, Collider, Pose};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{
    BakedCharacter, BakedFile, BakedItem, BakedPlayer, Combat, FaultCause, HitStop,
};
use bevy_bladetrace::{Notify, NotifyEdge, Projectile, Timeout};

use crate::stage::*;

const POST: [Vec3; 2] = [vec3(0.0, 0.0, 1.0), vec3(0.0, 1.8, 1.0)];

fn load(name: &str) -> Baked {
    let path = format!("{}/../../assets/{name}.baked", env!("CARGO_MANIFEST_DIR"));
    Baked::from_bytes(&std::fs::read(path).unwrap()).unwrap()
}

fn squire(stage: &mut Stage) -> Entity {
    let file = stage.add(BakedFile::from(load("squire")));
    stage.spawn(BakedCharacter(file))
}

fn post(stage: &mut Stage) {
    stage.spawn((Hurtbox, HitShape::capsule(POST[0], POST[1], 0.2)));
}

fn part(stage: &Stage, whole: Entity, name: &str) -> Option<Entity> {
    let is_it =
        |own: &Entity| stage.world().get::<Name>(*own).is_some_and(|own| own.as_str() == name);
    stage.world().get::<Children>(whole)?.iter().find(is_it)
}

/// When a squire that the core plays hits the post in two seconds.
fn core_hits(direct: impl Fn(&mut bladetrace::World, bladetrace::BodyId, &Baked)) -> Vec<f64> {
    let (file, mut world) = (load("squire"), bladetrace::World::new());
    let body = world.spawn(file.body(1).unwrap().at(Pose::IDENTITY)).unwrap();
    world.add(Collider::hurtbox(bladetrace::Capsule::new(POST[0], POST[1], 0.2).unwrap()));
    direct(&mut world, body, &file);
    let hits = Vec::from_iter(
        world.step(2.0).unwrap().iter().filter_map(|own| Some(own.strike()?.contact.time)),
    );
    assert!(!hits.is_empty());
    hits
}

#[test]
fn a_baked_player_fades_and_overlays_as_the_cores_layers_do() {
    let fading = core_hits(|world, body, file| {
        world.play_on(body, 0, file.layer("Chop").unwrap().windows(false)).unwrap();
        world
            .play_on(body, 0, file.layer("Run").unwrap().looped(true).at(0.2).fade_in(0.3))
            .unwrap();
        world.play_on(body, 0, file.layer("Slash").unwrap().at(0.4).fade_in(0.45)).unwrap();
    });
    assert_hits(&fading, |stage| {
        let own = squire(stage);
        post(stage);
        stage.get::<BakedPlayer>(own).start("Chop");
        stage.run_to(0.2);
        stage.get::<BakedPlayer>(own).fade_to("Run", Duration::from_millis(300)).looped = true;
        stage.run_to(0.4);
        stage.get::<BakedPlayer>(own).fade_to("Slash", Duration::from_millis(450));
        stage.run_to(1.2);
        assert_eq!(*stage.get::<PathSource>(part(stage, own, "Sword").unwrap()), PathSource::Clip);
    });
    let over = core_hits(|world, body, file| {
        world.play_on(body, 0, file.layer("Run").unwrap().looped(true)).unwrap();
        world
            .play_on(body, 1, file.layer("Slash").unwrap().at(0.2).mask("chest", 1.0).weight(0.9))
            .unwrap();
    });
    assert_hits(&over, |stage| {
        let own = squire(stage);
        post(stage);
        stage.get::<BakedPlayer>(own).start("Run").looped = true;
        // The second is stopped before its window.
        for (start, end) in [(0.2, 1.0), (1.2, 1.4)] {
            stage.run_to(start);
            let mut player = stage.get::<BakedPlayer>(own);
            let slash = player.overlay("Slash");
            (slash.mask, slash.weight) = (Some("chest".into()), 0.9);
            stage.run_to(end);
            stage.get::<BakedPlayer>(own).stop_overlay("Slash");
        }
        stage.run_to(2.0);
    });
}

#[test]
fn a_combo_that_an_observer_starts_begins_at_its_instant() {
    let expected = core_hits(|world, body, file| {
        world.play_on(body, 0, file.layer("Slash").unwrap()).unwrap();
        world.play_on(body, 0, file.layer("Chop").unwrap().at(0.47).fade_in(0.1)).unwrap();
    });
    assert_eq!(expected.len(), 2);
    assert_hits(&expected, |stage| {
        let own = squire(stage);
        post(stage);
        stage.log::<Notify>().get::<BakedPlayer>(own).start("Slash");
        stage.entity(own).observe(
            |notify: On<Notify>, mut players: Query<&mut BakedPlayer>, combat: Res<Combat>| {
                if notify.edge == NotifyEdge::Began {
                    assert!(combat.is_in_notify(notify.owner, "cancel"));
                    players
                        .get_mut(notify.owner)
                        .unwrap()
                        .fade_to("Chop", Duration::from_millis(100));
                }
            },
        );
        stage.run_to(1.2);
        let all = stage.all::<Notify>();
        assert_eq!(
            Vec::from_iter(all.iter().map(|own| own.name.as_str())),
            ["cancel", "cancel", "release", "impact"]
        );
        assert_times(
            &Vec::from_iter(all.iter().map(|own| own.time)),
            &[0.47, 0.57, 0.47 + 0.3667, 0.47 + 0.5667],
        );
        assert_times(&[stage.get::<BakedPlayer>(own).clip_time], &[1.2 - 0.47]);
    });
}

#[test]
fn root_motion_moves_the_entity_beside_the_games_own_move() {
    for (walk, is_on, is_ticked) in [
        (0.0, true, false),
        (0.5, true, false),
        (0.5, true, true),
        (0.0, false, false),
        (0.5, false, false),
    ] {
        let times = RATES.map(|fps| {
            println!("{walk} {is_on} {is_ticked} at {fps} fps");
            let mut stage = Stage::new(fps);
            let own = squire(&mut stage);
            *stage.get(own) = Transform::from_xyz(0.0, 0.0, if is_on { 2.6 } else { 2.0 })
                .looking_to(Vec3::Z, Vec3::Y);
            stage.spawn((Hurtbox, HitShape::cuboid(Vec3::Y, vec3(2.0, 1.0, 1.0), Quat::IDENTITY)));
            stage.advance(0.0);
            let from = stage.get::<Transform>(own).translation;
            let sidestep = move |mut all: Query<&mut Transform>, time: Res<Time>| {
                all.get_mut(own).unwrap().translation.x += walk * time.delta_secs();
            };
            stage.insert_resource(Time::<Fixed>::from_hz(50.0));
            _ = if is_ticked {
                stage.add_systems(FixedUpdate, sidestep)
            } else {
                stage.add_systems(Update, sidestep)
            };
            stage.get::<BakedPlayer>(own).start("Lunge").root_motion = is_on;
            stage.run_to(1.01);
            let walked = walk * if is_ticked { 1.0 } else { 1.01 };
            let gone = stage.get::<Transform>(own).translation - from;
            assert!(gone.abs_diff_eq(vec3(walked, 0.0, -f32::from(is_on)), 1e-3), "{gone}");
            stage.hit_times()
        });
        assert_eq!(times[0].len(), 1);
        times.iter().for_each(|own| assert_times(own, &times[0]));
    }
}

#[test]
fn a_hit_stop_holds_root_motion_and_timers() {
    for fps in RATES {
        let mut stage = Stage::new(fps);
        let (own, other) = (squire(&mut stage), stage.spawn(()));
        stage.log::<Timeout>().get::<BakedPlayer>(own).start("Lunge");
        stage
            .entity(own)
            .set_timer(1, 0.27)
            .set_timer(2, 0.1)
            .set_timer(2, 0.5)
            .set_timer(3, 0.3)
            .set_timer(3, None);
        stage.entity(other).set_timer(2, 0.5);
        stage.entity(own).observe(|timeout: On<Timeout>, mut commands: Commands| {
            commands.entity(timeout.entity).insert_if(HitStop(0.25), || timeout.key == 1);
        });
        let way = load("squire").animation("Lunge").unwrap().clone();
        for (time, clip_time) in [(0.4, 0.27), (0.6, 0.35), (1.4, 0.9)] {
            stage.run_to(time);
            let expected = way.root_motion(clip_time).unwrap().position.into();
            assert!(
                stage.get::<Transform>(own).translation.abs_diff_eq(expected, 2e-3),
                "{fps} {time}"
            );
        }
        let all = stage.all::<Timeout>();
        assert_eq!(
            Vec::from_iter(all.iter().map(|own| (own.entity, own.key))),
            [(own, 1), (other, 2), (own, 2)]
        );
        assert_times(&Vec::from_iter(all.iter().map(|own| own.time)), &[0.27, 0.5, 0.75]);
    }
}

fn armed(stage: &mut Stage) -> [Entity; 2] {
    let (own, axe) = (squire(stage), stage.add(BakedFile::from(load("axe"))));
    stage.get::<BakedPlayer>(own).start("Chop");
    [own, stage.spawn((BakedItem(axe), OnBone::new("socket.r"), ChildOf(own)))]
}

#[test]
fn an_item_takes_the_place_and_the_windows_of_the_sword() {
    let expected = core_hits(|world, body, file| {
        world.equip(body, "socket.r", load("axe").item()).unwrap();
        world.play_on(body, 0, file.layer("Chop").unwrap()).unwrap();
    });
    assert_hits(&expected, |stage| {
        let [own, axe] = armed(stage);
        post(stage);
        stage.run_to(1.0);
        assert_eq!([stage.all::<Hit>()[0].attacker, stage.all::<Hit>()[0].weapon], [own, axe]);
        assert!(part(stage, own, "Sword").is_none() && part(stage, own, "Shield").is_some());
    });
    let pike = bladetrace::Capsule::new(Vec3::Y * 0.3, Vec3::Y * 1.3, 0.02).unwrap();
    let expected = core_hits(|world, body, file| {
        world.equip(body, "socket.r", [Collider::weapon(pike)]).unwrap();
        world.play_on(body, 0, file.layer("Slash").unwrap()).unwrap();
    });
    assert_hits(&expected, |stage| {
        let own = squire(stage);
        let pike = (
            Weapon,
            HitShape::capsule(Vec3::ZERO, Vec3::Y, 0.02),
            Transform::from_xyz(0.0, 0.3, 0.0),
        );
        stage.spawn((pike, OnBone::new("socket.r"), ChildOf(own)));
        stage.get::<BakedPlayer>(own).start("Slash");
        post(stage);
        stage.run_to(1.0);
    });
    let mut stage = Stage::new(30.0);
    let own = squire(&mut stage);
    stage.spawn((Weapon, blade(), OnBone::new("tail"), ChildOf(own)));
    stage.run_to(0.2);
    assert_eq!(stage.faults(), [FaultCause::NoSuchBone("tail".into())]);
}

#[test]
fn a_held_weapon_is_thrown_from_where_it_is_at_the_notify() {
    let (velocity, spin) = (vec3(0.3, -2.0, 4.0), Vec3::X * 9.0);
    for is_item in [true, false] {
        let expected = core_hits(|world, body, file| {
            let held = if is_item {
                world.equip(body, "socket.r", load("axe").item()).unwrap().unwrap()
            } else {
                world.find_collider(body, "Sword").unwrap()
            };
            world.play_on(body, 0, file.layer("Chop").unwrap()).unwrap();
            world.step(file.animation("Chop").unwrap().notifies().next().unwrap().1.start).unwrap();
            world.launch(bladetrace::Projectile::thrown(held, velocity).spin(spin)).unwrap();
        });
        assert_hits(&expected, |stage| {
            let [own, held] = if is_item { armed(stage) } else { [squire(stage); 2] };
            stage.get::<BakedPlayer>(own).start("Chop");
            stage.advance(0.0);
            let held = part(stage, own, "Sword").unwrap_or(held);
            post(stage);
            stage.add_observer(move |notify: On<Notify>, mut commands: Commands| {
                if notify.name == "release" {
                    commands.entity(held).insert(Projectile::new(velocity).spin(spin));
                }
            });
            stage.run_to(1.0);
            assert_eq!([stage.all::<Hit>()[0].attacker, stage.all::<Hit>()[0].weapon], [own, held]);
            assert!(stage.world().get_entity(held).is_err());
        });
    }
}
