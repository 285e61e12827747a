//! What a game asks of the world.

use bladetrace::{Probe, Projectile, Role, Swing};
use godot::prelude::*;

use super::register::Placed;
use super::{Arena, Fighter, note, number};
use crate::engine::{Fault, pose, transform, vec3, vector3};
use crate::nodes::body::BladetraceBody3D;
use crate::nodes::collider::BladetraceCollider3D;
use crate::nodes::strike::BladetraceStrike;

type BodyNode = Gd<BladetraceBody3D>;
type ColliderNode = Gd<BladetraceCollider3D>;

const ABSENT: &str = "it is not in the tree";

impl Arena {
    pub fn fighter(&mut self, node: &BodyNode) -> Result<&mut Fighter, Fault> {
        Ok(self.fighters.get_mut(&number(node.instance_id())).ok_or(ABSENT)?)
    }

    fn placed(&self, node: &ColliderNode) -> Result<&Placed, Fault> {
        Ok(self
            .colliders
            .get(&number(node.instance_id()))
            .ok_or("it is not in the tree, or has no shape")?)
    }

    pub fn respawn(&mut self, node: &BodyNode) -> Result<(), Fault> {
        note(node.instance_id());
        self.despawn(number(node.instance_id()))
    }

    pub fn hit_stop(&mut self, node: &BodyNode, seconds: f64) -> Result<(), Fault> {
        // A handler may have freed it already.
        let Some(fighter) = self.fighters.get_mut(&number(node.instance_id())) else {
            return Ok(());
        };
        let collider =
            self.world.colliders_of(fighter.id)?.next().ok_or("it has no collider on a bone")?;
        self.world.hit_stop(collider, seconds)?;
        fighter.is_held = true;
        fighter.mixer.iter_mut().for_each(|mixer| mixer.hold());
        Ok(())
    }

    pub fn animation_delta(&mut self, node: &BodyNode, delta: f64) -> Result<f64, Fault> {
        let fighter = self.fighters.get_mut(&number(node.instance_id())).ok_or(ABSENT)?;
        if !fighter.is_held {
            return Ok(delta);
        }
        Ok(fighter.allow(&self.world, delta)?.0)
    }

    pub fn swing(&mut self, node: &ColliderNode, seconds: f64) -> Result<(), Fault> {
        Ok(self.world.swing(self.placed(node)?.id, Swing::lasting(seconds)).map(drop)?)
    }

    pub fn transform_at(&self, node: &ColliderNode, time: f64) -> Result<Transform3D, Fault> {
        let placed = self.placed(node)?;
        Ok(transform(self.world.transform_at(placed.id, time)?) * placed.offset)
    }

    pub fn launch(
        &mut self,
        node: &ColliderNode,
        by: Option<BodyNode>,
        [velocity, gravity]: [Vector3; 2],
        seconds: f64,
    ) -> Result<(), Fault> {
        let placed = self.placed(node)?;
        if placed.seat.bone.is_some() {
            return Err("it is on a bone; give it another parent first".into());
        }
        let (old, mut weapon) = (placed.id, self.world.collider(placed.id)?.clone());
        if let Some(by) = &by {
            weapon = weapon.meets(by.bind().collision_mask);
        }
        let flight = Projectile::new(weapon, pose(node.get_global_transform()), vec3(velocity));
        let mut flight = flight.gravity(vec3(gravity)).lifetime(seconds);
        if let Some(by) = &by {
            flight = flight.by(self.fighter(by)?.id);
        }
        let id = self.world.launch(flight)?;
        if let Some(placed) = self.colliders.get_mut(&number(node.instance_id())) {
            (placed.id, placed.is_flying) = (id, true);
        }
        Ok(self.world.remove(old)?)
    }

    pub fn probe(
        &mut self,
        mut probe: Probe,
        by: Option<BodyNode>,
    ) -> Result<Array<Gd<BladetraceStrike>>, Fault> {
        if let Some(by) = &by {
            probe = probe.by(self.fighter(by)?.id).meets(by.bind().collision_mask);
        }
        let asker = by.map(|own| number(own.instance_id()));
        let strikes = self.world.probe(&probe)?.into_iter().map(|touch| {
            Gd::from_object(BladetraceStrike {
                kind: match touch.role {
                    Role::Hurtbox => BladetraceStrike::KIND_HIT,
                    _ if touch.is_parry => BladetraceStrike::KIND_PARRY,
                    _ => BladetraceStrike::KIND_BLOCK,
                },
                nodes: [asker, None, touch.target.owner, Some(touch.target.user)],
                time: self.world.time(),
                position: vector3(touch.point),
                normal: vector3(touch.normal),
                ..Default::default()
            })
        });
        Ok(strikes.collect())
    }
}
