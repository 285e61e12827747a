//! The swings that are under way or still to come.

use std::mem::MaybeUninit;

use bladetrace::{ColliderId, Error, LiveSwing, SwingId, World};

use super::event::BltParty;
use super::swing::BltSwingId;
use super::{BltColliderId, BltWorld, change, reading};
use crate::pointers::{answer, copy_out};
use crate::sized::{list_out, size_prefixed};
use crate::status::{BltError, BltStatus, Result, guard};

/// A swing that is under way or still to come. Start from `blt_default_live_swing()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltLiveSwing {
    pub size: u32,
    /// How many hits it has landed.
    pub hits: u32,
    /// The swing.
    pub id: BltSwingId,
    /// Its `user`.
    pub user: u64,
    /// The weapon that it was asked of.
    pub weapon: BltParty,
    /// When it is live, as things stand.
    pub times: BltTimes,
    /// Its own view delay, or its body's.
    pub view_delay: f64,
}
size_prefixed!(BltLiveSwing);

impl From<LiveSwing<'_>> for BltLiveSwing {
    fn from(swing: LiveSwing) -> Self {
        Self {
            size: 0,
            hits: swing.hits(),
            id: swing.id().to_bits(),
            user: swing.rules().get_user(),
            weapon: Some(swing.weapon()).into(),
            times: BltTimes { start: swing.times().start, end: swing.times().end },
            view_delay: swing.view_delay(),
        }
    }
}

/// A stretch of world time.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltTimes {
    pub start: f64,
    pub end: f64,
}

fn find(world: &World, id: BltSwingId) -> Result<LiveSwing<'_>> {
    Ok(world.swings().find(|swing| swing.id().to_bits() == id).ok_or(Error::SwingOver)?)
}

/// Lists the swings that are under way or still to come. A window's is listed from the step in
/// which it opens. Start the buffer's first element from `blt_default_live_swing()`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_swings(
    world: Option<&BltWorld>,
    buffer: *mut BltLiveSwing,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || unsafe {
        list_out(reading(world)?.swings().map(BltLiveSwing::from), buffer, capacity, count)
    })
}

/// Lists the owners that a swing now passes through, having hit or been told to ignore them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_spent_owners(
    world: Option<&BltWorld>,
    swing: BltSwingId,
    buffer: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let owners: Vec<_> = find(&*reading(world)?, swing)?.spent_owners().collect();
        unsafe { copy_out(&owners, buffer, capacity, count) }
    })
}

/// The same for single colliders: blockers, weapons, and hurtboxes that have no owner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_spent_colliders(
    world: Option<&BltWorld>,
    swing: BltSwingId,
    buffer: *mut BltColliderId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let world = reading(world)?;
        let ids: Vec<_> = find(&world, swing)?.spent_colliders().map(ColliderId::to_bits).collect();
        unsafe { copy_out(&ids, buffer, capacity, count) }
    })
}

/// When a weapon's next hit window opens and closes, as things stand. If none is to come, both
/// times are infinite.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_next_window(
    world: Option<&BltWorld>,
    weapon: BltColliderId,
    out: Option<&mut MaybeUninit<BltTimes>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let window = reading(world)?.next_window(ColliderId::from_bits(weapon))?;
        let times = window.unwrap_or(f64::INFINITY..f64::INFINITY);
        Ok(BltTimes { start: times.start, end: times.end })
    })
}

/// Moves a swing's end, and keeps its hit list. A time that has passed counts as now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_swing_end(
    world: *mut BltWorld,
    swing: BltSwingId,
    end: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let swing = SwingId::from_bits(swing);
    unsafe { change(world, error, |world| Ok(world.set_swing_end(swing, end)?)) }
}

/// Changes a swing's view delay, and keeps its hit list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_swing_delay(
    world: *mut BltWorld,
    swing: BltSwingId,
    seconds: f64,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let swing = SwingId::from_bits(swing);
    unsafe { change(world, error, |world| Ok(world.set_swing_delay(swing, seconds)?)) }
}
