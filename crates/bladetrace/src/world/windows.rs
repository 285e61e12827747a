//! Hit windows: swings that are authored in clip time.

use super::active::Swings;
use super::store::{Extras, Store};
use super::swing::NEVER;
use super::{Party, Swing, SwingId};
use crate::error::{Error, within};
use crate::track::{Clock, Play};

#[derive(Clone, Debug)]
pub(super) struct Window {
    pub rules: Swing,
    /// In clip time, in the lap that counts as 0.
    edges: [f64; 2],
    /// The last time that it was opened. It never opens twice in one lap and direction.
    pub pass: Option<Pass>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pass {
    pub lap: f64,
    pub swing: SwingId,
    /// When the clip leaves the window at its present speed.
    pub exit: f64,
}

impl Window {
    /// In a loop, a window may run on into the next lap. Otherwise it closes with the clip.
    pub(super) fn new(rules: &Swing, play: &Play) -> Result<Self, Error> {
        let ([start, end], duration) = (rules.checked_times(0.0)?, play.track.duration());
        within("the window's start", start, 0.0, duration)?;
        let end = end.min(if play.clock.looped { start + duration } else { duration });
        let rules = Swing { end: rules.end.min(NEVER), ..rules.clone() };
        Ok(Self { rules, edges: [start, end], pass: None })
    }

    /// The swing that it last opened.
    pub(super) fn swing(&self) -> Option<SwingId> {
        self.pass.map(|pass| pass.swing)
    }

    /// When a clock enters and leaves the window in one lap.
    fn crossing(&self, clock: &Clock, duration: f64, lap: f64) -> [f64; 2] {
        let [start, end] = self.edges.map(|edge| edge + lap * duration);
        if clock.speed == 0.0 {
            return if (start..end).contains(&clock.clip_time) {
                [-NEVER, NEVER]
            } else {
                [NEVER; 2]
            };
        }
        let [a, b] = [start, end].map(|edge| clock.time_at(edge).clamp(-NEVER, NEVER));
        [a.min(b), a.max(b)]
    }
}

/// Begins a swing for each window of a weapon that the clip enters before `end`.
pub(super) fn open(store: &mut Store, weapon: Party, swings: &mut Swings, [start, end]: [f64; 2]) {
    let index = weapon.id.index();
    let Some(play) = store.members[index].play() else { return };
    let (clock, duration) = (play.clock, play.track.duration());
    let heading = store.members[index].extras().heading;
    let mut windows = std::mem::take(&mut store.members[index].extras().windows);
    // One lap to spare on each side covers rounding and windows that cross the seam.
    let laps = [start, end].map(|time| (clock.clip_time_at(time) / duration).floor());
    let (first, count) = match clock.looped {
        true => (laps[0] - heading, (laps[1] - laps[0]).abs() as u32 + 3),
        false => (0.0, 1),
    };
    for lap in (0..count).map(|i| first + heading * f64::from(i)) {
        for window in &mut windows {
            let [enter, exit] = window.crossing(&clock, duration, lap);
            let is_new = window.pass.is_none_or(|pass| (lap - pass.lap) * heading > 0.0);
            let has_origin = window.rules.line_from.is_none_or(|id| store.index(id).is_ok());
            if is_new && has_origin && enter < end && enter.max(start) < exit {
                let swing =
                    swings.add(store, weapon, window.rules.clone(), [enter.max(start), exit]);
                window.pass = Some(Pass { lap, swing, exit });
            }
        }
    }
    store.members[index].extras().windows = windows;
}

/// The clock that goes on from `now` at another speed.
pub(super) fn clock_at_speed(play: &Play, heading: f64, now: f64, speed: f64) -> Clock {
    let mut clip_time = play.clock.clip_time_at(now);
    // A clip that is held at an end turns back from there, however long it was held.
    if !play.clock.looped && speed * heading < 0.0 {
        clip_time = clip_time.clamp(0.0, play.track.duration());
    }
    Clock { time: now, clip_time, speed, ..play.clock }
}

/// Moves the ends of the open windows to suit a new clock.
pub(super) fn retime(extras: &mut Extras, play: &Play, swings: &mut Swings) {
    let (clock, now) = (&play.clock, play.clock.time);
    let turns_back = clock.speed * extras.heading < 0.0;
    if turns_back {
        extras.heading = -extras.heading;
    }
    for window in &mut extras.windows {
        let Some(mut pass) = window.pass else { continue };
        if pass.exit > now {
            let exit = window.crossing(clock, play.track.duration(), pass.lap)[1];
            pass.exit = exit.max(now);
            window.pass = Some(pass);
            if let Some(swing) = swings.get_mut(pass.swing) {
                swing.end = pass.exit;
            }
        } else if turns_back {
            window.pass = None;
        }
    }
}
