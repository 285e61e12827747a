//! How a track is played.

use bladetrace::Playback;

use crate::math::{BLT_AUTO, BltBool, unless_auto};
use crate::sized::{read_or_default, size_prefixed};
use crate::status::Result;
use crate::track::BltTrack;

/// How a track is played: its clip time is `clip_start + (time - start) * speed`, looped or else
/// held at both ends. Start from `blt_default_playback()`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct BltPlayback {
    pub size: u32,
    /// Whether the clip repeats. If its end and its beginning differ, that jump is not swept.
    pub looped: BltBool,
    /// When the clip time is `clip_start`. `BLT_AUTO`, the default, is now, or 0 in a query.
    pub start: f64,
    /// `BLT_AUTO`, the default, is the clip's beginning, or its end for a negative speed.
    pub clip_start: f64,
    /// Clip seconds per second; 1 by default. Zero freezes, and less plays backwards.
    pub speed: f64,
}
size_prefixed!(BltPlayback);

impl Default for BltPlayback {
    fn default() -> Self {
        Self { size: 0, looped: 0, start: BLT_AUTO, clip_start: BLT_AUTO, speed: 1.0 }
    }
}

pub unsafe fn playback_of(track: &BltTrack, playback: *const BltPlayback) -> Result<Playback> {
    let BltPlayback { looped, start, clip_start, speed, .. } =
        unsafe { read_or_default(playback) }?;
    let playback = Playback::new(&track.0).speed(speed).looped(looped != 0);
    Ok(playback.start(unless_auto(start)).clip_start(unless_auto(clip_start)))
}
