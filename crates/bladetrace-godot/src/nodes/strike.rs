//! What signals and queries hand to a game.

use godot::prelude::*;

use super::body::BladetraceBody3D;
use super::collider::BladetraceCollider3D;
use crate::arena::node_of;

/// A contact: a hit, a block, a parry or a clash, or what a query has touched.
///
/// A node that has been freed since reads as null.
#[derive(GodotClass, Default)]
#[class(init, base = RefCounted)]
pub struct BladetraceStrike {
    /// One of the constants.
    #[var(no_set)]
    pub kind: i64,
    /// Whose weapon it was, unless that has no body.
    #[var(get, no_set)]
    pub attacker: PhantomVar<Option<Gd<BladetraceBody3D>>>,
    /// The weapon. A query has none.
    #[var(get, no_set)]
    pub weapon: PhantomVar<Option<Gd<BladetraceCollider3D>>>,
    /// Who was touched, unless the target has no body.
    #[var(get, no_set)]
    pub victim: PhantomVar<Option<Gd<BladetraceBody3D>>>,
    /// What was touched: a [BladetraceCollider3D], or the level's [StaticBody3D].
    #[var(get, no_set)]
    pub target: PhantomVar<Option<Gd<Node3D>>>,
    /// The instant, within the frame, on the clock of [method Bladetrace.get_time].
    #[var(no_set)]
    pub time: f64,
    /// Where, on the target's surface. Under lag compensation, that is where the target was.
    #[var(no_set)]
    pub position: Vector3,
    /// The target's outward normal there.
    #[var(no_set)]
    pub normal: Vector3,
    /// The weapon's velocity there, relative to the target.
    #[var(no_set)]
    pub velocity: Vector3,
    pub is_rejected: bool,
    /// The numbers of the attacker, the weapon, the victim and the target.
    pub nodes: [Option<u64>; 4],
}

#[godot_api]
impl BladetraceStrike {
    /// It touched a hurtbox.
    #[constant]
    pub const KIND_HIT: i64 = 0;
    /// It touched a blocker.
    #[constant]
    pub const KIND_BLOCK: i64 = 1;
    /// It touched a blocker in a parry window.
    #[constant]
    pub const KIND_PARRY: i64 = 2;
    /// It touched another swinging weapon.
    #[constant]
    pub const KIND_CLASH: i64 = 3;

    /// Makes it count for nothing, so that the swing goes on. Call it in a handler of [signal BladetraceCollider3D.struck]
    /// or [signal BladetraceBody3D.touched], which come before the other signals.
    #[func]
    fn reject(&mut self) {
        self.is_rejected = true;
    }

    /// Gives [member attacker].
    #[func]
    fn get_attacker(&self) -> Option<Gd<BladetraceBody3D>> {
        node_of(self.nodes[0]?)
    }

    /// Gives [member weapon].
    #[func]
    fn get_weapon(&self) -> Option<Gd<BladetraceCollider3D>> {
        node_of(self.nodes[1]?)
    }

    /// Gives [member victim].
    #[func]
    fn get_victim(&self) -> Option<Gd<BladetraceBody3D>> {
        node_of(self.nodes[2]?)
    }

    /// Gives [member target].
    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        node_of(self.nodes[3]?)
    }
}
