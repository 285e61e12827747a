//! Seeded random geometry.

use std::ops::Range;

use glam::{DQuat, DVec3};

pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)))
    }

    pub fn number(&mut self, range: Range<f64>) -> f64 {
        range.start + self.0.f64() * (range.end - range.start)
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())]
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.f64() < probability
    }

    pub fn in_ball(&mut self, radius: f64) -> DVec3 {
        loop {
            let point = DVec3::from_array([(); 3].map(|()| self.number(-1.0..1.0)));
            if (1e-6..1.0).contains(&point.length_squared()) {
                return point * radius;
            }
        }
    }

    pub fn direction(&mut self) -> DVec3 {
        self.in_ball(1.0).normalize()
    }

    pub fn turn(&mut self, degrees: Range<f64>) -> DQuat {
        DQuat::from_axis_angle(self.direction(), self.number(degrees).to_radians())
    }

    pub fn rotation(&mut self) -> DQuat {
        self.turn(0.0..360.0)
    }
}
