//! One shape of a collider.

use bladetrace::Affine;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::collider::BladetraceCollider3D;
use crate::engine::Connection;
use crate::{arena, shapes};

/// A shape of the [BladetraceCollider3D] that is its parent, as a [CollisionShape3D] is of an [Area3D].
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BladetraceShape3D {
    /// A sphere, a capsule, a box, a cylinder or a convex polygon. A blocker's only shape may also be concave.
    #[export]
    #[var(set, hint = RESOURCE_TYPE, hint_string = "Shape3D")]
    pub shape: Option<Gd<Resource>>,
    changes: Option<Connection>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BladetraceShape3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        use Node3DNotification as Is;
        if matches!(what, Is::ENTER_TREE | Is::EXIT_TREE | Is::LOCAL_TRANSFORM_CHANGED) {
            self.base_mut().set_notify_local_transform(true);
            changed(&mut self.base_mut());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let warning = match &self.shape {
            _ if collider(&self.base()).is_none() => {
                "Its parent must be a BladetraceCollider3D.".into()
            }
            None => "It needs a shape.".into(),
            Some(shape) => match shapes::read(shape, Transform3D::IDENTITY) {
                Ok(_) => return PackedStringArray::new(),
                Err(fault) => GString::from(&format!("Its shape is left out: {fault}.")),
            },
        };
        [warning].into()
    }
}

#[godot_api]
impl BladetraceShape3D {
    /// Sets [member shape].
    #[func]
    pub fn set_shape(&mut self, shape: Option<Gd<Resource>>) {
        let id = self.base().instance_id();
        let tell = move |_: &[&Variant]| {
            Gd::<Node3D>::try_from_instance_id(id)
                .into_iter()
                .for_each(|mut node| changed(&mut node));
        };
        self.changes = None;
        self.changes = shape.as_ref().map(|shape| Connection::new(shape, "changed", tell));
        self.shape = shape;
        changed(&mut self.base_mut());
    }

    /// The ends of the lines that show it, in its own space.
    #[func]
    fn get_lines(&self) -> PackedVector3Array {
        let shape =
            self.shape.as_ref().and_then(|own| shapes::read(own, Transform3D::IDENTITY).ok());
        shape.iter().flat_map(|shape| shapes::lines(shape, Affine::IDENTITY)).collect()
    }
}

fn collider(node: &Gd<Node3D>) -> Option<Gd<BladetraceCollider3D>> {
    node.get_parent()?.try_cast().ok()
}

fn changed(node: &mut Gd<Node3D>) {
    arena::touch(node);
    collider(node).into_iter().for_each(|own| arena::touch(&own.upcast()));
}
