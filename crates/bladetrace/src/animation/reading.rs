//! A curve at some instants.
//!
//! A sample is a weighted sum of the few keys that the instants lie among. What depends only on the key
//! times is worked out once, as a [`Reading`], for all the curves of a clip that share those.

use std::ops::Range;

use glam::{DQuat, DVec3, DVec4};
use smallvec::SmallVec;

use super::cursor::Cursor;
use super::curve::{Curve, Interpolation};
use crate::math::{ANY_ANGLE, Instants, Rotation, V3, Vector, slerp_weights};
use crate::motion::Slices;

/// From one key to the next.
#[derive(Clone, Copy)]
pub(super) struct Interval<R> {
    /// How far along it each instant is.
    share: R,
    /// For each end, the factors of the first two terms of [`slerp_weights`].
    terms: [[R; 2]; 2],
}

pub(super) type Intervals<R> = SmallVec<[Interval<R>; 16]>;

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
    #[inline(always)]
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
            let (share, one) = (share.fraction(), like.constant(1.0));
            let mut terms = [[one - share; 2], [share; 2]];
            for [first, second] in &mut terms {
                let square = *first * *first;
                *first = (*first * (square - one)).times(1.0 / 3.0);
                *second = (*first * (square - one.constant(4.0))).times(0.1);
            }
            intervals.push(Interval { share, terms });
        }
        let half = slices.half * cursor.speed.abs();
        Self { cursor, held, first, intervals: start..intervals.len(), half }
    }
}

/// A key of a linear rotation, on the same side as the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TurnKey<T> {
    value: [T; 4],
    /// Its product with the next, less 1; and how fast it turns on the way there.
    drop: T,
    pace: T,
}

impl TurnKey<f32> {
    #[inline(always)]
    fn widened(&self) -> TurnKey<f64> {
        TurnKey { value: self.value.map(f64::from), drop: self.drop.into(), pace: self.pace.into() }
    }
}

/// Sums the keys that `next_key` gives, one more than there are intervals.
#[inline(always)]
fn slerped<R: Instants>(
    like: R,
    (reading, intervals): (&Reading, &[Interval<R>]),
    mut next_key: impl FnMut() -> TurnKey<f64>,
) -> Rotation<R> {
    let (mut key, mut carried, mut pace) = (next_key(), like.constant(1.0), 0.0);
    let mut sum = Rotation::still(like, DQuat::from_array([0.0; 4]));
    for &Interval { share, terms: [from, to] } in intervals {
        let (drop, ratio) = (like.all(key.drop), -0.5 * key.drop as f32);
        let [own, next] = if ratio * ratio * ratio <= R::NEGLIGIBLE && R::ERROR > 0.0 {
            [drop * (from[0] + drop * from[1]) - share, drop * (to[0] + drop * to[1]) + share]
        } else {
            let [own, next] = slerp_weights(share, drop);
            [own - like.constant(1.0), next]
        };
        sum = sum.plus(Rotation::still(like, DQuat::from_array(key.value)).times(carried + own));
        (pace, carried) = (if key.pace > pace { key.pace } else { pace }, next);
        key = next_key();
    }
    let sum = sum.plus(Rotation::still(like, DQuat::from_array(key.value)).times(carried));
    Rotation {
        slack: (like.all(pace) * like.all(reading.half)).lesser(like.constant(ANY_ANGLE)),
        ..sum
    }
}

/// From keys that [`Curve::turn_keys`] made beforehand.
#[inline(always)]
pub(super) fn rotation_of_keys<R: Instants>(
    like: R,
    keys: &[TurnKey<f32>],
    read @ (reading, intervals): (&Reading, &[Interval<R>]),
) -> Rotation<R> {
    let (keys, mut next) = (&keys[reading.first..=reading.first + intervals.len()], 0);
    slerped(
        like,
        read,
        #[inline(always)]
        || {
            next += 1;
            keys[next - 1].widened()
        },
    )
}

