//! Two fighters who attack and parry with their arms, while their legs stand or run.

use std::ops::Range;
use std::time::Duration;

use bevy::animation::AnimationTargetId;
use bevy::color::palettes::tailwind::{BLUE_500, ROSE_500};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_bladetrace::HitStop;
use bevy_bladetrace::prelude::*;

use crate::figure::{self, Workshop};
use crate::rival::Method;

/// The nodes of a fighter's graph: three for its upper body, and two for the rest.
const IDLE: u32 = 1;
pub const ATTACK: u32 = 2;
pub const PARRY: u32 = 3;
const STAND: u32 = 4;
const RUN: u32 = 5;

const FADE: Duration = Duration::from_millis(100);
const SPEED: f32 = 2.5;
const PARRY_FRAMES: Range<f32> = 0.1..0.5;
/// The seconds from one fighter's attack to the other's.
const ROUND: f32 = 2.8;
pub const PLAYERS_PLACE: Transform = Transform::from_xyz(1.7, 0.0, 0.6);

#[derive(Component)]
pub struct Player;

/// It fights by itself.
#[derive(Component)]
pub struct Autopilot;

#[derive(Component)]
pub struct Duelist {
    pub weapon: Entity,
    pub shield: Option<Entity>,
    /// The entity with its `AnimationPlayer`.
    animator: Entity,
    window: Range<f32>,
    /// The action that it wants to begin, and how fast it wants to go, from -1 to 1.
    pub wish: Option<u32>,
    pub stride: f32,
    pace: f32,
}

impl Duelist {
    /// Whether its window is open as the frame ends, which is all that an animation event can tell.
    pub fn is_live(&self, players: &Query<&AnimationPlayer>) -> bool {
        self.time_in(ATTACK, players).is_some_and(|time| self.window.contains(&time))
    }

    pub fn is_parrying(&self, players: &Query<&AnimationPlayer>) -> bool {
        self.time_in(PARRY, players).is_some_and(|time| PARRY_FRAMES.contains(&time))
    }

    pub fn is_past_window(&self, players: &Query<&AnimationPlayer>) -> bool {
        self.time_in(ATTACK, players).is_none_or(|time| time >= self.window.end)
    }

