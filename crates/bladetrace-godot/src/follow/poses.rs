//! What moves a skeleton besides the mixer's voices.
//!
//! Reading every bone costs as much as animating. So final poses are read only for a skeleton that has modifiers, or
//! that has been seen to stray from the layers. The core then interpolates just the difference.

use std::cell::RefCell;
use std::rc::Rc;

use bladetrace::{BodyId, Channel, Clip, Layer, Property, Skeleton, World};
use godot::prelude::*;

use super::Voice;
use super::windows::Mounted;
use crate::engine::{Connection, Fault, pose, transform};

/// A point a metre from a bone may be this far from where Godot has it.
const STRAY: f32 = 1e-3;

type Matrices = Vec<[f32; 16]>;

pub struct Poses {
    pub node: Gd<Node3D>,
    pub skeleton: Skeleton,
    /// By bone, whether no voice moves it.
    idle: Vec<bool>,
    children: i32,
    /// A modifier's pose can be read only within a signal.
    modified: Option<(Rc<RefCell<Matrices>>, Connection)>,
    has_strayed: bool,
    is_posed: bool,
    /// Whose turn it is to be checked.
    turn: usize,
}

pub fn modifiers(skeleton: &Gd<Node3D>) -> impl Iterator<Item = Gd<Node>> + use<> {
    let children = Vec::from_iter(skeleton.get_children().iter_shared());
    children.into_iter().filter(|child| child.is_class("SkeletonModifier3D"))
}

fn matrices(skeleton: &Gd<Node3D>, count: usize) -> Matrices {
    let matrix = |bone: i32| {
        let own = call!(skeleton, "get_bone_global_pose", bone).to::<Transform3D>();
        let ([x, y, z], at) = (own.basis.to_cols(), own.origin);
        [x.x, x.y, x.z, 0.0, y.x, y.y, y.z, 0.0, z.x, z.y, z.z, 0.0, at.x, at.y, at.z, 1.0]
    };
    (0..count as i32).map(matrix).collect()
}

impl Poses {
    pub fn new(node: Gd<Node3D>, skeleton: Skeleton) -> Self {
        let (idle, modified) = Default::default();
        Self {
            node,
            skeleton,
            idle,
            children: -1,
            modified,
            has_strayed: false,
            is_posed: false,
            turn: 0,
        }
    }

    pub fn is_posed(&self) -> bool {
        self.is_posed
    }

    /// Gives the world what the voices leave out, for the next step.
    pub fn give(
        &mut self,
        world: &mut World,
        body: BodyId,
        voices: &[Voice],
        is_opaque: bool,
    ) -> Result<(), Fault> {
        self.hold_idle_bones(world, body, voices)?;
        self.watch_modifiers();
        let was_posed = self.is_posed;
        self.is_posed = is_opaque || self.has_strayed || self.modified.is_some();
        match &self.modified {
            Some((poses, _)) if !poses.borrow().is_empty() => {
                world.set_bone_matrices(body, &poses.borrow())?
            }
            _ if self.is_posed => {
                world.set_bone_matrices(body, &matrices(&self.node, self.idle.len()))?
            }
            _ if was_posed => world.clear_bone_poses(body)?,
            _ => {}
        }
        Ok(())
    }

    /// A bone that no voice moves keeps its last pose, which the lowest layer holds.
    fn hold_idle_bones(
        &mut self,
        world: &mut World,
        body: BodyId,
        voices: &[Voice],
    ) -> Result<(), Fault> {
        let bones = 0..self.skeleton.bones().len();
        let idle = bones.map(|bone| voices.iter().all(|voice| voice.weights[bone] == 0.0));
        if idle.clone().eq(self.idle.iter().copied()) {
            return Ok(());
        }
        self.idle = idle.collect();
        let mut channels = Vec::new();
        for (bone, own) in self.skeleton.bones().iter().enumerate().filter(|own| self.idle[own.0]) {
            let present = call!(self.node, "get_bone_pose", bone as i32).to();
            if gap(present, transform(own.rest().into())) > 1e-5 {
                for property in [Property::Translation, Property::Rotation, Property::Scale] {
                    channels.push(Channel::sampled(bone, property, [0.0], |_| pose(present))?);
                }
            }
        }
        let layer = match channels.is_empty() {
            true => Layer::empty(),
            false => Layer::new(&Clip::new(&self.skeleton, 0.0, channels)?),
        };
        Ok(world.play_on(body, 0, layer)?)
    }

    fn watch_modifiers(&mut self) {
        let children = self.node.get_child_count();
        if std::mem::replace(&mut self.children, children) == children {
            return;
        }
        let (node, count, known) = (self.node.clone(), self.idle.len(), self.modified.take());
        self.modified = modifiers(&self.node).next().map(|_| {
            known.unwrap_or_else(|| {
                let poses = Rc::<RefCell<Matrices>>::default();
                let written = poses.clone();
                let read = move |_: &[&Variant]| drop(written.replace(matrices(&node, count)));
                (poses, Connection::new(&self.node, "skeleton_updated", read))
            })
        });
    }

    /// After a step, compares one collider's bone with Godot's. Every other turn is a weapon's.
    pub fn check(
        &mut self,
        world: &World,
        body: BodyId,
        colliders: &[Mounted],
    ) -> Result<(), Fault> {
        if self.is_posed || colliders.is_empty() {
            return Ok(());
        }
        self.turn += 1;
        let weapons = colliders.iter().filter(|own| own.role == bladetrace::Role::Weapon);
        let weapon = weapons
            .clone()
            .nth(self.turn / 2 % weapons.count().max(1))
            .filter(|_| self.turn % 2 == 1);
        let bone = weapon.unwrap_or(&colliders[self.turn / 2 % colliders.len()]).bone;
        let root = transform(world.root(body)?.into());
        let mut ours = transform(world.bone_at(body, bone, world.time())?);
        let mut theirs =
            root * call!(self.node, "get_bone_global_pose", bone as i32).to::<Transform3D>();
        // Far from the origin, a position has few digits left.
        let slack = 4.0 * f32::EPSILON * ours.origin.length();
        let size = ours.basis.col_a().length().max(f32::EPSILON);
        (ours.basis, theirs.basis) = (ours.basis * size.recip(), theirs.basis * size.recip());
        self.has_strayed = gap(ours, theirs) > STRAY + slack;
        Ok(())
    }
}

fn gap(a: Transform3D, b: Transform3D) -> f32 {
    let axes = a.basis.to_cols().into_iter().zip(b.basis.to_cols());
    axes.chain([(a.origin, b.origin)]).map(|(a, b)| a.distance_to(b)).fold(0.0, f32::max)
}
