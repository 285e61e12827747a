//! Finding the bone that takes a character over the ground in a clip.

use bladetrace::Clip;
use glam::{DAffine3, DVec3};

use super::Character;
use super::clips::Entries;
use super::sheet::RootMotion;
use crate::{Error, root_motion};

/// A root travels if it ends this share of the character's size from where it began...
const STEP: f64 = 0.01;
/// ...or turned by this chord, of about 40°. A lesser turn is a stance, which the next clip holds too.
const TURN: f64 = 0.7;
/// Hips also shift from one stance to another, so they must go farther.
const STRIDE: f64 = 0.1;

impl Character {
    /// The nodes that are above all of these, from the top down. Any other would leave a part behind.
    pub(super) fn carriers(&self, nodes: &[usize]) -> Vec<usize> {
        let above = nodes.first().into_iter().flat_map(|&first| self.rig.lineage(first));
        let carries_all = |&top: &usize| nodes.iter().all(|&node| self.rig.is_within(node, top));
        let mut carriers = Vec::from_iter(above.filter(carries_all));
        carriers.reverse();
        carriers
    }

    /// Gives a clip of the baked skeleton its root motion, if it has any.
    pub(super) fn travelling(
        &self,
        clip: Clip,
        entries: &Entries,
        carriers: &[usize],
    ) -> Result<Clip, Error> {
        let own = entries.iter().rev().find_map(|(key, entry)| {
            Some((vec!["clips", *key, "root_motion"], entry.root_motion.as_ref()?))
        });
        let bone =
            match own.or(self.sheet.root_motion.as_ref().map(|top| (vec!["root_motion"], top))) {
                Some((_, RootMotion::Found(false))) => None,
                Some((keys, RootMotion::Bone(name))) => Some(
                    self.carrier(name, carriers).map_err(|error| self.sheet.fault(&keys, error))?,
                ),
                _ => carriers
                    .iter()
                    .map(|&node| self.node_label(node))
                    .find(|bone| self.travels(&clip, bone)),
            };
        let Some(bone) = bone else { return Ok(clip) };
        root_motion::extract(&clip, &bone, self.rig.up).map_err(Error::invalid)
    }

    fn carrier(&self, name: &str, carriers: &[usize]) -> Result<String, Error> {
        let node = self.find_node(name)?;
        carriers.contains(&node).then(|| self.node_label(node)).ok_or_else(|| {
            let others = match carriers {
                [] => "no bone does".to_owned(),
                _ => format!(
                    "these do: {}",
                    super::names::list(carriers.iter().map(|&own| self.node_label(own)))
                ),
            };
            Error::invalid(format!("{name:?} does not carry every collider; {others}"))
        })
    }

    fn travels(&self, clip: &Clip, bone: &str) -> bool {
        let (Ok(bone), up) = (clip.skeleton().find(bone), self.rig.up) else { return false };
        let [first, last] = [0.0, clip.duration()]
            .map(|time| DAffine3::from(clip.sample(bone, time).unwrap_or_default()));
        let way = (last.translation - first.translation).reject_from(up).length() / self.size();
        let ahead = up.any_orthonormal_vector();
        let turned: DVec3 = last.matrix3 * first.matrix3.inverse() * ahead;
        let has_moved = way > STEP || turned.normalize().distance(ahead) > TURN;
        way > STRIDE || has_moved && root_motion::is_root(clip.skeleton(), bone, up)
    }
}
