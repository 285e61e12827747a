//! The colliders, split by how often each part of them is read.

use std::collections::BTreeSet;

use super::extent::Extent;
use super::rings::Rings;
use super::runs::Runs;
use super::ticks::{Changes, Ticks};
use super::tracker::{Arm, Tracker};
use super::trail::{CURVE_POSES, Compact, Entry, Place, Trail};
use super::view::View;
use super::windows::Window;
use super::{Collider, ColliderId};
use crate::error::Error;
use crate::math::Pose;
use crate::prefetch::prefetch;
use crate::tolerance::Tolerance;
use crate::track::Play;

/// What setting a pose reads and writes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    /// [`ColliderId::NONE`] while the slot is free.
    pub id: ColliderId,
    /// The low bits of the step of the newest entry in its trail.
    pub step: u32,
    pub tracking: Tracking,
    pub is_placed: bool,
    pub tracker: Tracker,
}

/// How a collider's next glide can be bounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tracking {
    Off,
    AboutOrigin,
    WithArm,
}

/// What is read only near a swing.
#[derive(Clone, Debug)]
pub(super) struct Member {
    pub collider: Collider,
    pub extras: Option<Box<Extras>>,
}

/// What most colliders never need.
#[derive(Clone, Debug)]
pub(super) struct Extras {
    pub enabled: Changes<bool>,
    pub plays: Changes<Option<Play>>,
    /// The sign of the last speed that was not zero.
    pub heading: f64,
    pub windows: Vec<Window>,
}

impl Member {
    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_with(|| {
            let (enabled, plays) = (Changes::new(), Changes::new());
            Box::new(Extras { enabled, plays, heading: 1.0, windows: Vec::new() })
        })
    }

    /// What plays from now on.
    pub(super) fn play(&self) -> Option<&Play> {
        self.extras.as_ref()?.plays.latest()?.as_ref()
    }

    pub(super) fn nobody() -> Self {
        Self { collider: Collider::weapon(crate::Sphere::ORIGIN), extras: None }
    }
}

