//! One frame of the world.

use godot::prelude::*;

use super::{Arena, ask, note, signals};
use crate::engine::transform;

/// Runs the mixers that a hit-stop holds, for as long as their bodies' clocks do.
pub fn advance_held(seconds: f64) {
    let due = ask(|arena| {
        let held = arena.fighters.values_mut().filter(|own| own.is_held && !own.is_broken());
        let own = held.filter(|own| own.mixer.is_none() || own.clock().is_some());
        own.map(|own| own.allow(&arena.world, seconds)).collect::<Result<Vec<_>, _>>()
    });
    for (seconds, mixer) in due {
        if let Some(mixer) = mixer.filter(Gd::is_instance_valid) {
            call!(mixer, "advance", seconds);
        }
    }
}

pub fn step(hub: &Gd<Node>, seconds: f64) {
    let end = ask(|arena| Ok(arena.follow(seconds)));
    while let Some(event) = ask(|arena| Ok(arena.world.next_event(end)?)) {
        signals::raise(event);
    }
    let flying = ask(|arena| {
        for fighter in arena.fighters.values_mut() {
            let outcome = fighter.check(&arena.world);
            fighter.tell(outcome);
        }
        arena.draw(hub);
        let polled = arena.polled.iter().filter_map(|number| arena.colliders.get(number));
        let flying = polled.filter(|own| own.is_flying);
        Ok(Vec::from_iter(flying.filter_map(|own| {
            Some((own.node.clone(), arena.world.transform_at(own.id, end).ok()?))
        })))
    });
    for (mut node, place) in flying.into_iter().filter(|own| own.0.is_instance_valid()) {
        node.set_global_transform(transform(place));
    }
}

impl Arena {
    /// Tells the world where everything will be, and gives the step's end.
    fn follow(&mut self, seconds: f64) -> f64 {
        self.fighters
            .values()
            .filter(|own| own.is_broken())
            .for_each(|own| note(own.node.instance_id()));
        self.level.poll();
        self.catch_up();
        self.poll();
        let end = self.world.time() + seconds;
        for fighter in self.fighters.values_mut() {
            let outcome = fighter.follow(&mut self.world, end);
            fighter.tell(outcome);
        }
        end
    }
}
