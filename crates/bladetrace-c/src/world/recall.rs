//! How things stood at a recorded time.

use std::mem::MaybeUninit;

use bladetrace::{BodyId, ColliderId, SwingId};

use super::swing::BltSwingId;
use super::{BltBodyId, BltColliderId, BltWorld, reading};
use crate::math::{BltBool, BltPose, BltVec3};
use crate::pointers::{answer, copy_out};
use crate::sized::{size_prefixed, write};
use crate::status::{BltError, BltStatus, guard};

/// A collider as the world recalls it. Start from `blt_default_recollection()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltRecollection {
    pub size: u32,
    /// Whether it could be touched: in the world, enabled, and neither dormant nor invulnerable.
    pub enabled: BltBool,
    /// Where its shape was. A pose cannot show shear.
    pub pose: BltPose,
    /// How many seconds earlier it really stood so.
    pub delay: f64,
}
size_prefixed!(BltRecollection);

/// The nearest points of two colliders. They are one point if the two touched.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltClosestPoints {
    pub weapon: BltVec3,
    pub target: BltVec3,
}

/// A slot that a body played in.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltSlotWeight {
    pub slot: u32,
    pub reserved: u32,
    /// That of its newest layer.
    pub weight: f64,
}

/// How a collider stood at a recorded time, even if it has been removed since. Unless `seen_by` is
/// 0, it is as that swing met it, under its view delay and frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_recall(
    world: Option<&BltWorld>,
    id: BltColliderId,
    time: f64,
    seen_by: BltSwingId,
    out: *mut BltRecollection,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let seen_by = (seen_by != 0).then_some(SwingId::from_bits(seen_by));
    guard(error, || {
        let then = reading(world)?.recall(ColliderId::from_bits(id), time, seen_by)?;
        let (enabled, pose) = (then.is_enabled.into(), then.transform.to_pose().into());
        unsafe { write(out, BltRecollection { size: 0, enabled, pose, delay: then.delay }) }
    })
}

/// The points of a swing's weapon and of a target that were nearest at a recorded time, such as
/// that of an explanation.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_closest_points(
    world: Option<&BltWorld>,
    swing: BltSwingId,
    target: BltColliderId,
    time: f64,
    out: Option<&mut MaybeUninit<BltClosestPoints>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let (swing, target) = (SwingId::from_bits(swing), ColliderId::from_bits(target));
    answer(out, error, || {
        let [weapon, target] = reading(world)?.closest_points(swing, target, time)?.map(Into::into);
        Ok(BltClosestPoints { weapon, target })
    })
}

/// Lists the slots that a body played in at a recorded time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_recall_layers(
    world: Option<&BltWorld>,
    body: BltBodyId,
    time: f64,
    buffer: *mut BltSlotWeight,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let slots = reading(world)?.recall_layers(BodyId::from_bits(body), time)?.into_iter();
        let slots = slots.map(|(slot, weight)| BltSlotWeight { slot, reserved: 0, weight });
        unsafe { copy_out(&slots.collect::<Vec<_>>(), buffer, capacity, count) }
    })
}
