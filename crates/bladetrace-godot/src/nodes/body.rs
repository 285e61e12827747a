//! A fighter as a node.

use std::cell::Cell;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::collider::BladetraceCollider3D;
use super::strike::BladetraceStrike;
use super::warnings;
use super::window::BladetraceWindow;
use crate::engine::{below, complain};
use crate::follow::rig::{self, Rig};
use crate::{arena, fit};

/// A character that hits and can be hit, along the very motion that its [AnimationPlayer] or [AnimationTree] plays.
///
/// Add it beside the character's model, press **Fit to Character**, and connect [signal hurt]. Signals come at the end of
/// the frame, in the order of their instants, and what a handler does counts from that instant.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BladetraceBody3D {
    /// When its animations hit, parry and dodge. An animation's own markers, such as `hit_start` and `hit_end`, overrule these.
    #[export]
    #[var(set)]
    pub windows: Array<Option<Gd<BladetraceWindow>>>,
    /// The animation whose sweep the editor draws.
    #[export]
    #[var(set)]
    preview: GString,
    /// Whether it is out of the fight.
    #[export]
    #[var(set)]
    pub disabled: bool,
    /// Its weapons pass through its own team. With 0 it has none.
    #[export]
    #[var(set)]
    pub team: u32,
    /// The physics layers that its colliders are on.
    #[export_group(name = "Collision", prefix = "collision_")]
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    pub collision_layer: u32,
    /// The physics layers that its weapons touch, among fighters and static bodies.
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    pub collision_mask: u32,
    /// By default, the first below its parent.
    #[export_group(name = "Following")]
    #[export]
    #[var(set, hint = NODE_PATH_VALID_TYPES, hint_string = "Skeleton3D")]
    skeleton: NodePath,
    /// By default, an active [AnimationTree] below its parent, or else an [AnimationPlayer].
    #[export]
    #[var(set, hint = NODE_PATH_VALID_TYPES, hint_string = "AnimationMixer")]
    mixer: NodePath,
    /// A move of more than this in one frame is not swept.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = arena::TELEPORT_DISTANCE)]
    pub teleport_distance: f64,
    /// Lag compensation: its weapons and queries meet the others as they were so long ago, at most the project's
    /// `bladetrace/history`.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    pub view_delay: f64,
    /// More has changed than what a game may set in every frame.
    pub is_reshaped: Cell<bool>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BladetraceBody3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        if matches!(what, Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE) {
            self.touch();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if &property.property_name == name!("preview") {
            let mut names =
                Vec::from_iter(self.listed().iter().map(|own| own.bind().animation.to_string()));
            names.dedup();
            property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
            property.hint_info.hint_string = GString::from(&names.join(","));
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_warnings()
    }
}

#[godot_api]
impl BladetraceBody3D {
    /// Its weapon has hit a hurtbox.
    #[signal]
    fn hit(strike: Gd<BladetraceStrike>);
    /// It has been hit.
    #[signal]
    fn hurt(strike: Gd<BladetraceStrike>);
    /// Its weapon was stopped by a shield or by the level.
    #[signal]
    fn blocked(strike: Gd<BladetraceStrike>);
    /// Its weapon was stopped by a blocker in a parry window.
    #[signal]
    fn parried(strike: Gd<BladetraceStrike>);
    /// It has blocked or parried another's weapon.
    #[signal]
    fn defended(strike: Gd<BladetraceStrike>);
    /// Its weapon has met another that was swinging. Each side gets a strike in which it is the attacker.
    #[signal]
    fn clashed(strike: Gd<BladetraceStrike>);
    /// It is the victim of a contact of any kind, which can still be rejected.
    #[signal]
    fn touched(strike: Gd<BladetraceStrike>);
    /// A weapon has become live.
    #[signal]
    fn swing_started(weapon: Gd<BladetraceCollider3D>);
    /// It is no longer.
    #[signal]
    fn swing_ended(weapon: Gd<BladetraceCollider3D>);
    /// An animation has come to a notify, or to the start of one that lasts.
    #[signal]
    fn notified(notify: StringName);
    /// It has left one that lasts.
    #[signal]
    fn notify_ended(notify: StringName);

