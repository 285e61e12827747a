//! The fighters of the battle. Their animation is sampled beforehand, so it costs next to nothing.

use bladetrace::Capsule;
use glam::{DQuat, DVec3};
use lab::random::Random;
use lab::reference::Rigid;

/// Fifteen hurtboxes and, last, the weapon.
pub const BONES: usize = 16;
pub const WEAPON: usize = BONES - 1;
/// Every fighter swings for a fifth of each cycle of frames.
pub const CYCLE: usize = 90;
pub const SWING_FRAMES: usize = CYCLE / 5;
const FACINGS: usize = 4;
/// One fighter to four square metres.
const SPACING: f64 = 2.0;

pub struct Army {
    /// Each one's position, facing and place in the cycle.
    fighters: Vec<(DVec3, usize, usize)>,
    pub shapes: [Capsule; BONES],
    poses: Vec<[Rigid; BONES]>,
}

impl Army {
    pub fn new(count: usize) -> Self {
        let random = &mut Random::new(1);
        let limbs = [(); BONES].map(|()| {
            (
                random.in_ball(1.0) * DVec3::new(0.35, 0.8, 0.25),
                random.rotation(),
                random.direction(),
            )
        });
        let mut shapes = [(); BONES]
            .map(|()| Capsule::new([0.0, -0.13, 0.0], [0.0, 0.13, 0.0], random.number(0.05..0.13)));
        shapes[WEAPON] = Capsule::new([0.0, 0.0, 0.1], [0.0, 0.0, 1.1], 0.025);
        let skeleton = |i: usize| {
            let phase = (i % CYCLE) as f64 / CYCLE as f64;
            let (sin, cos) = (std::f64::consts::TAU * phase).sin_cos();
            let facing = DQuat::from_rotation_y(1.57 * (i / CYCLE) as f64 + 0.3 * sin);
            let root = DVec3::new(0.25 * sin, 0.95, 0.25 * cos);
            let mut bones = limbs.map(|(offset, rest, axis)| {
                let sway = DQuat::from_axis_angle(axis, 1.2 * sin * cos);
                Rigid::new(root + facing * (offset + 0.1 * sin * axis), facing * sway * rest)
            });
            // A cut through 170°, and a slow return.
            let u = if phase < 0.2 { phase / 0.2 } else { (1.0 - phase) / 0.8 };
            let arm = facing * DQuat::from_rotation_y(2.97 * (u * u * (3.0 - 2.0 * u) - 0.5));
            bones[WEAPON] = Rigid::new(root + arm * DVec3::new(0.0, 0.3, 0.5), arm);
            bones
        };
        let columns = count.isqrt();
        let fighter = |i: usize| {
            let cell = DVec3::new((i % columns) as f64, 0.0, (i / columns) as f64) * SPACING;
            (
                cell + random.in_ball(0.6) * DVec3::new(1.0, 0.0, 1.0),
                random.index(FACINGS),
                i * 37 % CYCLE,
            )
        };
        let mut fighters: Vec<_> = (0..count).map(fighter).collect();
        // After a while in a real battle, neighbours are no longer neighbours in memory.
        (1..count).for_each(|i| fighters.swap(i, random.index(i + 1)));
        let poses = (0..FACINGS * CYCLE).map(skeleton).collect();
        Self { fighters, shapes: shapes.map(|shape| shape.expect("valid sizes")), poses }
    }

    pub fn len(&self) -> usize {
        self.fighters.len()
    }

    /// Where in its cycle a fighter is as `frame` begins.
    pub fn phase(&self, fighter: usize, frame: usize) -> usize {
        (self.fighters[fighter].2 + frame) % CYCLE
    }

    /// A fighter's bones as `frame` begins.
    #[inline]
    pub fn bones(&self, fighter: usize, frame: usize) -> impl Iterator<Item = Rigid> {
        let (position, facing, _) = self.fighters[fighter];
        let bones = self.poses[facing * CYCLE + self.phase(fighter, frame)].iter();
        bones.map(move |bone| Rigid { position: bone.position + position, ..*bone })
    }
}
