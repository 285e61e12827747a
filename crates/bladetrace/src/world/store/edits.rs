//! What calls do to bodies. Each edit has been checked, and holds from an instant on.

use super::body::{BodyState, Member};
use super::tables::{Change, Store};
use super::trail::{RootMove, Trail};
use crate::animation::{Playing, Rig, Skeleton, Stack};
use crate::error::Error;
use crate::math::{Pose, Vec3};
use crate::motion::{NEVER, Timeline};
use crate::track::Track;
use crate::world::terms::{Body, BodyId, Collider, ColliderId, SwingId};

impl Store {
    /// Adds a body for a free collider.
    pub(crate) fn add(&mut self, collider: Collider) -> ColliderId {
        let (slot, body) = (self.next_slot(), BodyState::free(&collider, self.bare.clone()));
        let member = self.new_member(Track::BONE, collider);
        let id = member.id;
        self.replace(slot, Some(BodyState { members: vec![member].into(), ..body }));
        id
    }

    /// Adds a free collider that has been at a root, playing a stack, since a time in the history.
    pub(crate) fn add_flying(
        &mut self,
        collider: Collider,
        (root, stack): (Pose, Stack),
        since: f64,
        flight: SwingId,
    ) -> ColliderId {
        let id = self.add(collider);
        let (slot, _) = self.locate(id).expect("it was just added");
        let body = self.edit(slot, since, Change::Colliders);
        body.trail.set(since, RootMove::Jump(root));
        body.rig.edit().stacks.set(since, stack);
        (body.members.edit()[0].added, body.flight) = (since, Some(flight));
        id
    }

    /// The skeleton of every free collider.
    pub(crate) fn free_skeleton(&self) -> &Skeleton {
        &self.bare.skeleton
    }

    /// Has a root go on until a time as it does now: by its root motion, or else at the velocity of its poses.
    pub(crate) fn carry_on(&mut self, slot: usize, times @ [now, _]: [f64; 2]) {
        let BodyState { trail, rig, travels, .. } = self.edit(slot, now, Change::State);
        if *travels && rig.travel_speed(now) > 0.0 {
            trail.travel(rig, times, -NEVER);
        } else {
            trail.coast(times);
        }
    }

    /// Adds a body with its rig, and with its colliders on their bones.
    pub(crate) fn spawn(
        &mut self,
        body: &Body,
        rig: Rig,
        carried: Vec<(usize, Collider)>,
    ) -> BodyId {
        self.body_slots.made += 1;
        let id = BodyId::new(self.body_slots.made, self.next_slot());
        let mut state = BodyState {
            id: Some(id),
            owner: Some(body.owner),
            team: body.team,
            view_delay: 0.0,
            present_state: body.present_state,
            flight: None,
            travels: false,
            trail: Trail::new(body.path),
            rig: rig.into(),
            enabled: Timeline::default(),
            members: Vec::with_capacity(carried.len()).into(),
        };
        if let Some(root) = body.root {
            state.trail.set(self.times.now, RootMove::Jump(root.normalized()));
        }
        self.replace(id.index(), Some(state));
        carried
            .into_iter()
            .for_each(|(bone, collider)| _ = self.attach(id.index(), bone, collider));
        id
    }

    /// Adds a body of another store, with its colliders' ids, less the poses that it is still to be swept to.
    pub(crate) fn adopt(&mut self, body: &BodyState) -> Option<BodyId> {
        let slot = self.next_slot();
        let id = body.id.map(|_| BodyId::new(1, slot));
        let mut body = BodyState { id, view_delay: 0.0, flight: None, ..body.clone() };
        body.trail.take_aim();
        if body.rig.pending.is_some() {
            body.rig.edit().pending = None;
        }
        self.replace(slot, Some(body));
        id
    }

    pub(crate) fn attach(&mut self, slot: usize, bone: usize, collider: Collider) -> ColliderId {
        let BodyState { owner, team, present_state, trail: Trail { path, .. }, .. } =
            *self.body(slot);
        let collider = if present_state { collider.present_state(true) } else { collider };
        let member = self.new_member(bone, collider.owner(owner).team(team).path(path));
        let (id, place) = (member.id, self.body(slot).members.len());
        self.edit(slot, -NEVER, Change::Colliders).members.edit().push(member);
        self.house(slot, place);
        id
    }

    /// Takes a body out, and gives it.
    pub(crate) fn remove_body(&mut self, slot: usize) -> BodyState {
        let body = self.replace(slot, None).expect("a slot is only named while it is full");
        body.members.iter().for_each(|member| self.evict(member.id.index()));
        self.body_slots.empty.push(slot as u32);
        body
    }

    /// Takes a collider off a body that stays, and gives a copy of the body with only that one.
    pub(crate) fn detach(&mut self, slot: usize, place: usize) -> BodyState {
        let member = self.edit(slot, -NEVER, Change::Colliders).members.edit().remove(place);
        self.evict(member.id.index());
        self.house(slot, place);
        BodyState { members: vec![member].into(), ..self.body(slot).clone() }
    }

