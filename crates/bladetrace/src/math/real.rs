//! Arithmetic that is written once and gives the same bits on one number or on many lanes.
//!
//! Only correctly rounded operations appear: no fused multiply-add, no approximate reciprocal, and
//! `min` and `max` as comparisons, since processors disagree about their zeros and NaNs.

use std::ops::{Add, BitAnd, Div, Mul, Not, Sub};

pub(crate) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. It takes `self` for the proof that the processor has such lanes.
    fn constant(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The lesser, or `other` if either is NaN.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The greater, or `other` if either is NaN.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn greater(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    /// Clamped to 0..=1. NaN becomes 0.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn fraction(self) -> Self {
        self.greater(self.constant(0.0)).lesser(self.constant(1.0))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn times(self, factor: f32) -> Self {
        self * self.constant(factor)
    }
}

/// A closure that is left as a call loses the wide vectors, and only an argument can be marked to be inlined.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn inlined<F>(closure: F) -> F {
    closure
}

macro_rules! scalar {
    ($float:ty) => {
        impl Real for $float {
            type Mask = bool;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn constant(self, value: f32) -> Self {
                value.into()
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn sqrt(self) -> Self {
                <$float>::sqrt(self)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
        }
    };
}

scalar!(f32);
scalar!(f64);

/// A vector of numbers, or one vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct V3<R>(pub R, pub R, pub R);

impl<R: Real> V3<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn dot(self, o: Self) -> R {
        self.0 * o.0 + self.1 * o.1 + self.2 * o.2
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn select(mask: R::Mask, yes: Self, no: Self) -> Self {
        Self(
            R::select(mask, yes.0, no.0),
            R::select(mask, yes.1, no.1),
            R::select(mask, yes.2, no.2),
        )
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn cross(self, o: Self) -> Self {
        Self(self.1 * o.2 - self.2 * o.1, self.2 * o.0 - self.0 * o.2, self.0 * o.1 - self.1 * o.0)
    }
}

impl<R: Real> Add for V3<R> {
    type Output = Self;
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add(self, o: Self) -> Self {
        Self(self.0 + o.0, self.1 + o.1, self.2 + o.2)
    }
}

impl<R: Real> Sub for V3<R> {
    type Output = Self;
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sub(self, o: Self) -> Self {
        Self(self.0 - o.0, self.1 - o.1, self.2 - o.2)
    }
}

impl<R: Real> Mul<R> for V3<R> {
    type Output = Self;
    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(self, factor: R) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}

impl V3<f64> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn glam(self) -> glam::DVec3 {
        glam::DVec3::new(self.0, self.1, self.2)
    }
}
