//! A part of the body as a weapon: a fist, a foot, a head or a tail.

use std::collections::BTreeSet;

use bladetrace::{Affine, Capsule, Shape, StoppedBy, Vec3};
use bladetrace_fit::Limb;
use glam::DVec3;

use super::{Origin, Weapon};
use crate::character::body::Kind;
use crate::character::{Character, names};

/// The radius of a fist that has no flesh, as a share of the character's size.
const BALL: f64 = 0.03;
/// A part that ends farther than this share of the size from its first joint bends like a whip, so
/// its last bone is the one to follow.
const STIFF: f64 = 0.25;

impl Character {
    /// The flesh of a bone and of the [part](crate::character::body::Rig::part) that it begins.
    pub(in crate::character) fn limb_weapon(&self, top: usize) -> Option<Weapon> {
        let (rig, limbs) = (&self.rig, self.limbs());
        let part = BTreeSet::from_iter(rig.part(top));
        let mut own: Vec<Limb> =
            limbs.iter().filter(|limb| part.contains(&limb.node)).cloned().collect();
        if own.is_empty() {
            // A small hand or a toe is a part of the bone above it.
            let above =
                rig.lineage(top).find_map(|node| limbs.iter().find(|limb| limb.node == node));
            let is_near = |limb: &&Limb| !rig.is_trunk(limb.node) || rig.is_trunk(top);
            let ball =
                Capsule::new(Vec3::ZERO, Vec3::ZERO, BALL * rig.size / rig.stretch(top)).ok()?;
            own.push(above.filter(is_near).cloned().unwrap_or(Limb::new(top, ball)));
        }
        if let [hand] = &mut own[..] {
            hand.capsule = self.clenched(hand).unwrap_or(hand.capsule);
        }
        let ends = own.iter().enumerate().flat_map(|(index, limb)| {
            let ends = limb
                .capsules()
                .flat_map(|capsule| [capsule.a(), capsule.b()].map(|end| (end, capsule.radius())));
            ends.map(move |(end, radius)| {
                (
                    index,
                    rig.rest[limb.node].transform_point3(end.into()),
                    radius * rig.stretch(limb.node),
                )
            })
        });
        let root = if rig.is_within(own[0].node, top) { top } else { own[0].node };
        let out = |&(_, end, radius): &(usize, DVec3, f64)| end.distance(rig.joint(root)) + radius;
        // A head strikes with its face.
        let is_head = rig.ends_of(Kind::Head).any(|head| head == root);
        let ahead = |&(_, end, radius): &(usize, DVec3, f64)| {
            (end - rig.joint(root)).dot(rig.forward) + radius
        };
        let out = |end: &_| if is_head { ahead(end) } else { out(end) };
        let farthest = ends.max_by(|a, b| out(a).total_cmp(&out(b)))?;
        let first = own.iter().position(|limb| limb.node == root);
        let main = own.remove(
            first
                .filter(|_| out(&farthest) < STIFF * rig.size || rig.is_trunk(root))
                .unwrap_or(farthest.0),
        );
        Some(Weapon {
            shapes: main.capsules().map(Shape::from).collect(),
            tip: rig.rest[main.node].inverse().transform_point3(farthest.1).into(),
            parts: own,
            limb: Some(root),
            // A kick begins on the floor.
            stopped_by: StoppedBy::OwnedBlockers,
            clashes: false,
            ..Weapon::new(
                format!("{} strike", self.node_label(root)),
                main.node,
                main.capsule,
                Origin::Limb,
            )
        })
    }

    /// A hand's capsule, shortened by as much as its fingers curl in the clips named like punches.
    fn clenched(&self, hand: &Limb) -> Option<Capsule> {
        let (rig, fingers) = (&self.rig, self.rig.subtree(hand.node));
        let reach = |pose: Vec<Affine>| {
            let out = |&node: &usize| (pose[node].position - pose[hand.node].position).length();
            fingers.iter().map(out).fold(0.0, f64::max)
        };
        rig.ends_of(Kind::Hand).find(|&node| node == hand.node)?;
        let clips = self.model.clips().iter().enumerate();
        let punches = clips.filter(|&(clip, _)| self.clip_words(clip).says(names::PUNCH));
        let poses = punches.take(16).map(|(_, clip)| self.model.pose(clip, 0.4 * clip.duration()));
        let curled = poses.map(reach).reduce(f64::min)?;
        let curl = (reach(self.model.rest_pose()) - curled).max(0.0) / rig.stretch(hand.node);
        let (a, b) = (DVec3::from(hand.capsule.a()), DVec3::from(hand.capsule.b()));
        Capsule::new(a, b.move_towards(a, curl), hand.capsule.radius()).ok()
    }
}
