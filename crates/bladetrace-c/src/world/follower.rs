//! Following an engine's own player.

use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{BodyId, Follower, Layer, Report, World};

use super::{BltBodyId, BltWorld, change, reading};
use crate::layer::{BltLayer, BltWeightKey, layer_of};
use crate::math::{BLT_AUTO, BltBool, unless_auto};
use crate::pointers::{answer, create, given, offer, slice};
use crate::sized::{read_all, size_prefixed};
use crate::status::{BltError, BltStatus, Result};

/// The first of the slots that followers play in. A game's own layers go below them, or above.
pub const BLT_FOLLOWER_SLOTS_START: u32 = 0x4000_0000;
/// The first slot above those.
pub const BLT_FOLLOWER_SLOTS_END: u32 = 0x8000_0000;
const _: () = assert!(
    Follower::SLOTS.start == BLT_FOLLOWER_SLOTS_START
        && Follower::SLOTS.end == BLT_FOLLOWER_SLOTS_END
);

/// Has a body play what an engine plays, from one report for each clip and frame. It sweeps through
/// loops and small corrections, and tells those from a seek, which is not swept, and from a restart,
/// which hits anew. Use it from one thread at a time.
pub struct BltFollower(Follower);

/// Where one of an engine's clips is at the end of a frame. Start from `blt_report()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltReport {
    pub size: u32,
    pub reserved: u32,
    /// It tells the clip from the player's others, and stays the same from frame to frame.
    pub id: u64,
    /// That one clip, with its mask, its rules, how it blends and whether it loops. The layer's own
    /// times, speed, weights and fades are not used.
    pub layer: *const BltLayer,
    /// Its clip time.
    pub time: f64,
    /// If the engine knows: the clip time from which it played in this frame, after any seek.
    /// `BLT_AUTO` by default.
    pub from: f64,
    /// Clip seconds per second; 1 by default. It is 0 while the clip is paused, even if the game sets
    /// its time.
    pub speed: f64,
    /// 1 by default. That of an additive clip may be from -8 to 8.
    pub weight: f64,
    /// Optional: in place of `weight`, by the seconds since the frame began.
    pub weight_keys: *const BltWeightKey,
    /// How many `weight_keys` there are.
    pub weight_key_count: usize,
    /// If the engine knows: the game has started it anew, however little its time has changed.
    pub restarted: BltBool,
    /// The game has gone on to another clip, so this one only fades out, and its hit windows are over.
    pub leaving: BltBool,
}
size_prefixed!(BltReport);

impl Default for BltReport {
    fn default() -> Self {
        Self {
            size: 0,
            reserved: 0,
            id: 0,
            layer: null(),
            time: 0.0,
            from: BLT_AUTO,
            speed: 1.0,
            weight: 1.0,
            weight_keys: null(),
            weight_key_count: 0,
            restarted: 0,
            leaving: 0,
        }
    }
}

/// A report with what the core's borrows.
struct Owned(BltReport, Layer, Vec<(f64, f64)>);

impl Owned {
    unsafe fn read(own: BltReport) -> Result<Self> {
        let keys = unsafe { slice(own.weight_keys, own.weight_key_count, "weight_keys") }?;
        let keys = keys.iter().map(|key| (key.time, key.weight)).collect();
        Ok(Self(own, unsafe { layer_of(own.layer) }?, keys))
    }

    fn report(&self) -> Report<'_> {
        let Self(own, layer, keys) = self;
        Report::new(own.id, layer, own.time)
            .from(unless_auto(own.from))
            .speed(own.speed)
            .weight(own.weight)
            .weights(keys)
            .restarted(own.restarted != 0)
            .leaving(own.leaving != 0)
    }
}

/// Makes a follower for a body that has been spawned.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_create(
    body: BltBodyId,
    out: Option<&mut MaybeUninit<Box<BltFollower>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltFollower(Follower::new(BodyId::from_bits(body)))))
}

/// Makes a copy, to roll back along with a world.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_clone(
    follower: Option<&BltFollower>,
    out: Option<&mut MaybeUninit<Box<BltFollower>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltFollower(given(follower, "follower")?.0.clone())))
}

/// Its body.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_body(
    follower: Option<&BltFollower>,
    out: Option<&mut MaybeUninit<BltBodyId>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(follower, "follower")?.0.body().to_bits()))
}

/// For how many seconds the engine is to animate in the frame that ends at the world's time `end`.
/// That is what the body's clock gains, less what the engine is ahead after a hit-stop.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_seconds(
    follower: Option<&mut BltFollower>,
    world: Option<&BltWorld>,
    end: f64,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(follower, "follower")?.0.seconds(&*reading(world)?, end)?))
}

/// By how many seconds the engine is ahead, since a hit-stop began inside its last frame. Call it
/// only if you then put the engine back by as much, to show the very contact.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_rewind(
    follower: Option<&mut BltFollower>,
    world: Option<&BltWorld>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(follower, "follower")?.0.rewind(&*reading(world)?)?))
}

/// Has the body play from now until the world's time `end`, to where the reports say that the
/// engine's clips are then. They apply in their order, and a clip that is not among them has stopped.
/// `jumps`, which may be null, is whether the pose jumps: call `blt_world_clear_bone_poses` then,
/// before `blt_world_set_bones`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_follower_report(
    follower: Option<&mut BltFollower>,
    world: *mut BltWorld,
    end: f64,
    reports: *const BltReport,
    report_count: usize,
    jumps: Option<&mut MaybeUninit<BltBool>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let report = |world: &mut World| {
        let owned = unsafe { read_all(reports, report_count, "reports", |own| Owned::read(own)) }?;
        let reports: Vec<_> = owned.iter().map(Owned::report).collect();
        offer(jumps, given(follower, "follower")?.0.report(world, end, &reports)?.into());
        Ok(())
    };
    unsafe { change(world, error, report) }
}

/// Destroys a follower. Its body plays on as it was last told.
#[unsafe(no_mangle)]
pub extern "C" fn blt_follower_destroy(follower: Option<Box<BltFollower>>) {
    drop(follower);
}
