//! Unreal's Move Component To.

use std::mem::MaybeUninit;

use bladetrace::interp::{Move, MoveTo};
use bladetrace::{ColliderId, Pose, World};

use crate::math::{BltBool, BltPose, BltQuat, BltRotator, BltVec3, finite};
use crate::pointers::{answer, create, given, offer};
use crate::sized::{growable, read};
use crate::status::{BltError, BltStatus, guard};
use crate::track::{BltBake, BltTrack, baker_of};
use crate::world::{BltColliderId, BltWorld, change};

/// Unreal's Move Component To: a pose, relative to its parent, that reaches targets in given times.
pub struct BltMover(MoveTo);

/// Where a mover is to go, and how. Start from `blt_default_move()`.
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
    pub position: BltVec3,
    pub rotation: BltQuat,
    /// In place of `rotation` if `use_rotator` is set, for a pitch of 90 degrees or more.
    pub rotator: BltRotator,
    pub use_rotator: BltBool,
    pub reserved: u32,
}
growable!(BltMove);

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

/// Makes a mover that stands idle at `pose`.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_create(
    pose: Option<&BltPose>,
    out: Option<&mut MaybeUninit<Box<BltMover>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltMover(MoveTo::new((*given(pose, "pose")?).into())?)))
}

/// Makes a copy, for rollback.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_clone(
    mover: Option<&BltMover>,
    out: Option<&mut MaybeUninit<Box<BltMover>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltMover(given(mover, "mover")?.0)))
}

/// The node's Move input. If a move is running, only the target and the duration are new.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_mover_start(
    mover: Option<&mut BltMover>,
    request: *const BltMove,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || Ok(given(mover, "mover")?.0.start(unsafe { read(request) }?.into())?))
}

/// The node's Stop input: halts in place. The next update still reports completion.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_stop(
    mover: Option<&mut BltMover>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || given(mover, "mover").map(|mover| mover.0.stop()))
}

/// The node's Return input: heads back to where the move began, in the time that it has run.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_go_back(
    mover: Option<&mut BltMover>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || given(mover, "mover").map(|mover| mover.0.go_back()))
}

/// Lets `dt` seconds pass. `completed`, which may be null, is whether the node's Completed fires.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_update(
    mover: Option<&mut BltMover>,
    dt: f64,
    completed: Option<&mut MaybeUninit<BltBool>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        offer(completed, given(mover, "mover")?.0.update(dt)?.into());
        Ok(())
    })
}

/// The pose that `seconds` more would bring. With 0, the present pose.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_pose_after(
    mover: Option<&BltMover>,
    seconds: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let (mover, seconds) = (&given(mover, "mover")?.0, finite(seconds, "the time")?);
        Ok(if seconds == 0.0 { mover.pose() } else { mover.pose_after(seconds) }.into())
    })
}

/// The seconds until it stands still: zero when idle or stopped.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_time_left(
    mover: Option<&BltMover>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(mover, "mover")?.0.time_left()))
}

/// Makes a collider follow the rest of the move along its true path; the collider's pose is then
/// that of the parent. Call it after each start, stop or go-back, not every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_mover_drive(
    mover: Option<&BltMover>,
    world: *mut BltWorld,
    id: BltColliderId,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let id = ColliderId::from_bits(id);
    let drive = |world: &mut World| Ok(given(mover, "mover")?.0.drive(world, id)?);
    unsafe { change(world, error, drive) }
}

/// The rest of the move as a track, for a query or for many colliders to share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_from_mover(
    bake: *const BltBake,
    mover: Option<&BltMover>,
    out: Option<&mut MaybeUninit<Box<BltTrack>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(BltTrack(given(mover, "mover")?.0.bake(unsafe { baker_of(bake) }?)?)))
}

/// Destroys a mover. Colliders that it drives carry on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_mover_destroy(mover: Option<Box<BltMover>>) {
    drop(mover);
}
