//! What a frame does to one layer.

use super::course::{Course, Frame};
use super::weights::{self, Keys};
use crate::animation::Playing;
use crate::error::Error;
use crate::world::calls::World;
use crate::world::terms::{BodyId, Layer, Role};

/// One layer for a reported clip. An added clip that weighs more than 1, or less than 0, has several.
#[derive(Clone, Debug)]
pub(super) struct Followed {
    /// The report's id, and the whole number at which this layer's share of its weight begins.
    pub key: (u64, i32),
    pub slot: u32,
    pub layer: Layer,
    /// Whether it loops, and whether it is leaving.
    pub state: [bool; 2],
    pub retreat: f64,
    /// How fast its weight changed in the last frame.
    pub slope: f64,
}

/// What a frame does to one layer.
pub(super) struct Change<'a> {
    pub key: (u64, i32),
    pub frame: Frame<'a>,
    /// Its place among those of the last frame.
    pub old: Option<usize>,
    pub slot: u32,
    pub course: Course,
    pub retreat: f64,
    /// There are none if it weighs as planned.
    pub weights: Keys,
    pub slope: f64,
    /// Unless the one in its slot only needs adjusting.
    pub layer: Option<Box<Layer>>,
}

impl Change<'_> {
    pub(super) fn state(&self) -> [bool; 2] {
        [self.frame.is_looped(), self.frame.report.is_leaving]
    }

    /// A layer to play, if the `old` one is none to go on with.
    pub(super) fn replacement(
        &self,
        world: &World,
        old: Option<(&Followed, &Playing)>,
        now: f64,
        in_world: impl Fn(f64) -> f64,
    ) -> Option<Box<Layer>> {
        let report = self.frame.report;
        let is_kept = |(old, _): (&Followed, _)| {
            (old.slot, old.state, &old.layer) == (self.slot, self.state(), report.layer)
        };
        let is_ramp = self.weights.is_empty() || report.weights.is_empty();
        if old.is_some_and(is_kept) && is_ramp && !matches!(self.course, Course::Begun { .. }) {
            return None;
        }
        let present = old
            .and_then(|(_, playing)| playing.clips())
            .map(|clips| (clips.playhead.clip_time_at(now, self.frame.duration), clips.speed));
        let (after, from, speed) = match (self.course, present.unwrap_or_default()) {
            (Course::Steady, (from, speed))
            | (Course::Swept(speed), (from, _))
            | (Course::Sought { from, speed }, _) => (None, from, speed),
            (Course::Begun { after, from, speed }, _) => (Some(after), from, speed),
        };
        let keys = if self.weights.is_empty() {
            old.map(|own| weights::planned(own.1, now)).unwrap_or_default()
        } else {
            self.weights.clone()
        };
        let mut layer = report
            .layer
            .clone()
            .clip_start(from)
            .speed(speed)
            .looped(self.frame.is_looped())
            .continues(after.is_none());
        layer =
            layer.weights(keys.into_iter().map(|(seconds, weight)| (in_world(seconds), weight)));
        (layer.at, layer.start, layer.fade_in, layer.fade_out) =
            (after.map(&in_world), None, 0.0, None);
        (layer.moves_from, layer.subtracts) = (old.map(|own| own.0.slot), self.key.1 < 0);
        if report.is_leaving || self.key.1 != 0 {
            layer.has_windows = false;
            layer.own_windows.retain(|(id, _)| {
                world.collider(*id).is_ok_and(|own| own.get_role() != Role::Weapon)
            });
        }
        Some(layer.into())
    }

    pub(super) fn make(
        &mut self,
        world: &mut World,
        body: BodyId,
        old_slot: Option<u32>,
    ) -> Result<(), Error> {
        let slot = self.slot;
        if let Some(layer) = self.layer.take() {
            let (left, at) = (old_slot.filter(|&old| old != slot), layer.at.unwrap_or(world.now()));
            world.play_on(body, slot, *layer)?;
            return left.map_or(Ok(()), |old| world.play_on(body, old, Layer::empty().at(at)));
        }
        if let Course::Sought { from, .. } = self.course {
            world.set_layer_time(body, slot, from)?;
        }
        if let Course::Swept(speed) | Course::Sought { speed, .. } = self.course {
            world.set_layer_speed(body, slot, speed)?;
        }
        self.weights.last().map_or(Ok(()), |&(seconds, weight)| {
            world.set_layer_weight(body, slot, weight, seconds)
        })
    }
}
