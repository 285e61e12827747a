//! The file that `bladetrace bake` writes.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bladetrace::Baked;

use crate::clip::BltClip;
use crate::math::BltBool;
use crate::pointers::{answer, create, element, given, slice, terminated, text};
use crate::shape::BltShape;
use crate::sized::{size_prefixed, write};
use crate::skeleton::BltSkeleton;
use crate::status::{BltError, BltStatus, Failure, Result, guard};
use crate::world::{BltRole, BltStoppedBy, BltSwing};

/// A character: a skeleton, named colliders on it, and clips with their windows. It never changes.
pub struct BltBaked {
    pub baked: Baked,
    /// Zero-terminated copies: each collider's name and bone, and each clip's name.
    collider_names: Vec<[String; 2]>,
    clip_names: Vec<String>,
}

impl From<Baked> for BltBaked {
    fn from(baked: Baked) -> Self {
        let colliders = baked.colliders().iter();
        Self {
            collider_names: colliders.map(|c| [terminated(&c.name), terminated(&c.bone)]).collect(),
            clip_names: baked.clips().iter().map(|clip| terminated(clip.name())).collect(),
            baked,
        }
    }
}

/// What a baked file holds. Start from `blt_default_baked_info()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBakedInfo {
    pub size: u32,
    pub reserved: u32,
    /// Give the world this tolerance.
    pub tolerance: f64,
    /// Colliders are numbered from 0 to below this.
    pub collider_count: usize,
    /// So are clips.
    pub clip_count: usize,
}

/// A collider in a baked file. Its text lives as long as the `BltBaked`.
/// Start from `blt_default_baked_collider()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBakedCollider {
    pub size: u32,
    /// What it does in a fight.
    pub role: BltRole,
    /// No other collider of the file has it.
    pub name: *const c_char,
    /// The bone that carries it.
    pub bone: *const c_char,
    /// As in `BltCollider`.
    pub priority: i32,
    /// As in `BltCollider`.
    pub stopped_by: BltStoppedBy,
    /// As in `BltCollider`.
    pub present_state: BltBool,
    /// As in `BltCollider`.
    pub dormant: BltBool,
    /// As in `BltCollider`.
    pub arc: f64,
    /// As in `BltCollider`.
    pub clashes: BltBool,
    /// As in `BltCollider`.
    pub group: u32,
    /// As in `BltCollider`.
    pub margin: f64,
}

/// A clip in a baked file. Its name lives as long as the `BltBaked`.
/// Start from `blt_default_baked_clip()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBakedClip {
    pub size: u32,
    pub reserved: u32,
    /// In seconds.
    pub duration: f64,
    /// No other clip of the file has it.
    pub name: *const c_char,
}
size_prefixed!(BltBakedInfo, BltBakedCollider, BltBakedClip);

/// Reads the bytes of a file that `bladetrace bake` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_from_bytes(
    bytes: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<Box<BltBaked>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(Baked::from_bytes(unsafe { slice(bytes, count, "bytes") }?)?.into()))
}

/// The file's tolerance, and how many colliders and clips it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_info(
    baked: Option<&BltBaked>,
    out: *mut BltBakedInfo,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let baked = &given(baked, "baked")?.baked;
        let info = BltBakedInfo {
            size: 0,
            reserved: 0,
            tolerance: baked.tolerance(),
            collider_count: baked.colliders().len(),
            clip_count: baked.clips().len(),
        };
        unsafe { write(out, info) }
    })
}

/// A collider's name, bone and role.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_collider(
    baked: Option<&BltBaked>,
    collider: usize,
    out: *mut BltBakedCollider,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let file = given(baked, "baked")?;
        let baked = element(file.baked.colliders(), collider, "collider")?;
        let [name, bone] = file.collider_names[collider].each_ref().map(|s| s.as_ptr().cast());
        let collider = BltBakedCollider {
            size: 0,
            role: baked.role.into(),
            name,
            bone,
            priority: baked.priority,
            stopped_by: baked.stopped_by.into(),
            present_state: baked.present_state.into(),
            dormant: baked.dormant.into(),
            arc: baked.arc,
            clashes: baked.clashes.into(),
            group: baked.group,
            margin: baked.margin,
        };
        unsafe { write(out, collider) }
    })
}

/// A collider's shape, which is yours to destroy.
#[unsafe(no_mangle)]
pub extern "C" fn blt_baked_shape(
    baked: Option<&BltBaked>,
    collider: usize,
    out: Option<&mut MaybeUninit<Box<BltShape>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let colliders = given(baked, "baked")?.baked.colliders();
        Ok(BltShape(element(colliders, collider, "collider")?.shape.clone()))
    })
}

/// A clip's name and duration.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_clip(
    baked: Option<&BltBaked>,
    clip: usize,
    out: *mut BltBakedClip,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let file = given(baked, "baked")?;
        let duration = element(file.baked.clips(), clip, "clip")?.duration();
        let name = file.clip_names[clip].as_ptr().cast();
        unsafe { write(out, BltBakedClip { size: 0, reserved: 0, duration, name }) }
    })
}

/// The index of the clip with exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_find_clip(
    baked: Option<&BltBaked>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let clips = given(baked, "baked")?.baked.clips().iter();
        find("clip", unsafe { text(name, "name") }?, clips.map(|clip| clip.name()))
    })
}

/// The index of the collider with exactly this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_find_collider(
    baked: Option<&BltBaked>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let colliders = given(baked, "baked")?.baked.colliders().iter();
        find("collider", unsafe { text(name, "name") }?, colliders.map(|collider| &*collider.name))
    })
}

fn find<'a>(what: &str, name: &str, mut names: impl Iterator<Item = &'a str>) -> Result<usize> {
    names.position(|other| other == name).ok_or_else(|| not_found(what, name))
}

fn not_found(what: &str, name: &str) -> Failure {
    BltStatus::BLT_ERROR_NOT_FOUND.because(format_args!("there is no {what} named {name:?}"))
}

/// The skeleton, which is yours to destroy.
#[unsafe(no_mangle)]
pub extern "C" fn blt_baked_skeleton(
    baked: Option<&BltBaked>,
    out: Option<&mut MaybeUninit<Box<BltSkeleton>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || Ok(given(baked, "baked")?.baked.skeleton().clone().into()))
}

/// The clip with exactly this name, which is yours to destroy. It shares the file's data.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_animation(
    baked: Option<&BltBaked>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let name = unsafe { text(name, "name") }?;
        Ok(given(baked, "baked")?.baked.animation(name)?.clone().into())
    })
}

/// The rules of the clip with exactly this name, to change and give to its layer. Start `out` from
/// `blt_default_swing()`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_rules(
    baked: Option<&BltBaked>,
    name: *const c_char,
    out: *mut BltSwing,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let (baked, name) = (&given(baked, "baked")?.baked, unsafe { text(name, "name") }?);
        let rules = baked.clip(name).ok_or_else(|| not_found("clip", name))?.rules();
        let rules = BltSwing {
            end: 0.0,
            max_hits: rules.get_max_hits().unwrap_or(0),
            rehit: rules.get_rehit().unwrap_or(0.0),
            settle: rules.get_settle(),
            through_blockers: rules.get_through_blockers().into(),
            through_clashes: rules.get_through_clashes().into(),
            margin: rules.get_margin(),
            min_speed: rules.get_min_speed(),
            per_entry: rules.get_per_entry().into(),
            ..Default::default()
        };
        unsafe { write(out, rules) }
    })
}

/// Destroys a baked file. What was taken or spawned from it lives on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_baked_destroy(baked: Option<Box<BltBaked>>) {
    drop(baked);
}
