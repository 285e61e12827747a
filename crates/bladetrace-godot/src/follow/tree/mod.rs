//! What an `AnimationTree` blends.
//!
//! Each node shows its time and its parameters, and its weights are a short formula of those. Some nodes change their
//! state after they have blended, so those keep what they said a frame before.

mod build;
mod leaf;
mod machine;
mod one_shot;
mod space;

use godot::prelude::*;

use super::Voice;
use super::rig::Rig;
use crate::engine::Fault;
use leaf::Leaf;
use machine::{Machine, Transition};
use one_shot::OneShot;
use space::Space;

pub struct Tree {
    root: Branch,
    /// The paths of the nodes whose blend is not known.
    pub unknown: Vec<String>,
}

/// A node with those that feed it.
struct Branch {
    id: u64,
    kind: Kind,
    inputs: Vec<Branch>,
    /// By bone.
    filter: Option<Vec<bool>>,
    /// The parameters for its position, its delta and its length.
    times: [StringName; 3],
    /// The first two, when they were last looked at.
    seen: [f64; 2],
}

enum Kind {
    Leaf(Leaf),
    Blend2(StringName),
    Blend3(StringName),
    Add2(StringName),
    Add3(StringName),
    Sub2(StringName),
    TimeScale(StringName),
    OneShot(OneShot),
    Transition(Transition),
    Machine(Machine),
    Space(Space),
    /// It passes on its inputs, if it has any.
    Plain,
}

/// What a filter does to an input.
#[derive(Clone, Copy, PartialEq)]
enum Filter {
    Ignore,
    /// The bones that it does not name are left out.
    Pass,
    /// They keep their whole weight.
    Blend,
}

/// What a node asks of one of its inputs.
#[derive(Clone, Copy)]
struct Share {
    input: usize,
    weight: f64,
    filter: Filter,
    is_leaving: bool,
}

impl Share {
    fn new(input: usize, weight: f64) -> Self {
        Self { input, weight, filter: Filter::Ignore, is_leaving: false }
    }

    fn filtered(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    fn leaving(self, is_leaving: bool) -> Self {
        Self { is_leaving, ..self }
    }
}

/// What the nodes above hand down.
#[derive(Clone, Copy)]
struct Flow<'a> {
    rig: &'a Rig,
    weights: &'a [f64],
    /// The tree's seconds in this frame, and the product of the time scales.
    seconds: f64,
    speed: f64,
    is_leaving: bool,
    choice: Option<u64>,
}

impl Flow<'_> {
    fn parameter<T: FromGodot + Default>(&self, name: &StringName) -> T {
        call!(self.rig.mixer, "get", name).try_to_relaxed().unwrap_or_default()
    }

    /// By how much a fade goes on in this frame.
    fn elapsed(&self) -> f64 {
        (self.seconds * self.speed).abs()
    }
}

/// A fade's share, through its `Curve` if it has one.
fn eased(curve: &Variant, share: f64) -> f64 {
    if curve.booleanize() { call!(curve, "sample", share).to() } else { share }
}

impl Tree {
    /// The blend that the tree has just applied, after running for some seconds.
    pub fn voices(&mut self, rig: &Rig, seconds: f64) -> Result<Vec<Voice>, Fault> {
        let (weights, mut voices) = (&vec![1.0; rig.skeleton().bones().len()], Vec::new());
        let flow = Flow { rig, weights, seconds, speed: 1.0, is_leaving: false, choice: None };
        self.root.walk(flow, &mut voices)?;
        Ok(voices)
    }
}

impl Branch {
    fn walk(&mut self, mut flow: Flow, voices: &mut Vec<Voice>) -> Result<(), Fault> {
        let is_choice = matches!(self.kind, Kind::Blend2(_) | Kind::Blend3(_) | Kind::Space(_));
        flow.choice = flow.choice.or((is_choice && self.filter.is_none()).then_some(self.id));
        let (whole, passed) = (
            |input| Share::new(input, 1.0),
            |input, weight| Share::new(input, weight).filtered(Filter::Pass),
        );
        let shares = match &mut self.kind {
            Kind::Leaf(leaf) => {
                voices.extend(leaf.voice(self.id, &self.times, flow)?);
                return Ok(());
            }
            Kind::Blend2(amount) => {
                let amount: f64 = flow.parameter(amount);
                vec![Share::new(0, 1.0 - amount).filtered(Filter::Blend), passed(1, amount)]
            }
            Kind::Blend3(amount) => {
                let amount: f64 = flow.parameter(amount);
                let weights = [(-amount).max(0.0), 1.0 - amount.abs(), amount.max(0.0)];
                (0..).zip(weights).map(|(input, weight)| Share::new(input, weight)).collect()
            }
            Kind::Add2(amount) => vec![whole(0), passed(1, flow.parameter(amount))],
            Kind::Add3(amount) => {
                let amount: f64 = flow.parameter(amount);
                vec![passed(0, (-amount).max(0.0)), whole(1), passed(2, amount.max(0.0))]
            }
            Kind::Sub2(amount) => {
                vec![passed(1, -flow.parameter::<f64>(amount)).leaving(true), whole(0)]
            }
            Kind::TimeScale(scale) => {
                flow.speed *= flow.parameter::<f64>(scale);
                vec![whole(0)]
            }
            Kind::OneShot(own) => own.shares(&self.inputs[1], flow),
            Kind::Transition(own) => own.shares(flow),
            Kind::Machine(own) => own.shares(&mut self.inputs, flow),
            Kind::Space(own) => own.shares(flow),
            Kind::Plain => (0..self.inputs.len()).map(whole).collect(),
        };
        for share in shares {
            let filter = self.filter.as_ref().filter(|_| share.filter != Filter::Ignore);
            let unnamed = if share.filter == Filter::Blend { 1.0 } else { 0.0 };
            let factor = |bone: usize| match filter {
                Some(filter) if !filter[bone] => unnamed,
                _ => share.weight,
            };
            let weights = flow.weights.iter().enumerate().map(|(bone, above)| above * factor(bone));
            let (weights, is_leaving) =
                (&Vec::from_iter(weights), flow.is_leaving || share.is_leaving);
            if let Some(input) = self.inputs.get_mut(share.input) {
                input.walk(Flow { weights, is_leaving, ..flow }, voices)?;
            }
        }
        Ok(())
    }

    /// Whether the tree has run it since this was last asked.
    fn has_run(&mut self, flow: Flow) -> bool {
        let seen = [0, 1].map(|index| flow.parameter(&self.times[index]));
        std::mem::replace(&mut self.seen, seen) != seen
    }
}
