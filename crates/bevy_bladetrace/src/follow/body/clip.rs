//! A collider's way through a frame in which it follows a clip.

use bevy::math::{Affine3A, DAffine3};
use bladetrace::{Affine, Error, Playback, Swing};

use super::{Body, Playing};
use crate::PathSource;
use crate::follow::blend::Blend;
use crate::follow::frame::Frame;
use crate::follow::mount::Choice;
use crate::follow::playhead::Playhead;
use crate::follow::rig::Rig;
use crate::follow::root::{Bend, agree, meeting, rebased};
use crate::follow::route::Route;

impl Body {
    /// Whether it would play anew, if no window were open.
    pub(super) fn is_outdated(&self, playing: &Playing, rig: &Rig, is_armed: bool) -> bool {
        playing.is_stale
            || playing.is_armed != is_armed
            || (is_armed && self.rules.as_ref().is_some_and(|rules| rules.are_new))
            || !playing.route.fits(rig)
    }

    /// The route through the chosen clip, unless the world may go on with what it plays.
    fn new_route(
        &mut self,
        rig: &Rig,
        Choice { playhead, is_armed, .. }: Choice,
        frame: &mut Frame,
    ) -> Result<Option<Route>, Error> {
        if let Some(playing) = self.playing.as_ref().filter(|p| p.take == playhead.take) {
            // Playing anew would end an open window and open it again, with an empty hit list.
            let is_open = || playing.windows.iter().any(|window| playhead.is_inside(window));
            let is_outdated = self.is_outdated(playing, rig, is_armed);
            let must_change = playing.is_stale || (playing.is_armed && playhead.is_cut_short());
            if !must_change && (!is_outdated || is_open()) {
                return Ok(None);
            }
        }
        let Some(mount) = &mut self.mount else { return Ok(None) };
        let clip = playhead.clip;
        if playhead.is_cut && mount.refresh_offsets(frame) {
            self.routes.clear();
        }
        self.routes.retain(|route| route.fits(rig));
        if let Some(known) = self.routes.iter().find(|route| route.clip == clip) {
            return Ok(Some(known.clone()));
        }
        Ok(Some(self.routes.push_mut(Route::new(mount, clip, rig, self.reach, frame)?).clone()))
    }

    pub(super) fn follow_clip(
        &mut self,
        real: Affine3A,
        rig: &Rig,
        choice: Choice,
        frame: &mut Frame,
    ) -> Result<PathSource, Error> {
        let (playhead, [start, end]) = (choice.playhead, frame.times);
        let new_route = self.new_route(rig, choice, frame)?;
        let old = self.playing.as_ref();
        let route = new_route.as_ref().or(old.map(|old| &old.route)).ok_or(Error::NotPlaying)?;
        let (base, is_driven) = (&rig.bases[route.base], route.is_driven);
        let (reach, tolerance) = (self.reach, frame.world.tolerance());
        // Bevy's own clip time is sampled, since at a loop's seam the clock may be on the far side.
        let bent_root = |real: Affine3A, base: Affine3A, seek: f64| {
            let sample = route.track.sample(seek);
            let is_exact = agree(real, base * Affine3A::from(sample), reach, tolerance);
            if is_exact { None } else { meeting(real, sample) }
        };
        let [first_seek, last_seek] = playhead.reading.seeks;
        let bent_to = if rig.is_unposed { None } else { bent_root(real, base.now, last_seek) };
        let to = bent_to.unwrap_or(base.poses[1]);

        // A clip that starts with no transition snaps to its first pose, and that is not swept.
        let snaps = playhead.is_cut
            && (old.is_some_and(|old| old.node == playhead.node)
                || (choice.is_alone && rig.fade_left == 0.0));
        let (from, starts_bent) = if self.has_jumped || base.travel() > frame.longest_move {
            self.has_jumped = true;
            (to, bent_to.is_some())
        } else if snaps || !self.real.is_finite() || rig.is_unposed {
            (rebased(to, base.poses[1], base.poses[0]), bent_to.is_some())
        } else if new_route.is_some() && !self.was_unposed {
            let bent = bent_root(self.real, Affine::from(base.poses[0]).into(), first_seek);
            (bent.unwrap_or(base.poses[0]), bent.is_some())
        } else {
            (self.root, self.was_bent)
        };

        if new_route.is_some() || from != self.root {
            frame.world.teleport(self.id, from)?;
        }
        match (new_route, &mut self.playing) {
            (Some(route), _) => self.play(route, rig, choice, frame)?,
            (None, Some(playing)) if playing.speed != playhead.speed => {
                frame.world.set_speed(self.id, playhead.speed)?;
                playing.speed = playhead.speed;
            }
            (None, _) => {}
        }
        let is_bent = starts_bent || bent_to.is_some();
        if from != to && start == end {
            frame.world.teleport(self.id, to)?;
        } else if is_bent && start < end {
            let fade = rig.fade_left / (end - start);
            let settles = if 0.0 < fade && fade < 1.0 { fade } else { 1.0 };
            let bases = if self.has_jumped { [base.poses[1]; 2] } else { base.poses };
            let snaps = snaps || self.has_jumped;
            let bend = Bend { times: frame.times, roots: [from, to], bases, settles, snaps };
            self.bend(&bend, rig, playhead, frame)?;
        } else if from != to {
            frame.world.set_pose(self.id, to)?;
        }
        (self.root, self.was_bent, self.was_unposed) = (to, bent_to.is_some(), rig.is_unposed);
        Ok(match (is_driven, is_bent) {
            (false, _) => PathSource::Live,
            (true, false) => PathSource::Clip,
            (true, true) => PathSource::Bent,
        })
    }

