//! The player, and an opponent who parries.

use std::ops::Range;
use std::time::Duration;

use bevy::color::palettes::tailwind::{BLUE_500, ROSE_500};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_bladetrace::prelude::*;

use crate::figure::{self, Workshop};

const IDLE: u32 = 1;
const ACTION: u32 = 2;
const FADE: Duration = Duration::from_millis(100);

#[derive(Component)]
pub struct Player;

/// A fighter who idles, and has one action with a hit window.
#[derive(Component)]
pub struct Duelist {
    pub weapon: Entity,
    /// The entity with its `AnimationPlayer`.
    animator: Entity,
    window: Range<f32>,
    pub wants_to_act: bool,
}

impl Duelist {
    /// Whether its window is open as the frame ends, which is all that an animation event can tell.
    pub fn is_live(&self, players: &Query<&AnimationPlayer>) -> bool {
        self.action_time(players).is_some_and(|time| self.window.contains(&time))
    }

    pub fn is_past_window(&self, players: &Query<&AnimationPlayer>) -> bool {
        self.action_time(players).is_none_or(|time| time >= self.window.end)
    }

    fn action_time(&self, players: &Query<&AnimationPlayer>) -> Option<f32> {
        Some(players.get(self.animator).ok()?.animation(ACTION.into())?.seek_time())
    }
}

#[derive(SystemParam)]
pub struct Trainer<'w, 's> {
    commands: Commands<'w, 's>,
    clips: ResMut<'w, Assets<AnimationClip>>,
    graphs: ResMut<'w, Assets<AnimationGraph>>,
    windows: ResMut<'w, HitWindows>,
}

impl Trainer<'_, '_> {
    pub fn train(
        &mut self,
        [animator, weapon]: [Entity; 2],
        [idle, action]: [Handle<AnimationClip>; 2],
        window: Range<f32>,
    ) -> Duelist {
        self.windows.add(&action, Swing::during(window.start.into()..window.end.into()));
        let graph = self.graphs.add(AnimationGraph::from_clips([idle, action]).0);
        let (mut player, mut transitions) =
            (AnimationPlayer::default(), AnimationTransitions::new());
        transitions.play(&mut player, IDLE.into(), Duration::ZERO).repeat();
        self.commands.entity(animator).insert((player, transitions, AnimationGraphHandle(graph)));
        Duelist { weapon, animator, window, wants_to_act: false }
    }

    fn figure(
        &mut self,
        workshop: &mut Workshop,
        (place, color): (Transform, Srgba),
        action: AnimationClip,
        window: Range<f32>,
    ) -> Result<Entity> {
        let root = workshop.commands.spawn((Owner::default(), place, Visibility::default())).id();
        let sword = workshop.figure(root, color.into());
        let clips = [figure::clip(figure::IDLE)?, action].map(|clip| self.clips.add(clip));
        let duelist = self.train([root, sword], clips, window);
        Ok(workshop.commands.entity(root).insert(duelist).id())
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_opponent).add_systems(Update, (parry, act).chain());
}

pub fn spawn_player(mut workshop: Workshop, mut trainer: Trainer) -> Result {
    let slash = figure::clip(figure::SLASH)?;
    let player = trainer.figure(&mut workshop, (default(), BLUE_500), slash, 0.22..0.46)?;
    workshop.commands.entity(player).insert(Player);
    Ok(())
}

fn spawn_opponent(mut workshop: Workshop, mut trainer: Trainer) -> Result {
    let (place, parry) = (Transform::from_xyz(0.0, 0.0, -2.9), figure::clip(figure::PARRY)?);
    trainer.figure(&mut workshop, (place, ROSE_500), parry, 0.1..0.7).map(drop)
}

fn parry(
    player: Single<(&Transform, &Duelist), With<Player>>,
    opponent: Single<(&mut Transform, &mut Duelist), Without<Player>>,
    players: Query<&AnimationPlayer>,
) {
    let ((target, attacker), (mut place, mut opponent)) = (*player, opponent.into_inner());
    let away = place.translation - target.translation;
    place.look_to(away, Vec3::Y);
    opponent.wants_to_act = away.length() < 2.5 && !attacker.is_past_window(&players);
}

pub fn act(
    mut duelists: Query<&mut Duelist>,
    mut animators: Query<(&mut AnimationPlayer, &mut AnimationTransitions)>,
) {
    for mut duelist in &mut duelists {
        let Ok((mut player, mut transitions)) = animators.get_mut(duelist.animator) else {
            continue;
        };
        let is_acting = transitions.get_main_animation() == Some(ACTION.into());
        if is_acting && player.animation(ACTION.into()).is_none_or(|action| action.is_finished()) {
            transitions.play(&mut player, IDLE.into(), FADE).repeat();
        } else if !is_acting && duelist.wants_to_act {
            transitions.play(&mut player, ACTION.into(), FADE);
        }
        duelist.wants_to_act = false;
    }
}
