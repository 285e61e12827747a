//! Final poses, read straight from an engine's own array.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::null;

use bladetrace::{BodyId, Skeleton, World};

use super::{BltBodyId, BltWorld, change, reading};
use crate::math::{BLT_NONE, BltBool, BltPose};
use crate::pointers::{answer, check_array, choose, slice};
use crate::sized::{read_or_default, size_prefixed};
use crate::status::BltStatus::BLT_ERROR_OUT_OF_RANGE;
use crate::status::{BltError, BltStatus, Result};

/// What an engine holds for each bone.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltBoneFormat {
    /// A position, a rotation with `w` last and a scale, relative to the body's root.
    BLT_BONES_POSES = 0,
    /// The same, relative to the bone's parent.
    BLT_BONES_LOCAL_POSES = 1,
    /// A matrix relative to the root, which can hold shear: the three axes and then the position,
    /// four numbers each. Unity, Unreal, .NET, ozz and GLM store theirs so.
    BLT_BONES_MATRICES = 2,
    /// The same transposed, as for skinning: three rows of four numbers, each ending in a coordinate
    /// of the position.
    BLT_BONES_TRANSPOSED_MATRICES = 3,
}

/// Where the numbers are in an engine's array of bones. Start from `blt_default_bone_layout()`:
/// poses of ten floats, in the skeleton's order. Offsets are in bytes from an element's start.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBoneLayout {
    pub size: u32,
    /// What each element holds.
    pub format: MaybeUninit<BltBoneFormat>,
    /// The numbers are doubles, as in Unreal 5. They are rounded to floats.
    pub doubles: BltBool,
    /// Of a pose's position, or of a matrix; 0 by default.
    pub offset: u32,
    /// Of a pose's rotation; 12 by default.
    pub rotation_offset: u32,
    /// Of a pose's scale; 28 by default. `BLT_NONE` if it has none.
    pub scale_offset: u32,
    /// Optional: for each bone of the skeleton, its place in the array. The array may then have
    /// other bones too, in any order.
    pub places: *const u32,
    /// How many `places` there are.
    pub place_count: usize,
}
size_prefixed!(BltBoneLayout);

impl Default for BltBoneLayout {
    fn default() -> Self {
        Self {
            size: 0,
            format: MaybeUninit::new(BltBoneFormat::BLT_BONES_POSES),
            doubles: 0,
            offset: 0,
            rotation_offset: 12,
            scale_offset: 28,
            places: null(),
            place_count: 0,
        }
    }
}

/// An engine's array. It is no slice, since its padding need not be initialised.
struct Bones<'a> {
    first: *const u8,
    count: usize,
    stride: usize,
    are_doubles: bool,
    places: &'a [u32],
}

