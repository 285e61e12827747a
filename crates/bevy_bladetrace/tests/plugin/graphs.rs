//! Hurtboxes between frames, against the poses that Bevy itself gives at 600 fps.

use bevy::animation::{AnimatedBy, animated_field};
use bevy::prelude::*;
use bevy_bladetrace::Combat;
use bevy_bladetrace::prelude::*;

use crate::stage::*;

/// Each after its parent's place, with the player's entity first.
const BONES: [(&str, usize); 4] = [("hips", 0), ("arm", 1), ("hand", 2), ("leg", 1)];
const ALL: [&str; 4] = ["hips", "arm", "hand", "leg"];
const SECONDS: f64 = 1.2;

/// The bones sway, each in a way of its own, and so that no two frames at 5 fps tell how.
fn swaying(seed: f32, turned: &[&str], slid: &[&str], scaled: &[&str]) -> AnimationClip {
    let mut clip = AnimationClip::default();
    for (own, (name, _)) in (0..).map(|i| seed + 1.7 * i as f32).zip(BONES) {
        let keys = (0..=15_u8).map(f32::from).map(|key| {
            (key / 30.0, vec3(1.0, 2.0, 3.0).map(|axis| 0.4 * ops::sin(axis * own + 0.9 * key)))
        });
        let vectors = |to: fn(Vec3) -> Vec3| {
            AnimatableKeyframeCurve::new(keys.clone().map(|(time, v)| (time, to(v)))).unwrap()
        };
        let turn = keys.clone().map(|(time, v)| (time, Quat::from_scaled_axis(v)));
        let turn = AnimatableKeyframeCurve::new(turn).unwrap();
        let (slide, scale) = (vectors(|v| Vec3::X * 0.3 + v * 0.2), vectors(|v| v * 0.3 + 1.0));
        let curves = [
            (
                turned,
                VariableCurve::new(AnimatableCurve::new(
                    animated_field!(Transform::rotation),
                    turn,
                )),
            ),
            (
                slid,
                VariableCurve::new(AnimatableCurve::new(
                    animated_field!(Transform::translation),
                    slide,
                )),
            ),
            (
                scaled,
                VariableCurve::new(AnimatableCurve::new(animated_field!(Transform::scale), scale)),
            ),
        ];
        for (_, curve) in curves.into_iter().filter(|(bones, _)| bones.contains(&name)) {
            clip.add_variable_curve_to_target(bone(name), curve);
        }
    }
    clip
}

fn whole(stage: &mut Stage, seed: f32) -> Handle<AnimationClip> {
    stage.add(swaying(seed, &ALL, &ALL, &["hand"]))
}

/// Runs a scene, and gives `frame` the world after each frame, with the limbs.
fn run(
    fps: f64,
    graph: impl Fn(&mut Stage) -> AnimationGraph,
    direct: impl Fn(&mut Stage, &[Entity], f64),
    mut frame: impl FnMut(&Stage, &[Entity]),
) {
    let mut stage = Stage::new(fps);
    let graph = graph(&mut stage);
    let graph = AnimationGraphHandle(stage.add(graph));
    let mut all = vec![stage.spawn((Transform::default(), AnimationPlayer::default(), graph))];
    for (name, parent) in BONES {
        let joint = (bone(name), AnimatedBy(all[0]), ChildOf(all[parent]));
        let limb = (Hurtbox, HitShape::sphere(Vec3::ZERO, 0.1), Transform::from_xyz(0.4, 0.1, 0.0));
        all.push(stage.spawn((joint, limb)));
    }
    // Bevy takes two frames to prepare a graph.
    (0..2).for_each(|_| stage.advance(0.0));
    for count in 0..(SECONDS * fps).round() as u32 {
        direct(&mut stage, &all, f64::from(count) / fps);
        stage.advance(1.0 / fps);
        frame(&stage, &all[1..]);
    }
    assert_eq!(stage.faults(), []);
    assert_eq!(stage.world().resource::<Combat>().world().bodies().count(), 1);
}

/// `direct` gets the player and the bones before each frame, and the time at which that begins.
#[track_caller]
fn assert_follows(
    graph: impl Fn(&mut Stage) -> AnimationGraph,
    direct: impl Fn(&mut Stage, &[Entity], f64),
) {
    let (mut truth, point) = (Vec::new(), vec3(0.5, 0.3, 0.2));
    run(600.0, &graph, &direct, |stage, limbs| {
        let real =
            |&limb| stage.world().get::<GlobalTransform>(limb).unwrap().transform_point(point);
        truth.push((stage.now(), Vec::from_iter(limbs.iter().map(real))));
    });
    // A loop jumps at its seam, and the two clocks may round to either side of that.
    truth.retain(|(time, _)| ((time + 1e-4) % 0.05) > 2e-4);
    for fps in [5.0, 30.0] {
        let mut left = truth.iter().peekable();
        run(fps, &graph, &direct, |stage, limbs| {
            let combat = stage.world().resource::<Combat>();
            while let Some((time, real)) = left.next_if(|(time, _)| *time < stage.now()) {
                for ((&limb, real), name) in limbs.iter().zip(real).zip(ALL) {
                    let traced = combat.world().transform_at(combat.collider(limb).unwrap(), *time);
                    let off = real.distance(traced.unwrap().transform_point(point).into());
                    assert!(off < 5e-4, "at {fps} fps and {time} s, the {name} is {off} off");
                }
            }
        });
        assert_eq!(left.count(), 0);
    }
}

fn is_at(time: f64, moment: f64) -> bool {
    (time - moment).abs() < 1e-6
}

