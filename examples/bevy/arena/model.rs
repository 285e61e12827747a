//! A glTF character as the player.

use std::ops::Range;
use std::path::PathBuf;

use bevy::animation::AnimationTargetId;
use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::duel::{Autopilot, PLAYERS_PLACE, Player, Trainer};

#[derive(Resource)]
pub struct Model {
    path: PathBuf,
    clip: String,
    bone: String,
    window: Range<f32>,
    file: Handle<Gltf>,
    /// The character and its sword, once they are spawned.
    spawned: Option<[Entity; 2]>,
}

impl Model {
    /// The defaults suit the KayKit adventurers.
    pub fn from_arguments() -> Result<Option<Self>, Box<dyn std::error::Error>> {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let [path, clip, bone, start, end] = match arguments.as_slice() {
            [] => return Ok(None),
            [path] => [path, "1H_Melee_Attack_Slice_Horizontal", "handslot.r", "0.15", "0.45"],
            [path, clip, bone, start, end] => [path, clip, bone, start, end].map(String::as_str),
            _ => return Err("give one argument or five".into()),
        };
        Ok(Some(Self {
            path: std::fs::canonicalize(path).map_err(|error| format!("{path}: {error}"))?,
            clip: clip.into(),
            bone: bone.into(),
            window: start.parse()?..end.parse()?,
            file: default(),
            spawned: None,
        }))
    }
}

pub fn plugin(app: &mut App) {
    let load = |mut model: ResMut<Model>, server: Res<AssetServer>| {
        model.file = server.load(model.path.clone());
    };
    app.add_systems(Startup, load)
        .add_systems(Update, (spawn, train).run_if(not(any_with_component::<Player>)));
}

fn spawn(
    mut model: ResMut<Model>,
    (server, files): (Res<AssetServer>, Res<Assets<Gltf>>),
    mut commands: Commands,
    mut exit: MessageWriter<AppExit>,
) {
    if let LoadState::Failed(_) = server.load_state(&model.file) {
        exit.write(AppExit::error());
    }
    let Some(file) = files.get(&model.file).filter(|_| model.spawned.is_none()) else { return };
    let has_clip = file.named_animations.contains_key(model.clip.as_str());
    let Some(scene) = file.scenes.first().filter(|_| has_clip) else {
        error!("No scene with {:?}. The clips are {:?}", model.clip, file.named_animations.keys());
        exit.write(AppExit::error());
        return;
    };
    let body = (WorldAssetRoot(scene.clone()), Owner::default(), SkeletonHurtboxes::default());
    let root = commands.spawn((body, PLAYERS_PLACE)).id();
    let blade = HitShape::capsule(Vec3::Y * 0.2, Vec3::Y * 1.4, 0.03);
    let sword = commands.spawn((Weapon, blade, OnBone::new(&model.bone), ChildOf(root))).id();
    model.spawned = Some([root, sword]);
}

fn train(
    model: Res<Model>,
    files: Res<Assets<Gltf>>,
    (children, parents): (Query<&Children>, Query<&ChildOf>),
    (bones, names): (Query<(Entity, &AnimationTargetId)>, Query<&Name>),
    animators: Query<Entity, With<AnimationPlayer>>,
    mut trainer: Trainer,
    mut commands: Commands,
) {
    let Some(([root, sword], file)) = model.spawned.zip(files.get(&model.file)) else { return };
    let Some(animator) = animators.iter_many(children.iter_descendants(root)).next() else {
        return;
    };
    // With no bone that is named as a spine, the attack moves all of them.
    let is_spine = |name: &Name| name.to_lowercase().contains("spine");
    let has_spine = names.iter_many(children.iter_descendants(root)).any(is_spine);
    let bones = bones.iter_many(children.iter_descendants(root)).map(|(bone, &id)| {
        let mut upward = names.iter_many([bone].into_iter().chain(parents.iter_ancestors(bone)));
        (id, !has_spine || upward.any(is_spine))
    });
    let clip = |name| file.named_animations.get(name).cloned().unwrap_or_default();
    let clips = ["Idle", &model.clip, "Block", "Running_A"].map(clip);
    let duelist = trainer.train([animator, sword], bones, clips, model.window.clone());
    commands.entity(root).insert((Player, Autopilot, duelist));
}
