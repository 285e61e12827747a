//! A recording: a world's state and the calls since, with a list of who took part.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cast::{Actor, Cue, Scene};
use super::performer::{Act, Performer};
use crate::error::Error;
use crate::stored::{FileKind, Reader, SharedAssets, Writer};
use crate::world::calls::{Call, World};
use crate::world::store::View;
use crate::world::terms::{BodyId, Collider, ColliderId, Swing, SwingId};

const FILE: FileKind =
    FileKind { what: "recording", signature: b"BLADER\r\n", version: 1, max_bytes: 1 << 30 };

/// What a recording is played from. Its colliders have the scene's ids.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tape {
    bytes: Arc<[u8]>,
    /// The id of each of the scene's performers and swings.
    pub bodies: Vec<BodyId>,
    pub swings: Vec<SwingId>,
}

/// Each with its instant.
type Calls = Vec<(f64, Call)>;

impl Tape {
    /// When its events begin to count, its first state, and its calls.
    pub(super) fn open(&self) -> Result<(f64, World, Calls), Error> {
        let mut input = Reader::new(FILE.what, 3, FILE.open(&self.bytes)?.1, SharedAssets::none());
        input.take_tracks().and_then(|()| input.take_library())?;
        let (begins, mut world) = (input.take()?, World::read_state(&mut input)?);
        world.store.stop_reusing_indices();
        let calls = input.take::<Vec<Vec<_>>>()?.concat();
        input.finish().map(|()| (begins, world, calls))
    }
}

impl World {
    /// The last [recorded](crate::WorldBuilder::record) seconds as a scene. It takes the game's own steps
    /// and makes its calls, so it gives the very same events. `bladetrace-assets` writes it to a file.
    pub fn recording(&self) -> Result<Scene, Error> {
        let (first, _) = self.log.chapters.front().ok_or(Error::NotRecorded)?;
        let (begins, cast) =
            (first.time().max(self.time() - self.settings.record), self.cast(first));
        let ids = Vec::from_iter(
            (0..).zip(cast.keys()).map(|(place, id)| (id.to_bits(), Scene::id(place).to_bits())),
        );

        let mut out = Writer::new(SharedAssets::none());
        out.cast = Some(&ids);
        first.write_state(out.put(&begins));
        let steps = self.log.chapters.iter().flat_map(|(_, steps)| steps).cloned();
        out.put(&Vec::from_iter(steps.chain([self.log.calls()[..].into()])));
        Ok(self.describe(&cast, begins, FILE.seal(&out.finish())?.into()))
    }

    /// Every collider that it or an earlier state of it remembers, each with when it was removed.
    fn cast<'a>(&'a self, first: &'a Self) -> Cast<'a> {
        let departed = first.swings.journal().departed().chain(self.swings.journal().departed());
        let bodies = departed
            .map(|(time, body)| (Some(*time), body))
            .chain(self.store.slots().iter().flatten().map(|body| (None, body)));
        let views = bodies.flat_map(|(time, body)| {
            (0..body.members.len())
                .map(move |place| (View::new(body, place, self.store.times().began), time))
        });
        views.map(|own| (own.0.member.id, own)).collect()
    }

    fn describe(&self, cast: &Cast, begins: f64, bytes: Arc<[u8]>) -> Scene {
        let mut scene = Scene { tolerance: self.tolerance(), begins: Some(begins), ..Scene::new() };
        let (mut tape, mut performers) =
            (Tape { bytes, bodies: Vec::new(), swings: Vec::new() }, BTreeMap::new());
        let mut ids = BTreeMap::new();
        for (&id, &(view, removed)) in cast {
            let mut actor = self.actor(view, [begins, removed.unwrap_or(self.time())]);
            actor.cues.extend(removed.map(|time| (time, Cue::Remove)));
            if let (Some(body), Some(owner)) = (view.body.id, view.body.owner) {
                let place = *performers.entry(body).or_insert_with(|| {
                    let bare = Performer::playing(Act::Recorded((*view.body.rig).clone()), owner);
                    scene.performers.push(Performer { team: view.body.team, ..bare });
                    tape.bodies.push(body);
                    tape.bodies.len() - 1
                });
                actor = actor.on(place, view.body.rig.skeleton.bones()[view.member.bone].name());
            }
            ids.insert(id, scene.add(actor));
        }
        for (&id, record) in self.swings.journal().records() {
            let (known, rules) = (|id: &ColliderId| ids.get(id).copied(), &record.rules);
            let Some(weapon) = known(&record.weapon) else { continue };
            let (start, end) = (record.start, record.planned_end(self.time()));
            let swing = Swing {
                line_from: rules.line_from.as_ref().and_then(known),
                view_frame: rules.view_frame.as_ref().and_then(known),
                parts: rules.parts.iter().filter_map(known).collect(),
                ignored: rules
                    .ignored
                    .iter()
                    .filter_map(|(id, until)| Some((known(id)?, *until)))
                    .collect(),
                ..rules.clone().times(start..end.max(start)).view_delay(record.delay_at(start).0)
            };
            scene.swings.push((weapon, swing));
            tape.swings.push(id);
        }
        let calls = tape
            .open()
            .map(|own| own.2)
            .unwrap_or_default()
            .into_iter()
            .filter(|own| own.0 >= begins);
        scene.probes.extend(calls.filter_map(|(time, call)| {
            if let Call::Probe(probe) = call { Some((time, *probe)) } else { None }
        }));
        Scene { tape: Some(tape), ..scene }
    }

    /// A collider with its changes between two times. Its cues also say when its guards woke it.
    fn actor(&self, view: View, [mut time, end]: [f64; 2]) -> Actor {
        let changes = self.swings.journal().forms(view.member.id);
        let mut forms = changes.clone().map(|(_, old)| old).chain([view.collider()]);
        let awake = |collider: &Collider| collider.clone().dormant(false);
        let mut actor = Actor::new(awake(forms.next().unwrap_or(view.collider())));
        actor
            .cues
            .extend(changes.zip(forms).map(|((time, _), form)| (time, Cue::Become(awake(form)))));
        let mut was_enabled = true;
        while time < end {
            let (is_enabled, until) = if time < view.member.added {
                (false, view.member.added)
            } else {
                view.enabled_at(time)
            };
            actor
                .cues
                .extend((is_enabled != was_enabled).then_some((time, Cue::Enable(is_enabled))));
            (was_enabled, time) = (is_enabled, until);
        }
        actor.cues.sort_by(|a, b| a.0.total_cmp(&b.0));
        actor
    }
}

type Cast<'a> = BTreeMap<ColliderId, (View<'a>, Option<f64>)>;

impl Scene {
    /// If it is a [recording](World::recording), all of it, with a checksum.
    pub fn recording_bytes(&self) -> Option<&[u8]> {
        Some(&self.tape.as_ref()?.bytes)
    }

    /// Reads what [`Self::recording_bytes`] gave. It is played once, to find who takes part.
    pub fn from_recording_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let tape = Tape { bytes: bytes.into(), bodies: Vec::new(), swings: Vec::new() };
        let bare = Self { tape: Some(tape), ..Self::new() };
        let mut replay = bare.replay(1.0).recorded().start()?;
        replay.finish()?;
        let (world, cast) = (replay.world(), replay.world().cast(replay.world()));
        let is_whole = (0..).zip(cast.keys()).all(|(place, &id)| id == Self::id(place));
        is_whole
            .then(|| world.describe(&cast, replay.begins, bytes.into()))
            .ok_or(FILE.corrupt("it lacks a collider"))
    }
}
