//! Takes every collider through the frame.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bladetrace::ColliderId;

use super::body::Body;
use super::cruise::{Cruise, carry};
use super::frame::Frame;
use super::library::Library;
use super::rig::Rigs;
use super::tracks::Tracks;
use crate::fault::Faults;
use crate::{Combat, HitWindows, PathSource};

/// A shorter frame is allowed the move of one this long, so that fixed ticks are no teleports.
const SHORTEST_FRAME: f64 = 1.0 / 60.0;

/// Each list is by [`ColliderId::index`].
#[derive(Resource, Default)]
pub(crate) struct Bodies {
    entities: Vec<Entity>,
    list: Vec<Option<Body>>,
    cruises: Vec<Option<Cruise>>,
    teleport_speed: f32,
}

impl Bodies {
    pub(crate) fn new(teleport_speed: f32) -> Self {
        Self { teleport_speed, ..default() }
    }

    pub(crate) fn get_mut(&mut self, id: ColliderId) -> Option<&mut Body> {
        self.slot(id).as_mut()
    }

    /// Whatever is done to a body counts from this frame, so its cruise ends.
    fn slot(&mut self, id: ColliderId) -> &mut Option<Body> {
        if let Some(cruise) = &mut self.cruises[id.index()] {
            cruise.is_over = true;
        }
        &mut self.list[id.index()]
    }

    /// A collider's body, which is new if the collider is.
    pub(crate) fn put(&mut self, entity: Entity, id: ColliderId, reach: f64) -> &mut Body {
        let length = self.list.len().max(id.index() + 1);
        self.entities.resize(length, Entity::PLACEHOLDER);
        self.list.resize_with(length, || None);
        self.cruises.resize_with(length, || None);
        self.entities[id.index()] = entity;
        self.slot(id).get_or_insert_with(|| Body::new(entity, id, reach))
    }

    pub(crate) fn remove(&mut self, id: ColliderId) {
        let index = id.index();
        self.entities[index] = Entity::PLACEHOLDER;
        (self.list[index], self.cruises[index]) = (None, None);
    }
}

pub(crate) fn follow(
    (mut combat, mut bodies, mut tracks): (ResMut<Combat>, ResMut<Bodies>, ResMut<Tracks>),
    (time, rigs, windows): (Res<Time>, Res<Rigs>, Res<HitWindows>),
    library: Library,
    (globals, transforms): (Query<&GlobalTransform>, Query<&'static Transform>),
    mut sources: Query<&mut PathSource>,
    mut places: Local<Vec<Affine3A>>,
    mut faults: Faults,
) {
    let times = combat.frame(&time);
    let Combat { world, ids, swings, history } = &mut *combat;
    let mut frame = Frame {
        times,
        longest_move: f64::from(bodies.teleport_speed) * (times[1] - times[0]).max(SHORTEST_FRAME),
        history: *history,
        world,
        ids,
        swinging: swings.values().copied().collect(),
        tracks: &mut tracks,
        library: &library,
        windows: &windows,
        are_windows_new: windows.is_changed(),
        transforms: &transforms,
        faults: Vec::new(),
    };
    let Bodies { entities, list, cruises, .. } = &mut *bodies;
    let place = |&entity| globals.get(entity).map_or(Affine3A::NAN, GlobalTransform::affine);
    places.clear();
    places.extend(entities.iter().map(place));
    carry(cruises, &places, &rigs, &mut frame);
    for (index, (body, cruise)) in list.iter_mut().zip(cruises).enumerate() {
        if cruise.as_ref().is_some_and(|cruise| !cruise.is_over) {
            continue;
        }
        let Some(body) = body else { continue };
        if let Some(cruise) = cruise.take() {
            body.wake(cruise, &rigs);
        }
        let rig = body.top().and_then(|top| rigs.get(top));
        let Some(found) = body.follow(places[index], rig, &mut frame) else { continue };
        if body.source.replace(found) != Some(found)
            && let Ok(mut source) = sources.get_mut(entities[index])
        {
            source.set_if_neq(found);
        }
        if found != PathSource::Bent {
            *cruise = rig.and_then(|rig| body.cruise(rig, &frame));
        }
    }
    for (entity, cause) in frame.faults {
        faults.report(entity, cause);
    }
}
