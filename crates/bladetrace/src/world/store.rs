//! The colliders, split by how often each part of them is read.

use super::extent::{Extent, greater};
use super::prefetch::prefetch;
use super::ticks::{Changes, Ticks};
use super::trail::{Place, Trail};
use super::view::View;
use super::windows::Window;
use super::{Collider, ColliderId, Role};
use crate::error::Error;
use crate::math::Pose;
use crate::tolerance::Tolerance;
use crate::track::Play;

/// What setting a pose reads and writes.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slot {
    /// [`ColliderId::NONE`] while the slot is free.
    pub id: ColliderId,
    pub trail: Trail,
    /// How far the shape can get from its pose's origin, on its track if it has one.
    pub reach: f32,
    /// How far the origin went in the newest glide, and in the one before.
    pub chords: [f32; 2],
    is_placed: bool,
    /// Adding cannot fail, so a faulty path is refused when it is first needed.
    pub has_faulty_path: bool,
}

/// What every step reads.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Summary {
    /// Holds the collider throughout the step.
    pub extent: Extent,
    /// A hurtbox or a blocker.
    pub is_target: bool,
    /// It has the owner of the slot before, so the two are probably close.
    pub joins_previous: bool,
    /// It follows a motion, so its extent changes with no call from the user.
    pub is_scripted: bool,
}

/// What is read only near a swing.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Member {
    pub collider: Collider,
    pub extras: Option<Box<Extras>>,
}

/// What most colliders never need.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Store {
    pub slots: Vec<Slot>,
    pub summaries: Vec<Summary>,
    pub members: Vec<Member>,
    free: Vec<u32>,
    added: u64,
    /// Whether any collider was ever given a motion.
    pub has_scripts: bool,
    /// With a history: each collider's extent since `epoch` began, and through the epoch before.
    pub past: Vec<[Extent; 2]>,
    pub epoch: Option<f64>,
}

/// Grows by a sixteenth, since doubling would waste up to half of a large world.
fn push_tightly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(16 + list.len() / 16);
    }
    list.push(item);
}

impl Store {
    pub(super) fn add(&mut self, collider: Collider, ticks: &Ticks) -> ColliderId {
        let index = self.free.pop().map_or(self.slots.len(), |index| index as usize);
        self.added += 1;
        let id = ColliderId::new(self.added, index);
        let (trail, has_faulty_path) = (Trail::new(ticks), collider.path.check().is_err());
        let slot =
            Slot { id, trail, reach: 0.0, chords: [0.0; 2], is_placed: false, has_faulty_path };
        let is_target = collider.role != Role::Weapon;
        let summary =
            Summary { extent: Extent::EMPTY, is_target, joins_previous: false, is_scripted: false };
        let member = Member { collider, extras: None };
        if index == self.slots.len() {
            push_tightly(&mut self.slots, slot);
            push_tightly(&mut self.summaries, summary);
            push_tightly(&mut self.members, member);
        } else {
            (self.slots[index], self.summaries[index], self.members[index]) =
                (slot, summary, member);
        }
        if let Some(past) = self.past.get_mut(index) {
            *past = [Extent::EMPTY; 2];
        }
        for i in index.max(1)..(index + 2).min(self.slots.len()) {
            let [before, owner] = [i - 1, i].map(|i| self.members[i].collider.owner);
            self.summaries[i].joins_previous = owner.is_some() && owner == before;
        }
        self.measure(index, ticks);
        id
    }

    /// Frees a slot, and hands back what was in it.
    pub(super) fn remove(&mut self, index: usize, ticks: &Ticks) -> (Trail, Member) {
        let (slot, member) = (&mut self.slots[index], &mut self.members[index]);
        (slot.id, slot.is_placed) = (ColliderId::NONE, false);
        let summary = &mut self.summaries[index];
        (summary.is_target, summary.is_scripted) = (false, false);
        self.free.push(index as u32);
        let nothing = Member { collider: Collider::weapon(crate::Sphere::ORIGIN), extras: None };
        (std::mem::replace(&mut slot.trail, Trail::new(ticks)), std::mem::replace(member, nothing))
    }

    #[inline]
    pub(super) fn index(&self, id: ColliderId) -> Result<usize, Error> {
        match self.slots.get(id.index()) {
            Some(slot) if slot.id == id && id != ColliderId::NONE => Ok(id.index()),
            _ => Err(Error::StaleCollider),
        }
    }

