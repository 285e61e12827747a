//! Transitions, blends, masks and IK.

use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

#[test]
fn a_window_that_opens_after_a_fade_is_exact_even_in_the_same_frame() {
    assert_hits(&[0.2 + slash_time(1.5)], |stage| {
        let idle = stage.add(turning(1.0, |_| -1.5));
        let attack = stage.attack(slash(), Swing::during(0.1..0.4));
        let fighter = stage.swordsman(&[&idle, &attack]);
        stage.fade(fighter.root, 1, 0.0);
        stage.ball(1.5);
        stage.run_to(0.2);
        stage.fade(fighter.root, 2, 0.1);
        stage.run_to(1.0);
    });
}

#[test]
fn a_steady_blend_is_followed_though_the_attack_is_the_lighter_clip() {
    assert_hits(&[slash_time(0.7) * 4.0], |stage| {
        let idle = stage.add(turning(1.0, |_| 0.0));
        let attack = stage.attack(turning(0.3, |time| 10.0 * time), Swing::during(0.0..0.3));
        let fighter = stage.swordsman(&[&idle, &attack]);
        stage.player(fighter).play(1.into()).set_weight(0.75);
        stage.advance(0.0);
        stage.advance(0.0);
        stage.player(fighter).play(2.into()).set_weight(0.25);
        stage.ball(0.7);
        stage.drive_to(0.29, |_, _| {});
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Bent);
    });
}

#[test]
fn ik_bends_the_clip_and_keeps_its_shape() {
    // The flick is invisible at 5 fps, and the lift is in no clip.
    assert_hits(&[slash_time(1.0) / 2.0], |stage| {
        let flick = turning(0.2, |time| 2.0 - (20.0 * time - 2.0).abs());
        let clip = stage.attack(flick, Swing::during(0.0..0.2));
        let fighter = stage.swordsman(&[&clip]);
        stage.advance(0.0);
        let lift = move |mut bones: Query<&mut Transform>| {
            bones.get_mut(fighter.arm).unwrap().translation.y = 0.5;
        };
        let lift = lift.after(AnimationSystems).before(TransformSystems::Propagate);
        stage.add_systems(PostUpdate, lift);
        stage.player(fighter).play(1.into());
        let [_, high] = [stage.ball(0.5), stage.ball(1.0)];
        stage.get::<Transform>(high).translation.y = 0.5;
        stage.run_to(0.2);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Bent);
    });
}

#[test]
fn a_clip_that_is_masked_off_the_arm_opens_no_window() {
    assert_hits(&[], |stage| {
        let wave = stage.add(slash());
        let kick = stage.attack(slash(), Swing::during(0.0..0.5));
        let fighter = stage.swordsman(&[]);
        let mut graph = AnimationGraph::from_clip(wave).0;
        let legs = graph.add_blend_with_mask(1, 1.0, graph.root);
        let kick = graph.add_clip(kick, 1.0, legs);
        graph.add_target_to_mask_group(bone("arm"), 0);
        let graph = stage.add(graph);
        stage.entity(fighter.root).insert(AnimationGraphHandle(graph));
        stage.player(fighter).play(1.into());
        stage.player(fighter).play(kick);
        stage.ball(2.0);
        stage.run_to(0.4);
        assert_eq!(*stage.get::<PathSource>(fighter.blade), PathSource::Clip);
    });
}

#[test]
fn a_hit_in_the_middle_of_a_fade_is_where_the_blend_puts_it() {
    // The arm is at 10t · t/0.4.
    assert_hits(&[0.2 + (slash_time(0.5) * 0.4).sqrt()], |stage| {
        let idle = stage.add(turning(1.0, |_| 0.0));
        let attack = stage.attack(slash(), Swing::during(0.0..0.4));
        let fighter = stage.swordsman(&[&idle, &attack]);
        stage.fade(fighter.root, 1, 0.0);
        stage.ball(0.5);
        stage.run_to(0.2);
        stage.fade(fighter.root, 2, 0.4);
        stage.run_to(0.4);
    });
}

#[test]
fn an_additive_clip_is_not_taken_for_a_blend() {
    assert_hits(&[slash_time(1.0)], |stage| {
        let attack = stage.attack(slash(), Swing::during(0.0..0.4));
        let lean = stage.add(turning(1.0, |_| 0.3));
        let fighter = stage.swordsman(&[]);
        let mut graph = AnimationGraph::new();
        let sum = graph.add_additive_blend(1.0, graph.root);
        let nodes = [attack, lean].map(|clip| graph.add_clip(clip, 1.0, sum));
        let graph = stage.add(graph);
        stage.entity(fighter.root).insert(AnimationGraphHandle(graph));
        stage.advance(0.0);
        for node in nodes {
            stage.player(fighter).play(node);
        }
        stage.ball(1.3);
        stage.advance(0.0);
        stage.run_to(0.4);
    });
}