    /// Freezes it for some seconds, and its mixer too unless you advance that yourself.
    #[func(gd_self)]
    fn hit_stop(this: Gd<Self>, seconds: f64) {
        arena::act(&this, |arena| arena.hit_stop(&this, seconds));
    }

    /// By how much to advance a mixer in manual mode, in a frame of `delta` seconds. It is less in a hit-stop.
    #[func(gd_self)]
    fn get_animation_delta(this: Gd<Self>, delta: f64) -> f64 {
        arena::act(&this, |arena| arena.animation_delta(&this, delta))
    }

    /// Has this frame's move count as a jump, so that nothing is swept along it.
    #[func(gd_self)]
    fn teleport(this: Gd<Self>) {
        arena::act(&this, |arena| arena.fighter(&this).map(arena::Fighter::teleport));
    }

    /// Reads its skeleton and its animations again, after a script has changed their keys, filters or markers.
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        rig::forget();
        arena::act(&this, |arena| arena.respawn(&this));
    }

    /// Whether it reads every bone in every frame, since something besides the clips moves them. Hits are then as exact as
    /// that extra motion is smooth.
    #[func(gd_self)]
    fn is_using_final_poses(this: Gd<Self>) -> bool {
        arena::act(&this, |arena| Ok(arena.fighter(&this)?.is_posed()))
    }

    /// What it took its mixer to blend in the last frame, in order: each clip's `animation`, `time` and `weights` by bone.
    #[func(gd_self)]
    fn get_blend(this: Gd<Self>) -> Array<VarDictionary> {
        arena::act(&this, |arena| Ok(arena.fighter(&this)?.blend()))
    }

    /// What the editor warns of.
    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        warnings::of_body(self).iter().map(GString::from).collect()
    }

    /// Fits colliders to the character's meshes and guesses its windows, and changes nothing. It gives `colliders`, which are
    /// yours to add or free, `windows` and `notes`; or nothing if it fails.
    #[func(gd_self)]
    fn guess(this: Gd<Self>) -> VarDictionary {
        let rig = this.bind().rig();
        rig.and_then(|rig| fit::guess(&rig, &this.clone().upcast())).unwrap_or_else(|fault| {
            complain(&this, fault);
            VarDictionary::new()
        })
    }

    /// The ends of lines that show the weapons along an animation, in its own space: those within the hit windows, and then
    /// the way of their tips.
    #[func]
    fn get_sweep_lines(&self, animation: StringName) -> Array<PackedVector3Array> {
        super::sweep::lines(self, &animation).unwrap_or_default().into_iter().collect()
    }

    /// Sets [member windows].
    #[func]
    fn set_windows(&mut self, value: Array<Option<Gd<BladetraceWindow>>>) {
        self.windows = value;
        self.touch();
    }

    /// Sets [member preview].
    #[func]
    fn set_preview(&mut self, value: GString) {
        self.preview = value;
        self.touch();
    }

    /// Sets [member disabled].
    #[func]
    fn set_disabled(&mut self, value: bool) {
        self.disabled = value;
        arena::touch(&self.base_mut());
    }

    /// Sets [member team].
    #[func]
    fn set_team(&mut self, value: u32) {
        self.team = value;
        self.touch();
    }

    /// Sets [member collision_layer].
    #[func]
    fn set_collision_layer(&mut self, value: u32) {
        self.collision_layer = value;
        self.touch();
    }

    /// Sets [member collision_mask].
    #[func]
    fn set_collision_mask(&mut self, value: u32) {
        self.collision_mask = value;
        self.touch();
    }

    /// Sets [member skeleton].
    #[func]
    fn set_skeleton(&mut self, value: NodePath) {
        self.skeleton = value;
        self.touch();
    }

    /// Sets [member mixer].
    #[func]
    fn set_mixer(&mut self, value: NodePath) {
        self.mixer = value;
        self.touch();
    }

    /// Sets [member teleport_distance].
    #[func]
    fn set_teleport_distance(&mut self, value: f64) {
        self.teleport_distance = value;
        arena::touch(&self.base_mut());
    }

    /// Sets [member view_delay].
    #[func]
    fn set_view_delay(&mut self, value: f64) {
        self.view_delay = value;
        arena::touch(&self.base_mut());
    }
}

