//! FBX, binary or text, through ufbx.

mod animations;
mod meshes;

use std::collections::BTreeSet;
use std::path::Path;

use bladetrace::{Pose, ScaleInheritance, Vec3};
use glam::{DQuat, DVec3};
use serde_json::Value;
use ufbx::{CoordinateAxis, ErrorType, InheritMode, PropFlags, PropType};

use crate::contents::{Contents, Node, Rest};
use crate::error::{Error, ErrorKind};
use crate::limits::{Budget, MAX_DEPTH, too_many};

pub(super) fn read(_: &Path, bytes: &[u8]) -> Result<Contents, Error> {
    let mut budget = Budget::for_file(bytes.len());
    let options = ufbx::LoadOpts {
        temp_allocator: allocator(&budget),
        result_allocator: allocator(&budget),
        file_format: ufbx::FileFormat::Fbx,
        ignore_embedded: true,
        skip_mesh_parts: true,
        node_depth_limit: MAX_DEPTH as u32,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, options).map_err(explain)?;
    if scene.metadata.ascii && !is_whole(&String::from_utf8_lossy(bytes)) {
        return Err(Error::invalid("the file is cut short"));
    }
    let warnings = scene.metadata.warnings.iter().map(|warning| warning.description.to_string());
    let mut contents = Contents {
        nodes: scene.nodes.iter().filter(|node| !node.is_root).map(|found| node(found)).collect(),
        takes: animations::read(&scene, &mut budget)?,
        metres_per_unit: Some(scene.settings.unit_meters).filter(|m| m.is_finite() && *m > 0.0),
        up: direction(scene.settings.axes.up),
        warnings: warnings.collect::<BTreeSet<_>>().into_iter().collect(),
        ..Contents::default()
    };
    contents.warnings.extend(animations::repetitions(&scene));
    let nodes = scene.nodes.iter().map(|node| &node.element);
    let nodes = nodes.map(|node| (node.name.to_string(), user_properties(node)));
    super::properties::share_out(nodes, &mut contents)?;
    meshes::read(&scene, &mut budget, &mut contents)?;
    Ok(contents)
}

/// The numbers and texts, as glTF's extras would have them.
fn user_properties(element: &ufbx::Element) -> Value {
    let own = element.props.props.iter().filter(|own| own.flags.has_any(PropFlags::USER_DEFINED));
    let value = |own: &ufbx::Prop| match own.type_ {
        PropType::String => Value::from(&*own.value_str),
        PropType::Number | PropType::Integer => Value::from(own.value_vec4.x),
        _ => Value::Null,
    };
    own.map(|own| (own.name.to_string(), value(own))).collect()
}

/// ufbx takes some cuts of a text file for its end, and hands over loose nodes with no animation.
fn is_whole(text: &str) -> bool {
    let lines = text.trim_end_matches('\0').lines().map(str::trim);
    let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with(';'));
    lines.next_back().is_some_and(|last| last.ends_with('}')) && text.contains("Connections:")
}

fn allocator(budget: &Budget) -> ufbx::AllocatorOpts {
    // To ufbx, a limit of 0 is no limit.
    ufbx::AllocatorOpts { memory_limit: budget.bytes_left().max(1), ..Default::default() }
}

fn explain(error: ufbx::Error) -> Error {
    let detail = format!("{} {}", &*error.description, error.info());
    match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => Budget::exhausted(),
        ErrorType::NodeDepthLimit => too_many("levels of nodes", MAX_DEPTH),
        ErrorType::TruncatedFile => Error::invalid("the file is cut short"),
        ErrorType::UnsupportedVersion => Error::new(ErrorKind::Unsupported, detail.trim()),
        // ufbx has no error type for this.
        _ if detail.starts_with("Cyclic") => Error::invalid("the nodes form a cycle"),
        _ => Error::invalid(format!("this is not valid FBX, or is cut short: {}", detail.trim())),
    }
}

/// Our index for one of ufbx's nodes. Its first node is a root that is not in the file.
fn index(typed_id: u32) -> Option<usize> {
    (typed_id as usize).checked_sub(1)
}

fn node(node: &ufbx::Node) -> Node {
    let ufbx::Transform { translation, rotation, scale } = node.local_transform;
    let rest = Pose::new(vector(translation), quaternion(rotation));
    let rest = Rest::Pose(Pose { scale: vector(scale).into(), ..rest });
    let parent = node.parent.as_ref().and_then(|parent| index(parent.element.typed_id));
    Node {
        is_joint: node.bone.is_some(),
        inheritance: match node.inherit_mode {
            InheritMode::Normal => ScaleInheritance::Full,
            InheritMode::ComponentwiseScale => ScaleInheritance::PerAxis,
            InheritMode::IgnoreParentScale => ScaleInheritance::SkipParent,
        },
        ..Node::new(&*node.element.name, parent, rest)
    }
}

fn direction(axis: CoordinateAxis) -> Option<Vec3> {
    let direction = match axis {
        CoordinateAxis::PositiveX => DVec3::X,
        CoordinateAxis::NegativeX => DVec3::NEG_X,
        CoordinateAxis::PositiveY => DVec3::Y,
        CoordinateAxis::NegativeY => DVec3::NEG_Y,
        CoordinateAxis::PositiveZ => DVec3::Z,
        CoordinateAxis::NegativeZ => DVec3::NEG_Z,
        CoordinateAxis::Unknown => return None,
    };
    Some(direction.into())
}

fn vector(v: ufbx::Vec3) -> DVec3 {
    DVec3::new(v.x, v.y, v.z)
}

fn quaternion(q: ufbx::Quat) -> DQuat {
    DQuat::from_xyzw(q.x, q.y, q.z, q.w)
}
