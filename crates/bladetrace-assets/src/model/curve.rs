//! Keyed values, and the ways to go between them.

use std::sync::Arc;

use glam::{DQuat, DVec3, DVec4};

use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Interpolation {
    Step,
    /// Slerp, for a rotation.
    Linear,
    /// Hermite. Each key has three values: the tangent in, the value, and the tangent out.
    Cubic,
}

/// A vector (`N` = 3) or a rotation (`N` = 4) over time. Two keys at one time make a jump.
#[derive(Clone, Debug)]
pub(crate) struct Curve<const N: usize> {
    times: Arc<[f64]>,
    values: Arc<[[f64; N]]>,
    interpolation: Interpolation,
}

impl<const N: usize> Curve<N> {
    pub(crate) fn new(
        times: Arc<[f64]>,
        mut values: Vec<[f64; N]>,
        interpolation: Interpolation,
    ) -> Result<Self, Error> {
        let per_key = if interpolation == Interpolation::Cubic { 3 } else { 1 };
        if times.is_empty() || values.len() != times.len() * per_key {
            let (times, values) = (times.len(), values.len());
            let cause = format!("{times} key times have {values} values, not {per_key} each");
            return Err(Error::invalid(cause));
        }
        let mut previous = f64::NEG_INFINITY;
        for (key, (&time, values)) in times.iter().zip(values.chunks_mut(per_key)).enumerate() {
            let fault = |cause: &str| Err(Error::invalid(format!("key {key} {cause}")));
            if !time.is_finite() || !values.as_flattened().iter().all(|x| x.is_finite()) {
                return fault("has a number that is not finite");
            }
            if time < std::mem::replace(&mut previous, time) {
                return fault("is earlier than the key before it");
            }
            if N == 4 {
                let length = values[per_key / 2].iter().map(|x| x * x).sum::<f64>().sqrt();
                if !length.is_normal() {
                    return fault("has a rotation of no length");
                }
                // Quantised rotations are only nearly of unit length, and slerp needs them to be.
                if per_key == 1 {
                    values[0] = values[0].map(|x| x / length);
                }
            }
        }
        // Exporters key every property of every bone, and most never change.
        if per_key == 1 && values.iter().all(|value| *value == values[0]) {
            return Ok(Self { times: [0.0].into(), values: [values[0]].into(), interpolation });
        }
        Ok(Self { times, values: values.into(), interpolation })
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

    fn value(&self, key: usize) -> [f64; N] {
        self.values[if self.interpolation == Interpolation::Cubic { 3 * key + 1 } else { key }]
    }

    fn sample(&self, time: f64, blend: impl Fn([f64; N], [f64; N], f64) -> [f64; N]) -> [f64; N] {
        let next = self.times.partition_point(|&key| key <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return self.value(key);
        }
        let span = self.times[next] - self.times[key];
        let u = (time - self.times[key]) / span;
        let (from, to) = (self.value(key), self.value(next));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear => blend(from, to, u),
            Interpolation::Cubic => {
                let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
                let (v, eased) = (1.0 - u, u * u * (3.0 - 2.0 * u));
                std::array::from_fn(|i| {
                    let bend = span * u * v * (v * leaving[i] - u * arriving[i]);
                    from[i] + eased * (to[i] - from[i]) + bend
                })
            }
        }
    }
}

impl Curve<3> {
    /// No component ever has a greater magnitude.
    pub(super) fn bound(&self) -> f64 {
        let largest = self.values.as_flattened().iter().fold(0.0, |most, x| x.abs().max(most));
        let overshoot = match (self.interpolation, &*self.times) {
            (Interpolation::Cubic, [first, .., last]) => {
                let tangents = self.values.chunks(3).flat_map(|key| [key[0], key[2]]).flatten();
                tangents.fold(0.0, |most, x| x.abs().max(most)) * (last - first) / 4.0
            }
            _ => 0.0,
        };
        largest + overshoot
    }

    pub(super) fn vector(&self, time: f64) -> DVec3 {
        self.sample(time, |a, b, u| std::array::from_fn(|i| a[i] + u * (b[i] - a[i]))).into()
    }
}

impl Curve<4> {
    pub(super) fn rotation(&self, time: f64) -> DQuat {
        // A cubic from `q` to `-q` passes through zero, where it has no direction.
        DQuat::from_vec4(DVec4::from(self.sample(time, slerp)).normalize_or(DVec4::W))
    }
}

/// Slerp on the short arc, times a positive number that normalising removes.
fn slerp(from: [f64; 4], to: [f64; 4], u: f64) -> [f64; 4] {
    let (from, to) = (DVec4::from(from), DVec4::from(to));
    let cosine = from.dot(to);
    let to = if cosine < 0.0 { -to } else { to };
    // So close together, the chord and the arc differ by less than rounding does.
    if cosine.abs() > 1.0 - 1e-12 {
        return (from + (to - from) * u).into();
    }
    let angle = libm::acos(cosine.abs());
    (from * libm::sin((1.0 - u) * angle) + to * libm::sin(u * angle)).into()
}