    /// Estimating a blend costs as much as animating the chain, so only a live weapon gets that.
    fn bend(
        &self,
        bend: &Bend,
        rig: &Rig,
        playhead: &Playhead,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        let (Some(playing), Some(mount)) = (&self.playing, &self.mount) else { return Ok(()) };
        let (route, dt) = (&playing.route, frame.times[1] - frame.times[0]);
        let is_live = self.rules.as_ref().is_some_and(|rules| {
            playing.windows.iter().any(|window| playhead.crosses(window, dt))
                || frame.swinging.contains(&rules.leader.unwrap_or(self.entity))
        });
        let links = &mount.links[..mount.links.len() - 1 + route.base];
        let Some(blend) = is_live.then(|| Blend::new(links, rig, frame)).flatten() else {
            return bend.apply(None, frame.world, self.id);
        };
        let estimate = |seconds, share| {
            let sample = route.track.sample(playhead.time_after(seconds));
            blend.at(seconds, share) * DAffine3::from(sample).inverse()
        };
        bend.apply(Some(&estimate), frame.world, self.id)
    }

    fn play(
        &mut self,
        route: Route,
        rig: &Rig,
        Choice { playhead, is_armed, .. }: Choice,
        frame: &mut Frame,
    ) -> Result<(), Error> {
        let playback = Playback::new(&route.track)
            .clip_start(playhead.from)
            .speed(playhead.speed)
            .looped(playhead.looped);
        frame.world.play(self.id, &playback)?;
        let mut windows = Vec::new();
        if let (true, Some(mount), Some(rules)) = (is_armed, &self.mount, &mut self.rules) {
            let declared = mount.windows(route.clip, rig, frame).into_iter();
            windows.extend(declared.map(|window| rules.complete(window, frame.ids, frame.history)));
            rules.are_new = false;
            // A part swings with its leader.
            if rules.leader.is_none()
                && let Err(error) = frame.world.set_windows(self.id, &windows)
            {
                frame.faults.push((self.entity, error.into()));
            }
        }
        self.playing = Some(Playing {
            route,
            node: playhead.node,
            take: playhead.take,
            speed: playhead.speed,
            windows: windows.iter().map(Swing::get_times).collect(),
            is_armed,
            is_stale: false,
        });
        Ok(())
    }
}
