//! Skeletons.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{Bone, ScaleInheritance, Skeleton};

use crate::math::BltPose;
use crate::pointers::{answer, choose, create, element, given, slice, terminated, text};
use crate::sized::{read_all, size_prefixed, write};
use crate::status::{BltError, BltStatus, Result, guard};

/// Named bones with their poses at rest. It never changes. A bone's number is its place in it.
pub struct BltSkeleton {
    pub skeleton: Skeleton,
    /// Each bone's zero-terminated name, and its pose at rest in the body's space.
    bones: Vec<(String, BltPose)>,
}

impl From<Skeleton> for BltSkeleton {
    fn from(skeleton: Skeleton) -> Self {
        let names = skeleton.bones().iter().map(|bone| terminated(bone.name()));
        let poses = skeleton.rest_pose().into_iter().map(|rest| rest.to_pose().into());
        Self { bones: names.zip(poses).collect(), skeleton }
    }
}

/// What a parent's scale does to a bone's axes.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes most of these")]
pub enum BltScaleInheritance {
    /// The matrices multiply, so an uneven scale shears the bones below it. Unity does this.
    BLT_SCALE_FULL = 0,
    /// The parent's scale acts along the bone's own axes, so there is no shear. Unreal does this.
    BLT_SCALE_PER_AXIS = 1,
    /// The parent's own scale does nothing: Maya's segment scale compensation.
    BLT_SCALE_SKIP_PARENT = 2,
}

/// One bone, for making a skeleton. Start from `blt_default_bone()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBone {
    pub size: u32,
    /// Its parent's number, or -1, which is the default.
    pub parent: i32,
    /// It must be set, and no other bone may have it.
    pub name: *const c_char,
    /// Its pose at rest, in its parent's space.
    pub rest: BltPose,
    /// `BLT_SCALE_FULL` by default.
    pub scale_inheritance: MaybeUninit<BltScaleInheritance>,
    pub reserved: u32,
}

impl Default for BltBone {
    fn default() -> Self {
        let scale_inheritance = MaybeUninit::new(BltScaleInheritance::BLT_SCALE_FULL);
        Self {
            size: 0,
            parent: -1,
            name: null(),
            rest: BltPose::default(),
            scale_inheritance,
            reserved: 0,
        }
    }
}

unsafe fn bone_of(bone: BltBone) -> Result<Bone> {
    use ScaleInheritance::*;
    let ways = [Full, PerAxis, SkipParent];
    let inheritance = unsafe { choose(bone.scale_inheritance, "BltScaleInheritance", &ways) }?;
    // Any other negative number lies beyond the skeleton, and is refused as that.
    let parent = (bone.parent != -1).then_some(bone.parent as usize);
    Ok(Bone::new(unsafe { text(bone.name, "name") }?, parent, bone.rest.into())
        .scale_inheritance(inheritance))
}

/// A bone of a skeleton. Its name lives as long as the `BltSkeleton`.
/// Start from `blt_default_bone_info()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBoneInfo {
    pub size: u32,
    /// Its parent's number, or -1.
    pub parent: i32,
    /// No other bone of the skeleton has it.
    pub name: *const c_char,
    /// Its pose at rest, in the body's space.
    pub pose: BltPose,
}
size_prefixed!(BltBone, BltBoneInfo);

/// Makes a skeleton of these bones, which may come in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_skeleton_create(
    bones: *const BltBone,
    bone_count: usize,
    out: Option<&mut MaybeUninit<Box<BltSkeleton>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let bones = unsafe { read_all(bones, bone_count, "bones", |bone| bone_of(bone)) }?;
        Ok(Skeleton::new(bones)?.into())
    })
}

/// Makes another skeleton, larger by a factor along with all that it plays: by 100, say, for
/// centimetres. Move clips over with `blt_clip_for_skeleton`.
#[unsafe(no_mangle)]
pub extern "C" fn blt_skeleton_scaled(
    skeleton: Option<&BltSkeleton>,
    factor: f64,
    out: Option<&mut MaybeUninit<Box<BltSkeleton>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(given(skeleton, "skeleton")?.skeleton.scaled(factor)?.into()))
}

/// Makes another skeleton, with only the bones with these numbers and their ancestors, in the same
/// order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_skeleton_pruned(
    skeleton: Option<&BltSkeleton>,
    kept: *const u32,
    kept_count: usize,
    out: Option<&mut MaybeUninit<Box<BltSkeleton>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let kept = unsafe { slice(kept, kept_count, "kept") }?.iter().map(|&bone| bone as usize);
        Ok(given(skeleton, "skeleton")?.skeleton.pruned(kept)?.into())
    })
}

/// Makes another skeleton, in which the bone with this name is a socket: an item that
/// `blt_world_equip` gives it lies at `grip` on it. Any other bone holds an item at its origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_skeleton_with_socket(
    skeleton: Option<&BltSkeleton>,
    bone: *const c_char,
    grip: Option<&BltPose>,
    out: Option<&mut MaybeUninit<Box<BltSkeleton>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let (bone, grip) = (unsafe { text(bone, "bone") }?, *given(grip, "grip")?);
        Ok(given(skeleton, "skeleton")?.skeleton.with_socket(bone, grip.into())?.into())
    })
}

/// How many bones it has.
#[unsafe(no_mangle)]
pub extern "C" fn blt_skeleton_bone_count(
    skeleton: Option<&BltSkeleton>,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(skeleton, "skeleton")?.bones.len()))
}

/// A bone's name, parent and place at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_skeleton_bone(
    skeleton: Option<&BltSkeleton>,
    bone: usize,
    out: *mut BltBoneInfo,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let BltSkeleton { skeleton, bones } = given(skeleton, "skeleton")?;
        let (name, pose) = element(bones, bone, "bone")?;
        let parent = skeleton.bones()[bone].parent().map_or(-1, |parent| parent as i32);
        unsafe {
            write(out, BltBoneInfo { size: 0, parent, name: name.as_ptr().cast(), pose: *pose })
        }
    })
}

/// The number of the bone with exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_skeleton_find(
    skeleton: Option<&BltSkeleton>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        Ok(given(skeleton, "skeleton")?.skeleton.find(unsafe { text(name, "name") }?)?)
    })
}

/// Destroys a skeleton. Its clips and bodies live on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_skeleton_destroy(skeleton: Option<Box<BltSkeleton>>) {
    drop(skeleton);
}
