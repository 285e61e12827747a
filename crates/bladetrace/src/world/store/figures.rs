//! Changes to the bodies that have a skeleton. Each keeps the body's reach true, or changes nothing.

use super::body::{Figure, Reach};
use super::tables::Store;
use super::ticks::Ticks;
use crate::animation::{Playing, Rig, Stack};
use crate::error::{Error, count};
use crate::motion::Timeline;
use crate::world::terms::{Body, BodyId, Collider, ColliderId};

impl Store {
    pub(crate) fn spawn(&mut self, body: &Body, ticks: &Ticks) -> Result<BodyId, Error> {
        body.root.unwrap_or_default().check().and(body.path.check())?;
        let (rig, carried) = (Rig::new(&body.skeleton, body.mix, body.path), body.carried()?);
        let all = carried.iter().map(|(bone, collider)| (*bone, collider));
        let reach = Reach::of(&rig, rig.stacks_from(ticks.now()), all)?;
        let (team, enabled, members) = (body.team, Timeline::default(), Vec::new());
        let figure = |id| Figure { id, team, view_delay: 0.0, rig, enabled, members, reach };
        let id = self.add_figure(body.owner, figure, ticks);
        for (bone, collider) in carried {
            let collider = self.put_on_bone(id, bone, collider)?;
            self.begin_member(collider, ticks.cursor);
        }
        if let Some(root) = &body.root {
            self.jump(id.index(), ticks, self.place(id.index(), root));
        }
        Ok(id)
    }

    pub(crate) fn attach(
        &mut self,
        id: BodyId,
        bone: &str,
        collider: Collider,
        now: f64,
    ) -> Result<ColliderId, Error> {
        let Figure { rig, members, reach, .. } = self.figure(id)?;
        count("the number of a body's colliders", members.len() + 1, 0, Body::MAX_COLLIDERS)?;
        let bone = rig.skeleton.find(bone)?;
        let own = Reach::of(rig, rig.stacks_from(now), [(bone, &collider)].into_iter())?;
        self.figure_mut(id)?.reach =
            Reach { targets: reach.targets.max(own.targets), all: reach.all.max(own.all) };
        let collider = self.put_on_bone(id, bone, collider)?;
        self.begin_member(collider, Some(now));
        Ok(collider)
    }

    fn put_on_bone(&mut self, id: BodyId, bone: usize, own: Collider) -> Result<ColliderId, Error> {
        let (figure, owner) = (self.figure(id)?, self.bodies[id.index()].owner);
        let collider = Collider { owner, team: figure.team, path: figure.rig.path, ..own };
        let collider = self.add_member(id.index(), bone, collider);
        self.bodies[id.index()].has_targets |= self.members[collider.index()].is_target();
        self.figure_mut(id)?.members.push(collider.index() as u32);
        Ok(collider)
    }

    /// Makes a figure play another stack from `now` on.
    pub(crate) fn set_stack(&mut self, id: BodyId, stack: Stack, now: f64) -> Result<(), Error> {
        let Figure { rig, reach, .. } = self.figure(id)?;
        stack.check(&rig.skeleton)?;
        // The reach does not depend on weights or times.
        let reach = match stack.played == rig.stack().played {
            true => *reach,
            false => self.reach_under(id, rig, [&stack].into_iter())?,
        };
        let figure = self.figure_mut(id)?;
        figure.reach = reach;
        figure.rig.set_stack(stack, now);
        Ok(())
    }

    /// Has a figure's newest layer show in its past too.
    pub(crate) fn backdate(
        &mut self,
        id: BodyId,
        layer: &Playing,
        since: f64,
        ticks: &Ticks,
        history: f64,
    ) -> Result<(), Error> {
        self.figure_mut(id)?.rig.backdate(layer, [since, ticks.now()]);
        self.recall_extent(id.index(), ticks, history);
        Ok(())
    }

    /// Gives a figure a recorded rig for its own skeleton, with all that is still to come in it.
    pub(crate) fn set_rig(&mut self, id: BodyId, rig: Rig, now: f64) -> Result<(), Error> {
        let reach = self.reach_under(id, &rig, rig.stacks_from(now))?;
        let figure = self.figure_mut(id)?;
        (figure.rig, figure.reach) = (rig, reach);
        Ok(())
    }

    /// For changes that leave its reach as it is.
    pub(crate) fn rig_mut(&mut self, id: BodyId) -> Result<&mut Rig, Error> {
        Ok(&mut self.figure_mut(id)?.rig)
    }

    pub(crate) fn enable_figure(
        &mut self,
        id: BodyId,
        on: bool,
        time: f64,
        ticks: &Ticks,
    ) -> Result<(), Error> {
        let enabled = &mut self.figure_mut(id)?.enabled;
        enabled.forget(ticks.earliest());
        enabled.set(time, on);
        Ok(())
    }

    pub(crate) fn set_view_delay(&mut self, id: BodyId, seconds: f64) -> Result<(), Error> {
        self.figure_mut(id).map(|figure| figure.view_delay = seconds)
    }

    fn reach_under<'a>(
        &'a self,
        id: BodyId,
        rig: &Rig,
        stacks: impl Iterator<Item = &'a Stack>,
    ) -> Result<Reach, Error> {
        Reach::of(rig, stacks, self.members_of(id.index()).map(|m| (m.bone as usize, &m.collider)))
    }
}
