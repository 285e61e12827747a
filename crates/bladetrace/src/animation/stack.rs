//! All the layers that a body plays or has queued, in the order in which they apply.

use std::borrow::Borrow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::clip::Clip;
use super::clock::Clock;
use super::playing::{Guard, Playing, Source};
use super::skeleton::Skeleton;
use crate::error::{Error, count};
use crate::motion::{NEVER, Playhead};

/// A change makes a new stack, so a body's past is a list of them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stack {
    pub clock: Clock,
    /// By slot. Within one, each fades in over those before it.
    pub layers: Arc<[Playing]>,
    /// How many layers the body has ever been given.
    pub played: u64,
}

impl Default for Stack {
    fn default() -> Self {
        Self { clock: Clock::WORLD, layers: Arc::default(), played: 0 }
    }
}

impl Stack {
    pub(crate) const MAX_LAYERS: usize = 64;

    pub(crate) fn check(&self, skeleton: &Skeleton) -> Result<(), Error> {
        count("the number of a body's layers", self.layers.len(), 0, Self::MAX_LAYERS)?;
        self.layers.iter().try_for_each(|layer| layer.check(skeleton))?;
        self.clock.check()?;
        self.layers.iter().filter_map(Playing::clips).try_for_each(|clips| {
            let speed = clips.playhead.speed * self.clock.rate;
            Playhead { speed, ..clips.playhead }.check(clips.lead().duration())
        })
    }

    /// Adds a layer at the body's time `now`, and drops what was queued to come no earlier in its slot.
    /// It gets the next serial number, unless it has a later one.
    pub(crate) fn push(&mut self, layer: Playing, now: f64) {
        self.played = layer.serial.max(self.played + 1);
        let Playing { slot, since, .. } = layer;
        let (layer, before) = (Playing { serial: self.played, ..layer }, self.layers.clone());
        let is_kept = |old: &&Playing| old.slot != slot || old.since <= now || old.since < since;
        let mut all: SmallVec<[_; 8]> = before.iter().filter(is_kept).collect();
        all.insert(all.partition_point(|old| old.slot <= slot), &layer);
        let is_void = |layer: &&&Playing| matches!(layer.source, Source::Nothing);
        let shown = slots(&all, now).flat_map(|slot| slot.iter().skip_while(is_void));
        let shown: SmallVec<[_; 8]> = shown.collect();
        self.layers = shown.iter().map(|layer| Playing::clone(layer)).collect();
    }

    /// Each slot's layers, without those that a later one has hidden by `time`.
    #[inline]
    pub(super) fn slots(&self, time: f64) -> impl Iterator<Item = &[Playing]> {
        slots(&self.layers, time)
    }

    /// The place of the layer that last began in a slot.
    pub(crate) fn leader(&self, slot: u32, now: f64) -> Result<usize, Error> {
        let leader = self.layers.iter().rposition(|layer| layer.slot == slot && layer.since <= now);
        let is_real = |&place: &usize| !matches!(self.layers[place].source, Source::Nothing);
        leader.filter(is_real).ok_or(Error::NoSuchLayer { slot, what: "layer" })
    }

    /// Each slot in use at the body's time `now`, and its leader's weight as far as it has faded in.
    pub(crate) fn weights(&self, now: f64) -> Vec<(u32, f64)> {
        let weight = |slot: &[Playing]| {
            let layer = &self.layers[self.leader(slot[0].slot, now).ok()?];
            Some((layer.slot, layer.faded(now) * layer.weight.line(now)[0]))
        };
        self.slots(now).filter_map(weight).collect()
    }

    /// A layer, and when another begins to take its slot.
    pub(crate) fn find(&self, serial: u64) -> Option<(&Playing, f64)> {
        let mut layers = self.layers.iter().skip_while(|layer| layer.serial != serial);
        let layer = layers.next()?;
        let later = layers.take_while(|next| next.slot == layer.slot).map(|next| next.since);
        Some((layer, later.fold(NEVER, f64::min)))
    }

    /// Whether a layer is in one of the guards that `is_wanted` picks, and the seconds until that may change.
    pub(super) fn is_guarding(
        &self,
        time: f64,
        at: Option<(&Skeleton, Option<usize>)>,
        is_wanted: impl Fn(&Guard) -> bool,
    ) -> (bool, f64) {
        let mut whole = (false, f64::INFINITY);
        for layer in self.layers.iter() {
            for guard in layer.guards.iter().filter(|guard| is_wanted(guard)) {
                let until = self.find(layer.serial).map_or(NEVER, |(_, until)| until);
                let (is_in, seconds) =
                    layer.is_in(guard, time, self.shown_from(layer, at, time), until);
                whole = (whole.0 || is_in, whole.1.min(seconds));
            }
        }
        whole
    }

    /// The seconds of the body's time from `time` until any bone may kink or jump.
    pub(super) fn smooth_for(&self, time: f64) -> f64 {
        self.seconds_to(time, Clip::all_key_times)
    }

    /// The same, but for the kinks at clips' keys.
    pub(super) fn unbroken_for(&self, time: f64) -> f64 {
        self.seconds_to(time, Clip::cut_times)
    }

    #[inline]
    pub(super) fn seconds_to(&self, time: f64, times: impl Fn(&Clip) -> &[f64] + Copy) -> f64 {
        self.slots(time)
            .flatten()
            .map(|layer| layer.smooth_for(time, times))
            .fold(f64::INFINITY, f64::min)
    }
}

#[inline]
fn slots<T: Borrow<Playing>>(layers: &[T], time: f64) -> impl Iterator<Item = &[T]> {
    layers.chunk_by(|a, b| a.borrow().slot == b.borrow().slot).map(move |slot| {
        &slot[slot.iter().rposition(|layer| layer.borrow().has_faded_in(time)).unwrap_or(0)..]
    })
}
