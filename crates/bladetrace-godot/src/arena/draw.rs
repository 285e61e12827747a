//! Debug drawing in the running game.

use std::cell::Cell;
use std::collections::VecDeque;

use bladetrace::{Drawing, Outline, Role};
use godot::prelude::*;

use super::{Arena, node_of};
use crate::engine::instantiate;
use crate::nodes::collider::BladetraceCollider3D;
use crate::shapes::outline_lines;

thread_local!(pub static IS_ASKED: Cell<bool> = const { Cell::new(false) });

/// Sweeps and contacts stay for so many seconds.
const LINGER: f64 = 0.4;
/// Between two drawings of a weapon, in metres.
const SPACING: f64 = 0.15;

pub struct Overlay {
    node: Gd<Node>,
    mesh: Variant,
    /// Lines, with when they were drawn.
    trail: VecDeque<(f64, Color, Vec<Vector3>)>,
}

impl Overlay {
    fn new(hub: &Gd<Node>) -> Self {
        let [node, mesh, material] =
            ["MeshInstance3D", "ArrayMesh", "StandardMaterial3D"].map(instantiate);
        set!(material, "shading_mode", 0);
        set!(material, "vertex_color_use_as_albedo", true);
        set!(material, "no_depth_test", true);
        set!(node, "mesh", mesh);
        set!(node, "material_override", material);
        set!(node, "cast_shadow", 0);
        call!(hub, "add_child", node);
        Self { node: node.to(), mesh, trail: VecDeque::new() }
    }
}

fn color(role: Role) -> Color {
    match role {
        Role::Weapon => Color::from_rgb(1.0, 0.35, 0.3),
        Role::Hurtbox => Color::from_rgb(0.3, 0.9, 0.5),
        _ => Color::from_rgb(0.35, 0.65, 1.0),
    }
}

impl Arena {
    /// Godot draws the level itself.
    pub(super) fn draw(&mut self, hub: &Gd<Node>) {
        if !IS_ASKED.get() && !hub.get_tree().is_debugging_collisions_hint() {
            return self.drawing.take().into_iter().for_each(|mut own| own.node.queue_free());
        }
        let (overlay, now) =
            (self.drawing.get_or_insert_with(|| Overlay::new(hub)), self.world.time());
        overlay.trail.retain(|own| own.0 > now - LINGER);
        let is_ours = |id| {
            self.world
                .collider(id)
                .is_ok_and(|own| node_of::<BladetraceCollider3D>(own.get_user()).is_some())
        };
        self.world.draw(SPACING, |drawing| {
            let (time, color, outline) = match drawing {
                Drawing::Sweep { outline, .. } => (now, Color::from_rgb(1.0, 0.7, 0.2), outline),
                Drawing::Contact { point, .. } => {
                    (now, Color::WHITE, Outline::Capsule { a: point, b: point, radius: 0.05 })
                }
                Drawing::Collider { id, role, outline, .. } if is_ours(id) => {
                    (f64::MIN, color(role), outline)
                }
                _ => return,
            };
            overlay.trail.push_back((time, color, outline_lines(outline)));
        });
        let points = PackedVector3Array::from_iter(
            overlay.trail.iter().flat_map(|own| own.2.iter().copied()),
        );
        let colors = PackedColorArray::from_iter(
            overlay.trail.iter().flat_map(|own| own.2.iter().map(|_| own.1)),
        );
        call!(overlay.mesh, "clear_surfaces");
        if !points.is_empty() {
            // The places are those of `Mesh.ArrayType`, and 1 is `PRIMITIVE_LINES`.
            let mut arrays = VarArray::from_iter(vec![Variant::nil(); 13]);
            arrays.set(0, &points.to_variant());
            arrays.set(3, &colors.to_variant());
            call!(overlay.mesh, "add_surface_from_arrays", 1, arrays);
        }
    }
}
