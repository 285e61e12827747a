//! A weight at some instants, from lines that are each a value at the anchor and its slope.

use crate::math::{Instants, Share};
use crate::motion::Slices;

#[derive(Clone, Copy)]
pub(super) enum Weight<R> {
    None,
    Part(Share<R>),
    Full,
}

impl<R: Instants> Weight<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn line(slices: &Slices<R>, line: [f64; 2]) -> Self {
        Self::product(slices, line, [1.0, 0.0])
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn product(slices: &Slices<R>, a: [f64; 2], b: [f64; 2]) -> Self {
        if (a[0] <= 0.0 && a[1] == 0.0) || (b[0] <= 0.0 && b[1] == 0.0) {
            return Self::None;
        } else if a[0] * b[0] >= 1.0 && a[1] == 0.0 && b[1] == 0.0 {
            return Self::Full;
        }
        let value = along(slices, a).fraction() * along(slices, b).fraction();
        Self::part(value, (a[1].abs() + b[1].abs()) * slices.half)
    }

    /// One line over another.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn ratio(
        slices: &Slices<R>,
        part: [f64; 2],
        whole @ [total, slope]: [f64; 2],
    ) -> Self {
        let change = (part[1] * total - part[0] * slope).abs();
        // Shares that rise from nothing together, or fall to it, would give zero over zero.
        if slope != 0.0 && change <= 1e-12 * slope.abs() {
            return Self::line(slices, [part[1] / slope, 0.0]);
        } else if slope == 0.0 {
            return Self::line(slices, part.map(|x| x / total));
        }
        let least = total.min(total + slope * slices.seconds).max(1e-12);
        let value = along(slices, part) / along(slices, whole).greater(slices.later.all(1e-300));
        let rounding = f64::from(0.01 * R::ERROR) * total / least;
        Self::part(value.fraction(), change / (least * least) * slices.half + rounding)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn part(value: R, slack: f64) -> Self {
        Self::Part(Share { value, slack: value.all(slack.min(1.0)) })
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn scaled(self, like: R, factor: f64) -> Self {
        match self {
            _ if factor == 1.0 => self,
            Self::Part(Share { value, slack }) if factor > 0.0 => {
                Self::Part(Share { value: value * like.all(factor), slack })
            }
            Self::Full if factor > 0.0 => Self::part(like.all(factor), 0.0),
            _ => Self::None,
        }
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn along<R: Instants>(slices: &Slices<R>, [value, slope]: [f64; 2]) -> R {
    slices.later.all(value) + slices.later.all(slope) * slices.later
}
