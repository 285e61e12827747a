//! A window as a resource.

use bladetrace::Swing;
use godot::prelude::*;

use crate::follow::windows::Window;

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum WindowKind {
    #[default]
    Hit,
    Parry,
    Invulnerable,
    Notify,
}

impl WindowKind {
    pub fn of_mark(kind: &str) -> Self {
        match kind {
            "hit" => Self::Hit,
            "parry" => Self::Parry,
            "invulnerable" => Self::Invulnerable,
            _ => Self::Notify,
        }
    }
}

/// A part of an animation in which a weapon hits, a blocker parries or a hurtbox cannot be hit.
///
/// List these in a [BladetraceBody3D]. After changing one in a running game, assign the list again.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct BladetraceWindow {
    /// The animation's name, with its library's if it has one.
    #[export]
    pub animation: StringName,
    /// What happens in it.
    #[export]
    pub kind: WindowKind,
    /// The names of the colliders, with `*` as a wildcard; or `@` and a bone, for whatever that holds. If it is empty, it
    /// is for all that have the right role. Several weapons swing as one. For a notify, this is the notify's name.
    #[export]
    pub collider: GString,
    /// When it opens, in the animation's seconds.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub start: f64,
    /// When it closes.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub end: f64,
    /// The seconds after which the same victim can be hit again. With 0, each is hit once.
    #[export_group(name = "Rules")]
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    rehit: f64,
    /// The swing ends after so many hits. With 0, it does not.
    #[export]
    max_hits: u32,
    /// Whether the swing carries on through shields and walls.
    #[export]
    through_blockers: bool,
    /// Whether it carries on through other swinging weapons.
    #[export]
    through_clashes: bool,
}

#[godot_api]
impl BladetraceWindow {
    /// A weapon hits.
    #[constant]
    const KIND_HIT: i64 = WindowKind::Hit as i64;
    /// A blocker parries.
    #[constant]
    const KIND_PARRY: i64 = WindowKind::Parry as i64;
    /// A hurtbox cannot be hit.
    #[constant]
    const KIND_INVULNERABLE: i64 = WindowKind::Invulnerable as i64;
    /// The body gives a signal at its start, and at its end if that is later.
    #[constant]
    const KIND_NOTIFY: i64 = WindowKind::Notify as i64;
}

impl BladetraceWindow {
    pub fn in_animation(&self, animation: &StringName) -> Option<Window> {
        (self.animation == *animation).then(|| Window {
            kind: self.kind,
            name: self.collider.clone(),
            swing: Swing::during(self.start..self.end)
                .rehit((self.rehit > 0.0).then_some(self.rehit))
                .max_hits((self.max_hits > 0).then_some(self.max_hits))
                .through_blockers(self.through_blockers)
                .through_clashes(self.through_clashes),
        })
    }
}
