//! The manual's first program: one squire slashes another at 5 frames a second, with no window.

use std::time::Duration;

use bevy::{app::ScheduleRunnerPlugin, log::LogPlugin, prelude::*};
use bevy_bladetrace::{BakedCharacter, BakedPlayer, prelude::*};

fn main() {
    let frame = Duration::from_millis(200);
    App::new()
        .add_plugins(MinimalPlugins.set(ScheduleRunnerPlugin::run_loop(frame)))
        .add_plugins((LogPlugin::default(), TransformPlugin))
        .add_plugins(AssetPlugin { file_path: "../../assets".into(), ..default() })
        .add_plugins(BladetracePlugin::default())
        .add_systems(Startup, spawn_squires)
        .add_observer(report)
        .run();
}

fn spawn_squires(mut commands: Commands, assets: Res<AssetServer>) {
    let squire = BakedCharacter(assets.load("squire.baked"));
    let mut player = BakedPlayer::default();
    player.start("Slash");
    commands.spawn((squire.clone(), player));
    commands.spawn((squire, Transform::from_xyz(0.0, 0.0, 1.0)));
}

fn report(hit: On<Hit>, names: Query<&Name>, mut exit: MessageWriter<AppExit>) -> Result {
    println!("{} hit {} at {:.2}", names.get(hit.weapon)?, names.get(hit.target)?, hit.point());
    exit.write(AppExit::Success);
    Ok(())
}
