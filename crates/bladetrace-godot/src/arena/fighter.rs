//! A body in the world, with what it follows.

use bladetrace::{Body, BodyId, Bone, Follower, Pose, Skeleton, World};
use godot::prelude::*;

use super::number;
use crate::engine::{Fault, complain, pose};
use crate::follow::layers::Layers;
use crate::follow::mixer::{Clock, Mixer};
use crate::follow::poses::Poses;
use crate::follow::rig::{self, Rig};
use crate::nodes::body::{BladetraceBody3D, active};

pub struct Fighter {
    pub node: Gd<BladetraceBody3D>,
    pub id: BodyId,
    pub layers: Layers,
    pub poses: Option<Poses>,
    pub mixer: Option<Mixer>,
    /// Those that could take over, as a player does from a tree that is switched off.
    pub mixers: Vec<Gd<Node>>,
    pub root: Root,
    pub is_disabled: bool,
    is_enabled: bool,
    /// From a hit-stop until the mixer and the body are in step again.
    pub is_held: bool,
    pub is_rearmed: bool,
    /// A fault of every frame is told once.
    last_fault: String,
}

/// Tells a move from a jump.
pub struct Root {
    last: Option<Pose>,
    pub teleport_distance: f64,
}

pub enum Move {
    None,
    Swept(Pose),
    Jump(Pose),
}

impl Root {
    pub fn new() -> Self {
        Self { last: None, teleport_distance: super::TELEPORT_DISTANCE }
    }

    pub fn is_placed(&self) -> bool {
        self.last.is_some()
    }

    pub fn follow(&mut self, node: &Node3D) -> Move {
        let pose = pose(node.get_global_transform());
        match self.last.replace(pose) {
            Some(last) if last == pose => Move::None,
            Some(last) if (pose.position - last.position).length() <= self.teleport_distance => {
                Move::Swept(pose)
            }
            _ => Move::Jump(pose),
        }
    }
}

impl Fighter {
    /// One with no skeleton still owns the colliders below it.
    pub fn spawn(world: &mut World, node: Gd<BladetraceBody3D>) -> Result<Self, Fault> {
        let found = node.bind().find_skeleton();
        let bones = found
            .as_ref()
            .map_or_else(|| vec![Bone::new("root", None, Pose::IDENTITY)], rig::bones);
        let mixers = found.as_ref().map(|own| node.bind().find_mixers(own)).unwrap_or_default();
        let rig = found
            .as_ref()
            .zip(active(&mixers))
            .map(|(own, mixer)| Rig::new(own, mixer))
            .transpose()?;
        let skeleton =
            rig.as_ref().map_or_else(|| Skeleton::new(bones), |rig| Ok(rig.skeleton().clone()))?;
        let at = found
            .clone()
            .filter(|own| own.is_inside_tree())
            .unwrap_or_else(|| node.clone().upcast());
        let body =
            Body::new(&skeleton, number(node.instance_id())).at(pose(at.get_global_transform()));
        let id = world.spawn(body)?;
        Ok(Self {
            node,
            id,
            layers: Layers::new(Follower::new(id)),
            poses: found.map(|own| Poses::new(own, skeleton)),
            mixer: rig.map(Mixer::new),
            mixers,
            root: Root::new(),
            is_disabled: false,
            is_enabled: true,
            is_held: false,
            is_rearmed: false,
            last_fault: String::new(),
        })
    }

    pub fn clock(&self) -> Option<Clock> {
        self.mixer.as_ref()?.clock()
    }

    pub fn teleport(&mut self) {
        self.root.last = None;
    }

    pub fn is_posed(&self) -> bool {
        self.poses.as_ref().is_some_and(Poses::is_posed)
    }

    pub fn blend(&self) -> Array<VarDictionary> {
        let voices = self.mixer.iter().flat_map(Mixer::voices).map(|voice| {
            let weights = PackedFloat64Array::from(&voice.weights[..]);
            vdict! { "animation" => &voice.name, "time" => voice.time, "weights" => &weights }
        });
        voices.collect()
    }

    /// Whether its skeleton or its mixer has been freed or taken out.
    pub fn is_broken(&self) -> bool {
        self.poses
            .as_ref()
            .is_some_and(|own| !own.node.is_instance_valid() || !own.node.is_inside_tree())
            || self.mixer.as_ref().is_some_and(|own| !own.node.is_instance_valid())
    }

    /// A paused one is out of the fight, as a paused physics body is.
    pub fn enable(&mut self, world: &mut World) -> Result<(), Fault> {
        let is_enabled = !self.is_disabled && self.node.can_process();
        if std::mem::replace(&mut self.is_enabled, is_enabled) != is_enabled {
            world.set_body_enabled(self.id, is_enabled)?;
        }
        Ok(())
    }

    /// In a hit-stop: for how many of a frame's seconds the mixer may run, and the mixer if it is for us to advance.
    pub fn allow(&mut self, world: &World, seconds: f64) -> Result<(f64, Option<Gd<Node>>), Fault> {
        let allowed = self.layers.follower.seconds(world, world.time() + seconds)?;
        self.is_held = seconds == 0.0 || allowed < seconds - 1e-9;
        let Some(mixer) = &mut self.mixer else { return Ok((allowed, None)) };
        let node = (mixer.allow(allowed) && self.node.can_process()).then(|| mixer.node.clone());
        (!self.is_held).then(|| mixer.release());
        Ok((allowed, node))
    }

    /// Tells the world where it will be at the end of a step.
    pub fn follow(&mut self, world: &mut World, end: f64) -> Result<(), Fault> {
        self.enable(world)?;
        match self.root.follow(self.poses.as_ref().map_or(&self.node, |own| &own.node)) {
            Move::None => {}
            Move::Swept(pose) => world.set_root(self.id, pose)?,
            Move::Jump(pose) => world.teleport_body(self.id, pose)?,
        }
        let Some(poses) = &mut self.poses else { return Ok(()) };
        let Some(mixer) = &mut self.mixer else { return poses.give(world, self.id, &[], false) };
        let may_swap = self.mixers.len() > 1 && !mixer.has_run();
        if let Some(next) =
            may_swap.then(|| active(&self.mixers)).flatten().filter(|own| **own != mixer.node)
        {
            *mixer = Mixer::new(Rig::new(&poses.node, next)?);
        }
        mixer.update(end - world.time())?;
        poses.give(world, self.id, mixer.voices(), mixer.is_opaque())?;
        self.layers.report(world, end, mixer.voices(), self.is_held)
    }

    /// Looks whether the step has ended where the skeleton is.
    pub fn check(&mut self, world: &World) -> Result<(), Fault> {
        let is_shown = !self.is_held && self.mixer.as_ref().is_none_or(|own| own.is_shown);
        match &mut self.poses {
            Some(poses) if is_shown && poses.node.is_instance_valid() => {
                poses.check(world, self.id, &self.layers.armament().colliders)
            }
            _ => Ok(()),
        }
    }

    pub fn tell(&mut self, outcome: Result<(), Fault>) {
        if let Some(fault) =
            outcome.err().map(|own| own.to_string()).filter(|own| *own != self.last_fault)
        {
            complain(&self.node, &fault);
            self.last_fault = fault;
        }
    }
}
