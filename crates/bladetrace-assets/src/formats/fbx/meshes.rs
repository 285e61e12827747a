use bladetrace::Vec3;

use super::{index, vector};
use crate::contents::{Contents, RigidMesh, SkinnedMesh, SkinnedVertex, dominant};
use crate::error::Error;
use crate::limits::Budget;

pub(super) fn read(
    scene: &ufbx::Scene,
    budget: &mut Budget,
    contents: &mut Contents,
) -> Result<(), Error> {
    for joint in scene.skin_clusters.iter().filter_map(|cluster| joint(cluster)) {
        contents.nodes[joint].is_joint = true;
    }
    for holder in &scene.nodes {
        let (Some(node), Some(mesh)) = (index(holder.element.typed_id), &holder.mesh) else {
            continue;
        };
        let locate = |error: Error| error.at(format_args!("mesh {:?}", &*holder.element.name));
        budget.spend::<SkinnedVertex>(mesh.vertices.len()).map_err(locate)?;
        let vertices = match mesh.skin_deformers.first() {
            Some(skin) => skin_vertices(mesh, skin).map_err(locate)?,
            None => Vec::new(),
        };
        if !vertices.is_empty() {
            contents.skins.push(SkinnedMesh { node, vertices });
        } else if !mesh.vertices.is_empty() {
            let points = mesh.vertices.iter().map(|&p| place(&holder.geometry_to_node, p));
            let points = points.collect::<Result<_, _>>().map_err(locate)?;
            contents.meshes.push(RigidMesh { node, vertices: points });
        }
    }
    Ok(())
}

fn joint(cluster: &ufbx::SkinCluster) -> Option<usize> {
    index(cluster.bone_node.as_ref()?.element.typed_id)
}

fn skin_vertices(
    mesh: &ufbx::Mesh,
    skin: &ufbx::SkinDeformer,
) -> Result<Vec<SkinnedVertex>, Error> {
    let mut vertices = Vec::new();
    for (&point, vertex) in mesh.vertices.iter().zip(skin.vertices.iter()) {
        let weights = &skin.weights.as_ref()[vertex.weight_begin as usize..];
        let weights = weights.iter().take(vertex.num_weights as usize);
        let weights = weights.map(|w| (&skin.clusters[w.cluster_index as usize], w.weight));
        let Some((cluster, weight)) = dominant(weights) else { continue };
        let Some(joint) = joint(cluster) else { continue };
        let position = place(&cluster.geometry_to_bone, point)?;
        vertices.push(SkinnedVertex { joint, weight, position });
    }
    Ok(vertices)
}

fn place(matrix: &ufbx::Matrix, point: ufbx::Vec3) -> Result<Vec3, Error> {
    let point = vector(ufbx::transform_position(matrix, point));
    if point.is_finite() { Ok(point.into()) } else { Err(Error::invalid("a vertex is not finite")) }
}
