//! The shapes of static bodies, as blockers.

use std::collections::BTreeMap;

use bladetrace::{Collider, ColliderId};
use godot::prelude::*;

use super::{Arena, note, number};
use crate::engine::{Connection, Fault, below, living, pose};
use crate::shapes;

/// Godot tells of no change to a static body, so this many are looked at in each step.
const CHECKS: usize = 16;

#[derive(Default)]
pub struct Level {
    /// By the `CollisionShape3D`.
    pieces: BTreeMap<InstanceId, Piece>,
    /// Those of an `AnimatableBody3D` are looked at in every step.
    moving: Vec<InstanceId>,
    /// The last that was checked.
    turn: Option<InstanceId>,
}

struct Piece {
    id: Option<ColliderId>,
    shape: Option<Gd<Resource>>,
    layer: u32,
    place: Transform3D,
}

fn static_body(node: &Gd<Node>) -> Option<Gd<Node>> {
    let parent = node.is_class("CollisionShape3D").then(|| node.get_parent())?;
    parent.filter(|own| own.is_class("StaticBody3D"))
}

/// Notes the level's shapes, and those that come and go later.
pub fn watch(tree: &Gd<SceneTree>) -> [Connection; 2] {
    let see =
        |node: &Gd<Node>| static_body(node).into_iter().for_each(|_| note(node.instance_id()));
    below(&get!(tree, "root").to::<Gd<Node>>(), "CollisionShape3D").iter().for_each(see);
    ["node_added", "node_removed"]
        .map(|signal| Connection::new(tree, signal, move |node| see(&node[0].to())))
}

impl Arena {
    pub(super) fn register_scenery(&mut self, id: InstanceId) -> Result<(), Fault> {
        let found = living::<Node3D>(id)
            .and_then(|node| Some((static_body(&node.clone().upcast())?, node)));
        let Some((body, node)) = found else {
            let known = self.level.pieces.remove(&id).and_then(|piece| piece.id);
            return Ok(known.map_or(Ok(()), |own| self.world.remove(own))?);
        };
        let shape =
            get!(node, "shape").try_to().ok().filter(|_| !get!(node, "disabled").to::<bool>());
        let (layer, place) = (get!(body, "collision_layer").to(), node.get_global_transform());
        let is_moving = body.is_class("AnimatableBody3D");
        if let Some(piece) =
            self.level.pieces.get_mut(&id).filter(|own| (&own.shape, own.layer) == (&shape, layer))
        {
            match piece.id.filter(|_| std::mem::replace(&mut piece.place, place) != place) {
                Some(own) if is_moving => self.world.set_pose(own, pose(place))?,
                Some(own) => self.world.teleport(own, pose(place))?,
                None => {}
            }
            return Ok(());
        }
        let piece =
            self.level.pieces.entry(id).or_insert(Piece { id: None, shape: None, layer, place });
        piece.id.take().map_or(Ok(()), |own| self.world.remove(own))?;
        (piece.shape, piece.layer, piece.place) = (shape, layer, place);
        if is_moving && !self.level.moving.contains(&id) {
            self.level.moving.push(id);
        }
        let Some(shape) = &piece.shape else { return Ok(()) };
        let blocker = Collider::blocker(shapes::read(shape, Transform3D::IDENTITY)?);
        let added = self.world.add(blocker.layers(layer).user(number(body.instance_id())));
        piece.id = Some(added);
        Ok(self.world.teleport(added, pose(place))?)
    }
}

impl Level {
    /// Notes those that are to be looked at in this step.
    pub fn poll(&mut self) {
        self.moving.retain(|id| self.pieces.contains_key(id));
        self.moving.iter().copied().for_each(note);
        let later = self.turn.into_iter().flat_map(|turn| self.pieces.range(turn..).skip(1));
        for (&id, _) in later.chain(&self.pieces).take(CHECKS.min(self.pieces.len())) {
            note(id);
            self.turn = Some(id);
        }
    }
}
