//! Playing tracks on free colliders.

use super::world::World;
use crate::error::Error;
use crate::track::{Play, Playback};
use crate::world::swings::{Player, Schedule, Window};
use crate::world::terms::{ColliderId, Swing};

impl World {
    /// Puts a free collider on an animated bone. Its pose or motion becomes that of the root.
    ///
    /// It replaces what was playing, with a jump, and cancels that clip's windows. The track must be
    /// fine enough for the shape, the tolerance and the root's present scale, so give the root its
    /// pose first.
    pub fn play(&mut self, id: ColliderId, playback: &Playback) -> Result<(), Error> {
        let (body, play) = (self.store.free_body(id)?, playback.begin(self.time())?);
        let scale = self.store.trail(body).newest().place.raw_pose(self.time()).stretch();
        play.track.check_use(self.collider(id)?.shape.reach(), scale, self.settings.tolerance)?;
        self.close_windows(Player::Track(id));
        self.store.set_play(body, Some(play), 1.0, &self.ticks);
        Ok(())
    }

    /// Gives a weapon hit windows, in the clip time of what it [plays](Self::play).
    ///
    /// Each time that the clip enters a window, in either direction, a swing with its rules begins.
    /// The windows that it had are cancelled.
    pub fn set_windows(&mut self, id: ColliderId, windows: &[Swing]) -> Result<(), Error> {
        let (Play { track, playhead }, player) = (self.playing(id)?, Player::Track(id));
        let checked = windows.iter().map(|rules| {
            let window = Window::new(id, rules, playhead, track.duration())?;
            self.check_swing(id, rules).map(|_| window)
        });
        let windows = checked.collect::<Result<_, _>>()?;
        self.close_windows(player);
        self.windows.insert(Schedule { player, windows, end_user: None, has_ended: false });
        Ok(())
    }

    /// Changes the speed of what a collider plays, from its present clip time. Zero is a hit-stop:
    /// open windows stay open, and keep their hit lists.
    pub fn set_speed(&mut self, id: ColliderId, speed: f64) -> Result<(), Error> {
        let (old, body, now) = (self.playing(id)?, self.store.free_body(id)?, self.time());
        let heading = self.store.body(body).tracks().map_or(1.0, |tracks| tracks.heading);
        let playhead = old.playhead.at_speed(speed, now, heading, old.track.duration());
        playhead.check(old.track.duration())?;
        if speed != old.playhead.speed {
            let play = Play { playhead, ..old.clone() };
            self.store.set_play(body, Some(play), heading, &self.ticks);
            let turns_back = speed * heading < 0.0;
            self.windows.retime(Player::Track(id), turns_back, &self.store, &mut self.swings, now);
        }
        Ok(())
    }

    /// Takes a collider off its track, if it is on one. It jumps back to its own pose.
    pub fn stop_playing(&mut self, id: ColliderId) -> Result<(), Error> {
        let body = self.store.free_body(id)?;
        if self.store.body(body).play().is_some() {
            self.close_windows(Player::Track(id));
            self.store.set_play(body, None, 1.0, &self.ticks);
        }
        Ok(())
    }

    /// The present clip time of what a collider plays, wrapped or held.
    pub fn clip_time(&self, id: ColliderId) -> Result<f64, Error> {
        Ok(self.playing(id)?.clip_time_at(self.time()))
    }

    fn playing(&self, id: ColliderId) -> Result<&Play, Error> {
        self.store.body(self.store.free_body(id)?).play().ok_or(Error::NotPlaying)
    }
}
