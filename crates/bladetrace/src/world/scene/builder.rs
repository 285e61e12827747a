//! Works out when a scene begins and ends, and sets its world up.

use super::cast::{Direction, Scene};
use super::director::Director;
use super::replay::{Call, Frames, Replay};
use crate::error::{Error, within};
use crate::motion::{MAX_TIME, Path, instant_at};
use crate::world::calls::World;
use crate::world::terms::Event;

impl Scene {
    /// Prepares to step a world through the scene at `fps` frames a second.
    pub fn replay(&self, fps: f64) -> ReplayBuilder<'_> {
        ReplayBuilder { scene: self, fps, sampled: None, recorded: false }
    }

    /// All the events of the scene at `fps` frames a second.
    pub fn run(&self, fps: f64) -> Result<Vec<Event>, Error> {
        self.replay(fps).start()?.finish()
    }
}

/// How a scene is to be replayed.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ReplayBuilder<'a> {
    scene: &'a Scene,
    fps: f64,
    sampled: Option<Path>,
    recorded: bool,
}

impl<'a> ReplayBuilder<'a> {
    /// Shows the world only the poses at frame times, as a live game would, joined by `path`.
    pub fn sampled(self, path: Path) -> Self {
        Self { sampled: Some(path), ..self }
    }

    /// Records the whole replay, so that its world can [explain](World::explain) every swing.
    pub fn recorded(self) -> Self {
        Self { recorded: true, ..self }
    }

    /// Sets the world up at the earliest start less the largest view delay.
    pub fn start(self) -> Result<Replay<'a>, Error> {
        let Self { scene, fps, sampled, recorded } = self;
        within("the frame rate", fps, 0.001, 1e6)?;
        let mut swings = Vec::new();
        for (index, (_, swing)) in scene.swings.iter().enumerate() {
            swings.push((swing.checked_times(0.0)?, index));
        }
        swings.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]).then(a.1.cmp(&b.1)));
        let (director, mut cues) = (Director::new(scene)?, Vec::new());
        let mut delay = scene.swings.iter().map(|(_, swing)| swing.view_delay).fold(0.0, f64::max);
        let (first, mut lateness) = (swings.first().map_or(0.0, |(times, _)| times[0]), 0.0_f64);
        let mut end = swings.iter().map(|(times, _)| times[1]).fold(first, f64::max);
        for &(index, direction) in &scene.directions {
            match direction {
                Direction::Told(time) => {
                    let time =
                        within("the time at which a swing is told of", time, -MAX_TIME, MAX_TIME)?;
                    let Some(place) =
                        swings.iter().position(|swing| swing.1 == index && swing.0[0] < time)
                    else {
                        continue;
                    };
                    let (times, _) = swings.remove(place);
                    (lateness, end) =
                        (lateness.max(time - times[0]), end.max(time + instant_at(time)));
                    cues.insert(0, (time, Call::Swing(times, index)));
                }
                Direction::Delay { time, seconds } => {
                    delay = delay.max(within("`view_delay`", seconds, 0.0, World::MAX_HISTORY)?);
                    cues.push((
                        within("a cue's time", time, -MAX_TIME, MAX_TIME)?,
                        Call::Delay(index, seconds),
                    ));
                }
                Direction::Reaction { time, .. } => cues.push((time, Call::Pause)),
                Direction::Lethal | Direction::HitStop(_) => {}
            }
        }
        let begins = within("`begins`", scene.begins.unwrap_or(-MAX_TIME), -MAX_TIME, MAX_TIME)?;
        let start = (first - delay).max(begins.min(first));
        let history =
            if lateness > 0.0 { (delay + lateness + 1e-6).min(World::MAX_HISTORY) } else { delay };
        within(
            "the number of frames",
            ((end - start) * fps).ceil(),
            0.0,
            Replay::MAX_FRAMES as f64,
        )?;

        // A live game has a frame behind it, which a curve bends by.
        let lead = if sampled.is_some() { 1.0 } else { 0.0 };
        let builder = World::builder().tolerance(scene.tolerance).start_time(start - lead / fps);
        let stops = if director.stops_time() { World::MAX_STEP } else { 0.0 };
        let record = if recorded { end - start + stops + 1.0 + 2.0 / fps } else { 0.0 };
        let mut replay = Replay {
            scene,
            world: builder.history(history).record(record).build()?,
            truth: sampled.map(|_| builder.build()).transpose()?,
            frames: Frames { start, fps, next: 1.0 - lead, end },
            bodies: Vec::new(),
            director,
            cues,
            swings: swings.into_iter().rev().collect(),
            swing_ids: vec![None; scene.swings.len()],
        };
        replay.cast(sampled)?;
        Ok(replay)
    }
}
