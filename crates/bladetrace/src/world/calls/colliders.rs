//! Adding, enabling and removing colliders.

use super::log::Call;
use super::world::World;
use crate::error::{Error, within};
use crate::math::Affine;
use crate::motion::MAX_TIME;
use crate::sweep::Mover;
use crate::world::terms::{Collider, ColliderId};

impl World {
    /// Adds a free collider: one that is on no body, such as a wall or a trap. It stands at the
    /// origin, so its shape is in world space until it gets a pose.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.note(|| Call::Add(collider.clone()));
        self.store.add(collider)
    }

    /// Removes a collider with its [parts](crate::Body::with), also from the past that lagging swings see.
    /// Its swings end.
    pub fn remove(&mut self, id: ColliderId) -> Result<(), Error> {
        self.take_off(id)?;
        self.drop_unlaunched();
        self.note(|| Call::Remove(id));
        Ok(())
    }

    pub(super) fn take_off(&mut self, id: ColliderId) -> Result<(), Error> {
        let (slot, place) = self.store.locate(id)?;
        match self.store.body(slot).id {
            None => self.remove_body(slot),
            Some(_) => {
                self.detach(slot, &self.store.body(slot).with_parts(place));
                self.recast(slot);
            }
        }
        Ok(())
    }

    /// Takes the colliders at some places, in order, off a body.
    pub(super) fn detach(&mut self, slot: usize, places: &[usize]) {
        let times = [self.time(), self.now()];
        for &place in places.iter().rev() {
            let remains = self.store.detach(slot, place);
            self.swings.journal_mut().note_removal(times[1], remains);
        }
        self.swings.lose_colliders(&self.store, times);
    }

    /// A collider as it was added.
    pub fn collider(&self, id: ColliderId) -> Result<&Collider, Error> {
        Ok(self.store.view(id)?.collider())
    }

    /// The colliders that have not been removed, with those on bodies.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        self.store.colliders()
    }

    /// Where a collider was at a time in the last step, or in the history or the recording.
    pub fn transform_at(&self, id: ColliderId, time: f64) -> Result<Affine, Error> {
        let (view, time) = (self.store.view(id)?, self.check_remembered(time)?);
        Ok(Affine::of(view.span_at(time).transform_at(time)))
    }

    /// Makes a collider and its [parts](crate::Body::with) touchable or not, from now on. A disabled
    /// weapon's swings run on, harmless.
    pub fn set_enabled(&mut self, id: ColliderId, enabled: bool) -> Result<(), Error> {
        self.set_enabled_at(id, self.now(), enabled)
    }

    /// As [`Self::set_enabled`], from an exact time on, wherever the steps fall. It replaces what was
    /// set for that time or later. A time in the past counts as now.
    pub fn set_enabled_at(
        &mut self,
        id: ColliderId,
        time: f64,
        enabled: bool,
    ) -> Result<(), Error> {
        let (slot, place) = self.store.locate(id)?;
        let since = self.checked_future(time)?;
        for place in self.store.body(slot).with_parts(place) {
            self.store.enable(slot, Some(place), since, enabled);
        }
        self.note(|| Call::SetEnabled(id, time, enabled));
        Ok(())
    }

    pub(super) fn checked_future(&self, time: f64) -> Result<f64, Error> {
        Ok(within("the time", time, -MAX_TIME, MAX_TIME)?.max(self.now()))
    }
}
