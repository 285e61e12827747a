//! Windows under speeds, loops, pauses, seeks and interruptions.

use bevy::animation::RepeatAnimation;
use bevy::prelude::*;
use bevy_bladetrace::EndReason;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

fn endings(stage: &Stage) -> Vec<EndReason> {
    stage.all::<SwingEnded>().iter().map(|ended| ended.reason).collect()
}

#[test]
fn a_change_of_speed_keeps_the_window_open() {
    assert_hits(&[slash_time(1.0), 0.2 + (slash_time(4.0) - 0.2) / 3.0], |stage| {
        let fighter = stage.slasher(Swing::during(0.05..0.45));
        stage.ball(1.0);
        stage.ball(4.0);
        stage.run_to(0.2);
        stage.player(fighter).adjust_speeds(3.0);
        stage.run_to(1.0);
        assert_eq!(endings(stage), [EndReason::Finished]);
    });
}

#[test]
fn a_clip_hits_backwards() {
    assert_hits(&[slash_time(1.0)], |stage| {
        let fighter = stage.slasher(Swing::during(0.3..0.45));
        stage.player(fighter).play(1.into()).set_speed(-1.0).set_seek_time(0.5);
        stage.ball(4.0);
        stage.ball(2.0);
        stage.run_to(1.0);
    });
}

#[test]
fn a_hit_stop_does_not_hit_twice() {
    assert_hits(&[slash_time(2.0), 0.6 + slash_time(3.0)], |stage| {
        let fighter = stage.slasher(Swing::during(0.1..0.4));
        stage.ball(2.0);
        stage.ball(3.0);
        stage.run_to(0.2);
        stage.player(fighter).pause_all();
        stage.run_to(0.8);
        stage.player(fighter).resume_all();
        stage.run_to(1.4);
    });
}

#[test]
fn each_lap_hits_once_and_the_seam_is_not_swept() {
    let laps: Vec<_> = (0..6).map(|lap| 0.5 * f64::from(lap) + slash_time(2.0)).collect();
    assert_hits(&laps, |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.player(fighter).play(1.into()).repeat();
        stage.ball(2.0);
        stage.ball(5.6);
        stage.run_to(3.0);
    });
}

#[test]
fn a_counted_loop_stops_after_its_last_lap() {
    assert_hits(&[0.0, 0.5, 1.0].map(|lap| lap + slash_time(3.0)), |stage| {
        let fighter = stage.slasher(Swing::during(0.15..0.45));
        stage.player(fighter).play(1.into()).set_repeat(RepeatAnimation::Count(3));
        stage.ball(3.0);
        stage.run_to(3.0);
    });
}

#[test]
fn a_counted_loop_that_is_all_window_ends_too() {
    assert_hits(&[0.0, 0.5, 1.0].map(|lap| lap + slash_time(1.0)), |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.player(fighter).play(1.into()).set_repeat(RepeatAnimation::Count(3));
        stage.ball(1.0);
        stage.run_to(3.0);
        assert_eq!(endings(stage).len(), stage.all::<SwingStarted>().len());
    });
}

#[test]
fn a_restart_is_a_new_swing_and_the_way_back_is_not_swept() {
    assert_hits(&[slash_time(1.0), 0.2 + slash_time(1.0)], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.ball(1.0);
        stage.run_to(0.2);
        stage.player(fighter).start(1.into());
        stage.run_to(1.0);
        assert_eq!(endings(stage), [EndReason::Cancelled, EndReason::Finished]);
    });
}

#[test]
fn a_small_correction_backwards_does_not_hit_again() {
    assert_hits(&[slash_time(1.8)], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.ball(1.8);
        stage.run_to(0.2);
        stage.player(fighter).seek_all_by(-0.05);
        stage.run_to(1.0);
    });
}

#[test]
fn a_long_seek_skips_what_lies_between() {
    assert_hits(&[slash_time(4.6) - 0.2], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.ball(3.0);
        stage.ball(4.6);
        stage.run_to(0.2);
        stage.player(fighter).seek_all_by(0.2);
        stage.run_to(1.0);
    });
}

#[test]
fn an_interrupted_attack_stops_hitting_at_once() {
    let interruptions: [fn(&mut Stage, Swordsman); 3] = [
        |stage, fighter| stage.fade(fighter.root, 2, 1.0),
        |stage, fighter| _ = stage.player(fighter).stop_all(),
        |stage, fighter| _ = stage.entity(fighter.blade).cancel_swings(),
    ];
    for interrupt in interruptions {
        assert_hits(&[slash_time(1.0)], |stage| {
            let attack = stage.attack(slash(), Swing::during(0.0..0.5));
            let flinch = stage.add(turning(1.0, |_| 3.0));
            let fighter = stage.swordsman(&[&attack, &flinch]);
            stage.fade(fighter.root, 1, 0.0);
            stage.ball(1.0);
            stage.ball(2.3);
            stage.run_to(0.2);
            interrupt(stage, fighter);
            stage.run_to(1.4);
            assert_eq!(endings(stage), [EndReason::Cancelled]);
        });
    }
}

#[test]
fn a_window_may_name_its_weapon() {
    assert_hits(&[slash_time(2.0)], |stage| {
        let clip = stage.add(slash());
        stage.windows().add_on(&clip, "dagger", Swing::during(0.0..0.5));
        let fighter = stage.swordsman(&[&clip]);
        let grip = Transform::from_rotation(Quat::from_rotation_y(1.0));
        stage.spawn((Weapon, blade(), Name::new("dagger"), grip, ChildOf(fighter.arm)));
        stage.player(fighter).play(1.into());
        stage.ball(3.0);
        stage.run_to(0.6);
    });
}

#[test]
fn a_weapon_that_is_renamed_gets_the_windows_of_its_new_name() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let clip = stage.add(slash());
        stage.windows().add_on(&clip, "dagger", Swing::during(0.0..0.5));
        let fighter = stage.swordsman(&[&clip]);
        stage.player(fighter).play(1.into());
        stage.ball(1.0);
        stage.ball(3.0);
        stage.run_to(0.2);
        stage.get::<Name>(fighter.arm).set("dagger");
        stage.run_to(0.6);
    });
}

#[test]
fn a_window_may_be_declared_while_its_clip_plays() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let clip = stage.add(slash());
        let fighter = stage.swordsman(&[&clip]);
        stage.player(fighter).play(1.into());
        stage.ball(3.0);
        stage.run_to(0.2);
        stage.windows().add(&clip, Swing::during(0.0..0.5));
        stage.run_to(0.6);
    });
}

#[test]
fn a_clip_that_an_animation_event_starts_leaves_the_frame_to_the_old_one() {
    for fps in RATES {
        let mut stage = Stage::new(fps);
        let mut first = slash();
        first.add_event_fn(0.3999, |commands, fighter, _, _| {
            commands
                .entity(fighter)
                .entry::<AnimationPlayer>()
                .and_modify(|mut own| _ = own.stop_all().play(2.into()));
        });
        let clips = [first, slash()].map(|clip| stage.attack(clip, Swing::during(0.0..0.5)));
        let fighter = stage.swordsman(&clips.each_ref());
        stage.player(fighter).play(1.into());
        stage.ball(3.0);
        stage.run_to(1.0);
        assert_times(&stage.hit_times(), &[slash_time(3.0), 0.4 + slash_time(3.0)]);
    }
}

#[test]
fn a_clip_that_is_stopped_just_before_its_end_hits_no_more() {
    assert_hits(&[], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.ball(4.5);
        stage.run_to(0.4);
        stage.player(fighter).stop_all();
        stage.run_to(0.8);
    });
}
