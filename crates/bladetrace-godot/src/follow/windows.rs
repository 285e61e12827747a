//! A clip's windows, from its markers and from a body's list.

use std::ops::Range;

use bladetrace::{ColliderId, Role, Skeleton, Swing, Vec3};
use bladetrace_assets::Model;
use godot::prelude::*;

use crate::engine::Fault;
use crate::nodes::window::{BladetraceWindow, WindowKind};

/// A collider on one of a body's bones.
pub struct Mounted {
    pub id: ColliderId,
    pub name: GString,
    pub bone: usize,
    pub role: Role,
}

#[derive(Clone)]
pub struct Window {
    pub kind: WindowKind,
    /// Which colliders it is for; or a notify's name.
    pub name: GString,
    pub swing: Swing,
}

impl Window {
    pub fn times(&self) -> Range<f64> {
        self.swing.get_times()
    }

    pub fn is_for(&self, role: Role, name: &GString, bone: &str) -> bool {
        let wanted = match self.kind {
            WindowKind::Hit => Role::Weapon,
            WindowKind::Parry => Role::Blocker,
            WindowKind::Invulnerable => Role::Hurtbox,
            WindowKind::Notify => return false,
        };
        let is_named =
            || self.name.to_string().strip_prefix('@') == Some(bone) || name.match_glob(&self.name);
        role == wanted && (self.name.is_empty() || is_named())
    }
}

pub fn markers(animation: &Variant) -> Vec<(String, f64)> {
    let names = call!(animation, "get_marker_names").to::<PackedStringArray>();
    let marker =
        |name: &GString| (name.to_string(), call!(animation, "get_marker_time", name).to());
    names.as_slice().iter().map(marker).collect()
}

/// What an animation's own markers give. They are read as `bladetrace bake` reads them.
pub fn marked(animation: &Variant) -> Result<Vec<Window>, Fault> {
    let markers = markers(animation);
    if markers.is_empty() {
        return Ok(Vec::new());
    }
    let mut model = Model::of_skeleton(&Skeleton::new([])?, 0, Vec3::Y);
    model.add_animation("", 0.0, Vec::new(), markers)?;
    let windows = model.clips()[0].marks()?.into_iter().map(|mark| Window {
        kind: WindowKind::of_mark(mark.kind),
        name: mark.name.as_deref().unwrap_or_default().into(),
        swing: Swing::during(mark.times),
    });
    Ok(windows.collect())
}

/// An animation's markers overrule the listed windows of their kind.
pub fn of(
    name: &StringName,
    animation: &Variant,
    list: &[Gd<BladetraceWindow>],
) -> Result<Vec<Window>, Fault> {
    let marked = marked(animation)?;
    let listed = list.iter().filter_map(|own| own.bind().in_animation(name));
    let listed = listed.filter(|own| marked.iter().all(|mark| mark.kind != own.kind));
    Ok(listed.chain(marked.iter().cloned()).collect())
}
