//! Primitives with `KHR_draco_mesh_compression`.

use std::fmt::Display;

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::accessor::ComponentType;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use serde_json::Value;

use super::accessors;
use super::buffers::Buffers;
use super::document::{Document, item};
use super::primitives::{Geometry, attribute};
use crate::error::Error;

/// The primitive's extension, unless it has all its data in plain form too.
pub(super) fn needed<'a>(document: &Document, primitive: &'a Primitive) -> Option<&'a Value> {
    let extension = primitive.extensions.as_ref()?.others.get("KHR_draco_mesh_compression")?;
    let indices = primitive.attributes.values().chain(&primitive.indices);
    let mut accessors = indices.filter_map(|index| document.accessors.get(index.value()));
    accessors.any(|accessor| accessor.buffer_view.is_none()).then_some(extension)
}

pub(super) fn decode(
    buffers: &mut Buffers,
    primitive: &Primitive,
    extension: &Value,
) -> Result<Geometry, Error> {
    let view = extension["bufferView"].as_u64().ok_or_else(|| damaged("it names no bufferView"))?;
    let (mut limits, room) = (DecodeLimits::default(), buffers.budget.bytes_left() as u64);
    (limits.max_points, limits.max_faces, limits.max_decoded_bytes) = (room / 64, room / 64, room);
    let mut mesh = Mesh::new();
    let mut source = DecoderBuffer::new(buffers.view(view as usize)?).with_limits(limits);
    MeshDecoder::new().decode(&mut source, &mut mesh).map_err(damaged)?;
    buffers.budget.spend::<[u32; 3]>(mesh.num_faces())?;

    let decoded = Decoded { mesh: &mesh, primitive, ids: &extension["attributes"] };
    let positions = decoded.read(buffers, Semantic::Positions)?;
    let mut influences = Vec::new();
    for set in (0..).take_while(|&set| attribute(primitive, Semantic::Joints(set)).is_some()) {
        let joints = decoded.read(buffers, Semantic::Joints(set))?;
        influences.push([joints, decoded.read(buffers, Semantic::Weights(set))?]);
    }
    let triangles = mesh.faces().iter().map(|face| face.map(|corner| corner.0)).collect();
    Ok(Geometry { positions, influences, triangles, is_drawn: vec![true; mesh.num_points()] })
}

struct Decoded<'a> {
    mesh: &'a Mesh,
    primitive: &'a Primitive,
    /// Of Draco's attributes, by glTF's names.
    ids: &'a Value,
}

impl Decoded<'_> {
    /// Draco gives an attribute's numbers, and its accessor says what they stand for.
    fn read<const N: usize>(
        &self,
        buffers: &mut Buffers,
        semantic: Semantic,
    ) -> Result<Vec<[f64; N]>, Error> {
        let (name, count) = (semantic.to_string(), self.mesh.num_points());
        let is_position = semantic == Semantic::Positions;
        let lacking = || damaged(format_args!("it lacks {name}"));
        let index = attribute(self.primitive, semantic).ok_or_else(lacking)?;
        let accessor = item(&buffers.document.accessors, "accessors", index.value())?;
        // An attribute that the extension does not list is stored as usual.
        if self.ids[&name].is_null() && accessor.buffer_view.is_some() {
            let plain = Some(accessors::read(buffers, index)?).filter(|own| own.len() == count);
            return plain.ok_or_else(|| damaged(format_args!("{name} must have {count} elements")));
        }
        let id = self.ids[&name].as_u64().and_then(|id| id.try_into().ok());
        let found = id.and_then(|id| self.mesh.attribute_by_unique_id(id)).ok_or_else(lacking)?;
        let normalized_as = match (accessor.component_type, integer_type(found.data_type())) {
            // Its scale would be a guess. Weights have none, as they are shares of their sum.
            (_, None) if accessor.normalized && is_position => {
                return Err(damaged("POSITION's accessor is normalised, but it holds no integers"));
            }
            (Valid(own), Some(_)) if accessor.normalized => Some(own.0),
            // Draco's own decoders normalise when they are asked for floats.
            (Valid(own), stored) if own.0 == ComponentType::F32 && found.normalized() => stored,
            _ => None,
        };
        buffers.budget.spend::<[f64; N]>(count)?;
        let numbers = found.read_f32s(count, N);
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(damaged(format_args!("{name} is not finite")));
        }
        let number =
            |x: f32| normalized_as.map_or(x.into(), |to| accessors::normalize(x.into(), to));
        Ok(numbers.as_chunks().0.iter().map(|element| element.map(number)).collect())
    }
}

fn integer_type(stored: DataType) -> Option<ComponentType> {
    match stored {
        DataType::Int8 => Some(ComponentType::I8),
        DataType::Uint8 => Some(ComponentType::U8),
        DataType::Int16 => Some(ComponentType::I16),
        DataType::Uint16 => Some(ComponentType::U16),
        DataType::Int32 | DataType::Uint32 => Some(ComponentType::U32),
        _ => None,
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("its Draco data cannot be read: {cause}"))
}
