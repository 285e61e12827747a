//! Follows an engine's own player. It makes only the calls that a game could, so a recording holds them.
//!
//! Each clip that the engine reports is a layer in a slot of its own. [`course`] says how its time gets through the
//! frame, and [`weights`] how its weight does.

mod change;
mod course;
mod report;
mod weights;

use std::ops::Range;

use change::{Change, Followed};
use course::{Course, Frame};
pub use report::Report;
use smallvec::SmallVec;
use weights::Keys;

use super::calls::World;
use super::terms::{Body, BodyId, Layer};
use crate::animation::{Playing, Stack};
use crate::error::{Error, count, within};

/// Between two slots that are handed out together, for those that come later.
const SPACING: u32 = 1 << 16;

/// Has a body play what an engine plays, from one [`Report`] for each clip and frame.
///
/// It sweeps times and weights from report to report, through loops and small corrections. It tells those from a seek,
/// which is not swept, and from a restart, which hits anew. And it says for how long a hit-stop holds the engine.
///
/// ```
/// use bladetrace::*;
///
/// let skeleton = Skeleton::new([Bone::new("fist", None, Pose::IDENTITY)])?;
/// let reach = Channel::translation(0, Interpolation::Linear, [0.0, 1.0], [Vec3::ZERO, Vec3::X])?;
/// let jab = Layer::new(&Clip::new(&skeleton, 1.0, [reach])?.window("fist", 0.2..0.8)?);
/// let fist = Collider::weapon(Sphere::new([0.0; 3], 0.1)?).name("fist");
///
/// let mut world = World::new();
/// let mut follower = Follower::new(world.spawn(Body::new(&skeleton, 1).with("fist", fist))?);
/// world.add(Collider::hurtbox(Sphere::new([0.6, 0.0, 0.0], 0.1)?));
///
/// let (mut clip_time, mut hits) = (0.0, 0);
/// for end in [0.3, 0.6, 0.9] {
///     clip_time += follower.seconds(&world, end)?; // The engine animates for this long.
///     follower.report(&mut world, end, &[Report::new(0, &jab, clip_time)])?;
///     hits += world.step_to(end)?.iter().filter_map(Event::strike).count();
/// }
/// assert_eq!(hits, 1);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    body: BodyId,
    /// In the order of their slots.
    followed: Vec<Followed>,
    /// What the body's clock reads where the engine is.
    engine: f64,
}

impl Follower {
    /// The slots that it plays in. A game's own layers go below them or above.
    pub const SLOTS: Range<u32> = 1 << 30..1 << 31;

    /// For a body that has been spawned.
    pub fn new(body: BodyId) -> Self {
        Self { body, followed: Vec::new(), engine: f64::MIN }
    }

    /// Its body.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// For how many seconds the engine is to animate in the frame that ends at a time of the world's. That is what
    /// the body's [clock](World::set_rate) gains, less what the engine is ahead after a [hit-stop](World::hit_stop).
    pub fn seconds(&mut self, world: &World, end: f64) -> Result<f64, Error> {
        let [now, end] = self.readings(world, end)?;
        let from = self.engine.max(now);
        self.engine = from.max(end);
        Ok(self.engine - from)
    }

    /// By how many seconds the engine is ahead, since a hit-stop began inside its last frame. Call it only if you then
    /// put the engine back by as much, to show the very contact. One that stays where it is waits for the body instead.
    pub fn rewind(&mut self, world: &World) -> Result<f64, Error> {
        let [now, _] = self.readings(world, world.now())?;
        Ok((std::mem::replace(&mut self.engine, now) - now).max(0.0))
    }

