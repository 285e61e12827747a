//! Who truly hits whom in a cycle of the animated battle, by brute force.

use lab::reference::{Rigid, Solid};
use rayon::prelude::*;

use super::army::{Army, CYCLE, FRAME};
use super::battle::Hit;
use super::moves::{self, Moves};
use super::workload::TOLERANCE;

/// Only the swings of the first fighters are judged, since brute force is slow.
const JUDGED: usize = 1000;
/// More than any two points close at, in metres a second, and than a sword reaches between two roots.
const TOP_SPEED: f64 = 40.0;
const REACH: f64 = 3.4;

/// Each pair that is near, and whether it is a hit. Grazes are left out.
pub struct Verdicts(pub Vec<(Hit, bool)>);

impl Verdicts {
    pub fn new(army: &Army) -> Self {
        let moves = &Moves::new();
        let swings = (0..army.len().min(JUDGED)).into_par_iter().flat_map_iter(|attacker| {
            let place = move |fighter| army.root(fighter, 0).position;
            let is_near =
                move |&v: &usize| v != attacker && place(v).distance(place(attacker)) < REACH + 1.0;
            let pairs = (0..army.len()).filter(is_near).map(move |victim| [attacker, victim]);
            pairs.filter_map(move |pair| Some((pair, is_hit(army, moves, pair)?)))
        });
        Self(swings.collect())
    }

    pub fn true_hits(&self) -> usize {
        self.0.iter().filter(|(_, is_hit)| *is_hit).count()
    }

    /// How many of a cycle's hits are missed or false.
    pub fn wrong(&self, hits: &[Hit]) -> usize {
        let hits: std::collections::BTreeSet<_> = hits.iter().collect();
        self.0.iter().filter(|(pair, is_hit)| hits.contains(pair) != *is_hit).count()
    }
}

fn is_hit(army: &Army, moves: &Moves, [attacker, victim]: Hit) -> Option<bool> {
    let pose = |fighter: usize, frame: f64| {
        let ([from, to], u) =
            ([0, 1].map(|i| army.root(fighter, frame as usize + i)), frame.fract());
        let root =
            Rigid::new(from.position.lerp(to.position, u), from.rotation.slerp(to.rotation, u));
        let frames = army.phase(fighter, frame as usize) as f64 + u;
        moves.true_pose(fighter, frames).map(|joint| root.carrying(&joint).matrix())
    };
    let solid = |c: &bladetrace::Capsule| Solid::capsule(c.a().into(), c.b().into(), c.radius());
    let hurtboxes: Vec<_> = moves.hurtboxes.iter().map(|(joint, c)| (*joint, solid(c))).collect();
    let (sword, first) = (solid(&moves.sword), (2 * CYCLE - army.phase(attacker, 0)) as f64);
    let (mut frame, mut is_clear) = (first + moves::WINDOW.start as f64, true);
    while frame < first + moves::WINDOW.end as f64 {
        let blade = sword.transformed(&pose(attacker, frame)[moves::GRIP]);
        let seen = pose(victim, frame - moves::LAG as f64);
        let gaps = hurtboxes
            .iter()
            .map(|(joint, own)| own.transformed(&seen[*joint]).gap_at_least(&blade));
        let gap = gaps.fold(f64::MAX, f64::min);
        if gap < -TOLERANCE {
            return Some(true);
        }
        is_clear &= gap > 1.1 * TOLERANCE;
        frame += if is_clear { gap - TOLERANCE } else { gap + 1.1 * TOLERANCE } / TOP_SPEED / FRAME;
    }
    is_clear.then_some(false)
}
