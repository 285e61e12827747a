//! Changes that keep hit lists and history: hit-stop, what a collider is, and where the origin lies.

use super::log::Call;
use super::world::World;
use crate::error::{Error, within};
use crate::math::{MAX_LENGTH, Vec3};
use crate::motion::MAX_TIME;
use crate::world::swings::Subject;
use crate::world::terms::{BodyId, Collider, ColliderId};

impl World {
    /// Makes a collider and its whole body stand still for some seconds. Root, layers, track, final
    /// poses, swings and their cooldowns then go on from where they stopped. Hit-stops that overlap do not add up.
    ///
    /// Poses that you give meanwhile are swept to once it is over. So hold your own animation at the
    /// event's time for as long.
    pub fn hit_stop(&mut self, collider: ColliderId, seconds: f64) -> Result<(), Error> {
        let (slot, _) = self.store.locate(collider)?;
        let until = self.now() + within("the seconds of a hit-stop", seconds, 0.0, Self::MAX_STEP)?;
        self.store.hold(slot, within("the time", until, -MAX_TIME, MAX_TIME)?);
        self.swings.follow_clock(&self.store, slot);
        self.retime(slot, None);
        self.note(|| Call::HitStop(collider, seconds));
        Ok(())
    }

    /// Gives a collider another shape, owner, team, layers or any other setting, but for its role and
    /// its path. It keeps its id, its past and its place on hit lists, and lagging swings meet it as
    /// it is now. On a body, the owner and the team are the [body's](Self::set_side).
    pub fn change(&mut self, id: ColliderId, collider: Collider) -> Result<(), Error> {
        let (slot, place) = self.store.locate(id)?;
        let view = self.store.view_at(slot, place);
        let (old, rig) = (view.collider(), &view.body.rig);
        let mut new = collider.check().map(|()| collider.path(old.get_path()))?;
        if new.get_role() != old.get_role() {
            return Err(Error::Unchangeable { what: "role" });
        } else if view.body.id.is_some() {
            if new.owner.is_some_and(|own| Some(own) != old.owner)
                || new.get_team().is_some_and(|own| Some(own) != old.get_team())
            {
                return Err(Error::Unchangeable { what: "owner or team apart from its body's" });
            }
            new = new.owner(old.owner).team(old.get_team());
            self.bounds.check(rig, [(view.member.bone, &new)].into_iter())?;
        } else if let Some(track) =
            self.playing(id).ok().and_then(|(_, clips)| clips.track.as_ref())
        {
            track.check_use(new.get_shape().reach(), 1.0, self.settings.tolerance)?;
        }
        if *old != new {
            let subject = Subject::of(view.member);
            self.note(|| Call::Change(id, new.clone()));
            self.exchange(slot, place, new);
            self.swings.change_side(&[subject], &self.store.body(slot).members[place..=place]);
        }
        Ok(())
    }

    /// Gives a body another owner and team, as [`Self::change`] does a collider.
    pub fn set_side(
        &mut self,
        body: BodyId,
        owner: u64,
        team: impl Into<Option<u32>>,
    ) -> Result<(), Error> {
        let (slot, team) = (self.store.slot(body)?, team.into());
        if (self.store.body(slot).owner, self.store.body(slot).team) != (Some(owner), team) {
            let old = Vec::from_iter(self.store.body(slot).members.iter().map(Subject::of));
            self.store.set_side(slot, Some(owner), team);
            for place in 0..self.store.body(slot).members.len() {
                let collider = self.store.body(slot).members[place].collider.clone();
                self.exchange(slot, place, collider.owner(owner).team(team));
            }
            self.swings.change_side(&old, &self.store.body(slot).members);
            self.note(|| Call::SetSide(body, owner, team));
        }
        Ok(())
    }

    fn exchange(&mut self, slot: usize, place: usize, new: Collider) {
        let (old, now) = (self.store.exchange(slot, place, new), self.now());
        self.swings.journal_mut().note_change(now, self.store.body(slot).members[place].id, old);
    }

    /// Makes the point `origin` the new origin, for a world that follows its player. Everything moves
    /// by its negative, with its history, and nothing is swept.
    pub fn shift_origin(&mut self, origin: impl Into<Vec3>) -> Result<(), Error> {
        self.check_between_steps()?;
        let origin = origin.into().within("the origin", 2.0 * MAX_LENGTH)?;
        self.store.shift(origin * -1.0)?;
        self.swings.shift(origin * -1.0);
        self.note(|| Call::ShiftOrigin(origin));
        Ok(())
    }
}
