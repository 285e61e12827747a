use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use bladetrace::Interpolation;
use gltf::json::animation::{self, Sampler};
use gltf::json::validation::Checked::{Invalid, Valid};

use super::accessors;
use super::buffers::Buffers;
use super::document::{Animation, Channel, Document, Target, item};
use crate::contents::{Markers, Take};
use crate::error::Error;
use crate::formats::properties;

pub(super) fn read(
    document: &Document,
    buffers: &mut Buffers,
    warnings: &mut Vec<String>,
) -> Result<Vec<Take>, Error> {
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
    fn clip(&mut self, index: usize, animation: &Animation) -> Result<Take, Error> {
        let mut curves = BTreeMap::new();
        let mut duration = 0.0_f64;
        for (number, channel) in animation.channels.iter().enumerate() {
            let place = format_args!("animations[{index}].channels[{number}]");
            let end = self.channel(animation, channel, &mut curves, place);
            duration = duration.max(end.map_err(|error| error.at(place))?);
        }
        let inputs = animation.samplers.iter().map(|sampler| sampler.input.value());
        let starts = inputs.filter_map(|input| self.times.get(&input)?.first().copied());
        let (all, start) = (properties::markers(&animation.extras), starts.reduce(f64::min));
        let markers = Markers { all, start: start.unwrap_or(0.0), ..Markers::default() };
        Take::new(animation.name.as_deref().unwrap_or(""), duration, curves.into_values().collect())
            .map(|take| Take { markers, ..take })
            .map_err(|error| error.at(format_args!("animations[{index}]")))
    }

    /// Adds the channel's curve if it moves a node, and returns the time of its last key.
    fn channel<'c>(
        &mut self,
        animation: &Animation,
        channel: &'c Channel,
        curves: &mut BTreeMap<(usize, &'c str), bladetrace::Channel>,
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
        let (how, output) = (|| interpolation(sampler), sampler.output);
        let keyed = match property {
            "translation" => bladetrace::Channel::translation(
                node,
                how()?,
                times,
                accessors::read::<3>(self.buffers, output)?,
            ),
            "rotation" => bladetrace::Channel::rotation(
                node,
                how()?,
                times,
                accessors::read::<4>(self.buffers, output)?,
            ),
            "scale" => bladetrace::Channel::scale(
                node,
                how()?,
                times,
                accessors::read::<3>(self.buffers, output)?,
            ),
            "weights" => return Ok(end),
            // Skipping a misspelt path would leave the bone standing still.
            _ if channel.target.extensions.is_null() => {
                let known = "translation, rotation, scale or weights";
                return Err(Error::invalid(format!("its path is {property:?}, not {known}")));
            }
            _ => {
                self.warnings.push(format!("{place}: the unknown path {property:?} is ignored"));
                return Ok(end);
            }
        };
        if curves.insert((node, property), keyed.map_err(Error::invalid)?).is_some() {
            self.warnings.push(format!("{place} replaces an earlier {property} of nodes[{node}]"));
        }
        Ok(end)
    }
}

fn interpolation(sampler: &Sampler) -> Result<Interpolation, Error> {
    match sampler.interpolation {
        Valid(animation::Interpolation::Step) => Ok(Interpolation::Step),
        Valid(animation::Interpolation::Linear) => Ok(Interpolation::Linear),
        Valid(animation::Interpolation::CubicSpline) => Ok(Interpolation::Cubic),
        Invalid => Err(Error::invalid("its interpolation is not STEP, LINEAR or CUBICSPLINE")),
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
