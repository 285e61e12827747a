//! When a clip that plays is in a window, on a track or in a layer alike.

use crate::animation::{Clock, Playing};
use crate::motion::{INSTANT, NEVER, Playhead};
use crate::world::store::Store;
use crate::world::terms::{BodyId, ColliderId, EndReason};

/// What plays a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Player {
    Track(ColliderId),
    /// With the layer's serial number.
    Layer(BodyId, u64),
}

/// How a player runs through its clip.
pub(super) struct Timing<'a> {
    /// In the time of `clock`.
    pub playhead: Playhead,
    pub duration: f64,
    pub heading: f64,
    pub clock: Clock,
    /// The layer, and when another takes its slot.
    pub layer: Option<(&'a Playing, f64)>,
}

impl<'a> Timing<'a> {
    pub(super) fn of(store: &'a Store, player: Player) -> Option<Self> {
        Some(match player {
            Player::Track(id) => {
                let body = store.body(store.free_body(id).ok()?);
                let (play, heading) = (body.play()?, body.tracks()?.heading);
                let (playhead, duration) = (play.playhead, play.track.duration());
                // Its playhead is right from the end of its hit-stop on.
                let clock = match body.held_until() {
                    time if time > -NEVER => Clock::WORLD.held([time; 2]),
                    _ => Clock::WORLD,
                };
                Self { playhead, duration, heading, clock, layer: None }
            }
            Player::Layer(id, serial) => {
                let stack = store.figure(id).ok()?.rig.stack();
                let layer = stack.find(serial)?;
                let clips = layer.0.clips()?;
                let (playhead, duration) = (clips.playhead, clips.lead().duration());
                Self {
                    playhead,
                    duration,
                    heading: clips.heading,
                    clock: stack.clock,
                    layer: Some(layer),
                }
            }
        })
    }

    /// Whether a layer has no weight now.
    pub(super) fn is_silenced(&self, now: f64) -> bool {
        let reading = self.clock.reading_at(now);
        self.layer.is_some_and(|(layer, _)| layer.weighted_from(reading)[0] > reading + INSTANT)
    }

    /// The laps that may matter between two times, in the order of playing.
    pub(super) fn laps(&self, times: [f64; 2]) -> impl Iterator<Item = f64> {
        let lap = |time| {
            (self.playhead.unbounded_at(self.clock.reading_at(time)) / self.duration).floor()
        };
        // One lap to spare on each side covers rounding and windows that cross the seam.
        let (first, count) = match self.playhead.looped {
            true => {
                (lap(times[0]) - self.heading, (lap(times[1]) - lap(times[0])).abs() as u32 + 3)
            }
            false => (0.0, 1),
        };
        (0..count).map(move |i| first + self.heading * f64::from(i))
    }

    /// When a window is live in one lap, in the world's time, as seen from `time`; and why it closes.
    pub(super) fn live(&self, edges: [f64; 2], lap: f64, time: f64) -> ([f64; 2], EndReason) {
        let [start, end] = edges.map(|edge| edge + lap * self.duration);
        let [mut enter, mut exit] = match self.playhead.speed {
            0.0 if (start..end).contains(&self.playhead.clip_time) => [-NEVER, NEVER],
            0.0 => [NEVER; 2],
            _ => {
                let [a, b] =
                    [start, end].map(|edge| self.playhead.time_at(edge).clamp(-NEVER, NEVER));
                [a.min(b), a.max(b)]
            }
        };
        let mut reason = EndReason::Finished;
        if let Some((layer, until)) = self.layer {
            let [from, to] = layer.weighted_from(enter.max(self.clock.reading_at(time)));
            if to.min(until) < exit - INSTANT {
                reason = EndReason::Cancelled;
            }
            (enter, exit) = (from, exit.min(to).min(until));
            // A clip that is cut off where a window opens does not swing for the rounding's sake.
            if exit - enter < INSTANT && reason == EndReason::Cancelled {
                exit = exit.min(enter);
            }
        }
        ([enter, exit].map(|reading| self.clock.time_of(reading)), reason)
    }
}
