//! Tracks.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use bladetrace::{Baker, Pose, Track};

use crate::math::{BLT_AUTO, BltBool, BltPose, DEFAULT_TOLERANCE, finite, unless_auto};
use crate::motion::BltMotion;
use crate::pointers::{answer, copy_out, create, given, slice};
use crate::sized::{read, size_prefixed, write};
use crate::status::{BltError, BltStatus, Result, guard, guard_callbacks};

/// A bone's real motion through a clip, relative to the character's root. It never changes.
pub struct BltTrack(pub Track);

/// How finely to bake a track. Start from `blt_default_bake_settings()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltBakeSettings {
    pub size: u32,
    pub reserved: u32,
    /// The largest `blt_shape_reach` of what will ride the bone. It must be set.
    pub reach: f64,
    /// That of the world which will play it; 0.001 by default. Under a root that is scaled by more
    /// than 2, divide by the scale.
    pub tolerance: f64,
    /// Optional: the clip's key times. They make the track several times smaller.
    pub key_times: *const f64,
    /// How many `key_times` there are.
    pub key_count: usize,
}

impl Default for BltBakeSettings {
    fn default() -> Self {
        Self {
            size: 0,
            reserved: 0,
            reach: BLT_AUTO,
            tolerance: DEFAULT_TOLERANCE,
            key_times: std::ptr::null(),
            key_count: 0,
        }
    }
}

pub unsafe fn baker_of(settings: *const BltBakeSettings) -> Result<Baker> {
    let settings = unsafe { read(settings) }?;
    let unset = || BltStatus::BLT_ERROR_INVALID.because("set `reach` to the shape's");
    let baker = Track::baker(unless_auto(settings.reach).ok_or_else(unset)?);
    let keys = unsafe { slice(settings.key_times, settings.key_count, "key_times") }?;
    Ok(baker.tolerance(settings.tolerance).keys(keys.iter().copied()))
}

/// What a track was baked for. Start from `blt_default_track_info()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltTrackInfo {
    pub size: u32,
    pub reserved: u32,
    /// In seconds.
    pub duration: f64,
    /// The largest `blt_shape_reach` that it serves.
    pub reach: f64,
    /// The finest tolerance that it serves.
    pub tolerance: f64,
}
size_prefixed!(BltBakeSettings, BltTrackInfo);

/// Sets `pose` to the bone's pose at a clip time, and returns true; false gives up the bake.
/// `pose` arrives as the identity. The same time must always give the same pose.
pub type BltSampler =
    Option<unsafe extern "C" fn(context: *mut c_void, time: f64, pose: *mut BltPose) -> BltBool>;

/// Bakes a track by asking `sampler` for poses from time 0 to `duration`: in no set order, and at
/// least once for each millisecond.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_bake(
    settings: *const BltBakeSettings,
    duration: f64,
    sampler: BltSampler,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<Box<BltTrack>>>,
    error: *mut MaybeUninit<BltError>,
) -> BltStatus {
    let bake = || {
        let (out, sampler, mut gave_up_at) = (given(out, "out")?, given(sampler, "sampler")?, None);
        let track = unsafe { baker_of(settings) }?.bake(duration, |time| {
            let mut pose = BltPose::default();
            if gave_up_at.is_some() || unsafe { sampler(context, time, &raw mut pose) } == 0 {
                gave_up_at.get_or_insert(time);
                // The baker refuses a pose that is not finite.
                pose.position.x = f64::NAN;
            }
            Pose::from(pose)
        });
        if let Some(time) = gave_up_at {
            let cause = format_args!("the sampler gave up at {time} s");
            return Err(BltStatus::BLT_ERROR_INVALID.because(cause));
        }
        out.write(Box::new(BltTrack(track?)));
        Ok(())
    };
    unsafe { guard_callbacks(error, bake) }
}

/// Bakes a track from poses that were sampled beforehand, from time 0 to the motion's last key.
/// The motion's keys stand in for `key_times`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_from_motion(
    settings: *const BltBakeSettings,
    motion: Option<&BltMotion>,
    out: Option<&mut MaybeUninit<Box<BltTrack>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let motion = &given(motion, "motion")?.0;
        let times = motion.keys().iter().map(|key| key.time);
        let duration = times.clone().next_back().unwrap_or_default();
        let baker = unsafe { baker_of(settings) }?.keys(times);
        Ok(BltTrack(baker.bake(duration, |time| motion.pose_at(time))?))
    })
}

/// Writes a track as bytes that `blt_track_from_bytes` reads back exactly, on any platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_to_bytes(
    track: Option<&BltTrack>,
    buffer: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let bytes = given(track, "track")?.0.to_bytes();
        unsafe { copy_out(&bytes, buffer, capacity, count) }
    })
}

/// Reads what `blt_track_to_bytes` wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_from_bytes(
    bytes: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<Box<BltTrack>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        Ok(BltTrack(Track::from_bytes(unsafe { slice(bytes, count, "bytes") }?)?))
    })
}

/// A track's duration, reach and tolerance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_track_info(
    track: Option<&BltTrack>,
    out: *mut BltTrackInfo,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let track = &given(track, "track")?.0;
        let (duration, reach, tolerance) = (track.duration(), track.reach(), track.tolerance());
        unsafe { write(out, BltTrackInfo { size: 0, reserved: 0, duration, reach, tolerance }) }
    })
}

/// The bone's pose at a clip time, held at both ends. A pose cannot show shear.
#[unsafe(no_mangle)]
pub extern "C" fn blt_track_pose_at(
    track: Option<&BltTrack>,
    clip_time: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        Ok(given(track, "track")?.0.sample(finite(clip_time, "the clip time")?).to_pose().into())
    })
}

/// Destroys a track. Colliders that play it carry on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_track_destroy(track: Option<Box<BltTrack>>) {
    drop(track);
}
