//! The table of bodies, the ids that lead into it, and the marks that say what has changed.

use std::num::NonZeroU32;

use super::body::{BodyState, Member};
use super::view::View;
use crate::animation::Rig;
use crate::copying::{Shared, clone_in_place};
use crate::error::Error;
use crate::math::Pose;
use crate::motion::NEVER;
use crate::pool::Pool;
use crate::world::terms::{BodyId, Collider, ColliderId, Template};

/// Where the world is in time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Times {
    /// Before this, everything stands as it did then.
    pub began: f64,
    /// When the step before the last began.
    pub earlier: f64,
    /// The step under way, or else the last one that took any time.
    pub step: [f64; 2],
    /// The instant from which a call counts.
    pub now: f64,
    /// How many seconds before a step must be remembered.
    pub memory: f64,
}

impl Times {
    pub(crate) fn new(now: f64, memory: f64) -> Self {
        Self { began: now, earlier: now, step: [now; 2], now, memory }
    }

    /// Nothing earlier will be asked for.
    #[inline]
    pub(crate) fn horizon(&self) -> f64 {
        self.step[0] - self.memory
    }
}

/// How much of a body has changed. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    State,
    /// What its bones do.
    Bones,
    /// The clips that it can play.
    Clips,
    /// Its colliders, or whether it is there at all.
    Colliders,
}

/// What has changed of a body since it was last searched, and from which instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dirty {
    pub since: f64,
    pub change: Change,
    /// It only goes on from where it is: up to that instant, and at it, all stays as it was.
    pub is_onward: bool,
}
impl Dirty {
    const CLEAN: Self = Self { since: NEVER, change: Change::State, is_onward: true };
    const ALL: Self = Self { since: -NEVER, change: Change::Colliders, is_onward: false };
}

/// Hands out slots and serial numbers.
#[derive(Debug, Default)]
pub(crate) struct Slots {
    /// The empty slots. The last is filled next.
    pub empty: Vec<u32>,
    pub made: u64,
}
clone_in_place!(Slots { empty, made });

/// Where a collider is kept.
#[derive(Clone, Copy, Debug)]
struct Home {
    id: ColliderId,
    slot: u32,
    /// Counted from 1, so that an empty home takes no more memory.
    place: NonZeroU32,
}

#[derive(Debug)]
pub(crate) struct Store {
    pub(super) times: Times,
    bodies: Vec<Option<BodyState>>,
    dirty: Vec<Dirty>,
    /// By a collider's index.
    homes: Vec<Option<Home>>,
    pub(super) body_slots: Slots,
    pub(super) collider_slots: Slots,
    /// In a replay, an id's index stays its place in the order of adding.
    reuses_indices: bool,
    /// The rig that free colliders share until they play something.
    pub(super) bare: Shared<Rig>,
    pub(super) templates: Pool<Template>,
    pub(super) masks: Pool<[f64]>,
}
clone_in_place!(Store { times, bodies, dirty, homes, body_slots, collider_slots, reuses_indices, bare } keep { templates, masks });

impl Store {
    pub(crate) fn new(times: Times) -> Self {
        let (bodies, dirty, homes, body_slots, collider_slots, templates, masks) =
            Default::default();
        Self {
            times,
            bodies,
            dirty,
            homes,
            body_slots,
            collider_slots,
            reuses_indices: true,
            bare: BodyState::bare_rig(),
            templates,
            masks,
        }
    }

    #[inline]
    pub(crate) fn times(&self) -> &Times {
        &self.times
    }

    /// Every slot, full or empty.
    #[inline]
    pub(crate) fn slots(&self) -> &[Option<BodyState>] {
        &self.bodies
    }

    /// The body in a slot that is full.
    #[inline]
    pub(crate) fn body(&self, slot: usize) -> &BodyState {
        self.bodies[slot].as_ref().expect("a slot is only named while it is full")
    }

