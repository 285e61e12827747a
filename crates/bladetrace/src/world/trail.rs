//! The poses that one collider was given, for as long as the world remembers them.

use std::cmp::Ordering;

use super::ring::Ring;
use super::ticks::Ticks;
use crate::math::{Pose, Quat, Vec3};
use crate::motion::{Leg, Motion, Path};

/// Where a collider is from some step on.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Place {
    /// Rounded, so that an entry fills one cache line. For shapes too small to notice.
    Compact {
        position: Vec3,
        rotation: [f32; 4],
        scale: [f32; 3],
    },
    Exact(Box<Pose>),
    Motion(Motion),
}

#[inline(always)]
fn rounded(Pose { rotation: q, scale: s, .. }: &Pose) -> ([f32; 4], [f32; 3]) {
    ([q.x as f32, q.y as f32, q.z as f32, q.w as f32], [s.x as f32, s.y as f32, s.z as f32])
}

impl Place {
    pub(super) fn compact(pose: &Pose) -> Self {
        let (rotation, scale) = rounded(pose);
        Self::Compact { position: pose.position, rotation, scale }
    }

    /// Its rotation need not be a unit.
    #[inline]
    pub(super) fn raw_pose(&self, time: f64) -> Pose {
        match self {
            &Self::Compact { position, rotation, scale } => {
                Pose { position, rotation: Quat::from(rotation), scale: scale.into() }
            }
            Self::Exact(pose) => **pose,
            Self::Motion(motion) => motion.pose_at(time),
        }
    }

