//! Motion through timed poses.

use std::sync::Arc;

use super::{Leg, MAX_TIME, Path};
use crate::error::{Error, within};
use crate::math::{Pose, Vec3};

/// A pose at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Key {
    /// In seconds.
    pub time: f64,
    /// The pose at that time.
    pub pose: Pose,
    /// The pose before holds until `time` and then jumps here. Nothing is swept.
    pub teleport: bool,
}

impl Key {
    /// A pose that is reached along the motion's path.
    pub fn new(time: f64, pose: Pose) -> Self {
        Self { time, pose, teleport: false }
    }

    /// A pose that is jumped to. It may share its time with the key before.
    pub fn teleport(time: f64, pose: Pose) -> Self {
        Self { time, pose, teleport: true }
    }
}

/// Poses in time, joined by a [`Path`]. Clones share their data.
///
/// The first pose holds before the first key, and the last after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion(Arc<Keys>);

#[derive(Debug, PartialEq)]
struct Keys {
    path: Path,
    keys: Vec<Key>,
}

impl Motion {
    /// A motion through one or more keys, in time order.
    pub fn new(keys: impl IntoIterator<Item = Key>, path: Path) -> Result<Self, Error> {
        path.check()?;
        let keys: Vec<Key> = keys.into_iter().collect();
        let mut previous = f64::NEG_INFINITY;
        for (index, key) in keys.iter().enumerate() {
            within("a key's time", key.time, -MAX_TIME, MAX_TIME)?;
            key.pose.check()?;
            if key.time < previous || (key.time == previous && !key.teleport) {
                return Err(Error::KeyOutOfOrder { index });
            }
            previous = key.time;
        }
        if keys.is_empty() {
            return Err(Error::NoKeys);
        }
        Ok(Self(Arc::new(Keys { path, keys })))
    }

    /// From one pose at time 0 to another at time 1.
    pub fn between(from: Pose, to: Pose, path: Path) -> Result<Self, Error> {
        Self::new([Key::new(0.0, from), Key::new(1.0, to)], path)
    }

    /// The keys, as given.
    pub fn keys(&self) -> &[Key] {
        &self.0.keys
    }

    /// The path between the keys.
    pub fn path(&self) -> Path {
        self.0.path
    }

    /// The pose at `time`, with a unit rotation.
    pub fn pose_at(&self, time: f64) -> Pose {
        self.leg_at(time).0.pose_at(time)
    }

    /// The leg that is under way at `time`, and when it ends.
    pub(crate) fn leg_at(&self, time: f64) -> (Leg, f64) {
        let keys = self.keys();
        let next = keys.partition_point(|key| key.time <= time);
        let from = &keys[next.saturating_sub(1)];
        let Some(to) = keys.get(next).filter(|to| next > 0 && !to.teleport) else {
            let end = keys.get(next).map_or(f64::INFINITY, |key| key.time);
            return (Leg::held(from.pose.normalized()), end);
        };
        let poses = [from, to].map(|key| key.pose.normalized());
        let mut leg = Leg::new(from.time, to.time, poses[0], poses[1], self.path());
        if self.path() == Path::Curve && next > 1 && !from.teleport {
            leg.bend_by(keys[next - 2].pose.normalized(), from.time - keys[next - 2].time);
        }
        (leg, to.time)
    }

    /// When its first key and its last are.
    pub(crate) fn times(&self) -> [f64; 2] {
        [0, self.keys().len() - 1].map(|place| self.keys()[place].time)
    }

    /// The keys that give this leg, which must have an end.
    pub(crate) fn of_leg(leg: &Leg) -> Self {
        let before = leg.before.map(|(pose, earlier_by)| Key::new(leg.start - earlier_by, pose));
        let ends = [Key::new(leg.start, leg.from), Key::new(leg.start + leg.duration, leg.to)];
        Self(Arc::new(Keys { path: leg.path, keys: before.into_iter().chain(ends).collect() }))
    }

    /// The same motion, elsewhere.
    pub(crate) fn moved(&self, offset: Vec3) -> Result<Self, Error> {
        let moved = |key: &Key| Key {
            pose: Pose { position: key.pose.position + offset, ..key.pose },
            ..*key
        };
        Self::new(self.keys().iter().map(moved), self.path())
    }

    /// Whether a teleport falls after `start` and no later than `end`.
    pub(crate) fn teleports_in(&self, start: f64, end: f64) -> bool {
        let later = &self.keys()[self.keys().partition_point(|key| key.time <= start)..];
        later.iter().take_while(|key| key.time <= end).any(|key| key.teleport)
    }
}
