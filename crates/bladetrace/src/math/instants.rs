//! A number at one instant or at eight, side by side: what the evaluator computes with.
//!
//! | Type | For |
//! |---|---|
//! | Eight f32 | Ruling pairs out |
//! | Eight f64 | The solver's cubics, for the few pairs that are left |
//! | One f64 | Single poses, and bounds outside a step |
//!
//! There are always eight, whatever the processor's vectors hold, so the bits do not depend on those.

use fearless_simd::{Simd, f32x8, f64x8, mask32x8, mask64x8, prelude as simd};
use glam::DVec3;

use super::real::{Real, V3};

pub(crate) trait Instants: Real {
    const COUNT: usize;
    /// More than the relative error of one operation on a pose, shortcuts included.
    const ERROR: f32;
    /// A series ends at terms of this size.
    const NEGLIGIBLE: f32;

    /// Whether its slack is ever read. Cubics need none.
    const HAS_SLACK: bool = true;

    /// `number` at every instant. It takes `self` for the proof that the processor has such lanes.
    fn all(self, number: f64) -> Self;
    /// The middles of as many equal parts of 0..1.
    fn middles(self) -> Self;
    fn lane(&self, instant: usize) -> f64;
    fn abs(self) -> Self;
    /// A bit for each instant.
    fn bits(mask: Self::Mask) -> u8;
    /// Lets a function that is not inlined use these lanes. Mark the closure `#[cfg_attr(not(unoptimized), inline(always))]`.
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T;

    /// Zero unless it [is read](Self::HAS_SLACK), so that the work for it is compiled away.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn slack(self) -> Self {
        if Self::HAS_SLACK { self } else { self.constant(0.0) }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn vector(self, vector: DVec3) -> V3<Self> {
        V3(self.all(vector.x), self.all(vector.y), self.all(vector.z))
    }
}

/// Eight instants in f32, and how they get to and from memory.
pub(crate) trait Eight: Instants {
    fn load(self, numbers: &[f32; 8]) -> Self;
    fn store(self) -> [f32; 8];
    /// The greatest of them. None may be NaN.
    fn most(self) -> f32;
}

/// Zero at eight instants in f32.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn eight<S: Simd>(simd: S) -> impl Eight {
    <f32x8<S> as simd::SimdBase<S>>::splat(simd, 0.0)
}

/// These numbers as eight instants.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn precise<S: Simd>(simd: S, numbers: [f64; 8]) -> impl Instants {
    <f64x8<S> as simd::SimdBase<S>>::load_array(simd, numbers)
}

macro_rules! lanes {
    ($vector:ident, $mask:ident, $float:ty, $error:literal, $negligible:literal) => {
        impl<S: Simd> Real for $vector<S> {
            type Mask = $mask<S>;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn constant(self, value: f32) -> Self {
                simd::SimdBase::splat(self.simd, value.into())
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn sqrt(self) -> Self {
                simd::SimdFloat::sqrt(self)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn below(self, other: Self) -> Self::Mask {
                simd::SimdBase::simd_lt(self, other)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
                simd::Select::select(mask, yes, no)
            }
        }

        impl<S: Simd> Instants for $vector<S> {
            const COUNT: usize = 8;
            const ERROR: f32 = $error;
            const HAS_SLACK: bool = Self::ERROR > 0.0;
            const NEGLIGIBLE: f32 = $negligible;

            #[cfg_attr(not(unoptimized), inline(always))]
            fn all(self, number: f64) -> Self {
                simd::SimdBase::splat(self.simd, number as $float)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn middles(self) -> Self {
                let eighths = [0.0625, 0.1875, 0.3125, 0.4375, 0.5625, 0.6875, 0.8125, 0.9375];
                simd::SimdBase::load_array(self.simd, eighths)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn lane(&self, instant: usize) -> f64 {
                self[instant].into()
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn abs(self) -> Self {
                simd::SimdBase::abs(self)
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn bits(mask: Self::Mask) -> u8 {
                simd::SimdMask::to_bitmask(mask) as u8
            }
            #[cfg_attr(not(unoptimized), inline(always))]
            fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
                self.simd.vectorize(work)
            }
        }
    };
}

lanes!(f32x8, mask32x8, f32, 6e-5, 2e-5);
lanes!(f64x8, mask64x8, f64, 0.0, 1e-13);

impl<S: Simd> Eight for f32x8<S> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(self, numbers: &[f32; 8]) -> Self {
        simd::SimdBase::load_array_ref(self.simd, numbers)
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self) -> [f32; 8] {
        simd::SimdBase::to_array(self)
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn most(self) -> f32 {
        simd::SimdBase::reduce_max(self)
    }
}

impl Instants for f64 {
    const COUNT: usize = 1;
    const ERROR: f32 = 0.0;
    const NEGLIGIBLE: f32 = 1e-13;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn all(self, number: f64) -> Self {
        number
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn middles(self) -> Self {
        0.5
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn lane(&self, _: usize) -> f64 {
        *self
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn abs(self) -> Self {
        f64::abs(self)
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bits(mask: bool) -> u8 {
        mask.into()
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

impl<R: Instants> V3<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn length(self) -> R {
        self.dot(self).sqrt()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn at(&self, instant: usize) -> DVec3 {
        DVec3::new(self.0.lane(instant), self.1.lane(instant), self.2.lane(instant))
    }
}

impl<R: Eight> V3<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn load(like: R, [x, y, z]: &[[f32; 8]; 3]) -> Self {
        Self(like.load(x), like.load(y), like.load(z))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn store(self) -> [[f32; 8]; 3] {
        [self.0.store(), self.1.store(), self.2.store()]
    }
}
