//! How far time can safely advance: the bound that every search rests on.
//!
//! Two convex shapes are apart while some plane has every corner of one above every corner of the
//! other by more than their radii. The plane's normal is `n + τ·m` after a time τ. Any `m` across
//! `n` gives a true bound; one that follows the contact gives long steps. `docs/internals/proof.md` has
//! the derivation.

use crate::math::Real;

/// Steps aim this share of the stopping gap short of touching, where sharp shapes have no normal.
pub(super) const SHORT: f64 = 0.25;

/// A plane that turns at a steady rate, between two shapes whose radii add up to `radius`.
pub(super) struct Plane<R> {
    radius: R,
    growth: R,
    /// Half the most that the normal lengthens within the horizon.
    half_length: R,
    /// What that lengthening adds to the radius, per τ².
    swelling: R,
    /// The longest step.
    pub horizon: R,
}

/// How one corner of the weapon stands to one corner of the target.
pub(super) struct CornerPair<R> {
    /// `n·p`, for the offset `p` between them.
    pub height: R,
    /// `n·p' + m·p`.
    pub rate: R,
    /// `m·p'`.
    pub swerve: R,
    /// The most that `|p''|` can be.
    pub acceleration: R,
}

impl<R: Real> Plane<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new(turn_squared: R, radius: R, growth: R) -> Self {
        let widest = radius.greater(radius + growth);
        let half = radius.constant(0.5);
        Self {
            radius,
            growth,
            // √(1 + x) is at most 1 + x/2, and at most 1.5 within the horizon.
            half_length: (half + turn_squared.times(0.25)).lesser(half.constant(0.75)),
            swelling: half * turn_squared * widest,
            horizon: half.constant(1.1) / turn_squared.sqrt(),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn gap(&self, height: R) -> R {
        height - self.radius
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn bend(&self, acceleration: R, swerve: R) -> R {
        acceleration * self.half_length - swerve
    }

    /// What each of the [`CornerPair`]' numbers, in their order, adds to the bound after a time.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn weights(&self, time: R) -> [R; 4] {
        let square = time * time;
        [time.constant(1.0), time, square, time.constant(0.0) - square * self.half_length]
    }

    /// The first root of `gap + rate·τ − bend·τ²`, which stays below the corners' true gap.
    /// It is infinite if there is none. The gap must be positive.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn safe_time(&self, corners: CornerPair<R>) -> R {
        let (gap, rate) = (self.gap(corners.height), corners.rate - self.growth);
        let bend = self.bend(corners.acceleration, corners.swerve) + self.swelling;
        let bend = bend.greater(gap.constant(0.0));
        // The subtraction cancels for corners that part, so the root is rounded up beforehand.
        let root = (rate * rate.times(1.000_001) + bend * gap.times(4.0)).sqrt();
        (gap + gap) / (root - rate)
    }
}

/// How much to mind a fast turn of the plane, against an edge that tilts into it.
///
/// The turn is chosen to minimise the sum of `1/τ²` over everything that can end a step.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn reluctance<R: Real>(gap: R, radius: R) -> R {
    (gap + radius.times(0.5)) / gap
}
