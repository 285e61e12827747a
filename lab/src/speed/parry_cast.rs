//! The general lazy peer: [`Puppet`]s on parry. It poses only a swinging arm and the fighters whose
//! standing box that comes into, at the two ticks that it sees.

use glam::Vec3A;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::partitioning::{Bvh, BvhWorkspace};
use parry3d::query::ToiProxy;
use rayon::prelude::*;

use super::army::{Army, CYCLE};
use super::battle::{Battle, Hit};
use super::cast::Character;
use super::moves::LAG;
use super::parry_battle::{ARC, MARGIN};
use super::peer;
use super::puppet::{HURTBOXES, Puppet, Transform, WEAPON};
use super::verdicts::Verdicts;
use super::workload::TOLERANCE;

/// The poses and boxes of some solids at a frame.
#[derive(Clone, Default)]
struct Posed {
    frame: usize,
    solids: Vec<(Pose, Aabb)>,
}

impl Posed {
    fn bounds(&self) -> Aabb {
        self.solids.iter().fold(Aabb::new_invalid(), |all, own| all.merged(&own.1))
    }
}

#[derive(Clone, Default)]
struct Fighter {
    /// Its hurtboxes and its weapon, each at two ticks.
    posed: [[Posed; 2]; 2],
    victims: Vec<u32>,
}

