//! The short way through a frame, for a collider that is still exactly on the clip that it was on.
//!
//! Most colliders are, in most frames, and their cost is that of reading memory. So this keeps
//! apart the little that they need, and asks once for a skeleton what a body would ask for each
//! collider. It tells the world just what the body would.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bladetrace::{ColliderId, Track};

use super::frame::Frame;
use super::rig::{Base, Rig, Rigs};
use super::root::agree;
use super::route::size_class;

/// What must stay as it is about a rig, for its colliders to cruise on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Pace {
    take: u64,
    speed: f64,
    scale: f64,
    is_unposed: bool,
    is_cut_short: bool,
}

impl Pace {
    /// A rig has one while a single clip moves all of it, and its base does not teleport.
    pub(super) fn of(rig: &Rig, base: usize, frame: &Frame) -> Option<Self> {
        let ([playhead], base) = (&rig.playheads[..], &rig.bases[base]) else { return None };
        let is_plain = playhead.weight > 0.0 && playhead.mask == 0;
        (is_plain && base.travel() <= frame.longest_move).then(|| Self {
            take: playhead.take,
            speed: playhead.speed,
            scale: size_class(&base.poses[1]),
            is_unposed: rig.is_unposed,
            is_cut_short: playhead.is_cut_short(),
        })
    }
}

/// A base of a rig that has a pace in this frame.
struct Carrier<'a> {
    name: (Entity, usize),
    base: &'a Base,
    pace: Pace,
    /// The clip time at the frame's end.
    seek: f64,
}

impl<'a> Carrier<'a> {
    fn of(name @ (top, base): (Entity, usize), rigs: &'a Rigs, frame: &Frame) -> Option<Self> {
        let rig = rigs.get(top)?;
        let pace = Pace::of(rig, base, frame)?;
        Some(Self { name, base: &rig.bases[base], pace, seek: rig.playheads[0].reading.seeks[1] })
    }
}

/// It stands in for a body, which sleeps meanwhile.
pub(super) struct Cruise {
    /// Where it was at the end of the last frame.
    pub real: Affine3A,
    pub id: ColliderId,
    /// The rig, and which of its bases carries the track.
    pub carrier: (Entity, usize),
    pub pace: Pace,
    pub track: Track,
    pub reach: f64,
    /// Its body was changed, or it could not be taken through this frame.
    pub is_over: bool,
}

/// Takes every cruise to its place at the frame's end, or marks it as over.
///
/// In short loops the processor waits for several colliders' memory at once, so there are two.
pub(super) fn carry(
    cruises: &mut [Option<Cruise>],
    places: &[Affine3A],
    rigs: &Rigs,
    frame: &mut Frame,
) {
    let is_usual = frame.times[0] < frame.times[1]
        && frame.tracks.changed.is_empty()
        && !frame.are_windows_new;
    let tolerance = frame.world.tolerance();
    let mut carriers = Vec::<Carrier>::new();
    let mut moves = Vec::with_capacity(cruises.len());
    for (cruise, &real) in cruises.iter_mut().zip(places) {
        let Some(cruise) = cruise else { continue };
        // Those of one skeleton lie side by side.
        if carriers.last().is_none_or(|last| last.name != cruise.carrier) {
            let Some(carrier) = Carrier::of(cruise.carrier, rigs, frame).filter(|_| is_usual)
            else {
                cruise.is_over = true;
                continue;
            };
            carriers.push(carrier);
        }
        let Carrier { pace, seek, base, .. } = carriers[carriers.len() - 1];
        let on_track = || base.now * Affine3A::from(cruise.track.sample(seek));
        cruise.is_over |= cruise.pace != pace
            || !real.is_finite()
            || !(pace.is_unposed || agree(real, on_track(), cruise.reach, tolerance));
        if !cruise.is_over {
            cruise.real = real;
            if base.poses[0] != base.poses[1] {
                moves.push((cruise.id, &base.poses[1]));
            }
        }
    }
    for (id, &pose) in moves {
        if frame.world.set_pose(id, pose).is_err()
            && let Some(cruise) = &mut cruises[id.index()]
        {
            // Its body meets the same refusal, and reports it.
            cruise.is_over = true;
        }
    }
}
