//! Unreal's Move Component To.

use std::mem::MaybeUninit;

use bladetrace::interp::{Move, MoveTo};
use bladetrace::{ColliderId, Pose, World};

use crate::math::{BltBool, BltPose, BltQuat, BltRotator, BltVec3, finite};
use crate::pointers::{answer, create, given, offer};
use crate::sized::{read, size_prefixed};
use crate::status::{BltError, BltStatus, guard};
use crate::track::{BltBakeSettings, BltTrack, baker_of};
use crate::world::{BltColliderId, BltWorld, change};

/// Unreal's Move Component To: a pose, relative to its parent, that reaches targets in given times.
pub struct BltMoveTo(MoveTo);

/// Where a `BltMoveTo` is to go, and how. Start from `blt_default_move()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltMove {
    pub size: u32,
    /// Starts slowly.
    pub ease_in: BltBool,
    /// Ends slowly.
    pub ease_out: BltBool,
    /// Turns by slerp. Otherwise pitch, yaw and roll are blended apart, which takes Z as up.
    pub shortest_path: BltBool,
    /// In seconds; 0.2 by default.
    pub duration: f64,
    /// Where it ends, relative to the parent.
    pub position: BltVec3,
    /// How it ends up turned; not at all by default.
    pub rotation: BltQuat,
    /// In place of `rotation` if `use_rotator` is set, for a pitch of 90 degrees or more.
    pub rotator: BltRotator,
    /// Whether `rotator` counts, and `rotation` does not.
    pub use_rotator: BltBool,
    pub reserved: u32,
}
size_prefixed!(BltMove);

impl Default for BltMove {
    fn default() -> Self {
        let BltPose { position, rotation, .. } = BltPose::default();
        Self {
            size: 0,
            ease_in: 0,
            ease_out: 0,
            shortest_path: 0,
            duration: 0.2,
            position,
            rotation,
            rotator: BltRotator::default(),
            use_rotator: 0,
            reserved: 0,
        }
    }
}

impl From<BltMove> for Move {
    fn from(from: BltMove) -> Self {
        let to = match from.use_rotator {
            0 => Self::to(Pose::new(from.position, from.rotation)),
            _ => Self::to_rotator(from.position, from.rotator.into()),
        };
        let eased = to.over(from.duration).ease_in(from.ease_in != 0).ease_out(from.ease_out != 0);
        eased.shortest_path(from.shortest_path != 0)
    }
}

/// Makes a `BltMoveTo` that stands idle at `pose`.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_create(
    pose: Option<&BltPose>,
    out: Option<&mut MaybeUninit<Box<BltMoveTo>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltMoveTo(MoveTo::new((*given(pose, "pose")?).into())?)))
}

/// Makes a copy, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_clone(
    move_to: Option<&BltMoveTo>,
    out: Option<&mut MaybeUninit<Box<BltMoveTo>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltMoveTo(given(move_to, "move_to")?.0)))
}

/// The node's Move input. If a move is running, only the target and the duration are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_move_to_start(
    move_to: Option<&mut BltMoveTo>,
    request: *const BltMove,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || Ok(given(move_to, "move_to")?.0.start(unsafe { read(request) }?.into())?))
}

/// The node's Stop input: halts in place. The next update still reports completion.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_stop(
    move_to: Option<&mut BltMoveTo>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || given(move_to, "move_to").map(|move_to| move_to.0.stop()))
}

/// The node's Return input: heads back to where the move began, in the time that it has run.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_go_back(
    move_to: Option<&mut BltMoveTo>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || given(move_to, "move_to").map(|move_to| move_to.0.go_back()))
}

/// Lets `dt` seconds pass. `completed`, which may be null, is whether the node's Completed fires.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_update(
    move_to: Option<&mut BltMoveTo>,
    dt: f64,
    completed: Option<&mut MaybeUninit<BltBool>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        offer(completed, given(move_to, "move_to")?.0.update(dt)?.into());
        Ok(())
    })
}

/// The present pose, relative to the parent.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_pose(
    move_to: Option<&BltMoveTo>,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(move_to, "move_to")?.0.pose().into()))
}

/// The pose that `seconds` more would bring, if no other input came.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_pose_after(
    move_to: Option<&BltMoveTo>,
    seconds: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        Ok(given(move_to, "move_to")?.0.pose_after(finite(seconds, "the time")?).into())
    })
}

/// The seconds until it stands still: zero when idle or stopped.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_time_left(
    move_to: Option<&BltMoveTo>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(move_to, "move_to")?.0.time_left()))
}

/// Makes a collider follow the rest of the move along its true path; the collider's pose is then
/// that of the parent. Call it after each start, stop or go-back, not every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_move_to_drive(
    move_to: Option<&BltMoveTo>,
    world: *mut BltWorld,
    id: BltColliderId,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    let drive = |world: &mut World| Ok(given(move_to, "move_to")?.0.drive(world, id)?);
    unsafe { change(world, error, drive) }
}

/// The rest of the move as a track, for a query or for many colliders to share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_move_to_bake(
    move_to: Option<&BltMoveTo>,
    settings: *const BltBakeSettings,
    out: Option<&mut MaybeUninit<Box<BltTrack>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        Ok(BltTrack(given(move_to, "move_to")?.0.bake(unsafe { baker_of(settings) }?)?))
    })
}

/// Destroys a `BltMoveTo`. Colliders that it drives carry on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_move_to_destroy(move_to: Option<Box<BltMoveTo>>) {
    drop(move_to);
}
