//! Spawning and removing bodies, and what they carry.

use super::log::Call;
use super::world::World;
use crate::animation::{Rig, Skeleton};
use crate::error::{Error, count, unknown};
use crate::math::{Affine, Pose};
use crate::sweep::Span;
use crate::world::store::Member;
use crate::world::terms::{Body, BodyId, Collider, ColliderId, Role};

impl World {
    /// Adds a body with all its colliders. It stands in its rest pose until it
    /// [plays](Self::play_on) something.
    pub fn spawn(&mut self, body: Body) -> Result<BodyId, Error> {
        body.root.unwrap_or_default().check().and(body.path.check())?;
        let (rig, carried) = (Rig::new(&body.skeleton, body.mix, body.path), body.carried()?);
        self.bounds.check(&rig, carried.iter().map(|(bone, collider)| (*bone, collider)))?;
        let id = self.store.spawn(&body, rig, carried);
        self.note(|| Call::Spawn(body.into()));
        Ok(id)
    }

    /// Removes a body and its colliders, also from the past that lagging swings see. Its swings end.
    pub fn despawn(&mut self, body: BodyId) -> Result<(), Error> {
        self.remove_body(self.store.slot(body)?);
        self.swings.timers.lose_body(body);
        self.drop_unlaunched();
        self.note(|| Call::Despawn(body));
        Ok(())
    }

    pub(super) fn remove_body(&mut self, slot: usize) {
        let (body, times) = (self.store.remove_body(slot), [self.time(), self.now()]);
        self.swings.lose_colliders(&self.store, times);
        self.windows.clear(slot, &mut self.swings, times);
        self.swings.journal_mut().note_removal(times[1], body);
    }

    /// Puts one more collider on a body's bone, as [`Body::with`] does. [`Self::remove`] takes it off.
    ///
    /// Clips that are playing or queued swing it from now on, if their windows name it.
    pub fn attach(
        &mut self,
        body: BodyId,
        bone: &str,
        collider: Collider,
    ) -> Result<ColliderId, Error> {
        let slot = self.store.slot(body)?;
        let state = self.store.body(slot);
        count("the number of a body's colliders", state.members.len() + 1, 0, Body::MAX_COLLIDERS)?;
        let number = state.rig.skeleton.find(bone)?;
        self.bounds.check(&state.rig, [(number, &collider)].into_iter())?;
        self.note(|| Call::Attach(body, bone.into(), collider.clone()));
        let id = self.store.attach(slot, number, collider);
        self.recast(slot);
        Ok(id)
    }

    /// Puts an item in a hand, in place of the weapons and blockers that it holds, and gives the first of its colliders.
    /// With no item, it drops those. Bare flesh, which neither clashes nor is stopped by walls, stays.
    ///
    /// An item is one collider or several, such as a [baked file's](crate::Baked::item), with its grip at the origin. It
    /// lies where the [socket](crate::Bone::socket) says. It swings or parries in the windows for that hand, and in a baked clip's
    /// windows for what the character held there.
    pub fn equip(
        &mut self,
        body: BodyId,
        socket: &str,
        item: impl IntoIterator<Item = Collider>,
    ) -> Result<Option<ColliderId>, Error> {
        let (slot, item) = (
            self.store.slot(body)?,
            Vec::from_iter(item.into_iter().take(Body::MAX_COLLIDERS + 1)),
        );
        let state = self.store.body(slot);
        let bone = state.rig.skeleton.find(socket)?;
        let old = state
            .held_by(bone)
            .filter(|own| !own.collider.is_flesh())
            .flat_map(|own| state.members.element_offset(own));
        let old = Vec::from_iter(old);
        count(
            "the number of a body's colliders",
            state.members.len() - old.len() + item.len(),
            0,
            Body::MAX_COLLIDERS,
        )?;
        let grip = state.rig.skeleton.bones()[bone].grip().filter(|&grip| grip != Pose::IDENTITY);
        let placed = item.iter().map(|own| match grip {
            _ if own.get_role() == Role::Hurtbox => Err(Error::NotAWeapon),
            Some(grip) => Ok(own.clone().shape(own.get_shape().placed(grip)?)),
            None => Ok(own.clone()),
        });
        let placed = placed.collect::<Result<Vec<_>, _>>()?;
        self.bounds.check(&state.rig, placed.iter().map(|own| (bone, own)))?;

        self.detach(slot, &old);
        let ids = Vec::from_iter(placed.into_iter().map(|own| self.store.attach(slot, bone, own)));
        self.recast(slot);
        self.drop_unlaunched();
        self.note(|| Call::Equip(body, socket.into(), item));
        Ok(ids.first().copied())
    }

