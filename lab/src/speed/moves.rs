//! The skeleton and the clips of the animated battle, as plain data for every method.

use std::f64::consts::TAU;
use std::ops::Range;

use bladetrace::Capsule;
use glam::{DQuat, DVec3};
use lab::reference::Rigid;

use super::army::{CYCLE, FRAME};

pub const JOINTS: usize = 25;
pub const HIPS: usize = 1;
/// The attack's mask begins here, and holds all later joints.
pub const SPINE: usize = 10;
pub const GRIP: usize = 24;
const KEYS_PER_SECOND: f64 = 30.0;

/// Everyone blends a walk and a run, and takes two strides to a cycle.
pub const RUN_SHARE: f64 = 0.5;
pub const LAP: f64 = 0.5 * CYCLE as f64 * FRAME;
/// An attack begins with each cycle.
pub const FADE_IN: f64 = 0.15;
pub const FADE_OUT: f64 = 0.2;
/// In frames of the cycle. It opens while the attack is still fading in.
pub const WINDOW: Range<usize> = 6..24;
/// How far swings look back, in frames, and the history in seconds.
pub const LAG: usize = 6;
pub const HISTORY: f64 = 0.25;

/// Each joint's parent and its place on that. Up is +Y, and ahead is +Z.
pub const SKELETON: [(Option<usize>, [f64; 3]); JOINTS] = [
    (None, [0.0, 0.0, 0.0]),
    (Some(0), [0.0, 0.95, 0.0]),
    // Each leg: thigh, shin, foot and toes.
    (Some(1), [0.1, -0.05, 0.0]),
    (Some(2), [0.0, -0.42, 0.0]),
    (Some(3), [0.0, -0.42, 0.0]),
    (Some(4), [0.0, -0.05, 0.13]),
    (Some(1), [-0.1, -0.05, 0.0]),
    (Some(6), [0.0, -0.42, 0.0]),
    (Some(7), [0.0, -0.42, 0.0]),
    (Some(8), [0.0, -0.05, 0.13]),
    // The spine, the chest, the upper chest, the neck, the head and its top.
    (Some(1), [0.0, 0.12, 0.0]),
    (Some(10), [0.0, 0.15, 0.0]),
    (Some(11), [0.0, 0.15, 0.0]),
    (Some(12), [0.0, 0.13, 0.0]),
    (Some(13), [0.0, 0.1, 0.0]),
    (Some(14), [0.0, 0.2, 0.0]),
    // Each arm: collarbone, upper arm, forearm and hand. The right hand has the grip.
    (Some(12), [0.04, 0.07, 0.0]),
    (Some(16), [0.14, 0.0, 0.0]),
    (Some(17), [0.0, -0.28, 0.0]),
    (Some(18), [0.0, -0.26, 0.0]),
    (Some(12), [-0.04, 0.07, 0.0]),
    (Some(20), [-0.14, 0.0, 0.0]),
    (Some(21), [0.0, -0.28, 0.0]),
    (Some(22), [0.0, -0.26, 0.0]),
    (Some(23), [0.0, -0.07, 0.0]),
];

/// Evenly spaced keys for every joint's rotation, and for the place of the hips.
pub struct Take {
    pub duration: f64,
    pub keys: Vec<([DQuat; JOINTS], DVec3)>,
}

pub struct Moves {
    pub walk: Take,
    pub run: Take,
    pub attack: Take,
    pub hurtboxes: Vec<(usize, Capsule)>,
    pub sword: Capsule,
}

/// Where a fighter is in its clips: the share of a stride, the share of the attack, and its weight.
pub struct Playheads {
    pub stride: f64,
    pub attack: f64,
    pub weight: f64,
}

impl Take {
    fn new(duration: f64, pose: impl Fn(f64) -> ([DQuat; JOINTS], DVec3)) -> Self {
        let last = (duration * KEYS_PER_SECOND).round() as u32;
        Self { duration, keys: (0..=last).map(|i| pose(f64::from(i) / f64::from(last))).collect() }
    }

    fn at(&self, share: f64) -> ([DQuat; JOINTS], DVec3) {
        let place = share * (self.keys.len() - 1) as f64;
        let key = (place as usize).min(self.keys.len() - 2);
        let (a, b, u) = (&self.keys[key], &self.keys[key + 1], place - key as f64);
        (std::array::from_fn(|i| a.0[i].slerp(b.0[i], u)), a.1.lerp(b.1, u))
    }
}

