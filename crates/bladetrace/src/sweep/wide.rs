//! The processor's vectors as [`Real`] numbers, one vector at a time or two.

use std::ops::{Add, BitAnd, Div, Mul, Not, Sub};

use fearless_simd::prelude::*;

use crate::math::Real;

/// Numbers side by side, and how they get to and from memory.
pub(super) trait Lanes<S: Simd>: Real {
    const COUNT: usize;

    fn load(simd: S, numbers: &[f32]) -> Self;
    fn store(self, numbers: &mut [f32]);
    /// Stores the lanes that are kept, with no gaps. What follows them is overwritten.
    fn store_kept(self, kept: Self::Mask, numbers: &mut [f32]);
    /// A bit for each lane.
    fn bits(mask: Self::Mask) -> u64;
}

/// As many f32 as the processor's vectors hold.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd>(S::f32s);

/// A step of the search is one long chain of results. Two vectors give the processor a second chain
/// to work on while the first waits. An array would do the same, but compiles several times slower.
#[derive(Clone, Copy)]
pub(super) struct Twin<T>(T, T);

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Wide<S> {
            type Output = Self;
            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self($name::$method(self.0, other.0))
            }
        }

        operators!(@twin $name $method);
    )*};
    (@twin $name:ident $method:ident) => {
        impl<T: $name<Output = T>> $name for Twin<T> {
            type Output = Self;
            #[cfg_attr(not(unoptimized), inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    };
}

operators!(Add add, Sub sub, Mul mul, Div div);
operators!(@twin BitAnd bitand);

impl<T: Not<Output = T>> Not for Twin<T> {
    type Output = Self;
    #[cfg_attr(not(unoptimized), inline(always))]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<S: Simd> Real for Wide<S> {
    type Mask = S::mask32s;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn constant(self, value: f32) -> Self {
        Self(S::f32s::splat(self.0.token(), value))
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn below(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }
}

impl<R: Real> Real for Twin<R> {
    type Mask = Twin<R::Mask>;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn constant(self, value: f32) -> Self {
        let one = self.0.constant(value);
        Self(one, one)
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt(), self.1.sqrt())
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn below(self, other: Self) -> Self::Mask {
        Twin(self.0.below(other.0), self.1.below(other.1))
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(R::select(mask.0, yes.0, no.0), R::select(mask.1, yes.1, no.1))
    }
}

impl<S: Simd> Lanes<S> for Wide<S> {
    const COUNT: usize = S::f32s::LEN;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(simd: S, numbers: &[f32]) -> Self {
        Self(S::f32s::from_slice(simd, &numbers[..Self::COUNT]))
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, numbers: &mut [f32]) {
        self.0.store_slice(&mut numbers[..Self::COUNT]);
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_kept(self, kept: Self::Mask, numbers: &mut [f32]) {
        Self(self.0.compress(kept)).store(numbers);
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bits(mask: Self::Mask) -> u64 {
        mask.to_bitmask()
    }
}

impl<S: Simd, L: Lanes<S>> Lanes<S> for Twin<L> {
    const COUNT: usize = 2 * L::COUNT;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn load(simd: S, numbers: &[f32]) -> Self {
        Self(L::load(simd, numbers), L::load(simd, &numbers[L::COUNT..]))
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn store(self, numbers: &mut [f32]) {
        self.0.store(numbers);
        self.1.store(&mut numbers[L::COUNT..]);
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn store_kept(self, kept: Self::Mask, numbers: &mut [f32]) {
        let next = (L::bits(kept.0).count_ones() as usize).min(L::COUNT);
        self.0.store_kept(kept.0, numbers);
        self.1.store_kept(kept.1, &mut numbers[next..]);
    }
    #[cfg_attr(not(unoptimized), inline(always))]
    fn bits(mask: Self::Mask) -> u64 {
        L::bits(mask.0) | L::bits(mask.1) << L::COUNT
    }
}
