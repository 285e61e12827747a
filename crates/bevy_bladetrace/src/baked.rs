//! Characters from baked files, for servers that load no models.

use std::io;
use std::sync::Arc;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AsyncReadExt, LoadContext};
use bevy::prelude::*;
use bladetrace::{Baked, Role, Shape, Swing};

use crate::follow::{Clip, Reading};
use crate::{Blocker, Hurtbox, Weapon};

/// A file that `bladetrace bake` wrote: a character's colliders, tracks and hit windows.
#[derive(Asset, TypePath, Deref, Clone, Debug)]
pub struct BakedFile(Arc<Baked>);

impl From<Baked> for BakedFile {
    fn from(baked: Baked) -> Self {
        Self(Arc::new(baked))
    }
}

#[derive(TypePath)]
struct Loader;

impl AssetLoader for Loader {
    type Asset = BakedFile;
    type Settings = ();
    type Error = io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        _: &mut LoadContext<'_>,
    ) -> io::Result<BakedFile> {
        let mut bytes = Vec::new();
        reader.take(Baked::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).await?;
        Ok(Baked::from_bytes(&bytes).map_err(io::Error::other)?.into())
    }

    fn extensions(&self) -> &[&str] {
        &["baked"]
    }
}

/// Gives this entity the colliders of a baked file, as named children that its [`BakedPlayer`]
/// moves. Their `Transform`s stay unused.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Transform, BakedPlayer)]
pub struct BakedCharacter(pub Handle<BakedFile>);

/// Plays one clip of a [`BakedCharacter`] at a time, with the file's hit windows.
///
/// Until it is given a clip, the character stands harmless in the file's first pose.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
pub struct BakedPlayer {
    /// Clip seconds per second. Zero is a hit-stop; less plays backwards.
    pub speed: f64,
    /// Whether the clip repeats.
    pub looped: bool,
    /// The clip time. Set it to seek.
    pub time: f64,
    /// The rules for the windows of clips that start from now on. Its times are not used.
    #[reflect(ignore)]
    pub rules: Option<Swing>,
    clip: Option<String>,
    elapsed: f64,
    is_finished: bool,
}

impl Default for BakedPlayer {
    fn default() -> Self {
        let (looped, time, rules, clip, elapsed, is_finished) = default();
        Self { speed: 1.0, looped, time, rules, clip, elapsed, is_finished }
    }
}

impl BakedPlayer {
    /// Plays a clip once from its beginning, at its own speed. It ends the attack under way.
    pub fn start(&mut self, clip: impl Into<String>) -> &mut Self {
        *self = Self { clip: Some(clip.into()), rules: self.rules.take(), ..default() };
        self
    }

    /// The name of its clip.
    pub fn clip(&self) -> Option<&str> {
        self.clip.as_deref()
    }

    /// Whether a clip that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Plays through a frame. It gives the clip's place in the file, and drops one that is not there.
    pub(crate) fn advance(
        &mut self,
        file: &Baked,
        id: AssetId<BakedFile>,
        dt: f64,
        unknown: impl FnOnce(String),
    ) -> Option<(usize, Reading)> {
        let known = file.clips().iter().position(|clip| Some(clip.name()) == self.clip());
        if let Some(name) = self.clip.take_if(|_| known.is_none()) {
            unknown(name);
        }
        let index = known.unwrap_or(0);
        let duration = file.clips().get(index)?.duration();
        let loops = self.looped && duration > 0.0;
        let is_past =
            |time| (self.speed > 0.0 && time >= duration) || (self.speed < 0.0 && time <= 0.0);
        let was_over = known.is_none() || (!loops && is_past(self.time));
        let (start, speed) = (self.time, if was_over { 0.0 } else { self.speed });
        let end = start + speed * dt;
        let has_lapped = !was_over && is_past(end);
        self.is_finished = was_over || (has_lapped && !loops);
        self.time = if loops { end.rem_euclid(duration) } else { end };
        self.elapsed += dt;
        let reading = Reading {
            clip: Clip::Baked(id, index),
            duration,
            seeks: [start, self.time],
            speed,
            loops,
            has_lapped,
            has_finished: self.is_finished,
            elapsed: self.elapsed,
        };
        Some((index, reading))
    }
}

/// One collider of a baked file.
#[derive(Component)]
pub(crate) struct BakedPart {
    pub index: usize,
    pub shape: Shape,
}

/// The file that a character's parts were spawned from.
#[derive(Component)]
pub(crate) struct Spawned(Arc<Baked>);

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(BakedCharacter, BakedPlayer)>();
    if app.world().contains_resource::<AssetServer>() {
        app.init_asset::<BakedFile>().register_asset_loader(Loader);
    }
}

/// Spawns the parts once a file has loaded, and again when it is reloaded or swapped.
pub(crate) fn spawn_parts(
    characters: Query<
        (Entity, Option<&BakedCharacter>, Option<&Spawned>, Option<&Children>),
        Or<(With<BakedCharacter>, With<Spawned>)>,
    >,
    parts: Query<(), With<BakedPart>>,
    files: Option<Res<Assets<BakedFile>>>,
    mut commands: Commands,
) {
    for (entity, character, spawned, children) in &characters {
        let file = character.and_then(|character| files.as_ref()?.get(&character.0));
        if file.map(|file| Arc::as_ptr(&file.0)) == spawned.map(|file| Arc::as_ptr(&file.0)) {
            continue;
        }
        for &old in children.into_iter().flatten().filter(|&&child| parts.contains(child)) {
            commands.entity(old).despawn();
        }
        let Some(file) = file else {
            commands.entity(entity).remove::<Spawned>();
            continue;
        };
        commands.entity(entity).insert(Spawned(file.0.clone()));
        for (index, collider) in file.colliders().iter().enumerate() {
            let part = BakedPart { index, shape: collider.shape.clone() };
            let mut part =
                commands.spawn((part, Name::new(collider.name.clone()), ChildOf(entity)));
            match collider.role {
                Role::Weapon => part.insert(Weapon),
                Role::Blocker => part.insert(Blocker),
                _ => part.insert(Hurtbox),
            };
        }
    }
}
