//! Placeholder hurtboxes of a person's proportions, for a skeleton with no mesh.

use bladetrace::Capsule;
use bladetrace_fit::Limb;
use glam::DVec3;

use super::{Kind, Rig};
use crate::character::names;

/// Radii, as shares of the skeleton's size.
const LIMB_RADIUS: f64 = 0.03;
const TRUNK_RADIUS: f64 = 0.07;
const HEAD_RADIUS: f64 = 0.06;

pub(super) fn limbs(rig: &Rig) -> Vec<Limb> {
    let is_body = |node: usize| !rig.words[node].has(names::CONTROL) && !rig.is_socket(node);
    let ground = rig.ends_of(Kind::Foot).map(|foot| rig.joint(foot).dot(rig.up)).reduce(f64::min);
    let mut limbs = Vec::new();
    // Whether a bone above has a limb, and whether that one stands for all below it.
    let (mut is_begun, mut is_done) = (vec![false; rig.rest.len()], vec![false; rig.rest.len()]);
    for &node in &rig.order {
        if let Some(parent) = rig.parents[node] {
            (is_begun[node], is_done[node]) = (is_begun[parent], is_done[parent]);
        }
        let is_on_ground =
            ground.is_some_and(|ground| rig.joint(node).dot(rig.up) < ground + 0.05 * rig.size);
        let is_root =
            rig.words[node].has(names::ROOT) && rig.children[node].len() == 1 || is_on_ground;
        let end = rig.ends.iter().find(|end| end.node == node && !matches!(end.kind, Kind::Tail));
        if is_done[node]
            || !rig.is_bone[node]
            || !is_body(node)
            || is_root && !is_begun[node] && end.is_none()
        {
            continue;
        }
        let own = match end {
            Some(end) if end.kind == Kind::Head => head(rig, node),
            Some(_) => Vec::from_iter(stick(rig, node, farthest(rig, node, is_body), LIMB_RADIUS)),
            None => {
                let mut children: Vec<_> =
                    rig.children[node].iter().copied().filter(|&child| is_body(child)).collect();
                children
                    .retain(|&child| rig.joint(child).distance(rig.joint(node)) > 1e-3 * rig.size);
                children.sort_by_key(|&child| !rig.is_trunk(child));
                let is_neck = rig.words[node].has("neck");
                let is_thick = |child| {
                    rig.is_trunk(node)
                        && !is_neck
                        && (rig.is_trunk(child) || rig.children[node].len() == 1)
                };
                let radius = |child| if is_thick(child) { TRUNK_RADIUS } else { LIMB_RADIUS };
                let children = children.into_iter().take(8);
                children
                    .filter_map(|child| stick(rig, node, rig.joint(child), radius(child)))
                    .collect()
            }
        };
        if let Some((&capsule, more)) = own.split_first() {
            let mut limb = Limb::new(node, capsule);
            limb.more.extend(more);
            limbs.push(limb);
            (is_begun[node], is_done[node]) = (true, end.is_some());
        }
    }
    limbs.sort_by_key(|limb| limb.node);
    limbs
}

/// The joint at or below a node that is farthest from it.
fn farthest(rig: &Rig, node: usize, counts: impl Fn(usize) -> bool) -> DVec3 {
    let joints =
        rig.subtree(node).into_iter().filter(|&below| counts(below)).map(|below| rig.joint(below));
    let far = |joint: &DVec3| joint.distance(rig.joint(node));
    joints.max_by(|a, b| far(a).total_cmp(&far(b))).unwrap_or(rig.joint(node))
}

/// A skull on its joint. Many rigs do not say where it ends, or say so with a stub.
fn head(rig: &Rig, node: usize) -> Vec<Capsule> {
    let (radius, out) = (HEAD_RADIUS * rig.size, farthest(rig, node, |_| true) - rig.joint(node));
    let direction = if out.length() > radius { out.normalize() } else { rig.up };
    let ends = [0.6 * radius, (out.length() - radius).max(radius)]
        .map(|along| rig.joint(node) + direction * along);
    Vec::from_iter(on_bone(rig, node, ends, HEAD_RADIUS))
}

fn stick(rig: &Rig, node: usize, to: DVec3, radius: f64) -> Option<Capsule> {
    on_bone(rig, node, [rig.joint(node), to], radius)
}

fn on_bone(rig: &Rig, node: usize, ends: [DVec3; 2], radius: f64) -> Option<Capsule> {
    let [a, b] = ends.map(|end| rig.rest[node].matrix3.inverse() * (end - rig.joint(node)));
    Capsule::new(a, b, radius * rig.size / rig.stretch(node)).ok()
}
