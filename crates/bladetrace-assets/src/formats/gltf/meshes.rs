use std::collections::BTreeMap;
use std::sync::Arc;

use bladetrace::Vec3;
use glam::DAffine3;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index};

use super::accessors;
use super::buffers::Buffers;
use super::document::{Document, item};
use crate::contents::{Contents, RigidMesh, SkinnedMesh, SkinnedVertex, dominant};
use crate::error::Error;

pub(super) fn read(
    document: &Document,
    buffers: &mut Buffers,
    contents: &mut Contents,
) -> Result<(), Error> {
    // Many nodes may hold one mesh.
    let mut rigid: BTreeMap<usize, Arc<[Vec3]>> = BTreeMap::new();
    for (node, holder) in document.nodes.iter().enumerate() {
        let Some(index) = holder.mesh.map(|mesh| mesh.value()) else { continue };
        let locate = |error: Error| error.at(format_args!("nodes[{node}]"));
        let mesh = item(&document.meshes, "meshes", index).map_err(locate)?;
        let in_mesh = |error: Error| error.at(format_args!("meshes[{index}]"));
        if let Some(skin) = holder.skin {
            let skin = item(&document.skins, "skins", skin.value()).map_err(locate)?;
            let joints = joints(buffers, skin).map_err(locate)?;
            let vertices = skin_vertices(buffers, mesh, &joints).map_err(in_mesh)?;
            if !vertices.is_empty() {
                contents.skins.push(SkinnedMesh { node, vertices });
                continue;
            }
        }
        let points = match rigid.get(&index) {
            Some(points) => points.clone(),
            None => points(buffers, mesh).map_err(in_mesh)?,
        };
        rigid.insert(index, points.clone());
        if !points.is_empty() {
            contents.meshes.push(RigidMesh { node, vertices: points });
        }
    }
    let mut primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.any(|primitive| is_only_draco(document, primitive)) {
        contents
            .warnings
            .push("Draco meshes are left out, so no shape can be fitted to them".into());
    }
    Ok(())
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

/// Such a primitive's accessors have no buffer view, and would read as zeros.
fn is_only_draco(document: &Document, primitive: &Primitive) -> bool {
    let extensions = primitive.extensions.as_ref();
    let positions = attribute(primitive, Semantic::Positions);
    let positions = positions.and_then(|index| document.accessors.get(index.value()));
    extensions.is_some_and(|found| found.others.contains_key("KHR_draco_mesh_compression"))
        && positions.is_some_and(|accessor| accessor.buffer_view.is_none())
}

fn positions(buffers: &mut Buffers, primitive: &Primitive) -> Result<Vec<[f64; 3]>, Error> {
    buffers.budget.spend::<Primitive>(1)?;
    match attribute(primitive, Semantic::Positions) {
        Some(index) if !is_only_draco(buffers.document, primitive) => {
            accessors::read(buffers, index)
        }
        _ => Ok(Vec::new()),
    }
}

/// The primitives of a mesh, less those that only draw another's vertices with another material.
fn distinct(mesh: &json::Mesh) -> impl Iterator<Item = &Primitive> {
    let mut seen = std::collections::BTreeSet::new();
    let positions = |primitive| attribute(primitive, Semantic::Positions).map(|i| i.value());
    mesh.primitives.iter().filter(move |&primitive| seen.insert(positions(primitive)))
}

fn points(buffers: &mut Buffers, mesh: &json::Mesh) -> Result<Arc<[Vec3]>, Error> {
    let mut points = Vec::new();
    for primitive in distinct(mesh) {
        points.extend(positions(buffers, primitive)?.into_iter().map(Vec3::from));
    }
    Ok(points.into())
}

/// Each joint's node and inverse bind matrix.
fn joints(buffers: &mut Buffers, skin: &json::Skin) -> Result<Vec<(usize, DAffine3)>, Error> {
    buffers.budget.spend::<(usize, DAffine3)>(skin.joints.len())?;
    let nodes = skin.joints.iter().map(Index::value);
    let Some(index) = skin.inverse_bind_matrices else {
        return Ok(nodes.map(|node| (node, DAffine3::IDENTITY)).collect());
    };
    let matrices = accessors::read(buffers, index)?;
    if matrices.len() < nodes.len() {
        return Err(Error::invalid("its skin has fewer inverse bind matrices than joints"));
    }
    Ok(nodes.zip(matrices.iter().map(super::matrix)).collect())
}

fn skin_vertices(
    buffers: &mut Buffers,
    mesh: &json::Mesh,
    joints: &[(usize, DAffine3)],
) -> Result<Vec<SkinnedVertex>, Error> {
    let mut vertices = Vec::new();
    for primitive in distinct(mesh) {
        let positions = positions(buffers, primitive)?;
        if positions.is_empty() {
            continue;
        }
        let sets = influences(buffers, primitive, positions.len())?;
        for (vertex, position) in positions.into_iter().enumerate() {
            let weights = sets.iter().flat_map(|[j, w]| j[vertex].into_iter().zip(w[vertex]));
            let Some((joint, weight)) = dominant(weights) else { continue };
            let &(joint, to_joint) = item(joints, "joints", joint as usize)?;
            let position = to_joint.transform_point3(position.into()).into();
            vertices.push(SkinnedVertex { joint, weight, position });
        }
    }
    Ok(vertices)
}

/// Four joints, and their four weights, for each vertex.
type Influences = [Vec<[f64; 4]>; 2];

fn influences(
    buffers: &mut Buffers,
    primitive: &Primitive,
    vertices: usize,
) -> Result<Vec<Influences>, Error> {
    let mut sets = Vec::new();
    for set in 0.. {
        let pair = [Semantic::Joints(set), Semantic::Weights(set)].map(|s| attribute(primitive, s));
        let [Some(joints), Some(weights)] = pair else { break };
        let pair = [accessors::read(buffers, joints)?, accessors::read(buffers, weights)?];
        if pair.iter().any(|list| list.len() != vertices) {
            let cause =
                format!("JOINTS_{set} and WEIGHTS_{set} must have {vertices} elements each");
            return Err(Error::invalid(cause));
        }
        sets.push(pair);
    }
    Ok(sets)
}
