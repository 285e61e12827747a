//! How much of a bone's motion becomes its body's.

use bladetrace::{Clip, Skeleton};
use glam::{DAffine3, DVec3};

/// A root rests within this share of its skeleton's height from the ground.
const GROUNDED: f64 = 0.1;
/// A root whose up axis moves by more than this, in radians, would leave its body tilted.
const UPRIGHT: f64 = 0.01;

/// The clip with a bone's travel as its root motion: all of an upright root's, and else that over the ground.
pub(crate) fn extract(clip: &Clip, bone: &str, up: DVec3) -> Result<Clip, bladetrace::Error> {
    let number = clip.skeleton().find(bone)?;
    let axes = |time| clip.sample(number, time).map(|place| DAffine3::from(place).matrix3);
    let (own_up, mut is_whole) = (axes(0.0)?.inverse() * up, is_root(clip.skeleton(), number, up));
    for time in clip.key_times(number)? {
        is_whole &= (axes(time)? * own_up).normalize().distance(up) < UPRIGHT;
    }
    clip.with_root_motion(bone, (!is_whole).then_some(up.into()))
}

/// Whether a bone rests on the ground and under all that it carries, as hips do not.
pub(crate) fn is_root(skeleton: &Skeleton, bone: usize, up: DVec3) -> bool {
    let (rest, parent) = (skeleton.rest_pose(), |&own: &usize| skeleton.bones()[own].parent());
    let height = |own: usize| DVec3::from(rest[own].position).dot(up);
    let is_carried = |&own: &usize| std::iter::successors(Some(own), parent).any(|own| own == bone);
    let heights = Vec::from_iter((0..rest.len()).filter(is_carried).map(height));
    let [low, high] =
        [f64::min, f64::max].map(|pick| heights.iter().copied().fold(height(bone), pick));
    height(bone).abs().max(height(bone) - low) <= GROUNDED * (high - low)
}
