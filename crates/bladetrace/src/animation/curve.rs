//! Keyed values, and the ways to go between them.

use std::sync::Arc;

use glam::{DQuat, DVec4};

use super::cursor::Cursor;
use crate::error::{Error, count};
use crate::motion::NEVER;

/// How a [`Channel`](super::Channel) goes from one key to the next. These are glTF's three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each value and then jumps. Nothing is swept across a jump.
    Step,
    /// A straight line, or slerp for a rotation.
    Linear,
    /// Hermite. Each key has three values: the tangent in, the value, and the tangent out.
    /// Tangents are per second.
    Cubic,
}

/// A number, a vector or, with `N` = 4, a rotation over time. Two keys at one time make a jump.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve<const N: usize> {
    times: Arc<[f64]>,
    values: Arc<[[f64; N]]>,
    interpolation: Interpolation,
    /// The least and the greatest that each component can be.
    range: [[f64; N]; 2],
    /// From each key to the next, the most that the value moves or turns in a second.
    paces: Arc<[f32]>,
}

impl<const N: usize> Curve<N> {
    pub(crate) fn new(
        what: &'static str,
        interpolation: Interpolation,
        times: Arc<[f64]>,
        mut values: Vec<[f64; N]>,
    ) -> Result<Self, Error> {
        let per_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        if times.is_empty() {
            return Err(Error::NoKeys);
        }
        let needed = times.len() * per_key;
        count("the number of values for the key times", values.len(), needed, needed)?;
        let mut previous = f64::NEG_INFINITY;
        for (index, (&time, values)) in times.iter().zip(values.chunks_mut(per_key)).enumerate() {
            let fault = |cause| Err(Error::BadKey { what, index, cause });
            if !time.is_finite() || !values.as_flattened().iter().all(|x| x.is_finite()) {
                return fault("has a number that is not finite");
            }
            if time < std::mem::replace(&mut previous, time) {
                return fault("is earlier than the key before it");
            }
            if N == 4 {
                let length = length(values[per_key / 2]);
                if !length.is_normal() {
                    return fault("has a rotation of no length");
                }
                // What is a unit in f32 stays as it is, and so takes half the room in a file.
                if per_key == 1 && (length - 1.0).abs() > 2e-7 {
                    values[0] = values[0].map(|x| x / length);
                }
            }
        }
        // Exporters key every property of every bone, and most never change.
        let is_constant = per_key == 1 && values.iter().all(|value| *value == values[0]);
        let (times, values) = match is_constant {
            true => ([0.0].into(), [values[0]].into()),
            false => (times, values.into()),
        };
        let mut curve =
            Self { times, values, interpolation, range: [[0.0; N]; 2], paces: Arc::default() };
        let controls = (1..curve.times.len()).flat_map(|next| curve.controls(next - 1));
        curve.range = controls.fold([curve.value(0); 2], |[low, high], value| {
            let each = |of: [f64; N], pick: fn(f64, f64) -> f64| zip(of, value, pick);
            [each(low, f64::min), each(high, f64::max)]
        });
        if N > 1 && curve.is_moving() {
            let pace = |key| if N == 4 { curve.turn_pace(key) } else { curve.speed(key) };
            curve.paces = (0..curve.times.len() - 1)
                .map(|key| (1.000_001 * pace(key).min(1e30)) as f32)
                .collect();
        }
        Ok(curve)
    }

    pub(crate) fn linear(
        what: &'static str,
        keys: impl IntoIterator<Item = (f64, [f64; N])>,
    ) -> Result<Self, Error> {
        let (times, values): (Vec<_>, _) = keys.into_iter().unzip();
        Self::new(what, Interpolation::Linear, times.into(), values)
    }

    /// What [`Self::new`] makes it from.
    pub(crate) fn parts(&self) -> (Interpolation, &Arc<[f64]>, &[[f64; N]]) {
        (self.interpolation, &self.times, &self.values)
    }

    /// The same keys with other values. `change` is told whether it has a value or a tangent.
    pub(super) fn map(&self, change: impl Fn([f64; N], bool) -> [f64; N]) -> Result<Self, Error> {
        let is_value = |i: usize| self.interpolation != Interpolation::Cubic || i % 3 == 1;
        let values = self.values.iter().enumerate().map(|(i, &old)| change(old, is_value(i)));
        Self::new("a channel", self.interpolation, self.times.clone(), values.collect())
    }

    /// A scale that changes its sign from one key to the next is a mirror and no shrinking. So it holds
    /// the first, and then jumps.
    pub(super) fn with_mirrors_held(self) -> Result<Self, Error> {
        let flips = |key: usize| {
            let signs = zip(self.value(key - 1), self.value(key), |a, b| a * b);
            self.times[key - 1] < self.times[key] && signs.iter().any(|&sign| sign < 0.0)
        };
        if self.interpolation == Interpolation::Step || !(1..self.times.len()).any(flips) {
            return Ok(self);
        }
        let (mut times, mut values, per_key) =
            (Vec::new(), Vec::new(), self.values.len() / self.times.len());
        for (key, own) in self.values.chunks(per_key).enumerate() {
            if key > 0 && flips(key) {
                let (held, flat) = (self.value(key - 1), [0.0; N]);
                // The last value is the key itself, or its tangent out.
                values.pop();
                values.extend(if per_key == 1 {
                    vec![held; 2]
                } else {
                    vec![flat, flat, held, flat]
                });
                times.push(self.times[key]);
            }
            times.push(self.times[key]);
            values.extend(own);
        }
        Self::new("a scale", self.interpolation, times.into(), values)
    }

