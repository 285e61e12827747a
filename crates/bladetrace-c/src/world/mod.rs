//! The combat world: making one, and stepping it.

mod body;
mod bones;
mod collider;
mod control;
mod event;
mod follower;
mod live;
mod probe;
mod projectile;
mod reaction;
mod slot;
mod swing;
mod timer;

mod draw;
mod explain;
mod recall;
mod recording;
mod rollback;

use std::mem::MaybeUninit;
use std::sync::{RwLock, RwLockReadGuard, TryLockError};

use bladetrace::World;

pub use body::{BltAttachment, BltBody, BltBodyId, attachment_of};
pub use bones::BltBoneLayout;
pub use collider::{BltCollider, BltColliderId, BltRole, BltStoppedBy};
pub use follower::BltReport;
pub use probe::BltProbe;
pub use projectile::BltProjectile;
pub use swing::{BltSwing, swing_of};
#[cfg(test)]
pub use {draw::*, event::*, explain::*, live::*, probe::BltTouch, recall::*, swing::BltIgnored};

use crate::math::{BltVec3, DEFAULT_TOLERANCE};
use crate::pointers::{answer, create, given, offer};
use crate::sized::{read_or_default, size_prefixed};
use crate::status::{BltError, BltStatus, Failure, Result, guard};

/// Bodies, colliders and swings, stepped once a frame. Worlds share nothing, so run one for each match.
// The lock is never waited for. It turns a race or a re-entry into an error, and remembers a panic.
pub struct BltWorld(RwLock<World>);

fn refusal<T>(error: TryLockError<T>) -> Failure {
    match error {
        TryLockError::WouldBlock => BltStatus::BLT_ERROR_BUSY
            .because("the world is in use by another thread, or by the call that is drawing it"),
        TryLockError::Poisoned(_) => BltStatus::BLT_ERROR_PANIC
            .because("an earlier fault in Bladetrace left this world unusable"),
    }
}

fn reading(world: Option<&BltWorld>) -> Result<RwLockReadGuard<'_, World>> {
    given(world, "world")?.0.try_read().map_err(refusal)
}

/// The body of a function that changes a world.
pub unsafe fn change(
    world: *mut BltWorld,
    error: Option<&mut MaybeUninit<BltError>>,
    body: impl FnOnce(&mut World) -> Result,
) -> BltStatus {
    guard(error, || {
        let world = given(unsafe { world.as_ref() }, "world")?;
        body(&mut *world.0.try_write().map_err(refusal)?)
    })
}

/// What is chosen once for a world. Start from `blt_default_world_settings()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltWorldSettings {
    pub size: u32,
    pub reserved: u32,
    /// In world units. The default of 0.001 is a millimetre in metres; for centimetres use 0.1.
    pub tolerance: f64,
    /// Seconds of past motion to keep for lag compensation: the longest `view_delay`, up to 60.
    pub history: f64,
    /// Seconds to keep for `blt_world_explain` and `blt_world_save_recording`.
    pub record: f64,
    /// The world's first time.
    pub start_time: f64,
}
size_prefixed!(BltWorldSettings);

impl Default for BltWorldSettings {
    fn default() -> Self {
        let tolerance = DEFAULT_TOLERANCE;
        Self { size: 0, reserved: 0, tolerance, history: 0.0, record: 0.0, start_time: 0.0 }
    }
}

/// Makes an empty world. `settings` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_create(
    settings: *const BltWorldSettings,
    out: Option<&mut MaybeUninit<Box<BltWorld>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let settings = unsafe { read_or_default(settings) }?;
        let builder = World::builder().tolerance(settings.tolerance).history(settings.history);
        Ok(BltWorld(
            builder.record(settings.record).start_time(settings.start_time).build()?.into(),
        ))
    })
}

/// Destroys a world.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_destroy(world: Option<Box<BltWorld>>) {
    drop(world);
}

/// Advances by `dt` seconds. `event_count`, which may be null, is how many events
/// `blt_world_events` now has. In a step of zero, nothing moves and no motion is lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_step(
    world: *mut BltWorld,
    dt: f64,
    event_count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let step = |world: &mut World| Ok(world.step(dt).map(|all| offer(event_count, all.len()))?);
    unsafe { change(world, error, step) }
}

/// As `blt_world_step`, but to a time. Unlike a sum of steps, this gathers no rounding.
/// It can also finish a step that `blt_world_next_event` began.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_step_to(
    world: *mut BltWorld,
    time: f64,
    event_count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let step =
        |world: &mut World| Ok(world.step_to(time).map(|all| offer(event_count, all.len()))?);
    unsafe { change(world, error, step) }
}

/// The time at which the last step ended, or that of the event at which the world stands.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_time(
    world: Option<&BltWorld>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(reading(world)?.time()))
}

/// The tolerance, in world units.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_tolerance(
    world: Option<&BltWorld>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(reading(world)?.tolerance()))
}

/// Makes this point the new origin. Everything moves by its negative, with its history and its
/// recording, and nothing is swept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_shift_origin(
    world: *mut BltWorld,
    origin: BltVec3,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    unsafe { change(world, error, |world| Ok(world.shift_origin(origin)?)) }
}

#[test]
fn a_world_that_panicked_is_refused_until_it_is_overwritten() {
    let (mut world, backup) = (BltWorld(World::new().into()), BltWorld(World::new().into()));
    let world = &raw mut world;
    unsafe {
        assert_eq!(change(world, None, |_| panic!()), BltStatus::BLT_ERROR_PANIC);
        assert_eq!(blt_world_step(world, 0.1, None, None), BltStatus::BLT_ERROR_PANIC);
        assert_eq!(rollback::blt_world_copy_from(world, Some(&backup), None), BltStatus::BLT_OK);
        assert_eq!(blt_world_step(world, 0.1, None, None), BltStatus::BLT_OK);
    }
}
