//! Paths and keyed motions.

use std::mem::MaybeUninit;

use bladetrace::{Key, Motion, Path, Vec3};

use crate::math::{BltBool, BltPose, BltVec3, finite};
use crate::pointers::{answer, choose, create, given};
use crate::sized::{read_all, size_prefixed};
use crate::status::{BltError, BltStatus, Result};

/// How a pose is guessed between two known ones. Two poses cannot reveal a turn of over 180 degrees.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltPath {
    /// A screw, bent by the pose before. It adds no delay, and is the best guess for live poses.
    BLT_PATH_CURVE = 0,
    /// A steady turn about one axis with a steady slide along it. Exact about a fixed pivot.
    BLT_PATH_SCREW = 1,
    /// A straight line for the position, slerp for the rotation.
    BLT_PATH_LINEAR = 2,
    /// The Unreal recipe, for ports. It bulges towards the cross product of its travel and `up`.
    BLT_PATH_BEZIER = 3,
}

pub unsafe fn path_of(path: MaybeUninit<BltPath>, up: BltVec3) -> Result<Path> {
    let paths = [Path::Curve, Path::Screw, Path::Linear, Path::Bezier { up: up.into() }];
    unsafe { choose(path, "BltPath", &paths) }
}

pub fn path_and_up(path: Path) -> (BltPath, BltVec3) {
    match path {
        Path::Curve => (BltPath::BLT_PATH_CURVE, Vec3::Z.into()),
        Path::Screw => (BltPath::BLT_PATH_SCREW, Vec3::Z.into()),
        Path::Linear => (BltPath::BLT_PATH_LINEAR, Vec3::Z.into()),
        Path::Bezier { up } => (BltPath::BLT_PATH_BEZIER, up.into()),
        other => unreachable!("{other:?} has no C value"),
    }
}

/// A pose at a time. Start from `blt_default_key()`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct BltKey {
    pub size: u32,
    /// The pose before holds until `time` and then jumps here. Nothing is swept.
    pub teleport: BltBool,
    /// In seconds.
    pub time: f64,
    /// The pose then.
    pub pose: BltPose,
}
size_prefixed!(BltKey);

/// Poses in time, joined by a path and held at both ends. It never changes.
pub struct BltMotion(pub Motion);

/// Makes a motion from one or more keys in time order. Only `BLT_PATH_BEZIER` reads `up`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_motion_create(
    keys: *const BltKey,
    key_count: usize,
    path: MaybeUninit<BltPath>,
    up: BltVec3,
    out: Option<&mut MaybeUninit<Box<BltMotion>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let convert = |key: BltKey| {
        let make = if key.teleport == 0 { Key::new } else { Key::teleport };
        Ok(make(key.time, key.pose.into()))
    };
    create(out, error, || {
        let keys = unsafe { read_all(keys, key_count, "keys", convert) }?;
        Ok(BltMotion(Motion::new(keys, unsafe { path_of(path, up) }?)?))
    })
}

/// The pose at a time.
#[unsafe(no_mangle)]
pub extern "C" fn blt_motion_pose_at(
    motion: Option<&BltMotion>,
    time: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(motion, "motion")?.0.pose_at(finite(time, "the time")?).into()))
}

/// Destroys a motion. Colliders that follow it carry on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_motion_destroy(motion: Option<Box<BltMotion>>) {
    drop(motion);
}