    /// Puts another collider of the same role in a place, and gives the old one. The body takes its side.
    pub(crate) fn exchange(&mut self, slot: usize, place: usize, mut new: Collider) -> Collider {
        new.share(&mut self.templates);
        self.set_side(slot, new.owner, new.get_team());
        let members = self.edit(slot, -NEVER, Change::Colliders).members.edit();
        std::mem::replace(&mut members[place].collider, new)
    }

    /// The colliders follow through [`Self::exchange`].
    pub(crate) fn set_side(&mut self, slot: usize, owner: Option<u64>, team: Option<u32>) {
        let body = self.edit(slot, -NEVER, Change::Colliders);
        (body.owner, body.team) = (owner, team);
    }

    pub(crate) fn set_view_delay(&mut self, slot: usize, seconds: f64) {
        self.edit_onward(slot, self.times.now, Change::State).view_delay = seconds;
    }

    /// Enables or disables a body, or only the collider at a place on it, from a time that has not passed.
    pub(crate) fn enable(&mut self, slot: usize, place: Option<usize>, time: f64, is_on: bool) {
        let (horizon, body) =
            (self.times.horizon(), self.edit(slot, self.times.now, Change::State));
        let enabled = match place.map(|place| &mut body.members.edit()[place]) {
            Some(Member { enabled, .. }) => enabled,
            None => &mut body.enabled,
        };
        enabled.forget(horizon);
        enabled.set(time, is_on);
    }

    /// Has a layer use the same mask as other bodies do.
    pub(crate) fn share_mask(&mut self, layer: &mut Playing) {
        if let Some(mask) = &mut layer.mask {
            let key = mask.iter().fold(0, |key: u64, factor| key.rotate_left(7) ^ factor.to_bits());
            self.masks.share(key, mask);
        }
    }

    /// Gives a root its pose for the end of the next step.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn aim(&mut self, slot: usize, pose: Pose) {
        self.edit_onward(slot, self.times.now, Change::State).trail.aim(pose);
    }

    /// Replaces what a root does from an instant, which is now or in the history.
    pub(crate) fn set_root(&mut self, slot: usize, since: f64, new: RootMove) {
        let (horizon, trail) =
            (self.times.horizon(), &mut self.edit(slot, since, Change::State).trail);
        trail.forget(horizon);
        trail.set(since, new);
    }

    /// Makes a body play another stack from now on.
    pub(crate) fn set_stack(&mut self, slot: usize, stack: Stack) {
        let is_new = stack.played != self.body(slot).rig.stack().played;
        let (times, change) = (self.times, if is_new { Change::Clips } else { Change::Bones });
        let body = self.edit(slot, times.now, change);
        if std::mem::replace(&mut body.travels, stack.has_root_motion()) {
            body.trail.rewind(times.now);
        }
        let rig = body.rig.edit();
        rig.stacks.forget(times.horizon());
        rig.stacks.set(times.now, stack);
    }

    /// Has a body's newest layer show from an instant in its history too.
    pub(crate) fn backdate(&mut self, slot: usize, layer: &Playing, since: f64) {
        let now = self.times.now;
        let body = self.edit(slot, since, Change::Clips);
        body.rig.edit().backdate(layer, [since, now]);
        if body.rig.all_stacks().any(Stack::has_root_motion) {
            body.trail.rewind(since);
            body.trail.travel(&body.rig, [since, now], -NEVER);
        }
    }

    /// Gives a body another rig for all of its history. It must have the bones that the colliders are on.
    pub(crate) fn set_rig(&mut self, slot: usize, rig: Rig) {
        let body = self.edit(slot, -NEVER, Change::Clips);
        (body.travels, body.rig) = (rig.stack().has_root_motion(), rig.into());
    }

    /// Lends a body's rig, to give it a final pose or, if it `jumps`, to take that away.
    #[inline]
    pub(crate) fn pose_rig(&mut self, slot: usize, jumps: bool) -> &mut Rig {
        let edit =
            if jumps || !self.body(slot).rig.is_posed() { Self::edit } else { Self::edit_onward };
        edit(self, slot, self.times.now, Change::Bones).rig.edit()
    }

    /// Holds a body's clock and its root from now until a time, unless they are held for as long already.
    pub(crate) fn hold(&mut self, slot: usize, until: f64) {
        let (now, horizon) = (self.times.now, self.times.horizon());
        let resumes = self.body(slot).rig.stack().clock.held_until().max(now);
        if until > resumes {
            let BodyState { trail, rig, .. } = self.edit(slot, now, Change::Bones);
            trail.forget(horizon);
            trail.rewind(now);
            trail.hold([now, until], resumes);
            rig.edit().stacks.forget(horizon);
            rig.edit().hold([now, until]);
        }
    }

    /// Moves every body with all its history, or none.
    pub(crate) fn shift(&mut self, offset: Vec3) -> Result<(), Error> {
        let moved =
            self.slots().iter().map(|body| body.as_ref().map(|b| b.moved(offset)).transpose());
        for (slot, body) in moved.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate() {
            self.replace(slot, body);
        }
        Ok(())
    }
}
