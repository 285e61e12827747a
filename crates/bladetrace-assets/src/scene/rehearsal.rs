//! The colliders, swings and guards of a baked body, as a world of its own records them.

use std::collections::{BTreeMap, BTreeSet};

use bladetrace::scene::{Cue, Scene};
use bladetrace::{Baked, Body, Collider, Event, Layer, Skeleton, World};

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
        items: &[(&str, Vec<Collider>)],
    ) -> Result<Self, Error> {
        let at_rest = || {
            let mut body = Body::new(skeleton, 0);
            for (bone, collider) in carried(baked, equip, items)? {
                body = body.with(bone, collider);
            }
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

/// What a body carries once it is equipped and holds its items, each after its bone.
fn carried<'a>(
    baked: &'a Baked,
    equip: Option<&[String]>,
    items: &[(&'a str, Vec<Collider>)],
) -> Result<Vec<(&'a str, Collider)>, bladetrace::Error> {
    let mut world = World::new();
    let body = world.spawn(equip.into_iter().fold(baked.body(0)?, Body::equip))?;
    let mut held = BTreeMap::new();
    for (bone, item) in items {
        let first = world.equip(body, bone, item.iter().cloned())?;
        held.extend(
            world.colliders_of(body)?.skip_while(|&id| Some(id) != first).map(|id| (id, *bone)),
        );
    }
    let (mut all, mut names) = (Vec::new(), BTreeSet::new());
    for id in world.colliders_of(body)? {
        let collider = world.collider(id)?;
        let name = collider.get_name().unwrap_or_default();
        let own = baked.collider_index(name).map(|place| &*baked.colliders()[place].bone);
        let bone = held.get(&id).copied().or(own).unwrap_or_default();
        // Both hands may hold the same item.
        let name = if names.insert(name) { name.to_owned() } else { format!("{name} in {bone}") };
        all.push((bone, collider.clone().name(name)));
    }
    Ok(all)
}
