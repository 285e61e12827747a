//! Works out when a scene begins and ends, and sets its world up.

use super::cast::{Actor, Alarm, Cue, Direction, Scene};
use super::director::{Director, slack};
use super::orders::{Awaited, Order, Orders};
use super::performer::{Act, Performer};
use super::recording::Tape;
use super::replay::{Frames, Replay, show};
use crate::animation::Rig;
use crate::error::{Error, count, within};
use crate::motion::{MAX_TIME, Path, Timeline, instant_at};
use crate::world::calls::{Call, World};
use crate::world::terms::{BodyId, Event};

/// A recorded event may come this many seconds from its time in another release. No swing hits the
/// same target twice in double that.
const RECORDED_SLACK: f64 = 4e-4;

impl Scene {
    /// Prepares to step a world through the scene at `fps` frames a second.
    pub fn replay(&self, fps: f64) -> ReplayBuilder<'_> {
        ReplayBuilder { scene: self, fps, sampled: None, recorded: false }
    }

    /// All the events of the scene at `fps` frames a second. A recording keeps the game's frames.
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
    /// A recording has had its frames already, and refuses to start so.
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
        if let Some(tape) = &scene.tape {
            return self.start_recording(tape);
        }
        let director = Director::new(scene)?;
        let swings = scene
            .swings
            .iter()
            .enumerate()
            .map(|(index, (_, swing))| Ok((index, swing.checked_times(0.0)?)));
        let mut swings = swings.collect::<Result<Vec<_>, Error>>()?;
        swings.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        let flights = scene.actors.iter().flat_map(|actor| &actor.launch);
        let delays = scene
            .swings
            .iter()
            .map(|own| &own.1)
            .chain(flights.clone().map(|own| &own.rules))
            .map(|own| own.view_delay);
        let mut delay =
            delays.chain(scene.probes.iter().flat_map(|own| own.1.view_delay)).fold(0.0, f64::max);
        let others = (scene.probes.iter().map(|own| [own.0; 2]))
            .chain(scene.timers.iter().map(|own| [own.time, own.time + own.seconds]))
            .chain(
                flights.map(|own| [0.0, own.lifetime].map(|later| own.at.unwrap_or(0.0) + later)),
            )
            .chain(scene.performers.iter().flat_map(Performer::eventful_times));
        let busy = Vec::from_iter(
            swings
                .iter()
                .map(|own| own.1)
                .chain(others.map(|[start, end]| [start, end + 2.0 * instant_at(end)])),
        );
        let (first, mut lateness) =
            (busy.iter().map(|own| own[0]).reduce(f64::min).unwrap_or(0.0), 0.0_f64);
        let mut end = busy.iter().map(|own| own[1]).fold(first, f64::max);

        let mut orders = reactions(scene, &mut swings);
        for &(index, direction) in &scene.directions {
            match direction {
                Direction::Told(time) => {
                    let time =
                        within("the time at which a swing is told of", time, -MAX_TIME, MAX_TIME)?;
                    let Some(place) =
                        swings.iter().position(|swing| swing.0 == index && swing.1[0] < time)
                    else {
                        continue;
                    };
                    let (_, times) = swings.remove(place);
                    (lateness, end) =
                        (lateness.max(time - times[0]), end.max(time + instant_at(time)));
                    orders.push((time, Order::Swing(index, times)));
                }
                Direction::Delay { time, seconds } => {
                    delay = delay.max(within("`view_delay`", seconds, 0.0, World::MAX_HISTORY)?);
                    orders.push((time, Order::Delay(index, seconds)));
                }
                Direction::Reaction { time, .. } => {
                    end = end.max(
                        within("a reaction's time", time, -MAX_TIME, MAX_TIME)?
                            + slack(scene, index),
                    )
                }
                Direction::Lethal | Direction::HitStop(_) => {}
            }
        }
        let begins = within("`begins`", scene.begins.unwrap_or(-MAX_TIME), -MAX_TIME, MAX_TIME)?;
        let start = (first - delay).max(begins.min(first));
        let history =
            if lateness > 0.0 { (delay + lateness + 0.02).min(World::MAX_HISTORY) } else { delay };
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
        let mut replay = Replay {
            scene,
            world: builder.history(history).build()?,
            truth: sampled.map(|_| builder.build()).transpose()?,
            frames: Some(Frames { start, fps, next: 1.0 - lead, end }),
            begins: -MAX_TIME,
            director,
            bodies: Vec::new(),
            orders: Orders::default(),
            swings: swings.into_iter().rev().collect(),
            swing_ids: vec![None; scene.swings.len()],
            answers: vec![None; scene.probes.len()],
        };
        replay.cast(sampled, &mut orders)?;
        for &Alarm { time, performer, key, seconds } in &scene.timers {
            let body = performer.map(|place| replay.performer(place)).transpose()?;
            orders.push((time, Order::Call(Call::SetTimer(body, key, Some(seconds)))));
        }
        orders.extend(
            scene.probes.iter().enumerate().map(|(place, own)| (own.0, Order::Probe(place))),
        );
        orders.iter().try_for_each(|&(time, _)| {
            within("a cue's time", time, f64::MIN, f64::MAX).map(drop)
        })?;
        orders.sort_by(|a, b| a.0.total_cmp(&b.0));
        replay.orders.list = orders.into();
        replay.world.record(if recorded {
            (end - start + stops + 1.0 + 2.0 / fps).min(MAX_TIME)
        } else {
            0.0
        });
        Ok(replay)
    }

    fn start_recording(self, tape: &Tape) -> Result<Replay<'a>, Error> {
        if self.sampled.is_some() {
            return Err(Error::AlreadySampled);
        }
        let ((begins, mut world, calls), mut orders) = (tape.open()?, Orders::default());
        let mut probes = 0..;
        orders.list.extend(calls.into_iter().map(|(time, call)| match call {
            Call::Event(swing, target) => (
                time,
                Order::Await(Awaited {
                    swing: Ok(swing),
                    target,
                    slack: RECORDED_SLACK,
                    has_come: false,
                }),
            ),
            Call::Probe(_) if time >= begins => {
                (time, Order::Probe(probes.next().unwrap_or_default()))
            }
            call => (time, Order::Call(call)),
        }));
        world.record(if self.recorded { MAX_TIME } else { 0.0 });
        let (bodies, swing_ids) =
            (tape.bodies.clone(), tape.swings.iter().copied().map(Some).collect());
        let (director, swings, truth, frames) = Default::default();
        Ok(Replay {
            scene: self.scene,
            world,
            truth,
            frames,
            begins,
            director,
            bodies,
            orders,
            swings,
            swing_ids,
            answers: vec![None; self.scene.probes.len()],
        })
    }
}

