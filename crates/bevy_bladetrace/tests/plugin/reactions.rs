//! What observers do counts from the event's instant, at any frame rate.

use bevy::prelude::*;
use bevy_bladetrace::prelude::*;
use bevy_bladetrace::{EndReason, FaultCause, HitPriority, HitStop, Parry, Touch};

use crate::stage::*;

fn whole() -> Swing {
    Swing::during(0.0..0.5)
}

#[test]
fn the_dead_do_not_strike_back() {
    let kills: [fn(EntityCommands); 2] =
        [|mut victim| _ = victim.insert(HitDisabled), |mut victim| victim.despawn()];
    for kill in kills {
        assert_hits(&[slash_time(1.0)], |stage| {
            // Each has a heart in the way of the other's blade, and red's is 3 ms later.
            let [red, blue] = [(0.0, 1.03), (1.0, 1.0)].map(|(height, angle)| {
                let (fighter, heart) = (stage.slasher(whole()), stage.ball(angle));
                stage.get::<Transform>(fighter.root).translation.y = height;
                stage.get::<Transform>(heart).translation.y = 1.0 - 2.0 * height;
                stage.entity(heart).insert(ChildOf(fighter.root));
                fighter.root
            });
            stage.add_observer(move |hit: On<Hit>, mut all: Commands| kill(all.entity(hit.victim)));
            stage.run_to(0.6);
            assert_eq!([stage.all::<Hit>()[0].attacker, stage.all::<Hit>()[0].victim], [red, blue]);
        });
    }
}

#[test]
fn an_observer_can_end_the_swing() {
    assert_hits(&[slash_time(1.0)], |stage| {
        stage.slasher(whole());
        stage.ball(1.0);
        stage.ball(1.02);
        stage.add_observer(|hit: On<Hit>, mut all: Commands| {
            _ = all.entity(hit.weapon).cancel_swings()
        });
        stage.run_to(0.6);
        let [ended] = stage.all::<SwingEnded>() else { panic!() };
        assert_eq!(ended.reason, EndReason::Cancelled);
        assert_times(&[ended.time], &[slash_time(1.0)]);
    });
}

#[test]
fn a_rejected_touch_counts_for_nothing() {
    assert_hits(&[slash_time(1.5)], |stage| {
        stage.slasher(whole().max_hits(1));
        let [curtain, ghost, _] = [0.5, 1.0, 1.5].map(|angle| stage.ball(angle));
        stage.entity(curtain).remove::<Hurtbox>().insert(Blocker);
        for entity in [curtain, ghost] {
            stage.entity(entity).observe(|mut touch: On<Touch>| touch.reject());
        }
        stage.run_to(0.6);
        assert_eq!(stage.all::<Blocked>(), []);
    });
}

#[test]
fn a_hit_stop_delays_the_rest_of_the_swing_and_the_player() {
    // The last is in the frame in which the clip would have ended, at 5 fps.
    let angles = [1.0, 1.5, 4.5, 4.8];
    for stop in [0.03, 0.33] {
        let times = Vec::from_iter((0..4).map(|i| slash_time(angles[i]) + stop * i as f64));
        assert_hits(&times, |stage| {
            let fighter = stage.slasher(whole());
            angles.into_iter().for_each(|angle| _ = stage.ball(angle as f32));
            stage.freeze_attackers(stop);
            stage.run_to(times[3] + 0.02);
            let active = *stage.player(fighter).animation(1.into()).unwrap();
            assert_times(&[active.seek_time().into()], &[slash_time(4.8)]);
            assert_eq!((active.speed(), active.is_finished()), (1.0, false));
            assert!(stage.entity(fighter.root).contains::<HitStop>());
            stage.run_to(2.4);
            assert!(stage.player(fighter).all_finished());
            assert!(!stage.entity(fighter.root).contains::<HitStop>());
            let [ended] = stage.all::<SwingEnded>() else { panic!() };
            assert_times(&[ended.time], &[0.5 + 4.0 * stop]);
        });
    }
}

