//! Random scripts for Bevy's player, against the poses that Bevy gives at 2,000 fps without the plugin.
//!
//! What an animation event starts begins on a frame. So each run notes when it did what, and the reference does that.
//! Set `SEED` to a number for other scripts.

use std::f32::consts::PI;
use std::time::Duration;

use bevy::animation::{ActiveAnimation, AnimatedBy};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy_bladetrace::prelude::*;

use crate::stage::*;

/// The scripts at each rate. They act five times a second.
const SCRIPTS: usize = 10;
const FRAME_RATES: [u32; 4] = [5, 20, 50, 250];
/// Times are counted in the reference's frames.
const FINE: u32 = 2000;
const END: u32 = 4800;
const BALLS: [f32; 5] = [-0.93, -0.41, 0.07, 0.52, 0.88];
/// The duration and the window of each node but the root: an idle, a slash and a backhand.
const CLIPS: [(f32, [f32; 2]); 3] =
    [(0.75, [0.0; 2]), (0.425, [0.047, 0.353]), (0.575, [0.083, 0.509])];

#[derive(Clone, Copy, Debug)]
enum Act {
    Play { node: u32, fade: f32, speed: f32, repeats: bool },
    Speed(f32),
    Pause(bool),
    Correct(f32),
    Seek(f32),
    Stop,
}

/// What a fighter has done, and when.
#[derive(Component, Clone, Default, Debug)]
struct Done(Vec<(u32, Act)>);

struct Dice(u64);

impl Dice {
    fn roll(&mut self, least: f32, most: f32) -> f32 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (most - least) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }
}

fn clips() -> [AnimationClip; 3] {
    [
        turning(CLIPS[0].0, |time| 0.3 * ops::sin(2.0 * PI * time / 0.75)),
        turning(CLIPS[1].0, |time| 6.6 * time - 1.4),
        turning(CLIPS[2].0, |time| 1.3 - 4.5 * time),
    ]
}

fn main_clip(fighter: EntityRef) -> Option<(usize, ActiveAnimation)> {
    let node = fighter.get::<AnimationTransitions>()?.get_main_animation()?;
    Some((node.index() - 1, *fighter.get::<AnimationPlayer>()?.animation(node)?))
}

fn has_wrapped(active: &ActiveAnimation) -> bool {
    active.just_completed() && !active.is_finished() && !active.is_paused()
}

fn act(mut fighter: EntityWorldMut, now: u32, act: Act) {
    fighter.get_mut::<Done>().unwrap().0.push((now, act));
    let mut transitions = fighter.get::<AnimationTransitions>().unwrap().clone();
    let (main, mut player) =
        (transitions.get_main_animation(), fighter.get_mut::<AnimationPlayer>().unwrap());
    match (act, main.and_then(|node| player.animation_mut(node))) {
        (Act::Play { node, fade, speed, repeats }, _) => {
            use bevy::animation::RepeatAnimation::{Forever, Never};
            let active = transitions.play(&mut player, node.into(), Duration::from_secs_f32(fade));
            active.resume().set_speed(speed).set_repeat(if repeats { Forever } else { Never });
        }
        (_, None) => {}
        (Act::Speed(speed), Some(active)) => _ = active.set_speed(speed),
        (Act::Pause(true), Some(active)) => _ = active.pause(),
        (Act::Pause(false), Some(active)) => _ = active.resume(),
        (Act::Correct(by) | Act::Seek(by), Some(active)) => {
            _ = active.set_seek_time(active.seek_time() + by)
        }
        (Act::Stop, _) => _ = player.stop(main.unwrap()),
    }
    *fighter.get_mut().unwrap() = transitions;
}

