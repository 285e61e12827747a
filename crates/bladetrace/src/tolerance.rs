//! The tolerance, and how it is shared out. `docs/internals/proof.md` adds the shares up.

use crate::error::{Error, within};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tolerance(f64);

impl Tolerance {
    /// A millimetre, where the unit is a metre.
    pub(crate) const DEFAULT: Self = Self(0.001);

    pub(crate) const COARSEST: Self = Self(1e3);

    /// The limits keep fourth powers of lengths within f32.
    pub(crate) fn new(tolerance: f64) -> Result<Self, Error> {
        within("the tolerance", tolerance, 1e-6, Self::COARSEST.0).map(Self)
    }

    /// For a builder, which checks it later.
    pub(crate) fn unchecked(tolerance: f64) -> Self {
        Self(tolerance)
    }

    #[inline]
    pub(crate) fn get(self) -> f64 {
        self.0
    }

    /// The tolerance with which the solver calls a gap of nearly all of this one a contact.
    pub(crate) fn lenient(self) -> Self {
        Self(3.8 * self.0)
    }

    /// The gap at which the solver calls it a contact.
    #[inline]
    pub(crate) fn stop(self) -> f64 {
        self.0 / 4.0
    }

    /// How far a fitted piece may stray from its motion, for each shape.
    #[inline]
    pub(crate) fn fit(self) -> f64 {
        self.0 / 16.0
    }

    /// How far a track may stray from the animation that it is baked from.
    pub(crate) fn bake(self) -> f64 {
        self.0 / 8.0
    }

    /// How far a track may stray once it is scaled by its root, for each shape.
    pub(crate) fn track(self) -> f64 {
        self.0 / 4.0
    }

    /// The extent up to which f32 rounding stays under an eighth of the tolerance.
    #[inline]
    pub(crate) fn f32_extent(self) -> f64 {
        self.0 * 131_072.0
    }
}
