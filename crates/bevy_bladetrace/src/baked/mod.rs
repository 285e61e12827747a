//! Characters from baked files, for servers that load no models.

mod character;
mod file;
mod player;

use bevy::prelude::*;

pub use character::BakedCharacter;
pub(crate) use character::{BakedPart, spawn_parts};
pub use file::BakedFile;
pub use player::BakedPlayer;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(BakedCharacter, BakedPlayer)>();
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<BakedFile>().register_asset_loader(file::Loader);
    }
}
