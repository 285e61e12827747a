//! Clips and their windows.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::null;
use std::sync::Arc;

use bladetrace::{Channel, Clip, Error, Interpolation};

use crate::math::{BltPose, BltVec3, finite};
use crate::pointers::{
    answer, choose, convert_all, copy_out, create, given, slice, terminated, text,
};
use crate::sized::{read_all, size_prefixed};
use crate::skeleton::BltSkeleton;
use crate::status::{BltError, BltStatus, Failure, Result, guard};

/// An animation of a skeleton, with its windows and notifies. It never changes.
pub struct BltClip {
    pub clip: Clip,
    /// Zero-terminated copies.
    window_names: Vec<String>,
    notify_names: Vec<String>,
}

impl From<Clip> for BltClip {
    fn from(clip: Clip) -> Self {
        let window_names = clip.windows().map(|(name, _)| terminated(name)).collect();
        let notify_names = clip.notifies().map(|(name, _)| terminated(name)).collect();
        Self { clip, window_names, notify_names }
    }
}

/// What a channel keys.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum BltProperty {
    /// A value is x, y and z.
    BLT_PROPERTY_TRANSLATION = 0,
    /// A value is x, y, z and w. It need not be a unit.
    BLT_PROPERTY_ROTATION = 1,
    /// A value is x, y and z.
    BLT_PROPERTY_SCALE = 2,
}

/// How a channel goes from one key to the next. These are glTF's three.
#[repr(u32)]
#[derive(Clone, Copy)]
#[expect(dead_code, reason = "only C makes most of these")]
pub enum BltInterpolation {
    /// A straight line, or slerp for a rotation.
    BLT_INTERPOLATION_LINEAR = 0,
    /// It holds each value and then jumps. Nothing is swept across a jump.
    BLT_INTERPOLATION_STEP = 1,
    /// Hermite. Each key has three values: the tangent in, the value, and the tangent out, per second.
    BLT_INTERPOLATION_CUBIC = 2,
}

/// The keys of one property of one bone, in its parent's space. Start from `blt_default_channel()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltChannel {
    pub size: u32,
    /// The bone's number.
    pub bone: u32,
    /// What is keyed.
    pub property: MaybeUninit<BltProperty>,
    /// Linear by default.
    pub interpolation: MaybeUninit<BltInterpolation>,
    /// In seconds and in order. The first and last values hold outside them, and two keys at one
    /// time make a jump.
    pub times: *const f64,
    /// How many `times` there are.
    pub time_count: usize,
    /// The numbers of all the values, one after another.
    pub numbers: *const f64,
    /// How many `numbers` there are.
    pub number_count: usize,
}
size_prefixed!(BltChannel);

impl Default for BltChannel {
    fn default() -> Self {
        Self {
            size: 0,
            bone: 0,
            property: MaybeUninit::new(BltProperty::BLT_PROPERTY_TRANSLATION),
            interpolation: MaybeUninit::new(BltInterpolation::BLT_INTERPOLATION_LINEAR),
            times: null(),
            time_count: 0,
            numbers: null(),
            number_count: 0,
        }
    }
}

fn values<const N: usize>(numbers: &[f64]) -> Result<impl Iterator<Item = [f64; N]>> {
    let (values, []) = numbers.as_chunks() else {
        let cause = format_args!("{} numbers do not make whole values of {N}", numbers.len());
        return Err(BltStatus::BLT_ERROR_INVALID.because(cause));
    };
    Ok(values.iter().copied())
}

