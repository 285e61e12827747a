//! Playing layers on bodies, and changing them as they play.

use std::sync::Arc;

use super::log::Call;
use super::world::World;
use crate::animation::{Clips, Playing, Stack};
use crate::error::{Error, within};
use crate::math::Quat;
use crate::motion::{MAX_TIME, heading};

use crate::world::swings::{Casting, Notifies, Schedule};
use crate::world::terms::{BodyId, Layer};

/// A layer that begins less than this many seconds ago is not worth catching up.
const LATE: f64 = 1e-6;

/// How a layer [continues](Layer::continues) the one before it.
#[derive(Clone, Copy)]
struct Handover {
    serial: u64,
    /// The old one's lap that the new one counts as 0.
    laps: f64,
    turns_back: bool,
}

impl Handover {
    /// A new layer that stands still gets the old one's heading.
    fn of(stack: &Stack, slot: u32, new: &mut Playing, now: f64) -> Result<Self, Error> {
        within("the delay of a layer that continues another", new.since - now, -LATE, 0.0)?;
        let old = &stack.layers[stack.leader(slot, now)?];
        let from = old.clips().ok_or(Error::NoSuchLayer { slot, what: "clip" })?;
        let to = new.clips_mut()?;
        to.heading = heading(to.speed, from.heading);
        let apart = from.playhead.unbounded_at(now) - to.playhead.unbounded_at(now);
        let laps =
            if from.playhead.looped { (apart / from.lead().duration()).round() } else { 0.0 };
        Ok(Self { serial: old.serial, laps, turns_back: to.heading != from.heading })
    }
}

impl World {
    /// Plays a layer in one of a body's slots. Slots are any numbers, and apply from the lowest up,
    /// each to the pose that those before it made.
    ///
    /// The layer takes over from what its slot holds, whose windows close then. It replaces the
    /// layers that were queued in that slot for the same time or later.
    ///
    /// One that is [late](Layer::at) is refused if a hit window of it closed before the history begins.
    pub fn play_on(&mut self, body: BodyId, slot: u32, layer: Layer) -> Result<(), Error> {
        let (index, now, history) = (self.store.slot(body)?, self.now(), self.settings.history);
        let state = self.store.body(index);
        let (mut stack, reading) = (state.rig.stack().clone(), state.rig.reading_at(now));
        let mut playing = layer.begin(&state.rig.skeleton, (slot, now), |time| {
            state.rig.reading_for(time, now, history)
        })?;
        let casting = Casting::of(&layer);
        self.check_armed(index, &layer, &playing)?;
        let (windows, guards) = self.windows_of(index, &casting, &playing)?;
        let has_windows = playing
            .clips()
            .is_some_and(|own| own.clips.iter().any(|own| own.0.windows().next().is_some()));
        if !guards.is_empty() {
            playing.guards = guards.into();
        }
        let handover = layer
            .continues
            .then(|| Handover::of(&stack, layer.moves_from.unwrap_or(slot), &mut playing, reading))
            .transpose()?;
        playing.serial = stack.played + 1;
        self.store.share_mask(&mut playing);
        stack.push(playing.clone(), reading);
        stack.check(&self.store.body(index).rig.skeleton)?;
        self.bounds.check_stack((&self.store, index), &stack)?;

        let end_user = (playing.clips().is_some() && !layer.looped).then_some(layer.rules.user);
        let since = layer.at.filter(|&at| at < now - LATE);
        let late = since
            .map(|since| since.max(self.earliest_start(0.0)))
            .filter(|&since| since < now - LATE);
        let earliest = self.store.body(index).rig.reading_at(late.unwrap_or(now));
        let notifies = Notifies::of(
            &playing,
            layer.rules.user,
            if since.is_some() { earliest } else { f64::MIN },
        );
        let mut schedule = Schedule::new(playing.serial, windows, end_user)
            .cast_by((has_windows || notifies.is_some()).then_some(casting))
            .notifying(notifies)
            .late(late, now);
        since
            .map(|since| {
                schedule.check_reach((&playing, &stack), (&self.store, index), since, history)
            })
            .transpose()?;

        self.store.set_stack(index, stack);
        if let Some(since) = late {
            self.store.backdate(index, &playing, since);
        }
        if let Some(Handover { serial, laps, .. }) = handover {
            self.windows.hand_over(index, serial, &mut schedule, laps);
        }
        self.windows.insert(index, schedule);
        self.retime(index, handover.filter(|own| own.turns_back).map(|_| playing.serial));
        self.note(|| Call::PlayOn(body, slot, layer.into()));
        Ok(())
    }

