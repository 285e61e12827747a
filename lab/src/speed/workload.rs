//! Seeded swings, each with targets near its sweep.

use bladetrace::{Capsule, Path};
use glam::{DQuat, DVec3};
use lab::random::Random;
use lab::reference::{Body, Rigid, pose_between};
use rayon::prelude::*;

pub const SWINGS: usize = 625;
pub const TARGETS_PER_SWING: usize = 32;
pub const TOLERANCE: f64 = 0.001;

/// A capsule that turns steadily about its pose's origin while that moves in a straight line.
/// Both of parry's queries model this, so all methods get the same path.
#[derive(Clone, Copy)]
pub struct Moving {
    pub capsule: Capsule,
    pub from: Rigid,
    pub to: Rigid,
}

pub struct Swing {
    pub blade: Moving,
    pub targets: Vec<Moving>,
    /// For each target, whether it is touched. A graze within the tolerance may go either way.
    pub truth: Vec<Option<bool>>,
}

impl Moving {
    fn body(&self) -> Body {
        let transform = pose_between([self.from, self.from, self.to], Path::Linear);
        Body { shape: self.capsule.into(), transform: Box::new(transform) }
    }

    /// A blade 0.6 to 1.5 m long and 1 to 5 cm in radius, 0.3 to 0.8 m from the pivot, that turns 5°
    /// to 170° and moves up to 0.3 m.
    fn blade(random: &mut Random) -> Self {
        let hilt = random.number(0.3..0.8);
        let (a, b) = (DVec3::X * hilt, DVec3::X * (hilt + random.number(0.6..1.5)));
        let from = Rigid::new(random.in_ball(5.0), random.rotation());
        let axis = from.rotation * (DVec3::Z + random.in_ball(0.5)).normalize();
        let turn = DQuat::from_axis_angle(axis, random.number(5.0..170.0).to_radians());
        let to = from.swung(from.position, turn, random.in_ball(0.3));
        Self {
            capsule: Capsule::new(a, b, random.number(0.01..0.05)).expect("valid sizes"),
            from,
            to,
        }
    }

    /// A still capsule up to 0.8 m long and 3 to 20 cm in radius, near a point of the sweep.
    fn target(random: &mut Random, blade: &Self, body: &Body) -> Self {
        let on_blade =
            DVec3::from(blade.capsule.a()).lerp(blade.capsule.b().into(), random.number(0.0..1.0));
        let center = (body.transform)(random.number(0.0..1.0)).transform_point3(on_blade)
            + random.in_ball(0.42);
        let half = DVec3::Y * random.number(0.0..0.4);
        let pose = Rigid::new(center, random.rotation());
        Self {
            capsule: Capsule::new(-half, half, random.number(0.03..0.2)).expect("valid sizes"),
            from: pose,
            to: pose,
        }
    }
}

/// No target touches its blade at the start, which every method would find at once.
pub fn swings() -> Vec<Swing> {
    let swing = |seed: usize| {
        let random = &mut Random::new(seed as u64);
        let blade = Moving::blade(random);
        let body = blade.body();
        let targets = std::iter::repeat_with(|| Moving::target(random, &blade, &body));
        let targets: Vec<_> = targets
            .filter(|t| body.gap(&t.body(), 0.0) > TOLERANCE)
            .take(TARGETS_PER_SWING)
            .collect();
        let verdict = |target: &Moving| {
            let gap = body.closest(&target.body(), 0.0..1.0, 256).0;
            (gap.abs() > TOLERANCE).then_some(gap < 0.0)
        };
        Swing { blade, truth: targets.iter().map(verdict).collect(), targets }
    };
    (0..SWINGS).into_par_iter().map(swing).collect()
}