fn choose(dice: &mut Dice, fighter: EntityRef, now: u32) -> Option<Act> {
    let (kind, speed) = (dice.roll(0.0, 10.0), dice.roll(0.5, 1.5));
    let (node, fade) = (dice.roll(1.7, 4.0) as u32, dice.roll(-0.15, 0.35).max(0.0));
    let play = Act::Play { node, fade, speed, repeats: dice.roll(0.0, 1.0) < 0.25 };
    let Some((clip, active)) = main_clip(fighter).filter(|own| !own.1.is_finished()) else {
        return Some(play);
    };
    let lands = |by: &f32| (0.0..CLIPS[clip].0).contains(&(active.seek_time() + by));
    // A correction is spread over its frame. Only where one clip has been playing does that pass the same poses.
    let is_calm = fighter.get::<AnimationPlayer>()?.playing_animations().count() == 1
        && fighter.get::<Done>()?.0.iter().all(|&(time, act)| match act {
            Act::Play { fade, .. } => (now - time) as f32 > (fade + 0.19) * FINE as f32,
            _ => now - time >= FINE / 5,
        });
    let (near, far) =
        (dice.roll(-0.08, 0.08), dice.roll(0.12, 0.3) * dice.roll(-1.0, 1.0).signum());
    match kind as u32 {
        _ if active.is_paused() && kind > 1.0 => Some(Act::Pause(false)),
        0..2 => Some(play),
        2 => Some(if speed < 0.8 { Act::Stop } else { Act::Speed(speed) }),
        3 => Some(Act::Pause(true)),
        4..6 if active.repeat_mode() == default() => Some(far).filter(lands).map(Act::Seek),
        _ => Some(near).filter(lands).filter(|_| is_calm).map(Act::Correct),
    }
}

/// For each script: what it did, and its hits as their times and balls.
fn play(fps: u32) -> Vec<(Done, Vec<(f64, usize)>)> {
    let mut stage = Stage::new(fps.into());
    let combo = |node, fade| {
        move |commands: &mut Commands, entity: Entity, _, weight: f32| {
            commands.queue(move |world: &mut World| {
                let now =
                    (world.resource::<Time>().elapsed_secs_f64() * f64::from(FINE)).round() as u32;
                let fighter = world.get::<AnimatedBy>(entity).map_or(entity, |by| by.0);
                if weight == 1.0 {
                    act(
                        world.entity_mut(fighter),
                        now,
                        Act::Play { node, fade, speed: 1.0, repeats: false },
                    );
                }
            });
        }
    };
    let seed: u64 = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    let mut clips = clips();
    clips[1].add_event_fn(0.33, combo(3, 0.0));
    clips[2].add_event_fn_to_target(bone("arm"), 0.47, combo(2, 0.09));
    let clips = clips.map(|clip| stage.add(clip));
    for (clip, (_, [start, end])) in clips.iter().zip(CLIPS).skip(1) {
        stage.windows().add(clip, Swing::during(start.into()..end.into()));
    }
    let mut cast = Vec::from_iter((0..SCRIPTS).map(|script| {
        let (root, balls) =
            (stage.swordsman(&clips.each_ref()).root, BALLS.map(|angle| stage.ball(angle)));
        stage.entity(root).insert((AnimationTransitions::new(), Done::default()));
        for entity in balls.into_iter().chain([root]) {
            stage.get::<Transform>(entity).translation.y = script as f32;
        }
        (root, balls, Dice(seed << 48 | u64::from(fps) << 32 | script as u64))
    }));
    (0..2).for_each(|_| stage.advance(0.0));
    for now in (0..END).step_by((FINE / fps) as usize) {
        for (root, _, dice) in cast.iter_mut().filter(|_| now % (FINE / 5) == 0) {
            let chosen = choose(dice, stage.world().entity(*root), now);
            chosen.into_iter().for_each(|chosen| act(stage.entity(*root), now, chosen));
        }
        stage.advance(f64::from(fps).recip());
    }
    assert_eq!(stage.faults(), []);
    Vec::from_iter(cast.iter().map(|(root, balls, _)| {
        let hits = stage.all::<Hit>().iter().filter(|hit| hit.attacker == *root);
        let hits = hits.map(|hit| {
            (hit.contact.time, balls.iter().position(|&ball| ball == hit.target).unwrap())
        });
        (stage.world().get::<Done>(*root).unwrap().clone(), hits.collect())
    }))
}

/// Finds one fighter's hits from the angle of its arm.
#[derive(Default)]
struct Referee {
    /// The arm's angle and the main clip's time, unless they have jumped since.
    last: Option<[f32; 2]>,
    spent: [bool; BALLS.len()],
    hits: Vec<(f64, usize)>,
}

impl Referee {
    fn hear(&mut self, act: Act, fighter: EntityRef) {
        let is_before_window =
            main_clip(fighter).is_some_and(|(clip, own)| own.seek_time() <= CLIPS[clip].1[0]);
        if matches!(act, Act::Play { .. }) || matches!(act, Act::Seek(..0.0) if is_before_window) {
            self.spent = default();
        }
        self.last = self
            .last
            .filter(|_| !matches!(act, Act::Play { .. } | Act::Seek(_) | Act::Correct(..0.0)));
    }

