//! Calling Godot's classes by name, and its vectors as ours.
//!
//! Bindings for the animation and physics classes come only with those for all the thousand others.

use bladetrace::{Affine, Pose, Quat, Vec3};
use godot::classes::ClassDb;
use godot::prelude::*;

/// What is wrong, as a phrase for the user.
pub type Fault = Box<dyn std::error::Error>;

/// A `StringName` that is made once. It is leaked, since Godot is gone by the time that a thread's values are dropped.
macro_rules! name {
    ($text:literal) => {{
        thread_local!(static NAME: &'static StringName = Box::leak(Box::new($text.into())));
        NAME.with(|name| *name)
    }};
}

/// Calls a method of an object, or of a variant that holds one.
macro_rules! call {
    ($object:expr, $method:literal $(, $argument:expr)*) => {
        $object.to_variant().call(name!($method), &[$($argument.to_variant()),*])
    };
}

/// Reads a property.
macro_rules! get {
    ($object:expr, $property:literal) => {
        call!($object, "get", name!($property))
    };
}

/// Writes a property.
macro_rules! set {
    ($object:expr, $property:literal, $value:expr) => {
        call!($object, "set", name!($property), $value)
    };
}

pub fn instantiate(class: &str) -> Variant {
    ClassDb::singleton().instantiate(class)
}

pub fn is_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}

/// The node with this id, if it is still in the tree.
pub fn living<T: Inherits<Node>>(id: InstanceId) -> Option<Gd<T>> {
    Gd::<T>::try_from_instance_id(id).ok().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
}

/// A node, its parent, and so on.
pub fn lineage<T: Inherits<Node>>(node: &Gd<T>) -> impl Iterator<Item = Gd<Node>> + use<T> {
    std::iter::successors(Some(node.clone().upcast::<Node>()), |node| node.get_parent())
}

/// The nodes of a class below one, in the tree's order.
pub fn below<T: Inherits<Node>>(node: &Gd<T>, class: &str) -> Vec<Gd<Node>> {
    let found = node.upcast_ref::<Node>().find_children_ex("*").type_(class).owned(false).done();
    found.iter_shared().collect()
}

pub fn complain<T: Inherits<Node>>(node: &Gd<T>, fault: impl std::fmt::Display) {
    let node = node.upcast_ref::<Node>();
    match node.is_inside_tree() {
        true => godot_error!("Bladetrace: {}: {fault}", node.get_path()),
        false => godot_error!("Bladetrace: {}: {fault}", node.get_name()),
    }
}

/// A signal's handler, which is disconnected when this is dropped.
pub struct Connection(Gd<Object>, StringName, Callable);

impl Connection {
    pub fn new<T: Inherits<Object>>(
        source: &Gd<T>,
        signal: &str,
        mut handle: impl FnMut(&[&Variant]) + 'static,
    ) -> Self {
        let callable = Callable::from_fn("Bladetrace", move |arguments| handle(arguments));
        call!(source.clone().upcast::<Object>(), "connect", signal, callable);
        Self(source.clone().upcast(), signal.into(), callable)
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if self.0.is_instance_valid() && self.0.is_connected(&self.1, &self.2) {
            self.0.disconnect(&self.1, &self.2);
        }
    }
}

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::new(vector.x.into(), vector.y.into(), vector.z.into())
}

pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array().map(|x| x as f32))
}

pub fn quat(turn: Quaternion) -> Quat {
    Quat::from_xyzw(turn.x.into(), turn.y.into(), turn.z.into(), turn.w.into())
}

pub fn affine(transform: Transform3D) -> Affine {
    Affine { axes: transform.basis.to_cols().map(vec3), position: vec3(transform.origin) }
}

pub fn pose(transform: Transform3D) -> Pose {
    affine(transform).to_pose()
}

pub fn transform(affine: Affine) -> Transform3D {
    let [x, y, z] = affine.axes.map(vector3);
    Transform3D::from_cols(x, y, z, vector3(affine.position))
}
