//! Reads each animation player once a frame, for all the colliders that it moves.

use bevy::animation::graph::AnimationNodeType;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy::reflect::ReflectRef;
use bladetrace::{Affine, Pose, Swing};

use super::playhead::{Clip, Playhead, Reading};
use crate::baked::{BakedCharacter, BakedFile, BakedPlayer};
use crate::fault::Faults;
use crate::{Combat, FaultCause, HitWindows};

/// The assets that clips come from. An app may have none of them.
#[derive(SystemParam)]
pub(crate) struct Library<'w> {
    pub clips: Option<Res<'w, Assets<AnimationClip>>>,
    pub graphs: Option<Res<'w, Assets<AnimationGraph>>>,
    pub files: Option<Res<'w, Assets<BakedFile>>>,
}

/// An entity that carries tracks, at both ends of the frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Base {
    pub poses: [Pose; 2],
    pub now: Affine3A,
}

impl Base {
    fn move_to(&mut self, now: Affine3A, is_new: bool) {
        let is_still = !is_new && now == self.now;
        let pose = if is_still { self.poses[1] } else { Affine::from(now).to_pose() };
        *self = Self { poses: [if is_new { pose } else { self.poses[1] }, pose], now };
    }
}

/// A skeleton and what plays on it.
#[derive(Default)]
pub(super) struct Rig {
    player: Option<Entity>,
    is_placed: bool,
    /// The skeleton's top entity and, for clips that move that too, its parent.
    pub bases: [Base; 2],
    /// In the order of their nodes.
    pub playheads: Vec<Playhead>,
    /// Those that a transition took away during this frame.
    pub faded: Vec<Playhead>,
    pub graph: AssetId<AnimationGraph>,
    /// The entities do not show the clips' poses, so the clips are taken at their word.
    pub is_unposed: bool,
    /// How long after the frame's start the running transitions are over.
    pub fade_left: f64,
    /// The rules for the windows of a baked file.
    pub rules: Option<Swing>,
    takes: u64,
}

/// By their top entities.
#[derive(Default)]
pub(crate) struct Rigs(EntityHashMap<Rig>);

impl Rigs {
    pub(crate) fn add(&mut self, top: Entity, player: Entity) {
        self.0.entry(top).or_default().player = Some(player);
    }

    pub(super) fn get(&self, top: Entity) -> Option<&Rig> {
        self.0.get(&top)
    }
}

/// The times of a window, as the world reads them.
pub(super) fn edges(window: &Swing) -> [f64; 2] {
    let times = window.get_times();
    [times.start, times.end]
}

impl Rig {
    /// Carries a node's playhead on from those of the frame before, or begins a new one.
    fn advance(
        &mut self,
        before: &[Playhead],
        node: usize,
        reading: Reading,
        dt: f64,
        is_in_window: impl Fn(&Playhead) -> bool,
    ) -> &mut Playhead {
        self.takes += 1;
        let old = before.iter().find(|old| old.node == node);
        let mut playhead = old
            .and_then(|old| old.carried_on(reading, dt))
            .unwrap_or_else(|| Playhead::new(node, reading, self.takes, dt));
        let must_wrap = reading.loops && reading.has_lapped;
        if playhead.looped != reading.loops
            && reading.duration > 0.0
            && (must_wrap || !is_in_window(&playhead))
        {
            playhead.reloop(self.takes, dt);
        }
        self.playheads.push_mut(playhead)
    }
}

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
pub(crate) fn note_fades(mut combat: ResMut<Combat>, transitions: Query<&AnimationTransitions>) {
    for rig in combat.rigs.0.values_mut() {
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
        let (graph, clips) = (self.library.graphs.as_ref()?.get(handle)?, &self.library.clips);
        let main = transitions.and_then(AnimationTransitions::get_main_animation);
        let is_alone = player.playing_animations().count() == 1 && graph.mask_groups.is_empty();
        let is_fading = rig.fade_left > 0.0;
        rig.graph = handle.id();
        for (&node, active) in player.playing_animations() {
            let Some(AnimationNodeType::Clip(handle)) = graph.get(node).map(|n| &n.node_type)
            else {
                continue;
            };
            let Some(clip) = clips.as_ref()?.get(handle) else { continue };
            let reading = Reading::of(Clip::Bevy(handle.id()), clip.duration(), active);
            let playhead = rig.advance(before, node.index(), reading, dt, |playhead| {
                self.windows.of(handle.id()).iter().any(|w| playhead.is_inside(edges(&w.swing)))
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
        let file = self.library.files.as_ref()?.get(handle)?;
        let (index, reading) = player.advance(file, handle.id(), dt, |name| {
            self.faults.report(entity, FaultCause::NoSuchClip(name));
        })?;
        (rig.is_unposed, rig.rules) = (true, player.rules.clone());
        let windows = || file.clips()[index].tracks().iter().flat_map(|track| &track.windows);
        let is_in_window = |p: &Playhead| windows().any(|w| p.is_inside([w.start, w.end]));
        rig.advance(before, 0, reading, dt, is_in_window);
        Some(())
    }
}

pub(crate) fn read_players(
    mut combat: ResMut<Combat>,
    time: Res<Time>,
    mut players: Players,
    places: Query<(&GlobalTransform, Option<&ChildOf>)>,
    clip_events: Option<MessageReader<AssetEvent<AnimationClip>>>,
    graph_events: Option<MessageReader<AssetEvent<AnimationGraph>>>,
    mut before: Local<Vec<Playhead>>,
) {
    if let Some(mut events) = clip_events {
        events.read().for_each(|event| combat.tracks.notice(event));
    }
    // Bevy applies a graph only from the frame after it is added, though its clips already run.
    let mut new_graphs = Vec::new();
    if let Some(mut events) = graph_events {
        new_graphs.extend(events.read().filter_map(|event| match event {
            AssetEvent::Added { id } => Some(*id),
            _ => None,
        }));
    }
    let [start, end] = combat.frame(&time);
    combat.rigs.0.retain(|&top, rig| {
        let Ok((place, parent)) = places.get(top) else { return false };
        let parent = parent.and_then(|parent| places.get(parent.parent()).ok());
        let parent = parent.map_or(Affine3A::IDENTITY, |(place, _)| place.affine());
        rig.bases[0].move_to(place.affine(), !rig.is_placed);
        rig.bases[1].move_to(parent, !rig.is_placed);
        rig.is_placed = true;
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
