//! The pose that carries a collider's track, and its way through a frame.
//!
//! The world puts a collider at `root × track`. Where the real pose is the clip's, the root is the
//! character. Elsewhere it is `real × track⁻¹`, which bends the clip's path to meet that pose.

use bevy::math::{Affine3A, DAffine3, DMat3, DQuat};
use bevy::prelude::*;
use bladetrace::{Affine, ColliderId, Error, Key, Motion, Path, Pose, World};

/// The most that a bend turns between two keys, in radians. A metre out, that cuts 1 mm off the arc.
const TURN_PER_KEY: f64 = 0.09;
/// How often a blend is estimated, and the most times in one frame.
const ESTIMATES_PER_SECOND: f64 = 239.0;
const MAX_ESTIMATES: f64 = 256.0;

/// Whether two transforms put a shape of this reach in the same place, as far as `f32` can tell.
pub(super) fn agree(a: Affine3A, b: Affine3A, reach: f64, tolerance: f64) -> bool {
    let turned = a.matrix3 - b.matrix3;
    let turned = turned.x_axis.abs().max(turned.y_axis.abs()).max(turned.z_axis.abs());
    let apart = (a.translation - b.translation).abs() + turned * reach as f32;
    let rounding = 4.0 * f32::EPSILON * a.translation.abs().max_element();
    apart.max_element() <= 0.5 * tolerance as f32 + rounding
}

/// The root under which a track's sample lands on the real pose. A sample of no size has none.
pub(super) fn meeting(real: Affine3A, sample: Affine) -> Option<Pose> {
    let root = real.as_daffine3() * DAffine3::from(sample).inverse();
    root.is_finite().then(|| Affine::from(root).to_pose())
}

fn matrix(pose: Pose) -> DAffine3 {
    Affine::from(pose).into()
}

/// The root that is bent away from `onto` as `root` is from `base`.
pub(super) fn rebased(root: Pose, base: Pose, onto: Pose) -> Pose {
    let moved = matrix(onto) * matrix(base).inverse() * matrix(root);
    if root == base || !moved.is_finite() { onto } else { Affine::from(moved).to_pose() }
}

/// A root's way through a frame in which it is bent.
pub(super) struct Bend {
    pub times: [f64; 2],
    pub roots: [Pose; 2],
    pub bases: [Pose; 2],
    /// The share of the frame after which the bend no longer changes.
    pub settles: f64,
    /// The first root is only a guess, since the pose has just snapped.
    pub snaps: bool,
}

/// The bend that a blend would cause some seconds into the frame, and a share of the way through
/// the change of its weights.
pub(super) type Estimate<'a> = &'a dyn Fn(f64, f64) -> DAffine3;

/// About how far a bend moves what lies a unit from the base.
fn size(bend: DAffine3) -> f64 {
    let moved = (bend.matrix3 - DMat3::IDENTITY).to_cols_array().map(f64::abs);
    moved.into_iter().fold(0.0, f64::max) + bend.translation.length()
}

impl Bend {
    /// The base goes in a line, as a character does. What the estimate leaves of the bend goes on
    /// a screw, as a limb does.
    pub(super) fn apply(
        &self,
        estimate: Option<Estimate>,
        world: &mut World,
        id: ColliderId,
    ) -> Result<(), Error> {
        let Self { times: [start, end], roots, bases, settles, snaps } = *self;
        let rotation = |pose: Pose| DQuat::from(pose.rotation);
        let [from, to] = [0, 1].map(|i| rotation(bases[i]).inverse() * rotation(roots[i]));
        // Twice the distance between unit quaternions is about the angle between them.
        let turn = 2.0 * (from - to).length().min((from + to).length());
        if turn <= TURN_PER_KEY && settles == 1.0 && estimate.is_none() {
            return world.set_pose(id, roots[1]);
        }
        let (dt, bends) =
            (end - start, [0, 1].map(|i| matrix(bases[i]).inverse() * matrix(roots[i])));
        if !bends.iter().all(DAffine3::is_finite) {
            return world.set_pose(id, roots[1]);
        }
        // An estimate is trusted only if it explains most of the bend at the two ends.
        let explained = estimate.and_then(|estimate| {
            let last = bends[1] * estimate(dt, 1.0).inverse();
            let first = if snaps { last } else { bends[0] * estimate(0.0, 0.0).inverse() };
            let is_good =
                size(first) + size(last) <= 0.5 * (size(bends[0]) + size(bends[1])) + 1e-3;
            is_good.then_some((estimate, [first, last]))
        });
        let [from, to] =
            explained.map_or(bends, |(_, rest)| rest).map(|m| Affine::from(m).to_pose());
        let rest = Motion::between(from, to, Path::Screw)?;
        let base = Motion::between(bases[0], bases[1], Path::Linear)?;
        let mut legs = turn / TURN_PER_KEY;
        if explained.is_some() {
            legs = legs.max((dt * ESTIMATES_PER_SECOND).min(MAX_ESTIMATES));
        }
        let legs = legs.ceil().max(1.0) as u32;
        let mut shares: Vec<_> = (0..legs).map(|leg| f64::from(leg) / f64::from(legs)).collect();
        shares.insert(shares.partition_point(|&u| u < settles), settles);
        let mut keys = Vec::with_capacity(shares.len() + 1);
        for u in shares {
            let (time, share) = (start + u * dt, (u / settles).min(1.0));
            if u == 0.0 && explained.is_none() {
                keys.push(Key::new(start, roots[0]));
            } else if keys.last().is_none_or(|last: &Key| last.time < time) && time < end {
                let mut root = matrix(base.pose_at(u)) * matrix(rest.pose_at(share));
                if let Some((estimate, _)) = explained {
                    root *= estimate(u * dt, share);
                }
                keys.push(Key::new(time, Affine::from(root).to_pose()));
            }
        }
        keys.push(Key::new(end, roots[1]));
        world.set_motion(id, &Motion::new(keys, Path::Linear)?)
    }
}
