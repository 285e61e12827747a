//! The colliders, swings and guards of a baked body, as a world of its own records them.

use bladetrace::scene::{Cue, Scene};
use bladetrace::{Baked, Body, Event, Layer, Skeleton, World};

use crate::error::{Error, ErrorKind};

const STEP: f64 = 4.0;

pub(super) struct Rehearsal {
    body: Body,
    /// An actor has a cue only if it is dormant.
    scene: Scene,
    /// For each actor, when a guard begins (1) or ends (−1).
    guards: Vec<Vec<(f64, i32)>>,
}

impl Rehearsal {
    pub(super) fn new(
        baked: &Baked,
        skeleton: &Skeleton,
        equip: Option<&[String]>,
    ) -> Result<Self, Error> {
        let at_rest = || {
            let mut world = World::new();
            world.spawn(baked.body(0)?)?;
            let mut body = Body::new(skeleton, 0);
            for (id, own) in world.colliders().zip(baked.colliders()) {
                body = body.with(&own.bone, world.collider(id)?.clone());
            }
            let body = equip.into_iter().fold(body, Body::equip);
            let mut world = World::builder().record(2.0 * STEP).build()?;
            world.spawn(body.clone())?;
            world.step(STEP)?;
            Ok((body, world.recording()?))
        };
        let (body, scene) =
            at_rest().map_err(|error: bladetrace::Error| Error::new(ErrorKind::NotFound, error))?;
        Ok(Self { body, guards: vec![Vec::new(); scene.actors.len()], scene })
    }

    /// Notes what a layer's windows do from `start` on.
    pub(super) fn play(&mut self, layer: &Layer, start: f64) -> Result<(), Error> {
        let rehearse = || {
            let mut world =
                World::builder().start_time(start).record(2.0 * World::MAX_STEP).build()?;
            let id = world.spawn(self.body.clone())?;
            world.play_on(id, 0, layer.clone())?;
            while world.time() < start + World::MAX_STEP {
                if world.step(STEP)?.iter().any(|event| matches!(event, Event::ClipEnded(_))) {
                    world.step(STEP)?;
                    return world.recording().map(Some);
                }
            }
            Ok(None)
        };
        let cause = "the attack lasts more than an hour; set `windows` to false and list `swings`";
        let played = rehearse().map_err(Error::invalid)?.ok_or(Error::invalid(cause))?;
        self.scene.swings.extend(played.swings);
        let actors = played.actors.iter().zip(&self.scene.actors);
        for ((played, resting), guards) in actors.zip(&mut self.guards) {
            let switches = played.cues.iter().filter_map(|(time, cue)| match cue {
                Cue::Enable(enabled) => Some((*time, *enabled)),
                _ => None,
            });
            let usual = resting.cues.is_empty();
            let mut state = usual;
            for (time, enabled) in [(start, true)].into_iter().chain(switches) {
                if std::mem::replace(&mut state, enabled) != enabled {
                    guards.push((time, if enabled == usual { -1 } else { 1 }));
                }
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Scene {
        for (actor, mut guards) in self.scene.actors.iter_mut().zip(self.guards) {
            let (usual, mut open) = (actor.cues.is_empty(), 0);
            actor.cues.iter_mut().for_each(|(time, _)| *time = f64::MIN);
            guards.sort_by(|a, b| a.0.total_cmp(&b.0));
            for together in guards.chunk_by(|a, b| a.0 == b.0) {
                let was_usual = open == 0;
                open += together.iter().map(|(_, change)| change).sum::<i32>();
                if was_usual != (open == 0) {
                    actor.cues.push((together[0].0, Cue::Enable(usual == (open == 0))));
                }
            }
        }
        self.scene
    }
}
