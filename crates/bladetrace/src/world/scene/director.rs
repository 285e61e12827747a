//! Plays the game's part in a replay: its reactions, in the middle of a step.

use std::collections::BTreeMap;

use super::cast::{Direction, Scene};
use crate::error::{Error, count, within};
use crate::motion::MAX_TIME;
use crate::world::calls::World;
use crate::world::terms::{ColliderId, Event, Strike, SwingId};

/// A contact may come this many seconds before a recording has it, at a graze.
const SLACK: f64 = 0.01;
/// The same for one that starts inside, whose time is that of a window or a jump.
const INSIDE_SLACK: f64 = 1e-4;

#[derive(Clone, Debug, Default)]
pub(super) struct Director {
    /// By the swing's place in the scene.
    scripts: BTreeMap<usize, Script>,
    /// The places of those that have begun.
    places: BTreeMap<SwingId, usize>,
    /// The swing's place and the target of the recorded contacts, by the time of their reaction.
    awaited: BTreeMap<u64, Vec<(usize, ColliderId)>>,
    /// By how much hit-stops have put each body back, by its slot.
    lost: BTreeMap<u32, f64>,
}

#[derive(Clone, Debug, Default)]
struct Script {
    is_lethal: bool,
    hit_stop: f64,
    slack: f64,
    /// Each with its time, its target and whether it rejects, in time order.
    reactions: Vec<(f64, ColliderId, bool)>,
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
            script.slack =
                scene.swings[swing].1.rehit.map_or(SLACK, |rehit| SLACK.min(0.5 * rehit));
            match direction {
                Direction::Lethal => script.is_lethal = true,
                Direction::HitStop(seconds) => {
                    script.hit_stop = within("`hit_stop`", seconds, 0.0, World::MAX_STEP)?
                }
                Direction::Reaction { time, target, rejects } => {
                    let time = within("a reaction's time", time, -MAX_TIME, MAX_TIME)?;
                    script.reactions.push((time, target, rejects));
                    director.awaited.entry(time.to_bits()).or_default().push((swing, target));
                }
                Direction::Told(_) | Direction::Delay { .. } => {}
            }
        }
        director
            .scripts
            .values_mut()
            .for_each(|script| script.reactions.sort_by(|a, b| a.0.total_cmp(&b.0)));
        Ok(director)
    }

    pub(super) fn stops_time(&self) -> bool {
        self.scripts.values().any(|script| script.hit_stop > 0.0)
    }

    pub(super) fn begin(&mut self, place: usize, id: SwingId) {
        self.places.extend(self.scripts.contains_key(&place).then_some((id, place)));
    }

    /// By how much a weapon's swings are late.
    pub(super) fn lost_by(&self, world: &World, weapon: ColliderId) -> f64 {
        world
            .store
            .find(weapon)
            .ok()
            .and_then(|member| self.lost.get(&member.body))
            .copied()
            .unwrap_or(0.0)
    }

    pub(super) fn most_lost(&self) -> f64 {
        self.lost.values().copied().fold(0.0, f64::max)
    }

    /// Tells the world which contacts must have come by the end of its next step.
    pub(super) fn expect(&self, world: &mut World, end: f64, ids: &[Option<SwingId>]) {
        let (now, due) = (world.time(), self.awaited.get(&end.to_bits()).into_iter().flatten());
        let due = due.filter_map(|&(place, target)| {
            let swing = world.swings.get(ids[place]?)?;
            Some((swing.id, swing.weapon.id, target))
        });
        world.settling.prompter.awaited = due.collect();
        world.settling.prompter.hushed.retain(|&(_, until)| until > now);
    }

    /// Reacts to the event at which the world stands.
    pub(super) fn react(
        &mut self,
        event: &Event,
        world: &mut World,
        truth: Option<&mut World>,
    ) -> Result<(), Error> {
        let Some((strike, script)) = event.strike().and_then(|strike| {
            Some((strike, self.scripts.get_mut(self.places.get(&strike.swing)?)?))
        }) else {
            return Ok(());
        };
        let slack = if strike.contact.started_inside { INSIDE_SLACK } else { script.slack };
        let (now, reactions) = (world.time(), script.reactions.iter().enumerate());
        // A rejection from before the recording holds for the first contact, whenever that is.
        let meant = reactions.filter(|&(_, &(time, target, rejects))| {
            target == strike.target.id && time - slack <= now && (rejects || now <= time + slack)
        });
        let nearest = meant.min_by(|a, b| (a.1.0 - now).abs().total_cmp(&(b.1.0 - now).abs()));
        if let Some((place, _)) = nearest {
            let (time, _, rejects) = script.reactions.remove(place);
            hush(world, strike, time);
            if rejects {
                return world.reject();
            }
        }
        if !matches!(event, Event::Hit(_)) {
            return Ok(());
        }
        let hit_stop = script.hit_stop;
        if script.is_lethal {
            kill(world, strike)?;
        }
        self.stop(world, truth, strike.weapon.id, hit_stop)
    }

    fn stop(
        &mut self,
        world: &mut World,
        truth: Option<&mut World>,
        weapon: ColliderId,
        seconds: f64,
    ) -> Result<(), Error> {
        // A hit can settle after its weapon is gone.
        let Some(body) = world.store.find(weapon).ok().filter(|_| seconds > 0.0).map(|m| m.body)
        else {
            return Ok(());
        };
        let resumes = |world: &World| world.store.body(body as usize).held_until().max(world.now());
        let before = resumes(world);
        world.hit_stop(weapon, seconds)?;
        truth.map(|truth| truth.hit_stop(weapon, seconds)).transpose()?;
        let lost = self.lost.entry(body).or_default();
        *lost += resumes(world) - before;
        // A swing that hits again within its own hit-stop would never end.
        within("the sum of a body's hit-stops", *lost, 0.0, World::MAX_STEP).map(drop)
    }
}

/// Has the two bodies' other contacts wait for the recorded reaction to this one.
fn hush(world: &mut World, Strike { swing, weapon, target, .. }: &Strike, until: f64) {
    let prompter = &mut world.settling.prompter;
    if let Some(own) = prompter.awaited.iter().position(|due| (due.0, due.2) == (*swing, target.id))
    {
        prompter.awaited.remove(own);
    }
    let members = [weapon.id, target.id].into_iter().filter_map(|id| world.store.find(id).ok());
    prompter.hushed.extend(members.map(|member| (member.body, until)));
}

fn kill(world: &mut World, Strike { target, .. }: &Strike) -> Result<(), Error> {
    let is_victim = |id: ColliderId, owner: Option<u64>| {
        id == target.id || (owner.is_some() && owner == target.owner)
    };
    let members = world
        .store
        .members()
        .flatten()
        .filter(|member| is_victim(member.id, member.collider.owner));
    let swings = world.swings().filter(|swing| is_victim(swing.weapon().id, swing.weapon().owner));
    let (colliders, swings): (Vec<_>, Vec<_>) =
        (members.map(|m| m.id).collect(), swings.map(|s| s.id()).collect());
    swings.into_iter().for_each(|swing| _ = world.cancel(swing));
    colliders.into_iter().try_for_each(|id| world.set_enabled(id, false))
}
