//! Changes to where a root is, to the track under it, and to what can be touched.

use super::play::Play;
use super::tables::{Leashed, Store};
use super::ticks::Ticks;
use super::trail::{Compact, Place};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::heading;
use crate::world::terms::{BodyId, ColliderId};

impl Store {
    pub(crate) fn place(&self, body: usize, pose: &Pose) -> Place {
        match self.is_compact(self.ball(body).reach() * pose.stretch()) {
            true => Place::Compact(Compact::new(pose)),
            false => Place::Exact(Box::new(*pose)),
        }
    }

    pub(crate) fn jump(&mut self, body: usize, ticks: &Ticks, place: Place) {
        self.roots[body].is_placed = true;
        self.jump_in_step(body, ticks, &place);
        self.trails.get_mut(body).jump(ticks, place);
        self.measure(body, ticks);
    }

    /// A root's first pose places it, or it would be swept in from the origin.
    pub(crate) fn glide(&mut self, body: usize, ticks: &Ticks, place: Place) -> Result<(), Error> {
        if self.roots[body].is_placed {
            ticks.check_closed()?;
            self.trails.get_mut(body).glide(ticks, place);
            self.measure(body, ticks);
        } else {
            self.jump(body, ticks, place);
        }
        Ok(())
    }

    /// [`Self::glide`] for a free collider, and a pose that its leash takes. For any other, a faulty
    /// one included, it changes nothing and returns false.
    #[inline(always)]
    pub(crate) fn try_glide(&mut self, id: ColliderId, ticks: &Ticks, pose: &Pose) -> bool {
        let Some(&body) = self.body_of.get(id.index()) else { return false };
        self.try_glide_root(body as usize, (id.to_bits(), false), ticks, pose)
    }

    /// The same for a figure.
    #[inline(always)]
    pub(crate) fn try_glide_figure(&mut self, id: BodyId, ticks: &Ticks, pose: &Pose) -> bool {
        self.try_glide_root(id.index(), (id.to_bits(), true), ticks, pose)
    }

    #[inline(always)]
    fn try_glide_root(
        &mut self,
        body: usize,
        name: (u64, bool),
        ticks: &Ticks,
        pose: &Pose,
    ) -> bool {
        let (Some(root), step) = (self.roots.get_mut(body), ticks.pending()) else { return false };
        if (root.id, root.is_figure) != name || root.step == step as u32 || ticks.cursor.is_some() {
            return false;
        }
        let arm = match root.leashed {
            Leashed::AboutOrigin => None,
            Leashed::WithArm => Some(&mut self.arms[body]),
            Leashed::No => return false,
        };
        let (mut trail, pose) = (self.trails.get_mut(body), Compact::new(pose));
        if !trail.has_room(ticks) {
            return false;
        }
        trail.try_turn(
            #[inline(always)]
            |entry| {
                let Place::Compact(old) = &mut entry.place else { return false };
                let Some(extent) = root.leash.glide(&pose, arm) else { return false };
                (root.step, self.marks[body].is_round, self.extents[body]) =
                    (step as u32, !root.is_restless, extent);
                (entry.stamp, *old) = (2 * step + 1, pose);
                true
            },
        )
    }

    /// Makes a free collider's body play a track from now on, or none. In a hit-stop, it stands where
    /// it will be at the end of that. One that stands still counts
    /// as heading `so_far`.
    pub(crate) fn set_play(&mut self, body: usize, play: Option<Play>, so_far: f64, ticks: &Ticks) {
        let (now, resumes) = (ticks.now(), self.bodies[body].held_until().max(ticks.now()));
        if let Some(tracks) = self.tracks_mut(body) {
            tracks.heading = heading(play.as_ref().map_or(0.0, |play| play.playhead.speed), so_far);
            tracks.plays.forget(ticks.earliest());
            let frozen =
                |play: Play| Play::new(&play.track, play.playhead.at_speed(0.0, resumes, 0.0, 0.0));
            tracks.plays.set(now, play.clone().map(frozen));
            tracks.plays.set(resumes, play);
            self.measure(body, ticks);
        }
    }

    pub(crate) fn enable(&mut self, member: usize, on: bool, time: f64, ticks: &Ticks) {
        let enabled = self.members[member].enabled.get_or_insert_default();
        enabled.forget(ticks.earliest());
        enabled.set(time, on);
    }
}
