//! A curve at some instants.
//!
//! A sample is a weighted sum of the few keys that the instants lie among. What depends only on the key
//! times is worked out once, as a [`Reading`], for all the curves of a clip that share those.

use std::ops::Range;

use glam::{DQuat, DVec3, DVec4};
use smallvec::SmallVec;

use super::cursor::Cursor;
use super::curve::{Curve, Interpolation, angle_bound};
use crate::math::{ANY_ANGLE, Instants, Real, Rotation, V3, Vector, slerp_weights};
use crate::motion::Slices;

/// For each way from one key to the next, how far along it each instant is.
pub(super) type Intervals<R> = SmallVec<[R; 24]>;

/// Where some instants lie among a list of key times.
#[derive(Clone)]
pub(super) struct Reading {
    pub cursor: Cursor,
    /// The key that the cursor has passed, and the first of those that count.
    held: usize,
    first: usize,
    /// Its places in a list of intervals.
    pub intervals: Range<usize>,
    /// Half a slice, in the curve's time.
    half: f64,
}

impl Reading {
    /// It does not reach across two keys at one time, since looks are cut there.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn new<R: Instants>(
        times: &[f64],
        cursor: Cursor,
        slices: &Slices<R>,
        intervals: &mut Intervals<R>,
    ) -> Self {
        let (rank, far) = (cursor.rank(times), cursor.anchor + cursor.speed * slices.seconds);
        let (held, last_key) = (rank.saturating_sub(1), times.len().saturating_sub(1));
        let (mut first, mut last) = (held, rank.min(last_key));
        while first > 0 && times[first] > far && times[first - 1] < times[first] {
            first -= 1;
        }
        while last < last_key && times[last] < far && times[last] < times[last + 1] {
            last += 1;
        }
        let (start, like) = (intervals.len(), slices.later);
        for key in first..last {
            let per_second = (times[key + 1] - times[key]).recip().min(f64::MAX);
            let rate = like.all((cursor.speed * per_second).clamp(-1e30, 1e30));
            let share = like.all((cursor.anchor - times[key]) * per_second) + rate * slices.later;
            intervals.push(share.fraction());
        }
        let half = slices.half * cursor.speed.abs();
        Self { cursor, held, first, intervals: start..intervals.len(), half }
    }
}

/// A key of a linear rotation in f32, on the same side as the one before, with the way to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TurnKey {
    value: [f32; 4],
    way: [f32; 4],
    /// How fast it turns, and by what angle the chord may be off where it stands for the arc.
    pace: f32,
    stray: f32,
}

/// Along the chords between keys that [`Curve::turn_keys`] made. It has no branch, root or division.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn rotation_of_keys<R: Instants>(
    like: R,
    keys: &[TurnKey],
    (reading, intervals): (&Reading, &[R]),
) -> Rotation<R> {
    let (keys, half) = (&keys[reading.first..], reading.half as f32);
    let ([x, y, z, w], mut slack) = (keys[0].value, 0.0);
    let (mut axis, mut w) =
        (V3(like.constant(x), like.constant(y), like.constant(z)), like.constant(w));
    for (&TurnKey { way: [x, y, z, s], pace, stray, .. }, &share) in keys.iter().zip(intervals) {
        axis = axis + V3(like.constant(x), like.constant(y), like.constant(z)) * share;
        (w, slack) = (w + like.constant(s) * share, (pace * half + stray).greater(slack));
    }
    let sum = Rotation { axis, w, slack: like.constant(slack.lesser(ANY_ANGLE)) };
    // One of Newton's steps takes it nearly to a unit.
    sum.times(like.constant(1.5) - sum.dot(&sum).times(0.5))
}

impl<const N: usize> Curve<N> {
    /// Component by component, with the slack of a vector.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn components<R: Instants>(&self, like: R, (reading, intervals): (&Reading, &[R])) -> [R; N] {
        let (interpolation, zero) = (self.parts().0, like.constant(0.0));
        let is_step = interpolation == Interpolation::Step;
        let (start, mut values) =
            (self.value(if is_step { reading.held } else { reading.first }), [zero; N]);
        for i in 0..N {
            values[i] = like.all(start[i]);
        }
        for (key, &u) in (reading.first..).zip(intervals).filter(|_| !is_step) {
            if interpolation == Interpolation::Linear {
                let (from, to) = (self.value(key), self.value(key + 1));
                for i in 0..N {
                    values[i] = values[i] + like.all(to[i] - from[i]) * u;
                }
                continue;
            }
            let ([a, b, c, d], rest) = (self.controls(key), like.constant(1.0) - u);
            for i in 0..N {
                let inner = like.all(b[i] - a[i]) * rest + like.all(c[i] - a[i]) * u;
                values[i] =
                    values[i] + (inner * rest.times(3.0) + like.all(d[i] - a[i]) * u * u) * u;
            }
        }
        values
    }

    /// How far it can move or turn in half a slice.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn slack(&self, reading: &Reading) -> f64 {
        let paces = &self.paces()[reading.first..][..reading.intervals.len()];
        f64::from(paces.iter().fold(0.0, |most: f32, &pace| pace.greater(most))) * reading.half
    }
}