impl<const N: usize> Curve<N> {
    /// Component by component, with the slack of a vector.
    #[inline(always)]
    fn components<R: Instants>(
        &self,
        like: R,
        (reading, intervals): (&Reading, &[Interval<R>]),
    ) -> [R; N] {
        let (interpolation, zero) = (self.parts().0, like.constant(0.0));
        let is_step = interpolation == Interpolation::Step;
        let (start, mut values) =
            (self.value(if is_step { reading.held } else { reading.first }), [zero; N]);
        for i in 0..N {
            values[i] = like.all(start[i]);
        }
        for (key, &Interval { share: u, .. }) in
            (reading.first..).zip(intervals).filter(|_| !is_step)
        {
            let [a, b, c, d] = self.controls(key);
            let rest = like.constant(1.0) - u;
            for i in 0..N {
                let mut way = like.all(d[i] - a[i]) * u;
                if interpolation == Interpolation::Cubic {
                    let inner = like.all(b[i] - a[i]) * rest + like.all(c[i] - a[i]) * u;
                    way = (inner * rest.times(3.0) + way * u) * u;
                }
                values[i] = values[i] + way;
            }
        }
        values
    }

    /// The greatest of some pace over a reading, times half a slice.
    fn slack(reading: &Reading, pace: impl Fn(usize) -> f64) -> f64 {
        let keys = reading.first..reading.first + reading.intervals.len();
        if reading.half > 0.0 { keys.map(pace).fold(0.0, f64::max) * reading.half } else { 0.0 }
    }
}

impl Curve<3> {
    #[inline(always)]
    pub(super) fn vector<R: Instants>(
        &self,
        like: R,
        read: (&Reading, &[Interval<R>]),
    ) -> Vector<R> {
        let ([x, y, z], [low, high]) = (self.components(like, read), self.range().map(DVec3::from));
        let rounding = f64::from(0.25 * R::ERROR) * high.max(-low).max_element();
        let slack = Self::slack(read.0, |key| self.pace(key)) + rounding;
        Vector { value: V3(x, y, z), slack: like.all(slack) }
    }

    pub(super) fn vector_at(&self, cursor: Cursor) -> DVec3 {
        let intervals = &mut Intervals::new();
        let reading = Reading::new(self.key_times(), cursor, &Slices::at(0.0), intervals);
        self.vector(0.0, (&reading, intervals)).value.glam()
    }
}

impl Curve<4> {
    #[inline(always)]
    pub(super) fn rotation<R: Instants>(
        &self,
        like: R,
        read @ (reading, _): (&Reading, &[Interval<R>]),
    ) -> Rotation<R> {
        let held = Rotation::still(like, self.unit(reading.held));
        match self.parts().0 {
            Interpolation::Step => held,
            Interpolation::Linear => {
                slerped(like, read, self.keys_from(reading.first, reading.half > 0.0))
            }
            Interpolation::Cubic => {
                let [x, y, z, w] = self.components(like, read);
                let sum = Rotation { axis: V3(x, y, z), w, ..held };
                let [low, high] = self.range().map(DVec4::from);
                let rounding = like.all(f64::from(R::ERROR) * high.max(-low).max_element());
                let length = sum.dot(&sum).sqrt();
                let slack =
                    like.all(Self::slack(reading, |key| self.turn_pace(key))) + rounding / length;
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

    /// All the keys of a linear curve that moves, in f32. Any other has none.
    pub(super) fn turn_keys(&self) -> Box<[TurnKey<f32>]> {
        let is_linear = self.parts().0 == Interpolation::Linear;
        let narrowed = |TurnKey { value, drop, pace }: TurnKey<f64>| TurnKey {
            value: value.map(|x| x as f32),
            drop: drop as f32,
            pace: pace.min(1e30) as f32,
        };
        let keys = std::iter::repeat_with(self.keys_from(0, true));
        keys.take(if is_linear { self.key_times().len() } else { 0 }).map(narrowed).collect()
    }

    #[inline]
    fn keys_from(&self, mut key: usize, has_paces: bool) -> impl FnMut() -> TurnKey<f64> {
        let mut coming = self.unit(key);
        move || {
            let (value, has_next) = (coming, key + 1 < self.key_times().len());
            let next = if has_next { self.unit(key + 1) } else { value };
            let (cos, pace) =
                (value.dot(next), if has_next && has_paces { self.turn_pace(key) } else { 0.0 });
            (coming, key) = (if cos < 0.0 { -next } else { next }, key + 1);
            TurnKey { value: value.to_array(), drop: cos.abs() - 1.0, pace }
        }
    }
}