    /// Has the body play from now until a time of the world's, to where these say that the engine's clips are then.
    /// They apply in their order, and a clip that is not among them has stopped. It may also be called at an event.
    ///
    /// It says whether the pose jumps, so that [final poses](World::set_bone_poses) should not be swept from the last.
    pub fn report(
        &mut self,
        world: &mut World,
        end: f64,
        reports: &[Report],
    ) -> Result<bool, Error> {
        let (index, [now, end]) = (world.store.slot(self.body)?, self.readings(world, end)?);
        let (stack, seconds) =
            (world.store.body(index).rig.stack().clone(), self.engine.max(end) - now);
        let mut changes = self.changes(&stack, [now, seconds], reports)?;
        let is_gone = |place: &usize| changes.iter().all(|own| own.old != Some(*place));
        let gone = (0..self.followed.len()).filter(is_gone).map(|place| &self.followed[place]);
        let begins = changes.iter().filter_map(|own| {
            if let (Course::Begun { after, .. }, None) = (own.course, own.old) {
                Some(after)
            } else {
                None
            }
        });
        let begins = begins.reduce(f64::min);
        let ends = gone.filter_map(|own| {
            Some((
                own.slot,
                weights::ending(playing(&stack, own.slot)?, own.slope, [now, seconds], begins),
            ))
        });
        let ends = SmallVec::<[_; 4]>::from_iter(ends);

        let is_cut = self.followed.is_empty() || ends.iter().any(|(_, (_, fades))| !fades);
        let mut jumps = ends.iter().any(|(_, (_, fades))| !fades);
        // The world takes times of its own, and a clock that stands is taken to run.
        let (time, rate) =
            (world.now(), if stack.clock.rate > 0.0 { stack.clock.rate } else { 1.0 });
        let in_world = |seconds: f64| time + seconds / rate;
        for change in &mut changes {
            let old = change.old.map(|place| &self.followed[place]);
            jumps |= change.weigh(
                old.and_then(|old| Some((playing(&stack, old.slot)?, old.slope))),
                now,
                is_cut,
            );
            jumps |=
                old.and_then(|old| playing(&stack, old.slot)).is_some_and(|own| own.since <= now)
                    && matches!(change.course, Course::Sought { .. } | Course::Begun { .. });
            change.layer = change.replacement(
                world,
                old.and_then(|old| Some((old, playing(&stack, old.slot)?))),
                now,
                in_world,
            );
        }
        let added = changes.iter().filter(|own| {
            own.layer.is_some()
                && (own.old.is_none()
                    || matches!(own.course, Course::Begun { after: 1e-300.., .. }))
        });
        let left = ends.iter().filter(|(_, (after, _))| *after == 0.0).count();
        count(
            "the number of a body's layers",
            stack.layers.len() + added.count() + ends.len() + 1 - 2 * left,
            0,
            Body::MAX_LAYERS,
        )?;
        changes
            .iter()
            .flat_map(|own| &own.layer)
            .try_for_each(|layer| world.check_layer(index, layer))?;

        for (slot, (after, fades)) in ends {
            fades.then(|| world.set_layer_weight(self.body, slot, 0.0, after)).transpose()?;
            world.play_on(self.body, slot, Layer::empty().at(in_world(after)))?;
        }
        changes.iter_mut().try_for_each(|own| {
            own.make(world, self.body, own.old.map(|place| self.followed[place].slot))
        })?;
        self.keep(&changes);
        self.engine = now + seconds;
        Ok(jumps)
    }

    /// What the body's clock reads now, and at a time that has not passed.
    fn readings(&self, world: &World, end: f64) -> Result<[f64; 2], Error> {
        let rig = &world.store.body(world.store.slot(self.body)?).rig;
        let end = within("the frame's end", end, world.time(), world.time() + World::MAX_STEP)?;
        Ok([world.now(), end.max(world.now())].map(|time| rig.reading_at(time)))
    }

