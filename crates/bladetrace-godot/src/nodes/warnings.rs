//! Configuration warnings.

use godot::prelude::*;

use super::body::BladetraceBody3D;
use super::collider::BladetraceCollider3D;
use super::window::WindowKind;
use crate::follow::mixer::clock_of;
use crate::follow::rig::Rig;
use crate::follow::tree::Tree;
use crate::follow::{poses, windows};

pub fn of_collider(collider: &BladetraceCollider3D) -> Vec<String> {
    let shape = match collider.shape(Transform3D::IDENTITY) {
        Ok(Some(_)) => None,
        Ok(None) => Some("It needs a BladetraceShape3D child with a shape.".to_owned()),
        Err(fault) => Some(format!("It is left out: {fault}.")),
    };
    let has_bone =
        |skeleton: Gd<Node3D>| call!(skeleton, "find_bone", collider.bone).to::<i32>() >= 0;
    let is_lost = !collider.bone.is_empty() && !collider.skeleton().is_some_and(has_bone);
    let bone = is_lost.then(|| format!("No body above it has a bone \"{}\".", collider.bone));
    shape.into_iter().chain(bone).collect()
}

pub fn of_body(body: &BladetraceBody3D) -> Vec<String> {
    let rig = match body.rig() {
        Ok(rig) => rig,
        Err(fault) => return vec![format!("Add it beside a character's model: {fault}.")],
    };
    if body.colliders().is_empty() {
        return vec![
            "It has no colliders. Press \"Fit to Character\" in the inspector.".to_owned(),
        ];
    }
    let mut warnings = of_windows(body, &rig);
    let unknown = rig.mixer.is_class("AnimationTree").then(|| Tree::new(&rig).unknown);
    warnings.extend(unknown.into_iter().flatten().map(|path| {
        format!(
            "The blend of the custom node \"{path}\" is not known, so final poses are interpolated."
        )
    }));
    // A skeleton's modes are numbered as a mixer's are.
    let mode = get!(rig.node(), "modifier_callback_mode_process").to::<i32>();
    let is_apart = clock_of(&rig.mixer).is_some_and(|clock| mode != 2 && clock as i32 != mode);
    if is_apart && poses::modifiers(rig.node()).next().is_some() {
        warnings.push(
            "The skeleton's modifiers run in another loop than the mixer, so they may not count. \
             Give both the same callback mode."
                .to_owned(),
        );
    }
    warnings
}

fn of_windows(body: &BladetraceBody3D, rig: &Rig) -> Vec<String> {
    let colliders = Vec::from_iter(body.colliders().into_iter().map(|own| {
        let bone = own.bind().mount().bone;
        (own.bind().core_role(), GString::from(&own.get_name()), bone)
    }));
    let check = |name: &StringName, window: &windows::Window| {
        let is_met = |(role, name, bone): &(_, GString, Option<String>)| {
            bone.as_ref().is_some_and(|bone| window.is_for(*role, name, bone))
        };
        let fault = if window.times().start > window.times().end {
            "ends before it starts".to_owned()
        } else if window.kind != WindowKind::Notify && !colliders.iter().any(is_met) {
            format!("finds no collider \"{}\" with its role on a bone", window.name)
        } else {
            return None;
        };
        Some(format!("A window of \"{name}\" {fault}."))
    };
    let mut warnings = Vec::new();
    for listed in body.listed() {
        let name = listed.bind().animation.clone();
        warnings.extend(
            rig.animation(&name).err().map(|fault| format!("A window is unused: {fault}.")),
        );
        warnings.extend(listed.bind().in_animation(&name).and_then(|own| check(&name, &own)));
    }
    for name in rig.names() {
        match rig.animation(&name).and_then(|own| windows::marked(&own)) {
            Ok(marked) => warnings.extend(marked.iter().filter_map(|own| check(&name, own))),
            Err(fault) => warnings.push(format!("In \"{name}\", {fault}.")),
        }
    }
    warnings
}