    #[inline]
    pub(super) fn view<'a>(&'a self, index: usize, ticks: &'a Ticks) -> View<'a> {
        View::new(&self.slots[index].trail, &self.members[index], ticks)
    }

    /// Starts loading what a search reads of a collider, apart from its trail.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        if let Some((slot, member)) = self.slots.get(index).zip(self.members.get(index)) {
            prefetch(slot);
            prefetch(member);
            prefetch(&member.collider.shape);
            prefetch(&member.collider.role);
        }
    }

    /// The living colliders.
    pub(super) fn ids(&self) -> impl Iterator<Item = ColliderId> {
        self.slots.iter().map(|slot| slot.id).filter(|&id| id != ColliderId::NONE)
    }

    pub(super) fn place(&self, index: usize, pose: &Pose, tolerance: Tolerance) -> Place {
        match is_compact(f64::from(self.slots[index].reach) * pose.stretch(), tolerance) {
            true => Place::compact(pose),
            false => Place::Exact(Box::new(*pose)),
        }
    }

    pub(super) fn jump(&mut self, index: usize, ticks: &Ticks, place: Place) {
        self.slots[index].is_placed = true;
        self.slots[index].trail.jump(ticks, place);
        self.measure(index, ticks);
    }

    /// [`Self::glide`] for the usual case, which is most of the cost of a large world.
    /// It changes nothing and returns false in any other, a faulty pose included.
    #[inline(always)]
    pub(super) fn try_glide(
        &mut self,
        id: ColliderId,
        ticks: &Ticks,
        pose: &Pose,
        tolerance: Tolerance,
    ) -> bool {
        let index = id.index();
        // Poses are usually set in the order of adding.
        if let Some(soon) = self.slots.get(index + 16) {
            soon.trail.prefetch();
        }
        let (Some(slot), Some(summary)) =
            (self.slots.get_mut(index), self.summaries.get_mut(index))
        else {
            return false;
        };
        let largest = |[x, y, z]: [f32; 3]| greater(greater(x.abs(), y.abs()), z.abs());
        let stretch = largest(pose.scale.glam().as_vec3().to_array());
        let is_usual = (slot.id == id) & slot.is_placed & !slot.has_faulty_path;
        if !(is_usual & pose.is_ordinary() & is_compact((slot.reach * stretch).into(), tolerance)) {
            return false;
        }
        let Some((from, size)) = slot.trail.glide_in_place(ticks, pose) else { return false };
        let travel = pose.position - from;
        slot.chords = [(travel.dot(travel) as f32).sqrt(), slot.chords[0]];
        summary.extent = slot.glide_extent(pose, slot.reach * greater(stretch, largest(size)));
        true
    }

    /// A collider's first pose places it, or it would be swept in from the origin.
    pub(super) fn glide(&mut self, index: usize, ticks: &Ticks, place: Place) {
        let slot = &mut self.slots[index];
        if !slot.is_placed {
            return self.jump(index, ticks, place);
        }
        if !slot.trail.take_back_glide(ticks) {
            slot.chords[1] = slot.chords[0];
        }
        let [from, to] =
            [&slot.trail.newest()[0].place, &place].map(|place| place.raw_pose(ticks.now()));
        slot.chords[0] = (to.position - from.position).length() as f32;
        slot.trail.glide(ticks, place);
        self.measure(index, ticks);
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self) -> bool {
        let len = self.slots.len();
        let is_free =
            |&i: &u32| self.slots.get(i as usize).is_some_and(|s| s.id == ColliderId::NONE);
        let in_place =
            |(i, slot): (usize, &Slot)| slot.id == ColliderId::NONE || slot.id.index() == i;
        [self.summaries.len(), self.members.len()] == [len; 2]
            && self.added < 1 << 38
            && self.free.iter().all(is_free)
            && self.slots.iter().enumerate().all(in_place)
    }
}

/// Whether rounding a pose to f32 moves no point by more than a hundredth of the tolerance.
#[inline(always)]
fn is_compact(scaled_reach: f64, tolerance: Tolerance) -> bool {
    scaled_reach <= 0.25 * tolerance.f32_extent()
}
