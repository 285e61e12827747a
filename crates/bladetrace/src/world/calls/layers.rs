//! Playing layers on bodies, and changing them as they play.

use super::world::World;
use crate::animation::{Playing, Stack};
use crate::error::{Error, Name, within};
use crate::math::Quat;
use crate::motion::MAX_TIME;
use crate::world::swings::{Player, Schedule, Window};
use crate::world::terms::{BodyId, Layer, Role};

impl World {
    /// Plays a layer in one of a body's slots. Slots are any numbers, and apply from the lowest up,
    /// each to the pose that those before it made.
    ///
    /// The layer takes over from what its slot holds, whose windows close then. It replaces the
    /// layers that were queued in that slot for the same time or later.
    pub fn play_on(&mut self, body: BodyId, slot: u32, layer: Layer) -> Result<(), Error> {
        let (rig, now) = (&self.store.figure(body)?.rig, self.time());
        let mut stack = rig.stack().clone();
        let reading = |time| stack.clock.reading_for(time, now);
        let playing = layer.begin(&rig.skeleton, (slot, now), reading)?;
        let windows = self.windows_of(body, &layer, &playing)?;
        let end_user = (playing.clips().is_some() && !layer.looped).then_some(layer.rules.user);
        stack.push(playing, stack.clock.reading_at(now));
        let player = Player::Layer(body, stack.played);
        self.restack(body, stack)?;
        self.windows.insert(Schedule { player, windows, end_user, has_ended: false });
        Ok(())
    }

    /// Sets how fast a body's clock runs, from 0 to 1000. All its layers, fades, queued clips and
    /// windows follow; its root does not. Zero is a hit-stop: open windows keep their hit lists.
    pub fn set_rate(&mut self, body: BodyId, rate: f64) -> Result<(), Error> {
        let stack = self.store.figure(body)?.rig.stack();
        if rate == stack.clock.rate {
            return Ok(());
        }
        self.restack(body, Stack { clock: stack.clock.at_rate(rate, self.time()), ..stack.clone() })
    }

    /// Ramps the weight of the layer in a slot from what it is now, over some seconds.
    pub fn set_layer_weight(
        &mut self,
        body: BodyId,
        slot: u32,
        weight: f64,
        seconds: f64,
    ) -> Result<(), Error> {
        self.change_layer(body, slot, seconds, |layer, times| layer.ramp_weight(weight, times))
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
        self.change_layer(body, slot, seconds, |layer, times| layer.ramp_shares(shares, times))
    }

    /// Slerps the [turn](Layer::turn) in a slot from where it is now, over some seconds.
    pub fn set_layer_turn(
        &mut self,
        body: BodyId,
        slot: u32,
        rotation: impl Into<Quat>,
        seconds: f64,
    ) -> Result<(), Error> {
        self.change_layer(body, slot, seconds, |layer, times| {
            layer.ramp_turn(rotation.into(), times)
        })
    }

    /// Changes the speed of the clip in a slot, from its present clip time.
    pub fn set_layer_speed(&mut self, body: BodyId, slot: u32, speed: f64) -> Result<(), Error> {
        self.change_layer(body, slot, 0.0, |layer, [now, _]| {
            layer.clips_mut().map(|clips| clips.set_speed(speed, now))
        })
    }

    /// The present clip time of the layer in a slot, wrapped or held.
    pub fn layer_time(&self, body: BodyId, slot: u32) -> Result<f64, Error> {
        let stack = self.store.figure(body)?.rig.stack();
        let now = stack.clock.reading_at(self.time());
        let clips = stack.layers[stack.leader(slot, now)?].clips();
        let clips = clips.ok_or(Error::NoSuchLayer { slot, what: "clip" })?;
        Ok(clips.playhead.clip_time_at(now, clips.lead().duration()))
    }

    /// Changes the layer that last began in a slot. `change` gets the body's times for the ramp.
    fn change_layer(
        &mut self,
        body: BodyId,
        slot: u32,
        seconds: f64,
        change: impl FnOnce(&mut Playing, [f64; 2]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut stack = self.store.figure(body)?.rig.stack().clone();
        let now = stack.clock.reading_at(self.time());
        let end = now + within("the seconds of a ramp", seconds, 0.0, MAX_TIME)?;
        let leader = stack.leader(slot, now)?;
        change(&mut stack.layers[leader], [now, end])?;
        self.restack(body, stack)
    }

    /// Makes a body play another stack from now on, and brings its windows into line with that.
    fn restack(&mut self, body: BodyId, stack: Stack) -> Result<(), Error> {
        let heading = |layer: &Playing| layer.clips().map(|clips| clips.heading);
        let old = self.store.figure(body)?.rig.stack().layers.iter();
        // For each layer that had a clip: whether it turns back, unless it is gone.
        let fates = old.filter(|old| old.clips().is_some()).map(|old| {
            (old.serial, stack.find(old.serial).map(|(new, _)| heading(new) != heading(old)))
        });
        let (fates, now) = (fates.collect::<Vec<_>>(), self.time());
        self.store.set_stack(body, stack, now)?;
        for (serial, turns_back) in fates {
            let player = Player::Layer(body, serial);
            match turns_back {
                Some(back) => self.windows.retime(player, back, &self.store, &mut self.swings, now),
                None => self.close_windows(player),
            }
        }
        Ok(())
    }

    /// A layer's windows, for the weapons that the body carries and the mask lets it move.
    fn windows_of(
        &self,
        body: BodyId,
        layer: &Layer,
        playing: &Playing,
    ) -> Result<Vec<Window>, Error> {
        let Some(clips) = playing.clips().filter(|_| layer.has_windows) else {
            return Ok(Vec::new());
        };
        let (mut windows, mut is_armed) = (Vec::new(), false);
        for (name, times) in clips.lead().windows() {
            let members = self.store.members_of(body.index());
            let parts = members
                .filter(|m| m.collider.role == Role::Weapon && m.collider.is_part_of(name))
                .inspect(|_| is_armed = true)
                .filter(|member| playing.factor(member.bone as usize) > 0.0);
            let parts: Vec<_> = parts.map(|member| member.id).collect();
            let Some((&weapon, others)) = parts.split_first() else { continue };
            let all = others.iter().chain(layer.rules.get_parts()).copied();
            let rules = layer.rules.clone().times(times).parts(all);
            self.check_swing(weapon, &rules)?;
            windows.push(Window::new(weapon, &rules, &clips.playhead, clips.lead().duration())?);
        }
        match clips.lead().windows().next() {
            Some((name, _)) if !is_armed => Err(Error::Unarmed { weapon: Name::new(name) }),
            _ => Ok(windows),
        }
    }
}
