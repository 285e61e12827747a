//! What each `AnimationPlayer` did in this frame.
//!
//! It is noted as Bevy poses the bones. After that, observers of animation events may change the player, and what
//! they do shows only in the next frame.

use bevy::animation::{ActiveAnimation, RepeatAnimation};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;

use super::character::Playback;
use super::fades::{self, Fade};
use super::holds::{self, Animator};
use crate::FaultCause;
use crate::fault::Faults;

#[derive(Resource, Default, Deref, DerefMut)]
pub(crate) struct Snapshots(EntityHashMap<Snapshot>);

#[derive(Default)]
pub(crate) struct Snapshot {
    pub(super) graph: AssetId<AnimationGraph>,
    pub(super) has_new_graph: bool,
    pub(super) clips: Vec<Played>,
    pub(super) fades: Vec<Fade>,
    /// In a hit-stop: the seconds for which it animates, and its clips' own speeds meanwhile.
    pub(super) run: Option<f64>,
    pub(super) speeds: Vec<(AnimationNodeIndex, f32)>,
    /// The seconds for which it has animated.
    pub(super) played: f64,
    has_fault: bool,
}

/// A clip that Bevy has just advanced.
#[derive(Clone, Copy)]
pub(crate) struct Played {
    pub(super) node: AnimationNodeIndex,
    pub active: ActiveAnimation,
    /// For how many more seconds it plays what a hit-stop took back.
    pub repeats: f64,
    last_weight: f32,
    is_restarted: bool,
    /// It has been taken off the player since the last frame.
    is_stopped: bool,
    /// It is the main animation of the player's transitions, or has been left by them.
    is_main: bool,
    is_left: bool,
}

/// Whether Bevy has moved it on in this frame.
pub(super) fn has_advanced(active: &ActiveAnimation) -> bool {
    !active.is_paused() && (!active.is_finished() || active.just_completed())
}

impl Snapshot {
    /// Reports the first fault only, as it would come in each frame.
    pub(super) fn check(
        &mut self,
        player: Entity,
        result: Result<(), FaultCause>,
        faults: &mut Faults,
    ) {
        if let Err(cause) = result
            && !std::mem::replace(&mut self.has_fault, true)
        {
            faults.report(player, cause);
        }
    }
}

impl Played {
    /// Its times and weights, if it has a say in this frame. Its node has this weight in the graph.
    pub(super) fn playback(&self, fades: &[Fade], duration: f32, factor: f64) -> Option<Playback> {
        let Self { node, ref active, is_restarted, is_stopped, is_main, is_left, .. } = *self;
        let is_faded = is_main || fades.iter().any(|fade| fade.node == node);
        (is_faded || active.weight() > 0.0 || self.last_weight > 0.0).then_some(())?;
        // Looping a single pose takes Bevy's time to NaN.
        let moves = has_advanced(active) && !is_stopped && duration > 0.0 && active.speed() != 0.0;
        let weight = (f64::from(active.weight()) * factor).max(0.0);
        let keys = if is_faded && !is_stopped {
            fades::weights(fades, node).map(|(time, own)| (time, (own * factor).max(0.0))).collect()
        } else {
            Vec::from_iter((is_restarted || is_stopped || is_left).then_some((0.0, weight)))
        };
        let settled = if is_main { factor } else { weight * f64::from(!is_left) };
        Some(Playback {
            time: if duration > 0.0 { active.seek_time().into() } else { 0.0 },
            from: active.last_seek_time().filter(|_| moves).map(f64::from),
            speed: if moves { active.speed().into() } else { 0.0 },
            looped: self.loops(),
            weight,
            keys,
            is_restarted,
            is_leaving: is_left || is_stopped,
            rank: settled * f64::from(has_advanced(active) || !active.is_finished()),
            stays: is_main || active.weight() > 0.0,
            ..default()
        })
    }

    /// Whether the lap under way at the frame's start is not the last.
    pub(super) fn loops(&self) -> bool {
        let has_lapped = self.active.just_completed() && !self.active.is_paused();
        match self.active.repeat_mode() {
            RepeatAnimation::Never => false,
            RepeatAnimation::Count(laps) => {
                self.active.completions() + u32::from(!has_lapped) < laps
            }
            RepeatAnimation::Forever => true,
        }
    }
}

/// Runs before Bevy advances its players.
pub(crate) fn before(
    (mut snapshots, time): (ResMut<Snapshots>, Res<Time>),
    (mut players, mut faults): (Query<(Entity, Animator)>, Faults),
) {
    snapshots.retain(|&entity, _| players.contains(entity));
    for (entity, (mut player, mut transitions)) in &mut players {
        let own = snapshots.entry(entity).or_default();
        own.fades.clear();
        let read =
            transitions.as_deref().map_or(Ok(Vec::new()), fades::read).and_then(|mut fades| {
                fades.retain(|fade| fade.seconds > 0.0 && player.is_playing_animation(fade.node));
                own.fades = fades;
                let Some(run) = own.run else { return Ok(()) };
                holds::slow(
                    own,
                    (&mut player, transitions.as_deref_mut()),
                    run,
                    time.delta_secs_f64(),
                )
            });
        own.check(entity, read, &mut faults);
    }
}

/// Runs after Bevy has advanced its players, and before it poses the bones and fires animation events.
pub(crate) fn after(
    (mut snapshots, time, mut faults): (ResMut<Snapshots>, Res<Time>, Faults),
    mut players: Query<(Entity, Animator, &AnimationGraphHandle)>,
    mut old: Local<Vec<Played>>,
) {
    for (entity, (mut player, transitions), graph) in &mut players {
        let own = snapshots.entry(entity).or_default();
        for (node, speed) in own.speeds.drain(..) {
            player.animation_mut(node).map(|active| active.set_speed(speed));
        }
        own.has_new_graph = std::mem::replace(&mut own.graph, graph.id()) != graph.id();
        old.clear();
        old.extend(own.clips.drain(..).filter(|clip| !clip.is_stopped));
        let main = transitions.and_then(|own| own.get_main_animation());
        for (&node, &active) in player.playing_animations() {
            let last = old.iter().find(|last| last.node == node);
            let gained = if has_advanced(&active) { time.delta_secs() } else { 0.0 };
            let same = last.filter(|last| active.elapsed() >= last.active.elapsed() + gained);
            let is_main = main == Some(node);
            let is_fading = own.fades.iter().any(|fade| fade.node == node);
            own.clips.push(Played {
                node,
                active,
                repeats: same.map_or(0.0, |last| last.repeats),
                last_weight: last.map_or(0.0, |last| last.active.weight()),
                is_restarted: same.is_none(),
                is_stopped: false,
                is_main,
                is_left: !is_main
                    && (is_fading || same.is_some_and(|last| last.is_left || last.is_main)),
            });
        }
        // Bevy stops a clip between frames, never inside one. A last report with no weight says so.
        for mut last in old.drain(..).filter(|last| !player.is_playing_animation(last.node)) {
            last.last_weight = last.active.weight();
            last.active.set_weight(0.0);
            own.clips.push(Played {
                is_stopped: true,
                is_restarted: false,
                is_main: false,
                ..last
            });
        }
        let run = own.run.take().unwrap_or(time.delta_secs_f64());
        let mut repeating = own.clips.iter_mut().filter(|clip| clip.repeats > 0.0);
        let muted = repeating.try_for_each(|clip| holds::mute(clip, &mut player, run));
        own.check(entity, muted, &mut faults);
        own.played = run;
    }
}
