//! All that some layers can do to a joint, whatever their times and weights.

use std::collections::BTreeMap;

use glam::{DVec3, DVec4};

use super::clip::{Clip, Keyed};
use super::curve::Curve;
use super::graph::GraphNode;
use super::joint::MovingJoint;
use super::playing::{Playing, Source};
use super::skeleton::Skeleton;
use super::stack::Stack;
use crate::math::{ANY_ANGLE, Rotation, Vector};

/// Something that moves bones.
#[derive(Clone, Debug)]
pub(super) enum Influence {
    Blended(Clip),
    /// From its first pose, or else from the rest pose.
    Added(Clip, bool),
    /// In a term of a graph's sum.
    Summed(Clip, u64),
    Turn(usize),
}

impl Influence {
    pub(super) fn all<'a>(stacks: impl Iterator<Item = &'a Stack>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for stack in stacks {
            // What one stack adds twice counts twice.
            let mut unmatched: Vec<_> = (0..all.len()).collect();
            for own in stack.layers.iter().flat_map(Self::of) {
                match unmatched.iter().position(|&i| all[i].key() == own.key()) {
                    Some(i) if matches!(own, Self::Added(..)) => _ = unmatched.swap_remove(i),
                    Some(_) => {}
                    None => all.push(own),
                }
            }
        }
        all
    }

    fn of(layer: &Playing) -> impl Iterator<Item = Self> {
        let term = layer.branch().and_then(|branch| GraphNode::term(branch, layer.slot));
        let (clips, turn) = match &layer.source {
            Source::Nothing => (None, None),
            Source::Clips(clips) => (Some(clips), None),
            Source::Turn { bone, .. } => (None, Some(Self::Turn(*bone))),
        };
        let clips = clips.into_iter().flat_map(move |clips| {
            clips.clips.iter().map(move |(clip, _)| match (term, clips.is_additive) {
                (Some(term), _) => Self::Summed(clip.clone(), term),
                (None, true) => Self::Added(clip.clone(), !clips.from_rest),
                (None, false) => Self::Blended(clip.clone()),
            })
        });
        clips.chain(turn)
    }

    pub(super) fn key(&self) -> [u64; 2] {
        match self {
            Self::Blended(clip) => [0, clip.identity()[0] as u64],
            Self::Added(clip, from_first) => {
                [2 + u64::from(*from_first), clip.identity()[0] as u64]
            }
            Self::Turn(bone) => [1, *bone as u64],
            Self::Summed(clip, term) => [4 + term, clip.identity()[0] as u64],
        }
    }
}

/// A bone at rest, with slack for all that can happen to it. A blend stays within the farthest of
/// what it blends, and additions come on top.
pub(super) fn any_joint(
    skeleton: &Skeleton,
    influences: &[Influence],
    bone: usize,
) -> MovingJoint<f64> {
    let rest = &skeleton.bones()[bone].rest;
    let (mut blended, mut added) = (DVec3::ZERO, DVec3::ZERO);
    let mut terms = BTreeMap::new();
    // The box that blends keep its translation in.
    let (mut low, mut high) = (rest.translation, rest.translation);
    for influence in influences {
        let (clip, is_added) = match influence {
            Influence::Turn(turned) => {
                added.x += if *turned == bone { ANY_ANGLE.into() } else { 0.0 };
                continue;
            }
            Influence::Summed(clip, term) => {
                let most = terms.entry(term).or_insert(DVec3::ZERO);
                *most = most.max(sizes(clip, bone));
                continue;
            }
            Influence::Blended(clip) => (clip, false),
            Influence::Added(clip, _) => (clip, true),
        };
        let Some(keyed) = clip.keyed(bone) else { continue };
        let (from, curves) = (
            if matches!(influence, Influence::Added(_, true)) { &keyed.first } else { rest },
            &keyed.curves,
        );
        let farthest = |curve: &Option<Curve<3>>, from: DVec3| {
            let [low, high] = curve.as_ref().map_or([from; 2], |c| c.range().map(DVec3::from));
            (low - from).abs().max((high - from).abs())
        };
        // Two unit quaternions a distance d apart differ by a turn of at most π·d.
        let angle = curves.rotation.as_ref().map_or(0.0, |curve| {
            let [low, high] = curve.range().map(DVec4::from);
            let distance = |q: DVec4| (low - q).abs().max((high - q).abs()).length();
            std::f64::consts::PI
                * distance(from.rotation.into()).min(distance((-from.rotation).into()))
        });
        let moved =
            if is_added { farthest(&curves.translation, from.translation).length() } else { 0.0 };
        if let Some([least, most]) =
            curves.translation.as_ref().filter(|_| !is_added).map(Curve::range)
        {
            (low, high) = (low.min(least.into()), high.max(most.into()));
        }
        let own = DVec3::new(angle, moved, farthest(&curves.scale, from.scale).max_element());
        if is_added { added += own } else { blended = blended.max(own) }
    }
    // A sum begins from nothing, and not from the rest pose. Any angle also covers any shrinking,
    // which as slack would double down each level of bones.
    let summed: DVec3 = terms.into_values().sum();
    let [turns, moves, scales] = summed.to_array().map(|size| size > 0.0);
    let (least, middle) = (rest.scale.abs().min_element(), 0.5 * (low + high));
    blended.y = middle.distance(high);
    blended = blended.max(DVec3::new(
        if turns || scales { ANY_ANGLE.into() } else { 0.0 },
        if moves { summed.y + middle.length() } else { 0.0 },
        summed.z - least,
    ));
    let [angle, moved, grown] = (blended + added).to_array();
    // Beyond a quarter turn, the short arc between two such rotations can leave them.
    let angle = if angle < 1.5 { angle } else { ANY_ANGLE.into() };
    MovingJoint {
        translation: Vector { slack: moved, ..Vector::still(0.0, middle) },
        rotation: Rotation { slack: angle, ..Rotation::still(0.0, rest.rotation) },
        scale: Some(Vector { slack: grown, ..Vector::still(0.0, rest.scale) }),
    }
}

/// The largest angle, translation and scale that a clip gives a bone: above 0 where it keys them.
fn sizes(clip: &Clip, bone: usize) -> DVec3 {
    let Some(Keyed { curves, .. }) = clip.keyed(bone) else { return DVec3::ZERO };
    let largest = |curve: &Curve<3>| {
        let [low, high] = curve.range().map(DVec3::from);
        low.abs().max(high.abs()) + f64::EPSILON
    };
    DVec3::new(
        curves.rotation.as_ref().map_or(0.0, |_| ANY_ANGLE.into()),
        curves.translation.as_ref().map_or(0.0, |curve| largest(curve).length()),
        curves.scale.as_ref().map_or(0.0, |curve| largest(curve).max_element()),
    )
}
