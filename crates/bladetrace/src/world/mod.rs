//! The combat world: colliders, their motion, and swings, settled on one timeline.
//!
//! A step runs [`windows`] → [`candidates`] → [`searches`] → [`referee`]. Everything else keeps state for them
//! or reads it back.

mod active;
mod bounding;
mod candidates;
mod collider;
mod control;
mod debug;
mod event;
mod explain;
mod extent;
mod grid;
mod journal;
mod referee;
mod rings;
mod runs;
mod saved;
pub mod scene;
mod searches;
mod settings;
mod step;
mod store;
mod swing;
mod ticks;
mod tracker;
mod trail;
mod view;
mod windows;

pub use collider::{Collider, ColliderId, Role};
pub use debug::Drawing;
pub use event::{EndReason, Event, Moment, Party, Strike};
pub use explain::{Explanation, Rule};
pub use settings::WorldBuilder;
pub use swing::{Swing, SwingId};

use crate::error::{Error, within};
use crate::math::Affine;
use crate::sweep::Mover;

/// Colliders and swings, stepped once a frame. Worlds share nothing, so run one for each match.
///
/// For rollback, [`Clone`] it. To store or send it, use [`to_bytes`](Self::to_bytes).
///
/// ```
/// use bladetrace::{Capsule, Collider, Event, Pose, Quat, Sphere, Swing, Vec3, World};
/// const KNIGHT: u64 = 1;
/// const ORC: u64 = 2;
/// let hand = |time: f64| Pose::new([0.0, 1.2, 0.5], Quat::from_axis_angle(Vec3::X, 10.0 * time));
///
/// let mut world = World::new();
/// let sword = world.add(Collider::weapon(Capsule::new([0.0, 0.2, 0.0], [0.0, 1.4, 0.0], 0.03)?).owner(KNIGHT));
/// world.add(Collider::hurtbox(Sphere::new([0.0, 1.2, 1.5], 0.2)?).owner(ORC));
/// world.set_pose(sword, hand(0.0))?;
/// world.swing(sword, Swing::lasting(0.3))?;
///
/// let mut victims = Vec::new();
/// for frame in 1..=3 {
///     world.set_pose(sword, hand(f64::from(frame) * 0.1))?;
///     for event in world.step(0.1)? {
///         if let Event::Hit(hit) = event {
///             victims.push(hit.target.owner);
///         }
///     }
/// }
/// assert_eq!(victims, [Some(ORC)]);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    settings: settings::Settings,
    ticks: ticks::Ticks,
    store: store::Store,
    swings: active::Swings,
    /// The weapons that have hit windows, sorted.
    armed: Vec<ColliderId>,
    journal: journal::Journal,
    events: Vec<Event>,
    scratch: step::Scratch,
}

impl World {
    /// The longest history, in seconds.
    pub const MAX_HISTORY: f64 = 60.0;

    /// An empty world at time 0, with a tolerance of 0.001 and no history.
    pub fn new() -> Self {
        Self::with(settings::Settings::DEFAULT, 0.0)
    }

    /// Begins a world with other settings.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::new()
    }

    fn with(settings: settings::Settings, time: f64) -> Self {
        Self {
            settings,
            ticks: ticks::Ticks::new(time),
            store: store::Store::new(settings.tolerance),
            swings: active::Swings::default(),
            armed: Vec::new(),
            journal: journal::Journal { is_on: settings.record > 0.0, ..Default::default() },
            events: Vec::new(),
            scratch: step::Scratch::default(),
        }
    }

    /// The time at which the last step ended, in seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.ticks.now()
    }

    /// The tolerance, in world units.
    pub fn tolerance(&self) -> f64 {
        self.settings.tolerance.get()
    }

    /// Adds a collider. It stands at the origin, so its shape is in world space until it gets a pose.
    pub fn add(&mut self, collider: Collider) -> ColliderId {
        self.store.add(collider, &self.ticks)
    }

    /// Removes a collider, also from the past that lagging swings see. Its swings end.
    pub fn remove(&mut self, id: ColliderId) -> Result<(), Error> {
        let (index, time) = (self.store.index(id)?, self.time());
        for i in 0..self.swings.list.len() {
            let swing = &self.swings.list[i];
            if swing.weapon.id == id || swing.rules.line_from == Some(id) {
                self.swings.interrupt(swing.id, time, EndReason::Removed, &mut self.journal);
            }
        }
        self.set_armed(id, false);
        if self.journal.is_on {
            let (trail, member) = (
                self.store.trail(index).iter().cloned().collect(),
                self.store.members[index].clone(),
            );
            self.journal.departed.push_back(journal::Departed { id, time, trail, member });
        }
        self.store.remove(index);
        Ok(())
    }

    /// A collider as it was added.
    pub fn collider(&self, id: ColliderId) -> Result<&Collider, Error> {
        Ok(&self.store.members[self.store.index(id)?].collider)
    }

    /// The colliders that have not been removed.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderId> {
        self.store.ids()
    }

    /// Where a collider was at a time in the last step, or in the history or the recording.
    ///
    /// Without either, ask before setting the next poses, which push out the old ones.
    pub fn transform_at(&self, id: ColliderId, time: f64) -> Result<Affine, Error> {
        let view = self.store.view(self.store.index(id)?, &self.ticks);
        let earliest = self.last_step()[0].min(self.time() - self.settings.memory());
        within("the time", time, earliest, self.time())?;
        Ok(Affine::of(view.span_at(time).transform_at(time)))
    }

    /// Makes a weapon live for a time. A start in the past counts as now.
    pub fn swing(&mut self, weapon: ColliderId, swing: Swing) -> Result<SwingId, Error> {
        let [start, end] = swing.checked_times(self.time())?.map(|time| time.max(self.time()));
        let weapon = self.check_swing(weapon, &swing)?;
        Ok(self.swings.add(
            &self.store,
            weapon,
            Swing { start: Some(start), end, ..swing },
            [start, end],
        ))
    }

    /// Ends a swing now, and says whether it was still to end. One that is over is no error, since
    /// a block can end it at any time.
    pub fn cancel(&mut self, swing: SwingId) -> bool {
        self.swings.interrupt(swing, self.ticks.now(), EndReason::Cancelled, &mut self.journal)
    }

    /// Checks what a swing asks of this world.
    fn check_swing(&self, weapon: ColliderId, swing: &Swing) -> Result<Party, Error> {
        for part in active::parts(weapon, swing) {
            if self.collider(part)?.role != Role::Weapon {
                return Err(Error::NotAWeapon);
            }
        }
        swing.line_from.map(|id| self.store.index(id)).transpose()?;
        let (delay, history) = (swing.view_delay, self.settings.history);
        if delay > history {
            return Err(Error::HistoryTooShort { delay, history });
        }
        Ok(self.store.view(weapon.index(), &self.ticks).party(weapon))
    }

    fn set_armed(&mut self, id: ColliderId, is_armed: bool) {
        match (self.armed.binary_search(&id), is_armed) {
            (Ok(place), false) => drop(self.armed.remove(place)),
            (Err(place), true) => self.armed.insert(place, id),
            _ => {}
        }
    }

    /// When the last step that took any time began and ended.
    fn last_step(&self) -> [f64; 2] {
        let start = self.ticks.pending().checked_sub(1).and_then(|step| self.ticks.start(step));
        [start.unwrap_or(self.time()), self.time()]
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}
