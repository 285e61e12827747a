//! Steps a world through a scene, with the calls that a game would make.

use glam::Mat4;

use super::cast::Scene;
use super::director::{Director, lost_by};
use super::orders::{Order, Orders};
use crate::error::Error;
use crate::world::calls::{Call, World};
use crate::world::terms::{BodyId, Event, Swing, SwingId, Touch};

#[derive(Clone, Copy, Debug)]
pub(super) struct Frames {
    pub(super) start: f64,
    pub(super) fps: f64,
    /// The number of the frame that ends next.
    pub(super) next: f64,
    pub(super) end: f64,
}

/// A scene being played, a step at a time.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub(super) scene: &'a Scene,
    pub(super) world: World,
    /// In a sampled replay, the world that follows the real motion. It has no swings.
    pub(super) truth: Option<World>,
    /// A recording has none, and takes the game's steps.
    pub(super) frames: Option<Frames>,
    /// Earlier events are not given.
    pub(super) begins: f64,
    pub(super) director: Director,
    /// One for each performer. Both worlds give the same ids.
    pub(super) bodies: Vec<BodyId>,
    pub(super) orders: Orders,
    /// The scene's swings that are still to be told of in time, the next last.
    pub(super) swings: Vec<(usize, [f64; 2])>,
    pub(super) swing_ids: Vec<Option<SwingId>>,
    pub(super) answers: Vec<Option<Vec<Touch>>>,
}

