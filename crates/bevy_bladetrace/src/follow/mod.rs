//! Tells the world how each collider moved through the frame.
//!
//! [`rig`] reads each player once, into a [`playhead`] for each of its clips. A [`body`] picks one
//! of these, finds its [`route`] through that clip among the baked [`tracks`], and lets the
//! [`root`] that carries the track make up any difference from the real poses. For a weapon that
//! swings, an estimate of the [`blend`] shapes that difference between the frames.

mod blend;
mod body;
mod playhead;
mod rig;
mod root;
mod route;
mod tracks;

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;
use bladetrace::ColliderId;

pub(crate) use body::Body;
pub(crate) use playhead::{Clip, Reading};
pub(crate) use rig::{Library, Rigs, note_fades, read_players};
pub(crate) use route::{Link, Mount};
pub(crate) use tracks::Tracks;

use crate::fault::Faults;
use crate::swing::Orders;
use crate::{Combat, HitWindows, Tracing};

/// What all bodies share in one frame.
struct Frame<'a, 'w, 's> {
    /// When it begins and ends.
    times: [f64; 2],
    /// Anything that moved farther has teleported.
    longest_move: f64,
    history: f64,
    world: &'a mut bladetrace::World,
    ids: &'a EntityHashMap<ColliderId>,
    /// The weapons that are swinging, or are about to by order.
    swinging: EntityHashSet,
    tracks: &'a mut Tracks,
    library: &'a Library<'w>,
    windows: &'a HitWindows,
    transforms: &'a Query<'w, 's, &'static Transform>,
    faults: &'a mut Vec<(Entity, crate::FaultCause)>,
}

/// A shorter frame is allowed the move of one this long, so that fixed ticks are no teleports.
const SHORTEST_FRAME: f64 = 1.0 / 60.0;

pub(crate) fn follow(
    mut combat: ResMut<Combat>,
    time: Res<Time>,
    (windows, orders): (Res<HitWindows>, Res<Orders>),
    library: Library,
    mut colliders: Query<(&GlobalTransform, &mut Tracing)>,
    transforms: Query<&'static Transform>,
    mut faults: Faults,
) {
    let times = combat.frame(&time);
    let Combat { world, ids, bodies, rigs, tracks, swings, history, teleport_speed, .. } =
        &mut *combat;
    let mut found = Vec::new();
    let mut frame = Frame {
        times,
        longest_move: f64::from(*teleport_speed) * (times[1] - times[0]).max(SHORTEST_FRAME),
        history: *history,
        world,
        ids,
        swinging: swings.iter().map(|&(weapon, _)| weapon).chain(orders.weapons()).collect(),
        tracks,
        library: &library,
        windows: &windows,
        transforms: &transforms,
        faults: &mut found,
    };
    for body in bodies.iter_mut().flatten() {
        let Ok((real, mut tracing)) = colliders.get_mut(body.entity) else { continue };
        body.rules.are_new |= windows.is_changed();
        body.rules.look_up_line(ids);
        let rig = body.top().and_then(|top| rigs.get(top));
        if let Some(traced) = body.follow(real.affine(), rig, &mut frame) {
            tracing.set_if_neq(traced);
        }
    }
    tracks.changed.clear();
    for (entity, cause) in found {
        faults.report(entity, cause);
    }
}
