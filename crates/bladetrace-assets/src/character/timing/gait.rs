//! Clips in which the whole body is busy with something other than a blow.

use bladetrace::Vec3;
use glam::DVec3;

use crate::character::Character;
use crate::character::body::Kind;

/// In a gait, each of two feet leads the other by this share of the stature...
const STRIDE: f64 = 0.1;
/// ...and by this share of the other's lead...
const EVEN: f64 = 0.5;
/// ...and half of the time they pass each other with this share of their greatest speed.
const STEADY: f64 = 0.25;
/// The places of a bone are compared this often in a second, and at most so often in a clip.
const RATE: f64 = 15.0;
const MOST_PLACES: f64 = 600.0;

impl Character {
    /// Whether two feet take turns to lead, evenly and with no pause, as in a walk or a run.
    pub(in crate::character) fn strides(&self, clip: usize) -> bool {
        let (rig, least) = (&self.rig, STRIDE * self.rig.stature() * self.scale);
        let feet = rig.ends_of(Kind::Foot).take(8);
        // A leg may be one bone, whose joint stays at the hip.
        let toes = feet.filter_map(|foot| self.limb_weapon(foot));
        let feet =
            Vec::from_iter(toes.map(|own| self.course(clip, own.node, own.tip, rig.forward)));
        let take_turns = |one: &[f64], other: &[f64]| {
            let leads = Vec::from_iter(one.iter().zip(other).map(|(a, b)| a - b));
            let [first, second] =
                [1.0, -1.0].map(|sign| leads.iter().map(|lead| sign * lead).fold(0.0, f64::max));
            let mut speeds = Vec::from_iter(leads.windows(2).map(|pair| (pair[1] - pair[0]).abs()));
            speeds.sort_by(f64::total_cmp);
            first.min(second) > least.max(EVEN * first.max(second))
                && speeds.last().is_some_and(|most| speeds[speeds.len() / 2] > STEADY * most)
        };
        (0..feet.len()).any(|at| feet[..at].iter().any(|other| take_turns(&feet[at], other)))
    }

    /// Whether the head comes down to less than a third of its height at rest, at some time in a clip.
    pub(in crate::character) fn tumbles(&self, clip: usize) -> bool {
        let (rig, ground) = (&self.rig, self.rig.ends_of(Kind::Foot).next());
        let Some((head, foot)) = rig.ends_of(Kind::Head).next().zip(ground) else { return false };
        let [rest, floor] = [head, foot].map(|node| rig.joint(node).dot(rig.up) * self.scale);
        self.course(clip, head, Vec3::ZERO, rig.up)
            .iter()
            .any(|&height| height < floor + (rest - floor) / 3.0)
    }

    /// How far along a direction a point on a bone is, at even times through a clip.
    fn course(&self, clip: usize, node: usize, point: Vec3, direction: DVec3) -> Vec<f64> {
        let Ok(motion) = self.motion(clip, node) else { return Vec::new() };
        let count = (RATE * motion.duration()).clamp(32.0, MOST_PLACES).round();
        let times = (0..=count as u32).map(|step| motion.duration() * f64::from(step) / count);
        times
            .map(|time| DVec3::from(motion.sample(time).transform_point(point)).dot(direction))
            .collect()
    }
}