impl Replay<'_> {
    /// The most frames in one replay.
    pub const MAX_FRAMES: u64 = 10_000_000;

    /// Takes one step and returns its events, or nothing once all that the scene lists is over.
    /// A step is a frame, or the part of one up to a cue. In a recording, it is one of the game's.
    pub fn step(&mut self) -> Result<Option<&[Event]>, Error> {
        let end = if let Some(frames) = self.frames {
            self.next_frame(frames)
        } else {
            self.next_recorded()
        };
        let (Some(end), mut early) = (end?, 0) else { return Ok(None) };
        while let Some(event) = self.world.next_event(end)? {
            self.director.react(&event, &mut self.world, self.truth.as_mut())?;
            self.orders.hear(self.world.now(), Call::of_event(&event), &self.swing_ids);
            while let Some(order) = self.orders.take(self.world.now(), true) {
                self.obey(order)?;
            }
            early = if self.world.time() < self.begins { self.world.events().len() } else { early };
        }
        Ok(Some(&self.world.events()[early..]))
    }

    /// Makes the calls before a recording's next step, and says where that ends.
    fn next_recorded(&mut self) -> Result<Option<f64>, Error> {
        while let Some((_, order)) = self.orders.list.pop_front() {
            match order {
                Order::Call(Call::BeginStep(end)) => return Ok(Some(end)),
                // Another release did not find its contact.
                Order::Call(Call::Reject()) => {}
                order => self.obey(order)?,
            }
        }
        Ok(None)
    }

    /// The same for a scene's next frame.
    fn next_frame(
        &mut self,
        frames @ Frames { start, fps, next, end }: Frames,
    ) -> Result<Option<f64>, Error> {
        if self.world.time() >= end + self.director.most_lost && self.swings.is_empty() {
            return Ok(None);
        }
        while let Some(order) = self.orders.take(self.world.time(), false) {
            self.obey(order)?;
        }
        let frame_end = start + next / fps;
        let until = self.orders.deadline().map_or(frame_end, |time| time.min(frame_end));
        self.frames =
            Some(Frames { next: if until == frame_end { next + 1.0 } else { next }, ..frames });
        while let Some((index, times)) = self.swings.pop_if(|(_, times)| times[0] < until) {
            self.swing(index, times)?;
        }
        if let Some(truth) = &mut self.truth {
            truth.step_to(until)?;
            for slot in 0..truth.store.slots().len() {
                show(truth, slot, false, &mut self.world)?;
            }
        }
        Ok(Some(until))
    }

    pub(super) fn obey(&mut self, order: Order) -> Result<(), Error> {
        let done = match order {
            Order::Call(call) => return self.call(call),
            Order::Swing(index, times) => return self.swing(index, times),
            Order::Delay(index, seconds) => {
                self.swing_ids[index].map(|id| self.world.set_swing_delay(id, seconds))
            }
            Order::End(index) => {
                self.swing_ids[index].map(|id| self.world.set_swing_end(id, self.world.time()))
            }
            Order::Probe(place) => {
                // A recording's list may have been changed.
                if let Some((_, probe)) = self.scene.probes.get(place) {
                    self.answers[place] = Some(self.world.probe(probe)?);
                }
                None
            }
            Order::Await(_) => None,
        };
        done.filter(|&done| done != Err(Error::SwingOver)).unwrap_or(Ok(()))
    }

    /// In a sampled replay, what moves things goes to the true world, and the live one jumps along.
    fn call(&mut self, call: Call) -> Result<(), Error> {
        // A scene has cues for each part of a weapon, which may have gone with the whole.
        if matches!(call, Call::Remove(id) | Call::SetEnabled(id, ..) | Call::Change(id, _) if self.world.collider(id).is_err())
        {
            return Ok(());
        }
        let Some(truth) = &mut self.truth else { return call.make(&mut self.world) };
        let slot = match call {
            Call::Follow(id, _) | Call::Play(id, _) | Call::StopPlaying(id) => {
                truth.store.free_slot(id)?
            }
            Call::FollowBody(body, _) => body.index(),
            Call::SetStack(..) | Call::PlayOn(..) => return call.make(truth),
            Call::Remove(_) => {
                return call.clone().make(truth).and_then(|()| call.make(&mut self.world));
            }
            Call::Launch(_) => {
                call.make(&mut self.world)?;
                let thrown = Vec::from_iter(
                    truth.colliders().filter(|&id| self.world.collider(id).is_err()),
                );
                thrown.into_iter().for_each(|id| _ = truth.remove(id));
                return Ok(());
            }
            _ => return call.make(&mut self.world),
        };
        call.make(truth).and_then(|()| show(truth, slot, true, &mut self.world))
    }

    fn swing(&mut self, index: usize, [start, end]: [f64; 2]) -> Result<(), Error> {
        let (weapon, swing) = self.scene.swings[index].clone();
        let performer = self.scene.actors.get(weapon.index()).and_then(|actor| actor.bone.as_ref());
        let keeps_world_time =
            performer.is_some_and(|(place, _)| self.scene.performers[*place].has_own_clock());
        // The world itself allows for what is left of a hit-stop.
        let rest = self
            .world
            .store
            .view(weapon)
            .map_or(0.0, |view| view.body.rig.stack().clock.held_until() - self.world.now());
        let lost =
            if keeps_world_time { 0.0 } else { lost_by(&self.world, weapon) - rest.max(0.0) };
        let view_frame = swing.view_frame.filter(|&id| self.world.collider(id).is_ok());
        let id = self.world.swing(
            weapon,
            Swing { view_frame, keeps_world_time, ..swing }.times(start + lost..end + lost),
        )?;
        self.director.begin(index, id);
        self.swing_ids[index] = Some(id);
        Ok(())
    }

    /// Steps to the end, and returns all the events on the way.
    pub fn finish(&mut self) -> Result<Vec<Event>, Error> {
        let mut events = Vec::new();
        while let Some(more) = self.step()? {
            events.extend_from_slice(more);
        }
        Ok(events)
    }

    /// The world that is being stepped.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What the probe at a place in the scene's list touched, once it has been asked.
    pub fn answer(&self, index: usize) -> Option<&[Touch]> {
        self.answers.get(index)?.as_deref()
    }

    /// The id of the performer at a place in the scene's list.
    pub fn body_id(&self, index: usize) -> Option<BodyId> {
        self.bodies.get(index).copied()
    }

    /// The id of the swing at a place in the scene's list, once the world has been told of it.
    pub fn swing_id(&self, index: usize) -> Option<SwingId> {
        *self.swing_ids.get(index)?
    }
}

/// Hands a live world the pose that the body in a slot of the true one has now. It is swept there in the
/// next step, unless it has jumped.
pub(super) fn show(
    truth: &World,
    slot: usize,
    has_jumped: bool,
    live: &mut World,
) -> Result<(), Error> {
    let (Some(body), now) = (&truth.store.slots()[slot], truth.time()) else { return Ok(()) };
    let jumps = has_jumped || body.trail.teleports_in(truth.store.times().step);
    let Some(id) = body.id else {
        let (id, place) =
            (body.members[0].id, if jumps { World::teleport } else { World::set_pose });
        return place(live, id, truth.transform_at(id, now)?.to_pose());
    };
    (if jumps { World::teleport_body } else { World::set_root })(
        live,
        id,
        body.trail.pose_at(now),
    )?;
    let bones = body.rig.pose_at(now).map(|bone| Mat4::from(bone.as_affine3a()).to_cols_array());
    live.check_between_steps()
        .map_or(Ok(()), |()| live.set_bone_matrices(id, &Vec::from_iter(bones)))
}
