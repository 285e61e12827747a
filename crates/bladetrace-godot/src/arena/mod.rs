//! The one world, and the nodes that are in it.
//!
//! Nodes only say that they have changed. The arena looks at those before a step, after each signal, and before each
//! call of the game's. It is never borrowed while a game's script runs.

mod calls;
pub mod draw;
mod fighter;
pub mod level;
mod register;
mod signals;
pub mod step;

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use bladetrace::World;
use godot::classes::Engine;
use godot::prelude::*;

use crate::engine::{Fault, complain, is_editor};
use crate::follow::mixer::Clock;
use crate::nodes::hub;
pub use fighter::Fighter;
use register::Placed;

pub const TELEPORT_DISTANCE: f64 = 3.0;
/// In seconds, unless the project sets `bladetrace/history`.
const HISTORY: f64 = 0.5;

thread_local! {
    static ARENA: RefCell<Option<Arena>> = const { RefCell::new(None) };
    static CHANGED: RefCell<VecDeque<InstanceId>> = const { RefCell::new(VecDeque::new()) };
}

/// Its maps are by the node's [`number`].
#[derive(Default)]
pub struct Arena {
    pub world: World,
    fighters: BTreeMap<u64, Fighter>,
    colliders: BTreeMap<u64, Placed>,
    /// Those of the colliders that must be looked at in each step.
    polled: std::collections::BTreeSet<u64>,
    level: level::Level,
    drawing: Option<draw::Overlay>,
}

/// A node as an owner or a user value.
pub fn number(id: InstanceId) -> u64 {
    id.to_i64() as u64
}

pub fn node_of<T: GodotClass>(number: u64) -> Option<Gd<T>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(number as i64)?).ok()
}

/// Notes that a node has come, gone or changed.
pub fn touch(node: &Gd<Node3D>) {
    if !node.is_inside_tree() {
    } else if is_editor() {
        node.clone().update_gizmos();
        node.clone().update_configuration_warnings();
    } else {
        hub::summon();
        note(node.instance_id());
    }
}

fn note(id: InstanceId) {
    CHANGED.with_borrow_mut(|changed| {
        if changed.back() != Some(&id) {
            changed.push_back(id);
        }
    });
}

/// Lets go of Godot's objects while it is still there.
pub fn close() {
    drop(ARENA.take());
}

fn with<T>(work: impl FnOnce(&mut Arena) -> Result<T, Fault>) -> Result<T, Fault> {
    if is_editor() {
        return Err("there is no fight in the editor".into());
    }
    ARENA.with(|cell| {
        let mut arena =
            cell.try_borrow_mut().map_err(|_| "it cannot be called from a notification")?;
        let arena = arena.get_or_insert_with(Arena::new);
        arena.catch_up();
        work(arena)
    })
}

/// Does what a node was asked to. A fault is printed, and changes nothing.
pub fn act<N: Inherits<Node>, T: Default>(
    node: &Gd<N>,
    work: impl FnOnce(&mut Arena) -> Result<T, Fault>,
) -> T {
    with(work).map_err(|fault| complain(node, fault)).unwrap_or_default()
}

/// The same for no node.
pub fn ask<T: Default>(work: impl FnOnce(&mut Arena) -> Result<T, Fault>) -> T {
    with(work).map_err(|fault| godot_error!("Bladetrace: {fault}")).unwrap_or_default()
}

impl Arena {
    fn new() -> Self {
        let settings = Engine::singleton().get_singleton("ProjectSettings");
        let history = call!(settings, "get_setting", "bladetrace/history", HISTORY);
        let world = World::builder().history(history.try_to_relaxed().unwrap_or(f64::NAN)).build();
        let world = world.map_err(|fault| godot_error!("Bladetrace: bladetrace/history: {fault}"));
        Self { world: world.unwrap_or_default(), ..Self::default() }
    }

    /// The loop in which the world steps: the idle one if any mixer runs there.
    pub fn clock(&self) -> Clock {
        let is_idle = self.fighters.values().any(|own| own.clock() == Some(Clock::Idle));
        if is_idle { Clock::Idle } else { Clock::Physics }
    }
}