impl BladetraceBody3D {
    fn touch(&mut self) {
        self.is_reshaped.set(true);
        arena::touch(&self.base_mut());
    }

    pub fn node(&self) -> Gd<Node3D> {
        self.base().clone()
    }

    pub fn listed(&self) -> Vec<Gd<BladetraceWindow>> {
        self.windows.iter_shared().flatten().collect()
    }

    /// Those below it and below its skeleton.
    pub fn colliders(&self) -> Vec<Gd<BladetraceCollider3D>> {
        let tops = [self.node()].into_iter().chain(self.find_skeleton());
        tops.flat_map(|top| below(&top, "BladetraceCollider3D")).map(Gd::cast).collect()
    }

    /// The nodes of a class that a path chooses, or else all that belong to the character.
    fn find(&self, path: &NodePath, class: &str) -> Vec<Gd<Node>> {
        if !path.is_empty() {
            return Vec::from_iter(
                self.base().get_node_or_null(path).filter(|own| own.is_class(class)),
            );
        }
        let (own, parent) = (below(&self.node(), class), self.base().get_parent());
        let around = parent.into_iter().flat_map(|up| {
            let others = below(&up, class);
            up.is_class(class).then_some(up).into_iter().chain(others)
        });
        if own.is_empty() { around.collect() } else { own }
    }

    pub fn find_skeleton(&self) -> Option<Gd<Node3D>> {
        self.find(&self.skeleton, "Skeleton3D").into_iter().next().map(Gd::cast)
    }

    /// Those that could move a skeleton, trees first.
    pub fn find_mixers(&self, skeleton: &Gd<Node3D>) -> Vec<Gd<Node>> {
        let mut mixers = self.find(&self.mixer, "AnimationMixer");
        let reaches = |root: Gd<Node>| {
            root.instance_id() == skeleton.instance_id() || root.is_ancestor_of(skeleton)
        };
        let moves_bones = |mixer: &Gd<Node>| {
            let names = call!(mixer, "get_animation_list").to::<PackedStringArray>();
            names.as_slice().iter().any(|name| {
                let animation = call!(mixer, "get_animation", name);
                let mut tracks = 0..call!(animation, "get_track_count").to::<i32>();
                tracks.any(|track| call!(animation, "track_get_type", track).to::<i32>() == 2)
            })
        };
        mixers.retain(|mixer| !self.mixer.is_empty() || rig::root_of(mixer).is_some_and(reaches));
        mixers.sort_by_cached_key(|mixer| (!moves_bones(mixer), !mixer.is_class("AnimationTree")));
        mixers
    }

    pub fn rig(&self) -> Result<Rig, crate::engine::Fault> {
        let skeleton = self.find_skeleton().ok_or("it finds no Skeleton3D")?;
        let mixers = self.find_mixers(&skeleton);
        Rig::new(&skeleton, active(&mixers).ok_or("it finds no AnimationPlayer or AnimationTree")?)
    }
}

/// The one to follow.
pub fn active(mixers: &[Gd<Node>]) -> Option<&Gd<Node>> {
    let mut valid = mixers.iter().filter(|mixer| mixer.is_instance_valid());
    valid.clone().find(|mixer| call!(mixer, "is_active").to()).or_else(|| valid.next())
}
