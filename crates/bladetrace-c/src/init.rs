//! The defaults of the structs that are inputs.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use crate::clip::BltChannel;
use crate::interp::BltMove;
use crate::layer::BltLayer;
use crate::motion::BltKey;
use crate::playback::BltPlayback;
use crate::pointers::{choose, given};
use crate::query::{BltQuery, BltSweep};
use crate::sized::write_default;
use crate::skeleton::BltBone;
use crate::status::{BltError, BltStatus, guard};
use crate::track::BltBakeSettings;
use crate::world::{
    BltBody, BltBoneLayout, BltCollider, BltProbe, BltProjectile, BltReport, BltSwing,
    BltWorldSettings,
};

/// The structs that have defaults, for `blt_init`: `BLT_STRUCT_KEY` is `BltKey`, and so on.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes these")]
pub enum BltStruct {
    BLT_STRUCT_WORLD_SETTINGS = 0,
    BLT_STRUCT_COLLIDER = 1,
    BLT_STRUCT_SWING = 2,
    BLT_STRUCT_PLAYBACK = 3,
    BLT_STRUCT_KEY = 4,
    BLT_STRUCT_BAKE_SETTINGS = 5,
    BLT_STRUCT_SWEEP = 6,
    BLT_STRUCT_QUERY = 7,
    BLT_STRUCT_MOVE = 8,
    BLT_STRUCT_BONE = 9,
    BLT_STRUCT_CHANNEL = 10,
    BLT_STRUCT_BODY = 11,
    BLT_STRUCT_LAYER = 12,
    BLT_STRUCT_BONE_LAYOUT = 13,
    BLT_STRUCT_PROBE = 14,
    BLT_STRUCT_PROJECTILE = 15,
    BLT_STRUCT_REPORT = 16,
}

/// Fills a struct of `size` bytes with its defaults. This is for bindings to other languages;
/// C and C++ have the typed `blt_default_*` functions at the end of this header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_init(
    which: MaybeUninit<BltStruct>,
    out: *mut c_void,
    size: usize,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    let writers = [
        write_default::<BltWorldSettings>,
        write_default::<BltCollider>,
        write_default::<BltSwing>,
        write_default::<BltPlayback>,
        write_default::<BltKey>,
        write_default::<BltBakeSettings>,
        write_default::<BltSweep>,
        write_default::<BltQuery>,
        write_default::<BltMove>,
        write_default::<BltBone>,
        write_default::<BltChannel>,
        write_default::<BltBody>,
        write_default::<BltLayer>,
        write_default::<BltBoneLayout>,
        write_default::<BltProbe>,
        write_default::<BltProjectile>,
        write_default::<BltReport>,
    ];
    guard(error, || {
        given((!out.is_null()).then_some(()), "out")?;
        unsafe { choose(which, "BltStruct", &writers)?(out, size) }
    })
}
