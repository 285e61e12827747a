//! Nodes, and how their transforms combine.

use bladetrace::Affine;
use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::Clip;
use crate::error::{Error, ErrorKind};
use crate::limits::{MAX_DEPTH, MAX_NODES, MAX_SCALE, too_many};

/// A bone, a mesh's holder, or any other transform in a model.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) name: String,
    pub(crate) parent: Option<usize>,
    pub(crate) is_joint: bool,
    pub(crate) rest: Local,
    pub(crate) inheritance: ScaleInheritance,
}

impl Node {
    pub(crate) fn new(name: impl Into<String>, parent: Option<usize>, rest: Local) -> Self {
        let inheritance = ScaleInheritance::Full;
        Self { name: name.into(), parent, is_joint: false, rest, inheritance }
    }

    /// The name in the file, which may be empty or shared with other nodes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The node that this one moves with.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// Whether this is a joint of a skin or of a skeleton.
    pub fn is_joint(&self) -> bool {
        self.is_joint
    }
}

/// Translation, rotation and scale.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trs {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl Trs {
    pub(crate) fn at(translation: DVec3) -> Self {
        Self { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }
}

/// A node's transform in its parent's space.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Local {
    Trs(Trs),
    Matrix(DAffine3),
}

impl Local {
    pub(super) fn trs(&self) -> Trs {
        match *self {
            Self::Trs(trs) => trs,
            Self::Matrix(matrix) => {
                let pose = Affine::from(matrix).to_pose();
                let (rotation, scale) = (pose.rotation.into(), pose.scale.into());
                Trs { translation: matrix.translation, rotation, scale }
            }
        }
    }

    fn is_finite(&self) -> bool {
        match self {
            Self::Trs(t) => {
                t.translation.is_finite() && t.rotation.is_finite() && t.scale.is_finite()
            }
            Self::Matrix(matrix) => matrix.is_finite(),
        }
    }
}

/// What a parent's scale does to a node's axes. Only FBX has more than the first way.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ScaleInheritance {
    /// The matrices multiply.
    Full,
    /// The parent's scale acts along the node's own axes, so there is no shear.
    PerAxis,
    /// The parent's own scale does nothing: Maya's segment scale compensation.
    SkipParent,
}

/// A node in model space, with its scale kept apart for children that do not inherit it in full.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    unscaled: DAffine3,
    scale: DVec3,
    inherited_scale: DVec3,
}

impl Placement {
    pub(super) const ORIGIN: Self =
        Self { unscaled: DAffine3::IDENTITY, scale: DVec3::ONE, inherited_scale: DVec3::ONE };

    pub(super) fn matrix(&self) -> DAffine3 {
        let (m, s) = (self.unscaled.matrix3, self.scale);
        let matrix3 = DMat3::from_cols(m.x_axis * s.x, m.y_axis * s.y, m.z_axis * s.z);
        DAffine3 { matrix3, translation: self.unscaled.translation }
    }

    pub(super) fn child(&self, local: &Local, inheritance: ScaleInheritance) -> Self {
        let Trs { translation, rotation, scale } = match *local {
            Local::Trs(trs) => trs,
            Local::Matrix(m) => return Self { unscaled: self.matrix() * m, ..Self::ORIGIN },
        };
        let (base, translation, inherited_scale) = match inheritance {
            ScaleInheritance::Full => (self.matrix(), translation, DVec3::ONE),
            ScaleInheritance::PerAxis => (self.unscaled, translation * self.scale, self.scale),
            ScaleInheritance::SkipParent => {
                (self.unscaled, translation * self.scale, self.inherited_scale)
            }
        };
        let unscaled = base * DAffine3::from_rotation_translation(rotation, translation);
        Self { unscaled, scale: scale * inherited_scale, inherited_scale }
    }
}

/// Orders the nodes so that each follows its parent, and refuses any that cannot be placed.
pub(super) fn parents_first(nodes: &[Node]) -> Result<Vec<usize>, Error> {
    if nodes.len() > MAX_NODES {
        return Err(too_many("nodes", MAX_NODES));
    }
    let mut order = Vec::with_capacity(nodes.len());
    let mut depths = vec![0; nodes.len()];
    let mut seen = vec![false; nodes.len()];
    let mut unplaced = Vec::new();
    for (start, node) in nodes.iter().enumerate() {
        if !node.rest.is_finite() {
            let cause = "its transform is not finite, or its rotation has no length";
            return Err(Error::invalid(cause).at(place(nodes, start)));
        }
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| depths[index] == 0) {
            if std::mem::replace(&mut seen[index], true) {
                let cause = "the nodes form a cycle: it is its own ancestor";
                return Err(Error::invalid(cause).at(place(nodes, index)));
            }
            unplaced.push(index);
            next = nodes[index].parent;
        }
        while let Some(index) = unplaced.pop() {
            depths[index] = 1 + nodes[index].parent.map_or(0, |parent| depths[parent]);
            if depths[index] > MAX_DEPTH {
                return Err(too_many("levels of nodes", MAX_DEPTH).at(place(nodes, index)));
            }
            order.push(index);
        }
    }
    Ok(order)
}

/// Refuses scales that could multiply down the hierarchy until poses overflow.
pub(super) fn check_scales(nodes: &[Node], order: &[usize], clips: &[Clip]) -> Result<(), Error> {
    let at_rest = |node: &Node| node.rest.trs().scale.abs().max_element();
    let mut scales: Vec<f64> = nodes.iter().map(at_rest).collect();
    for (index, scale) in clips.iter().flat_map(Clip::scales) {
        scales[index] = scales[index].max(scale);
    }
    for &index in order {
        scales[index] *= nodes[index].parent.map_or(1.0, |parent| scales[parent]);
        if scales[index] > MAX_SCALE {
            let cause = format!("with its ancestors, its scale passes the limit of {MAX_SCALE:e}");
            return Err(Error::new(ErrorKind::TooLarge, cause).at(place(nodes, index)));
        }
    }
    Ok(())
}

fn place(nodes: &[Node], index: usize) -> String {
    format!("node {index} {:?}", nodes[index].name)
}
