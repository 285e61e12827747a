//! Hit windows: swings that are authored in clip time. Tracks and layers both open theirs here.

use super::active::Swings;
use crate::animation::{Clock, Playing};
use crate::error::{Error, within};
use crate::motion::{INSTANT, NEVER, Playhead};
use crate::world::store::{Store, Ticks};
use crate::world::terms::{BodyId, ClipEnd, ColliderId, EndReason, Swing, SwingId};

#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub weapon: ColliderId,
    pub rules: Swing,
    /// In clip time, in the lap that counts as 0.
    edges: [f64; 2],
    /// The last time that it was opened. It never opens twice in one lap and direction.
    pub pass: Option<Pass>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub lap: f64,
    pub swing: SwingId,
    /// When the window closes, as things stand.
    pub exit: f64,
}

impl Window {
    /// A window of the clip that a player has now.
    pub(crate) fn of(
        store: &Store,
        player: Player,
        weapon: ColliderId,
        rules: &Swing,
    ) -> Result<Self, Error> {
        let timing = Timing::of(store, player).ok_or(Error::NotPlaying)?;
        Self::new(weapon, rules, &timing.playhead, timing.duration)
    }

    /// In a loop, a window may run on into the next lap. Otherwise it closes with the clip.
    pub(crate) fn new(
        weapon: ColliderId,
        rules: &Swing,
        playhead: &Playhead,
        duration: f64,
    ) -> Result<Self, Error> {
        let [start, end] = rules.checked_times(0.0)?;
        within("the window's start", start, 0.0, duration)?;
        let end = end.min(if playhead.looped { start + duration } else { duration });
        let rules = Swing { end: rules.end.min(NEVER), ..rules.clone() };
        Ok(Self { weapon, rules, edges: [start, end], pass: None })
    }
}

/// What plays a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Player {
    Track(ColliderId),
    /// With the layer's serial number.
    Layer(BodyId, u64),
}

/// What one playing clip has in store.
#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    pub player: Player,
    pub windows: Vec<Window>,
    /// The user value with which its end is reported, if it is.
    pub end_user: Option<u64>,
    pub has_ended: bool,
}

/// Sorted by player.
#[derive(Clone, Debug, Default)]
pub(crate) struct Windows(Vec<Schedule>);

impl Windows {
    pub(crate) fn schedules(&self) -> &[Schedule] {
        &self.0
    }

    pub(crate) fn find(&self, player: Player) -> Option<&Schedule> {
        Some(&self.0[self.0.binary_search_by_key(&player, |schedule| schedule.player).ok()?])
    }

    /// A schedule with nothing in it is not kept.
    pub(crate) fn insert(&mut self, schedule: Schedule) {
        if !schedule.windows.is_empty() || schedule.end_user.is_some() {
            let place = self.0.partition_point(|other| other.player < schedule.player);
            self.0.insert(place, schedule);
        }
    }

    /// Drops a player's schedule, and gives the swings that it last opened.
    pub(crate) fn remove(&mut self, player: Player) -> impl Iterator<Item = SwingId> + use<> {
        let place = self.0.binary_search_by_key(&player, |schedule| schedule.player);
        let windows = place.map(|place| self.0.remove(place).windows).unwrap_or_default();
        windows.into_iter().filter_map(|window| Some(window.pass?.swing))
    }

    /// Begins a swing for each window that opens between two times, and lists the clips that end.
    pub(crate) fn open(
        &mut self,
        (store, ticks): (&Store, &Ticks),
        swings: &mut Swings,
        times: [f64; 2],
        ends: &mut Vec<ClipEnd>,
    ) {
        self.0.retain_mut(|schedule| {
            let Some(timing) = Timing::of(store, schedule.player) else { return false };
            for lap in timing.laps(times) {
                for window in &mut schedule.windows {
                    window.open(&timing, lap, (store, ticks), swings, times);
                }
            }
            ends.extend(schedule.end(&timing, store, times));
            timing.layer.is_none_or(|(_, until)| timing.clock.time_of(until) > times[1])
        });
    }

