//! How far a skeleton's loads can get under some clips, whatever their times and weights.
//!
//! It lets a body far from any swing go unevaluated, and a near one be evaluated only down the limbs
//! that the swing comes near. Bodies that are alike share one.

use std::sync::Arc;

use glam::DVec3;

use super::influence::{Influence, any_joint};
use super::mixer::{Blend, Mixer};
use super::rough::{Rough, RoughJoint, length};
use super::skeleton::Skeleton;
use super::sketch::Sketch;
use super::stack::Stack;
use crate::shape::{Ball, Sleeve};

/// A shape on a bone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Load {
    pub bone: usize,
    /// Its place among the body's colliders.
    pub place: usize,
    /// Whether it can be struck, and so is searched for; and whether it stops what strikes it.
    pub is_target: bool,
    pub is_blocker: bool,
    pub sleeve: Sleeve,
    /// How far it reaches from the bone's origin.
    pub reach: f64,
}

#[derive(Debug)]
pub(crate) struct Envelope {
    /// Holds the targets, in the body's space.
    pub ball: Ball,
    /// How far any load gets from the root.
    pub reach: f64,
    /// How far any target reaches from its own bone.
    pub own_reach: f64,
    pub has_blockers: bool,
    /// In the order of their bones.
    pub loads: Arc<[Load]>,
    /// For each bone that has targets on or below it.
    limbs: Vec<Option<Limb>>,
    skeleton: Skeleton,
    influences: Vec<Influence>,
}

/// A bone with all that is below it.
#[derive(Clone, Copy, Debug)]
struct Limb {
    /// Its joint at any time.
    joint: RoughJoint,
    /// How far from it the targets get.
    span: f32,
    /// Holds them in the body's space.
    ball: Ball,
    first_load: usize,
}

/// The envelopes that were made last, for other bodies to share. It never changes a result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Envelopes(Vec<Arc<Envelope>>);

impl Envelopes {
    const MOST: usize = 64;

    /// The loads must be in the order of their bones.
    pub(crate) fn get<'a>(
        &mut self,
        skeleton: &Skeleton,
        stacks: impl Iterator<Item = &'a Stack>,
        loads: Arc<[Load]>,
    ) -> Arc<Envelope> {
        let influences = Influence::all(stacks);
        let has_loads =
            |old: &&Arc<Envelope>| Arc::ptr_eq(&old.loads, &loads) || old.loads == loads;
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
        let new = Arc::new(Envelope::new(skeleton, influences, loads));
        self.0.push(new.clone());
        new
    }
}

impl Envelope {
    fn new(skeleton: &Skeleton, influences: Vec<Influence>, loads: Arc<[Load]>) -> Self {
        let bones = skeleton.bones();
        let joints: Vec<_> =
            (0..bones.len()).map(|bone| any_joint(skeleton, &influences, bone)).collect();
        let top = Sketch::top(skeleton.scale());
        let sketches = skeleton.descend_all(top, |parent, i| parent.child(&bones[i], &joints[i]));
        let (mut spans, mut limbs) = (vec![None; bones.len()], vec![None; bones.len()]);
        let widen =
            |span: &mut Option<f32>, to: f32| *span = Some(span.map_or(to, |old| old.max(to)));
        let join =
            |all: &mut Option<Ball>, own: Ball| *all = Some(all.map_or(own, |all| all.union(own)));

        // For each bone, a ball around the targets on and below it.
        let (mut balls, mut ball) = (vec![None; bones.len()], None);
        let (mut reach, mut own_reach) = (0.0, 0.0_f64);
        for load in loads.iter() {
            let span = sketches[load.bone].size() * load.reach as f32;
            let own = sketches[load.bone].around(span);
            // A NaN must get through, to be refused.
            reach = if own.reach() <= reach { reach } else { own.reach() + reach * 0.0 };
            if load.is_target {
                widen(&mut spans[load.bone], span);
                join(&mut balls[load.bone], own);
                own_reach = own_reach.max(load.reach);
            }
        }
        for &bone in skeleton.parents_first().iter().rev() {
            let (Some(span), Some(parts)) = (spans[bone], balls[bone]) else { continue };
            let whole = sketches[bone].around(span);
            let own = if whole.radius < parts.radius { whole } else { parts };
            let first_load = loads.partition_point(|load| load.bone < bone);
            limbs[bone] = Some(Limb { joint: joints[bone], span, ball: own, first_load });
            let Some(parent) = bones[bone].parent() else {
                join(&mut ball, own);
                continue;
            };
            let way = length(joints[bone].translation()) + joints[bone].slack.z;
            widen(&mut spans[parent], (span + sketches[parent].size() * way) * 1.000_001);
            join(&mut balls[parent], own);
        }
        let ball = ball.unwrap_or(Ball { center: DVec3::ZERO, radius: 0.0 });
        let has_blockers = loads.iter().any(|load| load.is_blocker);
        Self {
            ball,
            reach,
            own_reach,
            has_blockers,
            loads,
            limbs,
            skeleton: skeleton.clone(),
            influences,
        }
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &Load> + Clone {
        self.loads.iter().filter(|load| load.is_target)
    }

    /// Visits the targets that may come into a sleeve, in some seconds in which nothing jumps.
    pub(super) fn near(
        &self,
        blend: Blend,
        seconds: f64,
        probe: &Sleeve,
        visit: &mut dyn FnMut(&Load),
    ) {
        let mut mixer = Mixer::new(blend, Rough::new(blend.mix, seconds));
        self.descend(mixer.prepare(), None, &Sketch::top(self.skeleton.scale()), probe, visit);
    }

    /// [`Skeleton::MAX_DEPTH`] bounds the recursion.
    fn descend(
        &self,
        mixer: &mut Mixer<Rough>,
        parent: Option<usize>,
        above: &Sketch,
        probe: &Sleeve,
        visit: &mut dyn FnMut(&Load),
    ) {
        for &bone in self.skeleton.children(parent) {
            let Some(limb) = &self.limbs[bone] else { continue };
            // Where a limb begins is known before its joint is.
            let is_clear = |ball: Ball| probe.is_clear_of_ball(ball, 0.0);
            if is_clear(above.around_child(&limb.joint, limb.span)) || is_clear(limb.ball) {
                continue;
            }
            let sketch = above.child(&self.skeleton.bones()[bone], &mixer.rough_joint(bone));
            let own = self.loads[limb.first_load..].iter().take_while(|load| load.bone == bone);
            for load in own.filter(|load| load.is_target) {
                if !probe.is_clear_of(&Sleeve(load.sleeve.0.map(|ball| sketch.carrying(ball))), 0.0)
                {
                    visit(load);
                }
            }
            self.descend(mixer, Some(bone), &sketch, probe, visit);
        }
    }
}