    #[inline]
    fn pose(&self, time: f64) -> Pose {
        self.raw_pose(time).normalized()
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Entry {
    /// Twice the step for a jump at its start; one more for a glide that arrives at its end.
    stamp: u64,
    pub place: Place,
}

impl Entry {
    #[inline]
    fn step(&self) -> u64 {
        self.stamp / 2
    }

    #[inline]
    pub(super) fn glides(&self) -> bool {
        self.stamp % 2 == 1
    }

    #[inline]
    fn motion(&self) -> Option<&Motion> {
        if let Place::Motion(motion) = &self.place { Some(motion) } else { None }
    }
}

/// In the order of the stamps.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Trail(Ring<Entry>);

/// A curve needs its two ends and the pose before.
const CURVE_POSES: usize = 3;

impl Trail {
    pub(super) fn new(ticks: &Ticks) -> Self {
        let first = Entry { stamp: 2 * ticks.pending(), place: Place::compact(&Pose::IDENTITY) };
        Self(Ring::new(first, CURVE_POSES))
    }

    /// Replaces whatever was set for the pending step.
    pub(super) fn jump(&mut self, ticks: &Ticks, place: Place) {
        let entry = Entry { stamp: 2 * ticks.pending(), place };
        self.take_back_glide(ticks);
        match self.0.newest().stamp == entry.stamp {
            true => self.0.replace_newest(entry),
            false => self.push(ticks, entry),
        }
    }

    /// There must be no other glide in the pending step.
    pub(super) fn glide(&mut self, ticks: &Ticks, place: Place) {
        self.push(ticks, Entry { stamp: 2 * ticks.pending() + 1, place });
    }

    /// Drops the glide of the pending step, and says whether there was one.
    pub(super) fn take_back_glide(&mut self, ticks: &Ticks) -> bool {
        let has_glide = self.0.newest().stamp == 2 * ticks.pending() + 1;
        if has_glide {
            self.0.pop_newest();
        }
        has_glide
    }

    /// [`Self::glide`] in the usual case, where one compact entry is written over a spent one.
    /// It gives the position and the scale that the glide starts from, or else changes nothing.
    #[inline(always)]
    pub(super) fn glide_in_place(
        &mut self,
        ticks: &Ticks,
        pose: &Pose,
    ) -> Option<(Vec3, [f32; 3])> {
        let step = ticks.pending();
        let &Entry { stamp, place: Place::Compact { position: from, scale: size, .. } } =
            self.0.newest()
        else {
            return None;
        };
        if stamp >= 2 * step || !self.is_oldest_spent(ticks) {
            return None;
        }
        let Entry { stamp, place: Place::Compact { position, rotation, scale } } =
            self.0.oldest_mut()
        else {
            return None;
        };
        // Field by field: an entry that is built first and copied stalls the processor.
        (*stamp, *position, (*rotation, *scale)) = (2 * step + 1, pose.position, rounded(pose));
        self.0.rotate();
        Some((from, size))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        self.0.prefetch();
    }

    /// Whether the oldest entry can go, once the pending step has one.
    #[inline(always)]
    fn is_oldest_spent(&self, ticks: &Ticks) -> bool {
        match self.0.len().cmp(&CURVE_POSES) {
            Ordering::Less => false,
            Ordering::Equal => ticks.pending() <= ticks.oldest,
            Ordering::Greater => self.0[CURVE_POSES].step() <= ticks.oldest,
        }
    }

    fn push(&mut self, ticks: &Ticks, entry: Entry) {
        if !self.is_oldest_spent(ticks) {
            return self.0.push(entry);
        }
        *self.0.oldest_mut() = entry;
        self.0.rotate();
    }

    /// The newest entry, and the one before it or else itself.
    #[inline]
    pub(super) fn newest(&self) -> [&Entry; 2] {
        [self.0.newest(), &self.0[self.0.len().saturating_sub(2)]]
    }

    /// How many entries had been made by the end of `step`.
    #[inline]
    fn made_by(&self, step: u64) -> usize {
        self.0.partition_point(|entry| entry.step() <= step)
    }

    #[inline]
    pub(super) fn exists_in(&self, step: u64) -> bool {
        self.0[0].step() <= step
    }

    pub(super) fn jumps_in(&self, step: u64) -> bool {
        (0..self.made_by(step)).rev().take(2).any(|i| self.0[i].stamp == 2 * step)
    }

    /// The motion that drives the collider in `step`, unless poses do.
    pub(super) fn motion_in(&self, step: u64) -> Option<&Motion> {
        self.0[self.made_by(step).checked_sub(1)?].motion()
    }

    /// The leg under way at `time`, which lies in `step`, and when it ends.
    #[inline]
    pub(super) fn leg_at(&self, ticks: &Ticks, step: u64, time: f64, path: Path) -> (Leg, f64) {
        let made = self.made_by(step);
        let entry = &self.0[made.saturating_sub(1)];
        if made > 1 && entry.stamp == 2 * step + 1 {
            return self.glide_at(ticks, made - 1, path);
        }
        let next = (made < self.0.len()).then(|| ticks.start(self.0[made].step())).flatten();
        let (leg, end) = match entry.motion() {
            Some(motion) => motion.leg_at(time),
            None => (Leg::held(entry.place.pose(time)), f64::INFINITY),
        };
        (leg, next.map_or(end, |next| next.min(end)))
    }

    #[inline]
    fn glide_at(&self, ticks: &Ticks, index: usize, path: Path) -> (Leg, f64) {
        let (entry, previous) = (&self.0[index], &self.0[index - 1]);
        let step = entry.step();
        let start = ticks.start(step).unwrap_or(ticks.earliest());
        let from = previous.place.pose(start);
        let Some(end) = ticks.start(step + 1) else { return (Leg::held(from), f64::INFINITY) };
        let mut leg = Leg::new(start, end, from, entry.place.pose(end), path);
        let is_unbroken = previous.step() < step && previous.motion().is_none();
        if path == Path::Curve
            && is_unbroken
            && let Some(earlier) = ticks.start(step - 1)
        {
            let was_moving = previous.stamp == entry.stamp - 2 && index > 1;
            let before = if was_moving { self.0[index - 2].place.pose(earlier) } else { from };
            leg.before = Some((before, start - earlier));
        }
        (leg, end)
    }

    #[cfg(feature = "serde")]
    pub(super) fn is_sound(&self, ticks: &Ticks) -> bool {
        let entries = (0..self.0.len()).map(|i| &self.0[i]);
        let is_sound = |entry: &Entry| {
            entry.step() <= ticks.pending() && entry.place.raw_pose(0.0).check().is_ok()
        };
        self.0.is_sound()
            && entries.clone().all(is_sound)
            && entries.is_sorted_by(|a, b| a.stamp < b.stamp)
            && (self.0.len() > 1 || !self.0.newest().glides())
    }
}
