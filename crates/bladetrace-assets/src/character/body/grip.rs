//! How a hand holds a weapon that the model does not show.

use glam::{DQuat, DVec3};

use super::rig::{Rig, nearest_axis};
use crate::Model;
use crate::character::names;

/// Where a hand holds a weapon and which way that points, in the hand's space.
pub(crate) struct Grip {
    pub position: DVec3,
    pub direction: DVec3,
}

impl Grip {
    /// What takes a weapon along +Y to the direction.
    pub fn turn(&self) -> DQuat {
        DQuat::from_rotation_arc(DVec3::Y, self.direction)
    }
}

impl Rig {
    /// The bone at or under a hand that is made to hold things, or else the hand.
    pub fn socket(&self, hand: usize) -> usize {
        let is_socket = |&node: &usize| self.words[node].has(names::SOCKET);
        self.subtree(hand).into_iter().find(is_socket).unwrap_or(hand)
    }

    /// A blade leaves a fist on the thumb's side. With no thumb, it goes on from the arm.
    pub fn grip(&self, model: &Model, hand: usize) -> Grip {
        if self.words[hand].has(names::SOCKET) {
            return Grip { position: DVec3::ZERO, direction: DVec3::Y };
        }
        // An arm with no hand bone holds the weapon at its far end.
        let skin = model.skinned_meshes().iter().flat_map(|skin| skin.vertices());
        let flesh: Vec<DVec3> =
            skin.filter(|v| v.joint == hand).map(|v| v.position.into()).collect();
        let is_arm = names::HANDS[2..].iter().any(|list| self.words[hand].has(list));
        if (is_arm || !self.is_in_hand(hand)) && !flesh.is_empty() {
            let direction = nearest_axis(flesh.iter().sum());
            let length = flesh.iter().map(|point| point.dot(direction)).fold(0.0, f64::max);
            return Grip { position: direction * (0.9 * length), direction };
        }
        let place = |node: usize| self.between(node, hand).translation;
        let slack = 0.001 * self.size / self.stretch(hand);
        let elbow = self.lineage(hand).map(place).find(|p| p.length() > slack);
        let along = nearest_axis(elbow.map_or(DVec3::Y, |elbow| -elbow));
        let sideways = |node: usize| place(node).reject_from_normalized(along);
        // Some rigs hang the thumb beside the hand.
        let around = self.subtree(self.parents[hand].unwrap_or(hand));
        let mut thumb: Vec<_> =
            around.into_iter().filter(|&node| self.words[node].has("thumb")).collect();
        if thumb.is_empty() && self.children[hand].len() > 2 {
            // Whatever its name, the thumb is the finger that begins nearest to the wrist.
            let out = |node: &&usize| place(**node).dot(along);
            let nearest = self.children[hand].iter().min_by(|a, b| out(a).total_cmp(&out(b)));
            thumb.extend(nearest.into_iter().flat_map(|&node| self.subtree(node)));
        }
        let sideways: DVec3 = thumb.into_iter().map(sideways).sum();
        Grip {
            position: along * (0.05 * self.size / self.stretch(hand)),
            direction: if sideways.length() > slack { nearest_axis(sideways) } else { along },
        }
    }
}
