//! The one rule for whether a clip played on, was corrected, was sought or was started anew.

use super::report::Report;
use crate::animation::Clips;

/// A clip that is off by up to this many seconds was corrected. Beyond that, it was sought.
const NUDGE: f64 = 0.1;
/// Engines add up their time in f32. A layer is left alone while it is off by less than this for each second.
const DRIFT: f64 = 1e-5;
/// A paused clip that the game moves on by up to this many seconds a second is being played by hand.
const FASTEST_BY_HAND: f64 = 4.0;
/// A layer's limit, in clip seconds and in laps a second.
const FASTEST: f64 = 1000.0;

/// How a clip gets through a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    /// As its layer plays already.
    Steady,
    /// From where it is, at another speed.
    Swept(f64),
    /// It jumps, and keeps its hit lists.
    Sought { from: f64, speed: f64 },
    /// It begins with new hit lists, so many seconds into the frame. Until then, what played before goes on.
    Begun { after: f64, from: f64, speed: f64 },
}

/// A report, with the body's seconds that it covers and its clip's duration.
pub(super) struct Frame<'a> {
    pub report: &'a Report<'a>,
    pub seconds: f64,
    pub duration: f64,
}

impl Frame<'_> {
    pub(super) fn is_looped(&self) -> bool {
        self.report.looped && self.duration >= 1e-3
    }

    /// By how much a clip time is ahead of another, in the nearest lap.
    fn gap(&self, time: f64, other: f64) -> f64 {
        match self.is_looped() {
            true => time - other - ((time - other) / self.duration).round() * self.duration,
            false => time.clamp(0.0, self.duration) - other.clamp(0.0, self.duration),
        }
    }

    fn is_same(&self, time: f64, other: f64) -> bool {
        self.gap(time, other).abs() <= DRIFT * self.duration.max(1.0)
    }

    /// No faster than a layer can play. The next frame makes up the rest.
    fn swept(&self, way: f64, seconds: f64) -> Course {
        let fastest = FASTEST * if self.is_looped() { self.duration.min(1.0) } else { 1.0 };
        Course::Swept((way / seconds).clamp(-fastest, fastest))
    }

    /// For a clip that is new, and goes at about this speed.
    pub(super) fn begun(&self, speed: f64) -> Course {
        let from = self.report.from.unwrap_or(self.report.time - speed * self.seconds);
        let within = from.clamp(0.0, self.duration);
        let after = if speed == 0.0 || self.is_same(from, within) {
            0.0
        } else {
            ((within - from) / speed).clamp(0.0, self.seconds)
        };
        let way = self.gap(self.report.time, within + speed * (self.seconds - after));
        let speed = if self.report.from.is_some() && self.seconds > 0.0 && way.abs() > DRIFT {
            speed + way / self.seconds
        } else {
            speed
        };
        Course::Begun { after, from: within, speed }
    }

    /// For a clip that a layer plays at a reading. `retreat` is how far it has gone against its heading, frame after frame.
    pub(super) fn course(&self, clips: &Clips, reading: f64, retreat: &mut f64) -> Course {
        let (Report { time, speed, from, is_restarted, .. }, seconds) =
            (*self.report, self.seconds);
        let (present, old_speed, so_far) = (
            clips.playhead.clip_time_at(reading, self.duration),
            clips.speed,
            std::mem::take(retreat),
        );
        let stays = from.is_none_or(|from| self.is_same(from, present));
        // A game that plays a paused clip by hand keeps about to its pace.
        let pace =
            if speed == 0.0 && old_speed.abs() <= FASTEST_BY_HAND { old_speed } else { speed };
        // Once a clip is held at its end, its time no longer says how soon it got there.
        let arrives = !self.is_looped()
            && !self.is_same(present, time)
            && (speed > 0.0 && time >= self.duration || speed < 0.0 && time <= 0.0);
        let is_planned = self.is_same(clips.playhead.unbounded_at(reading + seconds), time)
            && (!arrives || speed == old_speed);
        if is_restarted {
            return self.begun(speed);
        } else if stays && is_planned {
            *retreat = if old_speed == 0.0 { so_far } else { 0.0 };
            return Course::Steady;
        } else if stays && self.is_same(present + speed * seconds, time) {
            return Course::Swept(speed);
        }

        let end = if old_speed > 0.0 { self.duration } else { 0.0 };
        let after = (end - present) / old_speed;
        if speed * old_speed < 0.0
            && !self.is_looped()
            && after <= seconds
            && self.is_same(end + speed * (seconds - after), time)
        {
            // It went to and fro.
            return Course::Begun { after, from: end, speed };
        }

        let heading = if speed == 0.0 { clips.heading } else { speed.signum() };
        let way = if self.is_looped() {
            pace * seconds + self.gap(time, present + pace * seconds)
        } else {
            self.gap(time, present)
        };
        let off =
            from.filter(|_| !stays).map_or(way - speed * seconds, |from| self.gap(from, present));
        let is_near = off.abs()
            <= NUDGE
                + if speed == 0.0 && off * heading > 0.0 { FASTEST_BY_HAND * seconds } else { 0.0 };
        if is_near && way * heading >= 0.0 && seconds > 0.0 {
            let taken = from.filter(|_| arrives).map(|from| self.gap(time, from) / speed);
            return self.swept(way, taken.map_or(seconds, |own| own.abs().min(seconds)));
        } else if is_near && way * heading < 0.0 {
            // Running backwards would enter the windows again. So that takes more than a correction.
            *retreat = so_far + way.abs();
            return if speed == 0.0 && seconds > 0.0 && so_far > NUDGE {
                self.swept(way, seconds)
            } else {
                Course::Sought { from: time, speed: 0.0 }
            };
        }
        let begun @ Course::Begun { from, speed, .. } = self.begun(pace) else {
            return Course::Steady;
        };
        let is_inside = |edges: std::ops::Range<f64>| edges.start < from && from < edges.end;
        let mut windows = clips
            .windows()
            .map(|own| own.1)
            .chain(self.report.layer.own_windows.iter().map(|own| own.1.get_times()));

        let is_back = (from - present) * heading < 0.0;
        if is_back && !is_near && !windows.any(is_inside) {
            begun
        } else {
            Course::Sought { from, speed }
        }
    }
}
