//! Projectiles and probes.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy_bladetrace::bladetrace::{self, Pose};
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{Combat, FaultCause, Probe, Probes, Projectile, Rules};

use crate::stage::*;

fn ball(stage: &mut Stage, at: Vec3) -> Entity {
    stage.spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, 0.1), Transform::from_translation(at)))
}

fn arrow(flight: Projectile) -> impl Bundle {
    (Weapon, HitShape::sphere(Vec3::ZERO, 0.1), Transform::from_xyz(1.0, 0.0, 0.0), flight)
}

fn colliders(stage: &Stage) -> usize {
    stage.world().resource::<Combat>().world().colliders().count()
}

#[test]
fn an_arrow_spares_its_archer_and_is_gone_with_its_hit() {
    assert_hits(&[0.38], |stage| {
        let (archer, foe) = (ball(stage, Vec3::X * 2.0), ball(stage, Vec3::X * 5.0));
        ball(stage, Vec3::X * 5.3);
        let arrow = stage.spawn((arrow(Projectile::new(Vec3::X * 10.0)), OwnedBy(archer)));
        stage.run_to(0.2);
        assert!(stage.get::<Transform>(arrow).translation.abs_diff_eq(Vec3::X * 3.0, 1e-4));
        stage.run_to(1.0);
        let hit = stage.all::<Hit>()[0];
        assert_eq!([hit.attacker, hit.weapon, hit.victim], [archer, arrow, foe]);
        assert!(stage.world().get_entity(arrow).is_err() && colliders(stage) == 3);
    });
}

#[test]
fn a_kept_projectile_stays_where_it_is_spent_and_can_fly_again() {
    assert_hits(&[0.6 + 0.08, 0.6 + 0.18], |stage| {
        let flight =
            Projectile::new(Vec3::X * 4.0).gravity(Vec3::NEG_Y * 8.0).lifetime(0.5).kept(true);
        let stone = stage.spawn(arrow(flight));
        stage.run_to(0.6);
        let place = vec3(3.0, -1.0, 0.0);
        assert!(stage.get::<Transform>(stone).translation.abs_diff_eq(place, 1e-4));
        assert!(!stage.entity(stone).contains::<Projectile>());
        [1.0, 2.0].into_iter().for_each(|z| _ = ball(stage, place + Vec3::Z * z));
        stage
            .entity(stone)
            .insert(Projectile::new(Vec3::Z * 10.0).rules(Rules::new().max_hits(None)));
        stage.run_to(1.0);
        stage.entity(stone).despawn();
        stage.run_to(1.2);
        assert_eq!(colliders(stage), 2);
    });
}

#[test]
fn an_observer_sends_a_blocked_arrow_back_from_that_instant() {
    assert_hits(&[0.08 + 0.16], |stage| {
        stage.spawn((Blocker, HitShape::sphere(Vec3::X * 2.0, 0.1)));
        ball(stage, Vec3::ZERO);
        stage.spawn(arrow(Projectile::new(Vec3::X * 10.0)));
        stage.add_observer(|block: On<Blocked>, mut commands: Commands| {
            commands.entity(block.weapon).insert(Projectile::new(Vec3::NEG_X * 10.0));
        });
        stage.run_to(0.6);
    });
}

#[test]
fn a_sword_leaves_its_bone_with_its_parts() {
    // At 0.2 s the blade points along 2 radians, and its pommel is 1 the other way.
    assert_hits(&[0.2 + 0.18], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.1));
        stage.spawn((
            Weapon,
            HitShape::sphere(Vec3::ZERO, 0.1),
            Transform::from_xyz(-1.0, 0.0, 0.0),
            ChildOf(fighter.blade),
        ));
        ball(stage, Vec3::Y * 2.0 - on_circle(2.0));
        stage.run_to(0.2);
        stage.entity(fighter.blade).insert(Projectile::new(Vec3::Y * 10.0));
        stage.run_to(0.6);
        assert_eq!((stage.all::<Hit>()[0].attacker, colliders(stage)), (fighter.root, 1));
    });
}

#[test]
fn a_launch_that_cannot_be_is_reported_and_leaves_the_weapon() {
    let mut stage = Stage::new(30.0);
    let own = stage.spawn(arrow(Projectile::new(Vec3::NAN)));
    stage.spawn(Projectile::new(Vec3::X));
    stage.run_to(0.2);
    assert!(matches!(
        stage.faults()[..],
        [FaultCause::Refused(_), FaultCause::Refused(bladetrace::Error::NotAWeapon)]
    ));
    assert!(!stage.entity(own).contains::<Projectile>() && colliders(&stage) == 1);
}

#[test]
fn a_probe_gives_entities_and_spares_the_side_that_asks() {
    let mut stage = Stage::with(30.0, BladetracePlugin::default().history(0.25), |_| {});
    let [own, friend, foe] = [1.0, 2.0, 3.0].map(|x| ball(&mut stage, Vec3::X * x));
    stage.entity(own).insert((Owner::on_team(1), ViewDelay(0.2)));
    stage.entity(friend).insert(Owner::on_team(1));
    stage.run_to(0.5);
    stage.get::<Transform>(foe).translation.y = 1.0;
    stage.run_to(0.6);
    let ask = move |probes: Probes, _: Query<&mut Transform>| {
        let ray = Probe::ray(Vec3::ZERO, Vec3::X * 9.0);
        let blast = Probe::overlap(
            bladetrace::Sphere::new(Vec3::ZERO, 0.5).unwrap(),
            Pose::at(vec3(3.0, 1.0, 0.0)),
        );
        [probes.run(&ray), probes.run_by(own, ray), probes.run(&blast)].map(Result::unwrap)
    };
    let found = stage.world_mut().run_system_once(ask).unwrap();
    let victims = found.each_ref().map(|all| Vec::from_iter(all.iter().map(|own| own.victim)));
    assert_eq!(victims, [vec![own, friend], vec![foe], vec![foe]]);
    assert!((found[1][0].distance - 2.9).abs() < 2e-3);
}