    pub(crate) fn range(&self) -> [[f64; N]; 2] {
        self.range
    }

    /// The times of the keys, unless the value never changes.
    pub(super) fn key_times(&self) -> &[f64] {
        if self.times.len() > 1 { &self.times } else { &[] }
    }

    pub(super) fn jump_times(&self) -> impl Iterator<Item = f64> {
        let is_step = self.interpolation == Interpolation::Step;
        let sudden = move |key: usize| is_step || self.times[key - 1] == self.times[key];
        let changes = move |key: usize| {
            let (from, to) = (self.value(key - 1), self.value(key));
            from != to && !(N == 4 && from == to.map(|x| -x))
        };
        let keys = (1..self.times.len()).filter(move |&key| sudden(key) && changes(key));
        keys.map(|key| self.times[key])
    }

    #[inline]
    pub(super) fn value(&self, key: usize) -> [f64; N] {
        self.values[if self.interpolation == Interpolation::Cubic { 3 * key + 1 } else { key }]
    }

    /// The Bézier control points from a key to the next. The curve stays among them.
    #[inline]
    pub(super) fn controls(&self, key: usize) -> [[f64; N]; 4] {
        let (from, to) = (self.value(key), self.value(key + 1));
        if self.interpolation != Interpolation::Cubic {
            return [from, from, to, to];
        }
        let third = (self.times[key + 1] - self.times[key]) / 3.0;
        let leaving = zip(from, self.values[3 * key + 2], |x, tangent| x + third * tangent);
        [from, leaving, zip(to, self.values[3 * key + 3], |x, tangent| x - third * tangent), to]
    }

    #[inline]
    pub(super) fn is_moving(&self) -> bool {
        self.times.len() > 1
    }

    /// What a key's way to the next is divided by for a pace. A jump has no pace.
    fn seconds_from(&self, key: usize) -> f64 {
        let seconds = self.times[key + 1] - self.times[key];
        if self.interpolation == Interpolation::Step || seconds == 0.0 {
            f64::INFINITY
        } else {
            seconds
        }
    }

    /// The most that the value moves in a second, from a key to the next.
    fn speed(&self, key: usize) -> f64 {
        let controls = self.controls(key);
        let steps = controls.windows(2).map(|pair| length(zip(pair[0], pair[1], |a, b| b - a)));
        let degree = if self.interpolation == Interpolation::Cubic { 3.0 } else { 1.0 };
        degree * steps.fold(0.0, f64::max) / self.seconds_from(key)
    }
}

impl Curve<1> {
    /// The value of a linear curve at the anchor, and its slope.
    #[inline]
    pub(super) fn line(&self, anchor: f64) -> [f64; 2] {
        let next = Cursor::at(anchor).rank(&self.times);
        let [from] = self.value(next.saturating_sub(1));
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return [from, 0.0];
        }
        let (since, way) = (self.times[next - 1], self.value(next)[0] - from);
        let per_second = (self.times[next] - since).recip().min(f64::MAX);
        [from + ((anchor - since) * per_second).min(1.0) * way, per_second * way]
    }

    /// The first stretch of time from `time` on in which a linear curve is above zero.
    pub(super) fn above_zero_from(&self, time: f64) -> [f64; 2] {
        let (next, last) = (Cursor::at(time).rank(&self.times), self.times.len() - 1);
        let is_above = |key: &usize| self.value(*key)[0] > 0.0;
        let Some(peak) = (next.saturating_sub(1)..=last).find(is_above) else { return [NEVER; 2] };
        let start = if peak > next { self.times[peak - 1] } else { time };
        [start, (peak..=last).find(|key| !is_above(key)).map_or(NEVER, |key| self.times[key])]
    }
}

impl<const N: usize> Curve<N> {
    #[inline]
    pub(super) fn paces(&self) -> &[f32] {
        &self.paces
    }

    /// The most that a rotation turns in a second, from a key to the next.
    fn turn_pace(&self, key: usize) -> f64 {
        if self.interpolation != Interpolation::Cubic {
            return angle_bound(self.unit(key), self.unit(key + 1)) / self.seconds_from(key);
        }
        // Normalising speeds it up by as much as it is short.
        let controls = self.controls(key).map(|control| DVec4::from_slice(&control));
        let middle = (controls[0] + controls[3]).normalize_or_zero();
        let shortest = controls.iter().map(|control| control.dot(middle)).fold(f64::MAX, f64::min);
        2.0 * self.speed(key) / shortest.max(1e-12)
    }

    /// One of Newton's steps takes a key from a unit in f32 to one in f64.
    #[inline]
    pub(super) fn unit(&self, key: usize) -> DQuat {
        if self.interpolation == Interpolation::Cubic {
            return DQuat::from_slice(&self.value(key)).normalize();
        }
        let nearly = DQuat::from_slice(&self.values[key]);
        nearly * (1.5 - 0.5 * nearly.length_squared())
    }
}

#[inline]
fn zip<const N: usize>(a: [f64; N], b: [f64; N], join: impl Fn(f64, f64) -> f64) -> [f64; N] {
    std::array::from_fn(|i| join(a[i], b[i]))
}

fn length<const N: usize>(value: [f64; N]) -> f64 {
    value.iter().map(|x| x * x).sum::<f64>().sqrt()
}

/// At least the angle of the turn between two unit rotations: `4·tan(θ/4)`.
pub(super) fn angle_bound(from: DQuat, to: DQuat) -> f64 {
    let (a, b) = ((to - from).length_squared(), (to + from).length_squared());
    4.0 * (a.min(b) / a.max(b)).sqrt()
}
