//! What an animation file holds, in the same terms for every format.

mod clip;
mod curve;
mod hierarchy;
mod lookup;
mod mesh;
mod motion;
mod node;
mod transform;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bladetrace::{Affine, Vec3};

pub use clip::Clip;
pub(crate) use clip::NodeCurves;
pub(crate) use curve::{Curve, Interpolation};
pub(crate) use mesh::dominant;
pub use mesh::{RigidMesh, SkinnedMesh, SkinnedVertex};
pub use motion::NodeMotion;
pub use node::Node;
pub(crate) use transform::{Local, ScaleInheritance, Trs};

use crate::error::{Error, ErrorKind};
use crate::limits::MAX_FILE_BYTES;
use crate::{file, formats};
use transform::Placement;

/// The nodes, meshes and clips of a glTF, GLB, FBX or BVH file, in the file's own units and axes.
#[derive(Clone, Debug)]
pub struct Model {
    file: PathBuf,
    contents: Contents,
    parents_first: Vec<usize>,
    nodes_by_name: BTreeMap<String, Vec<usize>>,
}

/// What the reader of a format hands over.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    pub nodes: Vec<Node>,
    pub meshes: Vec<RigidMesh>,
    pub skins: Vec<SkinnedMesh>,
    pub clips: Vec<Clip>,
    pub metres_per_unit: Option<f64>,
    pub up: Option<Vec3>,
    pub warnings: Vec<String>,
}

impl Model {
    /// Reads a `.gltf`, `.glb`, `.fbx` or `.bvh` file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_bytes(&path, &file::read(path.as_ref(), MAX_FILE_BYTES)?)
    }

    /// Reads a file that is already in memory.
    ///
    /// `path` gives the format, the name in errors, and the folder of a glTF file's buffers.
    pub fn from_bytes(path: impl AsRef<Path>, bytes: &[u8]) -> Result<Self, Error> {
        let path = path.as_ref();
        let read = || {
            file::check_size(bytes.len() as u64, MAX_FILE_BYTES)?;
            let mut contents = formats::read(path, bytes)?;
            let parents_first = hierarchy::parents_first(&contents.nodes)?;
            hierarchy::check_scales(&contents.nodes, &parents_first, &contents.clips)?;
            for (index, clip) in contents.clips.iter_mut().enumerate() {
                clip.name_if_unnamed(index);
            }
            let nodes_by_name = lookup::by_name(&contents.nodes);
            Ok(Self { file: path.to_owned(), contents, parents_first, nodes_by_name })
        };
        read().map_err(|error: Error| error.in_file(path))
    }

    /// Every node, in the file's order. Elsewhere, a node is given by its index here.
    pub fn nodes(&self) -> &[Node] {
        &self.contents.nodes
    }

    /// The meshes that move rigidly with one node, as a held weapon does.
    pub fn rigid_meshes(&self) -> &[RigidMesh] {
        &self.contents.meshes
    }

    /// The meshes that bend with the skeleton.
    pub fn skinned_meshes(&self) -> &[SkinnedMesh] {
        &self.contents.skins
    }

    /// The animations, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.contents.clips
    }

    /// The length of one unit, where the format or the file states it.
    pub fn metres_per_unit(&self) -> Option<f64> {
        self.contents.metres_per_unit
    }

    /// The axis that points up, where the format or the file states it.
    pub fn up(&self) -> Option<Vec3> {
        self.contents.up
    }

    /// What was odd or was left out, but did not stop the file from being read.
    pub fn warnings(&self) -> &[String] {
        &self.contents.warnings
    }

    /// Follows a node through one of this model's clips.
    ///
    /// [`Self::find_clip`] and [`Self::find_node`] find both by name.
    pub fn node_motion(&self, clip: &Clip, node: usize) -> Result<NodeMotion, Error> {
        let count = self.nodes().len();
        if node >= count {
            let cause = format!("there is no node {node}; the file has {count}");
            return Err(Error::new(ErrorKind::NotFound, cause).in_file(&self.file));
        }
        Ok(NodeMotion::new(self.lineage(node).map(|index| (index, &self.nodes()[index])), clip))
    }

    /// Every node's transform in model space when no clip plays.
    pub fn rest_pose(&self) -> Vec<Affine> {
        self.place_all(|_, node| node.rest)
    }

    /// Every node's transform in model space at a time in one of this model's clips.
    pub fn pose(&self, clip: &Clip, time: f64) -> Vec<Affine> {
        let time = time.clamp(0.0, clip.duration());
        self.place_all(|index, node| {
            clip.curves(index).map_or(node.rest, |curves| curves.sample(&node.rest, time))
        })
    }

    fn place_all(&self, local: impl Fn(usize, &Node) -> Local) -> Vec<Affine> {
        let mut placed = vec![Placement::ORIGIN; self.nodes().len()];
        for &index in &self.parents_first {
            let node = &self.nodes()[index];
            let parent = node.parent.map_or(Placement::ORIGIN, |parent| placed[parent]);
            placed[index] = parent.child(&local(index, node), node.inheritance);
        }
        placed.iter().map(|placement| placement.matrix().into()).collect()
    }

    /// A node, its parent, and so on to its root.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes()[node].parent)
    }
}
