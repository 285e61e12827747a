//! The bodies and their colliders, split by how often each part of them is read.

use std::ops::Range;

use super::body::{BodyState, Bones, Figure, Member, Remains, Tracks};
use super::extent::Extent;
use super::leash::{Arm, Leash};
use super::rings::Rings;
use super::ticks::Ticks;
use super::trail::{CURVE_POSES, Entry, Trail};
use super::view::View;
use crate::animation::{Envelopes, LayerPools};
use crate::copying::clone_in_place;
use crate::error::Error;
use crate::motion::{NEVER, Timeline};
use crate::pool::Pool;
use crate::tolerance::Tolerance;
use crate::world::terms::{BodyId, Collider, ColliderId, Template};

/// What setting a root's pose reads and writes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Root {
    /// The id of its figure, or of its free collider.
    pub id: u64,
    pub is_figure: bool,
    /// Its extent changes with no call: it has real poses, or is on a motion or a detour.
    pub is_restless: bool,
    /// The low bits of the step of the newest entry in its trail.
    pub step: u32,
    pub leashed: Leashed,
    pub is_placed: bool,
    pub leash: Leash,
}

/// How a root's next glide can be bounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Leashed {
    #[default]
    No,
    AboutOrigin,
    WithArm,
}

/// What the broad phase asks of every body, packed close.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks {
    pub has_targets: bool,
    pub is_figure: bool,
    /// It has the owner of the body in the slot before, or both have none.
    pub is_kin: bool,
    /// Its extent is the cube around a ball that holds it.
    pub is_round: bool,
}

/// Hands out slots and serial numbers.
#[derive(Debug, Default)]
pub(crate) struct Allotment {
    /// The empty slots. The last is filled next.
    pub free: Vec<u32>,
    pub made: u64,
}

clone_in_place!(Allotment { free, made });

impl Allotment {
    fn slot(&mut self, slots: usize) -> usize {
        self.free.pop().map_or(slots, |index| index as usize)
    }
}

#[derive(Debug)]
pub(crate) struct Store {
    // An item for each body.
    pub(super) roots: Vec<Root>,
    pub(super) trails: Rings<Entry>,
    /// Each holds its body's hurtboxes and blockers throughout the step.
    pub(super) extents: Vec<Extent>,
    pub(super) marks: Vec<Marks>,
    pub(super) bodies: Vec<BodyState>,
    /// Only as long as the last slot that needs an arm.
    pub(super) arms: Vec<Arm>,
    /// With a history: each body's extent since `epoch` began, and through the epoch before.
    pub(super) past: Vec<[Extent; 2]>,
    pub(super) epoch: Option<f64>,
    /// The bodies that are restless, in order.
    pub(super) restless: Vec<usize>,
    pub(super) envelopes: Envelopes,
    pub(super) templates: Pool<Template>,
    pub(super) layer_pools: LayerPools,

    // An item for each collider.
    pub(super) members: Vec<Member>,
    /// [`Member::body`] again, packed close for setting poses.
    pub(super) body_of: Vec<u32>,

    pub(super) body_slots: Allotment,
    pub(super) collider_slots: Allotment,
    pub(super) tolerance: Tolerance,
}

clone_in_place!(Store { roots, trails, extents, marks, bodies, arms, past, epoch, restless, members, body_of, body_slots, collider_slots, tolerance } keep { envelopes, templates, layer_pools });

/// Grows by a sixteenth, since doubling would waste up to half of a large world.
fn set_or_push<T>(list: &mut Vec<T>, index: usize, item: T) {
    if let Some(old) = list.get_mut(index) {
        *old = item;
        return;
    } else if list.len() == list.capacity() {
        list.reserve_exact(16 + list.len() / 16);
    }
    list.push(item);
}

impl Store {
    pub(crate) fn new(tolerance: Tolerance) -> Self {
        Self {
            roots: Vec::new(),
            trails: Rings::new(CURVE_POSES),
            extents: Vec::new(),
            marks: Vec::new(),
            bodies: Vec::new(),
            arms: Vec::new(),
            past: Vec::new(),
            epoch: None,
            restless: Vec::new(),
            envelopes: Envelopes::default(),
            templates: Pool::default(),
            layer_pools: LayerPools::default(),
            members: Vec::new(),
            body_of: Vec::new(),
            body_slots: Allotment::default(),
            collider_slots: Allotment::default(),
            tolerance,
        }
    }

