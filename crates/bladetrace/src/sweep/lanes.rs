//! Arithmetic that is written once and gives the same bits on one number or on many lanes.
//!
//! Only correctly rounded operations appear: no fused multiply-add, no approximate reciprocal, and
//! `min` and `max` as comparisons, since processors disagree about their zeros and NaNs.

use std::ops::{Add, BitAnd, Div, Mul, Not, Sub};

use fearless_simd::prelude::*;

pub(super) trait Real:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    type Mask: Copy + BitAnd<Output = Self::Mask> + Not<Output = Self::Mask>;

    /// `value` in every lane. It takes `self` for the proof that the processor has such lanes.
    fn constant(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn below(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;

    /// The lesser, or `other` if either is NaN.
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    /// The greater, or `other` if either is NaN.
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self::select(other.below(self), self, other)
    }

    /// Clamped to 0..=1. NaN becomes 0.
    #[inline(always)]
    fn fraction(self) -> Self {
        self.greater(self.constant(0.0)).lesser(self.constant(1.0))
    }

    #[inline(always)]
    fn times(self, factor: f32) -> Self {
        self * self.constant(factor)
    }
}

macro_rules! scalar {
    ($float:ty) => {
        impl Real for $float {
            type Mask = bool;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                value.into()
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                <$float>::sqrt(self)
            }
            #[inline(always)]
            fn below(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                if mask { yes } else { no }
            }
        }
    };
}

scalar!(f32);
scalar!(f64);

/// `N` of the processor's vectors, side by side.
///
/// A step of the search is one long chain of results. With two vectors there is a second chain to
/// work on while the first waits.
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd, const N: usize>(pub [S::f32s; N]);

#[derive(Clone, Copy)]
pub(super) struct Masks<S: Simd, const N: usize>(pub [S::mask32s; N]);

/// An array of `N` by its index. Unlike a closure, it is sure to be built for the caller's vectors.
macro_rules! each {
    ($i:ident => $value:expr) => {{
        let $i = 0;
        let mut all = [$value; N];
        let mut $i = 1;
        while $i < N {
            all[$i] = $value;
            $i += 1;
        }
        all
    }};
}

macro_rules! operator {
    ($type:ident: $($name:ident $method:ident),*) => {$(
        impl<S: Simd, const N: usize> $name for $type<S, N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each!(i => $name::$method(self.0[i], other.0[i])))
            }
        }
    )*};
}

operator!(Wide: Add add, Sub sub, Mul mul, Div div);
operator!(Masks: BitAnd bitand);

impl<S: Simd, const N: usize> Not for Masks<S, N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(each!(i => !self.0[i]))
    }
}

impl<S: Simd, const N: usize> Masks<S, N> {
    /// A bit for each lane.
    #[inline(always)]
    pub(super) fn bits(self) -> u64 {
        each!(i => self.0[i].to_bitmask() << (i * S::f32s::LEN)).into_iter().sum()
    }
}

impl<S: Simd, const N: usize> Wide<S, N> {
    pub(super) const LANES: usize = N * S::f32s::LEN;

    #[inline(always)]
    pub(super) fn load(simd: S, numbers: &[f32]) -> Self {
        Self(each!(i => S::f32s::from_slice(simd, &numbers[i * S::f32s::LEN..][..S::f32s::LEN])))
    }

    #[inline(always)]
    pub(super) fn store(self, numbers: &mut [f32]) {
        for (vector, numbers) in self.0.iter().zip(numbers.chunks_exact_mut(S::f32s::LEN)) {
            vector.store_slice(numbers);
        }
    }

    /// Stores the lanes that are kept, with no gaps. What follows them is overwritten.
    #[inline(always)]
    pub(super) fn store_kept(self, kept: Masks<S, N>, numbers: &mut [f32]) {
        let mut next = 0;
        for (vector, kept) in self.0.into_iter().zip(kept.0) {
            vector.compress(kept).store_slice(&mut numbers[next..][..S::f32s::LEN]);
            next += (kept.to_bitmask().count_ones() as usize).min(S::f32s::LEN);
        }
    }
}

impl<S: Simd, const N: usize> Real for Wide<S, N> {
    type Mask = Masks<S, N>;

    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self([S::f32s::splat(self.0[0].token(), value); N])
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(each!(i => self.0[i].sqrt()))
    }
    #[inline(always)]
    fn below(self, other: Self) -> Self::Mask {
        Masks(each!(i => self.0[i].simd_lt(other.0[i])))
    }
    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(each!(i => mask.0[i].select(yes.0[i], no.0[i])))
    }
}

/// A vector of numbers, or one vector in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct V3<R>(pub R, pub R, pub R);

impl<R: Real> V3<R> {
    #[inline(always)]
    pub(super) fn dot(self, o: Self) -> R {
        self.0 * o.0 + self.1 * o.1 + self.2 * o.2
    }

    #[inline(always)]
    pub(super) fn cross(self, o: Self) -> Self {
        Self(self.1 * o.2 - self.2 * o.1, self.2 * o.0 - self.0 * o.2, self.0 * o.1 - self.1 * o.0)
    }
}

impl<R: Real> Add for V3<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, o: Self) -> Self {
        Self(self.0 + o.0, self.1 + o.1, self.2 + o.2)
    }
}

impl<R: Real> Sub for V3<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, o: Self) -> Self {
        Self(self.0 - o.0, self.1 - o.1, self.2 - o.2)
    }
}

impl<R: Real> Mul<R> for V3<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        Self(self.0 * factor, self.1 * factor, self.2 * factor)
    }
}
