//! The editor's picture of an attack.

use bladetrace::{Affine, Role};
use godot::prelude::*;

use super::body::BladetraceBody3D;
use crate::engine::{Fault, affine, transform};
use crate::follow::windows;
use crate::shapes;

/// Seconds between two instants of the tip's way, and how many of those lie between two drawings of the weapon.
const STEP: f64 = 1.0 / 240.0;
const SPACING: usize = 4;

/// The weapons within their windows, and the whole way of their tips.
pub fn lines(
    body: &BladetraceBody3D,
    animation: &StringName,
) -> Result<[PackedVector3Array; 2], Fault> {
    let rig = body.rig()?;
    let motion = rig.motion(animation)?;
    let windows = windows::of(animation, &motion.animation, &body.listed())?;
    let root =
        body.node().get_global_transform().affine_inverse() * rig.node().get_global_transform();
    let [mut swept, mut way] = <[PackedVector3Array; 2]>::default();
    for node in body.colliders() {
        let (collider, name) = (node.bind(), GString::from(&node.get_name()));
        let mount = collider.mount();
        let (Some(bone), Some(shape)) = (mount.bone, collider.shape(mount.offset)?) else {
            continue;
        };
        let own =
            Vec::from_iter(windows.iter().filter(|own| own.is_for(Role::Weapon, &name, &bone)));
        if own.is_empty() || collider.core_role() != Role::Weapon {
            continue;
        }
        let bone = rig.skeleton().find(&bone)?;
        let tip = shapes::lines(&shape, Affine::IDENTITY)
            .max_by(|a, b| a.length().total_cmp(&b.length()));
        let mut last = None;
        for step in 0..=(motion.clip.duration().min(60.0) / STEP) as usize {
            let time = step as f64 * STEP;
            let place = root * transform(motion.clip.sample(bone, time)?);
            let tip = place * tip.unwrap_or_default();
            way.extend([last.replace(tip).unwrap_or(tip), tip]);
            if step % SPACING == 0 && own.iter().any(|window| window.times().contains(&time)) {
                swept.extend(shapes::lines(&shape, affine(place)));
            }
        }
    }
    Ok([swept, way])
}
