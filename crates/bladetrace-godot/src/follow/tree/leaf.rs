//! An `AnimationNodeAnimation`: from the node's time to its clip's.

use std::rc::Rc;

use godot::prelude::*;

use super::{Flow, Voice};
use crate::engine::Fault;
use crate::follow::rig::{Looping, Motion};

pub struct Leaf {
    node: Variant,
    backward: StringName,
    /// For as long as it has any weight.
    timeline: Option<Timeline>,
}

struct Timeline {
    name: StringName,
    motion: Rc<Motion>,
    looping: Looping,
    length: f64,
    offset: f64,
    stretch: f64,
    is_reversed: bool,
    position: Option<f64>,
}

impl Leaf {
    pub fn new(node: &Variant, backward: StringName) -> Self {
        Self { node: node.clone(), backward, timeline: None }
    }

    pub fn voice(
        &mut self,
        id: u64,
        times: &[StringName; 3],
        flow: Flow,
    ) -> Result<Option<Voice>, Fault> {
        let known = self.timeline.take();
        if flow.weights.iter().all(|&weight| weight == 0.0) {
            return Ok(None);
        }
        // Games give one node now this attack and now that.
        let name = call!(self.node, "get_animation").to::<StringName>();
        let own = match known.filter(|own| own.name == name) {
            Some(own) => own,
            // The tree has not run yet.
            None if flow.parameter::<f64>(&times[2]) == 0.0 => return Ok(None),
            None => self.read(name, flow)?,
        };
        let own = self.timeline.insert(own);
        let position: f64 = flow.parameter(&times[0]);
        let is_returning = own.looping == Looping::PingPong && flow.parameter(&self.backward);
        let pace = if is_returning { -flow.speed } else { flow.speed };
        let has_come_round = own.position.replace(position).is_some_and(|last| {
            let expected = own.looping.wrap(last + flow.speed * flow.seconds, own.length).0;
            expected < 1e-4 || own.looping != Looping::None && expected > own.length - 1e-4
        });

        let duration = own.motion.clip.duration();
        let (time, heading) = own.looping.wrap((position + own.offset) * own.stretch, duration);
        let speed = pace * heading * own.stretch;
        // A custom timeline may end before its clip does.
        let has_stopped = own.looping == Looping::None && position >= own.length && time < duration;
        Ok(Some(Voice {
            id: id ^ u64::from(own.name.hash_u32()),
            name: own.name.clone(),
            motion: own.motion.clone(),
            time: if own.is_reversed { duration - time } else { time },
            speed: if has_stopped {
                0.0
            } else if own.is_reversed {
                -speed
            } else {
                speed
            },
            is_looped: own.looping == Looping::Linear,
            is_starting: position == 0.0 && !has_come_round,
            is_leaving: flow.is_leaving,
            choice: flow.choice,
            weights: flow.weights.to_vec(),
        }))
    }

    fn read(&self, name: StringName, flow: Flow) -> Result<Timeline, Fault> {
        let (node, motion) = (&self.node, flow.rig.motion(&name)?);
        let duration = motion.clip.duration();
        let (looping, length) = match get!(node, "use_custom_timeline").to() {
            true => (Looping::of(node), get!(node, "timeline_length").to()),
            false => (motion.looping, duration),
        };
        let is_stretched = get!(node, "stretch_time_scale").to() && length > 0.0;
        Ok(Timeline {
            name,
            motion,
            looping,
            length,
            offset: get!(node, "start_offset").to(),
            stretch: if is_stretched { duration / length } else { 1.0 },
            is_reversed: get!(node, "play_mode").to::<i32>() == 1,
            position: None,
        })
    }
}
