//! Playing tracks on free colliders. A track is a clip, and plays as the one layer of its collider's body.

use super::log::Call;
use super::world::World;
use crate::animation::{Clips, Playing, Source};
use crate::error::Error;
use crate::motion::Playhead;
use crate::track::{Playback, Track};
use crate::world::swings::{Schedule, Window};
use crate::world::terms::{ColliderId, Swing};

impl World {
    /// Puts a free collider on an animated bone. Its pose or motion becomes that of the root.
    ///
    /// It replaces what was playing, with a jump, and cancels that clip's windows. The track must be
    /// fine enough for the shape, the tolerance and the root's present scale, so give the root its
    /// pose first.
    pub fn play(&mut self, id: ColliderId, playback: &Playback) -> Result<(), Error> {
        let (slot, now) = (self.store.free_slot(id)?, self.now());
        let (body, playhead) = (self.store.body(slot), playback.begin(now)?);
        playback.track.check_use(
            self.collider(id)?.get_shape().reach(),
            body.trail.newest_pose(now).stretch(),
            self.settings.tolerance,
        )?;
        let playhead = Playhead { time: body.rig.reading_for(playhead.time, now, 0.0), ..playhead };
        self.replace_track(slot, playback.track.layer(playhead, false))?;
        self.note(|| Call::Play(id, playback.clone()));
        Ok(())
    }

    /// Gives a weapon hit windows, in the clip time of what it [plays](Self::play).
    ///
    /// Each time that the clip enters a window, in either direction, a swing with its rules begins.
    /// The windows that it had are cancelled.
    pub fn set_windows(&mut self, id: ColliderId, windows: &[Swing]) -> Result<(), Error> {
        let (slot, clips) = self.playing(id)?;
        let window = |rules| {
            Window::new((id, Track::BONE), rules, clips)
                .and_then(|own| self.check_swing(id, rules).map(|_| own))
        };
        let checked = windows.iter().map(window).collect::<Result<_, _>>()?;
        let (layer, times) = (self.store.body(slot).rig.stack().played, [self.time(), self.now()]);
        self.windows.clear(slot, &mut self.swings, times);
        self.windows.insert(slot, Schedule::new(layer, checked, None));
        self.note(|| Call::SetWindows(id, windows.to_vec()));
        Ok(())
    }

    /// Changes the speed of what a collider plays, from its present clip time. At zero, open windows
    /// stay open, and keep their hit lists.
    pub fn set_speed(&mut self, id: ColliderId, speed: f64) -> Result<(), Error> {
        if speed != self.speed(id)? {
            self.change_layer(self.playing(id)?.0, 0, 0.0, |layer, [now, _]| {
                layer.set_speed(speed, now)
            })?;
            self.note(|| Call::SetSpeed(id, speed));
        }
        Ok(())
    }

    /// Has what a collider plays jump to a clip time, as [`Self::set_layer_time`] does for a layer.
    pub fn set_clip_time(&mut self, id: ColliderId, clip_time: f64) -> Result<(), Error> {
        self.change_layer(self.playing(id)?.0, 0, 0.0, |layer, [now, _]| {
            layer.seek(clip_time, now)
        })?;
        self.note(|| Call::SetClipTime(id, clip_time));
        Ok(())
    }

    /// Takes a collider off its track, if it is on one. It jumps back to its own pose.
    pub fn stop_playing(&mut self, id: ColliderId) -> Result<(), Error> {
        let slot = self.store.free_slot(id)?;
        if let Some(old) = self.store.body(slot).rig.stack().layers.first() {
            self.replace_track(slot, Playing { source: Source::Nothing, ..old.clone() })?;
            self.note(|| Call::StopPlaying(id));
        }
        Ok(())
    }

    /// The present clip time of what a collider plays, wrapped or held.
    pub fn clip_time(&self, id: ColliderId) -> Result<f64, Error> {
        self.clip_time_on(self.playing(id)?.0, 0)
    }

    /// The speed of what a collider plays.
    pub fn speed(&self, id: ColliderId) -> Result<f64, Error> {
        Ok(self.playing(id)?.1.speed)
    }

    fn replace_track(&mut self, slot: usize, layer: Playing) -> Result<(), Error> {
        let mut stack = self.store.body(slot).rig.stack().clone();
        stack.push(layer, stack.clock.reading_at(self.now()));
        self.restack(slot, stack, None)
    }

    /// The slot of a free collider's body, and the track that it plays.
    pub(super) fn playing(&self, id: ColliderId) -> Result<(usize, &Clips), Error> {
        let slot = self.store.free_slot(id)?;
        Ok((slot, self.clips_on(slot, 0).map_err(|_| Error::NotPlaying)?))
    }
}