    fn time_in(&self, action: u32, players: &Query<&AnimationPlayer>) -> Option<f32> {
        Some(players.get(self.animator).ok()?.animation(action.into())?.seek_time())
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
    /// `bones` has each bone with whether it is of the upper body.
    pub fn train(
        &mut self,
        [animator, weapon]: [Entity; 2],
        bones: impl IntoIterator<Item = (AnimationTargetId, bool)>,
        [idle, attack, parry, run]: [Handle<AnimationClip>; 4],
        window: Range<f32>,
    ) -> Duelist {
        let seconds = |times: &Range<f32>| f64::from(times.start)..f64::from(times.end);
        self.windows.add(&attack, Swing::during(seconds(&window)));
        self.windows.add_parry(&parry, seconds(&PARRY_FRAMES));
        let mut graph = AnimationGraph::new();
        for (bone, is_upper) in bones {
            graph.add_target_to_mask_group(bone, is_upper.into());
        }
        for (clip, mask) in [(&idle, 1), (&attack, 1), (&parry, 1), (&idle, 2), (&run, 2)] {
            graph.add_clip_with_mask(clip.clone(), mask, 1.0, graph.root);
        }
        let (mut player, mut transitions) =
            (AnimationPlayer::default(), AnimationTransitions::new());
        transitions.play(&mut player, IDLE.into(), Duration::ZERO).repeat();
        let graph = AnimationGraphHandle(self.graphs.add(graph));
        self.commands.entity(animator).insert((player, transitions, graph));
        Duelist { weapon, shield: None, animator, window, wish: None, stride: 0.0, pace: 0.0 }
    }

    fn figure(
        &mut self,
        workshop: &mut Workshop,
        place: Transform,
        color: Srgba,
    ) -> Result<Entity> {
        let root = workshop.commands.spawn((Owner::default(), place, Visibility::default())).id();
        let [sword, shield] = workshop.figure(root, color.into());
        let clips = figure::clips()?.map(|clip| self.clips.add(clip));
        let duelist = self.train([root, sword], figure::bones(), clips, 0.22..0.46);
        let duelist = Duelist { shield: Some(shield), ..duelist };
        Ok(workshop.commands.entity(root).insert((duelist, Autopilot)).id())
    }
}

pub fn plugin(app: &mut App) {
    // The other methods would gain from a blade that is held on its contact.
    let is_ours = resource_equals(Method::Bladetrace);
    app.add_systems(Startup, spawn_opponent)
        .add_systems(Update, (decide, act).chain())
        .add_observer(
            (|hit: On<Hit>, mut commands: Commands| freeze(&hit, 0.12, &mut commands))
                .run_if(is_ours),
        )
        .add_observer(|block: On<Blocked>, mut commands: Commands| {
            freeze(&block, 0.25, &mut commands)
        });
}

fn freeze(strike: &bevy_bladetrace::Strike, seconds: f64, commands: &mut Commands) {
    for fighter in [strike.attacker, strike.victim] {
        commands.entity(fighter).insert(HitStop(seconds));
    }
}

pub fn spawn_player(mut workshop: Workshop, mut trainer: Trainer) -> Result {
    let player = trainer.figure(&mut workshop, PLAYERS_PLACE, BLUE_500)?;
    workshop.commands.entity(player).insert(Player);
    Ok(())
}

fn spawn_opponent(mut workshop: Workshop, mut trainer: Trainer) -> Result {
    trainer.figure(&mut workshop, Transform::from_xyz(-1.0, 0.0, 0.6), ROSE_500).map(drop)
}

/// Both back off, and then one runs in to attack. The other parries in two rounds of three.
fn decide(
    mut duelists: Query<(&mut Transform, &mut Duelist, Has<Autopilot>, Has<HitStop>)>,
    players: Query<&AnimationPlayer>,
    time: Res<Time>,
) {
    let (round, phase) = ((time.elapsed_secs() / ROUND) as usize, time.elapsed_secs() % ROUND);
    let sides = duelists
        .iter()
        .map(|(place, own, ..)| (own.weapon, place.translation, own.is_past_window(&players)));
    let mut sides: Vec<_> = sides.collect();
    sides.sort_by_key(|side| side.0);
    for (mut place, mut own, is_automatic, is_frozen) in &mut duelists {
        let Some(&(_, foe, is_harmless)) = sides.iter().find(|side| side.0 != own.weapon) else {
            continue;
        };
        if !is_automatic || is_frozen {
            continue;
        }
        let away = place.translation - foe;
        place.look_to(away, Vec3::Y);
        let is_charging = sides[round % 2].0 == own.weapon && phase > 1.0;
        own.stride = match away.length() {
            ..3.2 if phase < 0.8 => -0.6,
            1.3.. if is_charging => 1.0,
            _ => 0.0,
        };
        if is_charging && phase < 2.2 && away.length() < 2.2 {
            own.wish = Some(ATTACK);
        } else if !is_harmless && round % 3 != 2 {
            own.wish = Some(PARRY);
        }
    }
}

pub fn act(
    mut duelists: Query<(&mut Transform, &mut Duelist), Without<HitStop>>,
    mut animators: Query<(&mut AnimationPlayer, &mut AnimationTransitions)>,
    time: Res<Time>,
) {
    for (mut place, mut own) in &mut duelists {
        let Ok((mut player, mut transitions)) = animators.get_mut(own.animator) else { continue };
        let most = 8.0 * time.delta_secs();
        own.pace += (own.stride - own.pace).clamp(-most, most);
        let step = place.back() * SPEED * own.pace * time.delta_secs();
        place.translation = (place.translation + step).clamp_length_max(4.2);
        player.play(STAND.into()).repeat().set_weight(1.0 - own.pace.abs());
        player.play(RUN.into()).repeat().set_weight(own.pace.abs()).set_speed(own.pace.signum());

        let action = transitions.get_main_animation().filter(|&main| main != IDLE.into());
        match (action.and_then(|action| player.animation(action)), own.wish.take()) {
            (Some(action), _) if action.is_finished() => {
                transitions.play(&mut player, IDLE.into(), FADE).repeat();
            }
            (None, Some(wish)) => _ = transitions.play(&mut player, wish.into(), FADE),
            _ => {}
        }
    }
}
