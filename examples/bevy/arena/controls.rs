//! The keys, the frame rate and the text.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_bladetrace::HitStop;

use crate::duel::{self, Autopilot, Duelist, Player};
use crate::rival::{Method, Score};

const RATES: [u32; 7] = [5, 10, 15, 30, 60, 120, 240];
const KEYS: &str =
    "WASD run   Space attack   E parry   Up/Down frame rate   1 2 3 method   P pause";

/// A place in [`RATES`].
#[derive(Resource)]
struct Rate(usize);

pub fn plugin(app: &mut App) {
    let text = |mut commands: Commands| {
        let corner = Node { left: px(16), top: px(12), ..default() };
        commands.spawn((Text::default(), TextFont::from_font_size(18.0), corner));
    };
    app.insert_resource(Rate(3))
        .add_systems(Startup, text)
        .add_systems(Update, (steer.before(duel::act), choose, describe))
        .add_systems(Last, pace);
}

/// The player fights by itself until one of its keys is pressed.
fn steer(
    player: Single<
        (Entity, &mut Transform, &mut Duelist, Has<Autopilot>),
        (With<Player>, Without<HitStop>),
    >,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut commands: Commands,
) {
    use KeyCode::{KeyA, KeyD, KeyE, KeyS, KeyW, Space};
    let (entity, mut place, mut duelist, is_automatic) = player.into_inner();
    // At 5 fps, a key can go down and up between two frames.
    let is_down = |key| keys.pressed(key) || keys.just_pressed(key);
    if is_automatic && ![KeyW, KeyA, KeyS, KeyD, KeyE, Space].into_iter().any(is_down) {
        return;
    }
    commands.entity(entity).remove::<Autopilot>();
    let axis = |more, less| f32::from(is_down(more)) - f32::from(is_down(less));
    place.rotate_y(3.0 * axis(KeyA, KeyD) * time.delta_secs());
    duelist.stride = axis(KeyW, KeyS);
    duelist.wish = is_down(Space).then_some(duel::ATTACK).or(is_down(KeyE).then_some(duel::PARRY));
}

fn choose(
    keys: Res<ButtonInput<KeyCode>>,
    mut rate: ResMut<Rate>,
    mut method: ResMut<Method>,
    mut score: ResMut<Score>,
    mut time: ResMut<Time<Virtual>>,
) {
    let before = (rate.0, *method);
    for key in keys.get_just_pressed() {
        match key {
            KeyCode::ArrowUp => rate.0 = (rate.0 + 1).min(RATES.len() - 1),
            KeyCode::ArrowDown => rate.0 = rate.0.saturating_sub(1),
            KeyCode::Digit1 => *method = Method::Overlap,
            KeyCode::Digit2 => *method = Method::Bezier,
            KeyCode::Digit3 => *method = Method::Bladetrace,
            KeyCode::KeyP if time.is_paused() => time.unpause(),
            KeyCode::KeyP => time.pause(),
            _ => {}
        }
    }
    if before != (rate.0, *method) {
        *score = default();
    }
}

/// Each frame stands for the same time, so a machine that cannot keep up shows slow motion.
fn pace(rate: Res<Rate>, mut clock: ResMut<TimeUpdateStrategy>, mut last: Local<Option<Instant>>) {
    let frame = Duration::from_secs(1) / RATES[rate.0];
    *clock = TimeUpdateStrategy::ManualDuration(frame);
    std::thread::sleep(frame.saturating_sub(last.map_or(frame, |last| last.elapsed())));
    *last = Some(Instant::now());
}

fn describe(
    mut text: Single<&mut Text>,
    (rate, method, score): (Res<Rate>, Res<Method>, Res<Score>),
    frozen: Query<(), With<HitStop>>,
) {
    let Score { hits, lost, ghosts, parries, .. } = *score;
    text.0 = format!(
        "{} at {} fps   {}\nYour hits lost: {lost} of {hits}   Ghost hits: {ghosts}   Parries: {parries}\n{KEYS}",
        method.name(),
        RATES[rate.0],
        if frozen.is_empty() { "" } else { "HIT-STOP" },
    );
}
