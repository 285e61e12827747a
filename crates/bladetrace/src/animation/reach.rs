//! How far a bone can get and how fast, from the same of each joint above it. No angle is needed.

use std::ops::{Add, Mul};

use glam::DMat3;

use super::joint::ScaleInheritance;
use crate::math::lengthening;

/// The most that a vector or matrix measures, and the most that it changes in a second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub size: f64,
    pub rate: f64,
}

impl Bound {
    pub(super) const fn still(size: f64) -> Self {
        Self { size, rate: 0.0 }
    }
}

impl Add for Bound {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { size: self.size + other.size, rate: self.rate + other.rate }
    }
}

impl Mul for Bound {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self { size: self.size * other.size, rate: self.rate * other.size + self.size * other.rate }
    }
}

/// Bounds a [`Placement`](super::joint::Placement), field for field.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reach {
    origin: Bound,
    unscaled: Bound,
    scale: Bound,
    inherited_scale: Bound,
    /// How fast all the joints so far turn, in sum.
    pub turn_rate: f64,
}

impl Reach {
    pub(super) fn top(scale: f64) -> Self {
        let (one, unscaled) = (Bound::still(1.0), Bound::still(scale.abs()));
        let origin = Bound::still(0.0);
        Self { origin, unscaled, scale: one, inherited_scale: one, turn_rate: 0.0 }
    }

    pub(super) fn child(
        &self,
        (translation, turn_rate, scale): (Bound, f64, Bound),
        inheritance: ScaleInheritance,
        shear: Option<&DMat3>,
    ) -> Self {
        let (base, inherited_scale) = match inheritance {
            ScaleInheritance::Full => (self.axes(), Bound::still(1.0)),
            ScaleInheritance::PerAxis => (self.unscaled, self.scale),
            ScaleInheritance::SkipParent => (self.unscaled, self.inherited_scale),
        };
        let shear = Bound::still(shear.map_or(1.0, lengthening));
        Self {
            origin: self.origin + self.axes() * translation,
            unscaled: base * Bound { size: 1.0, rate: turn_rate } * shear,
            scale: scale * inherited_scale,
            inherited_scale,
            turn_rate: self.turn_rate + turn_rate,
        }
    }

    fn axes(&self) -> Bound {
        self.unscaled * self.scale
    }

    /// Bounds the bone's origin and its axes.
    pub(super) fn bone(&self) -> [Bound; 2] {
        [self.origin, self.axes()]
    }
}
