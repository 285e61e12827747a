//! Following a clip between frames.

use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

#[test]
fn a_swing_there_and_back_inside_one_frame_lands() {
    // At 5 fps every frame shows the arm at rest.
    assert_hits(&[slash_time(1.0) / 2.0], |stage| {
        let flick = turning(0.2, |time| 2.0 - (20.0 * time - 2.0).abs());
        let clip = stage.attack(flick, Swing::during(0.0..0.2));
        let fighter = stage.swordsman(&[&clip]);
        stage.player(fighter).play(1.into());
        stage.ball(1.0);
        stage.ball(2.2);
        stage.run_to(0.2);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Clip);
    });
}

#[test]
fn only_what_lies_in_the_window_is_hit() {
    assert_hits(&[1.5, 2.5, 3.0].map(slash_time), |stage| {
        stage.slasher(Swing::during(0.11..0.31));
        for angle in [0.5, 1.0, 1.5, 2.5, 3.0, 3.3] {
            stage.ball(angle);
        }
        stage.run_to(1.0);
    });
}

#[test]
fn a_first_frame_of_no_length_changes_nothing() {
    assert_hits(&[slash_time(0.5)], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.get::<Transform>(fighter.arm).rotate_y(-1.0);
        stage.ball(0.5);
        stage.ball(-0.5);
        stage.advance(0.0);
        stage.run_to(0.6);
    });
}

#[test]
fn the_character_carries_the_clip_as_it_runs_and_turns() {
    assert_hits(&[slash_time(3.6) / 1.2], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        let place = |time: f32| {
            Transform::from_xyz(4.0 * time, 0.0, 0.0)
                .with_rotation(Quat::from_rotation_y(2.0 * time))
        };
        let ball = stage.ball(3.6);
        stage.get::<Transform>(ball).translation +=
            place((slash_time(3.6) / 1.2) as f32).translation;
        stage.advance(0.0);
        stage.drive_to(0.6, |stage, time| *stage.get(fighter.root) = place(time));
    });
}

#[test]
fn a_target_follows_its_clip_too() {
    assert_hits(&[slash_time(1.0) / 2.0], |stage| {
        let flick = stage.add(turning(0.2, |time| 2.0 - (20.0 * time - 2.0).abs()));
        let dodger = stage.swordsman(&[&flick]);
        stage.player(dodger).play(1.into());
        let ball = stage.ball(0.0);
        stage.entity(ball).insert(ChildOf(dodger.arm));
        let spike =
            stage.spawn((Weapon, blade(), Transform::from_rotation(Quat::from_rotation_y(1.0))));
        stage.entity(spike).swing(Swing::lasting(1.0));
        stage.run_to(0.4);
    });
}

#[test]
fn a_character_of_any_size_lands_its_hits() {
    for scale in [Vec3::splat(0.3), Vec3::splat(20.0), Vec3::new(-3.0, 3.0, 3.0)] {
        let mut stage = Stage::new(5.0);
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.get::<Transform>(fighter.root).scale = scale;
        let place = Transform::from_translation(on_circle(3.0) * scale).with_scale(scale);
        stage.spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, 0.05), place));
        stage.run_to(0.4);
        assert_times(&stage.hit_times(), &[slash_time(3.0)]);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Clip);
    }
}

#[test]
fn a_clip_may_move_the_player_entity_itself() {
    assert_hits(&[slash_time(3.0)], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.entity(fighter.arm).remove::<bevy::animation::AnimatedBy>();
        stage.entity(fighter.root).insert((bone("arm"), bevy::animation::AnimatedBy(fighter.root)));
        stage.ball(3.0);
        stage.run_to(0.4);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Clip);
    });
}

#[test]
fn a_reloaded_clip_is_baked_again() {
    assert_hits(&[slash_time(1.0), 0.6 + slash_time(1.0) / 2.0], |stage| {
        let clip = stage.attack(slash(), Swing::during(0.0..0.2));
        let fighter = stage.swordsman(&[&clip]);
        stage.player(fighter).play(1.into());
        stage.ball(1.0);
        stage.run_to(0.6);
        let flick = turning(0.2, |time| 2.0 - (20.0 * time - 2.0).abs());
        stage.world_mut().resource_mut::<Assets<AnimationClip>>().insert(&clip, flick).unwrap();
        stage.player(fighter).start(1.into());
        stage.run_to(1.0);
    });
}

#[test]
fn a_new_grip_is_baked_at_the_next_attack() {
    assert_hits(&[slash_time(2.0), 0.6 + slash_time(1.0)], |stage| {
        let fighter = stage.slasher(Swing::during(0.0..0.5));
        stage.ball(2.0);
        stage.run_to(0.6);
        stage.get::<Transform>(fighter.blade).rotate_y(1.0);
        stage.player(fighter).start(1.into());
        stage.run_to(1.0);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Clip);
    });
}

#[test]
fn with_no_clip_the_live_path_is_swept_even_on_a_skeleton() {
    for is_mounted in [false, true] {
        assert_hits(&[1.0, 3.0].map(slash_time), |stage| {
            let fighter = stage.swordsman(&[]);
            if !is_mounted {
                stage.entity(fighter.arm).remove::<(ChildOf, bevy::animation::AnimatedBy)>();
            }
            stage.ball(1.0);
            stage.ball(3.0);
            stage.advance(0.0);
            stage.entity(fighter.blade).swing(Swing::lasting(0.5));
            stage.drive_to(0.6, |stage, time| {
                stage.get::<Transform>(fighter.arm).rotation = Quat::from_rotation_y(10.0 * time);
            });
            assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Live);
        });
    }
}

#[test]
fn a_looped_clip_of_one_pose_holds_it() {
    assert_hits(&[0.0], |stage| {
        let pose = stage.add(AnimationClip::default());
        let fighter = stage.swordsman(&[&pose]);
        stage.player(fighter).play(1.into()).repeat();
        stage.entity(fighter.blade).swing(Swing::lasting(1.0));
        stage.ball(0.0);
        stage.run_to(0.6);
    });
}

#[test]
fn keys_are_found_whatever_a_curve_prints() {
    // The flick is over in 3.3 ms. The curve's own keys, which its debug text shows, are at twice these times.
    use bevy::animation::animated_field;
    for start in [120.0, 121.0, 122.0, 123.4].map(|sample| sample / 600.0) {
        assert_hits(&[f64::from(start) + slash_time(0.5) / 60.0], |stage| {
            let keys = [
                (0.0, 0.0),
                (start, 0.0),
                (start + 1.0 / 600.0, 1.0),
                (start + 2.0 / 600.0, 0.0),
                (0.5, 0.0),
            ];
            let curve = AnimatableKeyframeCurve::new(
                keys.map(|(time, angle)| (2.0 * time, Quat::from_rotation_y(angle))),
            );
            let curve = curve.unwrap().reparametrize_linear(interval(0.0, 0.5).unwrap()).unwrap();
            let mut clip = AnimationClip::default();
            clip.add_curve_to_target(
                bone("arm"),
                AnimatableCurve::new(animated_field!(Transform::rotation), curve),
            );
            let clip = stage.attack(clip, Swing::during(0.0..0.5));
            let fighter = stage.swordsman(&[&clip]);
            stage.player(fighter).play(1.into());
            stage.ball(0.5);
            stage.run_to(0.4);
        });
    }
}
