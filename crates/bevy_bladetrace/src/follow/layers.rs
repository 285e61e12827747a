//! Reads what a character plays, and makes layers of those clips.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Error, Layer, Role, Swing};

use super::character::{Character, Member, Playback};
use super::library::{Library, UNSAMPLED};
use super::snapshot::Snapshots;
use crate::fault::Faults;
use crate::register::Hierarchy;
use crate::{BakedPlayer, Combat, FaultCause, HitWindows};

/// An app may have none of these assets.
#[derive(SystemParam)]
pub(crate) struct Players<'w, 's> {
    snapshots: Res<'w, Snapshots>,
    pub(super) baked: Query<'w, 's, &'static mut BakedPlayer>,
    clips: Option<Res<'w, Assets<AnimationClip>>>,
    graphs: Option<Res<'w, Assets<AnimationGraph>>>,
    library: ResMut<'w, Library>,
    hierarchy: Hierarchy<'w, 's>,
    pub(super) windows: Res<'w, HitWindows>,
    pub(super) faults: Faults<'w, 's>,
}

impl Players<'_, '_> {
    /// Takes a baked character's player to the frame's end, after it has given back what it was `ahead`.
    pub(super) fn advance(
        &mut self,
        of: &mut Character,
        ahead: f64,
        combat: &Combat,
    ) -> Option<()> {
        let (file, mut player) = (of.file.as_ref()?, self.baked.get_mut(of.player).ok()?);
        let run = of.follower.seconds(&combat.world, combat.end).ok()?;
        if ahead > 0.0 {
            player.take_back(ahead);
        }
        player.advance(file, run, |cause| self.faults.report(of.player, cause));
        Some(())
    }

    /// Lists the clips that have a say. It tells whether the core can blend them as Bevy does.
    pub(super) fn read(&mut self, of: &mut Character, clips: &mut Vec<Playback>) -> Option<bool> {
        if of.file.is_some() {
            of.state.is_stale |= self.baked.get(of.player).ok()?.read(clips);
            return Some(true);
        }
        let (snapshot, mut is_exact) = (self.snapshots.get(&of.player)?, true);
        of.state.is_stale |= snapshot.has_new_graph || self.library.is_new;
        let leaves =
            self.library.leaves(snapshot.graph, self.graphs.as_ref()?.get(snapshot.graph)?);
        for (place, leaf) in leaves.iter().enumerate() {
            let Some(played) = snapshot.clips.iter().find(|own| own.node == leaf.node) else {
                continue;
            };
            let Some(clip) = self.clips.as_ref()?.get(leaf.clip) else { continue };
            let weight = f64::from(played.active.weight()) * leaf.weight;
            is_exact &= weight >= 0.0 && (weight <= 1.0 || !leaf.is_summed);
            let id = (leaf.node.index() as u64) << 32 | u64::from(leaf.copy);
            let own = played.playback(&snapshot.fades, clip.duration(), leaf.weight);
            clips.extend(own.map(|own| Playback {
                id,
                place,
                rank: own.rank * leaf.influence,
                ..own
            }));
        }
        Some(is_exact)
    }

    pub(super) fn refuse(&mut self, player: Entity, last: &mut Option<Error>, error: Error) {
        if last.replace(error) != Some(error) {
            self.faults.report(player, error);
        }
    }

    /// For each clip, a layer with no windows and one with them. It notes what they move.
    pub(super) fn layers(
        &mut self,
        of: &mut Character,
        clips: &[Playback],
        combat: &Combat,
    ) -> Option<Vec<[Layer; 2]>> {
        let Character { player, members, links, state, skeleton, file, .. } = of;
        let complete =
            |swing: Swing, member: &Member| self.hierarchy.complete(member.entity, swing, combat);
        if let Some(file) = file {
            let player = self.baked.get(*player).ok()?;
            state.has_root_motion = false;
            let layers = clips.iter().map(|own| {
                let (layer, rules, travels) = player.layer(own.place, file)?;
                // A file's windows find a weapon's parts themselves.
                let parts = rules.get_parts().to_vec();
                let layer = layer.rules(members.iter().fold(rules, complete).parts(parts));
                state.has_root_motion |= travels;
                Some([layer.clone().windows(false), layer])
            });
            return layers.collect::<Option<_>>().inspect(|_| state.movers.fill(clips.len() as u8));
        }
        let (mut layers, mut attacks, mut refusal) = (Vec::new(), Vec::new(), None);
        for (place, own) in clips.iter().enumerate() {
            let id = self.snapshots.get(player)?.graph;
            let graph = self.graphs.as_ref()?.get(id)?;
            let leaf = self.library.leaves(id, graph).get(own.place)?.clone();
            let source = (leaf.clip, self.clips.as_ref()?.get(leaf.clip)?);
            let report = |error| self.faults.report(*player, FaultCause::NotBaked(error));
            let (clip, keyed) = self.library.clip(source, (&*skeleton, &links[..]), report)?;
            let mut clip = clip.clone();
            for (name, times) in self.windows.notifies(leaf.clip).iter().filter(|_| leaf.copy == 0)
            {
                match clip.clone().notify_span(name, times.clone()) {
                    Ok(marked) => clip = marked,
                    Err(error) => refusal = Some(error),
                }
            }
            let mut layer = Layer::new(&clip).in_graph(leaf.branch);
            // For each bone: whether the mask lets it through, and whether it moves.
            let mut bones = Vec::<[bool; 2]>::with_capacity(links.len());
            for (bone, link) in links.iter().enumerate() {
                let [was_shown, was_moved] = link.parent.map_or([true, false], |up| bones[up]);
                let groups = link.target.map(|id| graph.mask_groups.get(&id).copied().unwrap_or(0));
                let is_shown = groups.map_or(was_shown, |groups| groups & leaf.mask == 0);
                if leaf.mask != 0 && (bone == 0 || is_shown != was_shown) {
                    layer = layer.mask(bone.to_string(), f64::from(is_shown));
                }
                let keyed = if is_shown { keyed[bone] } else { 0 };
                bones.push([is_shown, was_moved || keyed & !UNSAMPLED != 0]);
                if own.stays {
                    state.keyed[bone] |= keyed;
                    state.movers[bone] = state.movers[bone].saturating_add(bones[bone][1].into());
                }
            }
            layers.push([layer.clone(), layer]);
            for window in self
                .windows
                .of(leaf.clip)
                .iter()
                .filter(|own| own.role != Role::Weapon || leaf.copy == 0)
            {
                let takes =
                    |own: &&Member| bones[own.bone][0] && self.hierarchy.takes(own.entity, window);
                attacks.extend(
                    members.iter().filter(takes).map(|member| (member, window, own.rank, place)),
                );
            }
        }
        // A weapon gets the windows of one attack at a time: the heaviest.
        attacks.retain(|own| own.1.role != Role::Weapon || !clips[own.3].is_leaving);
        for &(member, window, rank, place) in &attacks {
            let mut rivals = attacks.iter().filter(|other| other.0.id == member.id);
            if window.role != Role::Weapon
                || rivals.all(|other| (other.2, place) <= (rank, other.3))
            {
                let armed = std::mem::replace(&mut layers[place][1], Layer::empty());
                layers[place][1] = armed.window(member.id, complete(window.swing.clone(), member));
            }
        }
        refusal.into_iter().for_each(|error| self.refuse(*player, &mut state.refusal, error));
        Some(layers)
    }
}
