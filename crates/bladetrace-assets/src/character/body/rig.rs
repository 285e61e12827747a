//! The skeleton at rest.

use bladetrace::Affine;
use bladetrace_fit::Surface;
use glam::{DAffine3, DVec3};

use super::ends::{self, End, Kind};
use crate::character::names::{self, Side, Words};
use crate::{Model, RigidMesh};

pub(crate) struct Rig {
    /// Each node in model space.
    pub rest: Vec<DAffine3>,
    pub words: Vec<Words>,
    pub parents: Vec<Option<usize>>,
    pub children: Vec<Vec<usize>>,
    /// The nodes, each followed by those below it.
    pub order: Vec<usize>,
    /// The joints; in a file with none, the nodes that have a name.
    pub is_bone: Vec<bool>,
    /// The longest side of the box around the body, in the file's units.
    pub size: f64,
    pub up: DVec3,
    pub forward: DVec3,
    /// The hands, feet, head and tail.
    pub ends: Vec<End>,
}

/// The bones above a node.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Ancestors {
    /// The nearest.
    pub parent: Option<usize>,
    /// How many there are.
    pub count: usize,
}

impl Rig {
    pub fn new(model: &Model) -> Self {
        let nodes = model.nodes();
        let rest: Vec<DAffine3> = model.rest_pose().into_iter().map(Into::into).collect();
        let has_joints = nodes.iter().any(|node| node.is_joint() && !node.is_offstage);
        let is_bone = |node: &crate::Node| {
            !node.is_offstage && if has_joints { node.is_joint() } else { !node.name().is_empty() }
        };
        let mut rig = Self {
            words: nodes.iter().map(|node| Words::of(names::unprefixed(node.name()))).collect(),
            is_bone: nodes.iter().map(is_bone).collect(),
            size: size(model, &rest),
            rest,
            parents: nodes.iter().map(|node| node.parent()).collect(),
            children: children(model),
            order: depth_first(model),
            up: model.up().map_or(DVec3::Y, Into::into),
            forward: DVec3::Z,
            ends: Vec::new(),
        };
        ends::find(model, &mut rig);
        rig
    }

    /// The file's units per unit of a node's space.
    pub fn stretch(&self, node: usize) -> f64 {
        Affine::from(self.rest[node]).stretch()
    }

    /// Where a node is in model space.
    pub fn joint(&self, node: usize) -> DVec3 {
        self.rest[node].translation
    }

    /// Takes points from one node's space to another's.
    pub fn between(&self, from: usize, to: usize) -> DAffine3 {
        if from == to { DAffine3::IDENTITY } else { self.rest[to].inverse() * self.rest[from] }
    }

    /// A node, its parent, and so on.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// Whether a node is `top` or below it.
    pub fn is_within(&self, node: usize, top: usize) -> bool {
        self.lineage(node).any(|above| above == top)
    }

    pub fn bones_above(&self, node: usize) -> Ancestors {
        let bones = || self.lineage(node).skip(1).filter(|&above| self.is_bone[above]);
        Ancestors { parent: bones().next(), count: bones().count() }
    }

    /// A node and all below it, depth first.
    pub fn subtree(&self, node: usize) -> Vec<usize> {
        below(&self.children, vec![node])
    }

    /// A node and all below it; but of a head, no more than the [head](Self::head).
    pub fn part(&self, top: usize) -> Vec<usize> {
        let ends = Vec::from_iter(self.ends.iter().map(|end| (end.kind, end.node)));
        if ends.contains(&(Kind::Head, top)) { self.head(top, &ends) } else { self.subtree(top) }
    }

    /// A snake is rigged from its head down. So a head is without each branch that has a neck, leads to
    /// a limb or a tail among the `ends`, or is half as long as the whole character.
    pub(super) fn head(&self, top: usize, ends: &[(Kind, usize)]) -> Vec<usize> {
        let is_body = |&node: &usize| {
            self.words[node].has("neck spine")
                || ends.iter().any(|end| end.1 == node && end.0 != Kind::Head)
                || self.is_bone[node]
                    && self.joint(top).distance(self.joint(node)) > 0.5 * self.size
        };
        let branches = self.children[top].iter().map(|&child| self.subtree(child));
        let own = branches.filter(|branch| !branch.iter().any(is_body));
        [top].into_iter().chain(own.flatten()).collect()
    }

    /// From the lowest bone to the highest, at rest. A long tail adds to the size, but not to this.
    pub fn stature(&self) -> f64 {
        let bones = (0..self.rest.len()).filter(|&node| self.is_bone[node]);
        sides(bones.map(|node| self.joint(node))).dot(self.up).abs()
    }

    pub fn side(&self, node: usize) -> Option<Side> {
        let named = self.lineage(node).find_map(|node| self.words[node].side());
        named.or_else(|| self.ends.iter().find(|end| self.is_within(node, end.node))?.side)
    }

    pub fn ends_of(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.ends.iter().filter(move |end| end.kind == kind).map(|end| end.node)
    }

