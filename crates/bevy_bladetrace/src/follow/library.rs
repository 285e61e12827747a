//! Bevy's skeletons, clips and graphs as the core's, made once for all characters that share them.

use bevy::animation::animation_curves::{AnimatableProperty, AnimationCurve};
use bevy::animation::graph::AnimationNodeType;
use bevy::animation::{AnimationTargetId, animated_field};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bladetrace::{Bone, Channel, Clip, Error, GraphNode, Pose, Property, Skeleton};

use super::keys;

pub(super) const PROPERTIES: [Property; 3] =
    [Property::Translation, Property::Rotation, Property::Scale];

/// In place of the properties that a clip keys, if it could not be sampled.
pub(super) const UNSAMPLED: u8 = 1 << 3;

/// An entity that is a bone of a body. The bone's name is its number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Link {
    pub entity: Entity,
    pub parent: Option<usize>,
    pub target: Option<AnimationTargetId>,
}

/// A clip's place in a graph.
#[derive(Clone)]
pub(super) struct Leaf {
    pub node: AnimationNodeIndex,
    /// A node with several parents is a leaf below each. This counts those before.
    pub copy: u32,
    pub clip: AssetId<AnimationClip>,
    pub branch: Vec<GraphNode>,
    pub weight: f64,
    /// The product of the weights above it.
    pub influence: f64,
    pub mask: u64,
    pub is_summed: bool,
}

/// A clip, and which properties of each bone it keys, as bits.
type Keyed = (Clip, Vec<u8>);
type Growth = (usize, Vec<(Option<usize>, Option<AnimationTargetId>)>);

#[derive(Resource, Default)]
pub(crate) struct Library {
    /// By the number of a skeleton and the bones that are added to it. The empty one is number 0.
    skeletons: HashMap<Growth, (usize, Skeleton)>,
    clips: HashMap<(usize, AssetId<AnimationClip>), Option<Keyed>>,
    graphs: HashMap<AssetId<AnimationGraph>, Vec<Leaf>>,
    /// A clip or a graph has changed since the last frame.
    pub(super) is_new: bool,
}

pub(crate) fn pose(Transform { translation, rotation, scale }: Transform) -> Pose {
    Pose { scale: scale.into(), ..Pose::new(translation, rotation) }
}

pub(crate) fn transform(Pose { position, rotation, scale }: Pose) -> Transform {
    Transform { translation: position.into(), rotation: rotation.into(), scale: scale.into() }
}

impl Library {
    /// A skeleton with more links. They rest where those of the first such character were.
    pub(crate) fn grown(
        &mut self,
        (number, skeleton): &(usize, Skeleton),
        links: &[Link],
        transforms: &Query<&Transform>,
    ) -> Result<(usize, Skeleton), Error> {
        let (old, kind) = (skeleton.bones(), |link: &Link| (link.parent, link.target));
        let key = (*number, links[old.len()..].iter().map(kind).collect());
        if let Some(known) = self.skeletons.get(&key) {
            return Ok(known.clone());
        }
        let new = links.iter().enumerate().skip(old.len()).map(|(bone, link)| {
            let rest = link.parent.and(transforms.get(link.entity).ok()).map(|&rest| pose(rest));
            let rest = rest.filter(|rest| rest.check().is_ok());
            Bone::new(bone.to_string(), link.parent, rest.unwrap_or_default())
        });
        let grown = (self.skeletons.len() + 1, Skeleton::new(old.iter().cloned().chain(new))?);
        Ok(self.skeletons.entry(key).or_insert(grown).clone())
    }

    /// A graph's clips, in the order of blending.
    pub(super) fn leaves(
        &mut self,
        id: AssetId<AnimationGraph>,
        graph: &AnimationGraph,
    ) -> &[Leaf] {
        self.graphs.entry(id).or_insert_with(|| leaves(graph))
    }

    /// A clip that cannot be sampled is reported, and only times its windows.
    pub(super) fn clip(
        &mut self,
        (id, clip): (AssetId<AnimationClip>, &AnimationClip),
        ((number, skeleton), links): (&(usize, Skeleton), &[Link]),
        report: impl FnOnce(Error),
    ) -> Option<&Keyed> {
        let bare = || Clip::new(skeleton, clip.duration().into(), []).ok();
        let bare = || Some((bare()?, vec![UNSAMPLED; links.len()]));
        let new = || convert(clip, skeleton, links).map_err(report).ok().or_else(bare);
        self.clips.entry((*number, id)).or_insert_with(new).as_ref()
    }
}

