use std::f64::consts::LN_2;

use super::Interpolate;
use super::components::Components;
use super::damp::ARRIVED;
use super::kind::Kind;
use super::value::ToKind;
use crate::Error;

type Gap<T> = <<T as Interpolate>::Kind as Kind>::Gap;

/// A critically damped spring: it follows a target with no jump in velocity, and does not ring.
///
/// Each update is the exact solution, so it is stable for any `dt`, and for a target that stands
/// still, any cut of the same time gives the same value. From rest it never overshoots; thrown at
/// the target, it may cross it once. It comes to rest exactly on the target.
///
/// ```
/// use bladetrace::interp::Spring;
///
/// let mut zoom = Spring::new(1.0_f32);
/// for _ in 0..60 {
///     zoom.update(2.0, 1.0 / 60.0, 0.1)?;
/// }
/// assert!(zoom.value() > 1.999 && zoom.velocity() > 0.0);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[doc(alias("CriticallyDampedSmoothing", "SmoothDamp"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring<T: Interpolate> {
    target: T,
    /// Kept apart from the target, so that it shrinks however coarsely `T` rounds their sum.
    gap: Gap<T>,
    velocity: Gap<T>,
}

impl<T: Interpolate> Spring<T> {
    /// A spring at rest at `value`.
    pub fn new(value: T) -> Self {
        let zero = Gap::<T>::from_components(|_| 0.0);
        Self { target: value, gap: zero, velocity: zero }
    }

    /// The same spring, moving at `velocity`.
    #[must_use]
    pub fn with_velocity(self, velocity: T::Velocity) -> Self {
        Self { velocity: velocity.cast(), ..self }
    }

    /// Where the spring is.
    pub fn value(&self) -> T {
        if self.gap.all_components(|component| component == 0.0) {
            return self.target;
        }
        self.target.to_kind().displaced(self.gap).cast()
    }

    /// How much the value changes in a second.
    pub fn velocity(&self) -> T::Velocity {
        self.velocity.cast()
    }

    /// Pulls towards `target` for `dt` seconds, and returns the new value.
    ///
    /// The spring's angular frequency is 2 ln 2 / `half_life`, so it trails a moving target by as
    /// much as [`damp`](super::damp) does. As it must first gather speed, 59.7% of a gap is left
    /// after one half-life from rest.
    ///
    /// A `dt` of zero or less changes nothing. Otherwise, a half-life of zero or less arrives at once.
    ///
    /// # Errors
    ///
    /// If an argument, or what the spring was made with, is not finite, or the result overflows.
    pub fn update(
        &mut self,
        target: T,
        dt: impl Into<f64>,
        half_life: impl Into<f64>,
    ) -> Result<T, Error> {
        let dt = dt.into().check_finite("the time step")?;
        let half_life = half_life.into().check_finite("the half-life")?;
        target.check_finite("the target")?;
        self.target.check_finite("the spring's value")?;
        self.velocity.check_finite("the spring's velocity")?;
        if dt > 0.0 {
            let next = self.pulled(target, dt, half_life).unwrap_or_else(|| Self::new(target));
            next.value().check_finite("the result")?;
            next.velocity().check_finite("the result")?;
            *self = next;
        }
        Ok(self.value())
    }

    /// The spring after `dt`, or `None` if it has come to rest.
    fn pulled(&self, target: T, dt: f64, half_life: f64) -> Option<Self> {
        let frequency = 2.0 * LN_2 / half_life;
        let decay = libm::exp(-frequency * dt);
        if half_life <= 0.0 || decay == 0.0 {
            return None;
        }
        let start = if target == self.target {
            self.gap
        } else {
            self.target.to_kind().displaced(self.gap).gap_from(target.to_kind())
        };
        let drift = |i| (self.velocity.component(i) + frequency * start.component(i)) * dt;
        let gap = Gap::<T>::from_components(|i| (start.component(i) + drift(i)) * decay);
        let velocity = Gap::<T>::from_components(|i| {
            (self.velocity.component(i) - frequency * drift(i)) * decay
        });
        let at_rest = gap.all_components(|gap| gap.abs() < ARRIVED)
            && velocity.all_components(|speed| speed.abs() < ARRIVED * frequency);
        (!at_rest).then_some(Self { target, gap, velocity })
    }
}
