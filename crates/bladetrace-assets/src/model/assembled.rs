//! A model that an engine has loaded, put together from its parts.

use bladetrace::{Channel, Skeleton, Vec3};

use super::{Model, lookup};
use crate::contents::{
    Contents, Marker, Markers, Node, Rest, RigidMesh, SkinnedMesh, Take, renumbered,
};
use crate::error::Error;

impl Model {
    /// A model in metres, with a node for each bone. The first `joints` are joints, and the others hold meshes.
    pub fn of_skeleton(skeleton: &Skeleton, joints: usize, up: Vec3) -> Self {
        let nodes = Vec::from_iter(skeleton.bones().iter().enumerate().map(|(index, bone)| Node {
            is_joint: index < joints,
            ..Node::new(bone.name(), bone.parent(), Rest::Pose(bone.rest()))
        }));
        let nodes_by_name = lookup::by_name(&nodes);
        let contents =
            Contents { nodes, metres_per_unit: Some(1.0), up: Some(up), ..Contents::default() };
        let (file, clips) = Default::default();
        Self { file, contents, skeleton: skeleton.clone(), clips, nodes_by_name }
    }

    /// Gives a node a mesh that moves rigidly with it.
    pub fn add_rigid_mesh(
        &mut self,
        node: usize,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<(), Error> {
        self.check_mesh([node], vertices.len(), triangles)?;
        let (vertices, triangles) = (vertices.into(), triangles.into());
        self.contents.meshes.push(RigidMesh { node, vertices, triangles });
        Ok(())
    }

    /// Gives a node a skin. A vertex is its joints, each with its weight and the position in its space.
    pub fn add_skinned_mesh(
        &mut self,
        node: usize,
        vertices: Vec<Vec<(usize, f64, Vec3)>>,
        triangles: &[[u32; 3]],
    ) -> Result<(), Error> {
        let joints = vertices.iter().flatten().map(|pull| pull.0);
        self.check_mesh(joints.chain([node]), vertices.len(), triangles)?;
        let mut skin = SkinnedMesh::new(node);
        let places = Vec::from_iter(vertices.into_iter().map(|pulls| skin.add_vertex(pulls)));
        skin.triangles = renumbered(triangles, &places).collect();
        self.contents.skins.push(skin);
        Ok(())
    }

    /// Adds a clip, with markers such as `hit_start`.
    pub fn add_animation(
        &mut self,
        name: &str,
        duration: f64,
        channels: Vec<Channel>,
        markers: impl IntoIterator<Item = (String, f64)>,
    ) -> Result<(), Error> {
        let all = markers.into_iter().map(|(name, time)| Marker { name, value: time.to_string() });
        let markers = Markers { all: all.collect(), ..Markers::default() };
        self.add_clip(Take { markers, ..Take::new(name, duration, channels)? })
    }

    fn check_mesh(
        &self,
        nodes: impl IntoIterator<Item = usize>,
        vertices: usize,
        triangles: &[[u32; 3]],
    ) -> Result<(), Error> {
        let is_whole = nodes.into_iter().all(|node| node < self.nodes().len())
            && triangles.as_flattened().iter().all(|&corner| (corner as usize) < vertices);
        let fault = || Error::invalid("a mesh names a node or a vertex that is not there");
        is_whole.then_some(()).ok_or_else(fault)
    }
}
