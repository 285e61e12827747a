//! The plugin's cost with 1,000 animated fighters, beside Bevy's own animation and transform work.
//!
//! Each fighter has a sword and 11 hurtboxes, walks, and attacks its neighbours every two seconds
//! with a cross-fade in and out. Everything runs on one thread at 60 fps. Then comes a [`battle`].

mod battle;

use std::time::{Duration, Instant};

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::app::AnimationSystems;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bladetrace::prelude::*;

const FIGHTERS: u32 = 1000;
/// The frames from one attack to the next.
const CYCLE: u32 = 120;
const FADE: Duration = Duration::from_millis(150);

struct Bone {
    parent: Option<usize>,
    offset: Vec3,
    has_hurtbox: bool,
}

/// A humanoid of 22 bones, or 52 with fingers, and the place of its sword hand.
fn skeleton(has_fingers: bool) -> (Vec<Bone>, usize) {
    let mut bones = Vec::new();
    let mut limb = |mut parent, first: Vec3, step: Vec3, length: usize, hurtboxes: &[usize]| {
        for i in 0..length {
            let offset = if i == 0 { first } else { step };
            bones.push(Bone { parent, offset, has_hurtbox: hurtboxes.contains(&i) });
            parent = Some(bones.len() - 1);
        }
        bones.len() - 1
    };
    let chest = limb(None, Vec3::Y, Vec3::Y * 0.14, 4, &[0, 3]);
    limb(Some(chest), Vec3::Y * 0.1, Vec3::Y * 0.1, 2, &[1]);
    let [_, hand] = [1.0, -1.0].map(|side| {
        limb(Some(0), Vec3::X * 0.1 * side, Vec3::Y * -0.32, 4, &[0, 1]);
        let hand = limb(Some(chest), Vec3::X * 0.05 * side, Vec3::X * 0.22 * side, 4, &[1, 2]);
        for _ in 0..if has_fingers { 5 } else { 0 } {
            limb(Some(hand), Vec3::X * 0.08 * side, Vec3::X * 0.03 * side, 3, &[]);
        }
        hand
    });
    (bones, hand)
}

fn target(index: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([index.to_string()])
}

/// A second with 30 keys on all three channels of every bone, as exporters write it.
fn clip(bones: &[Bone], vigour: f32) -> Result<AnimationClip> {
    let mut clip = AnimationClip::default();
    let times = || (0..=30_u8).map(|key| f32::from(key) / 30.0);
    for (index, bone) in bones.iter().enumerate() {
        let turn = |time| {
            let angle = vigour * ops::sin(std::f32::consts::TAU * time);
            Quat::from_rotation_y(angle) * Quat::from_rotation_x(0.3 * angle)
        };
        let slide = AnimatableKeyframeCurve::new(times().map(|time| (time, bone.offset)))?;
        let turn = AnimatableKeyframeCurve::new(times().map(|time| (time, turn(time))))?;
        let grow = AnimatableKeyframeCurve::new(times().map(|time| (time, Vec3::ONE)))?;
        let id = target(index);
        clip.add_curve_to_target(
            id,
            AnimatableCurve::new(animated_field!(Transform::translation), slide),
        );
        clip.add_curve_to_target(
            id,
            AnimatableCurve::new(animated_field!(Transform::rotation), turn),
        );
        clip.add_curve_to_target(id, AnimatableCurve::new(animated_field!(Transform::scale), grow));
    }
    Ok(clip)
}