    /// Gives a body a skeleton that begins with all the bones of its own, and has more to
    /// [attach](Self::attach) to. It keeps its swings and its past, in which the new bones are at rest.
    pub fn grow(&mut self, body: BodyId, skeleton: &Skeleton) -> Result<(), Error> {
        let slot = self.check_between_steps().and(self.store.slot(body))?;
        self.set_rig(body, self.store.body(slot).rig.grown(skeleton)?)?;
        self.note(|| Call::Grow(body, skeleton.clone()));
        Ok(())
    }

    /// Gives a body another rig, with the bones of its own, for all of its history.
    pub(in crate::world) fn set_rig(&mut self, body: BodyId, rig: Rig) -> Result<(), Error> {
        let slot = self.store.slot(body)?;
        self.bounds
            .check(&rig, self.store.body(slot).carried())
            .map(|()| self.store.set_rig(slot, rig))
    }

    /// Makes a whole body touchable or not, from now on. A collider counts while both it and its
    /// body are [enabled](Self::set_enabled).
    pub fn set_body_enabled(&mut self, body: BodyId, enabled: bool) -> Result<(), Error> {
        self.set_body_enabled_at(body, self.now(), enabled)
    }

    /// As [`Self::set_body_enabled`], from a time as for [`Self::set_enabled_at`].
    pub fn set_body_enabled_at(
        &mut self,
        body: BodyId,
        time: f64,
        enabled: bool,
    ) -> Result<(), Error> {
        self.store.enable(self.store.slot(body)?, None, self.checked_future(time)?, enabled);
        self.note(|| Call::SetBodyEnabled(body, time, enabled));
        Ok(())
    }

    /// The bodies that have not been despawned.
    pub fn bodies(&self) -> impl Iterator<Item = BodyId> {
        self.store.slots().iter().filter_map(|body| body.as_ref()?.id)
    }

    /// The body that a collider is on, unless it is free.
    pub fn body_of(&self, collider: ColliderId) -> Result<Option<BodyId>, Error> {
        Ok(self.store.view(collider)?.body.id)
    }

    /// A body's colliders, in the order of adding.
    pub fn colliders_of(&self, body: BodyId) -> Result<impl Iterator<Item = ColliderId>, Error> {
        Ok(self.members(body)?.iter().map(|member| member.id))
    }

    /// The first collider on a body with exactly this name.
    pub fn find_collider(&self, body: BodyId, name: &str) -> Result<ColliderId, Error> {
        let found =
            self.members(body)?.iter().find(|member| member.collider.get_name() == Some(name));
        found.map(|member| member.id).ok_or_else(|| unknown("collider of the body", name))
    }

    /// Where the bone with this number was in the world, at a time that [`Self::transform_at`] takes.
    pub fn bone_at(&self, body: BodyId, bone: usize, time: f64) -> Result<Affine, Error> {
        let body = self.store.body(self.store.slot(body)?);
        let time = self.check_remembered(time)?.max(self.store.times().began);
        body.rig.skeleton.check_bone(bone)?;
        let (leg, end) = body.trail.leg_at(time);
        Ok(Affine::of(Span::of_bone(leg, end, &body.rig, bone, time, true).transform_at(time)))
    }

    fn members(&self, body: BodyId) -> Result<&[Member], Error> {
        Ok(&self.store.body(self.store.slot(body)?).members)
    }
}
