//! Rays, casts and areas.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bladetrace::{Error, Probe};

use crate::Combat;
use crate::detect::both;
use crate::register::Sides;

/// Asks what a ray, a cast shape or an area touches. In an observer of the plugin's events that is at the event's
/// instant, and otherwise at the end of the last frame that was stepped.
#[derive(SystemParam)]
pub struct Probes<'w, 's> {
    combat: Res<'w, Combat>,
    sides: Sides<'w, 's>,
}

/// What a probe met. It derefs to where.
#[derive(Deref, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probed {
    /// The target's [owner](crate::Owner).
    pub victim: Entity,
    /// The hurtbox or the blocker.
    pub target: Entity,
    /// Its distance, point and normal.
    #[deref]
    pub touch: bladetrace::Touch,
}

impl Probes<'_, '_> {
    /// Each owner comes once, the nearest first.
    pub fn run(&self, probe: &Probe) -> Result<Vec<Probed>, Error> {
        let found = self.combat.world.probe(probe)?.into_iter().map(|touch| {
            let [victim, target] = both(touch.target);
            Probed { victim, target, touch }
        });
        Ok(found.collect())
    }

    /// As [`Self::run`], with an entity's owner, team and [`ViewDelay`](crate::ViewDelay).
    pub fn run_by(&self, entity: Entity, probe: Probe) -> Result<Vec<Probed>, Error> {
        let (owner, delay) = (self.sides.owner(entity), self.sides.delay(entity, &self.combat));
        let probe = probe.owner(owner.to_bits()).team(self.sides.team(owner));
        self.run(&delay.into_iter().fold(probe, Probe::view_delay))
    }
}
