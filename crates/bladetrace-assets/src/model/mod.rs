//! An animation file that has been read and checked. The core evaluates its clips.

#[cfg(feature = "character")]
mod assembled;
mod clip;
mod lookup;
mod motion;
mod skeleton;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bladetrace::{Affine, Skeleton, Vec3};

pub use clip::Clip;
pub use motion::NodeMotion;

use crate::contents::{Contents, Node, RigidMesh, SkinnedMesh};
use crate::error::{Error, ErrorKind};
use crate::limits::MAX_FILE_BYTES;
use crate::{file, formats};

/// The nodes, meshes and clips of a glTF, GLB, FBX or BVH file, in the file's own units and axes.
#[derive(Clone, Debug)]
pub struct Model {
    file: PathBuf,
    contents: Contents,
    skeleton: Skeleton,
    clips: Vec<Clip>,
    nodes_by_name: BTreeMap<String, Vec<usize>>,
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
            let (takes, nodes_by_name) =
                (std::mem::take(&mut contents.takes), lookup::by_name(&contents.nodes));
            let (skeleton, clips) = (Skeleton::new([]).map_err(Error::invalid)?, Vec::new());
            let mut model =
                Self { file: path.to_owned(), contents, skeleton, clips, nodes_by_name };
            model.skeleton = skeleton::of(model.nodes(), |node| model.label(node))?;
            skeleton::check_scales(model.nodes(), &takes)?;
            let clips =
                takes.into_iter().enumerate().map(|(i, take)| Clip::new(i, take, &model.skeleton));
            model.clips = clips.collect::<Result<_, _>>()?;
            Ok(model)
        };
        read().map_err(|error: Error| error.in_file(path))
    }

    /// Every node, in the file's order. Elsewhere, a node is given by its index here.
    pub fn nodes(&self) -> &[Node] {
        &self.contents.nodes
    }

    /// A bone for each node, in the same order, named by its [label](Self::node_label).
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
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
        &self.clips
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
        let motion = clip
            .animation()
            .for_skeleton(&self.skeleton)
            .and_then(|own| NodeMotion::new(own, node));
        motion.map_err(|error| Error::invalid(error).in_file(&self.file))
    }

    /// Every node's transform in model space when no clip plays.
    pub fn rest_pose(&self) -> Vec<Affine> {
        self.skeleton.rest_pose()
    }

    /// Every node's transform in model space at a time in one of this model's clips.
    pub fn pose(&self, clip: &Clip, time: f64) -> Vec<Affine> {
        let own = clip.animation().for_skeleton(&self.skeleton);
        own.map_or_else(|_| self.rest_pose(), |own| own.pose(time))
    }

    /// A node, its parent, and so on to its root.
    fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes()[node].parent)
    }
}

#[cfg(feature = "character")]
impl Model {
    /// The file that it was read from.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Whether some meshes could not be decompressed.
    pub(crate) fn lacks_meshes(&self) -> bool {
        self.contents.lacks_meshes
    }

    pub(crate) fn add_clip(&mut self, take: crate::contents::Take) -> Result<(), Error> {
        skeleton::check_scales(self.nodes(), std::slice::from_ref(&take))?;
        self.clips.push(Clip::new(self.clips.len(), take, &self.skeleton)?);
        Ok(())
    }

    pub(crate) fn rename_clip(&mut self, index: usize, name: String) {
        self.clips[index].name = name;
    }
}