    /// Refuses a layer that begins now, as [`Self::play_on`] would, unless that is for the number of layers.
    pub(in crate::world) fn check_layer(
        &mut self,
        index: usize,
        layer: &Layer,
    ) -> Result<(), Error> {
        let rig = &self.store.body(index).rig;
        let playing = layer.begin(&rig.skeleton, (0, self.now()), |time| time)?;
        self.check_armed(index, layer, &playing)?;
        self.windows_of(index, &Casting::of(layer), &playing)?;
        let stack = Stack { layers: [playing].into(), ..rig.stack().clone() };
        stack
            .check(&rig.skeleton)
            .and_then(|()| self.bounds.check_stack((&self.store, index), &stack))
    }

    /// Sets how fast a body's clock runs, from 0 to 1000. All its layers, fades, queued clips, windows,
    /// swings and their cooldowns follow; its root does not. At zero, open windows keep their hit lists.
    pub fn set_rate(&mut self, body: BodyId, rate: f64) -> Result<(), Error> {
        let slot = self.store.slot(body)?;
        let stack = self.store.body(slot).rig.stack();
        if rate != stack.clock.rate {
            self.restack(
                slot,
                Stack { clock: stack.clock.at_rate(rate, self.now()), ..stack.clone() },
                None,
            )?;
            self.swings.follow_clock(&self.store, slot);
            self.note(|| Call::SetRate(body, rate));
        }
        Ok(())
    }

    /// Ramps the weight of the layer in a slot from what it is now, over some seconds.
    pub fn set_layer_weight(
        &mut self,
        body: BodyId,
        slot: u32,
        weight: f64,
        seconds: f64,
    ) -> Result<(), Error> {
        self.change_layer(self.store.slot(body)?, slot, seconds, |layer, times| {
            layer.ramp_weight(weight, times)
        })?;
        self.note(|| Call::SetLayerWeight(body, slot, weight, seconds));
        Ok(())
    }

    /// Ramps the shares of the [blend](Layer::blend) in a slot, one for each clip. The clips keep
    /// their place, and take on the new length of a lap at once.
    pub fn set_layer_shares(
        &mut self,
        body: BodyId,
        slot: u32,
        shares: &[f64],
        seconds: f64,
    ) -> Result<(), Error> {
        self.change_layer(self.store.slot(body)?, slot, seconds, |layer, times| {
            layer.ramp_shares(shares, times)
        })?;
        self.recast(self.store.slot(body)?);
        self.note(|| Call::SetLayerShares(body, slot, shares.to_vec(), seconds));
        Ok(())
    }

    /// Slerps the [turn](Layer::turn) in a slot from where it is now, over some seconds.
    pub fn set_layer_turn(
        &mut self,
        body: BodyId,
        slot: u32,
        rotation: impl Into<Quat>,
        seconds: f64,
    ) -> Result<(), Error> {
        let rotation = rotation.into();
        self.change_layer(self.store.slot(body)?, slot, seconds, |layer, times| {
            layer.ramp_turn(rotation, times)
        })?;
        self.note(|| Call::SetLayerTurn(body, slot, rotation, seconds));
        Ok(())
    }

    /// Changes the speed of the clip in a slot, from its present clip time.
    pub fn set_layer_speed(&mut self, body: BodyId, slot: u32, speed: f64) -> Result<(), Error> {
        self.change_layer(self.store.slot(body)?, slot, 0.0, |layer, [now, _]| {
            layer.set_speed(speed, now)
        })?;
        self.note(|| Call::SetLayerSpeed(body, slot, speed));
        Ok(())
    }

