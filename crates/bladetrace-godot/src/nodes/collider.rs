//! A weapon, a hurtbox or a blocker as a node.

use bladetrace::{Collider, Compound, Role, Shape, StoppedBy};
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};

use super::body::BladetraceBody3D;
use super::shape::BladetraceShape3D;
use super::strike::BladetraceStrike;
use super::warnings;
use crate::engine::{Fault, is_editor, lineage};
use crate::{arena, shapes};

#[derive(GodotConvert, Var, Export, Clone, Copy, Debug, Default, PartialEq)]
#[godot(via = i64)]
pub enum ColliderRole {
    #[default]
    Hurtbox,
    Weapon,
    Blocker,
}

/// A hurtbox, a weapon or a blocker, made of its [BladetraceShape3D] children.
///
/// It is on a bone if it is below a [BladetraceBody3D] and names one, or if it is below a [BoneAttachment3D] of a body's
/// skeleton. Any other is swept from each of its global transforms to the next: a trap, a crate or an arrow.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct BladetraceCollider3D {
    /// What it does in a fight.
    #[export]
    #[var(set)]
    pub role: ColliderRole,
    /// The bone that carries it. The node then follows that bone in the editor, but to save time, not in the game.
    #[export]
    #[var(set)]
    pub bone: GString,
    /// Whether it is out of the fight.
    #[export]
    #[var(set)]
    pub disabled: bool,
    /// If set, it counts only while that node is visible. So hiding a sword's mesh puts the sword away.
    #[export]
    #[var(set)]
    pub shown_with: NodePath,
    /// Of the hurtboxes that a swing touches together, the highest is hit.
    #[export]
    #[var(set)]
    pub priority: i32,
    /// It touches hurtboxes from this far away, to forgive near misses.
    #[export_group(name = "Weapon")]
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    #[var(set)]
    pub margin: f64,
    /// Whether it clashes with other swinging weapons.
    #[export]
    #[var(set)]
    #[init(val = true)]
    pub clashes: bool,
    /// Whether it passes through blockers that have no body, as a kick that begins on the floor must.
    #[export]
    #[var(set)]
    pub ignores_level: bool,
    /// Whether it is there only in its parry windows.
    #[export_group(name = "Blocker")]
    #[export]
    #[var(set)]
    pub dormant: bool,
    /// As [member BladetraceBody3D.team], if it has no body.
    #[export_group(name = "Without a Body")]
    #[export]
    #[var(set)]
    pub team: u32,
    /// As [member BladetraceBody3D.collision_layer].
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    pub collision_layer: u32,
    /// As [member BladetraceBody3D.collision_mask].
    #[export(flags_3d_physics)]
    #[var(set)]
    #[init(val = 1)]
    pub collision_mask: u32,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for BladetraceCollider3D {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE | Node3DNotification::EXIT_TREE => {
                self.base_mut().set_process_internal(is_editor());
                self.touch();
            }
            Node3DNotification::PATH_RENAMED | Node3DNotification::LOCAL_TRANSFORM_CHANGED => {
                self.touch()
            }
            Node3DNotification::INTERNAL_PROCESS => self.follow_bone(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let name = property.property_name.to_string();
        if name == "transform" && !self.bone.is_empty() {
            property.usage = PropertyUsageFlags::NONE;
        } else if let Some(skeleton) = (name == "bone").then(|| self.skeleton()).flatten() {
            property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
            property.hint_info.hint_string =
                call!(skeleton, "get_concatenated_bone_names").stringify();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings::of_collider(self).iter().map(GString::from).collect()
    }
}

#[godot_api]
impl BladetraceCollider3D {
    /// It takes hits.
    #[constant]
    const ROLE_HURTBOX: i64 = ColliderRole::Hurtbox as i64;
    /// It touches things while it swings.
    #[constant]
    const ROLE_WEAPON: i64 = ColliderRole::Weapon as i64;
    /// It stops swings.
    #[constant]
    const ROLE_BLOCKER: i64 = ColliderRole::Blocker as i64;

    /// It is the weapon or the target of a contact of any kind.
    #[signal]
    fn struck(strike: Gd<BladetraceStrike>);

    /// It was launched, and its flight is over.
    #[signal]
    fn spent();

    /// Makes a weapon live for some seconds from now, with no animation's window.
    #[func(gd_self)]
    fn swing(this: Gd<Self>, seconds: f64) {
        arena::act(&this, |arena| arena.swing(&this, seconds));
    }

    /// Has a weapon that is on no bone fly from where it is, until it hits something or its time is up. The node is moved
    /// along. It takes the team, the mask and the view delay of `by`, which may be null.
    #[func(gd_self)]
    fn launch(
        this: Gd<Self>,
        by: Option<Gd<BladetraceBody3D>>,
        velocity: Vector3,
        #[opt(default = Vector3::ZERO)] gravity: Vector3,
        #[opt(default = 10.0)] seconds: f64,
    ) {
        arena::act(&this, |arena| arena.launch(&this, by, [velocity, gravity], seconds));
    }

    /// Where it was at a time of [method Bladetrace.get_time], within the history.
    #[func(gd_self)]
    fn get_transform_at(this: Gd<Self>, time: f64) -> Transform3D {
        arena::act(&this, |arena| arena.transform_at(&this, time))
    }

    /// Sets [member role].
    #[func]
    fn set_role(&mut self, value: ColliderRole) {
        self.role = value;
        self.touch();
    }

    /// Sets [member bone].
    #[func]
    fn set_bone(&mut self, value: GString) {
        self.bone = value;
        self.touch();
    }

    /// Sets [member disabled].
    #[func]
    fn set_disabled(&mut self, value: bool) {
        self.disabled = value;
        self.touch();
    }

    /// Sets [member shown_with].
    #[func]
    fn set_shown_with(&mut self, value: NodePath) {
        self.shown_with = value;
        self.touch();
    }

    /// Sets [member priority].
    #[func]
    fn set_priority(&mut self, value: i32) {
        self.priority = value;
        self.touch();
    }

    /// Sets [member margin].
    #[func]
    fn set_margin(&mut self, value: f64) {
        self.margin = value;
        self.touch();
    }

    /// Sets [member clashes].
    #[func]
    fn set_clashes(&mut self, value: bool) {
        self.clashes = value;
        self.touch();
    }

    /// Sets [member ignores_level].
    #[func]
    fn set_ignores_level(&mut self, value: bool) {
        self.ignores_level = value;
        self.touch();
    }

    /// Sets [member dormant].
    #[func]
    fn set_dormant(&mut self, value: bool) {
        self.dormant = value;
        self.touch();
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
}

/// What carries a collider.
pub struct Mount {
    /// The body above it, or the skeleton of its attachment.
    pub holder: Option<Gd<Node>>,
    pub bone: Option<String>,
    /// Its place on that bone.
    pub offset: Transform3D,
}

impl BladetraceCollider3D {
    fn touch(&mut self) {
        arena::touch(&self.base_mut());
    }

    pub fn node(&self) -> Gd<Node3D> {
        self.base().clone()
    }

    pub fn core_role(&self) -> Role {
        match self.role {
            ColliderRole::Hurtbox => Role::Hurtbox,
            ColliderRole::Weapon => Role::Weapon,
            ColliderRole::Blocker => Role::Blocker,
        }
    }

    pub fn mount(&self) -> Mount {
        let mut offset = Transform3D::IDENTITY;
        for node in lineage(&self.node()) {
            if node.is_class("BladetraceBody3D") {
                let bone = (!self.bone.is_empty()).then(|| self.bone.to_string());
                return Mount { holder: Some(node), bone, offset: Transform3D::IDENTITY };
            } else if node.is_class("BoneAttachment3D") {
                let holder = call!(node, "get_skeleton").try_to().ok();
                return Mount { holder, bone: Some(get!(node, "bone_name").to_string()), offset };
            }
            offset = node.try_cast::<Node3D>().map_or(offset, |own| own.get_transform() * offset);
        }
        Mount { holder: None, bone: None, offset: Transform3D::IDENTITY }
    }

    /// That of the body above it.
    pub fn skeleton(&self) -> Option<Gd<Node3D>> {
        self.mount().holder?.try_cast::<BladetraceBody3D>().ok()?.bind().find_skeleton()
    }

    /// Its shapes as one, if it has any.
    pub fn shape(&self, offset: Transform3D) -> Result<Option<Shape>, Fault> {
        let mut all = Vec::new();
        for child in self.base().get_children().iter_shared() {
            let Ok(child) = child.try_cast::<BladetraceShape3D>() else { continue };
            let place = offset * child.get_transform();
            all.extend(
                child.bind().shape.as_ref().map(|own| shapes::read(own, place)).transpose()?,
            );
        }
        Ok(if all.len() > 1 { Some(Compound::new(all)?.into()) } else { all.pop() })
    }

    /// As in Godot, only the weapon's mask and the target's layer count.
    pub fn collider(&self, shape: Shape, body: Option<&Gd<BladetraceBody3D>>) -> Collider {
        let (team, layer, mask) = match body.map(Gd::bind) {
            Some(body) => (body.team, body.collision_layer, body.collision_mask),
            None => (self.team, self.collision_layer, self.collision_mask),
        };
        let is_weapon = self.role == ColliderRole::Weapon;
        Collider::new(self.core_role(), shape)
            .user(arena::number(self.base().instance_id()))
            .owner(body.map(|own| arena::number(own.instance_id())))
            .team((team != 0).then_some(team))
            .layers(if is_weapon && layer == 0 { u32::MAX } else { layer })
            .meets(if is_weapon { mask } else { u32::MAX })
            .priority(self.priority)
            .margin(self.margin)
            .clashes(self.clashes)
            .stopped_by(if self.ignores_level {
                StoppedBy::OwnedBlockers
            } else {
                StoppedBy::AllBlockers
            })
            .dormant(self.dormant)
    }

    fn follow_bone(&mut self) {
        let Some(skeleton) = self.skeleton().filter(|own| own.is_inside_tree()) else { return };
        if let bone @ 0.. = call!(skeleton, "find_bone", self.bone).to::<i32>() {
            let pose = call!(skeleton, "get_bone_global_pose", bone).to::<Transform3D>();
            self.base_mut().set_global_transform(skeleton.get_global_transform() * pose);
        }
    }
}
