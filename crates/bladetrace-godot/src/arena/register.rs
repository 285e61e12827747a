//! Keeps the world's bodies and colliders as the nodes say.

use bladetrace::{ColliderId, Role};
use godot::prelude::*;

use super::fighter::{Fighter, Move, Root};
use super::{Arena, CHANGED, node_of, note, number};
use crate::engine::{Fault, complain, lineage, living};
use crate::follow::layers::Armament;
use crate::follow::poses::Poses;
use crate::follow::windows::Mounted;
use crate::nodes::body::BladetraceBody3D;
use crate::nodes::collider::BladetraceCollider3D;

/// A collider in the world.
pub struct Placed {
    pub node: Gd<BladetraceCollider3D>,
    pub id: ColliderId,
    pub seat: Seat,
    /// Its place on its bone.
    pub offset: Transform3D,
    root: Root,
    shown_with: Option<Gd<Node3D>>,
    is_disabled: bool,
    is_enabled: bool,
    pub is_flying: bool,
}

/// What cannot change without a collider's being added anew.
#[derive(Clone, Copy, PartialEq)]
pub struct Seat {
    owner: Option<u64>,
    pub bone: Option<usize>,
    role: Role,
}

/// Whether `queue_free` has been called on a node or on one above it.
pub fn is_doomed<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    lineage(node).any(|own| own.is_queued_for_deletion())
}

impl Arena {
    /// Looks at the nodes that have changed.
    pub(super) fn catch_up(&mut self) {
        if CHANGED.with_borrow(|changed| changed.is_empty()) {
            return;
        }
        // Bodies go first, since they make their colliders change.
        let mut changed = Vec::from(CHANGED.take());
        for pass in [Self::register_body, Self::register_collider, Self::register_scenery] {
            changed.sort_unstable();
            changed.dedup();
            for &id in &changed {
                if let (Err(fault), Some(node)) = (pass(self, id), living::<Node>(id)) {
                    complain(&node, fault);
                }
            }
            changed.extend(CHANGED.take());
        }
        for (owner, fighter) in self.fighters.iter_mut().filter(|own| own.1.is_rearmed) {
            let own = self.colliders.values().filter(|own| own.seat.owner == Some(*owner));
            let colliders = own.filter_map(|own| {
                let name = GString::from(&own.node.get_name());
                Some(Mounted { id: own.id, name, bone: own.seat.bone?, role: own.seat.role })
            });
            let armament =
                Armament { colliders: colliders.collect(), windows: fighter.node.bind().listed() };
            let outcome = fighter.layers.arm(armament);
            fighter.tell(outcome);
            fighter.is_rearmed = false;
        }
    }

    pub(super) fn despawn(&mut self, owner: u64) -> Result<(), Fault> {
        let Some(fighter) = self.fighters.remove(&owner) else { return Ok(()) };
        self.colliders.retain(|_, own| {
            let is_own = own.seat.owner == Some(owner);
            is_own.then(|| note(own.node.instance_id_unchecked()));
            !is_own || own.seat.bone.is_none()
        });
        Ok(self.world.despawn(fighter.id)?)
    }

    fn register_body(&mut self, id: InstanceId) -> Result<(), Fault> {
        let Some(node) = living::<BladetraceBody3D>(id).filter(|own| !is_doomed(own)) else {
            return self.despawn(number(id));
        };
        let (body, owner) = (node.bind(), number(id));
        if body.is_reshaped.take() || self.fighters.get(&owner).is_none_or(Fighter::is_broken) {
            self.reshape(&node)?;
        }
        let Some(fighter) = self.fighters.get_mut(&owner) else { return Ok(()) };
        if std::mem::replace(&mut fighter.is_disabled, body.disabled) != body.disabled {
            let loose = self
                .colliders
                .values()
                .filter(|own| own.seat.owner == Some(owner) && own.seat.bone.is_none());
            loose.for_each(|own| note(own.node.instance_id_unchecked()));
        }
        fighter.root.teleport_distance = body.teleport_distance;
        fighter.enable(&mut self.world)?;
        Ok(self.world.set_view_delay(fighter.id, body.view_delay)?)
    }

    /// A body keeps its swings unless it has another skeleton or other mixers.
    fn reshape(&mut self, node: &Gd<BladetraceBody3D>) -> Result<(), Fault> {
        let (body, owner) = (node.bind(), number(node.instance_id()));
        let skeleton = body.find_skeleton().filter(|own| own.is_inside_tree());
        let is_same = |own: &&Fighter| {
            !own.is_broken() && own.poses.as_ref().map(|own| &own.node) == skeleton.as_ref()
        };
        let mixers = || skeleton.as_ref().map(|own| body.find_mixers(own)).unwrap_or_default();
        if self.fighters.get(&owner).filter(is_same).is_none_or(|own| own.mixers != mixers()) {
            self.despawn(owner)?;
            self.fighters.insert(owner, Fighter::spawn(&mut self.world, node.clone())?);
        }
        body.colliders().iter().for_each(|own| note(own.instance_id()));
        let Some(fighter) = self.fighters.get_mut(&owner) else { return Ok(()) };
        fighter.is_rearmed = true;
        Ok(self.world.set_side(fighter.id, owner, (body.team != 0).then_some(body.team))?)
    }