    /// Gives each report its layers, with their courses and their slots.
    fn changes<'a>(
        &self,
        stack: &Stack,
        [now, seconds]: [f64; 2],
        reports: &'a [Report<'a>],
    ) -> Result<SmallVec<[Change<'a>; 4]>, Error> {
        count("the number of reports", reports.len(), 0, Body::MAX_LAYERS)?;
        let mut changes = SmallVec::<[Change; 4]>::new();
        for (index, report) in reports.iter().enumerate() {
            let duration = report.check()?;
            if reports[..index].iter().any(|other| other.id == report.id) {
                return Err(Error::DuplicateName { what: "report", index });
            }
            let known =
                self.followed.iter().filter(|own| own.key.0 == report.id).map(|own| own.key.1);
            for key in weights::shares(report, known).map(|share| (report.id, share)) {
                let is_same = |own: &Followed| {
                    own.key == key
                        && own.layer.only_clip().is_some_and(|clip| clip.duration() == duration)
                };
                let old = self.followed.iter().position(is_same);
                let layer = old.and_then(|place| playing(stack, self.followed[place].slot));
                let clips = layer.and_then(Playing::clips);
                let wait = layer.map_or(0.0, |layer| layer.since - now);
                let (frame, mut retreat) = (
                    Frame { report, seconds, duration },
                    old.map_or(0.0, |place| self.followed[place].retreat),
                );
                let course = match clips {
                    None => frame.begun(report.speed),
                    Some(_) if wait > 0.0 => frame.requeued(wait),
                    Some(clips) => frame.course(clips, now, &mut retreat),
                };
                let old = old.filter(|_| clips.is_some());
                changes.push(Change {
                    key,
                    frame,
                    old,
                    slot: 0,
                    course,
                    retreat,
                    weights: Keys::new(),
                    slope: 0.0,
                    layer: None,
                });
            }
        }
        self.number(&mut changes, stack);
        Ok(changes)
    }

    /// Gives them rising slots. They keep their own if they can, and else all get new ones.
    fn number(&self, changes: &mut [Change], stack: &Stack) {
        let is_taken = |slot: u32| stack.layers.iter().any(|layer| layer.slot == slot);
        let (own, mut last) = (
            |change: &Change| change.old.map(|place| self.followed[place].slot),
            Self::SLOTS.start,
        );
        let fits = (0..changes.len()).all(|place| {
            let next = changes[place + 1..].iter().find_map(own).unwrap_or(Self::SLOTS.end);
            let free = || {
                (last + (next.saturating_sub(last) / 2).clamp(1, SPACING)..next)
                    .find(|&slot| !is_taken(slot))
            };
            let slot = own(&changes[place]).or_else(free).filter(|&slot| slot > last);
            slot.map(|slot| (changes[place].slot, last) = (slot, slot)).is_some()
        });
        let mut free =
            Self::SLOTS.step_by(SPACING as usize).skip(1).filter(|&slot| !is_taken(slot));
        changes
            .iter_mut()
            .filter(|_| !fits)
            .zip(&mut free)
            .for_each(|(change, slot)| change.slot = slot);
    }

    /// Takes the changes that were made for its state. In a steady frame that allocates nothing.
    fn keep(&mut self, changes: &[Change]) {
        if !changes.iter().map(|own| own.old).eq((0..self.followed.len()).map(Some)) {
            let new = |own: &Change| Followed {
                key: own.key,
                slot: 0,
                layer: own.frame.report.layer.clone(),
                state: [false; 2],
                retreat: 0.0,
                slope: 0.0,
            };
            self.followed = changes.iter().map(new).collect();
        }
        for (followed, own) in self.followed.iter_mut().zip(changes) {
            (followed.slot, followed.state, followed.retreat, followed.slope) =
                (own.slot, own.state(), own.retreat, own.slope);
            if followed.layer != *own.frame.report.layer {
                followed.layer = own.frame.report.layer.clone();
            }
        }
    }
}

/// The last layer of a slot.
fn playing(stack: &Stack, slot: u32) -> Option<&Playing> {
    stack.layers.iter().rfind(|layer| layer.slot == slot)
}
