//! How far a skeleton's loads can get under some clips, whatever their times and weights.
//!
//! It lets a body far from any swing go unevaluated. Bodies that are alike share one.

use std::sync::Arc;

use glam::DVec3;

use super::frames::Glide;
use super::influence::{Influence, any_joint};
use super::joint::Walk;
use super::poses::Poses;
use super::rig::Rig;
use super::skeleton::Skeleton;
use super::stack::Stack;
use crate::shape::{Ball, Bounds, Sleeve};

/// A shape on a bone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Load {
    pub bone: usize,
    /// Its place among the body's colliders.
    pub place: usize,
    /// Whether it can be struck, and so is searched for; and whether it still can once its owner has been.
    pub is_target: bool,
    pub is_separate: bool,
    pub sleeve: Sleeve,
    /// How far it reaches from the bone's origin.
    pub reach: f64,
}

#[derive(Debug)]
pub(crate) struct Reach {
    /// Holds the targets, in the body's space.
    pub ball: Ball,
    /// How far any load gets from the root.
    pub farthest: f64,
    /// How far any target reaches from its own bone.
    own_reach: f64,
    pub has_separate: bool,
    /// The targets and then the rest, each depth first.
    pub loads: Arc<[Load]>,
    targets: usize,
    skeleton: Skeleton,
    influences: Vec<Influence>,
}

/// The reaches that were made last, for other bodies to share. It never changes a result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reaches(Vec<Arc<Reach>>);

impl Reaches {
    const MOST: usize = 64;

    /// The loads must be in the order of [`Reach::loads`].
    pub(crate) fn get<'a>(
        &mut self,
        skeleton: &Skeleton,
        stacks: impl Iterator<Item = &'a Stack>,
        loads: Arc<[Load]>,
    ) -> Arc<Reach> {
        let influences = Influence::all(stacks);
        let has_loads = |old: &&Arc<Reach>| Arc::ptr_eq(&old.loads, &loads) || old.loads == loads;
        let same = self.0.iter().rev().filter(|old| {
            old.skeleton.identity() == skeleton.identity()
                && old
                    .influences
                    .iter()
                    .map(Influence::key)
                    .eq(influences.iter().map(Influence::key))
        });
        if let Some(old) = same.into_iter().find(has_loads) {
            return old.clone();
        }
        let loads = self.0.iter().find(has_loads).map_or(loads.clone(), |old| old.loads.clone());
        if self.0.len() >= Self::MOST {
            self.0.retain(|old| Arc::strong_count(old) > 1);
            self.0.drain(..self.0.len().saturating_sub(Self::MOST / 2));
        }
        let new = Arc::new(Reach::new(skeleton, influences, loads));
        self.0.push(new.clone());
        new
    }
}

impl Reach {
    fn new(skeleton: &Skeleton, influences: Vec<Influence>, loads: Arc<[Load]>) -> Self {
        let (bones, mut walk) = (skeleton.bones(), Walk::new(skeleton));
        // For each bone: where its origin can be, the most that it lengthens anything, and how far
        // that origin can be from its parent's, in the parent's units.
        let mut places = vec![(Ball { center: DVec3::ZERO, radius: 0.0 }, 0.0, 0.0); bones.len()];
        for &bone in skeleton.depth_first() {
            let joint = any_joint(skeleton, &influences, bone);
            let placed = walk.place(bone, joint);
            let origin = Ball { center: placed.origin.value.glam(), radius: placed.origin.slack };
            let way = joint.translation.value.length() + joint.translation.slack;
            places[bone] = (origin, placed.axes.size, way);
        }
        let around = |bone: usize, span: f64| Ball {
            radius: places[bone].0.radius + span,
            ..places[bone].0
        };
        // For each bone and last for the body: how far the targets on and below it get from it, and a ball around them.
        let mut limbs: Vec<Option<(f64, Ball)>> = vec![None; bones.len() + 1];
        let join = |limb: &mut Option<(f64, Ball)>, span: f64, ball: Ball| {
            *limb = Some(limb.map_or((span, ball), |(old, all)| (old.max(span), all.union(ball))));
        };
        let (mut farthest, mut own_reach) = (0.0, 0.0_f64);
        for load in loads.iter() {
            let span = places[load.bone].1 * load.reach;
            let own = around(load.bone, span);
            // A NaN must get through, to be refused.
            farthest =
                if own.reach() <= farthest { farthest } else { own.reach() + farthest * 0.0 };
            if load.is_target {
                join(&mut limbs[load.bone], span, own);
                own_reach = own_reach.max(load.reach);
            }
        }
        for &bone in skeleton.depth_first().iter().rev() {
            let Some((span, parts)) = limbs[bone] else { continue };
            let (whole, parent) = (around(bone, span), bones[bone].parent());
            let way = parent.map_or(0.0, |parent| places[parent].1 * places[bone].2);
            let ball = if whole.radius < parts.radius { whole } else { parts };
            join(&mut limbs[parent.unwrap_or(bones.len())], span + way, ball);
        }
        Self {
            ball: limbs[bones.len()].map_or(Ball { center: DVec3::ZERO, radius: 0.0 }, |all| all.1),
            farthest,
            own_reach,
            has_separate: loads.iter().any(|load| load.is_separate),
            targets: loads.partition_point(|load| load.is_target),
            loads,
            skeleton: skeleton.clone(),
            influences,
        }
    }

    #[inline]
    pub(crate) fn targets(&self) -> &[Load] {
        &self.loads[..self.targets]
    }
}

impl Rig {
    /// Holds the targets between two times.
    #[inline]
    pub(crate) fn bounds(&self, reach: &Reach, [mut time, end]: [f64; 2]) -> Bounds {
        let mut whole = Bounds::EMPTY;
        loop {
            let (glide, until) = Glide::at(&self.frames, time);
            whole = whole.union(match glide {
                None => reach.ball.bounds(),
                Some(glide) if glide.to.is_layered => {
                    self.corrected(reach, glide, [time, until.min(end)])
                }
                Some(glide) => Poses::bounds(glide.poses(), self.path, reach.own_reach),
            });
            time = until;
            if time >= end {
                return whole;
            }
        }
    }

    /// Holds the targets during one glide of what final poses add to the layers.
    fn corrected(&self, reach: &Reach, glide: Glide, times: [f64; 2]) -> Bounds {
        let each = reach.targets().iter().map(|load| {
            // The ball holds all within the load's reach of its bone, and that reach is no more than its radius.
            let ball =
                Ball { radius: reach.ball.radius * glide.growth(load.bone).max(1.0), ..reach.ball };
            glide.leg(load.bone, self.path).balls([ball], times)[0].bounds()
        });
        each.fold(Bounds::EMPTY, Bounds::union)
    }

    /// With final poses: visits the number of each target that may come into a sleeve between two times,
    /// some more than once.
    #[inline]
    pub(crate) fn posed_near(
        &self,
        reach: &Reach,
        [mut time, end]: [f64; 2],
        sleeve: &Sleeve,
        mut visit: impl FnMut(usize),
    ) {
        let around = sleeve.bounds();
        while let (Some(glide), until) = Glide::at(&self.frames, time)
            && !glide.to.is_layered
        {
            let poses = glide.poses();
            for (number, load) in reach.targets().iter().enumerate() {
                let ball = Poses::ball(poses, self.path, load);
                if around.overlaps(&ball.bounds()) && !sleeve.is_clear_of_ball(ball) {
                    visit(number);
                }
            }
            time = until;
            if time >= end {
                return;
            }
        }
        (0..reach.targets).for_each(visit);
    }
}
