//! Replays a scene and notes where things were, for the pictures.

use std::collections::BTreeMap;

use bladetrace::scene::{Actor, Cue, ReplayBuilder, Scene};
use bladetrace::{Affine, Capsule, ColliderId, Error, Event, Path, Swing, World};

use crate::methods::Placed;
use crate::view::{self, Body, Ribbon};

/// Sweeps are sampled this often, in seconds, unless that makes more than [`MOST_BLADES`].
const BLADE_STEP: f64 = 0.001;
const MOST_BLADES: f64 = 8000.0;
/// Likewise for all the bodies that move.
const BODY_STEP: f64 = 1.0 / 480.0;
const MOST_PLACES: f64 = 40_000.0;

/// One replay: its events, and its weapons while they were live.
pub struct Film {
    pub events: Vec<Event>,
    pub sweeps: Vec<Ribbon>,
    pub frames: Vec<Ribbon>,
    pub windows: Vec<[f64; 2]>,
}

/// One part of one swing.
struct Reel {
    swing: usize,
    part: ColliderId,
    spine: Capsule,
    /// The times still to be sampled, the next last.
    to_come: Vec<f64>,
    blades: Vec<Placed>,
    frames: Vec<Placed>,
}

/// When each swing was live. A block ends it early, and a hit-stop late.
pub fn windows(scene: &Scene, replay: ReplayBuilder) -> Result<Vec<[f64; 2]>, Error> {
    let (mut replay, mut live) = (replay.start()?, BTreeMap::new());
    for event in replay.finish()? {
        match event {
            Event::SwingStarted(moment) => _ = live.insert(moment.swing, [moment.time; 2]),
            Event::SwingEnded(moment, _) => {
                live.entry(moment.swing).or_insert([moment.time; 2])[1] = moment.time;
            }
            _ => {}
        }
    }
    let window = |(index, (_, swing)): (usize, &(_, Swing))| {
        let found = replay.swing_id(index).and_then(|id| live.get(&id));
        found.copied().unwrap_or([swing.get_times().start; 2])
    };
    Ok(scene.swings.iter().enumerate().map(window).collect())
}

impl Film {
    pub fn shoot(
        scene: &Scene,
        bodies: &[Body],
        fps: f64,
        path: Option<Path>,
    ) -> Result<Self, Error> {
        let builder = scene.replay(fps);
        let builder = path.map_or(builder, |path| builder.sampled(path));
        let (windows, mut replay) = (windows(scene, builder)?, builder.start()?);
        let parts = scene.swings.iter().map(|(_, swing)| 1 + swing.get_parts().len());
        let live: f64 = windows.iter().zip(parts).map(|([a, b], n)| (b - a) * n as f64).sum();
        let step = BLADE_STEP.max(live / MOST_BLADES);
        let mut waiting = Vec::new();
        for (index, (weapon, swing)) in scene.swings.iter().enumerate() {
            for &part in [weapon].into_iter().chain(swing.get_parts().iter()) {
                let [hilt, tip] = bodies[part.index()].spine();
                let to_come = view::times_over(windows[index], step).into_iter().rev().collect();
                let (spine, blades, frames) =
                    (Capsule::new(hilt, tip, 0.0)?, Vec::new(), Vec::new());
                waiting.push(Reel { swing: index, part, spine, to_come, blades, frames });
            }
        }
        let start = |reel: &Reel| windows[reel.swing][0];
        waiting.sort_by(|a, b| start(b).total_cmp(&start(a)));

        let (mut events, mut running, mut done) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(more) = replay.step()? {
            events.extend_from_slice(more);
            let world = replay.world();
            while let Some(reel) = waiting.pop_if(|reel| start(reel) <= world.time()) {
                running.push(reel);
            }
            // Frames closer together than the samples would only blot the sweep out.
            running.iter_mut().for_each(|reel| reel.expose(world, fps * step < 1.0));
            done.extend(running.extract_if(.., |reel| reel.to_come.is_empty()));
        }

        let mut film = Self { events, sweeps: Vec::new(), frames: Vec::new(), windows: Vec::new() };
        for reel in done {
            let [start, end] = windows[reel.swing];
            film.sweeps.extend(Ribbon::swept(&reel.blades, [start, end], scene.tolerance));
            film.frames
                .push(Ribbon::steps(reel.frames.into_iter().filter(|blade| blade.time <= end)));
            film.windows.push([start, end]);
        }
        Ok(film)
    }
}

impl Reel {
    fn expose(&mut self, world: &World, with_frame: bool) {
        // A weapon that has been removed is nowhere.
        let blade =
            |time| Some(Placed::new(&self.spine, world.transform_at(self.part, time).ok()?, time));
        while let Some(time) = self.to_come.pop_if(|time| *time <= world.time()) {
            self.blades.extend(blade(time));
        }
        self.frames.extend(blade(world.time()).filter(|_| with_frame));
    }
}

/// Every collider on its true motion, over the times of the replay.
pub fn bodies(scene: &Scene, fps: f64, times: [f64; 2]) -> Result<Vec<Body>, Error> {
    let moves = |actor: &Actor| {
        actor.bone.is_some()
            || actor.motion.is_some()
            || actor.playback.is_some()
            || !actor.cues.is_empty()
    };
    let movers: Vec<_> = (0..scene.actors.len()).filter(|&i| moves(&scene.actors[i])).collect();
    let body = |(index, actor): (usize, &Actor)| {
        let mut body =
            Body::new(super::name_of(scene, Scene::id(index)), actor.collider.get_shape());
        if !moves(actor) {
            body.place(times[0], Some(Affine::IDENTITY));
        }
        body
    };
    let mut bodies: Vec<_> = scene.actors.iter().enumerate().map(body).collect();
    let step = BODY_STEP.max((times[1] - times[0]) * movers.len() as f64 / MOST_PLACES);
    let mut to_come = view::times_over(times, step).into_iter().peekable();
    let mut replay = scene.replay(fps).start()?;
    let mut goes_on = true;
    while goes_on {
        goes_on = replay.step()?.is_some();
        let world = replay.world();
        while let Some(time) = to_come.next_if(|&time| time <= world.time()) {
            for &index in &movers {
                let transform = world.transform_at(Scene::id(index), time).ok();
                bodies[index]
                    .place(time, transform.filter(|_| is_enabled(&scene.actors[index], time)));
            }
        }
    }
    Ok(bodies)
}

fn is_enabled(actor: &Actor, time: f64) -> bool {
    let switches = actor.cues.iter().filter_map(|(at, cue)| match cue {
        Cue::Enable(enabled) if *at <= time => Some((at, *enabled)),
        _ => None,
    });
    switches.max_by(|a, b| a.0.total_cmp(b.0)).is_none_or(|(_, enabled)| enabled)
}