fn channel(
    bone: usize,
    field: usize,
    curve: &dyn AnimationCurve,
    end: f32,
) -> Result<Channel, Error> {
    let sample = |time| {
        let value = curve.sample_clamped(time);
        let vector = value.downcast_ref().map(|own: &Vec3| own.extend(0.0));
        vector.or(value.downcast_ref().map(|&own: &Quat| own.into())).unwrap_or(Vec4::NAN)
    };
    let property = PROPERTIES[field];
    Channel::sampled(
        bone,
        property,
        keys::times(end, property == Property::Rotation, sample),
        |time| {
            let own = sample(time as f32);
            pose(Transform {
                translation: own.xyz(),
                rotation: Quat::from_vec4(own),
                scale: own.xyz(),
            })
        },
    )
}

fn convert(clip: &AnimationClip, skeleton: &Skeleton, links: &[Link]) -> Result<Keyed, Error> {
    let (a, b) = (animated_field!(Transform::translation), animated_field!(Transform::rotation));
    let c = animated_field!(Transform::scale);
    let fields = [a.evaluator_id(), b.evaluator_id(), c.evaluator_id()];
    let (mut channels, mut keyed) = (Vec::new(), vec![0; links.len()]);
    for (bone, link) in links.iter().enumerate() {
        for curve in link.target.and_then(|id| clip.curves_for_target(id)).into_iter().flatten() {
            if let Some(field) = fields.iter().position(|id| *id == curve.0.evaluator_id()) {
                channels.push(channel(bone, field, &*curve.0, clip.duration())?);
                keyed[bone] |= 1 << field;
            }
        }
    }
    Ok((Clip::new(skeleton, clip.duration().into(), channels)?, keyed))
}

/// Depth first, with children in the order in which Bevy blends them. It works a node out once for each way to it.
fn leaves(graph: &AnimationGraph) -> Vec<Leaf> {
    let mut leaves = Vec::<Leaf>::new();
    let mut open = vec![(graph.root, Vec::new(), 1.0, 0, false)];
    for id in 0.. {
        let Some((index, mut branch, influence, mask, is_summed)) = open.pop() else { break };
        let Some(node) = graph.get(index) else { continue };
        let (weight, mask) = (f64::from(node.weight), mask | node.mask);
        if let AnimationNodeType::Clip(clip) = &node.node_type {
            // Bevy keeps one mask for a node: that of the first way.
            let twin = leaves.iter().rfind(|leaf| leaf.node == index);
            let (copy, mask) = twin.map_or((0, mask), |twin| (twin.copy + 1, twin.mask));
            leaves.push(Leaf {
                node: index,
                copy,
                clip: clip.id(),
                branch,
                weight,
                influence,
                mask,
                is_summed,
            });
            continue;
        }
        let is_sum = matches!(node.node_type, AnimationNodeType::Add);
        branch.push(if is_sum { GraphNode::sum(id, weight) } else { GraphNode::blend(id, weight) });
        // Only a cycle is longer than the graph has nodes.
        let is_sound = branch.len() <= graph.graph.node_count();
        let mut children: Vec<_> = graph.graph.neighbors(index).filter(|_| is_sound).collect();
        children.sort_unstable_by(|a, b| b.cmp(a));
        let below = |child| (child, branch.clone(), influence * weight, mask, is_sum);
        open.extend(children.into_iter().map(below));
    }
    leaves
}

pub(crate) fn forget_changed(
    mut library: ResMut<Library>,
    mut clips: Option<MessageReader<AssetEvent<AnimationClip>>>,
    mut graphs: Option<MessageReader<AssetEvent<AnimationGraph>>>,
) {
    let size = library.clips.len() + library.graphs.len();
    for event in clips.iter_mut().flat_map(|events| events.read()) {
        library.clips.retain(|&(_, id), _| !event.is_modified(id) && !event.is_removed(id));
    }
    for event in graphs.iter_mut().flat_map(|events| events.read()) {
        library.graphs.retain(|&id, _| !event.is_modified(id) && !event.is_removed(id));
    }
    library.is_new = library.clips.len() + library.graphs.len() < size;
}
