//! glTF 2.0, as JSON or as GLB.

mod accessors;
mod animations;
mod buffers;
mod container;
mod document;
mod draco;
mod meshes;
mod meshopt;
mod primitives;
mod scenes;

use std::path::Path;

use bladetrace::{Pose, Vec3};
use glam::{DAffine3, DMat4};
use gltf::json;

use crate::contents::{Contents, Node, Rest};
use crate::error::Error;
use crate::limits::Budget;
use buffers::Buffers;
use document::{Document, item};

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let (document, binary_chunk) = document::parse(bytes)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut buffers = Buffers::new(&document, binary_chunk, folder, Budget::for_file(bytes.len()));
    let mut contents = Contents {
        nodes: nodes(&document)?,
        metres_per_unit: Some(1.0),
        up: Some(Vec3::Y),
        ..Contents::default()
    };
    for name in document.extensions_required.iter().filter(|name| !is_understood(name)) {
        contents.warnings.push(format!("the required extension {name:?} is ignored"));
    }
    contents.takes = animations::read(&document, &mut buffers, &mut contents.warnings)?;
    super::properties::share_out(document.nodes.iter().filter_map(extras), &mut contents)?;
    meshes::read(&document, &mut buffers, &mut contents)?;
    Ok(contents)
}

/// With the node's name.
fn extras(node: &json::Node) -> Option<(String, serde_json::Value)> {
    let extras = serde_json::from_str(node.extras.as_ref()?.get()).ok()?;
    Some((node.name.clone().unwrap_or_default(), extras))
}

/// Whether an extension is read, or changes only how things look.
fn is_understood(extension: &str) -> bool {
    let known = ["meshopt", "mesh_quantization", "draco", "animation_pointer"];
    let looks = ["material", "texture", "lights", "VRM"];
    known.iter().chain(&looks).any(|part| extension.contains(part))
}

fn nodes(document: &Document) -> Result<Vec<Node>, Error> {
    let node = |node: &json::Node| Node::new(node.name.as_deref().unwrap_or(""), None, rest(node));
    let mut nodes: Vec<Node> = document.nodes.iter().map(node).collect();
    for (parent, node) in document.nodes.iter().enumerate() {
        let locate = |error: Error| error.at(format_args!("nodes[{parent}].children"));
        for child in node.children.iter().flatten().map(json::Index::value) {
            item(&nodes, "nodes", child).map_err(locate)?;
            if let Some(other) = nodes[child].parent.replace(parent).filter(|&p| p != parent) {
                let cause = format!(
                    "nodes[{child}] is already a child of nodes[{other}]; \
                     nodes must form trees, with no cycle and no shared child"
                );
                return Err(locate(Error::invalid(cause)));
            }
        }
    }
    for (index, skin) in document.skins.iter().enumerate() {
        for joint in skin.joints.iter().map(json::Index::value) {
            item(&nodes, "nodes", joint)
                .map_err(|e| e.at(format_args!("skins[{index}].joints")))?;
            nodes[joint].is_joint = true;
        }
    }
    scenes::mark_offstage(document, &mut nodes);
    Ok(nodes)
}

fn rest(node: &json::Node) -> Rest {
    let columns = node.matrix.map(|columns| columns.map(f64::from));
    // Some exporters write an identity matrix beside the three properties.
    if let Some(columns) = columns.filter(|columns| *columns != DMat4::IDENTITY.to_cols_array()) {
        return Rest::Matrix(matrix(&columns).into());
    }
    Rest::Pose(Pose {
        position: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: node.rotation.unwrap_or_default().0.into(),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
    })
}

fn matrix(columns: &[f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(columns))
}
