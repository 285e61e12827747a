//! The manual's second program: the squire's model, played by Bevy's own `AnimationPlayer`, with no window.

use std::time::Duration;

use bevy::image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy::{app::ScheduleRunnerPlugin, gltf::GltfPlugin, log::LogPlugin, mesh::MeshPlugin};
use bevy_bladetrace::prelude::*;

fn main() {
    let frame = Duration::from_millis(200);
    App::new()
        // In a game with a window, `DefaultPlugins` has all of these.
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(frame)))
        .add_plugins((LogPlugin::default(), TransformPlugin))
        .add_plugins(AssetPlugin { file_path: "../../assets".into(), ..default() })
        .add_plugins((ImagePlugin::default(), MeshPlugin, AnimationPlugin))
        .add_plugins((WorldSerializationPlugin, GltfPlugin::default()))
        .insert_resource(CompressedImageFormatSupport(CompressedImageFormats::NONE))
        .add_plugins(BladetracePlugin::default())
        .add_systems(Startup, spawn_squires)
        .add_systems(Update, attack)
        .add_observer(report)
        .run();
}

#[derive(Resource)]
struct Slash(Handle<AnimationClip>);

fn spawn_squires(mut commands: Commands, assets: Res<AssetServer>, mut hits: ResMut<HitWindows>) {
    let slash = assets.load("squire.glb#Animation2");
    hits.add(&slash, Swing::during(0.28..0.45));
    commands.insert_resource(Slash(slash));

    let model = WorldAssetRoot(assets.load("squire.glb#Scene0"));
    let squire = (model, Owner::default(), SkeletonHurtboxes::default());
    let blade = HitShape::capsule(Vec3::Y * 0.1, Vec3::Y * 0.8, 0.02);
    let sword = (Weapon, blade, OnBone::new("socket.r"), Name::new("Sword"));
    commands.spawn(squire.clone()).with_child(sword);
    commands.spawn((squire, Transform::from_xyz(0.0, 0.0, 1.0)));
}

fn attack(
    mut commands: Commands,
    players: Query<(Entity, &mut AnimationPlayer), Added<AnimationPlayer>>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
    slash: Res<Slash>,
) {
    for (entity, mut player) in players {
        let (graph, node) = AnimationGraph::from_clip(slash.0.clone());
        commands.entity(entity).insert(AnimationGraphHandle(graphs.add(graph)));
        player.play(node);
    }
}

fn report(hit: On<Hit>, names: Query<&Name>, mut exit: MessageWriter<AppExit>) -> Result {
    println!("{} hit {} at {:.2}", names.get(hit.weapon)?, names.get(hit.target)?, hit.point());
    exit.write(AppExit::Success);
    Ok(())
}
