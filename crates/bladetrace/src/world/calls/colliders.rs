//! Adding, moving and removing colliders.

use super::world::World;
use crate::error::Error;
use crate::math::{Affine, Pose};
use crate::motion::Motion;
use crate::sweep::Mover;
use crate::world::store::Place;
use crate::world::swings::{Departed, Home, Player};
use crate::world::terms::{Collider, ColliderId, EndReason};

impl World {
    /// Adds a free collider: one that is on no body, such as a wall or an arrow. It stands at the
    /// origin, so its shape is in world space until it gets a pose.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.store.add(collider, &self.ticks)
    }

    /// Removes a collider, also from the past that lagging swings see. Its swings end.
    pub fn remove(&mut self, id: ColliderId) -> Result<(), Error> {
        let (body, time) = (self.store.find(id)?.body as usize, self.time());
        for i in 0..self.swings.list.len() {
            let swing = &self.swings.list[i];
            if swing.weapon.id == id || swing.rules.line_from == Some(id) {
                self.interrupt(swing.id, EndReason::Removed);
            }
        }
        self.close_windows(Player::Track(id));
        let figure = self.store.body(body).figure().map(|figure| figure.id);
        let member = self.store.remove_member(id.index());
        if self.journal.is_on {
            let home = figure.map_or_else(|| Home::Own(self.store.remains(body)), Home::On);
            self.journal.departed.push_back(Departed { time, member, home });
        }
        if figure.is_none() {
            self.store.remove_body(body);
        }
        Ok(())
    }

    /// A collider as it was added.
    pub fn collider(&self, id: ColliderId) -> Result<&Collider, Error> {
        Ok(&self.store.find(id)?.collider)
    }

    /// The colliders that have not been removed, with those on bodies.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        self.store.members().flatten().map(|member| member.id)
    }

    /// Where a collider was at a time in the last step, or in the history or the recording.
    ///
    /// Without either, ask before setting the next poses, which push out the old ones.
    pub fn transform_at(&self, id: ColliderId, time: f64) -> Result<Affine, Error> {
        self.store.find(id)?;
        let (view, time) = (self.store.view(id.index(), &self.ticks), self.check_remembered(time)?);
        Ok(Affine::of(view.span_at(time).transform_at(time)))
    }

    /// Says where a free collider will be at the end of the next step. It is swept there along its
    /// [path](Collider::path). Under a [track](Self::play), this is the root's pose.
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
        let body = self.store.free_body(id)?;
        let place = self.checked_place(body, &pose)?;
        // Adding cannot fail, so a faulty path is refused when it is first needed.
        self.collider(id)?.path.check()?;
        self.store.glide(body, &self.ticks, place);
        Ok(())
    }

    /// Puts a free collider somewhere now. Nothing is swept, not even by a swing that looks back.
    pub fn teleport(&mut self, id: ColliderId, pose: Pose) -> Result<(), Error> {
        let body = self.store.free_body(id)?;
        self.store.jump(body, &self.ticks, self.checked_place(body, &pose)?);
        Ok(())
    }

    /// Makes a free collider follow keys in world time, until it is next given a pose.
    pub fn set_motion(&mut self, id: ColliderId, motion: &Motion) -> Result<(), Error> {
        self.store.jump(self.store.free_body(id)?, &self.ticks, Place::Motion(motion.clone()));
        Ok(())
    }

    /// Makes a collider touchable or not, from now on. A disabled weapon's swings run on, harmless.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        self.store.find(id)?;
        self.store.enable(id.index(), enabled, &self.ticks);
        Ok(())
    }

    pub(super) fn checked_place(&self, body: usize, pose: &Pose) -> Result<Place, Error> {
        pose.check().map(|()| self.store.place(body, pose))
    }
}
