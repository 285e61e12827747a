//! An `AnimationNodeOneShot`. Its request is gone once it has run, and its fades are a frame ahead.

use godot::prelude::*;

use super::{Branch, Filter, Flow, Share, eased};

#[derive(Clone, Copy, Default)]
struct State {
    is_active: bool,
    /// It is active, and not fading out.
    is_firing: bool,
    fade_in_left: f64,
    fade_out_left: f64,
}

pub struct OneShot {
    node: Variant,
    parameters: [StringName; 4],
    state: State,
    /// The game asked for the fade-out, as against the clip's end.
    is_called_off: bool,
}

impl OneShot {
    pub fn new(node: &Variant, parameter: impl Fn(&str) -> StringName) -> Self {
        let parameters =
            ["active", "internal_active", "fade_in_remaining", "fade_out_remaining"].map(parameter);
        Self { node: node.clone(), parameters, state: State::default(), is_called_off: false }
    }

    pub(super) fn shares(&mut self, shot: &Branch, flow: Flow) -> Vec<Share> {
        let Some(weight) = self.weight(shot, flow) else { return vec![Share::new(0, 1.0)] };
        let is_added = get!(self.node, "mix_mode").to::<i32>() == 1;
        vec![
            Share::new(0, if is_added { 1.0 } else { 1.0 - weight }).filtered(Filter::Blend),
            Share::new(1, weight.max(1e-5)).filtered(Filter::Pass).leaving(self.is_called_off),
        ]
    }

    /// The shot's, if it played in this frame.
    fn weight(&mut self, shot: &Branch, flow: Flow) -> Option<f64> {
        let [active, firing, fade_in_left, fade_out_left] = &self.parameters;
        let is_active: bool = flow.parameter(active);
        if !is_active && !self.state.is_active {
            return None;
        }
        let after = State {
            is_active,
            is_firing: flow.parameter(firing),
            fade_in_left: flow.parameter(fade_in_left),
            fade_out_left: flow.parameter(fade_out_left),
        };
        let (before, node) = (std::mem::replace(&mut self.state, after), &self.node);
        let fading_in = |left: f64| match get!(node, "fadein_time").to::<f64>() {
            length if left > 1e-5 && length > 0.0 => {
                eased(&get!(node, "fadein_curve"), 1.0 - left / length)
            }
            _ => 1.0,
        };
        if after.is_firing {
            self.is_called_off = false;
            return Some(fading_in(if before.is_firing { before } else { after }.fade_in_left));
        }
        let length = get!(node, "fadeout_time").to::<f64>();
        let follows_from =
            |left: f64| (after.fade_out_left - (left - flow.elapsed()).max(0.0)).abs() < 1e-6;
        if !before.is_firing {
            let gone = if length > 0.0 { 1.0 - before.fade_out_left / length } else { 1.0 };
            let is_aborted = !after.is_active && !follows_from(before.fade_out_left);
            return (!is_aborted).then(|| 1.0 - eased(&get!(node, "fadeout_curve"), gone));
        }
        let [position, _, end] = shot.times.each_ref().map(|name| flow.parameter::<f64>(name));
        let is_over = end - position < flow.elapsed();
        self.is_called_off = !is_over && follows_from(length);
        match self.is_called_off && after.is_active {
            true => Some(1.0),
            false => (after.is_active || is_over).then(|| fading_in(before.fade_in_left)),
        }
    }
}
