//! Hit-stop: has a player lose just the time that its follower says.

use bevy::prelude::*;
use bevy::reflect::GetPath;

use super::character::Characters;
use super::snapshot::{Played, Snapshot, Snapshots, has_advanced};
use crate::fault::Faults;
use crate::{BakedPlayer, Combat, FaultCause, HitStop};

pub(super) type Animator =
    (&'static mut AnimationPlayer, Option<&'static mut AnimationTransitions>);
type Borrowed<'a> = (&'a mut AnimationPlayer, Option<&'a mut AnimationTransitions>);

/// Asks for how long each held `AnimationPlayer` is to animate.
pub(crate) fn plan(
    mut characters: ResMut<Characters>,
    mut snapshots: ResMut<Snapshots>,
    combat: Res<Combat>,
) {
    for own in characters.values_mut().take_while(|_| !combat.stops.is_empty()) {
        if own.file.is_none() && own.state.root.held_until.is_some() {
            snapshots.entry(own.player).or_default().run =
                own.follower.seconds(&combat.world, combat.end).ok();
        }
    }
}

/// Has a player that Bevy is about to advance by a `whole` frame gain only `run` seconds.
pub(super) fn slow(
    own: &mut Snapshot,
    (player, transitions): Borrowed,
    run: f64,
    whole: f64,
) -> Result<(), FaultCause> {
    for (&node, active) in player.playing_animations_mut().filter(|_| whole > 0.0) {
        own.speeds.push((node, active.speed()));
        active.set_speed(active.speed() * (run / whole) as f32);
    }
    let Some(transitions) = transitions else { return Ok(()) };
    own.fades.iter().try_for_each(|fade| fade.set(transitions, run - whole, None))
}

/// Keeps Bevy from firing again the animation events of what a hit-stop took back.
pub(super) fn mute(
    clip: &mut Played,
    player: &mut AnimationPlayer,
    run: f64,
) -> Result<(), FaultCause> {
    let Some(active) = player.animation_mut(clip.node).filter(|active| has_advanced(active)) else {
        return Ok(());
    };
    let (time, speed, muted) = (active.seek_time(), active.speed(), clip.repeats.min(run));
    clip.repeats -= muted;
    let from = active.last_seek_time().unwrap_or(time);
    let (mut since, lap) = (from + speed * muted as f32, from + speed * run as f32 - time);
    let mut wraps = active.just_completed() && !active.is_finished();
    if wraps && (0.0..lap.abs()).contains(&(since - lap)) {
        (since, wraps) = (since - lap, false);
        *active.path_mut("just_completed")? = false;
    }
    // Bevy fires those from the time before the last seek on, which must not be the later one.
    active
        .set_seek_time(if wraps || (time - since) * speed > 0.0 { since } else { time })
        .seek_to(time);
    Ok(())
}

/// Takes back the last seconds of the frame, but for clips that an observer has set since.
fn take_back(
    own: &mut Snapshot,
    (player, transitions): Borrowed,
    seconds: f64,
    duration: impl Fn(AnimationNodeIndex) -> Option<f32>,
) -> Result<(), FaultCause> {
    let kept = (own.played - seconds).max(0.0);
    if let Some(transitions) = transitions {
        for (place, fade) in own.fades.iter().filter(|fade| fade.seconds > kept).enumerate() {
            let is_over =
                |clip: &&Played| clip.node == fade.node && !player.is_playing_animation(fade.node);
            let expired = own.clips.iter().find(is_over).filter(|clip| clip.active.weight() == 0.0);
            expired.into_iter().for_each(|clip| *player.play(fade.node) = clip.active);
            fade.set(transitions, kept, expired.map(|_| place))?;
        }
    }
    for clip in own.clips.iter_mut().filter(|clip| has_advanced(&clip.active)) {
        let (Some(active), Some(duration)) = (player.animation_mut(clip.node), duration(clip.node))
        else {
            continue;
        };
        let from =
            clip.active.last_seek_time().filter(|_| active.seek_time() == clip.active.seek_time());
        let Some(from) =
            from.filter(|_| active.elapsed() == clip.active.elapsed() && duration > 0.0)
        else {
            continue;
        };
        let time = from + clip.active.speed() * kept as f32;
        active.set_seek_time(if clip.loops() { time.rem_euclid(duration) } else { time });
        clip.repeats += seconds;
        if clip.active.just_completed() && (0.0..duration).contains(&time) {
            *active.path_mut("completions")? = active.completions().saturating_sub(1);
            // A loop's seam is told with its events, once. An end is told when it comes.
            *active.path_mut::<bool>("just_completed")? &= clip.loops();
        }
    }
    Ok(())
}

/// Puts players back to a hit-stop that began in this frame, and ends those that are over.
pub(crate) fn rewind(
    (mut snapshots, mut characters, mut combat): (
        ResMut<Snapshots>,
        ResMut<Characters>,
        ResMut<Combat>,
    ),
    (mut players, mut baked): (Query<Animator>, Query<&mut BakedPlayer>),
    (graphs, clips): (Option<Res<Assets<AnimationGraph>>>, Option<Res<Assets<AnimationClip>>>),
    (mut commands, mut faults): (Commands, Faults),
) {
    let Combat { world, stops, end, .. } = &mut *combat;
    let mut last = None;
    for own in characters.values_mut().take_while(|_| !stops.is_empty()) {
        let Some(until) = own.state.root.held_until else { continue };
        own.state.root.held_until = Some(until).filter(|until| until > end);
        let seconds = own.follower.rewind(world).unwrap_or(0.0);
        if last.replace(own.player) == Some(own.player) || seconds < 1e-9 {
            continue;
        } else if own.file.is_some() {
            baked.get_mut(own.player).into_iter().for_each(|mut player| player.take_back(seconds));
        } else if let (Ok((mut player, mut transitions)), Some(snapshot)) =
            (players.get_mut(own.player), snapshots.get_mut(&own.player))
        {
            let graph = graphs.as_ref().and_then(|graphs| graphs.get(snapshot.graph));
            let duration = |node| match &graph?.get(node)?.node_type {
                AnimationNodeType::Clip(clip) => Some(clips.as_ref()?.get(clip)?.duration()),
                _ => None,
            };
            let result =
                take_back(snapshot, (&mut player, transitions.as_deref_mut()), seconds, duration);
            snapshot.check(own.player, result, &mut faults);
        }
    }
    for (entity, _) in stops.extract_if(.., |_, until| until <= end) {
        commands.entity(entity).try_remove::<HitStop>();
    }
}