/// A puppet with what parry needs of its solids, and a box that holds its hurtboxes at any facing.
struct Kind {
    puppet: Puppet,
    proxies: [Vec<(ToiProxy<'static>, Aabb)>; 2],
    standing: Aabb,
}

pub struct ParryCast {
    kinds: Vec<Kind>,
    fighters: Vec<Fighter>,
    stride: usize,
    bones: Vec<Transform>,
    tree: Bvh,
    workspace: BvhWorkspace,
}

/// Between frames, the root goes straight.
fn root(army: &Army, fighter: usize, frame: f64) -> Transform {
    let ([from, to], share) =
        ([0, 1].map(|i| army.root(fighter, frame as usize + i)), frame.fract());
    let (position, rotation) =
        (from.position.lerp(to.position, share), from.rotation.slerp(to.rotation, share));
    Transform { position: position.as_vec3a(), rotation: rotation.as_quat(), scale: Vec3A::ONE }
}

impl Kind {
    fn of(character: &Character) -> Self {
        let (puppet, mut bones, mut far) = (Puppet::of(character), Vec::new(), Vec3A::ZERO);
        let origin =
            Transform { position: Vec3A::ZERO, rotation: glam::Quat::IDENTITY, scale: Vec3A::ONE };
        for (fighter, frame) in (0..8 * CYCLE).map(|i| (i / CYCLE, i % CYCLE)) {
            puppet.pose(HURTBOXES, (fighter, frame as f64), origin, &mut bones);
            for (bone, solid) in &puppet.solids[HURTBOXES] {
                let own = solid.shape().compute_aabb(&bones[*bone].pose());
                let corner = own.mins.abs().max(own.maxs.abs());
                far = far.max(Vec3A::splat(corner.x.hypot(corner.z)).with_y(corner.y));
            }
        }
        let proxies = puppet.solids.each_ref().map(|solids| {
            solids.iter().map(|(_, own)| (own.proxy(), own.shape().compute_local_aabb())).collect()
        });
        Self { puppet, proxies, standing: Aabb::new((-far).with_y(-0.1).into(), far.into()) }
    }
}

impl ParryCast {
    pub fn new(army: &Army, cast: &[Character], stride: usize) -> Self {
        let (kinds, fighters) =
            (cast.iter().map(Kind::of).collect(), vec![Fighter::default(); army.len()]);
        Self {
            kinds,
            fighters,
            stride,
            bones: Vec::new(),
            tree: Bvh::new(),
            workspace: BvhWorkspace::default(),
        }
    }

    /// Has a fighter's hurtboxes or weapon posed at two ticks, and gives the box around them.
    fn pose(&mut self, army: &Army, fighter: usize, what: usize, ticks: [usize; 2]) -> Aabb {
        let (kind, posed) =
            (&self.kinds[fighter % self.kinds.len()], &mut self.fighters[fighter].posed[what]);
        if posed[1].frame == ticks[0] {
            posed.swap(0, 1);
        }
        for (posed, frame) in
            posed.iter_mut().zip(ticks).filter(|(posed, frame)| posed.frame != *frame)
        {
            let (own, phase) = (army.root(fighter, frame), army.phase(fighter, frame) as f64);
            let root = Transform {
                position: own.position.as_vec3a(),
                rotation: own.rotation.as_quat(),
                scale: Vec3A::ONE,
            };
            kind.puppet.pose(what, (fighter, phase), root, &mut self.bones);
            let poses = kind.puppet.solids[what].iter().map(|(bone, _)| self.bones[*bone].pose());
            posed.solids.clear();
            posed.solids.extend(
                poses.zip(&kind.proxies[what]).map(|(pose, own)| (pose, own.1.transform_by(&pose))),
            );
            posed.frame = frame;
        }
        posed[0].bounds().merged(&posed[1].bounds())
    }

    fn touches(&self, [attacker, victim]: Hit) -> bool {
        let solids = |fighter: usize, what: usize| {
            let [from, to] = &self.fighters[fighter].posed[what];
            let each = from
                .solids
                .iter()
                .zip(&to.solids)
                .zip(&self.kinds[fighter % self.kinds.len()].proxies[what]);
            each.map(|((from, to), own)| (&own.0, [from.0, to.0], from.1.merged(&to.1)))
        };
        solids(attacker, WEAPON).any(|(blade, way, reach)| {
            solids(victim, HURTBOXES).any(|(own, poses, bounds)| {
                bounds.intersects(&reach.loosened(ARC))
                    && peer::touches((blade, &peer::sweep(&way)), (own, &peer::sweep(&poses)))
            })
        })
    }

    /// Who truly hits whom in a cycle, by stepping time no farther than the gap allows.
    pub fn verdicts(&self, army: &Army) -> Verdicts {
        let swings = (0..army.len().min(400)).into_par_iter().flat_map_iter(|attacker| {
            let place = move |fighter| army.root(fighter, 0).position;
            let is_near =
                move |&own: &usize| own != attacker && place(own).distance(place(attacker)) < 5.0;
            let pairs = (0..army.len()).filter(is_near).map(move |victim| [attacker, victim]);
            pairs.filter_map(|pair| Some((pair, self.is_hit(army, pair)?)))
        });
        Verdicts(swings.collect())
    }

    /// There is no verdict on a graze.
    fn is_hit(&self, army: &Army, [attacker, victim]: Hit) -> Option<bool> {
        /// More than any two points close at, in metres a frame.
        const TOP_SPEED: f64 = 2.0;
        let [own, other] =
            [attacker, victim].map(|fighter| &self.kinds[fighter % self.kinds.len()].puppet);
        let [mut frame, end] =
            own.window.map(|frames| frames + (2 * CYCLE - army.phase(attacker, 0)) as f64);
        let (mut arm, mut body, mut is_clear) = (Vec::new(), Vec::new(), true);
        let at = |fighter, frame: f64| {
            (fighter, army.phase(fighter, frame as usize) as f64 + frame.fract())
        };
        while frame < end {
            let seen = frame - LAG as f64;
            own.pose(WEAPON, at(attacker, frame), root(army, attacker, frame), &mut arm);
            other.pose(HURTBOXES, at(victim, seen), root(army, victim, seen), &mut body);
            let gaps = own.solids[WEAPON].iter().flat_map(|(hand, blade)| {
                let (hand, body) = (arm[*hand].pose(), &body);
                other.solids[HURTBOXES]
                    .iter()
                    .map(move |(bone, limb)| blade.gap(&hand, limb, &body[*bone].pose()))
            });
            let gap = gaps.fold(f64::MAX, f64::min);
            if gap < -TOLERANCE {
                return Some(true);
            }
            is_clear &= gap > 1.1 * TOLERANCE;
            frame += if is_clear { gap - TOLERANCE } else { gap + 1.1 * TOLERANCE } / TOP_SPEED;
        }
        is_clear.then_some(false)
    }
}

impl Battle for ParryCast {
    fn step(&mut self, army: &Army, frame: usize, hits: &mut Vec<Hit>) {
        if !frame.is_multiple_of(self.stride) {
            return;
        }
        // Frames count from a cycle earlier, so that there is a past.
        let ticks = [CYCLE + frame, CYCLE + frame + self.stride];
        let (seen, mut tree) = (ticks.map(|tick| tick - LAG), std::mem::take(&mut self.tree));
        for fighter in 0..army.len() {
            let standing = self.kinds[fighter % self.kinds.len()].standing;
            let [from, to] =
                seen.map(|tick| standing.translated(army.root(fighter, tick).position.as_vec3()));
            tree.insert_or_update_partially(from.merged(&to), fighter as u32, MARGIN);
        }
        if frame == 0 {
            tree.rebuild(&mut self.workspace, parry3d::partitioning::BvhBuildStrategy::Binned);
        }
        tree.refit(&mut self.workspace);
        for attacker in 0..army.len() {
            // It sweeps each tick whose middle is in the window.
            let [start, end] = self.kinds[attacker % self.kinds.len()].puppet.window;
            if !(start..end)
                .contains(&(army.phase(attacker, frame) as f64 + 0.5 * self.stride as f64))
            {
                self.fighters[attacker].victims.clear();
                continue;
            }
            let reach = self.pose(army, attacker, WEAPON, ticks).loosened(ARC);
            for leaf in tree.intersect_aabb(&reach) {
                let victim = leaf as usize;
                if victim != attacker
                    && !self.fighters[attacker].victims.contains(&leaf)
                    && self.pose(army, victim, HURTBOXES, seen).intersects(&reach)
                    && self.touches([attacker, victim])
                {
                    self.fighters[attacker].victims.push(leaf);
                    hits.push([attacker, victim]);
                }
            }
        }
        self.tree = tree;
    }
}
