//! Playing tracks on free colliders.

use super::world::World;
use crate::error::Error;
use crate::motion::Playhead;
use crate::track::Playback;
use crate::world::store::Play;
use crate::world::swings::{Player, Schedule, Window};
use crate::world::terms::{ColliderId, Swing};

impl World {
    /// Puts a free collider on an animated bone. Its pose or motion becomes that of the root.
    ///
    /// It replaces what was playing, with a jump, and cancels that clip's windows. The track must be
    /// fine enough for the shape, the tolerance and the root's present scale, so give the root its
    /// pose first.
    pub fn play(&mut self, id: ColliderId, playback: &Playback) -> Result<(), Error> {
        let body = self.store.free_body(id)?;
        let play = Play::new(&playback.track, playback.begin(self.resumes(body))?);
        let scale = self.store.trail(body).newest().place.raw_pose(self.now()).stretch();
        play.track.check_use(
            self.collider(id)?.get_shape().reach(),
            scale,
            self.settings.tolerance,
        )?;
        self.close_windows(Player::Track(id));
        self.set_play(body, Some(play), 1.0);
        Ok(())
    }

    /// Gives a weapon hit windows, in the clip time of what it [plays](Self::play).
    ///
    /// Each time that the clip enters a window, in either direction, a swing with its rules begins.
    /// The windows that it had are cancelled.
    pub fn set_windows(&mut self, id: ColliderId, windows: &[Swing]) -> Result<(), Error> {
        let (Play { track, playhead, .. }, player) = (self.playing(id)?, Player::Track(id));
        let checked = windows.iter().map(|rules| {
            let window = Window::new(id, rules, playhead, track.duration())?;
            self.check_swing(id, rules).map(|_| window)
        });
        let windows = checked.collect::<Result<_, _>>()?;
        self.close_windows(player);
        self.windows.insert(Schedule::new(player, windows, None));
        self.disturb_swings();
        Ok(())
    }

    /// Changes the speed of what a collider plays, from its present clip time. At zero, open windows
    /// stay open, and keep their hit lists.
    pub fn set_speed(&mut self, id: ColliderId, speed: f64) -> Result<(), Error> {
        match speed == self.speed(id)? {
            true => Ok(()),
            false => self.move_playhead(id, |old, now, heading, duration| {
                old.at_speed(speed, now, heading, duration)
            }),
        }
    }

    /// Has what a collider plays jump to a clip time, as [`Self::set_layer_time`] does for a layer.
    pub fn set_clip_time(&mut self, id: ColliderId, clip_time: f64) -> Result<(), Error> {
        self.move_playhead(id, |old, now, _, duration| old.at_clip_time(clip_time, now, duration))
    }

    /// `change` gets the playhead, the time from which it runs on, its heading and the clip's duration.
    fn move_playhead(
        &mut self,
        id: ColliderId,
        change: impl FnOnce(&Playhead, f64, f64, f64) -> Playhead,
    ) -> Result<(), Error> {
        let (old, body) = (self.playing(id)?, self.store.free_body(id)?);
        let heading = self.store.body(body).tracks().map_or(1.0, |tracks| tracks.heading);
        let playhead = change(&old.playhead, self.resumes(body), heading, old.track.duration());
        playhead.check(old.track.duration())?;
        self.set_play(body, Some(Play::new(&old.track, playhead)), heading);
        self.retime(Player::Track(id), playhead.speed * heading < 0.0);
        Ok(())
    }

    /// Takes a collider off its track, if it is on one. It jumps back to its own pose.
    pub fn stop_playing(&mut self, id: ColliderId) -> Result<(), Error> {
        let body = self.store.free_body(id)?;
        if self.store.body(body).play().is_some() {
            self.close_windows(Player::Track(id));
            self.set_play(body, None, 1.0);
        }
        Ok(())
    }

    /// The present clip time of what a collider plays, wrapped or held.
    pub fn clip_time(&self, id: ColliderId) -> Result<f64, Error> {
        Ok(self.playing(id)?.clip_time_at(self.resumes(self.store.free_body(id)?)))
    }

    /// The speed of what a collider plays.
    pub fn speed(&self, id: ColliderId) -> Result<f64, Error> {
        Ok(self.playing(id)?.playhead.speed)
    }

    /// Now, or the end of a body's hit-stop.
    fn resumes(&self, body: usize) -> f64 {
        self.store.body(body).held_until().max(self.now())
    }

    fn set_play(&mut self, body: usize, play: Option<Play>, heading: f64) {
        self.store.set_play(body, play, heading, &self.ticks);
        self.disturb(body);
    }

    fn playing(&self, id: ColliderId) -> Result<&Play, Error> {
        self.store.body(self.store.free_body(id)?).play().ok_or(Error::NotPlaying)
    }
}
