//! An estimate of Bevy's blend between two frames, which tells a bend its shape.
//!
//! It mixes the playing clips bone by bone, by weights that change steadily through the frame.
//! That is what Bevy does in a cross-fade or under a mask. It knows nothing of additive nodes or IK.

use bevy::animation::animatable::Animatable;
use bevy::math::DAffine3;
use bevy::prelude::*;

use super::chain::{Chain, Link, matrix};
use super::frame::Frame;
use super::library::Clip;
use super::playhead::Playhead;
use super::rig::Rig;

pub(super) struct Blend<'a> {
    /// Up to the base, each with the mask groups that it is in.
    links: Vec<(&'a Link, u64)>,
    clips: Vec<(&'a Playhead, Chain<'a>)>,
}

/// A weighted mean, taken in one value at a time.
struct Mean<T>(T, f32);

impl<T: Animatable> Mean<T> {
    fn add(&mut self, value: Option<T>, weight: f32) {
        let Some(value) = value else { return };
        self.0 = match self.1 {
            0.0 => value,
            sum => T::interpolate(&self.0, &value, weight / (sum + weight)),
        };
        self.1 += weight;
    }
}

impl<'a> Blend<'a> {
    /// The blend that moves these links, if several clips play.
    pub(super) fn new(links: &'a [Link], rig: &'a Rig, frame: &Frame<'a, '_, '_>) -> Option<Self> {
        if rig.playheads.len() + rig.faded.len() < 2 {
            return None;
        }
        let graph = frame.library.graph(rig.graph)?;
        let groups = |link: &Link| graph.mask_groups.get(&link.bone?).copied();
        let with_chain = |playhead: &'a Playhead| {
            let Clip::Bevy(id) = playhead.clip else { return None };
            Some((playhead, Chain::new(links, frame.library.clip(id)?)))
        };
        Some(Self {
            links: links.iter().map(|link| (link, groups(link).unwrap_or(0))).collect(),
            clips: rig.playheads.iter().chain(&rig.faded).filter_map(with_chain).collect(),
        })
    }

    /// The lowest link in the base's space, some seconds into the frame and a share of the way
    /// from the first weights to the last.
    pub(super) fn at(&self, seconds: f64, share: f64) -> DAffine3 {
        let mut whole = DAffine3::IDENTITY;
        for (index, &(link, groups)) in self.links.iter().enumerate() {
            let mut translation = Mean(link.rest.translation, 0.0);
            let mut rotation = Mean(link.rest.rotation, 0.0);
            let mut scale = Mean(link.rest.scale, 0.0);
            for (playhead, chain) in &self.clips {
                let weight = playhead.first_weight.lerp(playhead.weight, share as f32);
                if weight > 0.0 && playhead.mask & groups == 0 {
                    let sample = chain.sample(index, playhead.time_after(seconds) as f32);
                    translation.add(sample.0, weight);
                    rotation.add(sample.1, weight);
                    scale.add(sample.2, weight);
                }
            }
            whole = matrix(translation.0, rotation.0, scale.0) * whole;
        }
        whole
    }
}
