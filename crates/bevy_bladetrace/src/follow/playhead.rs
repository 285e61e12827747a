//! Turns Bevy's per-frame seek times into a clock that the world can run.

use std::ops::Range;

use super::library::Clip;
use crate::reading::Reading;

/// A seek of up to this many seconds is a correction, which keeps open windows open.
const LONGEST_NUDGE: f64 = 0.1;
/// Bevy adds up its time in `f32`. The clock follows once they differ by this much in each second.
const DRIFT: f64 = 1e-6;

/// One playing clip, in the present frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Playhead {
    pub node: usize,
    pub clip: Clip,
    pub reading: Reading,
    /// Names an unbroken run of the clock among those of its rig.
    pub take: u64,
    /// The clip was started, restarted or sought in this frame.
    pub is_cut: bool,
    /// The clock: its clip time at the frame's start, and how it goes on.
    pub from: f64,
    pub speed: f64,
    pub looped: bool,
    /// Where the clock ends the frame, and the sign of its last movement.
    to: f64,
    heading: f64,
    /// With the graph above it taken in.
    pub weight: f32,
    pub mask: u64,
    /// Its weight at the frame's start.
    pub first_weight: f32,
    /// It is or was the main animation of the player's transitions.
    pub was_main: bool,
    /// Transitions are fading it out.
    pub is_left: bool,
}

impl Playhead {
    pub(super) fn new(node: usize, clip: Clip, reading: Reading, take: u64, dt: f64) -> Self {
        let Reading { seeks: [from, _], speed, loops, .. } = reading;
        let mut playhead = Self {
            node,
            clip,
            reading,
            take,
            is_cut: true,
            from,
            speed,
            looped: loops && reading.duration > 0.0,
            to: from,
            heading: speed.signum(),
            weight: 1.0,
            mask: 0,
            first_weight: 0.0,
            was_main: false,
            is_left: false,
        };
        playhead.run(dt);
        playhead
    }

    /// How it would go on through a frame in which it is faded out.
    pub(super) fn faded_out(&self) -> Self {
        Self { weight: 0.0, ..self.a_frame_on() }
    }

    fn a_frame_on(&self) -> Self {
        Self { from: self.to, first_weight: self.weight, ..*self }
    }

    /// The same take one frame on, unless the clip has jumped.
    pub(super) fn carried_on(&self, reading: Reading, dt: f64) -> Option<Self> {
        let Reading { seeks: [start, _], speed, duration, .. } = reading;
        let old = &self.reading;
        if duration != old.duration || reading.elapsed < old.elapsed {
            return None;
        }
        let mut gap = start - self.to;
        if self.looped {
            gap -= (gap / duration).round() * duration;
        }
        // A paused clip may be scrubbed by hand, as fast as it would play.
        let allowed = LONGEST_NUDGE + if speed == 0.0 { dt } else { 0.0 };
        if gap.abs() > allowed && !reading.is_over() {
            return None;
        }
        let mut next = Self { reading, is_cut: false, speed, ..self.a_frame_on() };
        if speed != 0.0 {
            next.heading = speed.signum();
        }
        if dt > 0.0 && gap.abs() > DRIFT * start.abs().max(1.0) && !reading.is_over() {
            // Running backwards would enter the windows again, so a clock that is ahead waits.
            next.speed = ((speed + gap / dt) * next.heading).max(0.0) * next.heading;
        }
        next.run(dt);
        Some(next)
    }

    /// Starts another take where this one is, looped or not as its player now asks.
    pub(super) fn reloop(&mut self, take: u64, dt: f64) {
        (self.take, self.looped) = (take, self.reading.loops);
        self.run(dt);
    }

    fn run(&mut self, dt: f64) {
        let Reading { duration, seeks: [_, end], has_finished, has_lapped, .. } = self.reading;
        if self.looped && has_finished && has_lapped && dt > 0.0 {
            // A looped clock cannot hold, so it is slowed to end the frame just short of the seam.
            self.speed = (end.clamp(DRIFT, duration.max(2.0 * DRIFT) - DRIFT) - self.from) / dt;
        }
        self.to = self.time_after(dt);
    }

    /// Its windows no longer count.
    pub(super) fn is_cut_short(&self) -> bool {
        self.is_left || self.reading.is_over()
    }

    /// The clip time some seconds into the frame.
    pub(super) fn time_after(&self, seconds: f64) -> f64 {
        let time = self.from + self.speed * seconds;
        if self.looped { time.rem_euclid(self.reading.duration) } else { time }
    }

    /// Whether a window is open at any time in a frame this long.
    pub(super) fn crosses(&self, &Range { start, end }: &Range<f64>, dt: f64) -> bool {
        let (a, b) = (self.from, self.from + self.speed * dt);
        let lap = if self.looped { self.reading.duration } else { 0.0 };
        [-lap, 0.0, lap].iter().any(|lap| a.min(b) <= end + lap && start + lap <= a.max(b))
    }

    /// Whether the frame begins inside a window, so that a new take would cut its swing in two.
    pub(super) fn is_inside(&self, &Range { start, end }: &Range<f64>) -> bool {
        let duration = self.reading.duration;
        let holds = |time| (start - DRIFT..end + DRIFT).contains(&time);
        match self.looped {
            true => holds(self.from) || holds(self.from + duration),
            false => self.from < duration + DRIFT && holds(self.from),
        }
    }
}
