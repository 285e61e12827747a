//! A scene's colliders, as things to draw.

use std::collections::BTreeMap;

use bladetrace::scene::{Actor, Cue, Scene};
use bladetrace::{Affine, ColliderId, Role};
use glam::DVec3;

use super::Set;
use super::playthrough::Playthrough;
use crate::run::name_of;
use crate::view::{Ink, Sampler, Solid, Steps, Thing};

/// In a scene with more colliders, only those that some swing lists are drawn.
pub const MOST_BYSTANDERS: usize = 1000;

pub struct Shapes {
    pub solids: Vec<Solid>,
    /// For each actor.
    worn: Vec<Steps<usize>>,
    /// For each actor, the centre and radius of a ball around its first shape.
    pub balls: Vec<(DVec3, f64)>,
}

impl Shapes {
    pub fn new(scene: &Scene) -> Self {
        let mut solids = Vec::new();
        let mut worn = |actor: &Actor| {
            let later = actor.cues.iter().filter_map(|(time, cue)| match cue {
                Cue::Become(collider) => Some((*time, collider)),
                _ => None,
            });
            let mut steps = Vec::new();
            for (time, collider) in [(f64::MIN, &actor.collider)].into_iter().chain(later) {
                steps.push((time, solids.len()));
                solids.push(Solid::new(collider.get_shape()));
            }
            steps.sort_by(|a, b| a.0.total_cmp(&b.0));
            steps[0].0 = steps.get(1).map_or(0.0, |next| next.0);
            Steps(steps)
        };
        let worn: Vec<_> = scene.actors.iter().map(&mut worn).collect();
        let ball = |steps: &Steps<usize>| {
            let points = solids[steps.0[0].1].extremes(Affine::IDENTITY);
            let [low, high] =
                [DVec3::min, DVec3::max].map(|pick| points.into_iter().fold(points[0], pick));
            (low.midpoint(high), 0.5 * low.distance(high))
        };
        Self { balls: worn.iter().map(ball).collect(), solids, worn }
    }

    pub fn of(&self, id: ColliderId, time: f64) -> &Solid {
        &self.solids[self.worn[id.index()].at(time)]
    }

    pub fn reach(&self, id: ColliderId) -> f64 {
        self.worn[id.index()]
            .0
            .iter()
            .map(|&(_, solid)| self.solids[solid].reach())
            .fold(0.0, f64::max)
    }
}

/// The colliders that a film shows.
pub struct Cast {
    /// By their places in the scene: the times at which each must be drawn exactly.
    pins: BTreeMap<usize, Vec<f64>>,
    places: Vec<usize>,
}

impl Cast {
    pub fn new(set: &Set, play: &Playthrough) -> Self {
        let count = play.scene.actors.len();
        let bystanders = 0..if count <= MOST_BYSTANDERS { count } else { 0 };
        let mut pins: BTreeMap<_, _> = bystanders.map(|place| (place, Vec::new())).collect();
        for stint in play.stints.iter().chain(&set.truth.stints) {
            for part in &stint.parts {
                let times = stint.meetings().map(|(_, time)| time).chain(stint.live);
                pins.entry(part.index()).or_default().extend(times);
            }
            stint.meetings().for_each(|(id, time)| pins.entry(id.index()).or_default().push(time));
        }
        Self { places: pins.keys().copied().collect(), pins }
    }

    /// Its number among the things.
    pub fn number(&self, id: ColliderId) -> usize {
        self.places.partition_point(|&place| place < id.index())
    }

    pub fn id(&self, number: usize) -> ColliderId {
        Scene::id(self.places[number])
    }

    pub fn pins(&self, id: ColliderId) -> &[f64] {
        &self.pins[&id.index()]
    }

    pub fn has(&self, id: ColliderId) -> bool {
        self.pins.contains_key(&id.index())
    }

    pub fn movers(&self, scene: &Scene) -> usize {
        self.places.iter().filter(|&&place| moves(scene, &scene.actors[place])).count()
    }

    pub fn things(&self, set: &Set, play: &Playthrough, sampler: Sampler) -> Vec<Thing> {
        let thing = |(&place, pins): (&usize, &Vec<f64>)| {
            let (id, actor) = (Scene::id(place), &play.scene.actors[place]);
            let swings = play
                .stints
                .iter()
                .filter(|stint| stint.parts.contains(&id) && stint.reason.is_some());
            let stops: Vec<_> =
                swings.clone().flat_map(|stint| play.hit_stops(id, stint.shown)).collect();
            let swings: Vec<_> = swings.map(|stint| stint.live).collect();
            let ink = |time| match (play.recall(id, time, None).1, actor.collider.get_role()) {
                (false, _) if play.killed(id, time).is_some() => Ink::Killed,
                (false, _) => Ink::Disabled,
                _ if stops.iter().any(|&[a, b]| (a..b).contains(&time)) => Ink::Held,
                // With a nanosecond to spare, so that a swing is live at the contact that ends it.
                (_, Role::Weapon)
                    if swings.iter().any(|&[a, b]| (a - 2e-9..b + 2e-9).contains(&time)) =>
                {
                    Ink::Weapon
                }
                (_, Role::Weapon) if actor.launch.is_some() => Ink::Weapon,
                (_, Role::Weapon) => Ink::Idle,
                (_, Role::Blocker) => Ink::Blocker,
                _ => Ink::Hurtbox,
            };
            let mut times = if moves(play.scene, actor) {
                sampler.first_times()
            } else {
                sampler.spans.concat()
            };
            times.extend(
                pins.iter().copied().chain(actor.cues.iter().map(|cue| play.within(cue.0))),
            );
            times.extend(stops.iter().flat_map(|&[a, b]| [a, a.midpoint(b), b]));
            times.sort_by(f64::total_cmp);
            let (reach, motion) = (set.shapes.reach(id), |time| play.recall(id, time, None).0);
            Thing {
                name: name_of(play.scene, id),
                role: match actor.collider.get_role() {
                    Role::Weapon => "weapon",
                    Role::Blocker => "blocker",
                    _ => "hurtbox",
                },
                place: actor.bone.as_ref().map_or_else(String::new, |(body, bone)| {
                    format!(" on {bone} of {}", set.loaded.name_of(*body).unwrap_or_default())
                }),
                solid: set.shapes.worn[place].clone(),
                ink: Steps::of(&times, ink),
                track: if moves(play.scene, actor) {
                    sampler.track(reach, pins, motion)
                } else {
                    sampler.still(reach, motion(times[0]))
                },
                twin: None,
            }
        };
        self.pins.iter().map(thing).collect()
    }
}

/// A recording does not say.
pub fn moves(scene: &Scene, actor: &Actor) -> bool {
    scene.recording_bytes().is_some()
        || actor.bone.is_some()
        || actor.launch.is_some()
        || actor.motion.is_some()
        || actor.playback.is_some()
        || !actor.cues.is_empty()
}