/// `times` are those of the channel before, which this one shares if its own are equal.
unsafe fn channel_of(from: BltChannel, times: &mut Arc<[f64]>) -> Result<Channel> {
    use {BltProperty::*, Interpolation::*};
    let own_times = unsafe { slice(from.times, from.time_count, "times") }?;
    if **times != *own_times {
        *times = own_times.into();
    }
    let (bone, times) = (from.bone as usize, times.clone());
    let numbers = unsafe { slice(from.numbers, from.number_count, "numbers") }?;
    let way = unsafe { choose(from.interpolation, "BltInterpolation", &[Linear, Step, Cubic]) }?;
    let properties = [BLT_PROPERTY_TRANSLATION, BLT_PROPERTY_ROTATION, BLT_PROPERTY_SCALE];
    Ok(match unsafe { choose(from.property, "BltProperty", &properties) }? {
        BLT_PROPERTY_TRANSLATION => Channel::translation(bone, way, times, values::<3>(numbers)?),
        BLT_PROPERTY_ROTATION => Channel::rotation(bone, way, times, values::<4>(numbers)?),
        BLT_PROPERTY_SCALE => Channel::scale(bone, way, times, values::<3>(numbers)?),
    }?)
}

/// A time of a clip in which a weapon swings, a blocker parries, or a hurtbox is invulnerable.
/// It also holds a notify.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltWindow {
    /// The collider's, on whatever body plays the clip. A lone asterisk names every hurtbox, and `@`
    /// with a bone's name whatever that bone holds.
    pub name: *const c_char,
    /// In clip time.
    pub start: f64,
    /// In a loop it may lie past the duration, and so cross the seam.
    pub end: f64,
}

/// Gives a clip each of an array's windows or notifies.
unsafe fn marked(
    clip: Clip,
    (marks, count, what): (*const BltWindow, usize, &str),
    add: impl Fn(Clip, &str, Range<f64>) -> std::result::Result<Clip, Error>,
) -> Result<BltClip> {
    let named = |mark: &BltWindow| Ok((unsafe { text(mark.name, "name") }?, mark.start..mark.end));
    let mut marks = unsafe { convert_all(marks, count, what, named) }?.into_iter().enumerate();
    let clip = marks.try_fold(clip, |clip, (index, (name, times))| {
        add(clip, name, times).map_err(|error| Failure::from(error).at(what, index))
    });
    Ok(clip?.into())
}

unsafe fn with_windows(clip: Clip, windows: *const BltWindow, count: usize) -> Result<BltClip> {
    unsafe {
        marked(clip, (windows, count, "windows"), |clip, name, times| clip.window(name, times))
    }
}

fn listed<'a>(
    names: &[String],
    marks: impl Iterator<Item = (&'a str, Range<f64>)>,
) -> Vec<BltWindow> {
    let mark = |(name, (_, Range { start, end })): (&String, _)| BltWindow {
        name: name.as_ptr().cast(),
        start,
        end,
    };
    names.iter().zip(marks).map(mark).collect()
}

unsafe fn channels_of(channels: *const BltChannel, count: usize) -> Result<Vec<Channel>> {
    let mut times = Arc::default();
    unsafe { read_all(channels, count, "channels", |channel| channel_of(channel, &mut times)) }
}

/// Makes a clip whose time runs from 0 to `duration`. What no channel keys stays at rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_create(
    skeleton: Option<&BltSkeleton>,
    duration: f64,
    channels: *const BltChannel,
    channel_count: usize,
    windows: *const BltWindow,
    window_count: usize,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || unsafe {
        let (skeleton, channels) =
            (&given(skeleton, "skeleton")?.skeleton, channels_of(channels, channel_count)?);
        with_windows(Clip::new(skeleton, duration, channels)?, windows, window_count)
    })
}

/// Makes a clip from channels that hold changes and not poses. Play it with `additive` and `from_rest`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_of_changes(
    skeleton: Option<&BltSkeleton>,
    duration: f64,
    channels: *const BltChannel,
    channel_count: usize,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let channels = unsafe { channels_of(channels, channel_count) }?;
        Ok(Clip::of_changes(&given(skeleton, "skeleton")?.skeleton, duration, channels)?.into())
    })
}

/// Makes the same clip with more notifies: named spans, or instants where they have no length. A name
/// has up to 39 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_with_notifies(
    clip: Option<&BltClip>,
    notifies: *const BltWindow,
    notify_count: usize,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || unsafe {
        marked(
            given(clip, "clip")?.clip.clone(),
            (notifies, notify_count, "notifies"),
            Clip::notify_span,
        )
    })
}

