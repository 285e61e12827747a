//! Swaps a world for a copy of it, as rollback and loading do.

use bladetrace::*;
use lab::random::Random;

use crate::kit::KIT;
use crate::plan::dice;
use crate::watched::{Watched, fail};

pub struct Copier {
    /// Its own, so that the game chooses the same with and without it.
    dice: Random,
    /// At first another world in mid-step, and then an earlier or a later state of this one.
    used: Option<World>,
}

impl Copier {
    pub fn new(seed: u64) -> Self {
        Self { dice: dice((seed, "copies")), used: None }
    }

    pub fn meddle(&mut self, w: &mut Watched, probability: f64) {
        if !w.run.meddling.copies || !self.dice.chance(probability) {
            return;
        }
        let ways = ["clone", "clone_from", "from_bytes", "from_bytes_with"];
        let way = self.dice.pick(if w.step_end.is_some() { &ways[..2] } else { &ways });
        w.trace.say(|| format!("    goes on in a copy, by {way}"));
        let copy = match way {
            "clone" => Ok(w.world.clone()),
            "clone_from" => self.used.take().map_or_else(stranger, Ok).map(|mut used| {
                used.clone_from(&w.world);
                used
            }),
            "from_bytes" => w.world.to_bytes().and_then(|bytes| World::from_bytes(&bytes)),
            _ => (w.world.to_bytes_without(&KIT.shared))
                .and_then(|bytes| World::from_bytes_with(&bytes, &KIT.shared)),
        };
        let copy =
            copy.unwrap_or_else(|error| fail(format!("a world cannot be restored: {error}")));
        w.count(way, true);
        if copy.to_bytes() != w.world.to_bytes() {
            fail(format!("a copy saves other bytes at once: by {way}, at {}", w.world.time()));
        }
        let mut old = std::mem::replace(&mut w.world, copy);
        if self.dice.chance(0.7) {
            if self.dice.chance(0.3) {
                _ = old.next_event(w.step_end.unwrap_or(old.time() + 0.05));
            }
            self.used = Some(old);
        }
    }
}

fn stranger() -> Result<World, Error> {
    let mut world = World::new();
    let fist = world.add(Collider::weapon(Sphere::new([0.0; 3], 0.1)?));
    world.add(Collider::hurtbox(Sphere::new([0.0; 3], 0.1)?));
    world.swing(fist, Swing::lasting(9.0))?;
    world.next_event(1.0)?;
    Ok(world)
}
