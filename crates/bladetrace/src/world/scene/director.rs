//! Plays the game's part in a scene: its reactions, in the middle of a step.

use std::collections::BTreeMap;

use super::cast::{Direction, Scene};
use crate::error::{Error, count, within};
use crate::world::calls::World;
use crate::world::terms::{ColliderId, Event, Party, SwingId};

/// A contact may come this many seconds from where a scene has the reaction to it, at a graze.
const SLACK: f64 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Director {
    /// By the swing's place in the scene.
    scripts: BTreeMap<usize, Script>,
    /// The places of those that have begun.
    places: BTreeMap<SwingId, usize>,
    /// The most by which hit-stops have put any body back.
    pub most_lost: f64,
}

#[derive(Clone, Debug, Default)]
struct Script {
    is_lethal: bool,
    hit_stop: f64,
    /// From when a contact with each target is rejected, once.
    rejections: Vec<(f64, ColliderId)>,
}

/// How far from its time a contact of the swing at this place can come and still be the same.
pub(super) fn slack(scene: &Scene, swing: usize) -> f64 {
    scene.swings[swing].1.rehit.map_or(SLACK, |rehit| SLACK.min(0.5 * rehit))
}

impl Director {
    pub(super) fn new(scene: &Scene) -> Result<Self, Error> {
        let mut director = Self::default();
        for &(swing, direction) in &scene.directions {
            count(
                "the number of a directed swing",
                swing.saturating_add(1),
                1,
                scene.swings.len(),
            )?;
            let script = director.scripts.entry(swing).or_default();
            match direction {
                Direction::Lethal => script.is_lethal = true,
                Direction::HitStop(seconds) => {
                    script.hit_stop = within("`hit_stop`", seconds, 0.0, World::MAX_STEP)?
                }
                Direction::Reaction { time, target, rejects: true } => {
                    script.rejections.push((time - slack(scene, swing), target))
                }
                _ => {}
            }
        }
        Ok(director)
    }

    pub(super) fn stops_time(&self) -> bool {
        self.scripts.values().any(|script| script.hit_stop > 0.0)
    }

    pub(super) fn begin(&mut self, place: usize, id: SwingId) {
        self.places.extend(self.scripts.contains_key(&place).then_some((id, place)));
    }

    /// Reacts to the event at which the world stands.
    pub(super) fn react(
        &mut self,
        event: &Event,
        world: &mut World,
        truth: Option<&mut World>,
    ) -> Result<(), Error> {
        let Some(strike) = event.strike() else { return Ok(()) };
        let Some(script) =
            self.places.get(&strike.swing).and_then(|place| self.scripts.get_mut(place))
        else {
            return Ok(());
        };
        let is_meant = |&(from, target): &(f64, ColliderId)| {
            target == strike.target.id && from <= world.time()
        };
        if let Some(place) = script.rejections.iter().position(is_meant) {
            script.rejections.remove(place);
            return world.reject();
        } else if !matches!(event, Event::Hit(_)) {
            return Ok(());
        } else if script.is_lethal {
            kill(world, strike.target)?;
        }
        // A hit can settle after its weapon is gone.
        if script.hit_stop > 0.0 && world.collider(strike.weapon.id).is_ok() {
            for world in [&mut *world].into_iter().chain(truth) {
                world.hit_stop(strike.weapon.id, script.hit_stop)?;
            }
            self.most_lost = within(
                "the sum of a body's hit-stops",
                lost_by(world, strike.weapon.id),
                0.0,
                World::MAX_STEP,
            )?
            .max(self.most_lost);
        }
        Ok(())
    }
}

/// By how much hit-stops have put a weapon's body back, with one that is under way.
pub(super) fn lost_by(world: &World, weapon: ColliderId) -> f64 {
    let clock = world.store.view(weapon).map(|view| view.body.rig.stack().clock);
    clock.map_or(0.0, |clock| (clock.time - clock.reading).max(0.0))
}

fn kill(world: &mut World, target: Party) -> Result<(), Error> {
    let is_victim =
        |id, owner: Option<u64>| id == target.id || (owner.is_some() && owner == target.owner);
    let swings = world.swings().filter(|swing| is_victim(swing.weapon().id, swing.weapon().owner));
    let swings = Vec::from_iter(swings.map(|swing| swing.id()));
    swings.into_iter().for_each(|swing| _ = world.cancel(swing));
    let colliders = world
        .colliders()
        .filter(|&id| world.collider(id).is_ok_and(|own| is_victim(id, own.owner)));
    Vec::from_iter(colliders).into_iter().try_for_each(|id| world.set_enabled(id, false))
}