fn spawn_crowd(world: &mut World, has_fingers: bool) -> Result {
    let (bones, hand) = skeleton(has_fingers);
    let clips = [clip(&bones, 0.05)?, clip(&bones, 0.3)?].map(|clip| world.add_asset(clip));
    world.resource_mut::<HitWindows>().add(&clips[1], Swing::during(0.3..0.6));
    let graph = world.add_asset(AnimationGraph::from_clips(clips).0);
    for i in 0..FIGHTERS {
        let place = Transform::from_xyz((i % 32) as f32 * 1.6, 0.0, (i / 32) as f32 * 1.6);
        let (mut player, mut transitions) =
            (AnimationPlayer::default(), AnimationTransitions::new());
        transitions.play(&mut player, 1.into(), Duration::ZERO).repeat();
        let animator = (player, transitions, AnimationGraphHandle(graph.clone()));
        let root = world.spawn((Owner::default(), place, animator)).id();
        let mut entities = Vec::new();
        for (index, bone) in bones.iter().enumerate() {
            let parent = ChildOf(bone.parent.map_or(root, |parent| entities[parent]));
            let place = Transform::from_translation(bone.offset);
            let mut entity = world.spawn((place, parent, target(index), AnimatedBy(root)));
            if bone.has_hurtbox {
                entity.insert((Hurtbox, HitShape::capsule(Vec3::ZERO, bone.offset * 0.3, 0.12)));
            }
            entities.push(entity.id());
        }
        let blade = HitShape::capsule(Vec3::X * -0.1, Vec3::X * -1.1, 0.03);
        world.spawn((Weapon, blade, ChildOf(entities[hand])));
    }
    Ok(())
}

fn fight(
    mut fighters: Query<(&mut Transform, &mut AnimationPlayer, &mut AnimationTransitions)>,
    mut frame: Local<u32>,
) {
    *frame += 1;
    for (i, (mut place, mut player, mut transitions)) in (0..).zip(&mut fighters) {
        place.translation.z += 0.02;
        match (*frame + 37 * i) % CYCLE {
            0 => _ = transitions.play(&mut player, 2.into(), FADE),
            55 => _ = transitions.play(&mut player, 1.into(), FADE).repeat(),
            _ => {}
        }
    }
}

/// When each frame passed each of five marks, and the times of the hits so far.
#[derive(Resource, Default)]
struct Marks(Vec<Instant>, Vec<f64>);

fn measure(has_fingers: bool) -> Result {
    use BladetraceSystems::{Detect, Follow, Prepare};
    use TransformSystems::Propagate;
    let mark = || |mut marks: ResMut<Marks>| marks.0.push(Instant::now());
    let marks = (
        mark().before(Prepare),
        mark().after(Prepare).before(AnimationSystems).before(Propagate),
        mark().after(AnimationSystems).after(Propagate).before(Follow),
        mark().after(Follow).before(Detect),
        mark().after(Detect),
    );
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), AnimationPlugin))
        .add_plugins(BladetracePlugin::default())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .init_resource::<Marks>()
        .add_systems(Update, fight)
        .add_systems(PostUpdate, marks)
        .add_observer(|hit: On<Hit>, mut marks: ResMut<Marks>| marks.1.push(hit.contact.time));
    spawn_crowd(app.world_mut(), has_fingers)?;
    (0..CYCLE / 2).for_each(|_| app.update());
    app.insert_resource(Marks::default());
    (0..CYCLE).for_each(|_| app.update());

    let Marks(marks, hits) = app.world().resource();
    // Two builds that find the same hits print the same mean.
    let (mean_time, hits) = (hits.iter().sum::<f64>() / hits.len() as f64, hits.len());
    assert!(hits > FIGHTERS as usize / 10, "only {hits} hits: the crowd is not fighting");
    let [prepare, bevy, follow, detect] = std::array::from_fn(|i| {
        let total: Duration = marks.chunks(5).map(|frame| frame[i + 1] - frame[i]).sum();
        (total / CYCLE).as_secs_f64() * 1e3
    });
    let (bones, plugin) = (skeleton(has_fingers).0.len(), prepare + follow + detect);
    println!(
        "{bones} bones: Bevy {bevy:.1} ms, plugin {plugin:.1} ms ({:.0}%), of which detection {detect:.1} ms; {hits} hits, on average at {mean_time:.7} s",
        100.0 * plugin / bevy,
    );
    Ok(())
}

fn main() -> Result {
    measure(false)?;
    measure(true)?;
    battle::measure(64, 3600)?;
    battle::measure(1000, 600)
}
