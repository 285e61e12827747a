//! The rules of each kind of value. Unreal gives each its own snap distance and edge cases.

mod color;
mod number;
mod pose;
mod quaternion;
mod rotator;
mod vector;

use super::components::Components;

/// Unreal's two tolerances are `f32` even where it compares `f64`.
const SMALL: f64 = 1e-8_f32 as f64;
const KINDA_SMALL: f64 = 1e-4_f32 as f64;

#[doc(hidden)]
pub trait Kind: Components {
    /// A difference of two values, which can be scaled and added.
    type Gap: Components;

    /// The shortest way from `origin` to this value.
    #[inline]
    fn gap_from(self, origin: Self) -> Self::Gap {
        Self::Gap::from_components(|index| self.component(index) - origin.component(index))
    }

    /// The value that lies `gap` from this one.
    #[inline]
    fn displaced(self, gap: Self::Gap) -> Self {
        Self::from_components(|index| self.component(index) + gap.component(index))
    }

    /// Of the ways to write this value, the one whose components are nearest to `other`'s.
    #[inline]
    fn written_like(self, _other: Self) -> Self {
        self
    }

    /// The value `fraction` of the way to `to`, which is not limited to 0..=1.
    #[inline]
    fn blend(self, to: Self, fraction: f64) -> Self {
        Self::from_components(|index| {
            let from = self.component(index);
            from + fraction * (to.component(index) - from)
        })
    }

    fn interp_to(self, target: Self, dt: f64, speed: f64) -> Self;
}

#[doc(hidden)]
pub trait ConstantRate: Kind {
    fn interp_constant_to(self, target: Self, dt: f64, speed: f64) -> Self;
}

/// Unreal's Clamp. Unlike std's, it gives `low` for reversed bounds and `high` for NaN.
#[inline]
pub(super) fn clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    let capped = if value < high { value } else { high };
    if capped < low { low } else { capped }
}

/// Speed times time. For everything but plain numbers, Unreal multiplies them in `f32`.
#[inline]
pub(super) fn stride(dt: f64, speed: f64) -> f64 {
    f64::from(dt as f32 * speed as f32)
}

/// The share of the gap that one proportional step covers.
#[inline]
fn share(dt: f64, speed: f64) -> f64 {
    clamp(stride(dt, speed), 0.0, 1.0)
}
