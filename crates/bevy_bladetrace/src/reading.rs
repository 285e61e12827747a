//! What any kind of player says of a clip.

use bevy::animation::{ActiveAnimation, RepeatAnimation};

/// What a player says of one clip, after it has advanced through the frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reading {
    pub duration: f64,
    /// The clip times of the poses at the frame's start and end.
    pub seeks: [f64; 2],
    pub speed: f64,
    /// The lap under way at the frame's start is not the last.
    pub loops: bool,
    /// It reached the end of a lap in this frame.
    pub has_lapped: bool,
    /// It stands at its end now.
    pub has_finished: bool,
    /// It only grows, unless the clip is restarted.
    pub elapsed: f64,
}

impl Reading {
    pub(crate) fn of(duration: f32, active: &ActiveAnimation) -> Self {
        let has_lapped = active.just_completed() && !active.is_paused();
        let is_still = active.is_paused() || (active.is_finished() && !has_lapped);
        let end = active.seek_time();
        let start = active.last_seek_time().filter(|_| !is_still).unwrap_or(end);
        let laps = active.completions().saturating_sub(has_lapped.into());
        Self {
            duration: duration.into(),
            // Looping a single pose takes Bevy's time to NaN.
            seeks: [start, end].map(|seek| if duration > 0.0 { seek.into() } else { 0.0 }),
            speed: if is_still { 0.0 } else { active.speed().into() },
            loops: match active.repeat_mode() {
                RepeatAnimation::Never => false,
                RepeatAnimation::Count(count) => laps + 1 < count,
                RepeatAnimation::Forever => true,
            },
            has_lapped,
            has_finished: active.is_finished(),
            elapsed: active.elapsed().into(),
        }
    }

    /// It had finished before this frame.
    pub(crate) fn is_over(&self) -> bool {
        self.has_finished && !self.has_lapped
    }
}
