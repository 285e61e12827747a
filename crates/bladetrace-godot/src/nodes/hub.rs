//! The node that steps the world, and the calls that belong to no one fighter.

use std::cell::Cell;

use bladetrace::{Pose, Probe};
use godot::classes::Engine;
use godot::prelude::*;

use super::body::BladetraceBody3D;
use super::strike::BladetraceStrike;
use crate::arena::{self, draw};
use crate::engine::{Connection, Fault, vec3};
use crate::follow::mixer::{Clock, FRAME, Frame};
use crate::shapes;

thread_local!(static HUB: Cell<Option<InstanceId>> = const { Cell::new(None) });

/// The world of all fighters: its time, its queries and its debug drawing.
///
/// Call its static methods. The one node of this class is added to the tree for you.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct Bladetrace {
    connections: Vec<Connection>,
    base: Base<Node>,
}

/// Adds the node, unless it is there.
pub fn summon() {
    let tree = Engine::singleton().get_main_loop().filter(|_| HUB.get().is_none());
    let Some(root) = tree.map(|tree| get!(tree, "root")).filter(Variant::booleanize) else {
        return;
    };
    let mut hub = Bladetrace::new_alloc();
    hub.set_name("Bladetrace");
    HUB.set(Some(hub.instance_id()));
    // As an internal child, it is not among those that a game walks or frees.
    call!(root, "call_deferred", "add_child", hub, false, 2);
}

#[godot_api]
impl INode for Bladetrace {
    fn ready(&mut self) {
        let mut node = self.base().clone();
        if HUB.get() != Some(node.instance_id()) {
            crate::engine::complain(&node, "this node adds itself to the tree; remove yours");
            node.set_process_mode(godot::classes::node::ProcessMode::DISABLED);
            return;
        }
        node.set_process_priority(i32::MAX);
        node.set_physics_process_priority(i32::MAX);
        let tree = node.get_tree();
        for (signal, clock) in [("physics_frame", Clock::Physics), ("process_frame", Clock::Idle)] {
            let node = node.clone();
            self.connections.push(Connection::new(&tree, signal, move |_| {
                let seconds = match clock {
                    Clock::Physics => node.get_physics_process_delta_time(),
                    Clock::Idle => node.get_process_delta_time(),
                };
                FRAME.set(Frame { serial: FRAME.get().serial + 1, clock, seconds });
            }));
        }
        self.connections.extend(arena::level::watch(&tree));
    }

    fn exit_tree(&mut self) {
        if !std::mem::take(&mut self.connections).is_empty() {
            arena::close();
        }
    }

    fn physics_process(&mut self, delta: f64) {
        self.tick(Clock::Physics, delta);
    }

    fn process(&mut self, delta: f64) {
        self.tick(Clock::Idle, delta);
    }
}

#[godot_api]
impl Bladetrace {
    /// The seconds that the world has run. In a signal's handler, it is that signal's instant.
    #[func]
    fn get_time() -> f64 {
        arena::ask(|arena| Ok(arena.world.time()))
    }

    /// Draws colliders, sweeps and contacts in the running game, as Debug > Visible Collision Shapes also does.
    #[func]
    fn set_debug_draw(enabled: bool) {
        draw::IS_ASKED.set(enabled);
    }

    /// The hurtboxes and the first blocker along a line, nearest first. If `by` is not null, it passes through that body and
    /// its team, and takes its mask and its view delay.
    #[func]
    fn cast_ray(
        by: Option<Gd<BladetraceBody3D>>,
        from: Vector3,
        to: Vector3,
    ) -> Array<Gd<BladetraceStrike>> {
        arena::ask(|arena| arena.probe(Probe::ray(vec3(from), vec3(to)), by))
    }

    /// As [method cast_ray], with a [Shape3D] that moves in a straight line.
    #[func]
    fn cast_shape(
        by: Option<Gd<BladetraceBody3D>>,
        shape: Gd<Resource>,
        from: Transform3D,
        to: Vector3,
    ) -> Array<Gd<BladetraceStrike>> {
        arena::ask(|arena| {
            let (shape, at) = placed(&shape, from)?;
            arena.probe(Probe::cast(shape, at, vec3(to)), by)
        })
    }

    /// One hurtbox of each victim that a [Shape3D] overlaps, nearest first. `by` is as for [method cast_ray].
    #[func]
    fn overlap(
        by: Option<Gd<BladetraceBody3D>>,
        shape: Gd<Resource>,
        at: Transform3D,
    ) -> Array<Gd<BladetraceStrike>> {
        arena::ask(|arena| {
            let (shape, at) = placed(&shape, at)?;
            arena.probe(Probe::overlap(shape, at), by)
        })
    }
}

fn placed(shape: &Gd<Resource>, place: Transform3D) -> Result<(bladetrace::Shape, Pose), Fault> {
    Ok((
        shapes::read(shape, Transform3D::new(place.basis, Vector3::ZERO))?,
        Pose::at(vec3(place.origin)),
    ))
}

impl Bladetrace {
    /// The step is deferred, since skeletons run their modifiers only after all nodes.
    fn tick(&mut self, clock: Clock, seconds: f64) {
        if arena::ask(|arena| Ok(arena.clock() == clock)) {
            arena::step::advance_held(seconds);
            let hub = self.base().clone();
            Callable::from_fn("Bladetrace", move |_| arena::step::step(&hub, seconds))
                .call_deferred(&[]);
        }
    }
}