/// Each list has an item for each slot.
#[derive(Clone, Debug)]
pub(super) struct Store {
    pub slots: Vec<Slot>,
    pub trails: Rings<Entry>,
    /// Each holds its collider throughout the step.
    pub extents: Vec<Extent>,
    pub members: Vec<Member>,
    /// Only as long as the last slot that needs an arm.
    pub arms: Vec<Arm>,
    /// With a history: each collider's extent since `epoch` began, and through the epoch before.
    pub past: Vec<[Extent; 2]>,
    pub epoch: Option<f64>,
    pub runs: Runs,
    /// The targets that follow a motion. Their extents change with no call.
    pub scripted: BTreeSet<usize>,
    pub free: Vec<u32>,
    pub added: u64,
    pub tolerance: Tolerance,
}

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
    pub(super) fn new(tolerance: Tolerance) -> Self {
        Self {
            slots: Vec::new(),
            trails: Rings::new(CURVE_POSES),
            extents: Vec::new(),
            members: Vec::new(),
            arms: Vec::new(),
            past: Vec::new(),
            epoch: None,
            runs: Runs::default(),
            scripted: BTreeSet::new(),
            free: Vec::new(),
            added: 0,
            tolerance,
        }
    }

    pub(super) fn add(&mut self, collider: Collider, ticks: &Ticks) -> ColliderId {
        let index = self.free.pop().map_or(self.slots.len(), |index| index as usize);
        self.added += 1;
        let id = ColliderId::new(self.added, index);
        self.fill(index, id, Member { collider, extras: None });
        self.trails.open(index).jump(ticks, Entry::default().place);
        self.measure(index, ticks);
        id
    }

    /// Adds a slot as it was saved. Only a free one has no trail.
    pub(super) fn restore(
        &mut self,
        id: ColliderId,
        member: Member,
        trail: Vec<Entry>,
        is_placed: bool,
        ticks: &Ticks,
    ) {
        let index = self.slots.len();
        self.fill(index, id, member);
        self.slots[index].is_placed = is_placed;
        let mut ring = self.trails.open(index);
        for entry in trail {
            if ring.is_full() {
                ring.deepen();
            }
            ring.push(entry);
        }
        if id != ColliderId::NONE {
            self.measure(index, ticks);
        }
    }

    /// Puts a member with no trail in a slot, or in a new one after the last.
    fn fill(&mut self, index: usize, id: ColliderId, member: Member) {
        let (tracking, tracker) = (Tracking::Off, Tracker::default());
        set_or_push(
            &mut self.slots,
            index,
            Slot { id, step: 0, tracking, is_placed: false, tracker },
        );
        set_or_push(&mut self.extents, index, Extent::EMPTY);
        set_or_push(&mut self.members, index, member);
        if let Some(past) = self.past.get_mut(index) {
            *past = [Extent::EMPTY; 2];
        }
        self.runs.change(index, &self.members);
    }

    /// Frees a slot.
    pub(super) fn remove(&mut self, index: usize) {
        self.fill(index, ColliderId::NONE, Member::nobody());
        while self.trails.get_mut(index).pop().is_some() {}
        self.scripted.remove(&index);
        self.free.push(index as u32);
    }

    #[inline]
    pub(super) fn index(&self, id: ColliderId) -> Result<usize, Error> {
        match self.slots.get(id.index()) {
            Some(slot) if slot.id == id && id != ColliderId::NONE => Ok(id.index()),
            _ => Err(Error::StaleCollider),
        }
    }

    #[inline]
    pub(super) fn trail(&self, index: usize) -> Trail<'_> {
        self.trails.get(index)
    }

    #[inline]
    pub(super) fn view<'a>(&'a self, index: usize, ticks: &'a Ticks) -> View<'a> {
        View::new(self.trail(index), &self.members[index], ticks)
    }

    /// Starts loading what a search reads of a collider.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        let Some(member) = self.members.get(index) else { return };
        prefetch(&member.collider.shape);
        prefetch(&member.collider.path);
        prefetch(&member.collider.role);
        prefetch(&member.extras);
        self.trail(index).prefetch();
    }

    /// The living colliders.
    pub(super) fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.slots.iter().map(|slot| slot.id).filter(|&id| id != ColliderId::NONE)
    }

    pub(super) fn place(&self, index: usize, pose: &Pose) -> Place {
        match self.is_compact(self.members[index].ball().reach() * pose.stretch()) {
            true => Place::Compact(Compact::new(pose)),
            false => Place::Exact(Box::new(*pose)),
        }
    }

    /// Whether rounding a pose to f32 moves no point by more than a hundredth of the tolerance.
    pub(super) fn is_compact(&self, scaled_reach: f64) -> bool {
        scaled_reach <= 0.25 * self.tolerance.f32_extent()
    }

    pub(super) fn jump(&mut self, index: usize, ticks: &Ticks, place: Place) {
        self.slots[index].is_placed = true;
        self.trails.get_mut(index).jump(ticks, place);
        self.measure(index, ticks);
    }

    /// A collider's first pose places it, or it would be swept in from the origin.
    pub(super) fn glide(&mut self, index: usize, ticks: &Ticks, place: Place) {
        if !self.slots[index].is_placed {
            return self.jump(index, ticks, place);
        }
        self.trails.get_mut(index).glide(ticks, place);
        self.measure(index, ticks);
    }

    /// [`Self::glide`] for a pose that the collider's tracker takes. For any other, a faulty one
    /// included, it changes nothing and returns false.
    #[inline(always)]
    pub(super) fn try_glide(&mut self, id: ColliderId, ticks: &Ticks, pose: &Pose) -> bool {
        let (index, step) = (id.index(), ticks.pending());
        let Some(slot) = self.slots.get_mut(index) else { return false };
        if slot.id != id || slot.step == step as u32 {
            return false;
        }
        let arm = match slot.tracking {
            Tracking::AboutOrigin => None,
            Tracking::WithArm => Some(&mut self.arms[index]),
            Tracking::Off => return false,
        };
        let (mut trail, pose) = (self.trails.get_mut(index), Compact::new(pose));
        if !trail.has_room(ticks) {
            return false;
        }
        trail.try_turn(
            #[inline(always)]
            |entry| {
                let Place::Compact(old) = &mut entry.place else { return false };
                let Some(extent) = slot.tracker.glide(&pose, arm) else { return false };
                (slot.step, self.extents[index]) = (step as u32, extent);
                (entry.stamp, *old) = (2 * step + 1, pose);
                true
            },
        )
    }
}