    /// A store as it was saved. Each member and its body must name each other, and each body comes
    /// with whether it has been placed.
    pub(crate) fn restore(
        tolerance: Tolerance,
        members: Vec<Option<Member>>,
        bodies: Vec<Option<(Remains, bool)>>,
        [collider_slots, body_slots]: [Allotment; 2],
        ticks: &Ticks,
    ) -> Result<Self, Error> {
        let mut store = Self { collider_slots, body_slots, ..Self::new(tolerance) };
        for (index, member) in members.into_iter().enumerate() {
            store.put_member(index, member.unwrap_or_else(Member::nobody));
        }
        for (index, body) in bodies.into_iter().enumerate() {
            store.trails.open(index);
            let Some((Remains { trail, state }, is_placed)) = body else {
                store.put_body(index, BodyState::VACANT, ColliderId::NONE);
                continue;
            };
            let free = state.members().first().filter(|_| state.figure().is_none());
            let collider = free.map_or(ColliderId::NONE, |&slot| store.members[slot as usize].id);
            store.put_body(index, state, collider);
            store.roots[index].is_placed = is_placed;
            let mut ring = store.trails.open(index);
            for entry in trail {
                if ring.is_full() {
                    ring.deepen();
                }
                ring.push(entry);
            }
            store.measure_figure(index, ticks)?;
            store.measure(index, ticks);
        }
        Ok(store)
    }

    /// Adds a body of one bone, for a free collider.
    pub(crate) fn add(&mut self, collider: Collider, ticks: &Ticks) -> ColliderId {
        let (body, owner) = (self.body_slots.slot(self.bodies.len()), collider.owner);
        let id = self.add_member(body, 0, collider);
        let bones = Bones::One { member: id.index() as u32, tracks: None };
        let has_targets = self.members[id.index()].is_target();
        self.begin_member(id, ticks.cursor);
        self.begin_body(body, BodyState { owner, has_targets, bones, detours: None }, id, ticks);
        id
    }

    /// Adds a body with a skeleton, and no colliders yet.
    pub(super) fn add_figure(
        &mut self,
        owner: u64,
        figure: impl FnOnce(BodyId) -> Figure,
        ticks: &Ticks,
    ) -> BodyId {
        self.body_slots.made += 1;
        let id = BodyId::new(self.body_slots.made, self.body_slots.slot(self.bodies.len()));
        let bones = Bones::Many(Box::new(figure(id)));
        let state = BodyState { owner: Some(owner), has_targets: false, bones, detours: None };
        self.begin_body(id.index(), state, ColliderId::NONE, ticks);
        id
    }

    pub(super) fn add_member(
        &mut self,
        body: usize,
        bone: usize,
        collider: Collider,
    ) -> ColliderId {
        let index = self.collider_slots.slot(self.members.len());
        self.collider_slots.made += 1;
        let (id, body, bone) =
            (ColliderId::new(self.collider_slots.made, index), body as u32, bone as u32);
        self.put_member(index, Member { id, body, bone, collider, enabled: None });
        id
    }

    /// Keeps a collider out of the time before `since`, where its body's trail does not.
    pub(super) fn begin_member(&mut self, id: ColliderId, since: Option<f64>) {
        let enabled = since.and_then(|since| Timeline::of(vec![(-NEVER, false), (since, true)]));
        self.members[id.index()].enabled = enabled.map(Box::new);
    }

    fn put_member(&mut self, index: usize, mut member: Member) {
        member.collider.share(&mut self.templates);
        set_or_push(&mut self.body_of, index, member.body);
        set_or_push(&mut self.members, index, member);
    }

    pub(super) fn begin_body(
        &mut self,
        index: usize,
        state: BodyState,
        collider: ColliderId,
        ticks: &Ticks,
    ) {
        self.put_body(index, state, collider);
        let stamp = 2 * ticks.step_at(ticks.now());
        self.trails.open(index).push(Entry { stamp, ..Entry::default() });
        self.measure(index, ticks);
    }

    /// Puts a body with no trail in a slot, or in a new one after the last.
    fn put_body(&mut self, index: usize, state: BodyState, collider: ColliderId) {
        let id = state.figure().map_or(collider.to_bits(), |figure| figure.id.to_bits());
        let root = Root { id, is_figure: state.figure().is_some(), ..Root::default() };
        set_or_push(&mut self.roots, index, root);
        set_or_push(&mut self.extents, index, Extent::EMPTY);
        set_or_push(&mut self.bodies, index, state);
        set_or_push(&mut self.marks, index, Marks::default());
        self.mark(index);
        // A lagged swing may ask for its past before the step is over.
        self.past.resize(self.past.len().max(index + 1), [Extent::EMPTY; 2]);
        self.past[index] = [Extent::EMPTY; 2];
    }

    /// Frees a collider's slot. Its body stays.
    pub(crate) fn remove_member(&mut self, index: usize, ticks: &Ticks) -> Member {
        let member = std::mem::replace(&mut self.members[index], Member::nobody());
        if let Bones::Many(figure) = &mut self.bodies[member.body as usize].bones {
            figure.members.retain(|&slot| slot as usize != index);
            // With a load less, it reaches no farther than it was allowed to.
            _ = self.measure_figure(member.body as usize, ticks);
        }
        self.collider_slots.free.push(index as u32);
        member
    }

    /// Frees the slot of a body that has no colliders left.
    pub(crate) fn remove_body(&mut self, index: usize) {
        self.set_restless(index, false);
        self.put_body(index, BodyState::VACANT, ColliderId::NONE);
        while self.trails.get_mut(index).pop().is_some() {}
        self.body_slots.free.push(index as u32);
    }

