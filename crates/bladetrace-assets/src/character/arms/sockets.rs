//! The bones that hold items, and how an item lies on each.

use std::collections::BTreeSet;

use bladetrace::Pose;

use crate::character::body::Kind;
use crate::character::{Character, Moveset};

const MOST_SCALE: f64 = 1e6;

impl Character {
    /// Each hand's holding bone, and each bone outside those that holds a weapon or a shield.
    pub(in crate::character) fn sockets(&self, moveset: &Moveset) -> BTreeSet<usize> {
        let rig = &self.rig;
        let mut sockets = BTreeSet::from_iter(rig.ends_of(Kind::Hand).map(|hand| rig.socket(hand)));
        let weapons = moveset.weapons.iter().filter(|own| own.limb.is_none()).map(|own| own.node);
        for node in weapons.chain(moveset.blockers.iter().map(|own| own.node)) {
            let holds = |&bone: &usize| rig.is_in_hand(bone) || rig.is_socket(bone);
            if !rig.lineage(node).any(|above| sockets.contains(&above)) {
                sockets.extend(rig.lineage(node).find(|&bone| rig.is_bone[bone]).filter(holds));
            }
        }
        // A bone that is scaled to nothing at rest has no size to undo.
        sockets.retain(|&node| self.grip(node).scale.x <= MOST_SCALE);
        sockets
    }

    /// Where an item in world units, along +Y, lies on a bone.
    pub(in crate::character) fn grip(&self, node: usize) -> Pose {
        let grip = self.rig.grip(&self.model, node);
        Pose::new(grip.position, grip.turn()).with_scale(self.bone_scale(node).recip())
    }
}