    /// Moves the ends of a player's open windows to suit what it plays from `now` on.
    pub(crate) fn retime(
        &mut self,
        player: Player,
        turns_back: bool,
        store: &Store,
        swings: &mut Swings,
        now: f64,
    ) {
        let Ok(place) = self.0.binary_search_by_key(&player, |s| s.player) else { return };
        let (schedule, Some(timing)) = (&mut self.0[place], Timing::of(store, player)) else {
            return;
        };
        schedule.has_ended &= !turns_back;
        for window in &mut schedule.windows {
            match window.pass {
                Some(pass) if pass.exit > now => {
                    let ([enter, exit], reason) = timing.live(window.edges, pass.lap, now);
                    let is_silenced = timing.layer.is_some() && enter > now + INSTANT;
                    let exit = if is_silenced { now } else { exit.max(now) };
                    window.pass = Some(Pass { exit, ..pass });
                    if let Some(swing) = swings.get_mut(pass.swing) {
                        swing.end = exit;
                        swing.end_reason = if is_silenced { EndReason::Cancelled } else { reason };
                    }
                }
                _ if turns_back => window.pass = None,
                _ => {}
            }
        }
    }
}

impl Window {
    fn open(
        &mut self,
        timing: &Timing,
        lap: f64,
        (store, ticks): (&Store, &Ticks),
        swings: &mut Swings,
        [start, end]: [f64; 2],
    ) {
        if self.pass.is_some_and(|pass| (lap - pass.lap) * timing.heading <= 0.0) {
            return;
        }
        let ([enter, exit], reason) = timing.live(self.edges, lap, start);
        let is_there = |id| store.find(id).is_ok();
        let is_due = enter < end && enter.max(start) < exit;
        if is_due && is_there(self.weapon) && self.rules.line_from.is_none_or(is_there) {
            let weapon = store.view(self.weapon.index(), ticks).party();
            let swing = swings.add(store, weapon, self.rules.clone(), [enter.max(start), exit]);
            swing.end_reason = reason;
            self.pass = Some(Pass { lap, swing: swing.id, exit });
        }
    }
}

impl Schedule {
    /// The end of a layer's clip, if that comes by `end` and no other layer has taken its slot.
    fn end(&mut self, timing: &Timing, store: &Store, [start, end]: [f64; 2]) -> Option<ClipEnd> {
        let (Player::Layer(body, _), false) = (self.player, self.has_ended) else { return None };
        let ((layer, until), user) = (timing.layer?, self.end_user?);
        let reading = layer.clips()?.end()?.max(layer.since);
        let (time, owner) = (timing.clock.time_of(reading), store.body(body.index()).owner?);
        self.has_ended = reading <= until + INSTANT && time <= end + INSTANT;
        let time = time.clamp(start, end);
        self.has_ended.then_some(ClipEnd { time, body, owner, slot: layer.slot, user })
    }
}

/// How a player runs through its clip.
struct Timing<'a> {
    /// In the time of `clock`.
    playhead: Playhead,
    duration: f64,
    heading: f64,
    clock: Clock,
    /// The layer, and when another takes its slot.
    layer: Option<(&'a Playing, f64)>,
}

impl<'a> Timing<'a> {
    fn of(store: &'a Store, player: Player) -> Option<Self> {
        Some(match player {
            Player::Track(id) => {
                let body = store.body(store.free_body(id).ok()?);
                let (play, heading) = (body.play()?, body.tracks()?.heading);
                let (playhead, duration) = (play.playhead, play.track.duration());
                Self { playhead, duration, heading, clock: Clock::WORLD, layer: None }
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

    /// The laps that may matter between two times, in the order of playing.
    fn laps(&self, times: [f64; 2]) -> impl Iterator<Item = f64> {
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
    fn live(&self, edges: [f64; 2], lap: f64, time: f64) -> ([f64; 2], EndReason) {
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