    /// The slot of a body that was spawned.
    #[inline]
    pub(crate) fn slot(&self, id: BodyId) -> Result<usize, Error> {
        let body = self.bodies.get(id.index()).and_then(Option::as_ref);
        body.filter(|body| body.id == Some(id)).map(|_| id.index()).ok_or(Error::StaleBody)
    }

    /// The slot of a collider's body, and its place on that.
    #[inline]
    pub(crate) fn locate(&self, id: ColliderId) -> Result<(usize, usize), Error> {
        let home = self.homes.get(id.index()).copied().flatten().filter(|home| home.id == id);
        home.map(|home| (home.slot as usize, home.place.get() as usize - 1))
            .ok_or(Error::StaleCollider)
    }

    /// The slot of a free collider's body.
    #[inline]
    pub(crate) fn free_slot(&self, id: ColliderId) -> Result<usize, Error> {
        let (slot, _) = self.locate(id)?;
        self.body(slot).id.map_or(Ok(slot), |_| Err(Error::OnABody))
    }

    #[inline]
    pub(crate) fn view(&self, id: ColliderId) -> Result<View<'_>, Error> {
        self.locate(id).map(|(slot, place)| self.view_at(slot, place))
    }

    #[inline]
    pub(crate) fn view_at(&self, slot: usize, place: usize) -> View<'_> {
        View::new(self.body(slot), place, self.times.began)
    }

    /// In the order of their indices.
    pub(crate) fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        self.homes.iter().flatten().map(|home| home.id)
    }

    /// What has changed of the body in a slot since [`Self::take_changes`].
    pub(crate) fn change(&self, slot: usize) -> Change {
        self.dirty[slot].change
    }

    /// The same for every slot, with its instant.
    #[inline]
    pub(crate) fn marks(&self) -> &[Dirty] {
        &self.dirty
    }

    /// Begins a step from now until `end`. The bodies set out at the next [`Self::take_changes`].
    pub(crate) fn begin_step(&mut self, end: f64) {
        (self.times.earlier, self.times.step) = (self.times.step[0], [self.times.now, end]);
    }

    /// Calls count from this instant of the step, unless they did from a later one already.
    pub(crate) fn advance(&mut self, time: f64) {
        self.times.now = self.times.now.max(time);
    }

    /// Has it keep so many seconds from now on, and drops the rest.
    pub(crate) fn remember(&mut self, seconds: f64) {
        self.times.memory = seconds;
        for body in self.bodies.iter_mut().flatten() {
            body.trail.forget(self.times.horizon());
            if body.rig.has_poses() && body.rig.pending.is_none() {
                body.rig.edit().advance(self.times.step, self.times.horizon());
            }
        }
    }

    pub(crate) fn stop_reusing_indices(&mut self) {
        self.reuses_indices = false;
    }

    /// Visits each slot that has changed, and clears its mark. One whose body moves on after this step
    /// is visited again in the next. Where all that changed is a [stride](super::Trail::stride), `stride` gets it instead.
    #[inline]
    pub(crate) fn take_changes<T>(
        &mut self,
        state: &mut T,
        stride: impl Fn(&mut T, usize, [&Pose; 3]),
        mut visit: impl FnMut(&mut T, usize, Option<&BodyState>, Dirty),
    ) {
        let (Times { now, step: step @ [start, end], .. }, horizon) =
            (self.times, self.times.horizon());
        for (slot, mark) in self.dirty.iter_mut().enumerate().filter(|(_, mark)| mark.since <= now)
        {
            if let Some(Some(ahead)) = self.bodies.get(slot + 6) {
                ahead.trail.prefetch();
            }
            let body = &mut self.bodies[slot];
            let dirty = std::mem::replace(mark, Dirty::CLEAN);
            if let Some(body) = body {
                if dirty.change == Change::State
                    && dirty.since == start
                    && body.trail.stride(
                        step,
                        horizon,
                        #[cfg_attr(not(unoptimized), inline(always))]
                        |poses| stride(state, slot, poses),
                    )
                {
                    mark.since = end;
                    continue;
                }
                // A rig stays marked while it is held or posed, so that the others need not be read.
                let is_busy = dirty.change > Change::State && body.rig.is_busy(start);
                body.depart(&self.times, is_busy);
                let will_travel = body.travels && body.trail.travel(&body.rig, [now, end], horizon);
                if is_busy || will_travel || body.trail.moves_after(end) {
                    *mark = Dirty {
                        since: end,
                        change: if is_busy { Change::Bones } else { Change::State },
                        is_onward: true,
                    };
                }
            }
            visit(state, slot, body.as_ref(), dirty);
        }
    }

    /// The one way to change a body. It marks the body as changed from an instant.
    #[inline]
    pub(super) fn edit(&mut self, slot: usize, since: f64, change: Change) -> &mut BodyState {
        self.dirty[slot].is_onward = false;
        self.edit_onward(slot, since, change)
    }

    /// The same for a change that [only goes on](Dirty::is_onward).
    #[inline]
    pub(super) fn edit_onward(
        &mut self,
        slot: usize,
        since: f64,
        change: Change,
    ) -> &mut BodyState {
        let dirty = &mut self.dirty[slot];
        (dirty.since, dirty.change) = (dirty.since.min(since), dirty.change.max(change));
        self.bodies[slot].as_mut().expect("a slot is only named while it is full")
    }

    /// The slot that the next body gets.
    pub(super) fn next_slot(&mut self) -> usize {
        self.body_slots.empty.pop().map_or(self.bodies.len(), |slot| slot as usize)
    }

    /// A collider that is about to be put on a body.
    pub(super) fn new_member(&mut self, bone: usize, mut collider: Collider) -> Member {
        let index = self.collider_slots.empty.pop_if(|_| self.reuses_indices);
        let index = index.map_or(self.homes.len(), |index| index as usize);
        self.collider_slots.made += 1;
        self.homes.resize(self.homes.len().max(index + 1), None);
        collider.share(&mut self.templates);
        let id = ColliderId::new(self.collider_slots.made, index);
        Member { id, bone, collider, added: self.times.now, enabled: Default::default() }
    }

    /// Fills or empties a slot, which may be the one after the last, and gives what was in it.
    pub(super) fn replace(
        &mut self,
        slot: usize,
        mut body: Option<BodyState>,
    ) -> Option<BodyState> {
        if let Some(body) = body.as_mut().filter(|body| body.id.is_none() && body.rig == self.bare)
        {
            body.rig.clone_from(&self.bare);
        }
        body.iter_mut().for_each(|body| body.travels = body.rig.stack().has_root_motion());
        if slot == self.bodies.len() {
            self.bodies.push(None);
            self.dirty.push(Dirty::ALL);
        }
        let old = std::mem::replace(&mut self.bodies[slot], body);
        self.dirty[slot] = Dirty::ALL;
        self.house(slot, 0);
        old
    }

    /// Lets the ids of a body's colliders find them, from a place on.
    pub(super) fn house(&mut self, slot: usize, first: usize) {
        let members = self.bodies[slot].iter().flat_map(|body| &body.members[first..]);
        for (place, &Member { id, .. }) in (first as u32..).zip(members) {
            self.homes.resize(self.homes.len().max(id.index() + 1), None);
            let place = NonZeroU32::MIN.saturating_add(place);
            self.homes[id.index()] = Some(Home { id, slot: slot as u32, place });
        }
    }

    /// Makes an id stale. One that is new to a store leaves an empty index.
    pub(super) fn evict(&mut self, index: usize) {
        self.homes.resize(self.homes.len().max(index + 1), None);
        self.homes[index] = None;
        self.collider_slots.empty.push(index as u32);
    }
}
