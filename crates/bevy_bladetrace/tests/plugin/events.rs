//! Messages, observers and lag compensation.

use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_bladetrace::EndReason;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

/// Logs the entity that each event of a kind is for.
fn observe<E: EntityEvent>(stage: &mut Stage) {
    stage.insert_resource(Log::<Entity>(Vec::new()));
    stage.add_observer(|event: On<E>, mut log: ResMut<Log<Entity>>| log.push(event.event_target()));
}

fn observed(stage: &Stage) -> &[Entity] {
    stage.world().resource::<Log<Entity>>()
}

#[test]
fn a_hit_arrives_in_its_own_frame_with_its_contact() {
    let mut stage = Stage::new(5.0);
    observe::<Hit>(&mut stage);
    stage.slasher(Swing::during(0.0..0.5).user(7));
    let ball = stage.ball(1.0);
    stage.advance(0.2);
    let hit = stage.all::<Hit>()[0];
    assert_eq!((observed(&stage), hit.target, hit.swing_user), (&[ball][..], ball, 7));
    assert!(hit.point().distance(on_circle(1.0) + 0.05 * hit.normal()) < 1e-3);
    assert!(hit.normal().dot(on_circle(0.94 - std::f32::consts::FRAC_PI_2)) > 0.999);
    assert!((hit.contact.closing_speed - 10.0).abs() < 0.1);
}

#[test]
fn a_wall_stops_the_swing() {
    assert_hits(&[slash_time(1.0)], |stage| {
        observe::<Blocked>(stage);
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        let wall = HitShape::from(Cuboid::new(0.02, 1.0, 1.0));
        stage.spawn((Blocker, wall, Transform::from_xyz(0.0, 0.0, -1.0)));
        stage.ball(1.0);
        stage.ball(1.9);
        stage.run_to(0.6);
        assert_eq!((observed(stage), stage.all::<Blocked>().len()), (&[fighter.root][..], 1));
        assert_eq!(stage.all::<SwingEnded>()[0].reason, EndReason::Blocked);
    });
}

#[test]
fn a_clash_is_one_message_and_an_event_for_each_side() {
    assert_hits(&[], |stage| {
        observe::<Clash>(stage);
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        let upright = HitShape::from(Capsule3d::new(0.05, 1.0));
        let parry = stage.spawn((Weapon, upright, Transform::from_translation(on_circle(1.0))));
        stage.entity(parry).swing(Swing::lasting(1.0));
        stage.ball(1.5);
        stage.run_to(0.6);
        let times: Vec<_> = stage.all::<Clash>().iter().map(|clash| clash.contact.time).collect();
        assert_times(&times, &[slash_time(1.0)]);
        assert_eq!(observed(stage), [fighter.root, parry]);
    });
}

#[test]
fn a_lagging_swing_meets_an_animated_target_where_it_was() {
    for fps in RATES {
        let mut stage = Stage::with(fps, BladetracePlugin::default().history(0.25), |_| {});
        let clip = stage.add(slash());
        let runner = stage.swordsman(&[&clip]);
        stage.player(runner).play(1.into());
        let ball = stage.ball(0.0);
        stage.entity(ball).insert(ChildOf(runner.arm));
        for delay in [0.0, 0.1, 9.0] {
            let place = Transform::from_rotation(Quat::from_rotation_y(3.0));
            let spike = stage.spawn((Weapon, blade(), place, ViewDelay(delay)));
            stage.entity(spike).swing(Swing::lasting(1.0).through_clashes(true));
        }
        stage.run_to(1.0);
        assert_times(&stage.hit_times(), &[0.0, 0.1, 0.25].map(|delay| slash_time(3.0) + delay));
    }
}

#[test]
fn a_changing_delay_does_not_reopen_a_window() {
    let mut stage = Stage::with(30.0, BladetracePlugin::default().history(0.25), |_| {});
    let fighter = stage.slasher(Swing::during(0.1..0.4));
    stage.drive_to(0.6, |stage, time| {
        stage.entity(fighter.root).insert(ViewDelay(f64::from(time) / 10.0));
    });
    assert_eq!(stage.all::<SwingStarted>().len(), 1);
}

#[test]
fn it_runs_without_assets_or_animation() {
    let mut app = App::new();
    let plugins = (TaskPoolPlugin::default(), TimePlugin, TransformPlugin);
    app.add_plugins((plugins, BladetracePlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(10)));
    app.world_mut().spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, 1.0)));
    app.world_mut().spawn((Weapon, blade())).swing(Swing::lasting(1.0));
    app.update();
    app.update();
    assert_eq!(app.world().resource::<Messages<Hit>>().len(), 1);
}