#[test]
fn a_hit_stop_holds_a_transition_too() {
    // The arm is at 10t · t/0.25, and at 5 fps the fade would have ended in the second hit's frame.
    let fading = |angle| (slash_time(angle) * 0.25).sqrt();
    let times = [0.2 + fading(0.5), 0.3 + fading(1.5), 0.4 + fading(2.3), 0.5 + slash_time(4.0)];
    assert_hits(&times, |stage| {
        let (idle, attack) = (stage.add(turning(1.0, |_| 0.0)), stage.attack(slash(), whole()));
        let fighter = stage.swordsman(&[&idle, &attack]);
        stage.fade(fighter.root, 1, 0.0);
        [0.5, 1.5, 2.3, 4.0].into_iter().for_each(|angle| _ = stage.ball(angle));
        stage.freeze_attackers(0.1);
        stage.run_to(0.2);
        stage.fade(fighter.root, 2, 0.25);
        stage.run_to(1.4);
    });
}

#[test]
fn a_hit_stop_holds_a_loop_at_its_seam() {
    let laps = Vec::from_iter((0..4).map(|lap| slash_time(4.9) + 0.57 * f64::from(lap)));
    assert_hits(&laps, |stage| {
        let fighter = stage.slasher(whole());
        stage.player(fighter).play(1.into()).repeat();
        stage.ball(4.9);
        stage.freeze_attackers(0.07);
        stage.run_to(2.4);
        assert_eq!(stage.player(fighter).play(1.into()).completions(), 4);
    });
}

#[test]
fn a_hit_stop_that_cannot_be_is_reported_and_removed() {
    let mut stage = Stage::new(30.0);
    let fighter = stage.slasher(whole());
    stage.entity(fighter.root).insert(HitStop(f64::NAN));
    stage.run_to(0.6);
    assert!(matches!(stage.faults()[..], [FaultCause::Refused(_)]));
    assert!(stage.player(fighter).all_finished());
    assert!(!stage.entity(fighter.root).contains::<HitStop>());
}

#[test]
fn a_parry_blocks_only_in_its_window() {
    // The blade comes to the shield at 0.094 s.
    let hit = [slash_time(2.0)];
    for (times, hits) in [(0.09..0.1, &hit[..0]), (0.0..0.08, &hit), (0.11..0.5, &hit)] {
        assert_hits(hits, |stage| {
            stage.slasher(whole());
            stage.ball(2.0);
            let guard = stage.add(turning(0.5, |_| 1.0));
            stage.windows().add_parry(&guard, times.clone());
            let defender = stage.swordsman(&[&guard]);
            let shield = (Parry, HitShape::sphere(Vec3::X, 0.05), ChildOf(defender.arm));
            stage.spawn(shield);
            stage.player(defender).play(1.into());
            stage.run_to(0.6);
            assert_eq!(stage.all::<Blocked>().len(), 1 - hits.len());
        });
    }
}

#[test]
fn the_highest_priority_takes_a_hit_that_settles() {
    assert_hits(&[slash_time(2.1)], |stage| {
        stage.slasher(whole().settle(0.05));
        let foe = stage.spawn((Owner::default(), Transform::default()));
        let [_, head, _] = [(1.9, 0), (2.1, 1), (3.0, 2)].map(|(angle, priority)| {
            let ball = stage.ball(angle);
            stage.entity(ball).insert((ChildOf(foe), HitPriority(priority))).id()
        });
        stage.run_to(0.6);
        assert_eq!(stage.all::<Hit>()[0].target, head);
    });
}

#[test]
fn a_hit_stop_fires_no_animation_event_twice() {
    #[derive(Resource, Default)]
    struct Fired(Vec<f32>);
    let times = [0.02, 0.11, 0.19, 0.33, 0.47];
    for (fps, angle) in RATES.into_iter().flat_map(|fps| [(fps, 1.0), (fps, 4.5)]) {
        let (mut stage, mut clip) = (Stage::new(fps), slash());
        for time in times {
            clip.add_event_fn(time, |commands, _, time, _| {
                commands.queue(move |world: &mut World| world.resource_mut::<Fired>().0.push(time));
            });
        }
        let clip = stage.attack(clip, whole());
        let fighter = stage.swordsman(&[&clip]);
        stage.init_resource::<Fired>();
        stage.player(fighter).play(1.into()).set_repeat(bevy::animation::RepeatAnimation::Count(3));
        stage.ball(angle);
        stage.freeze_attackers(0.23);
        stage.run_to(3.0);
        assert_eq!(
            (stage.hit_times().len(), &stage.world().resource::<Fired>().0),
            (3, &times.repeat(3)),
            "{fps} fps"
        );
    }
}
