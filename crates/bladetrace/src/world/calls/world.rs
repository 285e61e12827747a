//! The world's state, and its time.

use super::log::Log;
use crate::error::{Error, within};
use crate::world::bounds::BodyBounds;
use crate::world::step::Progress;
use crate::world::store::{Store, Times};
use crate::world::swings::{Swings, Windows};
use crate::world::terms::{Event, Settings};

/// Bodies, colliders and swings, stepped once a frame. Worlds share nothing, so run one for each match.
///
/// For rollback, [`Clone`] it. To store or send it, use [`to_bytes`](Self::to_bytes).
///
/// ```
/// use bladetrace::*;
/// const KNIGHT: u64 = 1;
/// const ORC: u64 = 2;
///
/// // An engine's own data, or `Baked::from_bytes`, gives the skeleton and the clip.
/// let skeleton = Skeleton::new([Bone::new("hand", None, Pose::at([0.0, 1.2, 0.5]))])?;
/// let turns = [0.0, 3.0].map(|radians| Quat::from_axis_angle(Vec3::X, radians));
/// let turn = Channel::rotation(0, Interpolation::Linear, [0.0, 0.3], turns)?;
/// let chop = Clip::new(&skeleton, 0.3, [turn])?.window("sword", 0.05..0.25)?;
/// let sword = Collider::weapon(Capsule::new([0.0, 0.2, 0.0], [0.0, 1.4, 0.0], 0.03)?).name("sword");
///
/// let mut world = World::new();
/// let knight = world.spawn(Body::new(&skeleton, KNIGHT).with("hand", sword))?;
/// world.add(Collider::hurtbox(Sphere::new([0.0, 1.2, 1.5], 0.2)?).owner(ORC));
/// world.play_on(knight, 0, Layer::new(&chop).fade_in(0.1))?;
///
/// let mut victims = Vec::new();
/// for _ in 0..3 {
///     for event in world.step(0.1)? {
///         if let Event::Hit(hit) = event {
///             victims.push(hit.target.owner);
///         }
///     }
/// }
/// assert_eq!(victims, [Some(ORC)]);
/// # Ok::<(), bladetrace::Error>(())
/// ```
#[derive(Debug)]
pub struct World {
    pub(in crate::world) settings: Settings,
    pub(in crate::world) store: Store,
    pub(in crate::world) bounds: BodyBounds,
    pub(in crate::world) swings: Swings,
    pub(in crate::world) windows: Windows,
    pub(in crate::world) log: Log,
    pub(super) events: Vec<Event>,
    pub(super) step: Option<UnderWay>,
    pub(super) progress: Progress,
}

/// A step that has more events to give.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnderWay {
    pub start: f64,
    pub end: f64,
    /// The time of its last event.
    pub shown: f64,
    /// Whether the game has changed anything since that.
    pub has_reacted: bool,
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut world = Self::new();
        world.clone_from(self);
        world
    }

    /// It reuses the memory of what it replaces.
    fn clone_from(&mut self, source: &Self) {
        let Self { settings, store, bounds, swings, windows, log, events, step, progress } = source;
        (self.settings, self.step) = (*settings, *step);
        self.store.clone_from(store);
        self.bounds.clone_from(bounds);
        self.swings.clone_from(swings);
        self.windows.clone_from(windows);
        self.log.clone_from(log);
        self.events.clone_from(events);
        if step.is_some() {
            self.progress.clone_from(progress)
        } else {
            self.progress.forget_swept()
        }
    }
}

impl World {
    /// The longest history, in seconds.
    pub const MAX_HISTORY: f64 = Settings::MAX_HISTORY;

    /// An empty world at time 0, with a tolerance of 0.001 and no history.
    pub fn new() -> Self {
        Self::with(Settings::DEFAULT, 0.0)
    }

    /// It does not record yet.
    pub(in crate::world) fn with(settings: Settings, time: f64) -> Self {
        let (bounds, swings, windows, log, events, progress) = Default::default();
        let store = Store::new(Times::new(time, settings.memory()));
        Self { settings, store, bounds, swings, windows, log, events, step: None, progress }
    }

    /// The time at which the last step ended, or that of the [event](Self::next_event) at which the
    /// world stands, in seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.step.map_or(self.now(), |step| step.shown)
    }

    /// The time from which a change counts. At a contact, that is a few nanoseconds after it.
    #[inline]
    pub(in crate::world) fn now(&self) -> f64 {
        self.store.times().now
    }

    /// The tolerance, in world units.
    pub fn tolerance(&self) -> f64 {
        self.settings.tolerance.get()
    }

    /// Refuses what cannot be done while a step is under way.
    #[inline]
    pub(in crate::world) fn check_between_steps(&self) -> Result<(), Error> {
        self.step.map_or(Ok(()), |step| Err(Error::StepUnderWay { end: step.end }))
    }

    /// Refuses a time outside the last step, the history that it saw, and the recording.
    pub(super) fn check_remembered(&self, time: f64) -> Result<f64, Error> {
        let earliest = (self.store.times().step[0] - self.settings.history)
            .min(self.time() - self.settings.memory());
        within("the time", time, earliest, self.time())
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}
