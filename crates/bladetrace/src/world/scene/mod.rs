//! A fight as plain data: what a scene file holds and what a recorder produces.
//!
//! ```
//! use bladetrace::scene::{Actor, Scene};
//! use bladetrace::{Collider, Motion, Path, Pose, Sphere, Swing};
//!
//! let throw = Motion::between(Pose::at([0.0, 0.0, 0.0]), Pose::at([40.0, 0.0, 0.0]), Path::Linear)?;
//! let mut scene = Scene::new();
//! let stone = scene.add(Actor::new(Collider::weapon(Sphere::new([0.0; 3], 0.05)?)).moving(&throw));
//! scene.add(Actor::new(Collider::hurtbox(Sphere::new([10.2, 0.0, 0.0], 0.15)?)));
//! scene.swings.push((stone, Swing::during(0.0..1.0)));
//!
//! for fps in [3.0, 144.0] {
//!     let events = scene.run(fps)?;
//!     let hit = events.iter().find_map(|event| event.strike()).expect("a hit");
//!     assert!((hit.contact.time - 0.25).abs() < 1e-4);
//! }
//! # Ok::<(), bladetrace::Error>(())
//! ```

mod recording;
mod replay;

pub use replay::{Replay, ReplayBuilder};

use crate::error::Error;
use crate::motion::Motion;
use crate::tolerance::Tolerance;
use crate::track::Playback;
use crate::world::{Collider, ColliderId, Event, Swing};

/// Colliders, how they move, and when weapons swing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The world's tolerance.
    pub tolerance: f64,
    /// The colliders. An id's [index](ColliderId::index) is its place here.
    pub actors: Vec<Actor>,
    /// Each swing with its weapon. One with no start begins at time 0.
    pub swings: Vec<(ColliderId, Swing)>,
}

/// A collider in a scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Actor {
    /// The collider.
    pub collider: Collider,
    /// How it or its root moves. With none, it stands at the origin.
    pub motion: Option<Motion>,
    /// What it plays. One with no start begins at time 0.
    pub playback: Option<Playback>,
    /// What happens to it later, and when.
    pub cues: Vec<(f64, Cue)>,
}

/// A change to an actor: one call to the [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// It follows another motion.
    Follow(Motion),
    /// It plays another track.
    Play(Playback),
    /// It plays nothing.
    StopPlaying,
    /// It becomes touchable, or stops being so.
    Enable(bool),
    /// It leaves the world.
    Remove,
}

impl Actor {
    /// A collider that stands still.
    pub fn new(collider: Collider) -> Self {
        Self { collider, motion: None, playback: None, cues: Vec::new() }
    }

    /// Sets [`motion`](Self::motion).
    pub fn moving(self, motion: &Motion) -> Self {
        Self { motion: Some(motion.clone()), ..self }
    }

    /// Sets [`playback`](Self::playback).
    pub fn playing(self, playback: Playback) -> Self {
        Self { playback: Some(playback), ..self }
    }
}

impl Scene {
    /// An empty scene with a tolerance of 0.001.
    pub fn new() -> Self {
        Self { tolerance: Tolerance::DEFAULT.get(), actors: Vec::new(), swings: Vec::new() }
    }

    /// Adds an actor, and returns the id that it has in every replay.
    pub fn add(&mut self, actor: Actor) -> ColliderId {
        self.actors.push(actor);
        Self::id(self.actors.len() - 1)
    }

    /// The id of the actor at a place in [`actors`](Self::actors).
    pub fn id(index: usize) -> ColliderId {
        ColliderId::new(index as u64 + 1, index)
    }

    /// Prepares to step a world through the scene at `fps` frames a second.
    pub fn replay(&self, fps: f64) -> ReplayBuilder<'_> {
        ReplayBuilder::new(self, fps)
    }

    /// All the events of the scene at `fps` frames a second.
    pub fn run(&self, fps: f64) -> Result<Vec<Event>, Error> {
        self.replay(fps).start()?.finish()
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}
