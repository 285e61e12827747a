//! Who is in a scene.

use super::performer::Performer;
use super::recording::Tape;
use crate::motion::Motion;
use crate::tolerance::Tolerance;
use crate::track::Playback;
use crate::world::terms::{Collider, ColliderId, Probe, Projectile, Swing};

/// Bodies and colliders, how they move, and when weapons swing.
///
/// A [recording](crate::World::recording) is played from the game's own calls instead. Its lists tell who
/// took part, and hold no motions; changing them changes nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The world's tolerance.
    pub tolerance: f64,
    /// The colliders. An id's [index](ColliderId::index) is its place here.
    pub actors: Vec<Actor>,
    /// Each swing with its weapon. One with no start begins at time 0.
    pub swings: Vec<(ColliderId, Swing)>,
    /// The bodies.
    pub performers: Vec<Performer>,
    /// What the game does about some of the swings, each with its place in [`swings`](Self::swings).
    pub directions: Vec<(usize, Direction)>,
    /// The rays, casts and areas that the game asks about, each with its time. A replay has their
    /// [answers](super::Replay::answer).
    pub probes: Vec<(f64, Probe)>,
    /// The timers that it sets.
    pub timers: Vec<Alarm>,
    /// When the world begins, if not in time for all that the swings see. Before, all stands still.
    /// A recording gives its events from then on.
    pub begins: Option<f64>,
    pub(super) tape: Option<Tape>,
}

/// One call to [`set_timer`](crate::World::set_timer).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alarm {
    /// When it is set.
    pub time: f64,
    /// The place of the performer on whose clock it runs, unless that is the world's.
    pub performer: Option<usize>,
    /// What its event hands back.
    pub key: u64,
    /// How long it runs.
    pub seconds: f64,
}

/// What a game does about a swing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Direction {
    /// At each hit, it disables every collider of the victim's owner, and cancels their swings.
    Lethal,
    /// At each hit, it gives the weapon's body a [hit-stop](crate::World::hit_stop) of so many seconds.
    HitStop(f64),
    /// It tells the world of the swing only at this time, after its start.
    Told(f64),
    /// It changes the view delay.
    Delay {
        /// When.
        time: f64,
        /// To what.
        seconds: f64,
    },
    /// It reacted to a contact. The cues of that very time wait for the contact, up to a hundredth of a
    /// second, and are then taken at once.
    Reaction {
        /// When.
        time: f64,
        /// What was touched.
        target: ColliderId,
        /// Whether it [rejected](crate::World::reject) the contact.
        rejects: bool,
    },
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
    /// The place of the performer that carries it, and the bone's name. It then has no motion or
    /// playback of its own.
    pub bone: Option<(usize, String)>,
    /// With this it comes into the world only at that [time](Projectile::at), or at 0, and its other fields only
    /// describe it. Such actors come last, in the order of their times.
    pub launch: Option<Projectile>,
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
    /// It is [changed](crate::World::change) to this collider. On a body, its side becomes the body's.
    Become(Collider),
}

impl Actor {
    /// A collider that stands still.
    pub fn new(collider: Collider) -> Self {
        Self { collider, motion: None, playback: None, cues: Vec::new(), bone: None, launch: None }
    }

    /// Sets [`bone`](Self::bone).
    pub fn on(self, performer: usize, bone: impl Into<String>) -> Self {
        Self { bone: Some((performer, bone.into())), ..self }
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
        Self {
            tolerance: Tolerance::DEFAULT.get(),
            actors: Vec::new(),
            swings: Vec::new(),
            performers: Vec::new(),
            directions: Vec::new(),
            probes: Vec::new(),
            timers: Vec::new(),
            begins: None,
            tape: None,
        }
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
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}
