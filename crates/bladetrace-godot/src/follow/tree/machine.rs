//! The nodes that fade from one input to another.

use godot::prelude::*;

use super::{Branch, Flow, Share, eased};

#[derive(Clone, Copy, Default)]
struct State {
    current: Option<usize>,
    fading: Option<usize>,
    /// Seconds into the fade, and its length.
    position: f64,
    length: f64,
}

/// An `AnimationNodeStateMachine`. It takes a transition after it has blended, but teleports before.
pub struct Machine {
    node: Variant,
    names: Vec<StringName>,
    playback: StringName,
    state: State,
    /// That of the last fade, with the two states.
    curve: Option<([usize; 2], Variant)>,
}

impl Machine {
    pub fn new(node: &Variant, names: Vec<StringName>, playback: StringName) -> Self {
        Self { node: node.clone(), names, playback, state: State::default(), curve: None }
    }

    pub(super) fn shares(&mut self, states: &mut [Branch], flow: Flow) -> Vec<Share> {
        let played = self.played(states, flow);
        let Some(current) = played.current else { return Vec::new() };
        let Some(fading) = played.fading.filter(|&fading| fading != current) else {
            return vec![Share::new(current, 1.0)];
        };
        let passes_ends = || {
            !get!(self.node, "reset_ends").to::<bool>()
                || get!(self.node, "state_machine_type").to::<i32>() == 2
        };
        let weight = if &self.names[fading] == name!("Start") && passes_ends() {
            1.0
        } else if &self.names[current] == name!("End") && passes_ends() {
            0.0
        } else {
            eased(self.curve([fading, current]), (played.position / played.length).min(1.0))
        };
        let is_ending = &self.names[current] == name!("End");
        vec![Share::new(current, weight), Share::new(fading, 1.0 - weight).leaving(!is_ending)]
    }

    /// The state in which it blended in this frame.
    fn played(&mut self, states: &mut [Branch], flow: Flow) -> State {
        let after = self.read(&call!(flow.rig.mixer, "get", self.playback));
        let before = std::mem::replace(&mut self.state, after);
        let mut have_run = Vec::new();
        for state in
            [before.current, before.fading, after.current, after.fading].into_iter().flatten()
        {
            have_run.extend(states[state].has_run(flow).then_some(state));
        }
        let has_run = |state: Option<usize>| state.is_some_and(|state| have_run.contains(&state));
        let went_on = State { position: before.position + flow.elapsed(), ..before };
        if after.current == before.current || after.current.is_none() || after.position > 0.0 {
            after
        } else if has_run(before.current) {
            went_on
        } else if after.fading != before.current && has_run(after.fading) {
            State { current: after.fading, ..State::default() }
        } else if after.fading.is_none() && has_run(after.current) {
            after
        } else {
            went_on
        }
    }

    fn read(&self, playback: &Variant) -> State {
        if !playback.booleanize() || !call!(playback, "is_playing").to::<bool>() {
            return State::default();
        }
        let find = |name: StringName| self.names.iter().position(|own| *own == name);
        let current = find(call!(playback, "get_current_node").to());
        match find(call!(playback, "get_fading_from_node").to()) {
            None => State { current, ..State::default() },
            fading => State {
                current,
                fading,
                position: call!(playback, "get_fading_position").to(),
                length: call!(playback, "get_fading_length").to::<f64>().max(1e-9),
            },
        }
    }

    fn curve(&mut self, states: [usize; 2]) -> &Variant {
        let (node, [from, to]) = (&self.node, states.map(|state| self.names[state].to_variant()));
        let find = || {
            let mut all = 0..call!(node, "get_transition_count").to::<i32>();
            let index = all.find(|index| {
                call!(node, "get_transition_from", index) == from
                    && call!(node, "get_transition_to", index) == to
            });
            index
                .map(|index| get!(call!(node, "get_transition", index), "xfade_curve"))
                .unwrap_or_default()
        };
        self.curve.take_if(|known| known.0 != states);
        &self.curve.get_or_insert_with(|| (states, find())).1
    }
}

/// An `AnimationNodeTransition`. Its fade is a frame ahead.
pub struct Transition {
    node: Variant,
    parameters: [StringName; 3],
    /// The present input, the one before it, and the seconds that the fade has left.
    state: (Option<usize>, Option<usize>, f64),
}

impl Transition {
    pub fn new(node: &Variant, parameter: impl Fn(&str) -> StringName) -> Self {
        let parameters = ["current_index", "prev_index", "prev_xfading"].map(parameter);
        Self { node: node.clone(), parameters, state: (None, None, 0.0) }
    }

    pub(super) fn shares(&mut self, flow: Flow) -> Vec<Share> {
        let index = |at: usize| usize::try_from(flow.parameter::<i32>(&self.parameters[at])).ok();
        let after = (index(0), index(1), flow.parameter(&self.parameters[2]));
        let before = std::mem::replace(&mut self.state, after);
        let (current, length) = (after.0.unwrap_or(0), get!(self.node, "xfade_time").to::<f64>());
        let (fading, left) =
            if after.0 == before.0 { (before.1, before.2) } else { (after.1, length) };
        let is_cleared = after.1.is_none() && left > 1e-5;
        let Some(fading) = fading.filter(|_| length > 0.0 && !is_cleared) else {
            return vec![Share::new(current, 1.0)];
        };
        let weight = eased(&get!(self.node, "xfade_curve"), left / length);
        vec![Share::new(current, 1.0 - weight), Share::new(fading, weight).leaving(true)]
    }
}
