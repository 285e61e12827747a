//! Reads each animation player once a frame, for all the colliders that it moves.

use bevy::animation::graph::AnimationNodeType;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::reflect::ReflectRef;

use super::library::{Clip, Library};
use super::playhead::Playhead;
use super::rig::{Rig, Rigs};
use crate::fault::Faults;
use crate::reading::Reading;
use crate::{BakedCharacter, BakedPlayer, Combat, FaultCause, HitWindows};

/// A node's weight and mask, with those of the nodes above it.
fn influence(graph: &AnimationGraph, node: AnimationNodeIndex) -> (f32, u64) {
    let parent = |&node: &AnimationNodeIndex| {
        let edges = if node == graph.root { &[] } else { graph.graph.raw_edges() };
        edges.iter().find(|edge| edge.target() == node).map(|edge| edge.source())
    };
    std::iter::successors(Some(node), parent)
        .take(graph.graph.node_count())
        .filter_map(|node| graph.get(node))
        .fold((1.0, 0), |(weight, mask), node| (weight * node.weight, mask | node.mask))
}

/// The seconds that the longest transition has still to run. Bevy shows this only by reflection.
fn fade_left(transitions: &AnimationTransitions) -> Option<f32> {
    let list = transitions.field("transitions")?.reflect_ref().as_list().ok()?;
    let seconds = |transition: &dyn PartialReflect| {
        let ReflectRef::Struct(fields) = transition.reflect_ref() else { return None };
        let number = |name| fields.field(name)?.try_downcast_ref::<f32>();
        Some(number("current_weight")? / number("weight_decline_per_sec")?)
    };
    list.iter().filter_map(seconds).reduce(f32::max)
}

/// Runs before Bevy animates, since a transition that ends inside a frame leaves no trace.
pub(crate) fn note_fades(mut rigs: ResMut<Rigs>, transitions: Query<&AnimationTransitions>) {
    for rig in rigs.0.values_mut() {
        let transitions = rig.player.and_then(|player| transitions.get(player).ok());
        rig.fade_left = transitions.and_then(fade_left).unwrap_or(0.0).into();
    }
}

#[derive(SystemParam)]
pub(crate) struct Players<'w, 's> {
    bevy: Query<
        'w,
        's,
        (
            &'static AnimationPlayer,
            &'static AnimationGraphHandle,
            Option<&'static AnimationTransitions>,
        ),
    >,
    baked: Query<'w, 's, (&'static mut BakedPlayer, &'static BakedCharacter)>,
    library: Library<'w>,
    windows: Res<'w, HitWindows>,
    faults: Faults<'w, 's>,
}

impl Players<'_, '_> {
    fn read_bevy(&self, rig: &mut Rig, before: &[Playhead], dt: f64) -> Option<()> {
        let (player, handle, transitions) = self.bevy.get(rig.player?).ok()?;
        let graph = self.library.graph(handle.id())?;
        let main = transitions.and_then(AnimationTransitions::get_main_animation);
        let is_alone = player.playing_animations().count() == 1 && graph.mask_groups.is_empty();
        let is_fading = rig.fade_left > 0.0;
        rig.graph = handle.id();
        for (&node, active) in player.playing_animations() {
            let Some(AnimationNodeType::Clip(handle)) = graph.get(node).map(|n| &n.node_type)
            else {
                continue;
            };
            let Some(clip) = self.library.clip(handle.id()) else { continue };
            let reading = Reading::of(clip.duration(), active);
            let source = (node.index(), Clip::Bevy(handle.id()));
            let playhead = rig.advance(before, source, reading, dt, |playhead| {
                self.windows
                    .of(handle.id())
                    .iter()
                    .any(|w| playhead.is_inside(&w.swing.get_times()))
            });
            let (weight, mask) = if is_alone { (1.0, 0) } else { influence(graph, node) };
            (playhead.weight, playhead.mask) = (weight * active.weight(), mask);
            if playhead.is_cut && !is_fading {
                playhead.first_weight = playhead.weight;
            }
            playhead.was_main |= main == Some(node);
            playhead.is_left = playhead.was_main && main != Some(node);
        }
        rig.playheads.sort_unstable_by_key(|playhead| playhead.node);
        let is_gone = |old: &&Playhead| rig.playheads.iter().all(|new| new.node != old.node);
        let gone = before.iter().filter(|old| is_fading && old.was_main).filter(is_gone);
        rig.faded.extend(gone.map(|old| old.faded_out()));
        Some(())
    }

    fn read_baked(&mut self, rig: &mut Rig, before: &[Playhead], dt: f64) -> Option<()> {
        let entity = rig.player?;
        let (mut player, BakedCharacter(handle)) = self.baked.get_mut(entity).ok()?;
        let file = self.library.file(handle.id())?;
        let (index, reading) = player.advance(file, dt, |name| {
            self.faults.report(entity, FaultCause::NoSuchClip(name));
        })?;
        (rig.is_unposed, rig.rules) = (true, player.rules.clone());
        let windows = || file.clips()[index].tracks().iter().flat_map(|track| &track.windows);
        let is_in_window = |p: &Playhead| windows().any(|w| p.is_inside(w));
        rig.advance(before, (0, Clip::Baked(handle.id(), index)), reading, dt, is_in_window);
        Some(())
    }
}

pub(crate) fn read_players(
    combat: Res<Combat>,
    mut rigs: ResMut<Rigs>,
    time: Res<Time>,
    mut players: Players,
    places: Query<(&GlobalTransform, Option<&ChildOf>)>,
    graph_events: Option<MessageReader<AssetEvent<AnimationGraph>>>,
    mut before: Local<Vec<Playhead>>,
) {
    // Bevy applies a graph only from the frame after it is added, though its clips already run.
    let mut new_graphs = Vec::new();
    if let Some(mut events) = graph_events {
        new_graphs.extend(events.read().filter_map(|event| match event {
            AssetEvent::Added { id } => Some(*id),
            _ => None,
        }));
    }
    let [start, end] = combat.frame(&time);
    rigs.0.retain(|&top, rig| {
        let Ok((place, parent)) = places.get(top) else { return false };
        let parent = parent.and_then(|parent| places.get(parent.parent()).ok());
        let parent = parent.map_or(Affine3A::IDENTITY, |(place, _)| place.affine());
        rig.move_to([place.affine(), parent]);
        rig.faded.clear();
        before.clear();
        before.append(&mut rig.playheads);
        match players.read_bevy(rig, &before, end - start) {
            Some(()) => rig.is_unposed = new_graphs.contains(&rig.graph),
            None => _ = players.read_baked(rig, &before, end - start),
        }
        true
    });
}