/// The contacts that the game reacted to. A swing that a reaction ended must wait for that too.
fn reactions(scene: &Scene, swings: &mut [(usize, [f64; 2])]) -> Vec<(f64, Order)> {
    let mut orders = Vec::new();
    for &(index, direction) in &scene.directions {
        if let Direction::Reaction { time, target, .. } = direction {
            orders.push((
                time,
                Order::Await(Awaited {
                    swing: Err(index),
                    target,
                    slack: slack(scene, index),
                    has_come: false,
                }),
            ));
        }
    }
    let mut times = Vec::from_iter(orders.iter().map(|order| order.0));
    times.sort_by(f64::total_cmp);
    for (index, [_, end]) in swings
        .iter_mut()
        .filter(|(_, [_, end])| times.binary_search_by(|time| time.total_cmp(end)).is_ok())
    {
        orders.push((*end, Order::End(*index)));
        *end += slack(scene, *index);
    }
    orders
}

impl Replay<'_> {
    /// Puts the scene's bodies and colliders in its worlds, and lists what happens to them later.
    fn cast(&mut self, sampled: Option<Path>, orders: &mut Vec<(f64, Order)>) -> Result<(), Error> {
        let (mut now, mut later) = (Vec::new(), Vec::new());
        for performer in &self.scene.performers {
            self.spawn(performer, sampled, &mut now, &mut later)?;
        }
        let mut launched = None;
        self.world.store.stop_reusing_indices();
        for (place, actor) in self.scene.actors.iter().enumerate() {
            let time = actor.launch.as_ref().map(|own| own.at.unwrap_or(0.0));
            if std::mem::replace(&mut launched, time) > time {
                return Err(Error::BadKey {
                    what: "a scene's actors",
                    index: place,
                    cause: "comes after one that is launched later",
                });
            }
            let id = Scene::id(place);
            match actor.launch.clone().zip(time) {
                Some((projectile, time)) => {
                    later.push((time, Call::Launch(projectile.at(time).into())))
                }
                None => self.enter(actor, sampled)?,
            }
            let body = actor.bone.as_ref().map(|(place, _)| self.performer(*place)).transpose()?;
            let play = |playback: &crate::Playback| {
                Call::Play(id, playback.clone().start(playback.start.unwrap_or(0.0)))
            };
            now.extend(
                actor
                    .motion
                    .clone()
                    .map(|motion| Call::Follow(id, motion))
                    .into_iter()
                    .chain(actor.playback.as_ref().map(play)),
            );
            for &(time, ref cue) in &actor.cues {
                if let (Cue::Become(collider), Some(body)) = (cue, body) {
                    later.extend(
                        collider
                            .owner
                            .map(|owner| (time, Call::SetSide(body, owner, collider.get_team()))),
                    );
                }
                later.push((
                    time,
                    match cue {
                        Cue::Follow(motion) => Call::Follow(id, motion.clone()),
                        Cue::Play(playback) => play(playback),
                        Cue::StopPlaying => Call::StopPlaying(id),
                        Cue::Enable(is_on) => Call::SetEnabled(id, -MAX_TIME, *is_on),
                        Cue::Become(collider) => Call::Change(id, collider.clone()),
                        Cue::Remove => Call::Remove(id),
                    },
                ));
            }
        }
        orders.extend(later.into_iter().map(|(time, call)| (time, Order::Call(call))));
        // The first poses of a sampled replay must be the true ones, so nothing is shown before these calls.
        let mover = self.truth.as_mut().unwrap_or(&mut self.world);
        now.into_iter().try_for_each(|call| call.make(mover))?;
        let Some(truth) = &self.truth else { return Ok(()) };
        (0..truth.store.slots().len()).try_for_each(|slot| show(truth, slot, true, &mut self.world))
    }

    fn performer(&self, place: usize) -> Result<BodyId, Error> {
        count("the number of a performer", place.saturating_add(1), 1, self.bodies.len())
            .map(|()| self.bodies[place])
    }

    fn enter(&mut self, actor: &Actor, sampled: Option<Path>) -> Result<(), Error> {
        let body = actor
            .bone
            .as_ref()
            .map(|(place, bone)| {
                Ok((self.performer(*place)?, bone, &self.scene.performers[*place]))
            })
            .transpose()?;
        let add = |world: &mut World, path: Path| match body {
            None => Ok(world.add(actor.collider.clone().path(path))),
            Some((body, bone, own)) => world.attach(body, bone, own.carried(&actor.collider)),
        };
        add(&mut self.world, sampled.unwrap_or(actor.collider.get_path()))?;
        self.truth.as_mut().map(|truth| add(truth, actor.collider.get_path())).transpose().map(drop)
    }

    fn spawn(
        &mut self,
        performer: &Performer,
        sampled: Option<Path>,
        now: &mut Vec<Call>,
        later: &mut Vec<(f64, Call)>,
    ) -> Result<(), Error> {
        let body = self.world.spawn(performer.body().path(sampled.unwrap_or_default()))?;
        self.truth.as_mut().map(|truth| truth.spawn(performer.body())).transpose()?;
        self.bodies.push(body);
        match &performer.act {
            Act::Layers(.., layers) => now.extend(
                layers.iter().map(|(slot, layer)| Call::PlayOn(body, *slot, layer.clone().into())),
            ),
            Act::Recorded(rig) => {
                let mover = self.truth.as_mut().unwrap_or(&mut self.world);
                let (past, to_come): (Vec<_>, Vec<_>) =
                    rig.stacks.iter().cloned().partition(|(time, _)| *time <= mover.time());
                let mut rig: Rig = rig.clone();
                (rig.stacks, rig.pending) = (Timeline::of(past).unwrap_or_default(), None);
                mover.set_rig(body, rig)?;
                later.extend(
                    to_come.into_iter().map(|(time, stack)| (time, Call::SetStack(body, stack))),
                );
            }
        }
        now.extend(performer.motion.clone().map(|motion| Call::FollowBody(body, motion)));
        later.extend(
            performer
                .later_motions
                .iter()
                .map(|(time, motion)| (*time, Call::FollowBody(body, motion.clone()))),
        );
        Ok(())
    }
}