    fn watch(&mut self, now: u32, fighter: EntityRef, arm: Quat) {
        let mut all = fighter.get::<AnimationPlayer>().unwrap().playing_animations();
        self.last = self.last.filter(|_| !all.any(|(_, own)| has_wrapped(own)));
        let Some((clip, active)) = main_clip(fighter) else { return };
        let to = [2.0 * ops::atan(arm.y / arm.w), active.seek_time()];
        if has_wrapped(&active) {
            self.spent = default();
        }
        let from = self.last.replace(to).unwrap_or(to);
        let steps = (((to[0] - from[0]).abs() / 5e-4) as u16).max(1);
        for share in (1..=steps).map(|step| f32::from(step) / f32::from(steps)) {
            let ([angle, time], [start, end]) =
                ([0, 1].map(|i| from[i].lerp(to[i], share)), CLIPS[clip].1);
            for (ball, at) in BALLS.iter().enumerate().filter(|_| (start..end).contains(&time)) {
                if f64::from(angle - at).abs() <= LEAD
                    && !std::mem::replace(&mut self.spent[ball], true)
                {
                    self.hits.push(((f64::from(now) + f64::from(share)) / f64::from(FINE), ball));
                }
            }
        }
    }
}

fn reference(scripts: &[&Done]) -> Vec<Vec<(f64, usize)>> {
    let mut app = App::new();
    app.add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        AssetPlugin::default(),
        AnimationPlugin,
    ))
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FINE));
    let world = app.world_mut();
    let graph = AnimationGraph::from_clips(clips().map(|clip| world.add_asset(clip))).0;
    let graph = AnimationGraphHandle(world.add_asset(graph));
    let mut cast = Vec::from_iter(scripts.iter().map(|_| {
        let root = world
            .spawn((
                AnimationPlayer::default(),
                AnimationTransitions::new(),
                graph.clone(),
                Done::default(),
            ))
            .id();
        (
            root,
            world.spawn((Transform::default(), bone("arm"), AnimatedBy(root))).id(),
            Referee::default(),
        )
    }));
    (0..2).for_each(|_| app.update());
    for now in 0..END {
        for ((root, _, referee), script) in cast.iter_mut().zip(scripts) {
            for &(_, own) in script.0.iter().filter(|own| own.0 == now) {
                act(app.world_mut().entity_mut(*root), now, own);
                referee.hear(own, app.world().entity(*root));
            }
        }
        app.update();
        for (root, arm, referee) in &mut cast {
            referee.watch(
                now,
                app.world().entity(*root),
                app.world().get::<Transform>(*arm).unwrap().rotation,
            );
        }
    }
    cast.into_iter().map(|own| own.2.hits).collect()
}

#[test]
fn random_scripts_land_the_hits_of_bevys_own_poses_each_once() {
    let runs = Vec::from_iter(
        FRAME_RATES.into_iter().flat_map(|fps| play(fps).into_iter().map(move |run| (fps, run))),
    );
    let scripts = Vec::from_iter(runs.iter().map(|(_, (done, _))| done));
    let (mut count, mut wrong) = (0, 0);
    for ((fps, (done, found)), expected) in runs.iter().zip(reference(&scripts)) {
        let frame = f64::from(*fps).recip();
        let is_same = |(own, real): (&(f64, usize), &(f64, usize))| {
            let is_corrected = done.0.iter().any(|&(start, act)| {
                matches!(act, Act::Correct(_))
                    && (0.0..frame).contains(&(real.0 - f64::from(start) / f64::from(FINE)))
            });
            own.1 == real.1 && (own.0 - real.0).abs() < if is_corrected { frame } else { 1e-3 }
        };
        count += expected.len();
        if found.len() != expected.len() || !found.iter().zip(&expected).all(is_same) {
            println!("at {fps} fps, {done:?}\n gave {found:.4?}\n  not {expected:.4?}");
            wrong += 1;
        }
    }
    assert_eq!(wrong, 0);
    let acts = || scripts.iter().flat_map(|done| &done.0);
    let corrections = acts().filter(|own| matches!(own.1, Act::Correct(_))).count();
    let seeks = acts().filter(|own| matches!(own.1, Act::Seek(_))).count();
    let combos = acts().filter(|own| own.0 % (FINE / 5) != 0).count();
    println!(
        "{count} hits, {corrections} corrections, {seeks} seeks, {combos} combos between the script's times"
    );
    assert!(count > 20 * SCRIPTS && corrections.min(seeks).min(combos) > SCRIPTS);
}
