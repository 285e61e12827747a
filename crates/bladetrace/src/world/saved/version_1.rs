//! From version 1 of a saved world, which had only free colliders, to version 2.

use super::format::{Bodies, Body, Member, World};
use crate::motion::NEVER;

pub(super) fn migrate(old: World<u64>) -> (World, Bodies) {
    let (starts, first) = (&old.step_starts, old.first_step);
    let member = |old: Member<u64>| {
        let Member { id, collider, is_placed, trail, enabled, plays, heads_backwards, windows } =
            old;
        let (enabled, plays) = (timed(enabled, starts, first), timed(plays, starts, first));
        Member { id, collider, is_placed, trail, enabled, plays, heads_backwards, windows }
    };
    let bodies = Bodies {
        slots: (0..)
            .zip(&old.slots)
            .map(|(i, slot)| slot.as_ref().map(|_| Body::Free(i)))
            .collect(),
        free_slots: old.free_slots.clone(),
        ..Bodies::default()
    };
    let world = World {
        slots: old.slots.into_iter().map(|slot| slot.map(member)).collect(),
        departed: old.departed.into_iter().map(|(gone, time)| (member(gone), time)).collect(),
        tolerance: old.tolerance,
        history: old.history,
        record: old.record,
        step_starts: old.step_starts,
        first_step: old.first_step,
        oldest_needed_step: old.oldest_needed_step,
        tracks: old.tracks,
        free_slots: old.free_slots,
        colliders_added: old.colliders_added,
        swings: old.swings,
        swings_begun: old.swings_begun,
        unreported: old.unreported,
        records: old.records,
    };
    (world, bodies)
}

/// Of the changes from before the first remembered step, only the last matters. A step that is still
/// to come gets a time that the reader refuses.
fn timed<T>(mut changes: Vec<(u64, T)>, starts: &[f64], first: u64) -> Vec<(f64, T)> {
    changes.drain(..changes.partition_point(|&(step, _)| step < first).saturating_sub(1));
    let time = |step: u64| match step.checked_sub(first).map(usize::try_from) {
        None => -NEVER,
        Some(place) => place.ok().and_then(|place| starts.get(place)).copied().unwrap_or(NEVER),
    };
    changes.into_iter().map(|(step, value)| (time(step), value)).collect()
}