impl Curve<3> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn vector<R: Instants>(&self, like: R, read: (&Reading, &[R])) -> Vector<R> {
        let ([x, y, z], [low, high]) = (self.components(like, read), self.range().map(DVec3::from));
        let rounding = f64::from(0.25 * R::ERROR) * high.max(-low).max_element();
        let slack = self.slack(read.0) + rounding;
        Vector { value: V3(x, y, z), slack: like.all(slack) }
    }

    pub(super) fn vector_at(&self, cursor: Cursor) -> DVec3 {
        let intervals = &mut Intervals::new();
        let reading = Reading::new(self.key_times(), cursor, &Slices::at(0.0), intervals);
        self.vector(0.0, (&reading, intervals)).value.glam()
    }
}

impl Curve<4> {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn rotation<R: Instants>(
        &self,
        like: R,
        read @ (reading, _): (&Reading, &[R]),
    ) -> Rotation<R> {
        let held = Rotation::still(like, self.unit(reading.held));
        match self.parts().0 {
            Interpolation::Step => held,
            Interpolation::Linear => {
                let (mut from, mut carried) = (self.unit(reading.first), like.constant(1.0));
                let mut sum = Rotation::still(like, DQuat::from_array([0.0; 4]));
                for (key, &share) in (reading.first + 1..).zip(read.1) {
                    let to = beside(from, self.unit(key));
                    let [own, next] = slerp_weights(share, like.all(from.dot(to) - 1.0));
                    sum = sum.plus(
                        Rotation::still(like, from).times(carried + own - like.constant(1.0)),
                    );
                    (from, carried) = (to, next);
                }
                let slack = like.all(self.slack(reading).min(ANY_ANGLE.into()));
                Rotation { slack, ..sum.plus(Rotation::still(like, from).times(carried)) }
            }
            Interpolation::Cubic => {
                let [x, y, z, w] = self.components(like, read);
                let sum = Rotation { axis: V3(x, y, z), w, ..held };
                let [low, high] = self.range().map(DVec4::from);
                let rounding = like.all(f64::from(R::ERROR) * high.max(-low).max_element());
                let length = sum.dot(&sum).sqrt();
                let slack = like.all(self.slack(reading)) + rounding / length;
                // A cubic from `q` to `-q` passes through zero, where it has no direction.
                let (is_sound, unit) = (like.constant(0.0).below(length), sum.normalized());
                Rotation {
                    axis: V3::select(is_sound, unit.axis, held.axis),
                    w: R::select(is_sound, unit.w, held.w),
                    slack: slack.lesser(like.constant(ANY_ANGLE)),
                }
            }
        }
    }

    pub(super) fn rotation_at(&self, cursor: Cursor) -> DQuat {
        let intervals = &mut Intervals::new();
        let reading = Reading::new(self.key_times(), cursor, &Slices::at(0.0), intervals);
        self.rotation(0.0, (&reading, intervals)).glam()
    }

    /// All the keys of a linear curve that moves. Any other has none.
    pub(super) fn turn_keys(&self) -> Box<[TurnKey]> {
        let count =
            if self.parts().0 == Interpolation::Linear { self.key_times().len() } else { 0 };
        let mut coming = self.unit(0);
        let key = |key: usize| {
            let (from, has_next) = (coming, key + 1 < count);
            coming = if has_next { beside(from, self.unit(key + 1)) } else { from };
            // Nlerp strays from slerp by at most θ³/200, and Newton's step leaves the chord's middle short.
            let (angle, sag) = (angle_bound(from, coming), 0.5 * (1.0 - from.dot(coming)));
            TurnKey {
                value: from.as_quat().to_array(),
                way: (coming - from).to_array().map(|x| x as f32),
                pace: if has_next { self.paces()[key] } else { 0.0 },
                stray: (angle * angle * angle / 200.0 + 4.0 * sag * sag) as f32,
            }
        };
        (0..count).map(key).collect()
    }
}

/// The same rotation as `to`, on the side of `from`.
#[inline]
fn beside(from: DQuat, to: DQuat) -> DQuat {
    if from.dot(to) < 0.0 { -to } else { to }
}
