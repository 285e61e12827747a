//! What the mixer needs of a translation, a rotation or a scale.

use glam::{DQuat, DVec3};

use super::channel::Property;
use super::clip::Keyed;
use super::cursor::Cursor;
use super::curve::Curve;
use super::joint::Joint;
use super::mix::Mix;
use super::reading::{Intervals, Reading, TurnKey, rotation_of_keys};
use crate::math::{Instants, Rotation, Share, Vector};
use crate::motion::Slices;

/// A clip's place at some instants.
#[derive(Clone, Copy)]
pub(super) struct Lookup<'a, R> {
    pub slices: &'a Slices<R>,
    /// Among the clip's own key times, which most of its curves have.
    pub read: (&'a Reading, &'a [R]),
}

/// The value of a property at some instants.
pub(super) trait Value<R: Instants>: Copy {
    fn of(like: R, joint: &Joint, property: Property) -> Self;
    /// What must be added to that for [`Self::nothing`].
    fn undoing(like: R, joint: &Joint, property: Property) -> Self;
    /// What an additive layer adds at no weight.
    fn nothing(like: R) -> Self;
    fn sample(keyed: &Keyed, property: Property, lookup: Lookup<R>) -> Self;
    /// What a turn adds, if anything.
    fn turn(turn: &Curve<4>, anchor: f64, slices: &Slices<R>) -> Option<Self>;
    fn blend(self, to: Self, share: Share<R>, mix: Mix) -> Self;
    /// Moves and scales add up. The second rotation acts first.
    fn sum(self, second: Self) -> Self;
    /// What must be added to it for [`Self::nothing`].
    fn reversed(self) -> Self;

    /// Whether the short arc to another leads to its negative, at the first instant.
    fn is_opposed_to(&self, _: &Self) -> bool {
        false
    }
}

impl Joint {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn vector(&self, property: Property) -> DVec3 {
        if property == Property::Scale { self.scale } else { self.translation }
    }
}

impl<R: Instants> Value<R> for Vector<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn of(like: R, joint: &Joint, property: Property) -> Self {
        Self::still(like, joint.vector(property))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn undoing(like: R, joint: &Joint, property: Property) -> Self {
        Self::still(like, -joint.vector(property))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn nothing(like: R) -> Self {
        Self::still(like, DVec3::ZERO)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sample(keyed: &Keyed, property: Property, Lookup { slices, read }: Lookup<R>) -> Self {
        let curves = &keyed.curves;
        match if property == Property::Scale { &curves.scale } else { &curves.translation } {
            Some(curve) if keyed.shares_times[property as usize] => {
                curve.vector(slices.later, read)
            }
            Some(curve) if curve.is_moving() => vector_on_own_times(curve, read.0.cursor, slices),
            _ => Self::of(slices.later, &keyed.first, property),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn turn(_: &Curve<4>, _: f64, _: &Slices<R>) -> Option<Self> {
        None
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, to: Self, share: Share<R>, _: Mix) -> Self {
        self.between(to, share)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum(self, second: Self) -> Self {
        self.plus(second)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reversed(self) -> Self {
        Self { value: self.value * self.slack.constant(-1.0), ..self }
    }
}

impl<R: Instants> Value<R> for Rotation<R> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn of(like: R, joint: &Joint, _: Property) -> Self {
        Self::still(like, joint.rotation)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn undoing(like: R, joint: &Joint, _: Property) -> Self {
        Self::still(like, joint.rotation.conjugate())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn nothing(like: R) -> Self {
        Self::still(like, DQuat::IDENTITY)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sample(keyed: &Keyed, property: Property, Lookup { slices, read }: Lookup<R>) -> Self {
        let is_shared = keyed.shares_times[Property::Rotation as usize];
        match &keyed.curves.rotation {
            _ if is_shared && R::ERROR > 0.0 && !keyed.turn_keys.is_empty() => {
                rotation_of_keys(slices.later, &keyed.turn_keys, read)
            }
            Some(curve) if curve.is_moving() => any_rotation(
                (curve, &keyed.turn_keys),
                (read.0.cursor, slices),
                is_shared.then_some(read),
            ),
            _ => Self::of(slices.later, &keyed.first, property),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn turn(turn: &Curve<4>, anchor: f64, slices: &Slices<R>) -> Option<Self> {
        Some(any_rotation((turn, &[]), (Cursor::at(anchor), slices), None))
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn blend(self, to: Self, share: Share<R>, mix: Mix) -> Self {
        self.between(to, share, mix == Mix::Slerp)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn sum(self, second: Self) -> Self {
        self.after(second)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn reversed(self) -> Self {
        Self { w: self.w.constant(0.0) - self.w, ..self }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn is_opposed_to(&self, other: &Self) -> bool {
        self.dot(other).lane(0) < 0.0
    }
}

#[inline(never)]
fn vector_on_own_times<R: Instants>(
    curve: &Curve<3>,
    cursor: Cursor,
    slices: &Slices<R>,
) -> Vector<R> {
    slices.later.vectorize(
        #[cfg_attr(not(unoptimized), inline(always))]
        || {
            let intervals = &mut Intervals::new();
            let reading = Reading::new(curve.key_times(), cursor, slices, intervals);
            curve.vector(slices.later, (&reading, intervals))
        },
    )
}

/// With no `read`, the curve is on key times of its own.
#[inline(never)]
fn any_rotation<R: Instants>(
    (curve, keys): (&Curve<4>, &[TurnKey]),
    (cursor, slices): (Cursor, &Slices<R>),
    read: Option<(&Reading, &[R])>,
) -> Rotation<R> {
    slices.later.vectorize(
        #[cfg_attr(not(unoptimized), inline(always))]
        || {
            let (mut intervals, own) = (Intervals::new(), &mut None);
            let read = match read {
                Some(read) => read,
                None => {
                    let reading = Reading::new(curve.key_times(), cursor, slices, &mut intervals);
                    (&*own.insert(reading), &intervals[..])
                }
            };
            match R::ERROR > 0.0 && !keys.is_empty() {
                true => rotation_of_keys(slices.later, keys, read),
                false => curve.rotation(slices.later, read),
            }
        },
    )
}
