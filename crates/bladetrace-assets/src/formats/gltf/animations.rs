use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use gltf::json::animation::{self, Sampler};
use gltf::json::validation::Checked::{Invalid, Valid};

use super::accessors;
use super::buffers::Buffers;
use super::document::{Animation, Channel, Document, Target, item};
use crate::error::Error;
use crate::model::{Clip, Curve, Interpolation, NodeCurves};

pub(super) fn read(
    document: &Document,
    buffers: &mut Buffers,
    warnings: &mut Vec<String>,
) -> Result<Vec<Clip>, Error> {
    let mut reader = Reader { buffers, times: BTreeMap::new(), warnings };
    let animations = document.animations.iter().enumerate();
    animations.map(|(index, animation)| reader.clip(index, animation)).collect()
}

struct Reader<'a, 'file> {
    buffers: &'a mut Buffers<'file>,
    /// Key times by accessor, which most channels share.
    times: BTreeMap<usize, Arc<[f64]>>,
    warnings: &'a mut Vec<String>,
}

impl Reader<'_, '_> {
    fn clip(&mut self, index: usize, animation: &Animation) -> Result<Clip, Error> {
        let mut curves = BTreeMap::new();
        let mut duration = 0.0_f64;
        for (number, channel) in animation.channels.iter().enumerate() {
            let place = format_args!("animations[{index}].channels[{number}]");
            let end = self.channel(animation, channel, &mut curves, place);
            duration = duration.max(end.map_err(|error| error.at(place))?);
        }
        Clip::new(animation.name.as_deref().unwrap_or(""), duration, curves)
            .map_err(|error| error.at(format_args!("animations[{index}]")))
    }

    /// Adds the channel's curve if it moves a node, and returns the time of its last key.
    fn channel(
        &mut self,
        animation: &Animation,
        channel: &Channel,
        curves: &mut BTreeMap<usize, NodeCurves>,
        place: std::fmt::Arguments,
    ) -> Result<f64, Error> {
        let sampler = item(&animation.samplers, "samplers", channel.sampler.value())?;
        let times = match self.times.entry(sampler.input.value()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(slot) => {
                let times = accessors::read::<1>(self.buffers, sampler.input)?;
                slot.insert(times.as_flattened().into()).clone()
            }
        };
        let end = times.last().copied().unwrap_or(0.0);
        let Some((node, property)) = target(&channel.target) else { return Ok(end) };
        item(&self.buffers.document.nodes, "nodes", node)?;
        let curves = curves.entry(node);
        let repeated = match property {
            "translation" => {
                curves.or_default().translation.replace(self.curve(sampler, times)?).is_some()
            }
            "rotation" => {
                curves.or_default().rotation.replace(self.curve(sampler, times)?).is_some()
            }
            "scale" => curves.or_default().scale.replace(self.curve(sampler, times)?).is_some(),
            "weights" => false,
            // Skipping a misspelt path would leave the bone standing still.
            _ if channel.target.extensions.is_null() => {
                let known = "translation, rotation, scale or weights";
                return Err(Error::invalid(format!("its path is {property:?}, not {known}")));
            }
            _ => {
                self.warnings.push(format!("{place}: the unknown path {property:?} is ignored"));
                false
            }
        };
        if repeated {
            self.warnings.push(format!("{place} replaces an earlier {property} of nodes[{node}]"));
        }
        Ok(end)
    }

    fn curve<const N: usize>(
        &mut self,
        sampler: &Sampler,
        times: Arc<[f64]>,
    ) -> Result<Curve<N>, Error> {
        let interpolation = match sampler.interpolation {
            Valid(animation::Interpolation::Step) => Interpolation::Step,
            Valid(animation::Interpolation::Linear) => Interpolation::Linear,
            Valid(animation::Interpolation::CubicSpline) => Interpolation::Cubic,
            Invalid => {
                return Err(Error::invalid("its interpolation is not STEP, LINEAR or CUBICSPLINE"));
            }
        };
        Curve::new(times, accessors::read(self.buffers, sampler.output)?, interpolation)
    }
}

/// The node and the property that a channel drives, by its own fields or by a pointer.
fn target(target: &Target) -> Option<(usize, &str)> {
    if let Some(node) = target.node {
        return Some((node.value(), &target.path));
    }
    let pointer = target.extensions["KHR_animation_pointer"]["pointer"].as_str()?;
    let (node, property) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, property))
}
