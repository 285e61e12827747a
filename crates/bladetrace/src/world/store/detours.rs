//! What a root does when it is stopped or moved in the middle of a step.

use super::body::{Bones, Detours};
use super::play::Play;
use super::tables::Store;
use super::ticks::Ticks;
use super::trail::Place;
use crate::error::Error;
use crate::math::Vec3;
use crate::motion::{Leg, Motion, NEVER, Path, Playhead, released};

impl Store {
    /// Makes a body stand still from now until a time, and then go on from where it stopped.
    /// It gives the seconds by which that puts the body back.
    pub(crate) fn hold(&mut self, body: usize, until: f64, ticks: &Ticks) -> Result<f64, Error> {
        let (now, resumes) = (ticks.now(), self.bodies[body].held_until().max(ticks.now()));
        if until <= resumes {
            return Ok(0.0);
        }
        let (here, lost) = (self.motion_at(body, now, ticks).pose_at(now), until - resumes);
        let onward = self.motion_at(body, resumes, ticks).moved(lost, Vec3::ZERO)?;
        let detours = self.detours(body);
        detours.held_until = until;
        detours.motions.set(now, Some(Motion::held(here)));
        detours.motions.set(until, Some(onward));
        let state = &mut self.bodies[body];
        if let Bones::Many(figure) = &mut state.bones {
            figure.rig.stacks.forget(ticks.earliest());
            figure.rig.hold([now, until]);
            self.measure_figure(body, ticks)?;
        } else if let (Some(Play { track, playhead, .. }), Some(tracks)) =
            (state.play().cloned(), state.tracks())
        {
            let (playhead, heading) =
                (Playhead { time: playhead.time + lost, ..playhead }, tracks.heading);
            self.set_play(body, Some(Play::new(&track, playhead)), heading, ticks);
        }
        self.measure(body, ticks);
        Ok(lost)
    }

    /// Has a root that is about to jump leave its detour, or take one for the rest of the step.
    pub(super) fn jump_in_step(&mut self, body: usize, ticks: &Ticks, place: &Place) {
        if let Some(now) = ticks.cursor {
            let motion = match place {
                Place::Motion(motion) => motion.clone(),
                pose => Motion::held(pose.raw_pose(now)),
            };
            self.detours(body).motions.set(now, Some(motion));
        }
        if let Some(detours) = &mut self.bodies[body].detours {
            detours.motions.set(ticks.end(), None);
        }
    }

    /// Leads a root from its detour to the pose that it was given for this step, and forgets old ones.
    /// It says whether the body has just lost its last.
    pub(super) fn advance_detours(&mut self, body: usize, times: [f64; 2], ticks: &Ticks) -> bool {
        let (state, newest, start) = (&self.bodies[body], self.trails.get(body).newest(), times[0]);
        let is_astray = state.detour_at(start).0.is_some() || state.held_until() > start;
        if is_astray && newest.glides() && newest.step() == ticks.step_at(start) {
            let from = self.motion_at(body, start, ticks).pose_at(start);
            let [leaves, arrives] = released(times, state.held_until());
            let leg =
                Leg::new(leaves, arrives, from, newest.place.raw_pose(start), self.path(body));
            let motions = &mut self.detours(body).motions;
            motions.set(start, Some(Motion::of_leg(&leg)));
            motions.set(arrives, None);
        }
        let state = &mut self.bodies[body];
        let is_spent = |detours: &mut Box<Detours>| {
            detours.motions.forget(ticks.earliest());
            detours.held_until < start && detours.motions.iter().all(|(_, motion)| motion.is_none())
        };
        state.detours.take_if(is_spent).is_some()
    }

    /// A motion that the root follows from `time` on, for as far as its way is known.
    pub(crate) fn motion_at(&self, body: usize, time: f64, ticks: &Ticks) -> Motion {
        let (trail, step) = (self.trails.get(body), ticks.step_at(time));
        let known = self.bodies[body].detour_at(time).0.or(trail.motion_in(step)).cloned();
        known.unwrap_or_else(|| Motion::of_leg(&trail.leg_at(ticks, step, time, self.path(body)).0))
    }

    pub(super) fn path(&self, body: usize) -> Path {
        match &self.bodies[body].bones {
            Bones::Many(figure) => figure.rig.path,
            Bones::One { member, .. } => self.members[*member as usize].collider.get_path(),
        }
    }

    fn detours(&mut self, body: usize) -> &mut Detours {
        let none_yet = || Box::new(Detours { held_until: -NEVER, motions: Default::default() });
        self.bodies[body].detours.get_or_insert_with(none_yet)
    }
}
