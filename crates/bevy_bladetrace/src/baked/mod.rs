//! Characters from baked files, for servers that load no models.

mod character;
mod file;
mod player;
mod travel;

use bevy::prelude::*;

pub use character::{BakedCharacter, BakedItem};
pub(crate) use character::{BakedPart, Spawned, spawn_parts};
pub use file::BakedFile;
pub use player::{BakedLayer, BakedPlayer};
pub(crate) use travel::move_roots;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(BakedCharacter, BakedItem, BakedPlayer)>()
        .add_observer(character::despawn_parts);
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<BakedFile>().register_asset_loader(file::Loader);
    }
}