    pub(super) fn remove(&mut self, number: u64) -> Result<(), Fault> {
        let Some(placed) = self.colliders.remove(&number) else { return Ok(()) };
        if let Some(fighter) = placed.seat.owner.and_then(|owner| self.fighters.get_mut(&owner)) {
            fighter.is_rearmed = true;
        }
        // The world removes a projectile by itself.
        if self.world.collider(placed.id).is_ok() {
            self.world.remove(placed.id)?;
        }
        Ok(())
    }

    fn register_collider(&mut self, id: InstanceId) -> Result<(), Fault> {
        let Some(mut node) = living::<BladetraceCollider3D>(id).filter(|own| !is_doomed(own))
        else {
            return self.remove(number(id));
        };
        if self.colliders.get(&number(id)).is_some_and(|own| own.is_flying) {
            return Ok(());
        }
        let mount = node.bind().mount();
        let holds = |own: &&mut Fighter, holder: &Gd<Node>| {
            own.node.instance_id() == holder.instance_id()
                || own
                    .poses
                    .as_ref()
                    .is_some_and(|own| own.node.instance_id_unchecked() == holder.instance_id())
        };
        let fighter = mount
            .holder
            .and_then(|holder| self.fighters.values_mut().find(|own| holds(own, &holder)));
        let (body, mut seated) = (fighter.as_ref().map(|own| own.node.clone()), None);
        if let Some((fighter, bone)) = fighter.zip(mount.bone) {
            // The model may have been freed. The editor warns of one that was never there.
            let Some(Poses { skeleton, .. }) = &fighter.poses else {
                return self.remove(number(id));
            };
            (seated, fighter.is_rearmed) = (Some((fighter.id, skeleton.find(&bone)?, bone)), true);
        }
        node.set_notify_local_transform(seated.is_some());

        let (own, offset) =
            (node.bind(), if seated.is_some() { mount.offset } else { Transform3D::IDENTITY });
        let Some(shape) = own.shape(offset)? else { return self.remove(number(id)) };
        let collider = own.collider(shape, body.as_ref());
        let seat = Seat {
            owner: collider.get_owner(),
            bone: seated.as_ref().map(|own| own.1),
            role: own.core_role(),
        };
        if let Some(known) = self.colliders.get(&number(id)).filter(|known| known.seat == seat) {
            if *self.world.collider(known.id)? != collider {
                self.world.change(known.id, collider)?;
            }
        } else {
            self.remove(number(id))?;
            let added = match seated {
                Some((body, _, bone)) => self.world.attach(body, &bone, collider)?,
                None => self.world.add(collider),
            };
            self.colliders.insert(number(id), Placed::new(node.clone(), added, seat));
        }
        let Some(placed) = self.colliders.get_mut(&number(id)) else { return Ok(()) };
        (placed.offset, placed.is_disabled) = (offset, own.disabled);
        placed.is_disabled |= seat.bone.is_none() && body.is_some_and(|body| body.bind().disabled);
        let shown_with =
            (!own.shown_with.is_empty()).then(|| node.get_node_or_null(&own.shown_with));
        placed.shown_with = shown_with.flatten().and_then(|own| own.try_cast().ok());
        if seat.bone.is_none() || placed.shown_with.is_some() {
            self.polled.insert(number(id));
        }
        placed.enable(&mut self.world)?;
        if placed.root.is_placed() { Ok(()) } else { placed.follow(&mut self.world) }
    }

    /// Follows the colliders that are on no bone, and the meshes that hide others.
    pub(super) fn poll(&mut self) {
        self.polled.retain(|number| {
            let Some(placed) = self.colliders.get_mut(number) else { return false };
            if let Err(fault) =
                placed.enable(&mut self.world).and_then(|()| placed.follow(&mut self.world))
            {
                complain(&placed.node, fault);
            }
            true
        });
    }

    /// Takes out at once what a handler has called `queue_free` on.
    pub(super) fn drop_doomed(numbers: impl IntoIterator<Item = u64>) {
        for node in numbers.into_iter().filter_map(node_of::<Node>).filter(is_doomed) {
            note(node.instance_id());
        }
    }
}

impl Placed {
    fn new(node: Gd<BladetraceCollider3D>, id: ColliderId, seat: Seat) -> Self {
        let (offset, root) = (Transform3D::IDENTITY, Root::new());
        Self {
            node,
            id,
            seat,
            offset,
            root,
            shown_with: None,
            is_disabled: false,
            is_enabled: true,
            is_flying: false,
        }
    }

    fn enable(&mut self, world: &mut bladetrace::World) -> Result<(), Fault> {
        let is_shown = |own: &Gd<Node3D>| own.is_instance_valid() && own.is_visible_in_tree();
        let is_enabled = !self.is_disabled
            && self.shown_with.as_ref().is_none_or(is_shown)
            && (self.seat.bone.is_some() || self.node.can_process());
        if std::mem::replace(&mut self.is_enabled, is_enabled) != is_enabled {
            world.set_enabled(self.id, is_enabled)?;
        }
        Ok(())
    }

    fn follow(&mut self, world: &mut bladetrace::World) -> Result<(), Fault> {
        if self.seat.bone.is_none() && !self.is_flying {
            match self.root.follow(&self.node) {
                Move::None => {}
                Move::Swept(pose) => world.set_pose(self.id, pose)?,
                Move::Jump(pose) => world.teleport(self.id, pose)?,
            }
        }
        Ok(())
    }
}