    /// Has the clip in a slot jump to a clip time; in a loop, in the nearest lap. A window that is open
    /// stays so with its hit list until the clip leaves it, and none opens twice in a lap.
    pub fn set_layer_time(&mut self, body: BodyId, slot: u32, clip_time: f64) -> Result<(), Error> {
        self.change_layer(self.store.slot(body)?, slot, 0.0, |layer, [now, _]| {
            layer.seek(clip_time, now)
        })?;
        self.note(|| Call::SetLayerTime(body, slot, clip_time));
        Ok(())
    }

    /// What [`Self::set_rate`] set.
    pub fn rate(&self, body: BodyId) -> Result<f64, Error> {
        Ok(self.store.body(self.store.slot(body)?).rig.stack().clock.rate)
    }

    /// The speed of the clip in a slot.
    pub fn layer_speed(&self, body: BodyId, slot: u32) -> Result<f64, Error> {
        Ok(self.clips_on(self.store.slot(body)?, slot)?.speed)
    }

    /// The present clip time of the layer in a slot, wrapped or held.
    pub fn layer_time(&self, body: BodyId, slot: u32) -> Result<f64, Error> {
        self.clip_time_on(self.store.slot(body)?, slot)
    }

    /// What leads a slot of the body at an index.
    pub(super) fn clips_on(&self, index: usize, slot: u32) -> Result<&Clips, Error> {
        let rig = &self.store.body(index).rig;
        let clips =
            rig.stack().layers[rig.stack().leader(slot, rig.reading_at(self.now()))?].clips();
        clips.ok_or(Error::NoSuchLayer { slot, what: "clip" })
    }

    pub(super) fn clip_time_on(&self, index: usize, slot: u32) -> Result<f64, Error> {
        let (clips, now) =
            (self.clips_on(index, slot)?, self.store.body(index).rig.reading_at(self.now()));
        Ok(clips.playhead.clip_time_at(now, clips.lead().duration()))
    }

    /// Changes the layer that last began in a slot. `change` gets the body's times for the ramp.
    pub(super) fn change_layer(
        &mut self,
        index: usize,
        slot: u32,
        seconds: f64,
        change: impl FnOnce(&mut Playing, [f64; 2]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut stack = self.store.body(index).rig.stack().clone();
        let now = stack.clock.reading_at(self.now());
        let end = now + within("the seconds of a ramp", seconds, 0.0, MAX_TIME)?;
        let leader = stack.leader(slot, now)?;
        let (layer, heading) =
            (&mut Arc::make_mut(&mut stack.layers)[leader], |layer: &Playing| {
                layer.clips().map(|clips| clips.heading)
            });
        let before = heading(layer);
        change(layer, [now, end])?;
        let turned = (heading(layer) != before).then_some(layer.serial);
        self.restack(index, stack, turned)
    }

    /// Has a body play what a scene's `parts` hold for this time.
    pub(in crate::world) fn set_stack(&mut self, body: BodyId, stack: Stack) -> Result<(), Error> {
        let index = self.store.slot(body)?;
        let state = self.store.body(index);
        stack.check(&state.rig.skeleton)?;
        self.bounds.check_stack((&self.store, index), &stack)?;
        self.restack(index, stack.clone(), None).map(|()| self.note(|| Call::SetStack(body, stack)))
    }

    /// Makes a body play another stack from now on.
    pub(super) fn restack(
        &mut self,
        index: usize,
        stack: Stack,
        turned: Option<u64>,
    ) -> Result<(), Error> {
        stack.check(&self.store.body(index).rig.skeleton)?;
        self.store.set_stack(index, stack);
        self.retime(index, turned);
        Ok(())
    }

    /// Brings a body's windows into line with its stack. The layer `turned` has just turned back.
    pub(super) fn retime(&mut self, index: usize, turned: Option<u64>) {
        let shown = self.time();
        self.windows.retime((&self.store, index), &mut self.swings, shown, turned);
    }
}