    /// A copy of a body, which outlives its slot.
    pub(crate) fn remains(&self, index: usize) -> Remains {
        Remains {
            trail: self.trail(index).iter().cloned().collect(),
            state: self.bodies[index].clone(),
        }
    }

    /// A collider that is in the world.
    #[inline]
    pub(crate) fn find(&self, id: ColliderId) -> Result<&Member, Error> {
        let member = self.members.get(id.index());
        member.filter(|m| m.id == id && id != ColliderId::NONE).ok_or(Error::StaleCollider)
    }

    /// The body's slot of a free collider.
    pub(crate) fn free_body(&self, id: ColliderId) -> Result<usize, Error> {
        let body = self.find(id)?.body as usize;
        self.bodies[body].figure().map_or(Ok(body), |_| Err(Error::OnABody))
    }

    pub(crate) fn figure(&self, id: BodyId) -> Result<&Figure, Error> {
        let figure = self.bodies.get(id.index()).and_then(BodyState::figure);
        figure.filter(|figure| figure.id == id).ok_or(Error::StaleBody)
    }

    pub(super) fn figure_mut(&mut self, id: BodyId) -> Result<&mut Figure, Error> {
        match self.bodies.get_mut(id.index()).map(|body| &mut body.bones) {
            Some(Bones::Many(figure)) if figure.id == id => Ok(figure),
            _ => Err(Error::StaleBody),
        }
    }

    pub(super) fn tracks_mut(&mut self, body: usize) -> Option<&mut Tracks> {
        let Bones::One { tracks, .. } = &mut self.bodies[body].bones else { return None };
        let none_yet = || Box::new(Tracks { plays: Default::default(), heading: 1.0 });
        Some(tracks.get_or_insert_with(none_yet))
    }

    #[inline]
    pub(crate) fn member(&self, index: usize) -> &Member {
        &self.members[index]
    }

    #[inline]
    pub(crate) fn body(&self, index: usize) -> &BodyState {
        &self.bodies[index]
    }

    /// A body's colliders.
    pub(crate) fn members_of(&self, body: usize) -> impl Iterator<Item = &Member> + Clone {
        self.bodies[body].members().iter().map(|&slot| &self.members[slot as usize])
    }

    #[inline]
    pub(crate) fn trail(&self, body: usize) -> Trail<'_> {
        self.trails.get(body)
    }

    /// The collider in a slot.
    #[inline]
    pub(crate) fn view<'a>(&'a self, index: usize, ticks: &'a Ticks) -> View<'a> {
        let (member, body) = (&self.members[index], self.body_of[index] as usize);
        View::new(self.trail(body), &self.bodies[body], member, ticks)
    }

    #[inline(always)]
    pub(crate) fn marks(&self, body: usize) -> Marks {
        self.marks[body]
    }

    /// The bodies around one that have its owner, as far as is cheap to look.
    #[inline]
    pub(crate) fn kin(&self, body: usize) -> Range<usize> {
        let ((up_to, after), is_kin) = (self.marks.split_at(body + 1), |m: &&Marks| m.is_kin);
        let before = up_to.iter().rev().take(32).take_while(is_kin).count();
        body - before..body + 1 + after.iter().take(32).take_while(is_kin).count()
    }

    /// Brings the marks up to date with a body.
    pub(super) fn mark(&mut self, body: usize) {
        for index in body..self.bodies.len().min(body + 2) {
            let own = &self.bodies[index];
            self.marks[index] = Marks {
                has_targets: own.has_targets,
                is_figure: own.figure().is_some(),
                is_kin: index > 0 && self.bodies[index - 1].owner == own.owner,
                ..self.marks[index]
            };
        }
    }

    /// Each collider's slot, full or empty.
    pub(crate) fn members(&self) -> impl Iterator<Item = Option<&Member>> {
        self.members.iter().map(|member| Some(member).filter(|m| m.id != ColliderId::NONE))
    }

    /// Each body's slot, full or empty.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = Option<&BodyState>> {
        let slots = self.bodies.iter().zip(&self.roots);
        slots.map(|(body, root)| (root.id != 0 || root.is_figure).then_some(body))
    }

    /// Whether a body has been given a pose.
    pub(crate) fn is_placed(&self, body: usize) -> bool {
        self.roots[body].is_placed
    }

    /// Those of the colliders and of the bodies.
    pub(crate) fn allotments(&self) -> [&Allotment; 2] {
        [&self.collider_slots, &self.body_slots]
    }

    pub(super) fn set_restless(&mut self, body: usize, is_restless: bool) {
        if std::mem::replace(&mut self.roots[body].is_restless, is_restless) != is_restless {
            match self.restless.binary_search(&body) {
                Ok(place) => _ = self.restless.remove(place),
                Err(place) => self.restless.insert(place, body),
            }
        }
    }
}