fn stride(vigour: f64, share: f64) -> ([DQuat; JOINTS], DVec3) {
    let wave = |joint: usize, lead: f64| (TAU * (share + lead + 0.07 * joint as f64)).sin();
    let mut turns: [_; JOINTS] = std::array::from_fn(|joint| {
        let sway = DVec3::new(wave(joint, 0.0), wave(joint, 0.3), wave(joint, 0.6));
        DQuat::from_scaled_axis(sway * if joint == 0 { 0.0 } else { 0.05 * vigour })
    });
    for (thigh, arm, lead) in [(2, 21, 0.0), (6, 17, 0.5)] {
        let bends = [
            (thigh, 0.7 * wave(0, lead)),
            (thigh + 1, 0.6 + 0.6 * wave(0, lead - 0.25)),
            (arm, 0.6 * wave(0, lead)),
            (arm + 1, -1.0),
        ];
        for (joint, angle) in bends {
            turns[joint] *= DQuat::from_rotation_x(vigour * angle);
        }
    }
    (turns, DVec3::new(0.0, 0.95 - 0.04 * vigour * wave(0, share).abs(), 0.0))
}

/// A level cut through about 170° from the spine, the shoulder and the wrist, and a slow return.
fn cut(share: f64) -> ([DQuat; JOINTS], DVec3) {
    let u = if share < 0.5 { share / 0.5 } else { (1.0 - share) / 0.5 };
    let (across, (mut turns, hips)) =
        (2.0 * u * u * (3.0 - 2.0 * u) - 1.0, stride(0.4, 0.5 * share));
    (SPINE..SPINE + 3).for_each(|joint| turns[joint] *= DQuat::from_rotation_y(0.2 * across));
    turns[21] = DQuat::from_rotation_y(0.9 * across) * DQuat::from_rotation_x(-1.1);
    turns[22] = DQuat::from_rotation_x(-0.25 - 0.5 * across * across);
    turns[23] = DQuat::from_rotation_z(0.3 * across) * DQuat::from_rotation_x(1.3);
    (turns, hips)
}

impl Moves {
    pub fn new() -> Self {
        let capsule =
            |end: [f64; 3], radius| Capsule::new([0.0; 3], end, radius).expect("valid sizes");
        let mut hurtboxes = vec![
            (HIPS, capsule([0.0, 0.1, 0.0], 0.16)),
            (11, capsule([0.0, 0.15, 0.0], 0.17)),
            (14, capsule([0.0, 0.1, 0.0], 0.11)),
        ];
        for (thigh, arm) in [(2, 17), (6, 21)] {
            let limbs = [
                (thigh, 0.08),
                (thigh + 1, 0.06),
                (thigh + 2, 0.05),
                (arm, 0.055),
                (arm + 1, 0.045),
            ];
            hurtboxes.extend(limbs.map(|(joint, r)| (joint, capsule(SKELETON[joint + 1].1, r))));
            hurtboxes.push((arm + 2, capsule([0.0, -0.08, 0.0], 0.05)));
        }
        Self {
            walk: Take::new(0.9, |share| stride(0.5, share)),
            run: Take::new(0.6, |share| stride(1.0, share)),
            attack: Take::new(0.9, cut),
            hurtboxes,
            sword: Capsule::new([0.0, 0.0, 0.1], [0.0, 0.0, 1.1], 0.025).expect("valid sizes"),
        }
    }

    /// How far into a stride a fighter is as its cycle begins. No two keep step, nor keys with ticks.
    pub fn first_stride(fighter: usize) -> f64 {
        (fighter as f64 * 0.618_034).fract()
    }

    /// At a number of frames into a cycle, which need not be whole.
    #[inline]
    pub fn playheads(&self, fighter: usize, frames: f64) -> Playheads {
        let (time, duration) = (frames * FRAME, self.attack.duration);
        let stride = Self::first_stride(fighter) + time / LAP;
        Playheads {
            stride: stride - f64::from(stride as u32),
            attack: (time / duration).min(1.0),
            weight: (time / FADE_IN).min((duration - time) / FADE_OUT).clamp(0.0, 1.0),
        }
    }

    /// Every joint under the root, slowly and in f64: what verdicts are judged by.
    pub fn true_pose(&self, fighter: usize, frames: f64) -> [Rigid; JOINTS] {
        let Playheads { stride, attack, weight } = self.playheads(fighter, frames);
        let (walk, run, attack) =
            (self.walk.at(stride), self.run.at(stride), self.attack.at(attack));
        let mut pose = [Rigid::new(DVec3::ZERO, DQuat::IDENTITY); JOINTS];
        for (joint, (parent, place)) in SKELETON.into_iter().enumerate() {
            let turn = walk.0[joint].lerp(run.0[joint], RUN_SHARE);
            let turn = turn.lerp(attack.0[joint], if joint >= SPINE { weight } else { 0.0 });
            let place = if joint == HIPS { walk.1.lerp(run.1, RUN_SHARE) } else { place.into() };
            let own = Rigid::new(place, turn);
            pose[joint] = parent.map_or(own, |parent| pose[parent].carrying(&own));
        }
        pose
    }
}