    /// Whether a bone is there to carry something.
    pub fn is_socket(&self, node: usize) -> bool {
        let words = &self.words[node];
        let is_gear =
            (words.has(names::WEAPON) || words.has(names::SHIELD)) && self.children[node].len() < 2;
        words.has(names::SOCKET) || is_gear && !words.has("shoulder") && !words.has(names::TRUNK)
    }

    pub fn is_in_hand(&self, node: usize) -> bool {
        let holds = |node: usize| {
            names::HANDS[..2].iter().any(|list| self.words[node].has(list))
                || self.words[node].has(names::SOCKET)
                || self.ends_of(Kind::Hand).any(|hand| hand == node)
        };
        self.lineage(node).any(|node| self.is_bone[node] && holds(node))
    }

    /// "Middle" alone could be a part of a spine or a tail.
    pub fn is_finger(&self, node: usize) -> bool {
        let words = &self.words[node];
        self.is_bone[node]
            && words.has(names::FINGER)
            && !words.has(names::TRUNK)
            && !words.has("tail leg neck")
    }

    /// Whether a node is the head, on it, or between it and the legs.
    pub fn is_trunk(&self, node: usize) -> bool {
        let words = &self.words[node];
        words.has(names::TRUNK) && !words.has(names::LIMB) && self.side(node).is_none()
            || self
                .ends_of(Kind::Head)
                .any(|head| self.is_within(head, node) || self.is_within(node, head))
    }

    /// Whether it is built otherwise than a person, and so would not be given a sword.
    pub fn is_beast(&self) -> bool {
        self.ends_of(Kind::Tail).next().is_some()
            || self.ends_of(Kind::Foot).count() > 2 && self.ends_of(Kind::Hand).next().is_none()
    }
}

fn children(model: &Model) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); model.nodes().len()];
    for (child, node) in model.nodes().iter().enumerate() {
        node.parent().into_iter().for_each(|parent| children[parent].push(child));
    }
    children
}

/// The nodes, each followed by those below it.
pub(crate) fn depth_first(model: &Model) -> Vec<usize> {
    let roots =
        (0..model.nodes().len()).rev().filter(|&node| model.nodes()[node].parent().is_none());
    below(&children(model), roots.collect())
}

fn below(children: &[Vec<usize>], mut waiting: Vec<usize>) -> Vec<usize> {
    let mut nodes = Vec::new();
    while let Some(node) = waiting.pop() {
        nodes.push(node);
        waiting.extend(children[node].iter().rev());
    }
    nodes
}

/// The rigid meshes. A small file can show one mesh many thousands of times, so those after the
/// first few million vertices are passed over.
pub(super) fn rigid_meshes(model: &Model) -> impl Iterator<Item = &RigidMesh> {
    const ENOUGH: usize = 1 << 22;
    model.rigid_meshes().iter().scan(0, |count, mesh| {
        let has_room = *count < ENOUGH;
        *count += mesh.vertices().len().max(mesh.triangles().len());
        has_room.then_some(mesh)
    })
}

pub(super) fn surface(mesh: &RigidMesh) -> Surface {
    Surface::new(mesh.vertices().iter().copied(), mesh.triangles().iter().copied())
}

/// All of a model's meshes at rest, in model space.
pub(crate) fn whole_surface(model: &Model) -> Surface {
    let (mut whole, rest) = (Surface::default(), model.rest_pose());
    rigid_meshes(model).for_each(|mesh| whole.add(&surface(mesh), rest[mesh.node()]));
    for skin in model.skinned_meshes() {
        whole.add(
            &Surface::new(skin.posed(&rest), skin.triangles().iter().copied()),
            Affine::IDENTITY,
        );
    }
    whole
}

/// Measured on the skin, or else the rigid meshes and the bones.
fn size(model: &Model, rest: &[DAffine3]) -> f64 {
    let skin = model.skinned_meshes().iter().flat_map(|skin| skin.vertices());
    let skin = skin.map(|vertex| rest[vertex.joint].transform_point3(vertex.position.into()));
    let rigid = rigid_meshes(model).flat_map(|mesh| {
        mesh.vertices().iter().map(|&point| rest[mesh.node()].transform_point3(point.into()))
    });
    let onstage = || model.nodes().iter().zip(rest).filter(|(node, _)| !node.is_offstage);
    let joints = onstage().filter(|(node, _)| node.is_joint()).map(|(_, place)| place.translation);
    let sizes = [
        sides(skin.chain(joints)),
        sides(rigid),
        sides(onstage().map(|(_, place)| place.translation)),
    ];
    sizes.into_iter().map(DVec3::max_element).find(|size| size.is_normal()).unwrap_or(1.0)
}

/// The sides of the box around the points, which are 0 if there are none.
pub(super) fn sides(points: impl Iterator<Item = DVec3>) -> DVec3 {
    let empty = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let (low, high) = points.fold(empty, |(low, high), p| (low.min(p), high.max(p)));
    (high - low).max(DVec3::ZERO)
}

/// The one of the six directions along the axes that is nearest to this.
pub(super) fn nearest_axis(direction: DVec3) -> DVec3 {
    let index = direction.abs().max_position();
    let mut axis = DVec3::ZERO;
    axis[index] = direction[index].signum();
    axis
}