impl Bones<'_> {
    /// A reader of `N` numbers from an element, if they lie inside it.
    fn field<const N: usize>(
        &self,
        offset: u32,
        what: &str,
    ) -> Result<impl Fn(*const u8) -> [f32; N] + use<N>> {
        let (are_doubles, stride) = (self.are_doubles, self.stride);
        let end = u64::from(offset) + N as u64 * if are_doubles { 8 } else { 4 };
        if end > stride as u64 {
            let cause = format_args!("the {what} ends at byte {end}, but a bone has only {stride}");
            return Err(BLT_ERROR_OUT_OF_RANGE.because(cause));
        }
        Ok(move |element: *const u8| unsafe {
            let start = element.add(offset as usize);
            match are_doubles {
                true => start.cast::<[f64; N]>().read_unaligned().map(|number| number as f32),
                false => start.cast::<[f32; N]>().read_unaligned(),
            }
        })
    }

    /// Reads each bone of the skeleton.
    fn gather<T>(&self, read: impl Fn(*const u8) -> T) -> Result<Vec<T>> {
        let count = self.count;
        if let Some(bone) = self.places.iter().position(|&place| place as usize >= count) {
            let cause = format_args!("there is no bone {} among {count}", self.places[bone]);
            return Err(BLT_ERROR_OUT_OF_RANGE.because(cause).at("places", bone));
        }
        let at = |place: usize| read(unsafe { self.first.add(place * self.stride) });
        Ok(match self.places {
            [] => (0..count).map(at).collect(),
            places => places.iter().map(|&place| at(place as usize)).collect(),
        })
    }

    fn poses(&self, layout: &BltBoneLayout) -> Result<Vec<[f32; 10]>> {
        let position = self.field(layout.offset, "position")?;
        let rotation = self.field(layout.rotation_offset, "rotation")?;
        let has_scale = layout.scale_offset != BLT_NONE;
        let scale = has_scale.then(|| self.field(layout.scale_offset, "scale")).transpose()?;
        self.gather(|bone| {
            let ([x, y, z], [a, b, c, w]) = (position(bone), rotation(bone));
            let [sx, sy, sz] = scale.as_ref().map_or([1.0; 3], |scale| scale(bone));
            [x, y, z, a, b, c, w, sx, sy, sz]
        })
    }

    fn transposed_matrices(&self, offset: u32) -> Result<Vec<[f32; 16]>> {
        let rows = self.field(offset, "matrix")?;
        self.gather(|bone| {
            let [a, b, c, x, d, e, f, y, g, h, i, z] = rows(bone);
            [a, d, g, 0.0, b, e, h, 0.0, c, f, i, 0.0, x, y, z, 1.0]
        })
    }
}

/// Says where all of a body's bones will really be at the end of the next step, from `count`
/// elements of `stride` bytes each. With layers, the bones follow those and only the difference is
/// interpolated; without, they are swept along the body's path. The first call only places them, and the
/// last one holds. `layout` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_set_bones(
    world: *mut BltWorld,
    body: BltBodyId,
    bones: *const c_void,
    count: usize,
    stride: usize,
    layout: *const BltBoneLayout,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    use BltBoneFormat::*;
    let formats =
        [BLT_BONES_POSES, BLT_BONES_LOCAL_POSES, BLT_BONES_MATRICES, BLT_BONES_TRANSPOSED_MATRICES];
    let (body, first) = (BodyId::from_bits(body), bones.cast::<u8>());
    let set = |world: &mut World| {
        let layout = unsafe { read_or_default(layout) }?;
        if count > Skeleton::MAX_BONES {
            return Err(
                BLT_ERROR_OUT_OF_RANGE.because(format_args!("there cannot be {count} bones"))
            );
        }
        check_array(first, count.saturating_mul(stride), "bones")?;
        let places = unsafe { slice(layout.places, layout.place_count, "places") }?;
        let bones = Bones { first, count, stride, are_doubles: layout.doubles != 0, places };
        Ok(match unsafe { choose(layout.format, "BltBoneFormat", &formats) }? {
            BLT_BONES_POSES => world.set_bone_poses(body, &bones.poses(&layout)?),
            BLT_BONES_LOCAL_POSES => world.set_local_bone_poses(body, &bones.poses(&layout)?),
            BLT_BONES_MATRICES => {
                world.set_bone_matrices(body, &bones.gather(bones.field(layout.offset, "matrix")?)?)
            }
            BLT_BONES_TRANSPOSED_MATRICES => {
                world.set_bone_matrices(body, &bones.transposed_matrices(layout.offset)?)
            }
        }?)
    };
    unsafe { change(world, error, set) }
}

/// Forgets a body's final poses. Its bones jump back to its layers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_world_clear_bone_poses(
    world: *mut BltWorld,
    body: BltBodyId,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    unsafe { change(world, error, |world| Ok(world.clear_bone_poses(body)?)) }
}

/// Where the bone with this number was in the world, at a time in the last step, the history or the
/// recording. A pose cannot show shear.
#[unsafe(no_mangle)]
pub extern "C" fn blt_world_bone_at(
    world: Option<&BltWorld>,
    body: BltBodyId,
    bone: usize,
    time: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let body = BodyId::from_bits(body);
    answer(out, error, || Ok(reading(world)?.bone_at(body, bone, time)?.to_pose().into()))
}
