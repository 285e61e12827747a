//! A duel that you can join, which counts the hits that other methods lose.
//!
//! `docs/bevy.md` has the command that runs it. To play as a glTF character, add `-- FILE CLIP BONE START END`, where
//! the last two are the hit window in seconds. For a KayKit adventurer, the file alone is enough.

#![allow(clippy::type_complexity, reason = "a query is clearest where it is used")]

mod controls;
mod duel;
mod figure;
mod model;
mod rival;
mod scenery;

use bevy::asset::UnapprovedPathMode;
use bevy::prelude::*;
use bevy::window::PresentMode;
use bevy_bladetrace::prelude::*;

fn main() -> AppExit {
    let model = match model::Model::from_arguments() {
        Ok(model) => model,
        Err(error) => {
            eprintln!("{error}\nUsage: arena [FILE [CLIP BONE START END]]");
            return AppExit::error();
        }
    };
    let window = Window {
        title: "Bladetrace arena".into(),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let defaults = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(AssetPlugin { unapproved_path_mode: UnapprovedPathMode::Allow, ..default() });
    let mut app = App::new();
    app.add_plugins((defaults, BladetracePlugin::default(), BladetraceGizmosPlugin)).add_plugins((
        scenery::plugin,
        duel::plugin,
        controls::plugin,
        rival::plugin,
    ));
    match model {
        Some(model) => app.insert_resource(model).add_plugins(model::plugin),
        None => app.add_systems(Startup, duel::spawn_player),
    };
    app.run()
}
