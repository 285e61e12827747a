//! What a weapon's components add to each of its swings.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bladetrace::{ColliderId, Swing};

#[derive(Default)]
pub(crate) struct Rules {
    /// The weapon that this one is a part of.
    pub leader: Option<Entity>,
    pub parts: Vec<Entity>,
    pub line_from: Option<Entity>,
    /// The collider that `line_from` had when it was last looked up.
    pub line_collider: Option<ColliderId>,
    pub view_delay: Option<f64>,
    /// They may differ from those that the world's windows were given.
    pub are_new: bool,
}

impl Rules {
    /// The start of a clear line may get a new collider with no change to the weapon.
    pub(crate) fn look_up_line(&mut self, ids: &EntityHashMap<ColliderId>) {
        let collider = self.line_from.and_then(|entity| ids.get(&entity).copied());
        self.are_new |= std::mem::replace(&mut self.line_collider, collider) != collider;
    }

    pub(crate) fn complete(
        &self,
        mut swing: Swing,
        ids: &EntityHashMap<ColliderId>,
        history: f64,
    ) -> Swing {
        if let Some(delay) = self.view_delay {
            // With no history at all the world refuses the delay, which tells the user why.
            swing = swing.view_delay(if history > 0.0 { delay.clamp(0.0, history) } else { delay });
        }
        let line_from = self.line_from.and_then(|entity| ids.get(&entity).copied());
        let line_from = line_from.or(swing.get_line_from());
        let below = self.parts.iter().filter_map(|part| ids.get(part));
        let parts: Vec<_> = swing.get_parts().iter().chain(below).copied().collect();
        swing.line_from(line_from).parts(parts)
    }
}
