//! Screw motions: a steady turn about one axis with a steady slide along it.

use glam::{DMat3, DQuat, DVec3};

/// `(1 - cos θ) / θ²` and `(θ - sin θ) / θ³`, from θ². Both are smooth through zero.
#[inline]
pub(crate) fn turn_ratios(turn_squared: f64) -> (f64, f64) {
    let x = turn_squared;
    if x > 0.25 {
        let turn = x.sqrt();
        let (sin, cos) = libm::sincos(turn);
        return ((1.0 - cos) / x, (turn - sin) / (turn * x));
    }
    let series = |factorials: [f64; 6]| {
        let [a, b, c, d, e, f] = factorials.map(f64::recip);
        (a - b * x) + x * x * ((c - d * x) + x * x * (e - f * x))
    };
    (
        series([2.0, 24.0, 720.0, 40_320.0, 3_628_800.0, 479_001_600.0]),
        series([6.0, 120.0, 5_040.0, 362_880.0, 39_916_800.0, 6_227_020_800.0]),
    )
}

/// A rigid body's velocity: its spin, and the velocity of one point of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Twist {
    pub spin: DVec3,
    pub velocity: DVec3,
}

impl Twist {
    /// The twist that turns `from` into `to` by the short arc and moves its point by `travel`.
    #[inline]
    pub(crate) fn between(from: DQuat, to: DQuat, travel: DVec3) -> Self {
        let turn = to * from.conjugate();
        let (axis, sin) = (turn.xyz(), turn.xyz().length());
        if sin < 1e-15 {
            return Self { spin: DVec3::ZERO, velocity: travel };
        }
        // Half a turn has two short arcs. Choosing by the axis keeps `q` and `-q` the same.
        let lead = if turn.w == 0.0 { axis[axis.abs().max_position()] } else { turn.w };
        let half = libm::atan(sin / turn.w.abs());
        let spin = axis * (2.0 * half / sin).copysign(lead);
        let curl = match sin < 1e-3 {
            true => 1.0 / 12.0,
            false => (1.0 - half * turn.w.abs() / sin) / (4.0 * half * half),
        };
        let across = spin.cross(travel);
        Self { spin, velocity: travel - 0.5 * across + curl * spin.cross(across) }
    }

    /// `a * self + b * other`.
    #[inline]
    pub(crate) fn mix(self, a: f64, other: Self, b: f64) -> Self {
        Self {
            spin: a * self.spin + b * other.spin,
            velocity: a * self.velocity + b * other.velocity,
        }
    }

    /// The turn that the twist makes in unit time, and how far its point moves.
    #[inline]
    pub(crate) fn exp(self) -> Turn {
        let turn_squared = self.spin.length_squared();
        let (c, d) = turn_ratios(turn_squared);
        let across = self.spin.cross(self.velocity);
        let travel = self.velocity + c * across + d * self.spin.cross(across);
        Turn { spin: self.spin, sin: 1.0 - turn_squared * d, versin: c, travel }
    }
}

/// A rotation by Rodrigues' formula, with a displacement.
pub(crate) struct Turn {
    spin: DVec3,
    sin: f64,
    versin: f64,
    pub travel: DVec3,
}

impl Turn {
    #[inline]
    pub(crate) fn rotate(&self, v: DVec3) -> DVec3 {
        let across = self.spin.cross(v);
        v + self.sin * across + self.versin * self.spin.cross(across)
    }

    pub(crate) fn quat(&self) -> DQuat {
        let [x, y, z] = DVec3::AXES.map(|axis| self.rotate(axis));
        DQuat::from_mat3(&DMat3::from_cols(x, y, z))
    }
}
