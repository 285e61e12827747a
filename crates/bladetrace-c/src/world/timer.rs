//! Timers, and the notifies that are open.

use std::mem::MaybeUninit;

use bladetrace::BodyId;

use super::event::BltName;
use super::{BltBodyId, BltWorld, change, reading};
use crate::pointers::copy_out;
use crate::status::{BltError, BltStatus, guard};

/// Gives a `BLT_EVENT_TIMEOUT` after some seconds of a body's clock or, for a `body` of 0, of the
/// world's. It replaces that clock's timer with the same key. A body's timers wait through its
/// hit-stops, and go when it does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_timer(
    world: *mut BltWorld,
    body: BltBodyId,
    key: u64,
    seconds: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = (body != 0).then_some(BodyId::from_bits(body));
    unsafe { change(world, error, |world| Ok(world.set_timer(body, key, seconds)?)) }
}

/// Stops such a timer, if it runs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_stop_timer(
    world: *mut BltWorld,
    body: BltBodyId,
    key: u64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = (body != 0).then_some(BodyId::from_bits(body));
    unsafe { change(world, error, |world| Ok(world.set_timer(body, key, None)?)) }
}

/// Lists the spans whose beginning a body's clips have reported, and not yet their end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_open_notifies(
    world: Option<&BltWorld>,
    body: BltBodyId,
    buffer: *mut BltName,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    guard(error, || {
        let names: Vec<_> = reading(world)?.open_notifies(body)?.map(BltName::from).collect();
        unsafe { copy_out(&names, buffer, capacity, count) }
    })
}
