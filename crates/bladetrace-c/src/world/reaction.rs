//! Taking events one at a time, and changing the world at their instant.

use std::mem::MaybeUninit;

use bladetrace::{ColliderId, World};

use super::collider::collider_of;
use super::event::{BltEvent, BltEventKind};
use super::{BltCollider, BltColliderId, BltWorld, change};
use crate::math::BltBool;
use crate::shape::BltShape;
use crate::sized::{check, read, write};
use crate::status::{BltError, BltStatus};

/// Advances towards the time `end` as far as the next event, and stands at its instant. Once the
/// step is over, the kind is `BLT_EVENT_NONE`; until then, pass the same `end`. Whatever you change
/// takes effect there, so a kill or a hit-stop has the same result at any frame rate. Only poses,
/// saving and shifting the origin must wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_next_event(
    world: *mut BltWorld,
    end: f64,
    out: *mut BltEvent,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let advance = |world: &mut World| {
        // An event that could not be handed over would be lost.
        unsafe { check(out, 1, "BltEvent") }?;
        let none = BltEvent::blank(BltEventKind::BLT_EVENT_NONE, end);
        unsafe { write(out, world.next_event(end)?.as_ref().map_or(none, BltEvent::from)) }
    };
    unsafe { change(world, error, advance) }
}

/// Makes the hit, block or clash that `blt_world_next_event` has just given count for nothing. The
/// swing goes on through that collider, and can still hit its owner's others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_reject(
    world: *mut BltWorld,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    unsafe { change(world, error, |world| Ok(world.reject()?)) }
}

/// Makes a collider and its whole body stand still for some seconds. Root, layers and swings then
/// go on from where they stopped, so hold your own animation at the event's time for as long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_hit_stop(
    world: *mut BltWorld,
    id: BltColliderId,
    seconds: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    unsafe { change(world, error, |world| Ok(world.hit_stop(id, seconds)?)) }
}

/// Makes a collider touchable or not from an exact time on, wherever the steps fall. It replaces
/// what was set for that time or later.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_enabled_at(
    world: *mut BltWorld,
    id: BltColliderId,
    time: f64,
    enabled: BltBool,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    unsafe { change(world, error, |world| Ok(world.set_enabled_at(id, time, enabled != 0)?)) }
}

/// Gives a collider another shape, other settings, or both; a null `shape`, `collider` or name
/// stays as it is. Its role and path cannot change, nor its side apart from its body's. It keeps
/// its id, its past and its place on hit lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_change(
    world: *mut BltWorld,
    id: BltColliderId,
    shape: Option<&BltShape>,
    collider: *const BltCollider,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    let replace = |world: &mut World| {
        let old = world.collider(id)?;
        let settings = if collider.is_null() { old.into() } else { unsafe { read(collider) }? };
        let new =
            unsafe { collider_of(shape.map_or(old.get_shape(), |shape| &shape.0), settings) }?;
        let new = match old.get_name() {
            Some(name) if settings.name.is_null() => new.name(name),
            _ => new,
        };
        Ok(world.change(id, new)?)
    };
    unsafe { change(world, error, replace) }
}
