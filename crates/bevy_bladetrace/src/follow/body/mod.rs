//! One collider, from frame to frame.

mod clip;

use std::ops::Range;

use bevy::math::Affine3A;
use bevy::prelude::*;
use bladetrace::{Affine, ColliderId, Error, Key, Motion, Path, Pose};

use super::cruise::{Cruise, Pace};
use super::frame::Frame;
use super::library::Clip;
use super::mount::Mount;
use super::rig::{Rig, Rigs};
use super::route::Route;
use crate::PathSource;
use crate::rules::Rules;

pub(crate) struct Body {
    entity: Entity,
    id: ColliderId,
    /// Only a weapon has any.
    pub rules: Option<Box<Rules>>,
    pub is_enabled: bool,
    /// It did not travel from its last pose to the next.
    pub has_jumped: bool,
    /// What its entity was last told.
    pub source: Option<PathSource>,
    reach: f64,
    was_enabled: bool,
    is_faulty: bool,
    ancestors: Vec<Entity>,
    mount: Option<Mount>,
    /// One for each clip that it has followed.
    routes: Vec<Route>,
    playing: Option<Playing>,
    /// Where it was at the end of the last frame, and the pose that the world got for that.
    real: Affine3A,
    root: Pose,
    was_bent: bool,
    /// Then `real` was not the pose that the world had.
    was_unposed: bool,
    /// The pose before `root`, while it is mounted and follows no clip.
    earlier: Option<Key>,
}

/// What the world plays on a body.
struct Playing {
    route: Route,
    node: usize,
    take: u64,
    speed: f64,
    /// The times of its windows, if it is armed.
    windows: Vec<Range<f64>>,
    is_armed: bool,
    /// Its track is of a clip or a skeleton that has changed.
    is_stale: bool,
}

impl Body {
    pub(crate) fn new(entity: Entity, id: ColliderId, reach: f64) -> Self {
        Self {
            entity,
            id,
            rules: None,
            is_enabled: true,
            has_jumped: false,
            source: None,
            reach,
            was_enabled: true,
            is_faulty: false,
            ancestors: Vec::new(),
            mount: None,
            routes: Vec::new(),
            playing: None,
            real: Affine3A::NAN,
            root: Pose::IDENTITY,
            was_bent: false,
            was_unposed: false,
            earlier: None,
        }
    }

    /// Takes in where it is in the hierarchy. A change of parent is a jump.
    pub(crate) fn hang(&mut self, ancestors: Vec<Entity>, mount: Option<Mount>) {
        self.has_jumped |= self.real.is_finite() && ancestors != self.ancestors;
        (self.ancestors, self.source) = (ancestors, None);
        match (&mut self.mount, mount) {
            (Some(old), Some(new)) if old.is_like(&new) => old.rename(new),
            (_, mount) => {
                self.mount = mount;
                self.forget_routes(|_| true);
            }
        }
    }

    pub(super) fn top(&self) -> Option<Entity> {
        self.mount.as_ref().map(|mount| mount.top)
    }

    fn forget_routes(&mut self, is_stale: impl Fn(Clip) -> bool) {
        self.routes.retain(|route| !is_stale(route.clip));
        if let Some(playing) = &mut self.playing {
            playing.is_stale |= is_stale(playing.route.clip);
        }
    }

    /// Tells the world its way to `real`. A fault that lasts is reported once.
    pub(super) fn follow(
        &mut self,
        real: Affine3A,
        rig: Option<&Rig>,
        frame: &mut Frame,
    ) -> Option<PathSource> {
        if let Some(rules) = &mut self.rules {
            rules.are_new |= frame.are_windows_new;
            rules.look_up_line(frame.ids);
        }
        for &id in &frame.tracks.changed {
            self.forget_routes(|clip| clip == Clip::Bevy(id));
        }
        let source = self.try_follow(real, rig, frame);
        match source {
            Ok(_) => self.real = real,
            Err(error) if !self.is_faulty => frame.faults.push((self.entity, error.into())),
            Err(_) => {}
        }
        (self.is_faulty, self.has_jumped) = (source.is_err(), source.is_err());
        source.ok()
    }

    /// What can stand in for it from the next frame on, if it has just followed a clip unbent.
    pub(super) fn cruise(&self, rig: &Rig, frame: &Frame) -> Option<Cruise> {
        let playing @ Playing { route, .. } = self.playing.as_ref().filter(|_| !self.was_bent)?;
        let pace = Pace::of(rig, route.base, frame)?;
        let choice = self.mount.as_ref()?.choose(rig, self.rules.is_some(), frame)?;
        // The start of a line is looked up in each frame.
        let has_line = self.rules.as_ref().is_some_and(|rules| rules.line_from.is_some());
        if has_line || self.is_outdated(playing, rig, choice.is_armed) {
            return None;
        }
        Some(Cruise {
            pace,
            real: self.real,
            id: self.id,
            carrier: (self.top()?, route.base),
            track: route.track.clone(),
            reach: self.reach,
            is_over: false,
        })
    }

    /// Takes over from a cruise, at the start of the frame.
    pub(super) fn wake(&mut self, Cruise { real, carrier: (top, base), .. }: Cruise, rigs: &Rigs) {
        self.real = real;
        // Without its rig it leaves its clip, and takes its root from `real`.
        if let Some(rig) = rigs.get(top) {
            self.root = rig.bases[base].poses[0];
        }
    }

    fn try_follow(
        &mut self,
        real: Affine3A,
        rig: Option<&Rig>,
        frame: &mut Frame,
    ) -> Result<PathSource, Error> {
        // One that has never had a usable pose would stand at the origin.
        let is_enabled = self.is_enabled && real.is_finite();
        if std::mem::replace(&mut self.was_enabled, is_enabled) != is_enabled {
            frame.world.set_enabled(self.id, is_enabled)?;
        }
        if !real.is_finite() {
            return Err(Error::NotFinite { what: "its transform" });
        }
        self.has_jumped |= frame.times[0] == frame.times[1] && real != self.real;
        let choice =
            rig.and_then(|rig| self.mount.as_ref()?.choose(rig, self.rules.is_some(), frame));
        match rig.zip(choice) {
            Some((rig, choice)) => self.follow_clip(real, rig, choice, frame),
            None => self.follow_live(real, frame).map(|()| PathSource::Live),
        }
    }

    fn follow_live(&mut self, real: Affine3A, frame: &mut Frame) -> Result<(), Error> {
        let (world, [start, end]) = (&mut *frame.world, frame.times);
        if self.playing.take().is_some() {
            (self.root, self.earlier) = (Affine::from(self.real).to_pose(), None);
            world.stop_playing(self.id)?;
            world.teleport(self.id, self.root)?;
        }
        if real == self.real {
            self.earlier = None;
            return Ok(());
        }
        let (from, to) = (self.root, Affine::from(real).to_pose());
        let is_far = (to.position - from.position).length() > frame.longest_move;
        let earlier = self.earlier.take();
        if self.has_jumped || is_far || !self.real.is_finite() {
            world.teleport(self.id, to)?;
        } else if self.mount.is_none() {
            world.set_pose(self.id, to)?;
        } else {
            // A mounted collider's own path is its character's line, so the curve is spelt out.
            let keys = earlier.into_iter().chain([Key::new(start, from), Key::new(end, to)]);
            world.set_motion(self.id, &Motion::new(keys, Path::Curve)?)?;
            self.earlier = Some(Key::new(start, from));
        }
        self.root = to;
        Ok(())
    }
}
