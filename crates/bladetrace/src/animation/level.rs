//! A layer's weight or a clip's share, over time.

use std::sync::Arc;

use super::curve::Curve;
use crate::error::{Error, within};
use crate::motion::NEVER;

/// Nearly all are steady, and then need no memory of their own.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Level {
    Steady(f64),
    /// It is linear, and does change.
    Keyed(Arc<Curve<1>>),
}

impl From<Curve<1>> for Level {
    fn from(curve: Curve<1>) -> Self {
        if curve.is_moving() {
            Self::Keyed(curve.into())
        } else {
            Self::Steady(curve.range()[0][0])
        }
    }
}

impl Level {
    /// Its value at a time, and its slope.
    #[inline]
    pub(crate) fn line(&self, time: f64) -> [f64; 2] {
        match self {
            Self::Steady(value) => [*value, 0.0],
            Self::Keyed(curve) => curve.line(time),
        }
    }

    #[inline]
    pub(crate) fn key_times(&self) -> &[f64] {
        if let Self::Keyed(curve) = self { curve.key_times() } else { &[] }
    }

    /// The first stretch of time from `time` on in which it is above zero.
    pub(super) fn above_zero_from(&self, time: f64) -> [f64; 2] {
        match self {
            Self::Steady(value) => [if *value > 0.0 { time } else { NEVER }, NEVER],
            Self::Keyed(curve) => curve.above_zero_from(time),
        }
    }

    pub(super) fn check(&self, what: &'static str, most: f64) -> Result<(), Error> {
        self.range().iter().try_for_each(|&value| within(what, value, 0.0, most).map(drop))
    }

    /// Goes from what it is at the first time to `to` at the second.
    pub(super) fn ramp(
        &self,
        what: &'static str,
        to: f64,
        [now, end]: [f64; 2],
    ) -> Result<Self, Error> {
        let (from, to) =
            (self.line(now)[0].clamp(0.0, self.range()[1]), within(what, to, f64::MIN, f64::MAX)?);
        Curve::linear(what, [(now, [from]), (end, [to])]).map(Self::from)
    }

    fn range(&self) -> [f64; 2] {
        match self {
            Self::Steady(value) => [*value; 2],
            Self::Keyed(curve) => curve.range().map(|[value]| value),
        }
    }
}