/// Loops all the clips of the graph, each at a speed of its own.
fn play_all(stage: &mut Stage, all: &[Entity], time: f64) {
    if time == 0.0 {
        let handle = stage.get::<AnimationGraphHandle>(all[0]).0.clone();
        let graph = stage.world().resource::<Assets<AnimationGraph>>().get(&handle).unwrap();
        let is_clip = |&node: &_| matches!(graph[node].node_type, AnimationNodeType::Clip(_));
        for (node, speed) in
            Vec::from_iter(graph.nodes().filter(is_clip).zip([1.0, 2.0, -1.0, 0.5]))
        {
            stage.get::<AnimationPlayer>(all[0]).play(node).repeat().set_speed(speed);
        }
    }
}

#[test]
fn nested_blends_weigh_node_by_node() {
    for weights in [[1.0; 4], [0.3, 2.0, 0.6, 0.2]] {
        let graph = |stage: &mut Stage| {
            let mut graph = AnimationGraph::new();
            let outer = graph.add_blend(weights[0], graph.root);
            let inner = graph.add_blend(weights[1], outer);
            graph.add_clip(whole(stage, 1.0), weights[2], inner);
            graph.add_clip(whole(stage, 2.0), 1.0, graph.root);
            graph.add_clip(whole(stage, 3.0), weights[3], outer);
            graph.add_clip(whole(stage, 4.0), 1.0, inner);
            graph
        };
        assert_follows(graph, play_all);
    }
}

#[test]
fn masks_hold_for_single_bones_and_for_whole_nodes() {
    let graph = |stage: &mut Stage| {
        let mut graph = AnimationGraph::new();
        for (name, group) in [("leg", 0), ("hips", 0), ("arm", 1)] {
            graph.add_target_to_mask_group(bone(name), group);
        }
        let upper = graph.add_blend_with_mask(0b01, 2.0, graph.root);
        graph.add_clip(whole(stage, 1.0), 1.0, upper);
        graph.add_clip_with_mask(whole(stage, 2.0), 0b10, 0.5, upper);
        graph.add_clip_with_mask(whole(stage, 3.0), 0b10, 1.0, graph.root);
        graph
    };
    assert_follows(graph, play_all);
}

#[test]
fn additive_nodes_add_up_clips_and_blends() {
    let graph = |stage: &mut Stage| {
        let mut graph = AnimationGraph::new();
        let sum = graph.add_additive_blend(1.0, graph.root);
        let base = graph.add_blend(1.0, sum);
        graph.add_clip(whole(stage, 1.0), 1.0, base);
        graph.add_clip(whole(stage, 2.0), 0.4, base);
        graph.add_clip(stage.add(swaying(3.0, &["arm", "leg"], &["hips"], &[])), 0.7, sum);
        graph.add_clip(whole(stage, 4.0), 0.3, graph.root);
        graph
    };
    assert_follows(graph, play_all);
}

#[test]
fn a_property_is_mixed_only_from_the_clips_that_key_it() {
    let graph = |stage: &mut Stage| {
        let clips = [
            swaying(1.0, &["hips", "arm"], &["hand"], &[]),
            swaying(2.0, &["arm"], &["arm", "hand"], &["hips"]),
        ];
        AnimationGraph::from_clips(clips.map(|clip| stage.add(clip))).0
    };
    assert_follows(graph, play_all);
}

#[test]
fn what_no_clip_keys_stays_where_it_was_left() {
    let graph = |stage: &mut Stage| {
        let clips = [whole(stage, 1.0), stage.add(swaying(2.0, &["hips", "hand"], &[], &[]))];
        AnimationGraph::from_clips(clips).0
    };
    assert_follows(graph, |stage, all, time| {
        let mut player = stage.get::<AnimationPlayer>(all[0]);
        if is_at(time, 0.0) {
            player.play(1.into());
        } else if is_at(time, 0.6) {
            player.stop_all().play(2.into());
        }
    });
}

#[test]
fn transitions_may_overlap_and_end_inside_a_frame() {
    let graph = |stage: &mut Stage| {
        AnimationGraph::from_clips([1.0, 2.0, 3.0].map(|seed| whole(stage, seed))).0
    };
    assert_follows(graph, |stage, all, time| {
        for (start, node, seconds) in
            [(0.0, 1, 0.0), (0.2, 2, 0.47), (0.4, 3, 0.33), (1.0, 1, 0.12)]
        {
            if is_at(time, start) {
                stage.fade(all[0], node, seconds);
            }
        }
    });
}

#[test]
fn weights_that_a_game_sets_in_each_frame_are_ramped() {
    let graph =
        |stage: &mut Stage| AnimationGraph::from_clips([1.0, 2.0].map(|seed| whole(stage, seed))).0;
    assert_follows(graph, |stage, all, time| {
        play_all(stage, all, time);
        let weight = 1.0 + (time + 1.0 / stage.fps - 0.2).max(0.0) as f32;
        stage.get::<AnimationPlayer>(all[0]).play(2.into()).set_weight(weight);
    });
}

#[test]
fn a_node_with_two_parents_counts_below_each() {
    let graph = |stage: &mut Stage| {
        let mut graph = AnimationGraph::new();
        graph.add_target_to_mask_group(bone("arm"), 0);
        let [left, right] = [(0, 0.7), (1, 1.5)]
            .map(|(mask, weight)| graph.add_blend_with_mask(mask, weight, graph.root));
        let clip = graph.add_clip(whole(stage, 1.0), 0.6, left);
        let blend = graph.add_blend(1.0, right);
        graph.add_clip(whole(stage, 2.0), 1.0, left);
        graph.add_clip(whole(stage, 3.0), 1.0, blend);
        graph.add_edge(right, clip);
        graph.add_edge(graph.root, blend);
        graph
    };
    assert_follows(graph, play_all);
}
