//! Accessors as `f64`, whatever their component type.
//!
//! The `gltf` crate's readers assume unquantised data that is within bounds.

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::buffers::Buffers;
use super::document::{item, size};
use crate::error::Error;

/// Reads an accessor whose elements have `N` components.
pub(super) fn read<const N: usize>(
    buffers: &mut Buffers,
    index: Index<Accessor>,
) -> Result<Vec<[f64; N]>, Error> {
    let accessor = item(&buffers.document.accessors, "accessors", index.value())?;
    elements(buffers, accessor).map_err(|error| error.at(format_args!("accessors[{index}]")))
}

fn elements<const N: usize>(
    buffers: &mut Buffers,
    accessor: &Accessor,
) -> Result<Vec<[f64; N]>, Error> {
    let (Valid(component), Valid(shape)) = (accessor.component_type, accessor.type_) else {
        return Err(Error::invalid("its type or componentType is unknown"));
    };
    if shape.multiplicity() != N {
        let found = shape.multiplicity();
        return Err(Error::invalid(format!("its elements have {found} components, not {N}")));
    }
    let run = Run {
        offset: accessor.byte_offset.map_or(0, size),
        count: size(accessor.count),
        component: component.0,
        normalized: accessor.normalized,
    };
    let mut elements = match accessor.buffer_view {
        Some(view) => run.read(buffers, view.value())?,
        None => {
            buffers.budget.spend::<[f64; N]>(run.count)?;
            vec![[0.0; N]; run.count]
        }
    };
    if let Some(sparse) = &accessor.sparse {
        substitute(buffers, sparse, run, &mut elements).map_err(|error| error.at("sparse"))?;
    }
    match elements.iter().position(|element| !element.iter().all(|x| x.is_finite())) {
        Some(index) => Err(Error::invalid(format!("element {index} is not finite"))),
        None => Ok(elements),
    }
}

fn substitute<const N: usize>(
    buffers: &mut Buffers,
    Sparse { count, indices, values, .. }: &Sparse,
    dense: Run,
    elements: &mut [[f64; N]],
) -> Result<(), Error> {
    use ComponentType::{U8, U16, U32};
    let component = match indices.component_type {
        Valid(component) if matches!(component.0, U8 | U16 | U32) => component.0,
        _ => return Err(Error::invalid("its indices are not unsigned integers")),
    };
    let count = size(*count);
    let index_run = Run { offset: size(indices.byte_offset), count, component, normalized: false };
    let value_run = Run { offset: size(values.byte_offset), count, ..dense };
    let indices = index_run.read(buffers, indices.buffer_view.value())?;
    let values = value_run.read(buffers, values.buffer_view.value())?;
    for ([index], value) in indices.into_iter().zip(values) {
        let outside = || Error::invalid(format!("index {index} is not below {}", dense.count));
        *elements.get_mut(index as usize).ok_or_else(outside)? = value;
    }
    Ok(())
}

/// Evenly spaced elements in a buffer view.
#[derive(Clone, Copy)]
struct Run {
    offset: usize,
    count: usize,
    component: ComponentType,
    normalized: bool,
}

impl Run {
    fn read<const N: usize>(
        &self,
        buffers: &mut Buffers,
        view: usize,
    ) -> Result<Vec<[f64; N]>, Error> {
        let Self { offset, count, .. } = *self;
        let width = self.component.size();
        let stride = item(&buffers.document.buffer_views, "bufferViews", view)?.byte_stride;
        let stride = stride.map(|stride| stride.0).filter(|&s| s != 0).unwrap_or(N * width);
        if stride < N * width {
            return Err(Error::invalid(format!("its elements overlap at a stride of {stride}")));
        }
        let Some(last) = count.checked_sub(1) else { return Ok(Vec::new()) };
        let end = last.saturating_mul(stride).saturating_add(offset).saturating_add(N * width);
        let found = buffers.view(view)?.len();
        if end > found {
            return Err(Error::invalid(format!(
                "its {count} elements need {end} bytes, but bufferViews[{view}] has only {found}"
            )));
        }
        buffers.budget.spend::<[f64; N]>(count)?;
        let elements = buffers.view(view)?[offset..end].chunks(stride);
        Ok(elements
            .map(|bytes| std::array::from_fn(|i| self.number(&bytes[i * width..])))
            .collect())
    }

    fn number(&self, b: &[u8]) -> f64 {
        let value = match self.component {
            ComponentType::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            ComponentType::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            ComponentType::U8 => b[0].into(),
            ComponentType::I8 => b[0].cast_signed().into(),
        };
        if self.normalized { normalize(value, self.component) } else { value }
    }
}

/// What a normalised integer stands for. The types of four bytes are never normalised.
pub(super) fn normalize(value: f64, component: ComponentType) -> f64 {
    let largest: f64 = match component {
        ComponentType::F32 | ComponentType::U32 => return value,
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I8 => i8::MAX.into(),
    };
    (value / largest).max(-1.0)
}
