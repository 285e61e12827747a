//! Making a baked character from an engine's own data.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use bladetrace::{Baked, BakedCollider};

use crate::baked::BltBaked;
use crate::clip::BltClip;
use crate::pointers::{convert_all, copy_out, create, given, slice, text};
use crate::sized::read;
use crate::skeleton::BltSkeleton;
use crate::status::{BltError, BltStatus, Result, guard};
use crate::world::{BltAttachment, BltSwing, attachment_of, swing_of};

/// A clip for a baked character.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltNamedClip {
    /// No other clip of the character may have it.
    pub name: *const c_char,
    /// Its windows must name colliders of the character. Its rotations are rounded to floats.
    pub clip: *const BltClip,
    /// Optional. A file keeps `rehit`, `per_entry`, `max_hits`, `settle`, `margin`, `min_speed`,
    /// `through_blockers` and `through_clashes`.
    pub rules: *const BltSwing,
}

unsafe fn baked_collider(from: &BltAttachment) -> Result<BakedCollider> {
    let (bone, collider) = unsafe { attachment_of(from) }?;
    let (name, shape) = (given(collider.get_name(), "name")?, collider.get_shape().clone());
    let mut baked = BakedCollider::new(name, bone, collider.get_role(), shape);
    (baked.priority, baked.stopped_by) = (collider.get_priority(), collider.get_stopped_by());
    (baked.clashes, baked.arc) = (collider.get_clashes(), collider.get_arc());
    (baked.present_state, baked.dormant) = (collider.get_present_state(), collider.get_dormant());
    (baked.margin, baked.group) = (collider.get_margin(), collider.get_group());
    Ok(baked)
}

unsafe fn add_clip(baked: &mut Baked, from: &BltNamedClip) -> Result {
    let name = unsafe { text(from.name, "name") }?;
    baked.add_animation(name, &given(unsafe { from.clip.as_ref() }, "clip")?.clip)?;
    if !from.rules.is_null() {
        baked.set_rules(name, &unsafe { swing_of(read(from.rules)?) }?)?;
    }
    Ok(())
}

/// Makes a character for a world of this tolerance, as an editor would for its game or server. Each
/// collider needs a name of its own, and keeps what a `BltBakedCollider` has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_create(
    tolerance: f64,
    skeleton: Option<&BltSkeleton>,
    colliders: *const BltAttachment,
    collider_count: usize,
    clips: *const BltNamedClip,
    clip_count: usize,
    out: Option<&mut MaybeUninit<Box<BltBaked>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || unsafe {
        let skeleton = &given(skeleton, "skeleton")?.skeleton;
        let colliders = convert_all(colliders, collider_count, "colliders", |c| baked_collider(c))?;
        let mut baked = Baked::with_skeleton(tolerance, skeleton, colliders)?;
        for (index, clip) in slice(clips, clip_count, "clips")?.iter().enumerate() {
            add_clip(&mut baked, clip).map_err(|fault| fault.at("clips", index))?;
        }
        Ok(baked.into())
    })
}

/// Writes the file that `blt_baked_from_bytes` reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_baked_to_bytes(
    baked: Option<&BltBaked>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let bytes = given(baked, "baked")?.baked.to_bytes()?;
        unsafe { copy_out(&bytes, buffer, capacity, count) }
    })
}
