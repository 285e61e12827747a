//! Keys for a curve that can only be sampled.

use glam::{DQuat, DVec4};

use super::channel::{Channel, Property};
use super::curve::Interpolation::Linear;
use crate::error::{Error, count, within};
use crate::math::{Pose, Quat, Rotation, Share};
use crate::motion::MAX_TIME;

/// As a share of the value's size. For a rotation, that is half an angle.
const ALLOWED: f64 = 2.5e-5;
const PROBE_SPACING: f64 = 0.004;
/// What no line follows for this many seconds has jumped.
const JUMP_TIME: f64 = 2e-5;
const MAX_KEYS: usize = 1 << 20;
const MAX_SECONDS: f64 = 3600.0;

impl Channel {
    /// Keys one property of a curve that an engine will only sample, for up to an hour.
    ///
    /// `times` are its first and last, and any between at which it may kink. Keys are added until lines
    /// follow it within 0.00005 radians, or half that share of a vector's length, at probes up to 4 ms
    /// apart. A jump stays a jump.
    pub fn sampled(
        bone: usize,
        property: Property,
        times: impl IntoIterator<Item = f64>,
        curve: impl Fn(f64) -> Pose,
    ) -> Result<Self, Error> {
        let value = |time| match (property, curve(time)) {
            (Property::Translation, pose) => pose.position.glam().extend(0.0),
            (Property::Rotation, pose) => DVec4::from(pose.rotation.glam()).normalize(),
            (Property::Scale, pose) => pose.scale.glam().extend(0.0),
        };
        let mut sampler = KeyFinder { property, value: &value, keys: Vec::new() };
        for time in times {
            let [min, max] = match (sampler.keys.first(), sampler.keys.last()) {
                (Some(first), Some(last)) => [last.0, first.0 + MAX_SECONDS],
                _ => [-MAX_TIME, MAX_TIME],
            };
            sampler.reach(within("a key's time", time, min, max)?)?;
        }
        let (times, values): (Vec<_>, Vec<_>) = sampler.keys.into_iter().unzip();
        let vectors = values.iter().map(|value| value.truncate().to_array());
        match property {
            Property::Translation => Self::translation(bone, Linear, times, vectors),
            Property::Scale => Self::scale(bone, Linear, times, vectors),
            Property::Rotation => {
                Self::rotation(bone, Linear, times, values.iter().map(|q| Quat::from(q.to_array())))
            }
        }
    }
}

struct KeyFinder<'a> {
    property: Property,
    value: &'a dyn Fn(f64) -> DVec4,
    keys: Vec<(f64, DVec4)>,
}

impl KeyFinder<'_> {
    /// Adds keys up to one at `end`.
    fn reach(&mut self, end: f64) -> Result<(), Error> {
        count("the number of keys", self.keys.len() + 1, 0, MAX_KEYS)?;
        let to = (self.value)(end);
        if !to.is_finite() {
            return Err(Error::NotFinite { what: "a sample of a curve" });
        }
        if let Some(&(start, from)) = self.keys.last().filter(|&&(start, _)| start < end) {
            let probes = ((end - start) / PROBE_SPACING).ceil().max(3.0);
            let follows = |to: DVec4| {
                (0..probes as u32).map(|i| (f64::from(i) + 0.5) / probes).all(|share| {
                    self.is_on([from, to], share, (self.value)(start + share * (end - start)))
                })
            };
            if !follows(to) {
                let is_step = follows(from) && (self.value)(end - 0.5 * JUMP_TIME) == from;
                if is_step || end - start < JUMP_TIME {
                    self.keys.push((end, from));
                } else {
                    return self.reach(0.5 * (start + end)).and_then(|()| self.reach(end));
                }
            }
        }
        self.keys.push((end, to));
        Ok(())
    }

    fn is_on(&self, [from, to]: [DVec4; 2], share: f64, real: DVec4) -> bool {
        let apart = if self.property == Property::Rotation {
            let [from, to] = [from, to].map(|end| Rotation::still(0.0, DQuat::from_vec4(end)));
            let line =
                DVec4::from(from.between(to, Share { value: share, slack: 0.0 }, true).glam());
            line.distance(real).min(line.distance(-real))
        } else {
            from.lerp(to, share).distance(real)
        };
        apart <= ALLOWED * from.length().max(to.length()).max(0.01)
    }
}
