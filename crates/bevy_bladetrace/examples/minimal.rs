//! A sword swings out and back between two frames, and still hits. It needs no window.

use std::time::Duration;

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bladetrace::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), AnimationPlugin))
        .add_plugins(BladetracePlugin::default())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)))
        .add_systems(Startup, set_up)
        .add_observer(|hit: On<Hit>, names: Query<&Name>| {
            if let Ok(name) = names.get(hit.victim) {
                println!("{name} is hit at {:.3} s, at {:.2}", hit.contact.time, hit.point());
            }
        });
    for _ in 0..3 {
        app.update();
    }
}

fn set_up(
    mut commands: Commands,
    mut clips: ResMut<Assets<AnimationClip>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    mut windows: ResMut<HitWindows>,
) -> Result {
    let arm = AnimationTargetId::from_iter(["arm"]);
    let keys =
        [(0.0, 0.0), (0.1, 2.0), (0.2, 0.0)].map(|(t, turn)| (t, Quat::from_rotation_x(turn)));
    let curve = AnimatableKeyframeCurve::new(keys)?;
    let mut chop = AnimationClip::default();
    chop.add_curve_to_target(
        arm,
        AnimatableCurve::new(animated_field!(Transform::rotation), curve),
    );
    let chop = clips.add(chop);
    windows.add(&chop, Swing::during(0.02..0.1));

    let (graph, node) = AnimationGraph::from_clip(chop);
    let mut player = AnimationPlayer::default();
    player.play(node);
    let graph = AnimationGraphHandle(graphs.add(graph));
    let knight = commands.spawn((Owner::default(), Transform::default(), player, graph)).id();
    let blade = HitShape::capsule(Vec3::Y * 0.2, Vec3::Y * 1.4, 0.03);
    commands.spawn((Weapon, blade, arm, AnimatedBy(knight), ChildOf(knight)));

    let place = Transform::from_xyz(0.0, 0.0, 1.0);
    commands.spawn((Hurtbox, HitShape::sphere(Vec3::ZERO, 0.1), place, Name::new("The melon")));
    Ok(())
}
