//! Telling the world how its colliders move.

use super::trail::Place;
use super::windows::{self, Window};
use super::{ColliderId, EndReason, Swing, World};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::Motion;
use crate::track::{Play, Playback};

impl World {
    /// Says where a collider will be at the end of the next step. It is swept there along its
    /// [path](super::Collider::path). Under a [track](Self::play), this is the root's pose.
    ///
    /// A collider's first pose places it, as a teleport does.
    #[inline(always)]
    pub fn set_pose(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        match self.store.try_glide(id, &self.ticks, &pose) {
            true => Ok(()),
            false => self.set_any_pose(id, pose),
        }
    }

    #[cold]
    fn set_any_pose(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        let index = self.store.index(id)?;
        pose.check()?;
        // Adding cannot fail, so a faulty path is refused when it is first needed.
        self.store.members[index].collider.path.check()?;
        let place = self.store.place(index, &pose);
        self.store.glide(index, &self.ticks, place);
        Ok(())
    }

    /// Puts a collider somewhere now. Nothing is swept, not even by a swing that looks back.
    pub fn teleport(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        let index = self.store.index(id)?;
        pose.check()?;
        let place = self.store.place(index, &pose);
        self.store.jump(index, &self.ticks, place);
        Ok(())
    }

    /// Makes a collider follow keys in world time, until it is next given a pose.
    pub fn set_motion(&mut self, id: ColliderId, motion: &Motion) -> Result<(), Error> {
        let index = self.store.index(id)?;
        self.store.jump(index, &self.ticks, Place::Motion(motion.clone()));
        Ok(())
    }

    /// Makes a collider touchable or not, from now on. A disabled weapon's swings run on, harmless.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        let index = self.store.index(id)?;
        self.store.members[index].extras().enabled.set(&self.ticks, enabled);
        Ok(())
    }

    /// Puts a collider on an animated bone. Its pose or motion becomes that of the root.
    ///
    /// It replaces what was playing, with a jump, and cancels that clip's windows. The track must be
    /// fine enough for the shape, the tolerance and the root's present scale, so give the root its
    /// pose first.
    pub fn play(&mut self, id: ColliderId, playback: &Playback) -> Result<(), Error> {
        let (index, play) = (self.store.index(id)?, playback.begin(self.time())?);
        let scale = self.store.trail(index).newest().place.raw_pose(self.time()).stretch();
        play.track.check_use(self.collider(id)?.shape.reach(), scale, self.settings.tolerance)?;
        self.close_windows(id);
        let extras = self.store.members[index].extras();
        extras.heading = if play.clock.speed < 0.0 { -1.0 } else { 1.0 };
        extras.plays.set(&self.ticks, Some(play));
        self.store.measure(index, &self.ticks);
        Ok(())
    }

    /// Gives a weapon hit windows, in the clip time of what it [plays](Self::play).
    ///
    /// Each time that the clip enters a window, in either direction, a swing with its rules begins.
    /// The windows that it had are cancelled.
    pub fn set_windows(&mut self, id: ColliderId, windows: &[Swing]) -> Result<(), Error> {
        let index = self.store.index(id)?;
        let play = self.store.members[index].play().ok_or(Error::NotPlaying)?.clone();
        for rules in windows {
            Window::new(rules, &play).and(self.check_swing(id, rules))?;
        }
        self.close_windows(id);
        self.set_armed(id, !windows.is_empty());
        let checked = windows.iter().flat_map(|rules| Window::new(rules, &play));
        self.store.members[index].extras().windows.extend(checked);
        Ok(())
    }

    /// Changes the speed of what a collider plays, from its present clip time. Zero is a hit-stop:
    /// open windows stay open, and keep their hit lists.
    pub fn set_speed(&mut self, id: ColliderId, speed: f64) -> Result<(), Error> {
        let index = self.store.index(id)?;
        let member = &mut self.store.members[index];
        let old = member.play().ok_or(Error::NotPlaying)?.clone();
        let extras = member.extras();
        let clock = windows::clock_at_speed(&old, extras.heading, self.ticks.now(), speed);
        clock.check(old.track.duration())?;
        if speed != old.clock.speed {
            let play = Play { clock, ..old };
            windows::retime(extras, &play, &mut self.swings);
            extras.plays.set(&self.ticks, Some(play));
        }
        Ok(())
    }

    /// Takes a collider off its track, if it is on one. It jumps back to its own pose.
    pub fn stop_playing(&mut self, id: ColliderId) -> Result<(), Error> {
        let index = self.store.index(id)?;
        if self.store.members[index].play().is_some() {
            self.close_windows(id);
            self.store.members[index].extras().plays.set(&self.ticks, None);
            self.store.measure(index, &self.ticks);
        }
        Ok(())
    }

    /// The present clip time of what a collider plays, wrapped or held.
    pub fn clip_time(&self, id: ColliderId) -> Result<f64, Error> {
        let play = self.store.members[self.store.index(id)?].play().ok_or(Error::NotPlaying)?;
        Ok(play.clip_time_at(self.time()))
    }

    fn close_windows(&mut self, id: ColliderId) {
        self.set_armed(id, false);
        for window in self.store.members[id.index()].extras().windows.drain(..) {
            if let Some(swing) = window.swing() {
                self.swings.interrupt(
                    swing,
                    self.ticks.now(),
                    EndReason::Cancelled,
                    &mut self.journal,
                );
            }
        }
    }
}
