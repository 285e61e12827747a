//! When a layer is in a window, on its body's clock.

use crate::animation::{Clips, Playing, Rig, Skeleton, Stack};
use crate::motion::{INSTANT, NEVER};
use crate::world::terms::{EndReason, Swing};

/// A part of a clip: a window or a notify.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Period {
    /// In clip time, in the lap that counts as 0.
    pub edges: [f64; 2],
    /// It waits while a higher slot covers this bone or, with none, all that the layer moves.
    pub bone: Option<usize>,
}

impl Period {
    /// In a loop, it may run on into the next lap. Otherwise it ends with the clip.
    pub(super) fn new([start, end]: [f64; 2], bone: Option<usize>, clips: &Clips) -> Self {
        let duration = clips.lead().duration();
        Self {
            edges: [
                start,
                end.min(if clips.playhead.looped { start + duration } else { duration }),
            ],
            bone,
        }
    }
}

/// How a layer runs through its clip.
pub(super) struct Timing<'a> {
    pub layer: &'a Playing,
    pub clips: &'a Clips,
    /// When another begins to take its slot.
    pub until: f64,
    pub stack: &'a Stack,
    pub skeleton: &'a Skeleton,
}

impl<'a> Timing<'a> {
    /// Of the layer with this serial number, as it last was.
    pub(super) fn of(rig: &'a Rig, serial: u64) -> Option<Self> {
        let mut dropped = NEVER;
        for (since, stack) in rig.stacks.iter().rev() {
            if let Some((layer, until)) = stack.find(serial) {
                return Some(Self {
                    layer,
                    clips: layer.clips()?,
                    until: until.min(dropped),
                    stack,
                    skeleton: &rig.skeleton,
                });
            }
            dropped = stack.clock.reading_at(*since);
        }
        None
    }

    fn shown_from(&self, window: &Period, reading: f64) -> [f64; 2] {
        self.stack.shown_from(self.layer, Some((self.skeleton, window.bone)), reading)
    }

    /// Whether it has no weight at a reading, or is covered at a window's weapon.
    fn is_silenced(&self, window: &Period, reading: f64) -> bool {
        self.shown_from(window, reading)[0] > reading + INSTANT
    }

    /// The laps that may matter between two readings, in the order of playing.
    pub(super) fn laps(&self, readings: [f64; 2]) -> impl Iterator<Item = f64> + use<> {
        let Clips { playhead, heading, .. } = *self.clips;
        let [first, last] =
            readings.map(|at| (playhead.unbounded_at(at) / self.clips.lead().duration()).floor());
        // One lap to spare on each side covers rounding and windows that cross the seam.
        let (first, count) = if playhead.looped {
            (first - heading, (last - first).abs() as u32 + 2)
        } else {
            (0.0, 0)
        };
        (0..=count).map(move |i| first + heading * f64::from(i))
    }

    /// Each lap after the `last` in which a window is live between two readings, with when it is and why it closes.
    pub(super) fn passes(
        &self,
        window: &Period,
        last: Option<f64>,
        readings: [f64; 2],
    ) -> impl Iterator<Item = (f64, [f64; 2], EndReason)> {
        let is_ahead =
            move |lap: &f64| last.is_none_or(|last| (lap - last) * self.clips.heading > 0.0);
        self.laps(readings).filter(is_ahead).filter_map(move |lap| {
            let ([enter, exit], reason) = self.live(window, lap, readings[0]);
            (enter < exit).then_some((lap, [enter, exit], reason))
        })
    }

    /// When a window that is open in a lap closes, from a reading on, and why.
    pub(super) fn exit(&self, window: &Period, lap: f64, reading: f64) -> (f64, EndReason) {
        let ([_, exit], reason) = self.live(window, lap, reading);
        if self.is_silenced(window, reading) {
            (reading, EndReason::Cancelled)
        } else {
            (exit.max(reading), reason)
        }
    }

    /// When a window is live in one lap, from a reading on; and why it closes.
    pub(super) fn live(&self, window: &Period, lap: f64, reading: f64) -> ([f64; 2], EndReason) {
        let playhead = &self.clips.playhead;
        let [start, end] = window.edges.map(|edge| edge + lap * self.clips.lead().duration());
        let [enter, exit] = match playhead.speed {
            0.0 if (start..end).contains(&playhead.clip_time) => [-NEVER, NEVER],
            0.0 => [NEVER; 2],
            _ => {
                let [a, b] = [start, end].map(|edge| playhead.time_at(edge).clamp(-NEVER, NEVER));
                [a.min(b), Swing::end_of([a.min(b), a.max(b)])]
            }
        };
        let [from, to] = self.shown_from(window, enter.max(reading));
        match to.min(self.until) {
            cut if cut >= exit - INSTANT => ([from, exit.min(cut)], EndReason::Finished),
            // A clip that is cut off where a window opens does not swing for the rounding's sake.
            cut if cut - from < INSTANT => ([from, cut.min(from)], EndReason::Cancelled),
            cut => ([from, cut], EndReason::Cancelled),
        }
    }

    /// When its clip ends, unless another layer has taken its slot by then.
    pub(super) fn end(&self) -> Option<f64> {
        Some(self.clips.end()?.max(self.layer.since)).filter(|&end| end <= self.until + INSTANT)
    }
}