/// Makes the same clip with more windows. The two share their keys.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_with_windows(
    clip: Option<&BltClip>,
    windows: *const BltWindow,
    window_count: usize,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || unsafe {
        with_windows(given(clip, "clip")?.clip.clone(), windows, window_count)
    })
}

/// Makes the same clip for another skeleton. Bones are matched by name, and nothing is retargeted.
#[unsafe(no_mangle)]
pub extern "C" fn blt_clip_for_skeleton(
    clip: Option<&BltClip>,
    skeleton: Option<&BltSkeleton>,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let skeleton = &given(skeleton, "skeleton")?.skeleton;
        Ok(given(clip, "clip")?.clip.for_skeleton(skeleton)?.into())
    })
}

/// Makes the same clip with its root motion taken out. With a null `up`, the bone holds its first
/// position and rotation, which suits a root bone. With one, it only stops travelling over the
/// ground, which suits hips.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_without_root_motion(
    clip: Option<&BltClip>,
    bone: *const c_char,
    up: Option<&BltVec3>,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let (bone, up) = (unsafe { text(bone, "bone") }?, up.map(|&up| up.into()));
        Ok(given(clip, "clip")?.clip.without_root_motion(bone, up)?.into())
    })
}

/// The same, but what is taken out moves the body that plays the clip. A baked clip has this already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_with_root_motion(
    clip: Option<&BltClip>,
    bone: *const c_char,
    up: Option<&BltVec3>,
    out: Option<&mut MaybeUninit<Box<BltClip>>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    create(out, error, || {
        let (bone, up) = (unsafe { text(bone, "bone") }?, up.map(|&up| up.into()));
        Ok(given(clip, "clip")?.clip.with_root_motion(bone, up)?.into())
    })
}

/// Its length in seconds, which is 0 for a single pose.
#[unsafe(no_mangle)]
pub extern "C" fn blt_clip_duration(
    clip: Option<&BltClip>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(clip, "clip")?.clip.duration()))
}

/// Lists its windows. Their names live as long as the `BltClip`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_windows(
    clip: Option<&BltClip>,
    buffer: *mut BltWindow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let BltClip { clip, window_names, .. } = given(clip, "clip")?;
        unsafe { copy_out(&listed(window_names, clip.windows()), buffer, capacity, count) }
    })
}

/// The same for its notifies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn blt_clip_notifies(
    clip: Option<&BltClip>,
    buffer: *mut BltWindow,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    guard(error, || {
        let BltClip { clip, notify_names, .. } = given(clip, "clip")?;
        unsafe { copy_out(&listed(notify_names, clip.notifies()), buffer, capacity, count) }
    })
}

/// Where its root motion has taken the root by a clip time. With none, that is the identity.
#[unsafe(no_mangle)]
pub extern "C" fn blt_clip_root_motion(
    clip: Option<&BltClip>,
    time: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || {
        let moved = given(clip, "clip")?.clip.root_motion(finite(time, "the clip time")?);
        Ok(moved.map(BltPose::from).unwrap_or_default())
    })
}

/// One bone in the body's space, at a clip time. A pose cannot show shear.
#[unsafe(no_mangle)]
pub extern "C" fn blt_clip_sample(
    clip: Option<&BltClip>,
    bone: usize,
    time: f64,
    out: Option<&mut MaybeUninit<BltPose>>,
    error: Option<&mut MaybeUninit<BltError>>,
) -> BltStatus {
    answer(out, error, || Ok(given(clip, "clip")?.clip.sample(bone, time)?.to_pose().into()))
}

/// Destroys a clip. Bodies that play it carry on.
#[unsafe(no_mangle)]
pub extern "C" fn blt_clip_destroy(clip: Option<Box<BltClip>>) {
    drop(clip);
}
