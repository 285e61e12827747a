//! Takes every collider through the frame.

use bevy::prelude::*;
use bladetrace::ColliderId;

use super::body::Body;
use super::frame::Frame;
use super::library::Library;
use super::rig::Rigs;
use super::tracks::Tracks;
use crate::fault::Faults;
use crate::{Combat, HitWindows, PathSource};

/// A shorter frame is allowed the move of one this long, so that fixed ticks are no teleports.
const SHORTEST_FRAME: f64 = 1.0 / 60.0;

#[derive(Resource)]
pub(crate) struct Bodies {
    /// By [`ColliderId::index`].
    list: Vec<Option<Body>>,
    teleport_speed: f32,
}

impl Bodies {
    pub(crate) fn new(teleport_speed: f32) -> Self {
        Self { list: Vec::new(), teleport_speed }
    }

    pub(crate) fn get_mut(&mut self, id: ColliderId) -> Option<&mut Body> {
        self.list.get_mut(id.index())?.as_mut()
    }

    /// A collider's body, which is new if the collider is.
    pub(crate) fn put(&mut self, entity: Entity, id: ColliderId, reach: f64) -> &mut Body {
        if self.list.len() <= id.index() {
            self.list.resize_with(id.index() + 1, || None);
        }
        self.list[id.index()].get_or_insert_with(|| Body::new(entity, id, reach))
    }

    pub(crate) fn remove(&mut self, id: ColliderId) {
        self.list[id.index()] = None;
    }
}

pub(crate) fn follow(
    (mut combat, mut bodies, mut tracks): (ResMut<Combat>, ResMut<Bodies>, ResMut<Tracks>),
    (time, rigs, windows): (Res<Time>, Res<Rigs>, Res<HitWindows>),
    library: Library,
    mut colliders: Query<(&GlobalTransform, Option<&mut PathSource>)>,
    transforms: Query<&'static Transform>,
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
        transforms: &transforms,
        faults: Vec::new(),
    };
    for body in bodies.list.iter_mut().flatten() {
        let Ok((real, source)) = colliders.get_mut(body.entity) else { continue };
        if let Some(rules) = &mut body.rules {
            rules.are_new |= windows.is_changed();
            rules.look_up_line(ids);
        }
        let rig = body.top().and_then(|top| rigs.get(top));
        if let Some((found, mut source)) = body.follow(real.affine(), rig, &mut frame).zip(source) {
            source.set_if_neq(found);
        }
    }
    for (entity, cause) in frame.faults {
        faults.report(entity, cause);
    }
}
