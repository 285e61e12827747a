//! The fields that differ between the versions of a saved world. Only the newest is ever written.

use serde::{Deserialize, Deserializer, Serialize};

use crate::motion::NEVER;
use crate::world::store::Ticks;

/// A field that version 1 lacks. There it has its default.
#[derive(Default, Serialize)]
pub(super) struct Added<T, const V: u32>(pub T);

impl<'de, T: Default + Deserialize<'de>, const V: u32> Deserialize<'de> for Added<T, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if V == 1 { Ok(Self::default()) } else { T::deserialize(deserializer).map(Self) }
    }
}

/// When a change was made. Version 1 has the number of its step.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub(super) enum When<const V: u32> {
    Step(u64),
    Time(f64),
}

impl<'de, const V: u32> Deserialize<'de> for When<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match V {
            1 => u64::deserialize(deserializer).map(Self::Step),
            _ => f64::deserialize(deserializer).map(Self::Time),
        }
    }
}

/// Of the changes from before the first remembered step, only the last matters. A step that is still
/// to come gets a time that the reader refuses.
pub(super) fn timed<T, const V: u32>(changes: Vec<(When<V>, T)>, ticks: &Ticks) -> Vec<(f64, T)> {
    let is_old = |when: &When<V>| matches!(*when, When::Step(step) if step < ticks.first);
    let replaced = changes.partition_point(|(when, _)| is_old(when)).saturating_sub(1);
    let time = |when| match when {
        When::Time(time) => time,
        When::Step(_) if is_old(&when) => -NEVER,
        When::Step(step) => ticks.start(step).unwrap_or(f64::NAN),
    };
    changes.into_iter().skip(replaced).map(|(when, value)| (time(when), value)).collect()
}
