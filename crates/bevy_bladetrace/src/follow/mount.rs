//! How a collider hangs from a skeleton, and so which clips and windows are its own.

use bevy::animation::AnimationTargetId;
use bevy::prelude::*;
use bladetrace::Swing;

use super::chain::Link;
use super::frame::Frame;
use super::library::Clip;
use super::playhead::Playhead;
use super::rig::Rig;

pub(crate) struct Mount {
    pub player: Entity,
    pub top: Entity,
    /// From the collider up to the top.
    pub links: Vec<Link>,
    /// Its place among the colliders of a baked file.
    pub part: Option<usize>,
    /// The lowest bone among the links, which mostly spares a look at them.
    pub bone: Option<AnimationTargetId>,
}

/// The playhead that a collider follows.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub playhead: &'a Playhead,
    /// Its windows count for this collider.
    pub is_armed: bool,
    /// No other clip has a say.
    pub is_alone: bool,
}

impl Mount {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let ids = |link: &Link| (link.entity, link.bone);
        (self.player, self.part) == (other.player, other.part)
            && self.links.iter().map(ids).eq(other.links.iter().map(ids))
    }

    /// Takes the names of a mount that it [is like](Self::is_like).
    pub(super) fn rename(&mut self, like: Self) {
        for (link, new) in self.links.iter_mut().zip(like.links) {
            link.name = new.name;
        }
    }

    /// Takes in changes to the offsets below the last bone, and says whether there were any.
    pub(super) fn refresh_offsets(&mut self, frame: &Frame) -> bool {
        let mut has_changed = false;
        for link in self.links.iter_mut().take_while(|l| l.bone.is_none() && l.entity != self.top) {
            if let Ok(&now) = frame.transforms.get(link.entity) {
                has_changed |= std::mem::replace(&mut link.rest, now) != now;
            }
        }
        has_changed
    }

    /// The windows that a clip has for this collider.
    pub(super) fn windows(&self, clip: Clip, rig: &Rig, frame: &Frame) -> Vec<Swing> {
        match clip {
            Clip::Bevy(id) => self.declared(id, frame).cloned().collect(),
            Clip::Baked(..) => {
                let windows = self.baked(clip, frame).into_iter().flat_map(|baked| &baked.windows);
                let rules = rig.rules.clone().unwrap_or(Swing::lasting(0.0));
                windows.map(|window| rules.clone().times(window.clone())).collect()
            }
        }
    }

    fn declared<'a>(
        &self,
        clip: AssetId<AnimationClip>,
        frame: &Frame<'a, '_, '_>,
    ) -> impl Iterator<Item = &'a Swing> {
        let is_above = |name| self.links.iter().any(|link| link.name.as_ref() == Some(name));
        let windows = frame.windows.of(clip).iter();
        windows.filter(move |w| w.only_on.as_ref().is_none_or(is_above)).map(|w| &w.swing)
    }

    pub(super) fn baked<'a>(
        &self,
        clip: Clip,
        frame: &Frame<'a, '_, '_>,
    ) -> Option<&'a bladetrace::BakedTrack> {
        let Clip::Baked(file, index) = clip else { return None };
        frame.library.file(file)?.clips().get(index)?.tracks().get(self.part?)
    }

    fn is_moved_by(&self, clip: Clip, frame: &Frame) -> bool {
        let Clip::Bevy(id) = clip else { return true };
        let Some(clip) = frame.library.clip(id) else {
            return false;
        };
        let mut bones = self.bone.into_iter().chain(self.links.iter().filter_map(|link| link.bone));
        bones.any(|bone| clip.curves_for_target(bone).is_some())
    }

    fn is_masked(&self, playhead: &Playhead, rig: &Rig, frame: &Frame) -> bool {
        let groups = || {
            let graph = frame.library.graph(rig.graph)?;
            graph.mask_groups.get(&self.bone?).copied()
        };
        playhead.mask != 0 && groups().is_some_and(|groups| groups & playhead.mask != 0)
    }

    /// An attack comes first, however lightly it is blended in. After that the heaviest clip does.
    pub(super) fn choose<'a>(
        &self,
        rig: &'a Rig,
        can_swing: bool,
        frame: &Frame,
    ) -> Option<Choice<'a>> {
        let (mut best, mut movers) = (None::<Choice>, 0);
        for playhead in &rig.playheads {
            let clip = playhead.clip;
            if playhead.weight <= 0.0 || self.is_masked(playhead, rig, frame) {
                continue;
            }
            let is_armed = can_swing
                && !playhead.is_cut_short()
                && match clip {
                    Clip::Bevy(id) => self.declared(id, frame).next().is_some(),
                    Clip::Baked(..) => true,
                };
            if is_armed || rig.playheads.len() == 1 || self.is_moved_by(clip, frame) {
                movers += 1;
                if best
                    .is_none_or(|b| (is_armed, playhead.weight) > (b.is_armed, b.playhead.weight))
                {
                    best = Some(Choice { playhead, is_armed, is_alone: true });
                }
            }
        }
        let is_in_file =
            |best: &Choice| matches!(best.playhead.clip, Clip::Baked(..)) == self.part.is_some();
        best.filter(is_in_file).map(|best| Choice { is_alone: movers == 1, ..best })
    }
}
